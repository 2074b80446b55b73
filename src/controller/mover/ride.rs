//! Following ground that moves.

use parry3d::math::Vec3;
use rapier3d::prelude::ColliderHandle;

use super::Mover;
use super::passive::PassiveMotion;
use crate::controller::carry;
use crate::controller::collision::Motion;
use crate::controller::error::MAX_PASSIVE_SPEED;

/// Ground that moved during the tick.
#[derive(Clone, Copy)]
pub struct Ride {
    pub collider: ColliderHandle,
    pub motion: Motion,
    /// From the ground's origin to the centre of the capsule's lower sphere, before the tick. `None` if the ground
    /// does not carry the capsule.
    arm: Option<Vec3>,
}

impl Ride {
    pub fn passive_motion(&self) -> PassiveMotion {
        self.arm.map_or(PassiveMotion::Still, |arm| PassiveMotion::Carried { motion: self.motion, arm })
    }
}

impl Mover<'_> {
    /// Measures how the ground has moved since the last tick, and takes on its velocity. Lets go of ground that is gone.
    pub(super) fn follow_ground(&mut self) -> Option<Ride> {
        let ground = self.body.ground.as_mut()?;
        let Some(collider) = self.world.solid(ground.collider) else {
            self.body.ground = None;
            return None;
        };
        let before = std::mem::replace(&mut ground.pose, *collider.position());
        self.body.passive = Vec3::ZERO;
        let motion = Motion::between(&before, &ground.pose)?;

        let arm = Vec3::Y * self.settings.radius - self.body.position.offset_to(before.translation, Vec3::ZERO);
        let velocity = PassiveMotion::Carried { motion, arm }.whole() / self.seconds;
        // Ground that moves faster than anything can has been teleported, and leaves its riders behind.
        let is_plausible = velocity.length() <= MAX_PASSIVE_SPEED;
        let offers = self.world.offers_reference(ground.collider, collider);
        let is_carried = is_plausible && carry::takes_reference(offers, self.settings.accepts_reference);
        if is_carried {
            let turn = motion.turn_after(1.0);
            ground.footing.point = turn * ground.footing.point;
            if self.settings.slope.allows(turn * ground.footing.slope) {
                ground.footing.slope = turn * ground.footing.slope;
            }
            self.body.passive = velocity;
            self.report.turned = if self.body.crushed { 0.0 } else { carry::turned_by(turn) };
        }
        is_plausible.then_some(Ride { collider: ground.collider, motion, arm: is_carried.then_some(arm) })
    }
}
