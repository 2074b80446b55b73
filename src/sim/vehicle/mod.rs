//! Vehicles: rapier bodies on ray-cast wheels, and their part of the tick.

mod drive;
mod passengers;
mod rigid;

use std::sync::Arc;

use parry3d::math::{Pose, Vec3};

use super::body::{Record, upright, yaw_of};
use super::space::blend;
use super::{BodyId, BodyKind, Event, EventKind, Hold, Reference, Simulation};
use crate::controller::carry;
use crate::level;
use drive::{Drive, Twist, Wheel};
pub use passengers::{Passengers, PassengersError};
pub(super) use rigid::Rigid;

/// A longer tick is cut into steps, because stiff springs are not stable at fewer than this many a second.
const FEWEST_STEPS: u32 = 60;

/// A vehicle whose roof leans further than this, 60°, cannot drive: the cosine of that angle.
const OVERTURNED: f32 = 0.5;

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
pub(super) struct Vehicle {
    pub id: BodyId,
    pub plan: Arc<level::Vehicle>,
    drive: Drive,
    /// The platform that it stood on during the last step, and how that moved it.
    carried: Option<(BodyId, Twist)>,
}

impl Vehicle {
    pub fn new(id: BodyId, plan: &level::Vehicle, rigid: &mut Rigid, gravity: f32) -> Self {
        let drive = Drive::new(&mut rigid.physics, plan, upright(plan.position, plan.yaw), gravity);
        Self { id, plan: Arc::new(plan.clone()), drive, carried: None }
    }

    /// The pose of its chassis' centre, when its frame has `pose`.
    pub fn chassis_pose(&self, pose: Pose) -> Pose {
        pose * Pose::from_translation(self.plan.chassis.center())
    }

    /// The platform that it stands on, if that offers to carry it.
    fn deck(&self, rigid: &Rigid) -> Option<BodyId> {
        let is_aboard = |&ground: &_| self.drive.grounds().filter(|&other| other == ground).count() >= WHEELS_ABOARD;
        let deck = rigid.deck_of(self.drive.grounds().find(is_aboard)?)?;
        carry::takes_reference(deck.offers_reference, true).then_some(deck.id)
    }
}

/// How a deck moves the point `at`, between two shares of the tick that are `seconds` apart.
fn twist_of(deck: &Record, at: Vec3, shares: [f32; 2], seconds: f32) -> Twist {
    let [before, pose] = shares.map(|share| blend(&deck.before, &deck.pose, share));
    let part = Record { before, pose, ..deck.clone() };
    Twist {
        linear: part.carries(at) / seconds,
        angular: Vec3::Y * carry::turned_by(part.turn()).to_radians() / seconds,
    }
}

impl Simulation {
    /// Lets each vehicle's wheels find the ground that the scene puts it on.
    pub(super) fn settle_vehicles(&mut self) {
        let Some(rigid) = &mut self.rigid else { return };
        // Rapier's queries see new colliders only after a step.
        rigid.physics.step();
        for vehicle in &mut self.vehicles {
            vehicle.drive.cast_wheels(&mut rigid.physics, 0.0);
            vehicle.carried = vehicle.deck(rigid).map(|deck| (deck, Twist::default()));
        }
        self.refer_vehicles();
    }

    pub(super) fn move_vehicles(&mut self) {
        let Some(mut rigid) = self.rigid.take() else { return };
        let (steps, seconds) = (FEWEST_STEPS.div_ceil(self.rate.hz()), self.rate.seconds_per_tick());
        rigid.physics.integration_parameters.dt = seconds / steps as f32;
        for step in 0..steps {
            let shares = [step, step + 1].map(|step| step as f32 / steps as f32);
            (0..self.vehicles.len()).for_each(|index| self.steer_vehicle(&mut rigid, index, shares));
            rigid.aim_decks(|id| (blend(&self.bodies[id].before, &self.bodies[id].pose, shares[1]), self.is_solid(id)));
            rigid.physics.step();
        }
        for vehicle in &self.vehicles {
            let record = &mut self.bodies[vehicle.id];
            record.move_to(*rigid.physics.bodies[vehicle.drive.wheels.chassis].position(), seconds);
            if let Some(collider) = record.collider {
                let [before, after] = [record.before, record.pose].map(|pose| vehicle.chassis_pose(pose));
                self.space.sweep(collider, before, after, seconds);
            }
        }
        self.rigid = Some(rigid);
        self.refer_vehicles();
    }

    fn steer_vehicle(&mut self, rigid: &mut Rigid, index: usize, shares: [f32; 2]) {
        let vehicle = &self.vehicles[index];
        let driver = self.references.occupant(vehicle.id, 0).map(|driver| &self.walkers[driver.index()]);
        let controls = driver.filter(|driver| driver.steers).map_or([0.0; 2], |driver| driver.command.controls());

        let centre = rigid.physics.bodies[vehicle.drive.wheels.chassis].center_of_mass();
        let seconds = rigid.physics.integration_parameters.dt;
        let carried = vehicle.deck(rigid).map(|deck| (deck, twist_of(&self.bodies[deck], centre, shares, seconds)));
        // It shares every change in the velocity of a deck that it stays on, as a walker does.
        let stays_on = |&(earlier, _): &(BodyId, Twist)| carried.is_some_and(|(deck, _)| deck == earlier);
        let is = carried.map(|(_, twist)| twist).unwrap_or_default();
        let was = vehicle.carried.filter(stays_on).map_or(is, |(_, twist)| twist);

        let vehicle = &mut self.vehicles[index];
        vehicle.drive.steer(&mut rigid.physics, controls, self.gravity, was, is);
        vehicle.carried = carried;
    }

    fn refer_vehicles(&mut self) {
        for index in 0..self.vehicles.len() {
            let Vehicle { id, carried, .. } = self.vehicles[index];
            self.refer(id, carried.map(|(to, _)| Reference { to, hold: Hold::Standing }));
        }
    }

    /// Whether `id` is a vehicle that lies on its side or its roof.
    pub(crate) fn is_overturned(&self, id: BodyId) -> bool {
        let vehicle = self.bodies.get(id).filter(|record| record.kind == BodyKind::Vehicle);
        vehicle.is_some_and(|record| (record.pose.rotation * Vec3::Y).y < OVERTURNED)
    }

    /// A vehicle's four wheels, the front ones first. Any other body has none.
    pub(crate) fn wheels(&self, id: BodyId) -> impl Iterator<Item = Wheel> {
        self.vehicle(id).into_iter().flat_map(|vehicle| vehicle.drive.drawn_wheels())
    }

    pub(super) fn vehicle(&self, id: BodyId) -> Option<&Vehicle> {
        self.bodies.get(id).filter(|record| record.kind == BodyKind::Vehicle).map(|record| &self.vehicles[record.index])
    }

    pub(super) fn has_wheels_down(&self, id: BodyId) -> bool {
        self.vehicle(id).is_some_and(|vehicle| vehicle.drive.grounds().next().is_some())
    }

    pub(super) fn put_right(&mut self, id: BodyId) {
        let record = &self.bodies[id];
        let chassis = self.vehicles[record.index].plan.chassis;
        let lying = chassis.transform_by(&record.pose);
        let under = lying.center().with_y(lying.mins.y + RIGHTING_DROP);
        self.place_vehicle(
            id,
            upright(under, yaw_of(&record.pose)) * Pose::from_translation(-chassis.center().with_y(0.0)),
        );
    }

    pub(super) fn respawn_vehicle(&mut self, id: BodyId) {
        let plan = &self.vehicles[self.bodies[id].index].plan;
        self.place_vehicle(id, upright(plan.position, plan.yaw));
        self.events.push(Event::new(EventKind::Respawned, &self.bodies[id].name));
    }

    /// Puts a vehicle at rest at `pose`, with its passengers.
    pub(super) fn place_vehicle(&mut self, id: BodyId, pose: Pose) {
        let (Some(rigid), record) = (&mut self.rigid, &mut self.bodies[id]) else { return };
        let vehicle = &mut self.vehicles[record.index];
        let body = &mut rigid.physics.bodies[vehicle.drive.wheels.chassis];
        body.set_position(pose, true);
        body.set_linvel(Vec3::ZERO, true);
        body.set_angvel(Vec3::ZERO, true);
        vehicle.carried = vehicle.carried.map(|(deck, _)| (deck, Twist::default()));
        record.jump_to(pose);
        let chassis = vehicle.chassis_pose(pose);
        record.collider.into_iter().for_each(|collider| self.space.sweep(collider, chassis, chassis, 1.0));
        self.bring_followers(id);
    }
}
