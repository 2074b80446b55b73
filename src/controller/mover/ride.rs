//! Following ground that moves, be it a platform or a conveyor.

use parry3d::math::{Pose, Rotation, Vec3};
use rapier3d::prelude::{Collider, ColliderHandle};

use super::Mover;
use super::candidate::rise_along;
use super::passive::PassiveMotion;
use crate::controller::carry;
use crate::controller::collision::{Motion, is_same_pose};
use crate::controller::error::{MAX_PASSIVE_SPEED, MAX_SPEED};

/// A collider that may carry a character, and where it was when the tick began.
#[derive(Clone, Copy)]
pub struct Deck {
    pub collider: ColliderHandle,
    pub before: Pose,
}

/// A deck that moved during the tick, or whose surface did.
#[derive(Clone, Copy)]
pub struct Ride {
    pub collider: ColliderHandle,
    /// That of the collider, in the world's frame.
    pub motion: Option<Motion>,
    /// Where it takes the capsule.
    pub path: PassiveMotion,
}

impl Mover<'_> {
    /// Measures how the ground has moved since the last tick, and takes on its velocity. Lets go of ground that is gone.
    #[inline(always)]
    pub(in crate::controller) fn follow_ground(&mut self) {
        if let Some(carried) = self.body.carried {
            self.body.carried = None;
            self.resume(carried);
        }
        let Some(ground) = &mut self.body.ground else {
            if self.body.hold.is_some() {
                self.follow_hold();
            }
            return;
        };
        let Some(collider) = self.world.solid(ground.collider) else {
            self.body.ground = None;
            self.body.hold = None;
            return;
        };
        if self.carried.is_none() {
            self.body.passive = Vec3::ZERO;
        }
        if !is_same_pose(&ground.pose, collider.position()) || self.world.has_surfaces() {
            let deck = ground.deck();
            ground.pose = *collider.position();
            if self.carried.is_none() {
                self.ride = self.ride_on(&deck);
            }
        }
    }

    /// Takes on the velocity of a deck, as far as it carries the capsule. `None` if nothing of it moves.
    pub(super) fn ride_on(&mut self, deck: &Deck) -> Option<Ride> {
        let collider = self.world.solid_or_sensor(deck.collider)?;
        let (motion, belt) = (Motion::between(&deck.before, collider.position()), self.belt(deck.collider, collider));
        if motion.is_none() && belt == Vec3::ZERO {
            return None;
        }
        let mut path = PassiveMotion::Still;
        if let Some(motion) = motion.map(|motion| motion.to_local(self.body.position.basis)) {
            // This point keeps its place on the deck: the centre of the capsule's lower sphere, or the feet under its legs.
            let foot = if self.settings.legs > 0.0 { -self.settings.legs } else { self.settings.radius };
            let arm = Vec3::Y * foot - self.body.position.offset_to(deck.before.translation, Vec3::ZERO);
            let carried = PassiveMotion::Carried { motion, arm, drift: Vec3::ZERO };
            // Ground that moves faster than anything can has been teleported, and leaves its riders behind.
            let is_plausible = (carried.whole() / self.seconds).length() <= MAX_PASSIVE_SPEED;
            if !is_plausible {
                return None;
            }
            if self.is_carried_by(deck.collider, collider) {
                path = carried;
                self.turn_with_deck(motion.turn_after(1.0));
            }
        }
        let path = path.plus(belt * self.seconds);
        self.set_carried_velocity(path.whole() / self.seconds);
        Some(Ride { collider: deck.collider, motion, path })
    }

    pub(super) fn is_carried_by(&self, handle: ColliderHandle, collider: &Collider) -> bool {
        carry::takes_reference(self.world.offers_reference(handle, collider), self.settings.accepts_reference)
    }

    /// The velocity of the conveyor that the capsule stands on, along its slope.
    fn belt(&self, handle: ColliderHandle, collider: &Collider) -> Vec3 {
        let Some(ground) = self.ground().filter(|_| self.settings.accepts_reference) else { return Vec3::ZERO };
        let belt = self.to_local(self.world.surface(handle, collider).conveyor).with_y(0.0);
        let belt = belt.with_y(rise_along(belt, ground.footing.slope));
        if belt.length() <= MAX_SPEED { belt } else { belt.normalize_or_zero() * MAX_SPEED }
    }

    fn turn_with_deck(&mut self, turn: Rotation) {
        if let Some(ground) = &mut self.body.ground {
            ground.footing.point = turn * ground.footing.point;
            if self.settings.slope.allows(turn * ground.footing.slope) {
                ground.footing.slope = turn * ground.footing.slope;
            }
        }
        self.report.turned = if self.body.crushed { 0.0 } else { carry::turned_by(turn) };
    }
}
