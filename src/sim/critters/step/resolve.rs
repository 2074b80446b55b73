//! Applies the effect of a contact: bounces, pushes and fates.

use parry3d::glamx::DVec3;

use super::queue::{ContactKind, PredictedContact};
use super::{SLOP, Step, gravity_on};
use crate::sim::critters::facet::WallContact;
use crate::sim::critters::path::STILL_SPEED;
use crate::sim::critters::set::Report;
use crate::sim::critters::{Fate, rules};
use crate::sim::{BodyId, EventKind};

/// No bounce leaves a critter faster than this, in m/s. Between two walls that close there would be no limit. It is
/// the result of a head-on bounce between a critter and a wall that both have the highest speed that a scene allows.
const MAX_BOUNCE_SPEED: f64 = 6000.0;

impl Step<'_, '_> {
    pub(super) fn resolve(&mut self, due: PredictedContact) {
        match due.kind {
            ContactKind::Wall(touch) => self.resolve_wall(due.index, &touch),
            ContactKind::Touch(other) => self.resolve_pair(due.index, other, true),
            ContactKind::Inside(other) => self.resolve_pair(due.index, other, false),
            ContactKind::Horizon => {
                self.push(due.index, DVec3::ZERO);
                self.predict(&[due.index]);
            }
        }
    }

    fn resolve_wall(&mut self, index: usize, touch: &WallContact) {
        let critter = self.critter(index);
        let mut impulse = DVec3::ZERO;
        // A search that ran out of steps stops short of the wall.
        if touch.gap < SLOP {
            let effect = self.wall_effect(index, touch);
            if effect.bounces {
                let velocity = critter.path.at(self.now).velocity - touch.velocity;
                impulse = bounce(velocity, touch.normal, critter.inverse_mass, 0.0, critter.bounce);
            }
            if effect.acts() {
                impulse -= effect.push.as_dvec3();
                self.set.applied.insert(self.wall_pair(index, touch));
                self.apply_fate(index, effect.own, None);
            }
        }
        self.push(index, impulse);
        self.count_bounce(index, false);
        self.predict(&[index]);
    }

    fn resolve_pair(&mut self, first: usize, second: usize, from_outside: bool) {
        let effect = self.effect(first, second);
        let bounce = if effect.bounces { self.bounce_between(first, second) } else { DVec3::ZERO };
        // Each handler applies the impulse to both, so a rule that lets both handle the contact doubles it.
        let impulse = (bounce - effect.push.as_dvec3()) * self.handlers(first, second).count() as f64;
        let (a, b) = (self.critter(first), self.critter(second));
        // A stalled critter does not get out of the way, so whatever runs into it has to wait too.
        let is_blocked = effect.bounces && (a.path.stalled || b.path.stalled);

        if effect.acts() {
            let (first_id, second_id) = (a.id, b.id);
            self.set.applied.insert(self.pair(first, second));
            let mut fates = [(first, effect.own, second_id), (second, effect.other, first_id)];
            // A hit is reported before the death of the bullet that made it.
            fates.sort_by_key(|&(_, fate, _)| fate != Fate::Hurt);
            fates.into_iter().for_each(|(index, fate, by)| self.apply_fate(index, fate, Some(by)));
        }
        let mut changed = Vec::with_capacity(2);
        for (index, impulse) in [(first, impulse), (second, -impulse)] {
            let critter = self.critter(index);
            let is_stopped = is_blocked && critter.yielding_inverse_mass() > 0.0;
            if is_stopped || (impulse != DVec3::ZERO && critter.inverse_mass > 0.0) {
                if !critter.path.stalled {
                    changed.push(index);
                }
                self.push(index, impulse);
                self.count_bounce(index, is_stopped);
            }
        }
        if effect.bounces {
            self.overlapping_pairs.push((first, second));
        }
        if !changed.is_empty() {
            self.predict(&changed);
        } else if !effect.bounces && from_outside && self.critter(first).is_alive() && self.critter(second).is_alive() {
            self.predict_inside(first, second);
        }
    }

    /// The impulse that `first` gets from bouncing off `second`. None where they are only settling on each other.
    fn bounce_between(&self, first: usize, second: usize) -> DVec3 {
        let (a, b) = (self.critter(first), self.critter(second));
        let (velocity, (gap, normal)) =
            (a.path.at(self.now).velocity - b.path.at(self.now).velocity, self.gap(first, second));
        let bounciness = a.bounce.min(b.bounce);
        let settling = if bounciness < 1.0 { self.resting_speed(bounciness, a.falls || b.falls, normal) } else { 0.0 };
        if gap >= SLOP || -velocity.dot(normal) <= settling + STILL_SPEED * velocity.length() {
            return DVec3::ZERO;
        }
        bounce(velocity, normal, a.inverse_mass, b.inverse_mass, bounciness)
    }

    /// Starts a critter's path again from now, after an impulse.
    fn push(&mut self, index: usize, impulse: DVec3) {
        let critter = &mut self.set.critters[index];
        critter.path = critter.path.at(self.now);
        if critter.crushed {
            return;
        }
        let change = impulse * critter.inverse_mass;
        critter.path.velocity = (critter.path.velocity + change).clamp_length_max(MAX_BOUNCE_SPEED);
        let (bounce, falls) = (critter.bounce, critter.falls);
        // A large impulse lifts it off its supports.
        if change.length() > 2.0 * self.resting_speed(bounce, falls, DVec3::ZERO) && !self.critter(index).path.stalled {
            self.set.critters[index].path.acceleration = gravity_on(self.critter(index), self.gravity);
        }
    }

    /// A critter that has had all its bounces waits for the next step. That costs it no momentum and no energy.
    fn count_bounce(&mut self, index: usize, is_blocked: bool) {
        if self.critter(index).is_free() && (!self.queue.allows_bounce(index) || is_blocked) {
            let path = &mut self.set.critters[index].path;
            (path.stalled, path.acceleration) = (true, DVec3::ZERO);
        }
    }

    fn apply_fate(&mut self, index: usize, fate: Fate, by: Option<BodyId>) {
        let critter = &mut self.set.critters[index];
        let mut report = |kind| self.reports.push(Report { kind, who: critter.id, by });
        critter.health = match fate {
            Fate::Unharmed => return,
            Fate::Hurt => {
                report(EventKind::Hit);
                critter.health - 1
            }
            Fate::Dies | Fate::Swallowed => 0,
        };
        if critter.health == 0 {
            report(if fate == Fate::Swallowed { EventKind::Swallowed } else { EventKind::Died });
            self.queue.cancel(index);
        }
    }
}

fn bounce(velocity: DVec3, normal: DVec3, inverse_mass: f64, other_inverse_mass: f64, bounciness: f64) -> DVec3 {
    let [own, other, bounciness] = [inverse_mass, other_inverse_mass, bounciness].map(|number| number as f32);
    let impulse = rules::bounce(velocity.as_vec3(), normal.as_vec3(), own, other, bounciness);
    if impulse.is_finite() { impulse.as_dvec3() } else { DVec3::ZERO }
}
