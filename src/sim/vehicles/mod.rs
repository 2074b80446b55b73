//! Vehicles: rapier bodies on ray-cast wheels, and their part of the tick.

mod drive;
mod island;
mod squeeze;
mod state;

use std::sync::Arc;

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};
use parry3d::query::Ray;
use parry3d::shape::{Cuboid, SharedShape};
use rapier3d::prelude::{PhysicsWorld, QueryFilter};

use super::snapshot::Damage;
use super::walkers::Walkers;
use super::world::bodies::{Anchors, BodyRecord, upright, yaw_of};
use super::world::space::{interpolate, is_wall};
use super::world::{World, ring};
use super::{BodyId, BodyKind, EventKind, Hold, Reference, UseRefusal};
use crate::controller::carry;
use crate::level;
use drive::Drive;
pub(crate) use drive::Wheel;
use island::{Deck, Island, find_islands};
pub use state::VehicleState;
use state::{Twist, WheelState};

/// Added to how far a vehicle may get during a tick, in metres. It covers rapier's contact margin, and a push.
const REACH_MARGIN: f32 = 0.5;

/// A longer tick is cut into steps, because stiff springs are not stable at fewer than this many a second.
const MIN_STEP_RATE: u32 = 60;

/// A vehicle that is put right is dropped from this height, in metres, so that it is clear of uneven ground.
const RIGHTING_DROP: f32 = 0.5;

/// With no room where it lies, it is tried on this many circles around that place, out to half of its diagonal.
const RIGHTING_RINGS: usize = 4;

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
    id: BodyId,
    pub plan: Arc<level::Vehicle>,
    state: VehicleState,
}

impl Vehicle {
    /// Its four wheels, the front ones first.
    pub(crate) fn wheels(&self) -> [Wheel; 4] {
        drive::drawn_wheels(&self.plan, &self.state)
    }

    /// Its steering, the turn of its wheels and the mean length of its springs: enough to draw it from afar.
    pub fn wheel_summary(&self) -> Vec3 {
        let wheels = self.state.wheels;
        Vec3::new(self.state.steering, wheels[0].angle, wheels.iter().map(|wheel| wheel.suspension).sum::<f32>() / 4.0)
    }

    pub fn has_wheels_down(&self) -> bool {
        self.state.wheels.iter().any(|wheel| wheel.is_down)
    }

    /// A box that meets the present box of all that its chassis or wheels may touch during the tick.
    fn reach(&self, world: &World) -> Aabb {
        let (chassis, Twist { linear, angular }) = (self.plan.chassis, self.state.velocity);
        let speed = linear.length() + angular.length() * chassis.extents().length() + world.space.max_speed;
        let wheels = chassis.mins.y + drive::sag(world.gravity);
        let margin = (speed + world.gravity * world.seconds()) * world.seconds() + wheels + REACH_MARGIN;
        chassis.transform_by(&world.bodies[self.id].pose).loosened(margin)
    }

    fn add_to(&self, physics: &mut PhysicsWorld, world: &World) -> Drive {
        Drive::new(physics, &self.plan, world.bodies[self.id].pose, self.state.velocity, world.gravity)
    }

    /// Gives its chassis the velocity for the step between two `fractions` of the tick.
    fn steer(
        &mut self,
        drive: &mut Drive,
        physics: &mut PhysicsWorld,
        world: &World,
        controls: [f32; 2],
        fractions: [f32; 2],
    ) {
        let (centre, seconds) = (drive.chassis(physics).center_of_mass(), physics.integration_parameters.dt);
        let carried = self.state.deck.map(|deck| (deck, twist_of(&world.bodies[deck], centre, fractions, seconds)));
        // It shares every change in the velocity of a deck that it stays on, as a walker does.
        let now = carried.map(|(_, twist)| twist).unwrap_or_default();
        let before =
            self.state.carried.filter(|&(earlier, _)| Some(earlier) == self.state.deck).map_or(now, |(_, twist)| twist);
        drive.steer(physics, &mut self.state, controls, world.gravity, before, now);
        self.state.carried = carried;
    }

    /// Moves its collider as its record says that it has moved during the tick.
    pub fn sync_collider(&self, world: &mut World) {
        let (record, seconds) = (&world.bodies[self.id], world.seconds());
        if let Some(collider) = record.collider {
            let [before, after] = [record.before, record.pose].map(|pose| chassis_pose(&self.plan, pose));
            world.space.move_kinematic(collider, before, after, seconds);
        }
    }

    fn sync_reference(&self, world: &mut World) {
        world.set_reference(self.id, self.state.carried.map(|(to, _)| Reference { to, hold: Hold::Standing }));
    }
}

/// The pose of the centre of a vehicle's chassis, when its frame has `pose`.
fn chassis_pose(plan: &level::Vehicle, pose: Pose) -> Pose {
    pose * Pose::from_translation(plan.chassis.center())
}

/// The platform that a vehicle stands on, if that offers to carry it.
fn deck_under(drive: &Drive, decks: &[Deck]) -> Option<BodyId> {
    let is_under = |deck: &&Deck| drive.grounds().filter(|&ground| ground == deck.collider).count() >= WHEELS_ABOARD;
    decks.iter().find(is_under).filter(|deck| deck.carries).map(|deck| deck.id)
}

/// How a deck moves the point `at`, between two fractions of the tick that are `seconds` apart.
fn twist_of(deck: &BodyRecord, at: Vec3, fractions: [f32; 2], seconds: f32) -> Twist {
    let [before, pose] = fractions.map(|fraction| interpolate(&deck.before, &deck.pose, fraction));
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

/// Runs a tick of `vehicles`. Any other vehicle is a fixed obstacle to them.
fn advance(world: &mut World, walkers: &Walkers, vehicles: &mut [Vehicle]) {
    for island in find_islands(world, vehicles) {
        advance_island(world, walkers, vehicles, &island);
    }
    if !vehicles.is_empty() {
        squeeze::correct(world, vehicles);
    }
    for vehicle in vehicles {
        vehicle.sync_collider(world);
        world.sync_followers(vehicle.id);
        vehicle.sync_reference(world);
    }
}

fn advance_island(world: &mut World, walkers: &Walkers, vehicles: &mut [Vehicle], island: &Island) {
    let (mut physics, decks) = island.build_world(world);
    let mut drives: Vec<_> =
        island.vehicles.iter().map(|&index| (index, vehicles[index].add_to(&mut physics, world))).collect();
    let (steps, seconds) = (MIN_STEP_RATE.div_ceil(world.clock.rate().hz()), world.seconds());
    physics.integration_parameters.dt = seconds / steps as f32;
    for step in 0..steps {
        let fractions = [step, step + 1].map(|step| step as f32 / steps as f32);
        for (index, drive) in &mut drives {
            let vehicle = &mut vehicles[*index];
            vehicle.steer(drive, &mut physics, world, controls_of(world, walkers, vehicle.id), fractions);
            vehicle.state.deck = deck_under(drive, &decks);
        }
        for deck in &decks {
            deck.set_target(&mut physics, world, fractions[1]);
        }
        physics.step();
    }
    for (index, drive) in drives {
        let (vehicle, chassis) = (&mut vehicles[index], drive.chassis(&physics));
        vehicle.state.velocity = Twist { linear: chassis.linvel(), angular: chassis.angvel() };
        world.bodies[vehicle.id].move_to(*chassis.position(), seconds);
    }
}

#[derive(Clone)]
pub struct Vehicles(Vec<Vehicle>);

impl Vehicles {
    /// Adds a scene's vehicles to the world. [`Self::settle`] comes when the world is complete.
    pub fn spawn(world: &mut World, plans: &[level::Vehicle]) -> Self {
        let spawn = |(index, plan): (usize, &level::Vehicle)| {
            let (plan, pose, half) =
                (Arc::new(plan.clone()), upright(plan.position, plan.yaw), plan.chassis.half_extents());
            let anchors = Anchors::Seats(Arc::clone(&plan));
            let record = BodyRecord { index, anchors, ..BodyRecord::new(plan.name.as_str(), BodyKind::Vehicle, pose) };
            let id =
                world.add_solid_body(record, SharedShape::cuboid(half.x, half.y, half.z), chassis_pose(&plan, pose));
            Vehicle { id, plan, state: VehicleState::default() }
        };
        Self(plans.iter().enumerate().map(spawn).collect())
    }

    pub fn get(&self, world: &World, id: BodyId) -> Option<&Vehicle> {
        world.bodies.get(id).filter(|record| record.kind == BodyKind::Vehicle).map(|record| &self.0[record.index])
    }

    /// Lets each vehicle's wheels find the ground that the scene puts it on.
    pub fn settle(&mut self, world: &mut World) {
        for vehicle in &mut self.0 {
            for island in find_islands(world, std::slice::from_ref(vehicle)) {
                let (mut physics, decks) = island.build_world(world);
                let mut drive = vehicle.add_to(&mut physics, world);
                drive.cast_wheels(&mut physics, &mut vehicle.state, 0.0);
                vehicle.state.deck = deck_under(&drive, &decks);
            }
            vehicle.state.carried = vehicle.state.deck.map(|deck| (deck, Twist::default()));
            vehicle.sync_reference(world);
        }
    }

    pub fn advance(&mut self, world: &mut World, walkers: &Walkers) {
        advance(world, walkers, &mut self.0);
    }

    /// Runs a tick of `id`, if that is a vehicle, and keeps all others still.
    pub fn advance_only(&mut self, world: &mut World, walkers: &Walkers, id: BodyId) {
        for vehicle in &mut self.0 {
            if vehicle.id == id {
                advance(world, walkers, std::slice::from_mut(vehicle));
            } else {
                vehicle.sync_collider(world);
            }
        }
    }

    pub fn state(&self, index: usize) -> VehicleState {
        self.0[index].state
    }

    /// Its record must have been restored.
    pub fn restore(&mut self, world: &mut World, index: usize, state: &VehicleState) -> Result<(), Damage> {
        let vehicle = &mut self.0[index];
        state.check(world, vehicle.id)?;
        vehicle.state = *state;
        vehicle.sync_collider(world);
        Ok(())
    }

    /// Shows a vehicle that is not being run, with a [`Vehicle::wheel_summary`]. Its record must have been set.
    pub fn replicate(&mut self, world: &mut World, id: BodyId, summary: Vec3, is_down: bool) {
        let (vehicle, [steering, angle, suspension]) = (&mut self.0[world.bodies[id].index], summary.to_array());
        vehicle.state.steering = steering;
        vehicle.state.wheels = [WheelState { is_down, suspension, angle, spin: 0.0 }; 4];
        vehicle.sync_collider(world);
    }

    /// Sets an overturned vehicle on its wheels, where it lies or at the nearest place with room that is not behind a wall.
    pub fn put_right(&mut self, world: &mut World, id: BodyId) -> Result<(), UseRefusal> {
        let record = &world.bodies[id];
        let chassis = self.0[record.index].plan.chassis;
        let lying = chassis.transform_by(&record.pose);
        let under = lying.center().with_y(lying.mins.y + RIGHTING_DROP);
        let pose = upright(under, yaw_of(&record.pose)) * Pose::from_translation(-chassis.center().with_y(0.0));

        let exclude_collider = record.collider;
        let walls = world.space.queries(QueryFilter { exclude_collider, ..QueryFilter::new().predicate(&is_wall) });
        let has_room = |pose: &Pose| {
            let centre = *pose * Pose::from_translation(chassis.center());
            let way = Ray::new(lying.center(), centre.translation - lying.center());
            walls.intersect_shape(centre, &Cuboid::new(chassis.half_extents())).next().is_none()
                && walls.cast_ray(&way, 1.0, false).is_none()
        };
        let spacing = chassis.half_extents().length() / RIGHTING_RINGS as f32;
        let distances = (1..=RIGHTING_RINGS).map(|number| spacing * number as f32);
        let offsets = distances.flat_map(|distance| ring(distance).chain([Vec3::Y * distance]));
        let moved = offsets.map(|offset| Pose::from_parts(pose.translation + offset, pose.rotation));
        let found = std::iter::once(pose).chain(moved).find(has_room).ok_or(UseRefusal::NoRoom)?;
        self.teleport(world, id, found);
        Ok(())
    }

    pub fn respawn(&mut self, world: &mut World, id: BodyId) {
        let plan = &self.0[world.bodies[id].index].plan;
        self.teleport(world, id, upright(plan.position, plan.yaw));
        world.emit(EventKind::Respawned, id);
    }

    /// Puts a vehicle at rest at `pose`, with its passengers.
    pub fn teleport(&mut self, world: &mut World, id: BodyId, pose: Pose) {
        let vehicle = &mut self.0[world.bodies[id].index];
        vehicle.state.stop();
        vehicle.state.crushed = false;
        world.bodies[id].teleport(pose);
        vehicle.sync_collider(world);
        world.teleport_followers(id);
    }
}
