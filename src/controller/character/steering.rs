//! From commands to velocities: acceleration, air control, gravity, and when a jump counts. There is no geometry here.

use parry3d::math::Vec3;

use super::{Command, Settings};
#[cfg(feature = "serde")]
use crate::controller::checked;
use crate::controller::error::MAX_PASSIVE_SPEED;

/// What `air_control` is a fraction of when no acceleration is set, in m/s². It reaches a run in a tenth of a second.
const DEFAULT_ACCELERATION: f32 = 40.0;

/// Added to the coyote time and the jump buffer, in seconds, so that rounding never costs their last tick.
const TIME_SLACK: f32 = 0.000_01;

/// A jump leaves a slope at no less than this fraction of `jump_speed`, however fast the character runs up it.
const MIN_JUMP_OFF_SLOPE: f32 = 0.5;

/// The speed of a climb is averaged over about this many seconds, so that a pebble does not count as a slope.
const CLIMB_SMOOTHING: f32 = 0.05;

/// The walking velocity after a tick of accelerating from `walk` toward the commanded one.
#[inline]
pub fn steer(walk: Vec3, settings: &Settings, command: &Command, grounded: bool, seconds: f32) -> Vec3 {
    let wish = command.walk.with_y(0.0);
    let control = if grounded { 1.0 } else { settings.air_control };
    match settings.acceleration.or((control < 1.0).then_some(DEFAULT_ACCELERATION)) {
        Some(acceleration) => walk + (wish - walk).clamp_length_max(acceleration * control * seconds),
        None => wish,
    }
}

/// The offset of a free flight that starts at `velocity`, and its velocity at the end.
///
/// The mean of the two velocities is exact under constant gravity, so a jump is the same at any tick rate.
#[inline]
pub fn apply_gravity(velocity: Vec3, settings: &Settings, seconds: f32) -> (Vec3, Vec3) {
    let fastest_fall = -settings.terminal_speed.unwrap_or(f32::INFINITY);
    let start = velocity.with_y(velocity.y.max(fastest_fall)).clamp_length_max(MAX_PASSIVE_SPEED);
    let end = (start - Vec3::Y * (settings.gravity * seconds)).clamp_length_max(MAX_PASSIVE_SPEED);
    if end.y >= fastest_fall {
        return (start.midpoint(end) * seconds, end);
    }
    // The terminal speed is reached during this tick, and the rest of the fall is steady.
    let end = end.with_y(fastest_fall);
    let accelerating = ((start.y - end.y) / settings.gravity).min(seconds);
    (start.midpoint(end) * accelerating + end * (seconds - accelerating), end)
}

/// What decides whether a press of jump counts, and whether letting go shortens the jump.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct JumpState {
    /// Seconds since the character was on the ground, for the coyote time. `None` once it has jumped.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::timer"))]
    since_ground: Option<f32>,
    /// Seconds since a press that has not started a jump yet, for the jump buffer.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::timer"))]
    since_press: Option<f32>,
    /// How fast the last ground was rising, in m/s.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::number"))]
    ground_rise: f32,
    /// How fast the character has lately been walking uphill, in m/s.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::number"))]
    climb: f32,
    /// Whether letting go of the key would still shorten a jump.
    is_held: bool,
}

impl JumpState {
    /// Ends the coyote time, and the time in which letting go of the key would shorten a jump.
    pub fn forget_ground(&mut self) {
        self.since_ground = None;
        self.is_held = false;
    }

    /// Takes in the `speed` at which the character climbs its ground. It counts gradually, but stops counting at once.
    #[inline]
    pub fn track_climb(&mut self, speed: f32, seconds: f32) {
        let smoothed = self.climb + (speed - self.climb) * (seconds * CLIMB_SMOOTHING.recip()).min(1.0);
        self.climb = smoothed.min(speed).max(0.0);
    }

    /// Starts or shortens a jump by changing `rise`, the upward speed. True if one started.
    #[inline]
    pub fn update(
        &mut self,
        settings: &Settings,
        command: &Command,
        grounded: bool,
        rise: &mut f32,
        seconds: f32,
    ) -> bool {
        let later = |timer: Option<f32>| timer.map(|since| since + seconds);
        self.since_press = if command.jump { Some(0.0) } else { later(self.since_press) };
        self.since_ground = if grounded { Some(0.0) } else { later(self.since_ground) };
        if grounded {
            self.ground_rise = *rise;
            self.is_held = false;
        }

        let is_within = |timer: Option<f32>, limit: f32| timer.is_some_and(|since| since <= limit + TIME_SLACK);
        let jumps = is_within(self.since_press, settings.jump_buffer)
            && is_within(self.since_ground, settings.coyote_time)
            && settings.jump_speed > 0.0;
        if jumps {
            let off_slope = if grounded { self.climb + settings.jump_speed * MIN_JUMP_OFF_SLOPE } else { 0.0 };
            *rise = self.ground_rise + settings.jump_speed.max(off_slope);
            *self = Self { climb: 0.0, since_ground: None, since_press: None, is_held: true, ..*self };
        } else if self.is_held && !command.jump_held {
            *rise -= (*rise - self.ground_rise).max(0.0) * (1.0 - settings.jump_release);
            self.is_held = false;
        }
        jumps
    }
}
