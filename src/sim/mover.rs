//! One face for the three controllers, so that nothing else in the simulation needs to know which one is on.

use std::sync::Arc;

use parry3d::math::Vec3;
use rapier3d::prelude::PhysicsWorld;

use super::tuning::Controllers;
use crate::controller::ray::{self, RayController, Refusal};
use crate::controller::{Command, InputError, Outcome, Probe, rapier, sweep};
use crate::level::ControllerKind;

/// What a walker needs of the simulation in order to move.
pub(super) struct Surroundings {
    pub physics: PhysicsWorld,
    pub method: Arc<dyn ray::Method>,
    /// A walker that falls below this height has left the scene.
    pub abyss: f32,
}

/// The state of the controller that is on.
#[derive(Clone, Copy)]
enum State {
    Ray { state: ray::State, velocity: Vec3 },
    Sweep(sweep::State),
    Rapier(rapier::State),
}

/// A walker's body, and what moves it.
pub(super) struct Mover {
    pub controllers: Controllers,
    state: State,
    cache: sweep::Cache,
}

impl Mover {
    /// A body at `feet` that no controller has looked at yet: [`Self::place`] comes next.
    pub fn new(controllers: Controllers, feet: Vec3) -> Self {
        let state = State::Ray { state: ray::State::at(feet), velocity: Vec3::ZERO };
        Self { controllers, state, cache: sweep::Cache::default() }
    }

    pub fn kind(&self) -> ControllerKind {
        match self.state {
            State::Ray { .. } => ControllerKind::Ray,
            State::Sweep(_) => ControllerKind::Sweep,
            State::Rapier(_) => ControllerKind::Rapier,
        }
    }

    pub fn feet(&self) -> Vec3 {
        match &self.state {
            State::Ray { state, .. } => state.feet,
            State::Sweep(state) => state.feet(),
            State::Rapier(state) => state.feet(),
        }
    }

    pub fn velocity(&self) -> Vec3 {
        match &self.state {
            State::Ray { velocity, .. } => *velocity,
            State::Sweep(state) => state.velocity(),
            State::Rapier(state) => state.velocity(),
        }
    }

    pub fn is_grounded(&self) -> bool {
        match &self.state {
            State::Ray { state, .. } => state.grounded,
            State::Sweep(state) => state.is_grounded(),
            State::Rapier(state) => state.is_grounded(),
        }
    }

    /// Less than its full height while it crouches.
    pub fn height(&self) -> f32 {
        let crouched = match &self.state {
            State::Ray { .. } => false,
            State::Sweep(state) => state.is_crouched(),
            State::Rapier(state) => state.is_crouched(),
        };
        self.controllers.sweep.settings().height_when(crouched)
    }

    /// Puts the body at rest at `feet`, under the controller `kind`.
    pub fn place(&mut self, around: &Surroundings, kind: ControllerKind, feet: Vec3) -> Result<(), InputError> {
        let queries = around.physics.query_pipeline();
        let Controllers { ray, sweep, rapier } = &self.controllers;
        self.state = match kind {
            ControllerKind::Ray => {
                let state = RayController::new(ray, &ray::World::new(queries)).with_method(&*around.method).spawn(feet);
                State::Ray { state, velocity: Vec3::ZERO }
            }
            ControllerKind::Sweep => State::Sweep(sweep.spawn(&sweep::World::new(queries), &mut self.cache, feet)?),
            ControllerKind::Rapier => State::Rapier(rapier.spawn(queries, feet)?),
        };
        Ok(())
    }

    /// Runs one tick. Only the ray controller refuses moves, and only the others have an outcome to tell.
    pub fn tick(
        &mut self,
        around: &Surroundings,
        command: &Command,
        seconds: f32,
        probes: Option<&mut Vec<Probe>>,
    ) -> Result<(Outcome, Option<Refusal>), InputError> {
        let queries = around.physics.query_pipeline();
        let Controllers { ray, sweep, rapier } = &self.controllers;
        match &mut self.state {
            State::Ray { state, velocity } => {
                let (before, world) = (state.feet, ray::World::new(queries));
                let controller = RayController::new(ray, &world).with_method(&*around.method);
                let refusal = controller.walk(state, command.walk * seconds, probes);
                let moved = (state.feet - before) / seconds;
                // Far from the origin, positions are too coarse to take a speed from.
                *velocity = if refusal.is_none() { command.walk.with_y(moved.y) } else { moved };
                Ok((Outcome::default(), refusal))
            }
            State::Sweep(state) => {
                self.cache.set_probing(probes.is_some());
                let outcome = sweep.tick(&sweep::World::new(queries), &mut self.cache, state, command, seconds)?;
                probes.into_iter().for_each(|probes| probes.extend(self.cache.probes()));
                Ok((outcome, None))
            }
            State::Rapier(state) => Ok((rapier.tick_probed(queries, state, command, seconds, probes)?, None)),
        }
    }
}
