//! A dash: a burst of level speed, with no gravity.

use parry3d::math::Vec3;

use super::{Context, ground};
use crate::controller::InputError;
use crate::controller::character::jump::TIME_SLACK;
use crate::controller::character::steering::{apply_gravity, steer};
#[cfg(feature = "serde")]
use crate::controller::checked;
use crate::controller::error::MAX_PASSIVE_SPEED;
use crate::controller::mover::Mover;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Dash {
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::walk"))]
    velocity: Vec3,
    /// The seconds that are left, while it lasts.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::timer"))]
    time_left: Option<f32>,
    /// There is one dash in the air, or a character could fly.
    pub is_spent: bool,
}

impl Dash {
    pub fn is_running(&self) -> bool {
        self.time_left.is_some()
    }
}

/// Starts a dash the way that the character walks, or else faces, if it has one to make.
pub fn try_start(mover: &Mover, context: &mut Context) -> bool {
    let Context { settings, command, .. } = *context;
    let has_one = settings.dash_speed > 0.0 && (mover.is_grounded() || !context.memory.dash.is_spent);
    if has_one {
        let mut headings = [command.walk, command.facing].into_iter();
        let heading = headings.find_map(|heading| heading.with_y(0.0).try_normalize()).unwrap_or(Vec3::NEG_Z);
        let (velocity, time_left) = (heading * settings.dash_speed, Some(settings.dash_time));
        context.memory.dash = Dash { velocity, time_left, is_spent: !mover.is_grounded() };
        context.memory.wall = None;
        context.jump.stop_rising();
    }
    has_one
}

/// A dash may end during a tick. Steering and gravity then act on the rest, so its length is the same at any rate.
#[inline(never)]
pub fn tick(mover: &mut Mover, context: &mut Context) -> Result<(), InputError> {
    let Context { settings, command, .. } = *context;
    let seconds = mover.seconds();
    let Dash { velocity, time_left, .. } = context.memory.dash;
    let dashing = time_left.unwrap_or(0.0).min(seconds);
    context.memory.dash.time_left = time_left.map(|left| left - seconds).filter(|&left| left > TIME_SLACK);
    context.jump.advance(command, mover.is_grounded(), seconds);

    let afterwards = steer(velocity, command.walk, settings, ground::control(mover, context), seconds - dashing);
    let walk = afterwards.lerp(velocity, dashing / seconds);
    if mover.is_grounded() {
        return mover.walk(walk);
    }
    let level = mover.passive_velocity().with_y(0.0).clamp_length_max(MAX_PASSIVE_SPEED);
    let (fall, end_velocity) = apply_gravity(level, settings, seconds - dashing);
    mover.fly(level * dashing + fall, end_velocity, walk)
}
