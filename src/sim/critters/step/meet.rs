//! Does to two things that meet what the rule says.

use parry3d::glamx::DVec3;

use super::agenda::{Due, Meeting};
use super::{SLOP, Step, pull_on};
use crate::sim::critters::facet::Touch;
use crate::sim::critters::path::CREEP;
use crate::sim::critters::set::Report;
use crate::sim::critters::{Fate, rules};
use crate::sim::{BodyId, EventKind};

/// No bounce leaves a critter faster than this, in m/s. Between two walls that close there would be no limit. It is
/// what one gets that flies at the highest speed of a scene into a wall that does the same.
const FASTEST: f64 = 6000.0;

impl Step<'_, '_> {
    pub(super) fn meet(&mut self, due: Due) {
        match due.meeting {
            Meeting::Wall(touch) => self.meet_wall(due.index, &touch),
            Meeting::Touch(other) => self.meet_critter(due.index, other, true),
            Meeting::Inside(other) => self.meet_critter(due.index, other, false),
            Meeting::Horizon => {
                self.push(due.index, DVec3::ZERO);
                self.foresee(&[due.index]);
            }
        }
    }

    fn meet_wall(&mut self, index: usize, touch: &Touch) {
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
                self.set.spent.insert(self.wall_pair(index, touch));
                self.befall(index, effect.own, None);
            }
        }
        self.push(index, impulse);
        self.count_bounce(index, false);
        self.foresee(&[index]);
    }

    fn meet_critter(&mut self, first: usize, second: usize, from_outside: bool) {
        let effect = self.effect(first, second);
        let bounce = if effect.bounces { self.bounce_between(first, second) } else { DVec3::ZERO };
        // Whoever handles the contact kicks both, which is why only one of the two may.
        let impulse = (bounce - effect.push.as_dvec3()) * self.handlers(first, second).count() as f64;
        let (a, b) = (self.critter(first), self.critter(second));
        // A stalled critter does not get out of the way, so whatever runs into it has to wait too.
        let is_blocked = effect.bounces && (a.path.stalled || b.path.stalled);

        if effect.acts() {
            let (first_id, second_id) = (a.id, b.id);
            self.set.spent.insert(self.pair(first, second));
            let mut fates = [(first, effect.own, second_id), (second, effect.other, first_id)];
            // A hit is told before the death of the bullet that made it.
            fates.sort_by_key(|&(_, fate, _)| fate != Fate::Hurt);
            fates.into_iter().for_each(|(index, fate, by)| self.befall(index, fate, Some(by)));
        }
        let mut changed = Vec::with_capacity(2);
        for (index, impulse) in [(first, impulse), (second, -impulse)] {
            let critter = self.critter(index);
            let is_stopped = is_blocked && critter.give() > 0.0;
            if is_stopped || (impulse != DVec3::ZERO && critter.inverse_mass > 0.0) {
                if !critter.path.stalled {
                    changed.push(index);
                }
                self.push(index, impulse);
                self.count_bounce(index, is_stopped);
            }
        }
        if effect.bounces {
            self.suspects.push((first, second));
        }
        if !changed.is_empty() {
            self.foresee(&changed);
        } else if !effect.bounces && from_outside && self.critter(first).is_alive() && self.critter(second).is_alive() {
            self.foresee_inside(first, second);
        }
    }

    /// The impulse that `first` gets from bouncing off `second`. None where they are only settling on each other.
    fn bounce_between(&self, first: usize, second: usize) -> DVec3 {
        let (a, b) = (self.critter(first), self.critter(second));
        let (velocity, (gap, normal)) =
            (a.path.at(self.now).velocity - b.path.at(self.now).velocity, self.gap(first, second));
        let bounciness = a.bounce.min(b.bounce);
        let settling = if bounciness < 1.0 { self.resting_speed(bounciness, a.falls || b.falls, normal) } else { 0.0 };
        if gap >= SLOP || -velocity.dot(normal) <= settling + CREEP * velocity.length() {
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
        critter.path.velocity = (critter.path.velocity + change).clamp_length_max(FASTEST);
        let (bounce, falls) = (critter.bounce, critter.falls);
        // A real knock takes it off whatever held it up.
        if change.length() > 2.0 * self.resting_speed(bounce, falls, DVec3::ZERO) && !self.critter(index).path.stalled {
            self.set.critters[index].path.acceleration = pull_on(self.critter(index), self.gravity);
        }
    }

    /// A critter that has had all its bounces waits for the next step. That costs it no momentum and no energy.
    fn count_bounce(&mut self, index: usize, is_blocked: bool) {
        if self.critter(index).is_free() && (!self.agenda.allows_bounce(index) || is_blocked) {
            let path = &mut self.set.critters[index].path;
            (path.stalled, path.acceleration) = (true, DVec3::ZERO);
        }
    }

    fn befall(&mut self, index: usize, fate: Fate, by: Option<BodyId>) {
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
            self.agenda.cancel(index);
        }
    }
}

fn bounce(velocity: DVec3, normal: DVec3, inverse_mass: f64, other_inverse_mass: f64, bounciness: f64) -> DVec3 {
    let [own, other, bounciness] = [inverse_mass, other_inverse_mass, bounciness].map(|number| number as f32);
    let impulse = rules::bounce(velocity.as_vec3(), normal.as_vec3(), own, other, bounciness);
    if impulse.is_finite() { impulse.as_dvec3() } else { DVec3::ZERO }
}
