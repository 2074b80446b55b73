//! From keys to velocities: acceleration, air control, and when a jump counts. It knows no geometry.

use parry3d::math::Vec3;

use super::{Command, Settings};

/// What `air_control` is a share of when the character has no acceleration, in m/s²: a run in a tenth of a second.
const BRISK_ACCELERATION: f32 = 40.0;

/// Added to the two grace periods, in seconds, so that rounding never costs their last tick.
const TIME_SLACK: f32 = 0.000_01;

/// What a character remembers of its commands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Steering {
    /// The level velocity that it walks at.
    pub walk: Vec3,
    /// Seconds since it left the ground; infinite once it has jumped.
    since_ground: f32,
    /// Seconds since a press of jump that is not yet used.
    since_press: f32,
    /// How fast its last ground was rising.
    ground_rise: f32,
    /// Whether letting go of the key would still shorten a jump.
    holding_jump: bool,
}

impl Steering {
    pub const AT_REST: Self = Self {
        walk: Vec3::ZERO,
        since_ground: f32::INFINITY,
        since_press: f32::INFINITY,
        ground_rise: 0.0,
        holding_jump: false,
    };

    /// Brings the walking velocity closer to the wished one.
    pub fn steer(&mut self, settings: &Settings, command: &Command, grounded: bool, seconds: f32) {
        let wish = command.walk.with_y(0.0);
        let share = if grounded { 1.0 } else { settings.air_control };
        self.walk = match settings.acceleration.or((share < 1.0).then_some(BRISK_ACCELERATION)) {
            Some(acceleration) => self.walk + (wish - self.walk).clamp_length_max(acceleration * share * seconds),
            None => wish,
        };
    }

    /// Ends the time in which a jump would count, and in which letting go of the key would shorten one.
    pub fn forget_ground(&mut self) {
        (self.since_ground, self.holding_jump) = (f32::INFINITY, false);
    }

    /// Starts or shortens a jump by changing `rise`, the upward speed. True if one started.
    pub fn jump(
        &mut self,
        settings: &Settings,
        command: &Command,
        grounded: bool,
        rise: &mut f32,
        seconds: f32,
    ) -> bool {
        self.since_press = if command.jump { 0.0 } else { self.since_press + seconds };
        if grounded {
            (self.since_ground, self.ground_rise, self.holding_jump) = (0.0, *rise, false);
        } else {
            self.since_ground += seconds;
        }

        let jumps = self.since_press <= settings.jump_buffer + TIME_SLACK
            && self.since_ground <= settings.coyote_time + TIME_SLACK
            && settings.jump_speed > 0.0;
        if jumps {
            *rise = self.ground_rise + settings.jump_speed;
            (self.since_ground, self.since_press, self.holding_jump) = (f32::INFINITY, f32::INFINITY, true);
        } else if self.holding_jump && !command.jump_held {
            *rise -= (*rise - self.ground_rise).max(0.0) * (1.0 - settings.jump_release);
            self.holding_jump = false;
        }
        jumps
    }
}
