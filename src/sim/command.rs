//! What a walker is told to do for one tick, whether by keys, a script or a bot.

use parry3d::math::Vec3;

use super::Input;
use crate::controller::{self, MAX_SPEED};
use crate::level::Change;

/// One tick's orders for one walker: an [`Input`], and perhaps a [`Change`]. The default stands still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// The wished velocity, in metres a second, up to 2,000. Its Y is ignored, and one that is not finite is none.
    pub walk: Vec3,
    /// The jump key went down on this tick.
    pub jump: bool,
    /// The jump key is down.
    pub jump_held: bool,
    /// The crouch key is down.
    pub crouch: bool,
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

    /// Everything but the `change`.
    pub fn input(&self) -> Input {
        let Self { walk, jump, jump_held, crouch, drive, r#use, fire, aim, put_right, respawn, change: _ } = *self;
        Input { walk, jump, jump_held, crouch, drive, r#use, fire, aim, put_right, respawn }
    }

    /// The part that a controller acts on, in a form that none refuses.
    pub(super) fn for_controller(&self) -> controller::Command {
        let horizontal = self.walk.with_y(0.0);
        let walk = if horizontal.length().is_finite() { horizontal.clamp_length_max(MAX_SPEED) } else { Vec3::ZERO };
        controller::Command { walk, jump: self.jump, jump_held: self.jump_held, crouch: self.crouch }
    }

    /// Throttle and steering, within their range.
    pub(super) fn controls(&self) -> [f32; 2] {
        self.drive.map(|control| if control.is_finite() { control.clamp(-1.0, 1.0) } else { 0.0 })
    }

    /// This command, with the presses of an `earlier` one that no tick has seen.
    pub(crate) fn with_presses_of(self, earlier: &Self) -> Self {
        Self {
            jump: self.jump || earlier.jump,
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
        let Input { walk, jump, jump_held, crouch, drive, r#use, fire, aim, put_right, respawn } = input;
        Self { walk, jump, jump_held, crouch, drive, r#use, fire, aim, put_right, respawn, change: None }
    }
}
