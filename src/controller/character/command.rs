//! What a character is told to do for one tick.

use std::ops::RangeInclusive;

use parry3d::math::Vec3;

use crate::controller::InputError;
use crate::controller::error::{check, check_velocity};

/// The lengths that a tick may have, in seconds. Offsets are divided by it, so a tick of zero is skipped.
const TICK_LENGTHS: RangeInclusive<f32> = 0.000_01..=1.0;

/// One tick's orders. The default stands still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Command {
    /// The wished velocity in m/s, on top of that of the ground. Its Y is ignored.
    ///
    /// It is in the character's [local frame](crate::controller::sweep::State::rotation), which is the world's while up
    /// is +Y.
    pub walk: Vec3,
    /// The jump key went down on this tick.
    pub jump: bool,
    /// The jump key is still down. It matters only if [`jump_release`](crate::controller::Settings::jump_release) is under 1.
    pub jump_held: bool,
    /// The crouch key is down.
    pub crouch: bool,
    /// From -1 to 1: dives or rises in water, and climbs down or up a ladder.
    pub rise: f32,
    /// The dash key went down on this tick.
    pub dash: bool,
    /// The way that the character faces, in its local frame. A dash with no `walk` goes this way, or else along -Z.
    pub facing: Vec3,
}

impl Command {
    /// Walks at `velocity` and presses nothing. It takes glam's vector, nalgebra's or an array.
    ///
    /// ```
    /// use surefoot::controller::Command;
    /// use surefoot::nalgebra::Vector3;
    ///
    /// assert_eq!(Command::walking(Vector3::new(4.0, 0.0, 0.0)), Command::walking([4.0, 0.0, 0.0]));
    /// ```
    pub fn walking(velocity: impl Into<Vec3>) -> Self {
        Self { walk: velocity.into(), ..Self::default() }
    }

    pub(in crate::controller) fn validate(&self) -> Result<(), InputError> {
        check("rise", self.rise, -1.0..=1.0)?;
        check_velocity("walk", self.walk.with_y(0.0))
    }
}

pub fn check_seconds(seconds: f32) -> Result<(), InputError> {
    if seconds == 0.0 { Ok(()) } else { check("seconds", seconds, TICK_LENGTHS) }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(remote = "Command", rename = "Command", default = "Command::default", deny_unknown_fields)]
struct Unchecked {
    walk: Vec3,
    jump: bool,
    jump_held: bool,
    crouch: bool,
    rise: f32,
    dash: bool,
    facing: Vec3,
}

#[cfg(feature = "serde")]
crate::controller::checked::deserialize_and_validate!(Command, Unchecked);
