//! Being carried with no ground: on a ladder, at a ledge or in a pool, any of which may be on a moving body.

use parry3d::math::{Pose, Vec3};
use rapier3d::prelude::ColliderHandle;

use super::passive::PassiveMotion;
use super::ride::Deck;
use super::{MAX_MOVE, Mover, Report};
use crate::controller::InputError;
#[cfg(feature = "serde")]
use crate::controller::checked;
use crate::controller::error::{MAX_PASSIVE_SPEED, check_length};

/// A collider that carries a capsule which is off the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hold {
    #[cfg_attr(feature = "serde", serde(with = "checked::handle"))]
    collider: ColliderHandle,
    /// Where the collider was at the end of the last tick.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::pose"))]
    pose: Pose,
    /// The part of the capsule's passive velocity that comes from the collider.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::vector"))]
    pub velocity: Vec3,
}

impl Hold {
    pub fn deck(&self) -> Deck {
        Deck { collider: self.collider, before: self.pose }
    }
}

impl Mover<'_> {
    /// Moves by `offset`, in metres relative to what the capsule stands on or holds. This is the move for root motion.
    ///
    /// On the ground, an offset that does not rise is a [walk](Self::walk). One that rises leaves the ground, which
    /// goes on carrying the capsule until it lands, walks or flies. The horizontal part never climbs a steep slope.
    ///
    /// ```
    /// use surefoot::controller::sweep::{Cache, SweepController, World};
    /// use surefoot::controller::Settings;
    /// use surefoot::rapier3d::prelude::*;
    ///
    /// let mut physics = PhysicsWorld::new();
    /// let ferry = RigidBodyBuilder::kinematic_velocity_based().translation(Vector::NEG_Y * 0.5);
    /// let (ferry, _) = physics.insert(ferry, ColliderBuilder::cuboid(9.0, 0.5, 9.0));
    /// physics.step();
    /// let (controller, mut cache) = (SweepController::new(Settings::default())?, Cache::default());
    /// let mut state = controller.spawn(&World::new(physics.query_pipeline()), &mut cache, Vector::ZERO)?;
    ///
    /// // An animation of a hop, a metre ahead, while the ferry goes 5 m sideways.
    /// physics.bodies[ferry].set_linvel(Vector::X * 5.0, true);
    /// for frame in 0..60 {
    ///     physics.step();
    ///     let offset = Vector::new(0.0, if frame < 30 { 1.0 } else { -1.0 }, -1.0) / 60.0;
    ///     let world = World::new(physics.query_pipeline());
    ///     controller.tick_with(&world, &mut cache, &mut state, 1.0 / 60.0, |mover| mover.move_relative(offset))?;
    /// }
    /// assert!(state.is_grounded() && state.feet().abs_diff_eq(Vector::new(5.0, 0.0, -1.0), 0.001));
    /// # Ok::<(), surefoot::controller::InputError>(())
    /// ```
    pub fn move_relative(&mut self, offset: impl Into<Vec3>) -> Result<(), InputError> {
        let offset = offset.into();
        let velocity = offset / self.seconds;
        check_length("the speed of offset", velocity, MAX_MOVE)?;
        let (carried_velocity, was_grounded, before) = (self.carried_velocity(), self.is_grounded(), self.report);
        if let Some(ground) = self.ground() {
            self.body.hold = Some(Hold { collider: ground.collider, pose: ground.pose, velocity: carried_velocity });
        }
        // With nothing to hold, a carry before the tick has taken the capsule for one that flies.
        let mut path = if self.body.hold.is_some() { self.deck_path() } else { self.rest_of_flight(Vec3::ZERO) };
        if !was_grounded || offset.y > 0.0 {
            self.body.ground = None;
            self.body.passive = carried_velocity + Vec3::Y * velocity.y;
            path = path.plus(Vec3::Y * offset.y);
        }
        self.run_move(&path, velocity);

        if offset.y <= 0.0 && !self.is_grounded() && !self.is_crushed() {
            // The horizontal part may have ended over ground.
            if let Some(speed) = self.land(false) {
                self.report = Report { landed: true, landing_speed: speed.max(0.0), ..self.report };
                self.record_ground();
            }
        }
        if was_grounded {
            self.report.keep_landing_of(&before);
        }
        Ok(())
    }

    /// From the next tick on, `collider` carries the capsule in every [`Self::move_relative`] that starts off the ground.
    ///
    /// It may be a sensor. Call this after the moves of a tick. Any other kind of move lets go.
    pub fn hold(&mut self, collider: ColliderHandle) {
        let Some(held) = self.world.solid_or_sensor(collider) else { return };
        if self.body.hold.is_none_or(|hold| hold.collider != collider) {
            let body = held.parent().and_then(|body| self.world.queries.bodies.get(body));
            let body = body.filter(|body| !body.is_fixed() && self.is_carried_by(collider, held));
            let velocity = body.map_or(Vec3::ZERO, |body| self.to_local(body.velocity_at_point(self.feet())));
            let velocity = if velocity.length() <= MAX_PASSIVE_SPEED { velocity } else { Vec3::ZERO };
            self.body.hold = Some(Hold { collider, pose: *held.position(), velocity });
        }
    }

    /// Whether it holds on to something that is still there.
    pub fn is_holding(&self) -> bool {
        self.body.hold.is_some()
    }

    /// The part of [`Self::velocity`] that comes from what the capsule stands on or holds.
    pub fn carried_velocity(&self) -> Vec3 {
        if self.is_grounded() { self.body.passive } else { self.body.hold.map_or(Vec3::ZERO, |hold| hold.velocity) }
    }

    /// A capsule that holds on keeps its own velocity on top of that.
    pub(super) fn set_carried_velocity(&mut self, velocity: Vec3) {
        match self.body.hold.as_mut().filter(|_| self.body.ground.is_none()) {
            Some(hold) => self.body.passive += velocity - std::mem::replace(&mut hold.velocity, velocity),
            None => self.body.passive = velocity,
        }
    }

    /// What [`Self::follow_ground`] does for ground.
    #[cold]
    pub(super) fn follow_hold(&mut self) {
        let Some(hold) = self.body.hold else { return };
        let collider = self.world.solid_or_sensor(hold.collider);
        self.body.hold = collider.map(|collider| Hold { pose: *collider.position(), ..hold });
        if collider.is_some() && self.carried.is_none() {
            self.set_carried_velocity(Vec3::ZERO);
            self.ride = self.ride_on(&hold.deck());
        }
    }

    /// Where the deck has still to take the capsule in this tick.
    #[inline(always)]
    pub(super) fn deck_path(&self) -> PassiveMotion {
        match &self.ride {
            Some(ride) if !self.has_moved => ride.path,
            _ => PassiveMotion::Still,
        }
    }
}
