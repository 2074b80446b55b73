//! One face for the three controllers, so that nothing else in the simulation needs to know which one is on.

use std::sync::Arc;

use parry3d::math::Vec3;
use parry3d::query::Ray;
use rapier3d::prelude::{ColliderHandle, QueryFilter};

use super::Mode;
use super::body::Record;
use super::drift::Drift;
use super::overlap::Hull;
use super::space::{self, Space};
use super::tuning::Controllers;
use crate::controller::ray::{self, RayController, Refusal};
use crate::controller::{Command, InputError, Outcome, Probe, carry, rapier, sweep};
use crate::level::ControllerKind;

/// The ray controller stands on what is this close to its feet, in metres.
const UNDERFOOT: f32 = 0.01;

/// What a walker needs of the simulation in order to move.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub space: &'a Space,
    /// Leaves out the walker and its group.
    pub filter: QueryFilter<'a>,
    pub method: &'a dyn ray::Method,
    /// The body that it holds a standing reference to.
    pub carrier: Option<&'a Record>,
}

/// The state of the controller that is on. The sweep controller follows moving bodies itself; the others drift.
#[derive(Clone, Copy)]
pub(super) enum State {
    Ray { state: ray::State, velocity: Vec3, drift: Drift },
    Sweep(sweep::State),
    Rapier { state: rapier::State, drift: Drift },
}

/// What came of a tick. Only the ray controller refuses moves.
#[derive(Clone, Copy, Default)]
pub(super) struct Stride {
    pub outcome: Outcome,
    pub refusal: Option<Refusal>,
}

/// A walker's body, and what moves it.
#[derive(Clone)]
pub(super) struct Mover {
    pub controllers: Arc<Controllers>,
    /// The controller that the next [`Mover::place`] hands it to.
    pub kind: ControllerKind,
    pub state: State,
    cache: sweep::Cache,
}

impl Mover {
    /// A body at `feet` that no controller has looked at yet: [`Self::place`] comes next.
    pub fn new(controllers: Arc<Controllers>, kind: ControllerKind, feet: Vec3) -> Self {
        let state = State::Ray { state: ray::State::at(feet), velocity: Vec3::ZERO, drift: Drift::default() };
        Self { controllers, kind, state, cache: sweep::Cache::default() }
    }

    pub fn feet(&self) -> Vec3 {
        match &self.state {
            State::Ray { state, .. } => state.feet,
            State::Sweep(state) => state.feet(),
            State::Rapier { state, .. } => state.feet(),
        }
    }

    pub fn velocity(&self) -> Vec3 {
        match &self.state {
            State::Ray { velocity, drift, .. } => *velocity + drift.velocity,
            State::Sweep(state) => state.velocity(),
            State::Rapier { state, drift } => state.velocity() + drift.velocity,
        }
    }

    pub fn is_grounded(&self) -> bool {
        match &self.state {
            State::Ray { state, .. } => state.is_grounded(),
            State::Sweep(state) => state.is_grounded(),
            State::Rapier { state, .. } => state.is_grounded(),
        }
    }

    /// Runs `work` with `cache` in place of its own.
    pub fn with_cache<T>(&mut self, cache: &mut sweep::Cache, work: impl FnOnce(&mut Self) -> T) -> T {
        std::mem::swap(&mut self.cache, cache);
        let result = work(self);
        std::mem::swap(&mut self.cache, cache);
        result
    }

    /// Whether it is crushed, and its controller does not know.
    pub fn is_held_fast(&self) -> bool {
        matches!(&self.state, State::Ray { drift, .. } | State::Rapier { drift, .. } if drift.crushed)
    }

    /// What it stands on, wherever that might carry it.
    pub fn ground(&self, space: &Space) -> Option<ColliderHandle> {
        match &self.state {
            State::Ray { state, .. } if state.is_grounded() && space.has_movers() => {
                let decks = space.queries(QueryFilter::new().predicate(&space::is_deck));
                let down = Ray::new(state.feet + Vec3::Y * UNDERFOOT, Vec3::NEG_Y);
                // A ray that starts inside a deck hits it at once, and that is not standing on it.
                decks.cast_ray(&down, 2.0 * UNDERFOOT, true).filter(|&(_, far)| far > 0.0).map(|(collider, _)| collider)
            }
            State::Ray { .. } => None,
            State::Sweep(state) => state.ground().map(|ground| ground.collider),
            State::Rapier { state, .. } => state.ground(),
        }
    }

    pub fn mode(&self) -> Mode {
        if self.is_held_fast() || matches!(&self.state, State::Sweep(state) if state.is_crushed()) {
            Mode::Crushed
        } else if self.is_grounded() {
            Mode::Ground
        } else {
            Mode::Air
        }
    }

    pub fn is_crouched(&self) -> bool {
        match &self.state {
            State::Ray { .. } => false,
            State::Sweep(state) => state.is_crouched(),
            State::Rapier { state, .. } => state.is_crouched(),
        }
    }

    /// Its capsule, which is shorter while it crouches.
    pub fn hull(&self) -> Hull {
        let settings = self.controllers.sweep.settings();
        Hull { radius: settings.radius, bottom: 0.0, top: settings.height_when(self.is_crouched()) }
    }

    /// Throws it upward at `speed`. The ray controller cannot leave the ground.
    pub fn launch(&mut self, speed: f32) -> Result<(), InputError> {
        match &mut self.state {
            State::Ray { .. } => {}
            State::Sweep(state) => state.launch(Vec3::Y * speed)?,
            State::Rapier { state, .. } => state.displace(Vec3::ZERO, speed),
        }
        Ok(())
    }

    /// Puts the body at rest at `feet`.
    pub fn place(&mut self, around: &Surroundings, feet: Vec3) -> Result<(), InputError> {
        let (queries, drift) = (around.space.still_queries(around.filter), Drift::default());
        let Controllers { ray, sweep, rapier } = &*self.controllers;
        self.state = match self.kind {
            ControllerKind::Ray => {
                let state = RayController::with_method(ray, &ray::World::new(queries), around.method).spawn(feet)?;
                State::Ray { state, velocity: Vec3::ZERO, drift }
            }
            ControllerKind::Sweep => State::Sweep(sweep.spawn(&sweep::World::new(queries), &mut self.cache, feet)?),
            ControllerKind::Rapier => State::Rapier { state: rapier.spawn(queries, feet)?, drift },
        };
        Ok(())
    }

    /// Runs one tick.
    pub fn tick(
        &mut self,
        around: &Surroundings,
        command: &Command,
        seconds: f32,
        probes: Option<&mut Vec<Probe>>,
    ) -> Result<Stride, InputError> {
        let Surroundings { space, filter, .. } = *around;
        let (hull, mut stride) = (self.hull(), Stride::default());
        let Controllers { ray, sweep, rapier } = &*self.controllers;
        match &mut self.state {
            State::Sweep(state) => {
                self.cache.set_probing(probes.is_some());
                let world = sweep::World::new(space.queries(filter)).carrying_only(&space::offers_reference);
                stride.outcome = sweep.tick(&world, &mut self.cache, state, command, seconds)?;
                probes.into_iter().for_each(|probes| probes.extend(self.cache.probes()));
                return Ok(stride);
            }
            State::Ray { state, velocity, drift } => {
                // Its legs pass through whatever it could step onto.
                let was_crushed = drift.crushed;
                state.feet += drift.follow(around, hull, ray.step_height, state.feet, true, seconds);
                (stride.outcome.crushed, *velocity) = (drift.crushed && !was_crushed, Vec3::ZERO);
                if drift.crushed {
                    return Ok(stride);
                }
                let (before, world) = (state.feet, ray::World::new(space.queries(filter)));
                let controller = RayController::with_method(ray, &world, around.method);
                stride.refusal = controller.walk(state, command.walk * seconds, probes);
                let moved = (state.feet - before) / seconds;
                // Far from the origin, positions are too coarse to take a speed from.
                *velocity = if stride.refusal.is_none() { command.walk.with_y(moved.y) } else { moved };
            }
            State::Rapier { state, drift } => {
                let (was_crushed, was_grounded) = (drift.crushed, state.is_grounded());
                state.displace(drift.follow(around, hull, 0.0, state.feet(), was_grounded, seconds), 0.0);
                stride.outcome.crushed = drift.crushed && !was_crushed;
                if drift.crushed {
                    return Ok(stride);
                }
                stride.outcome = rapier.tick_probed(space.still_queries(filter), state, command, seconds, probes)?;
                if was_grounded && !state.is_grounded() {
                    state.displace(Vec3::ZERO, std::mem::take(&mut drift.velocity.y));
                }
            }
        }
        stride.outcome.turned = around.carrier.map_or(0.0, |carrier| carry::turned_by(carrier.turn()));
        Ok(stride)
    }
}
