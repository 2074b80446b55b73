//! A walker's part of a snapshot.

use std::sync::Arc;

use parry3d::math::Vec3;
use serde::{Deserialize, Serialize};

use super::Walker;
use super::motor::MotorState;
use super::tuning::{Controllers, Tuning};
use crate::controller::sweep::Triggers;
use crate::level::ControllerKind;
use crate::sim::PlayerId;
use crate::sim::script::Playhead;
use crate::sim::snapshot::check::{Damage, is_number, is_vector, is_velocity, require};
use crate::sim::snapshot::replica::Status;
use crate::sim::world::World;
use crate::sim::world::bodies::yaw_in;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedWalker {
    pub player: Option<PlayerId>,
    /// Only a guest's name is saved. The scene has the others.
    pub name: Option<Arc<str>>,
    spawn: Vec3,
    #[serde(with = "SavedController")]
    controller: ControllerKind,
    /// Its settings, if they have been changed.
    tuning: Option<Box<Tuning>>,
    motor: MotorState,
    yaw: f32,
    /// The entry of its script that is playing, and how many ticks of that have passed.
    playhead: (usize, u64),
    steers: bool,
    knock: Vec3,
    triggers: Triggers,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ControllerKind", rename_all = "snake_case")]
enum SavedController {
    Ray,
    Sweep,
    Rapier,
    #[serde(skip)]
    Custom,
}

impl Walker {
    pub fn save(&self, player: Option<PlayerId>, name: Option<Arc<str>>) -> SavedWalker {
        let tuning = self.motor.controllers.tuning();
        SavedWalker {
            player,
            name,
            spawn: self.spawn,
            controller: self.motor.kind,
            tuning: (tuning != self.initial_controllers.tuning()).then(|| Box::new(tuning)),
            motor: self.motor.state,
            yaw: self.yaw,
            playhead: self.playhead.position(),
            steers: self.steers,
            knock: self.knock,
            triggers: self.triggers.clone(),
        }
    }

    /// Its record and its reference must have been restored.
    pub fn restore(&mut self, world: &mut World, saved: &SavedWalker) -> Result<(), Damage> {
        let damage = Damage::Number(self.id);
        let is_motor_valid = match saved.motor {
            MotorState::Ray { velocity, passive, .. } => is_vector(velocity) && is_velocity(passive.velocity),
            MotorState::Rapier { passive, .. } => is_velocity(passive.velocity),
            MotorState::Sweep(_) | MotorState::Custom(_) => true,
        };
        require(is_motor_valid && is_vector(saved.spawn) && is_number(saved.yaw) && is_velocity(saved.knock), damage)?;

        let hull = self.motor.collider_hull();
        self.motor.controllers = match &saved.tuning {
            Some(tuning) => Arc::new(Controllers::new(**tuning).map_err(|_| damage)?),
            None => Arc::clone(&self.initial_controllers),
        };
        self.motor.kind = saved.controller;
        self.motor.state = saved.motor;
        self.motor.replicated = None;
        self.spawn = saved.spawn;
        self.yaw = saved.yaw;
        self.playhead = Playhead::at(&self.plan, saved.playhead).ok_or(damage)?;
        self.steers = saved.steers;
        self.knock = saved.knock;
        self.triggers.clone_from(&saved.triggers);
        self.probes.clear();
        if self.motor.collider_hull() != hull {
            self.sync_shape(world);
        }
        world.sync_collider(self.id);
        Ok(())
    }

    /// Shows a walker that is not being run. Its record must have been set.
    pub fn replicate(&mut self, world: &mut World, status: &Status) {
        let hull = self.motor.collider_hull();
        self.motor.replicated = Some(status.posture);
        self.motor.kind = status.controller;
        self.yaw = yaw_in(self.basis(world), &world.bodies[self.id].pose);
        self.steers = status.steers;
        self.probes.clear();
        if self.motor.collider_hull() != hull {
            self.sync_shape(world);
        }
    }
}
