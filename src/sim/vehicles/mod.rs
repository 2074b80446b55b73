//! Vehicles: rapier bodies on ray-cast wheels, and their part of the tick.

mod drive;
mod rigid;

use std::sync::Arc;

use parry3d::math::{Pose, Vec3};
use parry3d::shape::SharedShape;

use super::walkers::Walkers;
use super::world::World;
use super::world::bodies::{Anchors, BodyRecord, upright, yaw_of};
use super::world::platforms::Platform;
use super::world::space::interpolate;
use super::{BodyId, BodyKind, EventKind, Hold, Reference};
use crate::controller::carry;
use crate::level::{self, Level};
pub(crate) use drive::Wheel;
use drive::{Drive, Twist};
use rigid::Rigid;

/// A longer tick is cut into steps, because stiff springs are not stable at fewer than this many a second.
const FEWEST_STEPS: u32 = 60;

/// A vehicle that is put right is dropped from this height, in metres, so that it is clear of uneven ground.
const RIGHTING_DROP: f32 = 0.5;

/// A vehicle is carried by a platform that has this many of its wheels.
const WHEELS_ABOARD: usize = 3;

/// Where a passenger is, in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    /// Its feet.
    pub feet: Vec3,
    /// Its eyes, where the camera goes.
    pub eyes: Vec3,
}

#[derive(Clone)]
pub struct Vehicle {
    pub id: BodyId,
    pub plan: Arc<level::Vehicle>,
    drive: Drive,
    /// The platform that it stood on during the last step, and how that moved it.
    carried: Option<(BodyId, Twist)>,
}

impl Vehicle {
    fn new(id: BodyId, plan: &level::Vehicle, rigid: &mut Rigid, gravity: f32) -> Self {
        let drive = Drive::new(&mut rigid.physics, plan, upright(plan.position, plan.yaw), gravity);
        Self { id, plan: Arc::new(plan.clone()), drive, carried: None }
    }

    /// The pose of its chassis' centre, when its frame has `pose`.
    pub fn chassis_pose(&self, pose: Pose) -> Pose {
        pose * Pose::from_translation(self.plan.chassis.center())
    }

    /// Its four wheels, the front ones first.
    pub(crate) fn wheels(&self) -> impl Iterator<Item = Wheel> {
        self.drive.drawn_wheels()
    }

    pub fn has_wheels_down(&self) -> bool {
        self.drive.grounds().next().is_some()
    }

    /// The platform that it stands on, if that offers to carry it.
    fn deck(&self, rigid: &Rigid) -> Option<BodyId> {
        let is_aboard = |&ground: &_| self.drive.grounds().filter(|&other| other == ground).count() >= WHEELS_ABOARD;
        let deck = rigid.deck_of(self.drive.grounds().find(is_aboard)?)?;
        carry::takes_reference(deck.offers_reference, true).then_some(deck.id)
    }
}

/// How a deck moves the point `at`, between two shares of the tick that are `seconds` apart.
fn twist_of(deck: &BodyRecord, at: Vec3, shares: [f32; 2], seconds: f32) -> Twist {
    let [before, pose] = shares.map(|share| interpolate(&deck.before, &deck.pose, share));
    let part = BodyRecord { before, pose, ..deck.clone() };
    Twist {
        linear: part.displacement_at(at) / seconds,
        angular: Vec3::Y * carry::turned_by(part.turn()).to_radians() / seconds,
    }
}

/// Throttle and steering for a vehicle, from whoever steers it.
fn controls_of(world: &World, walkers: &Walkers, vehicle: BodyId) -> [f32; 2] {
    let driver = world.references.occupant(vehicle, 0).map(|driver| &walkers[driver]);
    driver.filter(|driver| driver.steers).map_or([0.0; 2], |driver| driver.command.controls())
}

#[derive(Clone, Default)]
pub struct Vehicles {
    list: Vec<Vehicle>,
    /// Only a scene with vehicles has one.
    rigid: Option<Rigid>,
}

impl Vehicles {
    /// Adds a level's vehicles to the world.
    pub fn spawn(world: &mut World, level: &Level, platforms: &[Platform]) -> Self {
        if level.scene.vehicles.is_empty() {
            return Self::default();
        }
        let (mut list, mut rigid) = (Vec::new(), Rigid::new(&level.solids, platforms));
        for (index, plan) in level.scene.vehicles.iter().enumerate() {
            let (pose, half) = (upright(plan.position, plan.yaw), plan.chassis.half_extents());
            let anchors = Anchors::Seats(Arc::new(plan.clone()));
            let record = BodyRecord { index, anchors, ..BodyRecord::new(plan.name.as_str(), BodyKind::Vehicle, pose) };
            let centre = pose * Pose::from_translation(plan.chassis.center());
            let id = world.add_solid_body(record, SharedShape::cuboid(half.x, half.y, half.z), centre);
            list.push(Vehicle::new(id, plan, &mut rigid, world.gravity));
        }
        Self { list, rigid: Some(rigid) }
    }

    pub fn get(&self, world: &World, id: BodyId) -> Option<&Vehicle> {
        world.bodies.get(id).filter(|record| record.kind == BodyKind::Vehicle).map(|record| &self.list[record.index])
    }

    /// Lets each vehicle's wheels find the ground that the scene puts it on.
    pub fn settle(&mut self, world: &mut World) {
        let Some(rigid) = &mut self.rigid else { return };
        // Rapier's queries see new colliders only after a step.
        rigid.physics.step();
        for vehicle in &mut self.list {
            vehicle.drive.cast_wheels(&mut rigid.physics, 0.0);
            vehicle.carried = vehicle.deck(rigid).map(|deck| (deck, Twist::default()));
        }
        self.update_references(world);
    }

    pub fn advance(&mut self, world: &mut World, walkers: &Walkers) {
        let Some(rigid) = &mut self.rigid else { return };
        let (steps, seconds) = (FEWEST_STEPS.div_ceil(world.clock.rate().hz()), world.seconds());
        rigid.physics.integration_parameters.dt = seconds / steps as f32;
        for step in 0..steps {
            let shares = [step, step + 1].map(|step| step as f32 / steps as f32);
            for vehicle in &mut self.list {
                steer(vehicle, rigid, world, controls_of(world, walkers, vehicle.id), shares);
            }
            let pose_of = |id| interpolate(&world.bodies[id].before, &world.bodies[id].pose, shares[1]);
            rigid.aim_decks(|id| (pose_of(id), world.is_solid(id)));
            rigid.physics.step();
        }
        for vehicle in &self.list {
            let record = &mut world.bodies[vehicle.id];
            record.move_to(*rigid.physics.bodies[vehicle.drive.wheels.chassis].position(), seconds);
            if let Some(collider) = record.collider {
                let [before, after] = [record.before, record.pose].map(|pose| vehicle.chassis_pose(pose));
                world.space.move_kinematic(collider, before, after, seconds);
            }
        }
        self.update_references(world);
    }

    fn update_references(&self, world: &mut World) {
        for &Vehicle { id, carried, .. } in &self.list {
            world.set_reference(id, carried.map(|(to, _)| Reference { to, hold: Hold::Standing }));
        }
    }

    /// Sets an overturned vehicle on its wheels.
    pub fn put_right(&mut self, world: &mut World, id: BodyId) {
        let record = &world.bodies[id];
        let chassis = self.list[record.index].plan.chassis;
        let lying = chassis.transform_by(&record.pose);
        let under = lying.center().with_y(lying.mins.y + RIGHTING_DROP);
        let pose = upright(under, yaw_of(&record.pose)) * Pose::from_translation(-chassis.center().with_y(0.0));
        self.teleport(world, id, pose);
    }

    pub fn respawn(&mut self, world: &mut World, id: BodyId) {
        let plan = &self.list[world.bodies[id].index].plan;
        self.teleport(world, id, upright(plan.position, plan.yaw));
        world.emit(EventKind::Respawned, id);
    }

    /// Puts a vehicle at rest at `pose`, with its passengers.
    pub fn teleport(&mut self, world: &mut World, id: BodyId, pose: Pose) {
        let (Some(rigid), record) = (&mut self.rigid, &mut world.bodies[id]) else { return };
        let vehicle = &mut self.list[record.index];
        let body = &mut rigid.physics.bodies[vehicle.drive.wheels.chassis];
        body.set_position(pose, true);
        body.set_linvel(Vec3::ZERO, true);
        body.set_angvel(Vec3::ZERO, true);
        vehicle.carried = vehicle.carried.map(|(deck, _)| (deck, Twist::default()));
        record.teleport(pose);
        if let Some(collider) = record.collider {
            let chassis = vehicle.chassis_pose(pose);
            world.space.move_kinematic(collider, chassis, chassis, 1.0);
        }
        world.teleport_followers(id);
    }
}

fn steer(vehicle: &mut Vehicle, rigid: &mut Rigid, world: &World, controls: [f32; 2], shares: [f32; 2]) {
    let centre = rigid.physics.bodies[vehicle.drive.wheels.chassis].center_of_mass();
    let seconds = rigid.physics.integration_parameters.dt;
    let carried = vehicle.deck(rigid).map(|deck| (deck, twist_of(&world.bodies[deck], centre, shares, seconds)));
    // It shares every change in the velocity of a deck that it stays on, as a walker does.
    let stays_on = |&(earlier, _): &(BodyId, Twist)| carried.is_some_and(|(deck, _)| deck == earlier);
    let is = carried.map(|(_, twist)| twist).unwrap_or_default();
    let was = vehicle.carried.filter(stays_on).map_or(is, |(_, twist)| twist);
    vehicle.drive.steer(&mut rigid.physics, controls, world.gravity, was, is);
    vehicle.carried = carried;
}
