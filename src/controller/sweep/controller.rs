//! The calls that a game makes.

use parry3d::math::Vec3;

use super::measures::Measures;
use super::tick::Tick;
use super::{Cache, State, World, slide};
use crate::controller::error::check_feet;
use crate::controller::{Command, InputError, Outcome, Settings};

/// A larger `max_slope` acts as this one, in degrees: nothing can rest on an upright wall.
const STEEPEST_SLOPE: f32 = 89.0;

/// Taken off the cosine of `max_slope`, so that rounding never refuses a slope of exactly that angle.
const SLOPE_SLACK: f32 = 0.000_1;

/// Moves every character of one kind. It holds checked [`Settings`] and nothing that changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SweepController {
    pub(super) settings: Settings,
    pub(super) max_slope_cosine: f32,
    /// How far the steepest walkable ground rises in one level metre.
    pub(super) max_gradient: f32,
    /// Standing, and crouching.
    pub(super) measures: [Measures; 2],
}

impl SweepController {
    /// Checks `settings`.
    pub fn new(settings: Settings) -> Result<Self, InputError> {
        settings.validate()?;
        let (sine, cosine) = settings.max_slope.min(STEEPEST_SLOPE).to_radians().sin_cos();
        let max_gradient = sine / cosine;
        let measures = [false, true].map(|crouched| Measures::new(&settings, crouched, max_gradient));
        Ok(Self { settings, max_slope_cosine: cosine - SLOPE_SLACK, max_gradient, measures })
    }

    /// The settings that it was made with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// A character at rest at `feet`, pushed out of anything that it overlaps, and standing if it touches ground.
    ///
    /// To teleport a character, give it this as its new state.
    pub fn spawn(&self, world: &World, cache: &mut Cache, feet: impl Into<Vec3>) -> Result<State, InputError> {
        let feet = feet.into();
        check_feet(feet)?;
        let mut state = State::at(feet);
        Tick::new(self, world, cache, &mut state, 0.0).place();
        Ok(state)
    }

    /// Moves one character through a tick of `seconds`. Call it after rapier has stepped by the same time.
    pub fn tick(
        &self,
        world: &World,
        cache: &mut Cache,
        state: &mut State,
        command: &Command,
        seconds: f32,
    ) -> Result<Outcome, InputError> {
        command.validate(seconds)?;
        let mut tick = Tick::new(self, world, cache, state, seconds);
        tick.run(command);
        Ok(tick.outcome)
    }

    /// How tall the character is now, in metres: less while it crouches.
    pub fn height(&self, state: &State) -> f32 {
        self.settings.height_when(state.crouched)
    }

    pub(super) fn is_walkable(&self, normal: Vec3) -> bool {
        // Rounding can leave a level normal a hair longer than 1, which is the cosine of no angle.
        slide::is_walkable(normal.with_y(normal.y.clamp(-1.0, 1.0)), self.max_slope_cosine)
    }
}
