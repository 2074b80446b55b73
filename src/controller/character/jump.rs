//! When a press of jump counts, and how strong the jump is. There is no geometry here.

use super::{Command, Settings};
#[cfg(feature = "serde")]
use crate::controller::checked;

/// Added to a time limit, in seconds, so that rounding never costs its last tick.
pub const TIME_SLACK: f32 = 0.000_01;

/// A jump leaves a slope at no less than this fraction of `jump_speed`, however fast the character runs up it.
const MIN_JUMP_OFF_SLOPE: f32 = 0.5;

/// The speed of a climb is averaged over about this many seconds, so that a pebble does not count as a slope.
const CLIMB_SMOOTHING: f32 = 0.05;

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
    /// How many air jumps it has made since it last stood.
    air_jumps: u32,
    /// Whether letting go of the key would still shorten a jump.
    is_held: bool,
}

impl JumpState {
    /// Ends the coyote time, and the time in which letting go of the key would shorten a jump.
    pub fn forget_ground(&mut self) {
        self.since_ground = None;
        self.stop_rising();
    }

    /// Letting go of the key no longer shortens anything.
    pub fn stop_rising(&mut self) {
        self.is_held = false;
    }

    /// The last press has been used for something else.
    pub fn forget_press(&mut self) {
        self.since_press = None;
    }

    /// Gives the air jumps back to a character that is held up by something other than ground.
    pub fn recover(&mut self) {
        self.forget_ground();
        self.air_jumps = 0;
    }

    /// Takes in the `speed` at which the character climbs its ground. It counts gradually, but stops counting at once.
    #[inline]
    pub fn track_climb(&mut self, speed: f32, seconds: f32) {
        let smoothed = self.climb + (speed - self.climb) * (seconds * CLIMB_SMOOTHING.recip()).min(1.0);
        self.climb = smoothed.min(speed).max(0.0);
    }

    /// [`Self::advance`], and then [`Self::try_jump`].
    #[inline(always)]
    pub fn update(
        &mut self,
        settings: &Settings,
        command: &Command,
        grounded: bool,
        rise: &mut f32,
        seconds: f32,
    ) -> bool {
        self.advance(command, grounded, seconds);
        self.try_jump(settings, command, grounded, rise)
    }

    /// Runs the timers for a tick.
    #[inline(always)]
    pub fn advance(&mut self, command: &Command, grounded: bool, seconds: f32) {
        let later = |timer: Option<f32>| timer.map(|since| since + seconds);
        self.since_press = if command.jump { Some(0.0) } else { later(self.since_press) };
        self.since_ground = if grounded { Some(0.0) } else { later(self.since_ground) };
        if grounded {
            self.air_jumps = 0;
            self.is_held = false;
        }
    }

    /// Whether the character was on the ground at most `seconds` ago, and has not jumped since.
    pub fn stood_within(&self, seconds: f32) -> bool {
        is_within(self.since_ground, seconds)
    }

    /// Whether a press of jump is waiting to be used.
    #[inline]
    pub fn is_pressed(&self, settings: &Settings) -> bool {
        is_within(self.since_press, settings.jump_buffer) && settings.jump_speed > 0.0
    }

    /// Uses that press for a jump off something that rises at `base_rise`.
    #[inline]
    pub fn start(&mut self, base_rise: f32) {
        *self =
            Self { ground_rise: base_rise, climb: 0.0, since_ground: None, since_press: None, is_held: true, ..*self };
    }

    /// Starts or shortens a jump by changing `rise`, the upward speed. True if one started.
    #[inline(always)]
    pub fn try_jump(&mut self, settings: &Settings, command: &Command, grounded: bool, rise: &mut f32) -> bool {
        if grounded {
            self.ground_rise = *rise;
        }
        if self.is_pressed(settings) {
            if is_within(self.since_ground, settings.coyote_time) {
                let off_slope = if grounded { self.climb + settings.jump_speed * MIN_JUMP_OFF_SLOPE } else { 0.0 };
                *rise = self.ground_rise + settings.jump_speed.max(off_slope);
                self.start(self.ground_rise);
                return true;
            }
            if self.air_jumps < settings.air_jumps {
                self.air_jumps += 1;
                *rise = settings.jump_speed;
                self.start(0.0);
                return true;
            }
        }
        if self.is_held && !command.jump_held {
            *rise -= (*rise - self.ground_rise).max(0.0) * (1.0 - settings.jump_release);
            self.is_held = false;
        }
        false
    }
}

#[inline]
fn is_within(timer: Option<f32>, limit: f32) -> bool {
    timer.is_some_and(|since| since <= limit + TIME_SLACK)
}
