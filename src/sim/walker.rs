//! A character in the simulation: its name, its facing, and the controller that moves it.

use std::sync::Arc;

use parry3d::math::Vec3;
use rapier3d::prelude::PhysicsWorld;

use super::{Command, Event, EventKind};
use crate::controller::Probe;
use crate::controller::ray::{self, RayController};
use crate::level::{Character, ControllerKind};

/// A walker's settings, for each controller.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tuning {
    pub ray: ray::Settings,
}

impl Tuning {
    fn of(character: &Character) -> Self {
        let Character { radius, height, step_height, .. } = *character;
        Self { ray: ray::Settings { radius, height, step_height, ..ray::Settings::default() } }
    }

    /// Sets the step height for every controller.
    pub fn set_step_height(&mut self, step_height: f32) {
        self.ray.step_height = step_height;
    }
}

/// What a walker needs of the simulation in order to move.
pub(super) struct Surroundings<'a> {
    pub physics: &'a PhysicsWorld,
    pub method: &'a dyn ray::Method,
}

pub(super) struct Walker {
    name: Arc<str>,
    spawn: Vec3,
    spawn_yaw: f32,
    state: ray::State,
    pub controller: ControllerKind,
    pub tuning: Tuning,
    pub yaw: f32,
    pub velocity: Vec3,
    pub health: u32,
}

impl Walker {
    pub fn new(name: &str, character: &Character, spawn: Vec3) -> Self {
        Self {
            name: name.into(),
            spawn,
            spawn_yaw: character.yaw,
            state: ray::State::at(spawn),
            controller: character.controller,
            tuning: Tuning::of(character),
            yaw: character.yaw,
            velocity: Vec3::ZERO,
            health: character.health,
        }
    }

    pub fn feet(&self) -> Vec3 {
        self.state.feet
    }

    pub fn grounded(&self) -> bool {
        self.state.grounded
    }

    pub fn teleport(&mut self, around: &Surroundings, feet: Vec3) {
        let world = ray::World::new(around.physics.query_pipeline());
        self.state = RayController::new(&self.tuning.ray, &world).with_method(around.method).spawn(feet);
        self.velocity = Vec3::ZERO;
    }

    pub fn step(
        &mut self,
        around: &Surroundings,
        command: &Command,
        seconds: f32,
        events: &mut Vec<Event>,
        probes: Option<&mut Vec<Probe>>,
    ) {
        if command.respawn {
            self.teleport(around, self.spawn);
            self.yaw = self.spawn_yaw;
            events.push(Event::new(EventKind::Respawned, &self.name));
            return;
        }
        if let Some(heading) = command.walk.with_y(0.0).try_normalize() {
            self.yaw = (0.0 - heading.x).atan2(-heading.z).to_degrees();
        }

        let before = self.state.feet;
        let world = ray::World::new(around.physics.query_pipeline());
        let controller = RayController::new(&self.tuning.ray, &world).with_method(around.method);
        let refusal = controller.walk(&mut self.state, command.walk * seconds, probes);
        let moved = (self.state.feet - before) / seconds;
        // Far from the origin, positions are too coarse to take a speed from.
        self.velocity =
            if refusal.is_none() && command.walk.is_finite() { command.walk.with_y(moved.y) } else { moved };
        events.extend(refusal.map(|refusal| Event::refused(refusal, &self.name)));
    }
}
