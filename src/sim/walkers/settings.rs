//! A walker's settings that can change during play.

use std::sync::Arc;

use super::Walker;
use super::tuning::{Controllers, Tuning};
use crate::level::Setting;
use crate::sim::world::World;

impl Walker {
    /// The present value of one of its settings.
    pub fn setting(&self, setting: Setting) -> f32 {
        let Tuning { ray, sweep } = self.motor.controllers.tuning();
        match setting {
            Setting::Yaw => self.yaw,
            Setting::StepHeight => ray.step_height,
            Setting::MaxSlope => sweep.max_slope,
            Setting::JumpSpeed => sweep.jump_speed,
            Setting::JumpRelease => sweep.jump_release,
            Setting::CoyoteTime => sweep.coyote_time,
            Setting::JumpBuffer => sweep.jump_buffer,
            Setting::Acceleration => sweep.acceleration.unwrap_or(0.0),
            Setting::AirControl => sweep.air_control,
            Setting::WaistWidthScale => ray.waist_width_scale,
            Setting::WaistHeightScale => ray.waist_height_scale,
            Setting::NeedGround => ray.rules.need_ground.into(),
            Setting::LimitSteps => ray.rules.limit_steps.into(),
            Setting::StandOnHit => ray.rules.stand_on_hit.into(),
            Setting::RollBack => ray.rules.roll_back.into(),
            Setting::CutLongMoves => ray.rules.cut_long_moves.into(),
            Setting::Radius => ray.radius,
            Setting::Height => ray.height,
            Setting::CrouchHeight => sweep.crouch_height.unwrap_or(0.0),
            Setting::AcceptsReference => sweep.accepts_reference.into(),
            Setting::AirJumps => sweep.air_jumps as f32,
            Setting::Gravity => sweep.gravity,
            Setting::DashSpeed => sweep.dash_speed,
            Setting::DashTime => sweep.dash_time,
            Setting::MantleHeight => sweep.mantle_height,
            Setting::WallJumpSpeed => sweep.wall_jump_speed,
            Setting::ClimbSpeed => sweep.climb_speed,
            Setting::SwimSpeed => sweep.swim_speed,
            Setting::TerminalSpeed => sweep.terminal_speed.unwrap_or(0.0),
            Setting::WallSlideSpeed => sweep.wall_slide_speed.unwrap_or(0.0),
        }
    }

    /// A value that the controllers cannot work with is ignored.
    pub fn set(&mut self, world: &mut World, setting: Setting, value: f32) {
        if !setting.takes(value) {
            return;
        }
        let Tuning { mut ray, mut sweep } = self.motor.controllers.tuning();
        let on = value != 0.0;
        match setting {
            Setting::Yaw => self.yaw = value,
            Setting::StepHeight => {
                ray.step_height = value;
                sweep.step_height = value;
            }
            Setting::MaxSlope => sweep.max_slope = value,
            Setting::JumpSpeed => sweep.jump_speed = value,
            Setting::JumpRelease => sweep.jump_release = value,
            Setting::CoyoteTime => sweep.coyote_time = value,
            Setting::JumpBuffer => sweep.jump_buffer = value,
            Setting::Acceleration => sweep.acceleration = on.then_some(value),
            Setting::AirControl => sweep.air_control = value,
            Setting::WaistWidthScale => ray.waist_width_scale = value,
            Setting::WaistHeightScale => ray.waist_height_scale = value,
            Setting::NeedGround => ray.rules.need_ground = on,
            Setting::LimitSteps => ray.rules.limit_steps = on,
            Setting::StandOnHit => ray.rules.stand_on_hit = on,
            Setting::RollBack => ray.rules.roll_back = on,
            Setting::CutLongMoves => ray.rules.cut_long_moves = on,
            Setting::Radius => ray.radius = value,
            Setting::Height => {
                sweep.crouch_height = sweep.crouch_height.map(|crouched| (crouched * value / ray.height).min(value));
                ray.height = value;
            }
            Setting::CrouchHeight => sweep.crouch_height = on.then_some(value.min(ray.height)),
            Setting::AcceptsReference => sweep.accepts_reference = on,
            Setting::AirJumps => sweep.air_jumps = value.round() as u32,
            Setting::Gravity => sweep.gravity = value,
            Setting::DashSpeed => sweep.dash_speed = value,
            Setting::DashTime => sweep.dash_time = value,
            Setting::MantleHeight => sweep.mantle_height = value,
            Setting::WallJumpSpeed => sweep.wall_jump_speed = value,
            Setting::ClimbSpeed => sweep.climb_speed = value,
            Setting::SwimSpeed => sweep.swim_speed = value,
            Setting::TerminalSpeed => sweep.terminal_speed = on.then_some(value),
            Setting::WallSlideSpeed => sweep.wall_slide_speed = on.then_some(value),
        }
        if let Ok(controllers) = Controllers::new(Tuning { ray, sweep }.fitted()) {
            self.motor.controllers = Arc::new(controllers);
            self.sync_shape(world);
        }
    }
}
