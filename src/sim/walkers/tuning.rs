//! A walker's settings, and the controllers that are made from them.

use serde::{Deserialize, Serialize};

use crate::controller::rapier::RapierController;
use crate::controller::sweep::SweepController;
use crate::controller::{InputError, Settings, ray};
use crate::level::Character;

/// A walker's settings, for each controller.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub ray: ray::Settings,
    /// For the sweep controller and for rapier's.
    pub sweep: Settings,
}

impl Tuning {
    pub fn of(character: &Character, gravity: f32, fastest_body: f32) -> Self {
        let Character { radius, height, step_height, .. } = *character;
        let sweep = Settings {
            crouch_height: character.crouch_height,
            step_height,
            max_slope: character.max_slope,
            gravity,
            jump_speed: character.jump_speed,
            terminal_speed: character.terminal_speed,
            jump_release: character.jump_release,
            coyote_time: character.coyote_time,
            jump_buffer: character.jump_buffer,
            acceleration: character.acceleration,
            air_control: character.air_control,
            accepts_reference: character.accepts_reference,
            fastest_body,
            mass: character.mass.unwrap_or(Settings::default().mass),
            air_jumps: character.air_jumps,
            dash_speed: character.dash_speed,
            dash_time: character.dash_time,
            mantle_height: character.mantle_height,
            wall_slide_speed: character.wall_slide_speed,
            wall_jump_speed: character.wall_jump_speed,
            climb_speed: character.climb_speed,
            swim_speed: character.swim_speed,
            ..Settings::default()
        };
        Self { ray: ray::Settings { radius, height, step_height, ..ray::Settings::default() }, sweep }.fitted()
    }

    /// Makes the capsule the size of the ray controller's body. It cannot be wider than it is tall, even in a crouch.
    pub fn fitted(mut self) -> Self {
        let ray::Settings { radius, height, .. } = self.ray;
        self.sweep.height = height;
        self.sweep.radius = radius.min(height / 2.0);
        self.sweep.crouch_height = self.sweep.crouch_height.map(|crouched| crouched.max(2.0 * self.sweep.radius));
        self
    }
}

/// All three controllers, ready to take over a walker.
#[derive(Clone, Copy)]
pub struct Controllers {
    pub ray: ray::Settings,
    pub sweep: SweepController,
    pub rapier: RapierController,
}

impl Controllers {
    pub fn new(tuning: Tuning) -> Result<Self, InputError> {
        let Tuning { ray, sweep } = tuning;
        Ok(Self { ray, sweep: SweepController::new(sweep)?, rapier: RapierController::new(sweep)? })
    }

    pub fn tuning(&self) -> Tuning {
        Tuning { ray: self.ray, sweep: *self.sweep.settings() }
    }
}
