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
        // A capsule cannot be wider than it is tall.
        let capsule_radius = radius.min(height / 2.0);
        let sweep = Settings {
            radius: capsule_radius,
            height,
            crouch_height: character.crouch_height.map(|crouched| crouched.max(2.0 * capsule_radius)),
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
            ..Settings::default()
        };
        Self { ray: ray::Settings { radius, height, step_height, ..ray::Settings::default() }, sweep }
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
