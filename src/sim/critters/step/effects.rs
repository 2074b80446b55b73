//! Finds the effect of a contact, from the rule that handles it. Nothing here changes any state.

use parry3d::math::Vec3;

use super::{SLOP, Step};
use crate::sim::critters::facet::WallContact;
use crate::sim::critters::set::{Pair, Partner};
use crate::sim::critters::{Contact, Effect, Fate, Kind, Party, PartyClass, rules};

impl Step<'_, '_> {
    pub(super) fn pair(&self, first: usize, second: usize) -> Pair {
        (self.critter(first).id, Partner::Body(self.critter(second).id))
    }

    pub(super) fn wall_pair(&self, index: usize, touch: &WallContact) -> Pair {
        (self.critter(index).id, Partner::Wall(touch.collider.into_raw_parts().0))
    }

    /// `(own, other)` for each of the two that claims their contact. With the standard rule, that is exactly one.
    pub(super) fn handlers(&self, first: usize, second: usize) -> impl Iterator<Item = (usize, usize)> {
        let handles =
            |&(own, other): &(usize, usize)| rules::handles(self.priority(own), own, self.priority(other), other);
        [(first, second), (second, first)].into_iter().filter(handles)
    }

    fn priority(&self, index: usize) -> u32 {
        self.critter(index).descriptor.kind.priority
    }

    /// What a contact now would do, with `first` as its `own`, without what has been applied already.
    pub(super) fn effect(&self, first: usize, second: usize) -> Effect {
        let (a, b) = (self.critter(first), self.critter(second));
        if (a.walker.is_some() && b.walker.is_some()) || a.spares(b) || b.spares(a) {
            return Effect::NONE;
        }
        let ask = |own: usize| {
            let effect = self.ask(own, first + second - own);
            if own == first {
                effect
            } else {
                Effect { push: -effect.push, own: effect.other, other: effect.own, ..effect }
            }
        };
        let Some((own, other)) = self.handlers(first, second).next() else { return Effect::NONE };
        let mut effect = ask(own);
        // Between equals, a name must not decide whether a bullet hits the bullet that is its target.
        if self.priority(own) == self.priority(other) && !effect.acts() {
            effect = Some(ask(other)).filter(Effect::acts).unwrap_or(effect);
        }
        if effect.acts() && (self.is_walled_off(first, second) || self.is_walled_off(second, first)) {
            return Effect::NONE;
        }
        self.without_repeats(effect, self.pair(first, second))
    }

    /// Whether `shot` is one, and reaches `other` only through a wall. A large shot may start with a wall inside it.
    fn is_walled_off(&self, shot: usize, other: usize) -> bool {
        let critter = self.critter(shot);
        critter.descriptor.weapon_of.is_some() && {
            let (centre, (gap, normal)) = (critter.path.at(self.now).position, self.gap(shot, other));
            let surface = centre - normal * (critter.radius + gap).max(0.0);
            gap < -SLOP && self.walls.is_between(centre, surface, &critter.descriptor.spared_walls)
        }
    }

    /// The same for a wall, with the critter as `own`.
    pub(super) fn wall_effect(&self, index: usize, touch: &WallContact) -> Effect {
        let critter = self.critter(index);
        if critter.descriptor.spared_walls.contains(&touch.collider) {
            return Effect::NONE;
        }
        if rules::handles(Kind::WALL, 0, critter.descriptor.kind.priority, index + 1) {
            return Effect::BOUNCE;
        }
        let (own, normal) = (critter.as_party(self.now), -touch.normal.as_vec3());
        let wall = Party {
            name: "",
            kind: "wall",
            class: PartyClass::Wall,
            velocity: touch.velocity.as_vec3(),
            radius: 0.0,
            height: 0.0,
            inverse_mass: 0.0,
            health: u32::MAX,
            sensitive: false,
        };
        let offset = normal * (touch.gap + critter.radius) as f32;
        let effect = (critter.descriptor.kind.rule)(&Contact { own, other: wall, normal, offset, is_target: false });
        self.without_repeats(effect.to_other(Fate::Unharmed), self.wall_pair(index, touch))
    }

    fn ask(&self, own: usize, other: usize) -> Effect {
        let (own, other) = (self.critter(own), self.critter(other));
        let offset = other.path.at(self.now).position - own.path.at(self.now).position;
        (own.descriptor.kind.rule)(&Contact {
            own: own.as_party(self.now),
            other: other.as_party(self.now),
            normal: other.gap_across(own, offset).1.as_vec3(),
            offset: offset.as_vec3(),
            is_target: own.descriptor.targets.include(&other.descriptor),
        })
    }

    fn without_repeats(&self, effect: Effect, pair: Pair) -> Effect {
        if effect.acts() && self.set.applied.contains(&pair) {
            return Effect { bounces: effect.bounces, ..Effect::NONE };
        }
        if effect.push.is_finite() { effect } else { effect.pushing(Vec3::ZERO) }
    }
}
