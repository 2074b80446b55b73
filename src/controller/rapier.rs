//! Rapier's own character controller, with its best settings and the same [`Settings`] and [`Command`] as ours.
//!
//! It is here to be compared with. Rapier moves a shape and leaves gravity and jumping to its caller, so this adds them.
//! It has air jumps, but no other mode, no surfaces and no volumes, and its up is +Y.
//!
//! ```
//! use surefoot::controller::rapier::RapierController;
//! use surefoot::controller::{Command, Settings};
//! use surefoot::rapier3d::prelude::*;
//!
//! let mut physics = PhysicsWorld::new();
//! physics.insert_collider(ColliderBuilder::cuboid(9.0, 0.5, 9.0).translation(Vector::new(0.0, -0.5, 0.0)), None);
//! physics.step();
//!
//! let controller = RapierController::new(Settings::default())?;
//! let mut state = controller.spawn(physics.query_pipeline(), Vector::ZERO)?;
//! controller.tick(physics.query_pipeline(), &mut state, &Command::walking([4.0, 0.0, 0.0]), 0.1)?;
//! assert!(state.is_grounded() && (state.feet().x - 0.4).abs() < 0.01);
//! # Ok::<(), surefoot::controller::InputError>(())
//! ```

use parry3d::math::{Pose, Vec3};
use parry3d::query::{Ray, ShapeCastOptions};
use parry3d::shape::Capsule;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{ColliderHandle, QueryPipeline};

use super::character::check_seconds;
use super::character::jump::JumpState;
use super::character::steering::steer;
#[cfg(feature = "serde")]
use super::checked;
use super::error::{MAX_SPEED, check_feet};
use super::{Command, InputError, Outcome, Probe, Settings};
use crate::trig;

/// The gap that rapier keeps around the shape, as a fraction of the radius: 1 cm for a person.
const SKIN: f32 = 1.0 / 30.0;

/// The narrowest tread that rapier steps onto, as a fraction of the radius: 15 cm for a person.
const NARROWEST_TREAD: f32 = 0.5;

/// Rapier gets a capsule over steps this much higher than its `max_height`, as a fraction of the radius.
const EXTRA_STEP: f32 = 1.0 / 6.0;
/// But by no more than this, in metres, however wide the capsule is.
const MAX_EXTRA_STEP: f32 = 0.05;

/// How far rapier pushes off each surface that it slides along, in metres. Its default, 0.1 mm, shows as bobbing.
const NUDGE: f32 = 0.000_02;

/// A fall that makes less than this fraction of its distance is blocked.
const BLOCKED_FALL: f32 = 0.05;

/// How far below the centre of its lower sphere a character finds ground, in radii. One that walks gets the step height
/// too, and so stays up while it rolls over an edge. One that falls must come all the way down.
const WALKING_REACH: f32 = 1.5;
const FALLING_REACH: f32 = 1.1;

/// One character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct State {
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::vector"))]
    feet: Vec3,
    /// The horizontal velocity that it walks at.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::walk"))]
    walk: Vec3,
    jump: JumpState,
    /// The upward speed of its flight.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::number"))]
    rise: f32,
    #[cfg_attr(feature = "serde", serde(with = "checked::optional_handle"))]
    ground: Option<ColliderHandle>,
    crouched: bool,
}

impl State {
    /// The lowest point of the capsule, which rapier keeps a little above the ground.
    pub fn feet(&self) -> Vec3 {
        self.feet
    }

    /// In m/s: what it walks at, plus its flight.
    pub fn velocity(&self) -> Vec3 {
        self.walk + Vec3::Y * self.rise
    }

    /// The collider that it stands on.
    pub fn ground(&self) -> Option<ColliderHandle> {
        self.ground
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// Whether it is crouching.
    pub fn is_crouched(&self) -> bool {
        self.crouched
    }

    /// Moves it by `shift` and adds `rise` to its upward speed, for a caller that does the carrying itself.
    #[cfg(feature = "sim")]
    pub(crate) fn displace(&mut self, shift: Vec3, rise: f32) {
        self.feet += shift;
        self.rise += rise;
        self.ground = self.ground.filter(|_| rise == 0.0);
    }

    /// Adds to its velocity, as [`sweep::State::add_velocity`](super::sweep::State::add_velocity) does.
    #[cfg(feature = "sim")]
    pub(crate) fn add_velocity(&mut self, velocity: Vec3) {
        self.walk = (self.walk + velocity.with_y(0.0)).clamp_length_max(MAX_SPEED);
        if velocity.y > 0.0 || !self.is_grounded() {
            self.displace(Vec3::ZERO, velocity.y);
            self.jump.forget_ground();
        }
    }

    /// Lets it fall, for a caller that has found nothing under it.
    #[cfg(feature = "sim")]
    pub(crate) fn leave_ground(&mut self) {
        self.ground = None;
    }

    /// Moves it by `shift`, out of something that it has hit. A ceiling ends its jump.
    #[cfg(feature = "sim")]
    pub(crate) fn deflect(&mut self, shift: Vec3) {
        self.feet += shift;
        if shift.y < -super::tolerance::ROUNDING {
            self.rise = self.rise.min(0.0);
        }
    }
}

/// Moves every character of one kind with rapier's `KinematicCharacterController`.
#[derive(Clone, Copy, Debug)]
pub struct RapierController {
    settings: Settings,
    inner: KinematicCharacterController,
}

impl RapierController {
    /// Checks `settings`.
    pub fn new(settings: Settings) -> Result<Self, InputError> {
        settings.validate()?;
        let step = CharacterLength::Absolute(settings.step_height);
        let extra = (settings.radius * EXTRA_STEP).min(MAX_EXTRA_STEP);
        let max_height = CharacterLength::Absolute((settings.step_height - extra).max(0.0));
        let min_width = CharacterLength::Absolute(settings.radius * NARROWEST_TREAD);
        let inner = KinematicCharacterController {
            offset: CharacterLength::Absolute(settings.radius * SKIN),
            autostep: Some(CharacterAutostep { max_height, min_width, include_dynamic_bodies: true }),
            snap_to_ground: Some(step),
            max_slope_climb_angle: settings.max_slope.to_radians(),
            min_slope_slide_angle: settings.max_slope.to_radians(),
            normal_nudge_factor: NUDGE,
            ..KinematicCharacterController::default()
        };
        Ok(Self { settings, inner })
    }

    /// The gap that it keeps around a character, in metres.
    pub(crate) fn skin(&self) -> f32 {
        self.settings.radius * SKIN
    }

    /// A character at rest at `feet`, pushed out of a shallow overlap, and standing if it touches ground.
    pub fn spawn(&self, queries: QueryPipeline, feet: impl Into<Vec3>) -> Result<State, InputError> {
        let feet = feet.into();
        check_feet(feet)?;
        let queries = queries.with_filter(queries.filter.exclude_sensors());
        let mut state =
            State { feet, walk: Vec3::ZERO, jump: JumpState::default(), rise: 0.0, ground: None, crouched: false };
        // Rapier needs its skin between the shape and the ground from the start.
        let skin = Vec3::Y * self.skin();
        if self.first_below(&queries, &state, skin.y).is_some() {
            state.feet += skin;
        }
        self.move_by(&queries, &mut state, Vec3::ZERO, 0.0, None);
        Ok(state)
    }

    /// Moves one character through a tick of `seconds`. A tick of zero seconds does nothing.
    pub fn tick(
        &self,
        queries: QueryPipeline,
        state: &mut State,
        command: &Command,
        seconds: f32,
    ) -> Result<Outcome, InputError> {
        self.tick_probed(queries, state, command, seconds, None)
    }

    /// The same, adding the contacts that rapier reports to `probes`.
    pub(crate) fn tick_probed(
        &self,
        queries: QueryPipeline,
        state: &mut State,
        command: &Command,
        seconds: f32,
        probes: Option<&mut Vec<Probe>>,
    ) -> Result<Outcome, InputError> {
        command.validate()?;
        check_seconds(seconds)?;
        if seconds == 0.0 {
            return Ok(Outcome::default());
        }
        let queries = queries.with_filter(queries.filter.exclude_sensors());
        let (settings, grounded) = (&self.settings, state.is_grounded());
        state.crouched = (command.crouch && settings.crouch_height.is_some())
            || (state.crouched && !self.has_headroom(&queries, state));
        let control = if grounded { 1.0 } else { settings.air_control };
        state.walk = steer(state.walk, command.walk, settings, control, seconds);
        let jumped = state.jump.update(settings, command, grounded, &mut state.rise, seconds);

        // On fixed ground gravity only slows rapier's walk, but platforms carry it only while it presses on them.
        let airborne = jumped || !grounded;
        let before = state.rise;
        if airborne || is_on_a_body(&queries, state) {
            state.rise = (before - settings.gravity * seconds).max(-settings.terminal_speed.unwrap_or(MAX_SPEED));
        }
        let wish = state.walk.with_y(before.midpoint(state.rise)) * seconds;
        self.move_by(&queries, state, wish, seconds, probes);
        Ok(Outcome::of_flight(jumped, airborne && state.is_grounded()))
    }

    fn move_by(
        &self,
        queries: &QueryPipeline,
        state: &mut State,
        wish: Vec3,
        seconds: f32,
        mut probes: Option<&mut Vec<Probe>>,
    ) {
        let (pose, capsule) = self.body(state.feet, state.crouched);
        let (mut lowest, mut bumped_head) = (None, false);
        let moved = self.inner.move_shape(seconds, queries, &capsule, &pose, wish, |collision| {
            let (point, normal) = (collision.hit.witness1, collision.hit.normal1);
            lowest = if normal.y > 0.0 { Some(collision.handle) } else { lowest };
            bumped_head |= normal.y < -trig::cos(self.inner.max_slope_climb_angle);
            if let Some(probes) = &mut probes {
                probes.push(Probe::Contact { point, normal });
            }
        });
        state.feet += moved.translation;

        let is_wedged = wish.y < 0.0 && moved.translation.y > wish.y * BLOCKED_FALL;
        let stands = moved.grounded && state.rise <= 0.0;
        state.ground = stands.then(|| self.walkable_ground(queries, state).or(lowest.filter(|_| is_wedged))).flatten();
        if state.is_grounded() || (bumped_head && state.rise > 0.0) {
            state.rise = 0.0;
        }
    }

    /// Rapier calls almost any slope ground, so look at the normal: under the middle, or else where the capsule rests.
    fn walkable_ground(&self, queries: &QueryPipeline, state: &State) -> Option<ColliderHandle> {
        let Settings { radius, step_height, .. } = self.settings;
        let is_walkable = |normal: Vec3| normal.y.abs() >= trig::cos(self.inner.max_slope_climb_angle);
        let down = Ray::new(state.feet + Vec3::Y * radius, Vec3::NEG_Y);
        let reach = if state.is_grounded() { WALKING_REACH * radius + step_height } else { FALLING_REACH * radius };
        let under = queries.cast_ray_and_get_normal(&down, reach, true);
        let under = under.map(|(collider, hit)| (collider, hit.normal)).filter(|&(_, normal)| is_walkable(normal));
        let resting = || self.first_below(queries, state, radius / 2.0).filter(|&(_, normal)| is_walkable(normal));
        under.or_else(resting).map(|(collider, _)| collider)
    }

    fn first_below(&self, queries: &QueryPipeline, state: &State, within: f32) -> Option<(ColliderHandle, Vec3)> {
        let (pose, capsule) = self.body(state.feet, state.crouched);
        let options = ShapeCastOptions::with_max_time_of_impact(within);
        queries.cast_shape(&pose, Vec3::NEG_Y, &capsule, options).map(|(collider, hit)| (collider, hit.normal1))
    }

    fn has_headroom(&self, queries: &QueryPipeline, state: &State) -> bool {
        let radius = self.settings.radius;
        let [crouched, standing] =
            [true, false].map(|crouched| Vec3::Y * (self.settings.height_when(crouched) - radius));
        let head = Capsule::new(crouched, standing, radius * (1.0 - SKIN));
        queries.intersect_shape(Pose::from_translation(state.feet), &head).next().is_none()
    }

    fn body(&self, feet: Vec3, crouched: bool) -> (Pose, Capsule) {
        let (half_height, radius) = (self.settings.height_when(crouched) / 2.0, self.settings.radius);
        (Pose::from_translation(feet + Vec3::Y * half_height), Capsule::new_y(half_height - radius, radius))
    }
}

fn is_on_a_body(queries: &QueryPipeline, state: &State) -> bool {
    let body = state.ground.and_then(|ground| queries.bodies.get(queries.colliders.get(ground)?.parent()?));
    body.is_some_and(|body| !body.is_fixed())
}
