//! Where a character would go if it did not walk and nothing were in the way: with its ground, or in free flight.

use parry3d::math::Vec3;
use rapier3d::prelude::ColliderHandle;

use super::nearby::Motion;
use super::tick::Tick;
use crate::controller::carry;
use crate::controller::error::MAX_SPEED;

/// Ground that moved during the tick.
#[derive(Clone, Copy)]
pub struct Ride {
    pub collider: ColliderHandle,
    pub motion: Motion,
    /// From the ground's origin to the centre of the capsule's lower ball, before the tick. `None` if it is not carried.
    arm: Option<Vec3>,
}

/// The path of a character that does not walk.
pub enum Drift {
    Still,
    Carried { motion: Motion, arm: Vec3 },
    Flight(Vec3),
}

impl Drift {
    /// How far it has gone after `share` of the tick.
    pub fn after(&self, share: f32) -> Vec3 {
        match *self {
            Self::Still => Vec3::ZERO,
            Self::Carried { motion, arm } => carry::carried_by(arm, motion.shift * share, motion.turn_after(share)),
            Self::Flight(whole) => whole * share,
        }
    }

    pub fn whole(&self) -> Vec3 {
        self.after(1.0)
    }
}

impl Tick<'_> {
    /// Sees how the ground has moved since the last tick, and takes on its velocity. Lets go of ground that is gone.
    pub fn follow_ground(&mut self) -> Option<Ride> {
        let ground = self.state.ground.as_mut()?;
        let Some(collider) = self.world.solid(ground.collider) else {
            self.state.ground = None;
            return None;
        };
        let before = std::mem::replace(&mut ground.pose, *collider.position());
        self.state.momentum = Vec3::ZERO;
        let motion = Motion::between(&before, &ground.pose)?;

        let arm = Vec3::Y * self.settings.radius - self.state.position.way_to(before.translation, Vec3::ZERO);
        let velocity = Drift::Carried { motion, arm }.whole() / self.seconds;
        // Ground that jumps further than anything can move has been put somewhere else, and leaves its riders behind.
        let is_plausible = velocity.length() <= 2.0 * MAX_SPEED;
        let offers = self.world.offers_reference(ground.collider, collider);
        let is_carried = is_plausible && carry::takes_reference(offers, self.settings.accepts_reference);
        if is_carried {
            let turn = motion.turn_after(1.0);
            ground.footing.point = turn * ground.footing.point;
            if self.controller.is_walkable(turn * ground.footing.slope) {
                ground.footing.slope = turn * ground.footing.slope;
            }
            self.state.momentum = velocity;
            self.outcome.turned = if self.state.crushed { 0.0 } else { carry::turned_by(turn) };
        }
        is_plausible.then_some(Ride { collider: ground.collider, motion, arm: is_carried.then_some(arm) })
    }

    /// The path for this tick. In the air, this also lets gravity act.
    pub fn plan_drift(&mut self, ride: Option<Ride>) -> Drift {
        if self.state.is_grounded() {
            return match ride {
                Some(Ride { motion, arm: Some(arm), .. }) => Drift::Carried { motion, arm },
                _ => Drift::Still,
            };
        }
        // The mean of the two velocities is exact under steady gravity, so a jump is the same at any tick rate.
        let before = self.state.momentum;
        let after = (before - Vec3::Y * (self.settings.gravity * self.seconds)).clamp_length_max(2.0 * MAX_SPEED);
        self.state.momentum = after;
        Drift::Flight(before.midpoint(after) * self.seconds)
    }
}
