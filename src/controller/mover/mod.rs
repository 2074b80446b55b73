//! Moves a capsule through the world: move and slide, step up, snap down, depenetrate.
//!
//! The mover knows nothing of keys, gravity or jumps. Those belong to the modes, which work out a velocity and hand it
//! to a [`Mover`]. To write a mode of your own, see [`SweepController::tick_with`](super::sweep::SweepController::tick_with).
//!
//! Every move has the same phases:
//!
//! | Phase | What happens | File |
//! | --- | --- | --- |
//! | 1. Passive motion | While moving bodies go through the tick, the capsule is carried or flies, and is pushed. | `passive.rs` |
//! | 2. Landing | In the air, what the capsule touches either holds it up or deflects it. | `land.rs` |
//! | 3. Walking | The capsule moves horizontally, sliding along walls and following the ground and steps. | `walk.rs` |
//!
//! A mover works in the character's *local frame*, where +Y is its up. That is the world's own frame unless
//! [`Settings::up`](super::Settings::up) or a gravity volume has turned the character. Offsets and velocities are local.
//! The feet, the ground and the contacts are in the world.
//!
//! Characters that are solid to each other make phase 1 together, before any of them ticks: see
//! [`carry_characters`](super::sweep::carry_characters).

mod body;
mod cache;
mod candidate;
mod carry;
mod clip;
mod contact;
mod depenetrate;
mod fast_path;
mod hold;
mod land;
mod limits;
mod passive;
mod planes;
#[cfg(feature = "sim")]
mod proxy;
mod queries;
mod repeat;
mod retry;
mod ride;
mod sense;
mod slip;
mod solve;
mod step;
mod turn;
mod walk;

use parry3d::math::Vec3;

use super::InputError;
pub use super::collision::Overlap;
use super::collision::World;
use super::error::{MAX_SPEED, check_length};
pub(super) use body::Body;
pub use body::Ground;
pub use cache::Cache;
use carry::Carried;
#[cfg(feature = "sim")]
pub(crate) use clip::clip;
pub use contact::{Contact, ContactKind};
pub(super) use limits::{Limits, MoverSettings};
use passive::PassiveMotion;
#[cfg(feature = "sim")]
pub(crate) use proxy::{Hull, Proxy};
pub(crate) use ride::Deck;
use ride::Ride;
pub(super) use sense::FACING;
pub use sense::{Ledge, Wall};

/// The longest velocity or offset that a move takes, in m/s or metres: a jump off the fastest ground, for a second.
const MAX_MOVE: f32 = 3.0 * MAX_SPEED;

/// A fall that makes less than this fraction of its distance is blocked.
const BLOCKED_FALL: f32 = 0.01;

/// One character's capsule, for the length of one tick.
///
/// Make at least one move in every tick, even of zero, because that is when moving bodies carry and push the capsule.
/// They do so in the first move; any later one meets them where they have ended up. A crushed capsule does not move
/// until there is room for it. A vector that is not finite, or is absurdly long, is an [`InputError`].
pub struct Mover<'a> {
    settings: &'a MoverSettings,
    world: &'a World<'a>,
    cache: &'a mut Cache,
    body: &'a mut Body,
    seconds: f32,
    /// How the ground moved in this tick, if it did.
    ride: Option<Ride>,
    /// The part of the first move that was made before the tick.
    carried: Option<Carried>,
    wants_to_crouch: bool,
    /// Whether moving bodies have already gone through this tick.
    has_moved: bool,
    /// The fraction of the tick that moving bodies have still to go through. It is zero except in phase 1.
    time_left: f32,
    report: Report,
}

/// What happened in all the moves of a tick. [`Outcome`](super::Outcome) documents the fields.
#[derive(Clone, Copy, Default)]
pub(super) struct Report {
    pub landed: bool,
    pub landing_speed: f32,
    pub hit_wall: bool,
    pub hit_ceiling: bool,
    pub step_up: f32,
    pub crushed: bool,
    pub turned: f32,
}

impl Report {
    /// A capsule that stood before a move has not landed in it, though it may have left the ground on the way.
    fn keep_landing_of(&mut self, before: &Self) {
        self.landed = before.landed;
        self.landing_speed = before.landing_speed;
    }
}

impl Mover<'_> {
    /// Moves by `offset`, in metres, and slides along whatever is in the way.
    ///
    /// The capsule is not carried by its ground, does not climb steps and does not snap down. It stands if it ends on
    /// walkable ground and is not rising. Afterwards [`Self::velocity`] is that of the move, less what contacts took.
    pub fn move_and_slide(&mut self, offset: impl Into<Vec3>) -> Result<(), InputError> {
        let offset = offset.into();
        let (start, was_grounded, before) = (self.body.position, self.is_grounded(), self.report);
        self.fly(offset, offset / self.seconds, Vec3::ZERO)?;
        if self.is_grounded() {
            // Landing ends a flight, but not the motion along the ground.
            let along = self.body.position.since(&start).with_y(0.0) / self.seconds;
            self.body.walk = along.clamp_length_max(MAX_SPEED);
        }
        if was_grounded {
            self.report.keep_landing_of(&before);
        }
        Ok(())
    }

    /// Walks at the horizontal part of `velocity`, in m/s relative to the ground, for the length of the tick.
    ///
    /// The capsule is carried by its ground, slides along walls, climbs steps and snaps down to the ground. If it is in
    /// the air, it also goes on at its [`Self::passive_velocity`].
    #[inline(always)]
    pub fn walk(&mut self, velocity: impl Into<Vec3>) -> Result<(), InputError> {
        let velocity = velocity.into();
        check_length("velocity", velocity, MAX_MOVE)?;
        self.body.hold = None;
        let motion =
            if self.is_grounded() { self.deck_path() } else { self.rest_of_flight(self.body.passive * self.seconds) };
        self.run_move(&motion, velocity);
        Ok(())
    }

    /// Leaves the ground and flies by `offset`, while it steers at the horizontal velocity `walk`.
    ///
    /// `velocity` is that of the flight at its end, which differs from the mean if it accelerates. The flight slides up
    /// and down steep slopes, but for steering they are walls. So a character cannot climb them by jumping.
    #[inline(always)]
    pub fn fly(
        &mut self,
        offset: impl Into<Vec3>,
        velocity: impl Into<Vec3>,
        walk: impl Into<Vec3>,
    ) -> Result<(), InputError> {
        let (offset, velocity, walk) = (offset.into(), velocity.into(), walk.into());
        check_length("offset", offset, MAX_MOVE)?;
        check_length("velocity", velocity, MAX_MOVE)?;
        check_length("walk", walk, MAX_MOVE)?;
        self.body.ground = None;
        self.body.hold = None;
        self.body.passive = velocity;
        self.run_move(&self.rest_of_flight(offset), walk);
        Ok(())
    }

    /// Crouches or stands up in the next move. The capsule stays crouched until there is room to stand.
    pub fn set_crouching(&mut self, crouching: bool) {
        self.wants_to_crouch = crouching && self.settings.can_crouch;
    }

    /// Whether the capsule would overlap nothing if it were moved by `offset`, whatever lies between.
    pub fn fits(&mut self, offset: impl Into<Vec3>) -> Result<bool, InputError> {
        let offset = offset.into();
        check_length("offset", offset, MAX_MOVE)?;
        self.find_nearby(Vec3::ZERO);
        Ok(self.has_room_at(offset))
    }

    /// The lowest point of the capsule.
    pub fn feet(&self) -> Vec3 {
        self.body.position.feet
    }

    /// The point of the world that is at the local `offset` from the feet.
    pub fn point_at(&self, offset: Vec3) -> Vec3 {
        self.body.position.point_at(offset)
    }

    /// A vector of the world, in the local frame.
    #[inline]
    pub fn to_local(&self, vector: Vec3) -> Vec3 {
        self.body.position.basis.to_local(vector)
    }

    /// A local vector, in the world.
    #[inline]
    pub fn to_world(&self, vector: Vec3) -> Vec3 {
        self.body.position.basis.to_world(vector)
    }

    /// How far the capsule has been turned in this tick, as in [`Outcome::turned`](super::Outcome::turned).
    pub fn turned(&self) -> f32 {
        self.report.turned
    }

    /// In m/s: the sum of [`Self::walk_velocity`] and [`Self::passive_velocity`].
    pub fn velocity(&self) -> Vec3 {
        self.body.velocity()
    }

    /// The horizontal velocity of the last walk, less what walls took from it. Steering acts on this.
    pub fn walk_velocity(&self) -> Vec3 {
        self.body.walk
    }

    /// The velocity of the flight, or that of the ground that carries the capsule.
    pub fn passive_velocity(&self) -> Vec3 {
        self.body.passive
    }

    /// How fast the walk climbs the slope under the capsule, in m/s; negative downhill. Steps add nothing.
    #[inline(always)]
    pub fn climb_speed(&self) -> f32 {
        match self.ground().map(|ground| ground.footing.slope) {
            Some(slope) if slope != Vec3::Y && !self.is_perched() => candidate::rise_along(self.body.walk, slope),
            _ => 0.0,
        }
    }

    /// What the capsule stands on.
    pub fn ground(&self) -> Option<&Ground> {
        self.body.ground.as_ref()
    }

    /// Whether the capsule stands on something.
    pub fn is_grounded(&self) -> bool {
        self.body.ground.is_some()
    }

    /// Whether a moving body has left the capsule no room.
    pub fn is_crushed(&self) -> bool {
        self.body.crushed
    }

    /// What the capsule has hit so far in this tick, and what it stood on after each move.
    pub fn contacts(&self) -> &[Contact] {
        self.cache.contacts()
    }

    /// The length of the tick.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }
}

impl<'a> Mover<'a> {
    /// Starts a tick of `seconds`. For the capsule's ground to carry it, call [`Self::follow_ground`] next.
    #[inline(always)]
    pub(super) fn new(
        settings: &'a MoverSettings,
        world: &'a World<'a>,
        cache: &'a mut Cache,
        body: &'a mut Body,
        seconds: f32,
    ) -> Self {
        cache.start_tick();
        let (wants_to_crouch, report) = (body.crouched, Report::default());
        Self {
            settings,
            world,
            cache,
            body,
            seconds,
            ride: None,
            carried: None,
            wants_to_crouch,
            has_moved: false,
            time_left: 0.0,
            report,
        }
    }

    pub(super) fn report(&self) -> Report {
        self.report
    }

    /// Moves a capsule that was just put somewhere out of anything that it overlaps, and stands it on what it touches.
    pub(super) fn place(&mut self) {
        self.find_nearby(Vec3::ZERO);
        self.depenetrate();
        self.land(false);
        self.substep(Vec3::ZERO);
        self.body.bounds = self.cache.nearby.bounds();
    }

    #[inline(always)]
    fn run_move(&mut self, motion: &PassiveMotion, walk: Vec3) {
        self.body.walk = walk.with_y(0.0);
        self.body.crouched |= self.wants_to_crouch;
        self.forget_old_slip();
        if !self.try_repeat(motion) {
            self.find_nearby(motion.whole());
            if self.body.crushed || self.is_rising_from_crouch() || !self.try_fast_path(motion) {
                self.run_slow_path(motion);
            }
            self.body.bounds = self.cache.nearby.bounds();
        }
        self.has_moved = true;
        self.carried = None;
    }

    #[inline(never)]
    fn run_slow_path(&mut self, motion: &PassiveMotion) {
        let before = *self.body;
        self.run_phases(motion);
        self.record_ground();
        self.remember_if_blocked(motion, &before);
    }

    #[inline(always)]
    fn run_phases(&mut self, motion: &PassiveMotion) {
        let (start, was_airborne, end_velocity) = (self.body.position, !self.is_grounded(), self.body.passive);
        if !self.body.crushed {
            self.move_passively(motion);
        } else if self.carried.is_none() {
            self.try_uncrush();
        }
        if self.body.crushed {
            self.body.passive = Vec3::ZERO;
            self.body.walk = Vec3::ZERO;
            return;
        }
        // Only now is the capsule where its lift has taken it, under a roof that may have moved too.
        if self.is_rising_from_crouch() {
            self.try_stand_up();
        }

        let Carried { wish, shift, .. } = self.carried.unwrap_or_default();
        let (planned, moved) = (motion.whole() + wish, self.body.position.since(&start) + shift);
        let landing = self.land(moved.y * planned.y > planned.y * planned.y * BLOCKED_FALL);
        let landing_while_steering = self.walk_substeps().filter(|_| self.is_grounded());
        if let Some(speed) = landing.or(landing_while_steering).filter(|_| was_airborne) {
            let excess = land::speed_gained_after_impact(planned.y, moved.y, end_velocity.y, self.seconds);
            self.report.landed = true;
            self.report.landing_speed = (speed - excess).max(0.0);
        }
    }
}
