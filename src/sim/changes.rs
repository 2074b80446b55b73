//! What can be changed between ticks: the player's place, controller and settings, and the tick rate.

use std::sync::Arc;

use parry3d::math::Vec3;

use super::tuning::{Controllers, Tuning};
use super::walker::Walker;
use super::{BodyId, Simulation, TickRate};
use crate::controller::InputError;
use crate::level::{Change, ControllerKind, Setting};

impl Simulation {
    /// Moves the player to `feet` without passing through what lies between, and off whatever it rides.
    ///
    /// A place that is not finite, or is thousands of kilometres out, is refused.
    pub fn teleport(&mut self, feet: impl Into<Vec3>) -> Result<(), InputError> {
        self.place(BodyId::PLAYER, feet.into())?;
        self.regroup();
        Ok(())
    }

    /// Hands the player to another controller, where it stands, and with it every walker that started on the same one.
    pub fn set_controller(&mut self, controller: ControllerKind) {
        let first = self.walkers[0].plan.controller;
        for id in self.walker_ids() {
            let Walker { mover, plan, .. } = &mut self.walkers[id.index()];
            if plan.controller == first && mover.kind != controller {
                mover.kind = controller;
                let feet = mover.feet();
                // Only a walker that has strayed thousands of kilometres is refused, and it goes on as before.
                self.references.fixed(id).is_none().then(|| self.place(id, feet).ok());
            }
        }
    }

    /// Changes the length of the ticks to come.
    pub(super) fn set_rate(&mut self, rate: TickRate) {
        self.rate_since = (self.tick, self.time());
        self.rate = rate;
    }

    /// The present value of one of the player's settings.
    pub(crate) fn setting(&self, setting: Setting) -> f32 {
        let Tuning { ray, sweep } = self.walkers[0].mover.controllers.tuning();
        match setting {
            Setting::Yaw => self.walkers[0].yaw,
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
        }
    }

    /// A change that makes no sense, such as a rate of zero, is ignored.
    pub(super) fn apply(&mut self, change: Change) {
        match change {
            Change::Controller(controller) => self.set_controller(controller),
            Change::Teleport(feet) => _ = self.teleport(feet),
            Change::Set(setting, value) if setting.takes(value) => self.set(setting, value),
            Change::Set(..) => {}
            Change::Rate(hz) => TickRate::new(hz).into_iter().for_each(|rate| self.set_rate(rate)),
        }
    }

    fn set(&mut self, setting: Setting, value: f32) {
        let Tuning { mut ray, mut sweep } = self.walkers[0].mover.controllers.tuning();
        let on = value != 0.0;
        match setting {
            Setting::Yaw => self.walkers[0].yaw = value,
            Setting::StepHeight => (ray.step_height, sweep.step_height) = (value, value),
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
        }
        if let Ok(controllers) = Controllers::new(Tuning { ray, sweep }) {
            self.walkers[0].mover.controllers = Arc::new(controllers);
            self.reshape(BodyId::PLAYER);
        }
    }
}
