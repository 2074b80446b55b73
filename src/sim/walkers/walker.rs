//! One walker: its state, and its move during a tick.

use std::sync::Arc;

use parry3d::math::{Rotation, Vec3};
use parry3d::shape::{Capsule, SharedShape};
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilter};
use serde::{Deserialize, Serialize};

use super::motor::{Motor, MotorTick, Surroundings};
use super::mounts::Riders;
use super::tuning::Controllers;
use crate::controller::sweep::Triggers;
use crate::controller::{self, Basis, InputError, Outcome, Probe, ray};
use crate::level::{Character, ScriptEntry};
use crate::sim::script::Playhead;
use crate::sim::world::World;
use crate::sim::world::bodies::{standing, up_of, yaw_toward};
use crate::sim::world::space::owner;
use crate::sim::{BodyId, Command, Event, EventKind, TickRate, seating};

/// How far a walker's eyes are below its top, in metres.
pub(crate) const BROW: f32 = 0.1;

/// How quickly a knock wears off on the ground, in m/s²: about the grip of a shoe.
const KNOCK_FRICTION: f32 = 8.0;

/// Stands for one [`Plan`] of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlanId {
    /// The `[character]`, which is also the plan of any guest that the scene does not name.
    Character,
    /// An NPC or a mount.
    Npc(BodyId),
    /// The `[[player]]` with this index.
    Player(usize),
}

/// What the scene says of a walker.
pub struct Plan {
    pub id: PlanId,
    pub character: Character,
    pub script: Vec<ScriptEntry>,
    pub repeat: bool,
}

impl std::ops::Deref for Plan {
    type Target = Character;

    fn deref(&self) -> &Character {
        &self.character
    }
}

/// Where a walker's commands come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Script,
    Player,
    /// It is not in the world, because it has no player.
    Absent,
}

#[derive(Clone)]
pub struct Walker {
    pub id: BodyId,
    pub plan: Arc<Plan>,
    /// The controllers as the scene sets them, before any change of a setting.
    pub initial_controllers: Arc<Controllers>,
    pub spawn: Vec3,
    /// The mount or vehicle that it starts on.
    pub starts_on: Option<BodyId>,
    pub control: Control,
    pub motor: Motor,
    pub yaw: f32,
    /// A walk, and the yaw and rotation that it last gave in a crowd. It only saves working those out again.
    pub faced: Option<(Vec3, f32, Rotation)>,
    pub playhead: Playhead,
    /// Its command for this tick.
    pub command: Command,
    /// Whether its commands go to the mount or vehicle that it is on.
    pub steers: bool,
    /// The horizontal velocity that is left of a critter's knock, in its local frame.
    pub knock: Vec3,
    /// The volumes that it is in.
    pub triggers: Triggers,
    pub probes: Vec<Probe>,
}

impl Walker {
    pub fn new(id: BodyId, plan: Arc<Plan>, controllers: Arc<Controllers>, spawn: Vec3) -> Self {
        Self {
            id,
            spawn,
            starts_on: None,
            control: Control::Script,
            motor: Motor::new(Arc::clone(&controllers), plan.controller, spawn),
            yaw: plan.yaw,
            faced: None,
            playhead: Playhead::default(),
            command: Command::default(),
            steers: false,
            knock: Vec3::ZERO,
            triggers: Triggers::default(),
            probes: Vec::new(),
            initial_controllers: controllers,
            plan,
        }
    }

    /// Takes its script's next command. While a player drives it, the script waits.
    pub fn start_tick(&mut self, rate: TickRate) {
        self.probes.clear();
        let command = match self.control {
            Control::Script => self.playhead.advance(&self.plan, rate),
            Control::Player | Control::Absent => Command::default(),
        };
        self.set_command(command);
    }

    /// A respawn takes the place of everything else in a command. A knock acts at once.
    pub fn set_command(&mut self, command: Command) {
        self.command = if command.respawn { Command { respawn: true, ..Command::default() } } else { command };
        if let Some(velocity) = self.command.knock {
            self.motor.add_velocity(velocity);
        }
    }

    /// What its controller is told on this tick.
    pub(super) fn controller_command(&self) -> controller::Command {
        let walk = self.command.for_controller().walk + self.knock;
        let facing = if self.command.dash { Vec3::NEG_Z.rotate_y(self.yaw.to_radians()) } else { Vec3::ZERO };
        controller::Command { facing, ..Command { walk, ..self.command }.for_controller() }
    }

    /// Its local frame. Of a walker that a network client does not run, only the pose is known.
    pub fn basis(&self, world: &World) -> Basis {
        match self.motor.replicated {
            Some(_) => Basis::default().tilted_to((world.bodies[self.id].pose.rotation * Vec3::Y).normalize()),
            None => self.motor.basis(),
        }
    }

    /// Runs its controller for a tick, with room for its `riders`, and updates its body.
    pub(super) fn advance(&mut self, world: &mut World, method: &dyn ray::Method, riders: &Riders, is_probed: bool) {
        let height = self.motor.hull().top;
        let command = self.controller_command();
        let tick = {
            let obstacles = world.references.obstacles_of(self.id);
            let around = Surroundings {
                space: &world.space,
                filter: QueryFilter::new().predicate(&obstacles),
                method,
                carrier: world.references.standing(self.id).map(|deck| &world.bodies[deck]),
                riders: &riders.capsules,
            };
            self.motor
                .tick(&around, &command, world.seconds(), is_probed.then_some(&mut self.probes))
                .unwrap_or_default()
        };
        let yaw = self.yaw_after(&tick.outcome);
        self.guard_move(world, riders);
        // A turn that would swing a rider into a wall waits until there is room.
        if riders.capsules.is_empty() || (!self.motor.is_crushed() && self.can_turn(world, riders, yaw)) {
            self.yaw = yaw;
        }

        if self.motor.is_grounded() {
            self.knock -= self.knock.clamp_length_max(KNOCK_FRICTION * world.seconds());
        }
        if self.motor.hull().top != height {
            self.sync_shape(world);
        }
        self.emit_events(world, riders, &tick);
        self.sync_body(world);
        world.sync_followers(self.id);
    }

    /// It faces the way that it is told to walk, or else turns with its ground.
    pub(super) fn yaw_after(&self, outcome: &Outcome) -> f32 {
        match self.command.for_controller().walk.try_normalize() {
            Some(heading) => yaw_toward(heading),
            None if outcome.turned == 0.0 => self.yaw,
            None => (self.yaw + outcome.turned + 180.0).rem_euclid(360.0) - 180.0,
        }
    }

    fn emit_events(&mut self, world: &mut World, riders: &Riders, tick: &MotorTick) {
        let Outcome { jumped, landed, crushed, .. } = tick.outcome;
        for (happened, kind) in [(jumped, EventKind::Jumped), (landed, EventKind::Landed)] {
            if happened {
                world.emit(kind, self.id);
            }
        }
        if crushed {
            let who = self.crushed_member(world, riders);
            world.emit(EventKind::Crushed, who);
        }
        if let Some(refusal) = tick.refusal {
            world.events.push(Event::refused(refusal, world.name(self.id)));
        }
    }

    /// What it stands on or holds on to.
    pub fn ground(&self, world: &World) -> Option<ColliderHandle> {
        let is_another = |_: ColliderHandle, collider: &Collider| {
            owner(collider).is_some_and(|other| !world.references.hangs_from(other, self.id))
        };
        self.motor.ground(&world.space, QueryFilter::new().predicate(&is_another))
    }

    /// Brings its record, collider and standing reference up to date with its controller.
    fn sync_body(&self, world: &mut World) {
        let record = &mut world.bodies[self.id];
        record.pose = standing(self.motor.feet(), self.yaw, self.motor.basis());
        record.velocity = self.motor.velocity();
        let ground = self.ground(world);
        // Whatever slides through the feet of a crushed walker is not a new floor.
        if !self.motor.is_passively_crushed() {
            world.stand_on(self.id, ground, self.motor.controllers.sweep.settings().accepts_reference);
        }
        world.sync_collider(self.id);
    }

    /// Puts its controller at rest at `feet`, and leaves its body as it is.
    pub(super) fn place_motor(
        &mut self,
        world: &World,
        method: &dyn ray::Method,
        feet: Vec3,
    ) -> Result<(), InputError> {
        let obstacles = world.references.obstacles_of_chain(self.id);
        let filter = QueryFilter::new().predicate(&obstacles);
        self.motor.place(&Surroundings { space: &world.space, filter, method, carrier: None, riders: &[] }, feet)
    }

    pub(super) fn teleport(
        &mut self,
        world: &mut World,
        method: &dyn ray::Method,
        feet: Vec3,
    ) -> Result<(), InputError> {
        let height = self.motor.hull().top;
        self.place_motor(world, method, feet)?;
        self.knock = Vec3::ZERO;
        self.steers = false;
        if self.motor.hull().top != height {
            self.sync_shape(world);
        }
        self.sync_body(world);
        world.bodies[self.id].before = world.bodies[self.id].pose;
        world.teleport_followers(self.id);
        Ok(())
    }

    /// The shape of its collider, whose origin is at its feet.
    pub(super) fn shape(&self) -> SharedShape {
        let hull = self.motor.collider_hull();
        SharedShape::capsule(hull.axis().a, hull.axis().b, hull.radius)
    }

    pub fn sync_shape(&self, world: &mut World) {
        if let Some(collider) = world.bodies[self.id].collider {
            world.space.set_shape(collider, self.shape());
        }
    }

    /// Its capsule, in the world.
    pub fn capsule(&self, world: &World) -> Capsule {
        let hull = self.motor.hull();
        Capsule { segment: hull.axis().transformed(&world.bodies[self.id].pose), radius: hull.radius }
    }

    /// In a vehicle, its eyes are where its role says.
    pub fn eyes(&self, world: &World) -> Vec3 {
        match world.role_of(self.id) {
            Some((vehicle, seat)) => {
                let pose = world.bodies[vehicle].pose;
                seating::place_passenger(pose.translation, pose.rotation, seat.feet, seat.eyes).eyes
            }
            None => {
                let pose = world.bodies[self.id].pose;
                pose.translation + up_of(&pose) * (self.motor.hull().top - BROW)
            }
        }
    }

    /// Its mass, if a knock can move it: the scene gives it one, and it is not fixed to anything.
    pub fn mass(&self, world: &World) -> Option<f32> {
        self.plan.mass.filter(|_| world.references.fixed(self.id).is_none())
    }

    /// Adds to its velocity. On the ground that soon wears off.
    pub fn add_knock(&mut self, world: &mut World, velocity: Vec3) {
        let local = self.motor.basis().to_local(velocity);
        self.knock += local.with_y(0.0);
        if local.y > 0.0 || !self.motor.is_grounded() {
            // A knock that is faster than anything may move is dropped.
            self.motor.launch(local.y).ok();
        }
        world.bodies[self.id].velocity += velocity;
    }
}
