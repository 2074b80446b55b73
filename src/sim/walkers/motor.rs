//! One interface to the controllers, so that nothing else in the simulation needs to know which one is on.

use std::sync::Arc;

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;
use parry3d::partitioning::Bvh;
use parry3d::query::Ray;
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilter, QueryPipeline};
use serde::{Deserialize, Serialize};

use super::carried::PassiveMotion;
use super::tuning::Controllers;
use crate::controller::custom::{self, controller::Memory};
use crate::controller::mover::Hull;
use crate::controller::ray::{self, RayController, Refusal};
use crate::controller::{
    self, Basis, Capsule, Command, InputError, MAX_SPEED, Outcome, Probe, Settings, carry, rapier, sweep,
};
use crate::level::ControllerKind;
use crate::sim::Mode;
use crate::sim::snapshot::replica::Posture;
use crate::sim::world::bodies::BodyRecord;
use crate::sim::world::space::{self, Space};

/// The ray controller stands on what is this close to its feet, in metres.
const GROUND_TOLERANCE: f32 = 0.01;

/// What a walker needs of the simulation in order to move.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub space: &'a Space,
    /// Leaves out the walker and its group.
    pub filter: QueryFilter<'a>,
    pub method: &'a dyn ray::Method,
    /// The body that it holds a standing reference to.
    pub carrier: Option<&'a BodyRecord>,
    /// The walkers on it, measured from its feet.
    pub riders: &'a [Capsule],
}

/// The state of the controller that is on. Those that do not follow moving bodies themselves have a [`PassiveMotion`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(clippy::large_enum_variant, reason = "most walkers are of the largest kind, and a state is `Copy`")]
pub enum MotorState {
    Ray {
        state: ray::State,
        velocity: Vec3,
        passive: PassiveMotion,
    },
    Sweep(sweep::State),
    Rapier {
        state: rapier::State,
        passive: PassiveMotion,
    },
    #[serde(skip)]
    Custom(custom::Body),
}

/// The result of a tick. Only the ray controller refuses moves.
#[derive(Clone, Copy, Default)]
pub struct MotorTick {
    pub outcome: Outcome,
    pub refusal: Option<Refusal>,
}

/// A walker's capsule, and the controller that moves it.
#[derive(Clone)]
pub struct Motor {
    pub controllers: Arc<Controllers>,
    /// The controller that the next [`Motor::place`] hands it to.
    pub kind: ControllerKind,
    pub state: MotorState,
    /// What the host says, for a walker that a network client does not run. `state` is then out of date.
    pub replicated: Option<Posture>,
    /// In a box, so that more of a crowd, which does not use it, fits in the processor's cache.
    pub(super) cache: Box<sweep::Cache>,
    /// The rest of a custom controller's state, which may be of any size.
    memory: Option<Box<Memory>>,
}

impl Motor {
    /// A body at `feet` that no controller has placed yet: [`Self::place`] comes next.
    pub fn new(controllers: Arc<Controllers>, kind: ControllerKind, feet: Vec3) -> Self {
        let state =
            MotorState::Ray { state: ray::State::at(feet), velocity: Vec3::ZERO, passive: PassiveMotion::default() };
        Self { controllers, kind, state, replicated: None, cache: Box::default(), memory: None }
    }

    pub fn feet(&self) -> Vec3 {
        match &self.state {
            MotorState::Ray { state, .. } => state.feet,
            MotorState::Sweep(state) => state.feet(),
            MotorState::Rapier { state, .. } => state.feet(),
            MotorState::Custom(body) => body.feet,
        }
    }

    pub fn velocity(&self) -> Vec3 {
        match &self.state {
            MotorState::Ray { velocity, passive, .. } => *velocity + passive.velocity,
            MotorState::Sweep(state) => state.velocity(),
            MotorState::Rapier { state, passive } => state.velocity() + passive.velocity,
            MotorState::Custom(body) => body.velocity,
        }
    }

    pub fn is_grounded(&self) -> bool {
        match &self.state {
            MotorState::Ray { state, .. } => state.is_grounded(),
            MotorState::Sweep(state) => state.is_grounded(),
            MotorState::Rapier { state, .. } => state.is_grounded(),
            MotorState::Custom(body) => body.grounded,
        }
    }

    /// Whether it is crushed while on the ray controller or rapier's, which know nothing of that.
    pub fn is_passively_crushed(&self) -> bool {
        matches!(&self.state, MotorState::Ray { passive, .. } | MotorState::Rapier { passive, .. } if passive.crushed)
    }

    pub fn is_crushed(&self) -> bool {
        self.is_passively_crushed() || matches!(&self.state, MotorState::Sweep(state) if state.is_crushed())
    }

    /// What it stands on or holds on to. The ray controller looks only for a body that passes `filter`, since only that may carry it.
    pub fn ground(&self, space: &Space, filter: QueryFilter) -> Option<ColliderHandle> {
        match &self.state {
            MotorState::Ray { state, .. } if state.is_grounded() && space.has_kinematics() => {
                let down = Ray::new(state.feet + Vec3::Y * GROUND_TOLERANCE, Vec3::NEG_Y);
                let hit = space.cast_ray(down, 2.0 * GROUND_TOLERANCE, filter);
                // A ray that starts inside a body hits it at once, and that is not standing on it.
                hit.filter(|(_, hit)| hit.time_of_impact > 0.0).map(|(collider, _)| collider)
            }
            MotorState::Ray { .. } | MotorState::Custom(_) => None,
            MotorState::Sweep(state) => state.deck().map(|deck| deck.collider),
            MotorState::Rapier { state, .. } => state.ground(),
        }
    }

    pub fn posture(&self) -> Posture {
        let own_mode = if let MotorState::Sweep(state) = &self.state { Some(state.mode()) } else { None };
        let mode = match own_mode {
            _ if self.is_crushed() => Mode::Crushed,
            Some(controller::Mode::Ladder) => Mode::Ladder,
            Some(controller::Mode::Swim) => Mode::Swim,
            Some(controller::Mode::Mantle) => Mode::Mantle,
            Some(controller::Mode::Dash) => Mode::Dash,
            Some(controller::Mode::Wall) => Mode::Wall,
            _ if self.is_grounded() => Mode::Ground,
            _ => Mode::Air,
        };
        self.replicated.unwrap_or(Posture { mode, grounded: self.is_grounded(), crouched: self.is_crouched() })
    }

    pub fn is_crouched(&self) -> bool {
        if let Some(posture) = self.replicated {
            return posture.crouched;
        }
        match &self.state {
            MotorState::Ray { .. } | MotorState::Custom(_) => false,
            MotorState::Sweep(state) => state.is_crouched(),
            MotorState::Rapier { state, .. } => state.is_crouched(),
        }
    }

    /// Its capsule, which is shorter while it crouches.
    pub fn hull(&self) -> Hull {
        let settings = self.controllers.sweep.settings();
        Hull { radius: settings.radius, bottom: 0.0, top: settings.height_when(self.is_crouched()) }
    }

    /// Its local frame. Only the sweep controller has one that is not the world's.
    pub fn basis(&self) -> Basis {
        if let MotorState::Sweep(state) = &self.state { state.basis() } else { Basis::default() }
    }

    /// `queries`, as its controller meets them. Only the sweep controller knows of surfaces and volumes.
    pub fn world<'a>(&self, space: &'a Space, queries: QueryPipeline<'a>) -> sweep::World<'a> {
        let world = sweep::World::new(queries).carrying_only(&space::offers_reference);
        if self.kind == ControllerKind::Sweep { space.tags.add_to(world) } else { world }
    }

    /// Adds to the velocity that steering acts on. One that is not finite, or is faster than anything may move, is dropped.
    pub fn add_velocity(&mut self, velocity: Vec3) {
        match &mut self.state {
            MotorState::Sweep(state) => _ = state.add_velocity(velocity),
            MotorState::Rapier { state, .. } if velocity.length() <= MAX_SPEED => state.add_velocity(velocity),
            _ => {}
        }
    }

    /// Throws it upward at `speed`. The ray controller cannot leave the ground.
    pub fn launch(&mut self, speed: f32) -> Result<(), InputError> {
        match &mut self.state {
            MotorState::Ray { .. } | MotorState::Custom(_) => {}
            MotorState::Sweep(state) => state.launch(state.up() * speed)?,
            MotorState::Rapier { state, .. } => state.displace(Vec3::ZERO, speed),
        }
        Ok(())
    }

    /// Puts the body at rest at `feet`.
    pub fn place(&mut self, around: &Surroundings, feet: Vec3) -> Result<(), InputError> {
        let (queries, passive) = (around.space.still_queries(around.filter), PassiveMotion::default());
        let (Controllers { ray, sweep, rapier }, world) = (&*self.controllers, self.world(around.space, queries));
        self.state = match self.kind {
            ControllerKind::Ray => {
                let state = RayController::with_method(ray, &ray::World::new(queries), around.method).spawn(feet)?;
                MotorState::Ray { state, velocity: Vec3::ZERO, passive }
            }
            ControllerKind::Sweep => MotorState::Sweep(sweep.spawn(&world, &mut self.cache, feet)?),
            ControllerKind::Rapier => {
                let tree = tree_for_rapier(around, sweep.settings(), feet, 0.0);
                MotorState::Rapier { state: rapier.spawn(QueryPipeline { bvh: &tree, ..queries }, feet)?, passive }
            }
            ControllerKind::Custom => {
                self.memory = None;
                MotorState::Custom(custom::Body { feet, ..custom::Body::default() })
            }
        };
        Ok(())
    }

    /// Runs one tick, after moving bodies have carried and pushed it.
    pub fn tick(
        &mut self,
        around: &Surroundings,
        command: &Command,
        seconds: f32,
        probes: Option<&mut Vec<Probe>>,
    ) -> Result<MotorTick, InputError> {
        let Surroundings { space, filter, riders, .. } = *around;
        let mut tick = MotorTick::default();
        let Controllers { ray, sweep, rapier } = &*self.controllers;
        match &mut self.state {
            MotorState::Sweep(state) => {
                self.cache.set_probing(probes.is_some());
                let world = sweep::World::new(space.queries(filter)).carrying_only(&space::offers_reference);
                let world = space.tags.add_to(world);
                let sweep = if riders.is_empty() { sweep } else { &sweep.for_riders(riders) };
                tick.outcome = sweep.tick(&world.with_riders(riders), &mut self.cache, state, command, seconds)?;
                if let Some(probes) = probes {
                    probes.extend(self.cache.probes());
                }
                return Ok(tick);
            }
            MotorState::Custom(body) => {
                let (start_pose, was_grounded) = (|collider: &Collider| space.start_pose(collider), body.grounded);
                let world = custom::World::new(space.queries(filter), &start_pose, sweep.settings());
                custom::controller::tick(
                    body,
                    self.memory.get_or_insert_default(),
                    command,
                    sweep.settings(),
                    &world,
                    seconds,
                );
                tick.outcome.jumped = was_grounded && !body.grounded && body.velocity.y > 0.0;
                tick.outcome.landed = !was_grounded && body.grounded;
                if let Some(probes) = probes {
                    probes.extend(world.into_probes());
                }
            }
            MotorState::Ray { state, velocity, passive } => {
                tick.outcome.crushed = std::mem::take(&mut passive.is_newly_crushed);
                *velocity = Vec3::ZERO;
                if passive.crushed {
                    return Ok(tick);
                }
                let (before, world) = (state.feet, ray::World::new(space.queries(filter)));
                let controller = RayController::with_method(ray, &world, around.method);
                tick.refusal = controller.walk(state, command.walk * seconds, probes);
                let moved = (state.feet - before) / seconds;
                // Far from the origin, positions are too coarse to take a speed from.
                *velocity = if tick.refusal.is_none() { command.walk.with_y(moved.y) } else { moved };
            }
            MotorState::Rapier { state, passive } => {
                let was_grounded = state.is_grounded();
                tick.outcome.crushed = std::mem::take(&mut passive.is_newly_crushed);
                if passive.crushed {
                    return Ok(tick);
                }
                let settings = sweep.settings();
                let speed = state.velocity().length()
                    + command.walk.length()
                    + settings.jump_speed
                    + settings.gravity * seconds;
                let tree = tree_for_rapier(around, settings, state.feet(), speed * seconds);
                let queries = QueryPipeline { bvh: &tree, ..space.still_queries(filter) };
                tick.outcome = rapier.tick_probed(queries, state, command, seconds, probes)?;
                if was_grounded && !state.is_grounded() {
                    state.displace(Vec3::ZERO, std::mem::take(&mut passive.velocity.y));
                }
            }
        }
        tick.outcome.turned = around.carrier.map_or(0.0, |carrier| carry::turned_by(carrier.turn()));
        Ok(tick)
    }
}

/// The colliders that rapier's controller may meet during a move of `travel` metres from `feet`.
///
/// Its results depend on the shape of the tree that it is given, so it gets a new one.
fn tree_for_rapier(around: &Surroundings, settings: &Settings, feet: Vec3, travel: f32) -> Bvh {
    let Settings { radius, height, step_height, .. } = *settings;
    let capsule = Vec3::new(radius, height / 2.0, radius);
    // It also steps up, snaps down, looks for ground, and is pushed out of overlaps.
    let reach = travel + 2.0 * (step_height + radius);
    let region = Aabb::from_half_extents(feet + Vec3::Y * capsule.y, capsule + reach);
    around.space.local_tree(region, around.filter)
}
