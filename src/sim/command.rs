//! What a walker is told to do for one tick, whether by keys, a script or a bot.

use parry3d::math::Vec3;

use super::Input;
use crate::controller::{self, MAX_SPEED};
use crate::level::Change;

/// One tick's orders for one walker: an [`Input`], and perhaps a knock or a [`Change`]. The default stands still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// The wished velocity, in metres a second, up to 2,000. Its Y is ignored, and one that is not finite is none.
    ///
    /// In a gravity volume it is in the walker's [local frame](crate::sim::Frame::basis).
    pub walk: Vec3,
    /// The jump key went down on this tick.
    pub jump: bool,
    /// The jump key is down.
    pub jump_held: bool,
    /// The crouch key is down.
    pub crouch: bool,
    /// From -1 to 1: dives or rises in water, and climbs down or up a ladder.
    pub rise: f32,
    /// The dash key went down on this tick.
    pub dash: bool,
    /// Throttle and steering for the vehicle that it drives, each from -1 to 1. Steering 1 is right.
    pub drive: [f32; 2],
    /// The use key went down on this tick: see [`Simulation::prompt`](super::Simulation::prompt).
    pub r#use: bool,
    /// The fire key went down on this tick.
    pub fire: bool,
    /// The direction of a shot. With `None`, or one that is no direction, it goes the way that the walker faces.
    pub aim: Option<Vec3>,
    /// Sets the vehicle that it is in, or beside, on its wheels, if that lies overturned.
    pub put_right: bool,
    /// Go back to the spawn instead of moving.
    pub respawn: bool,
    /// Added to its velocity just before the tick, in m/s. The ray controller has no inertia, and ignores it.
    pub knock: Option<Vec3>,
    /// Made just before the tick. Only the first player takes one.
    pub change: Option<Change>,
}

impl Command {
    /// Walks at `velocity` and presses nothing. It takes glam's vector, nalgebra's or an array.
    ///
    /// ```
    /// let mut leap = surefoot::sim::Command::walking([0.0, 0.0, -4.0]);
    /// leap.jump = true;
    /// ```
    pub fn walking(velocity: impl Into<Vec3>) -> Self {
        Self { walk: velocity.into(), ..Self::default() }
    }

    /// Everything but the `knock` and the `change`.
    pub fn input(&self) -> Input {
        let Self { walk, jump, jump_held, crouch, rise, dash, drive, r#use, fire, aim, put_right, respawn, .. } = *self;
        Input { walk, jump, jump_held, crouch, rise, dash, drive, r#use, fire, aim, put_right, respawn }
    }

    /// The part that a controller acts on, in a form that none refuses.
    pub(super) fn for_controller(&self) -> controller::Command {
        let horizontal = self.walk.with_y(0.0);
        let walk = if horizontal.length().is_finite() { horizontal.clamp_length_max(MAX_SPEED) } else { Vec3::ZERO };
        let Self { jump, jump_held, crouch, rise, dash, .. } = *self;
        controller::Command { walk, jump, jump_held, crouch, rise: within_one(rise), dash, facing: Vec3::ZERO }
    }

    /// Throttle and steering, within their range.
    pub(super) fn controls(&self) -> [f32; 2] {
        self.drive.map(within_one)
    }

    /// This command, with the presses of an `earlier` one that no tick has seen.
    pub(crate) fn with_presses_of(self, earlier: &Self) -> Self {
        Self {
            jump: self.jump || earlier.jump,
            dash: self.dash || earlier.dash,
            r#use: self.r#use || earlier.r#use,
            fire: self.fire || earlier.fire,
            aim: if earlier.fire && !self.fire { earlier.aim } else { self.aim },
            put_right: self.put_right || earlier.put_right,
            respawn: self.respawn || earlier.respawn,
            ..self
        }
    }

    /// What is left of this command on the next tick, if no key changes. Use it when a frame runs several ticks.
    pub fn without_presses(self) -> Self {
        Self {
            jump: false,
            dash: false,
            knock: None,
            r#use: false,
            fire: false,
            put_right: false,
            respawn: false,
            aim: None,
            change: None,
            ..self
        }
    }
}

impl From<Input> for Command {
    fn from(input: Input) -> Self {
        let Input { walk, jump, jump_held, crouch, rise, dash, drive, r#use, fire, aim, put_right, respawn } = input;
        let (knock, change) = (None, None);
        Self { walk, jump, jump_held, crouch, rise, dash, drive, r#use, fire, aim, put_right, respawn, knock, change }
    }
}

/// A control that goes from -1 to 1, within that range. One that is not finite is zero.
pub(crate) fn within_one(control: f32) -> f32 {
    if control.is_finite() { control.clamp(-1.0, 1.0) } else { 0.0 }
}
