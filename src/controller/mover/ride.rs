//! Following ground that moves.

use parry3d::math::{Pose, Vec3};
use rapier3d::prelude::ColliderHandle;

use super::Mover;
use super::passive::PassiveMotion;
use crate::controller::carry;
use crate::controller::collision::Motion;
use crate::controller::error::MAX_PASSIVE_SPEED;

/// A collider that may carry a character, and where it was when the tick began.
#[derive(Clone, Copy)]
pub struct Deck {
    pub collider: ColliderHandle,
    pub before: Pose,
}

/// Ground that moved during the tick.
#[derive(Clone, Copy)]
pub struct Ride {
    pub collider: ColliderHandle,
    pub motion: Motion,
    /// From the ground's origin to the point that keeps its place on it, before the tick: the centre of the capsule's
    /// lower sphere, or the feet under its legs. `None` if the ground does not carry the capsule.
    arm: Option<Vec3>,
}

impl Ride {
    pub fn passive_motion(&self) -> PassiveMotion {
        self.arm.map_or(PassiveMotion::Still, |arm| PassiveMotion::Carried { motion: self.motion, arm })
    }
}

impl Mover<'_> {
    /// Measures how the ground has moved since the last tick, and takes on its velocity. Lets go of ground that is gone.
    #[inline(always)]
    pub(in crate::controller) fn follow_ground(&mut self) {
        if let Some(carried) = self.body.carried {
            self.body.carried = None;
            self.resume(carried);
        }
        let Some(ground) = &mut self.body.ground else { return };
        let Some(collider) = self.world.solid(ground.collider) else {
            self.body.ground = None;
            return;
        };
        if self.carried.is_none() {
            self.body.passive = Vec3::ZERO;
        }
        if ground.pose != *collider.position() {
            let deck = ground.deck();
            ground.pose = *collider.position();
            let motion = Motion::between(&deck.before, &ground.pose).filter(|_| self.carried.is_none());
            self.ride = motion.and_then(|motion| self.ride_on(&deck, motion));
        }
    }

    /// Takes on the velocity of a deck that has made this `motion`, if it carries the capsule.
    pub(super) fn ride_on(&mut self, deck: &Deck, motion: Motion) -> Option<Ride> {
        let (ground, collider) = (self.body.ground.as_mut()?, self.world.solid(deck.collider)?);
        let foot = if self.settings.legs > 0.0 { -self.settings.legs } else { self.settings.radius };
        let arm = Vec3::Y * foot - self.body.position.offset_to(deck.before.translation, Vec3::ZERO);
        let velocity = PassiveMotion::Carried { motion, arm }.whole() / self.seconds;
        // Ground that moves faster than anything can has been teleported, and leaves its riders behind.
        let is_plausible = velocity.length() <= MAX_PASSIVE_SPEED;
        let offers = self.world.offers_reference(deck.collider, collider);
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
        is_plausible.then_some(Ride { collider: deck.collider, motion, arm: is_carried.then_some(arm) })
    }
}
