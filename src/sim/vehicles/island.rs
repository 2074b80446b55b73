//! A rapier world that lasts for one tick: the vehicles that may touch each other, and what is near them.
//!
//! Nothing is kept in rapier from tick to tick, so a vehicle's [`VehicleState`](super::VehicleState) and pose are all
//! that decide its next move. Walkers are not in this world, so a crowd costs it nothing.

use parry3d::math::Vec3;
use rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, PhysicsWorld, QueryFilter, RigidBodyBuilder, RigidBodyHandle,
};

use super::Vehicle;
use crate::controller::carry;
use crate::sim::world::World;
use crate::sim::world::space::{interpolate, is_wall, leaf, offers_reference, owner};
use crate::sim::{BodyId, BodyKind};

/// Vehicles that may touch each other during a tick.
#[derive(Default)]
pub struct Island {
    /// Their indices in the list that they were found in, ascending.
    pub vehicles: Vec<usize>,
    /// The other colliders of the simulation that they may touch, in the order of their handles.
    obstacles: Vec<ColliderHandle>,
}

/// A platform's copy in the rapier world.
pub struct Deck {
    pub id: BodyId,
    body: RigidBodyHandle,
    pub collider: ColliderHandle,
    pub carries: bool,
}

/// Sorts `vehicles`, which are in the order of their ids, into islands. A crushed or any other vehicle is a fixed
/// obstacle.
pub fn find_islands(world: &World, vehicles: &[Vehicle]) -> Vec<Island> {
    // A union-find: each vehicle points at an earlier one of its island, or at itself.
    let mut parents: Vec<usize> = (0..vehicles.len()).collect();
    let root = |parents: &[usize], mut index: usize| {
        while parents[index] != index {
            index = parents[index];
        }
        index
    };
    let mut obstacles = vec![Vec::new(); vehicles.len()];
    for (index, vehicle) in vehicles.iter().enumerate().filter(|(_, vehicle)| !vehicle.state.crushed) {
        for handle in world.space.near(vehicle.reach(world), QueryFilter::new().predicate(&is_wall)) {
            let body = owner(world.space.collider(handle));
            let other = body.and_then(|id| vehicles.binary_search_by_key(&id, |vehicle| vehicle.id).ok());
            match other.filter(|&other| !vehicles[other].state.crushed) {
                Some(other) => {
                    let (a, b) = (root(&parents, index), root(&parents, other));
                    parents[a.max(b)] = a.min(b);
                }
                None => obstacles[index].push(handle),
            }
        }
    }

    let mut islands: Vec<Island> = vehicles.iter().map(|_| Island::default()).collect();
    for (index, near) in obstacles.into_iter().enumerate().filter(|&(index, _)| !vehicles[index].state.crushed) {
        let island = &mut islands[root(&parents, index)];
        island.vehicles.push(index);
        island.obstacles.extend(near);
    }
    islands.retain(|island| !island.vehicles.is_empty());
    for island in &mut islands {
        island.obstacles.sort_unstable_by_key(|&handle| leaf(handle));
        island.obstacles.dedup();
    }
    islands
}

impl Island {
    /// A rapier world with the obstacles, as they were when the tick began.
    pub fn build_world(&self, world: &World) -> (PhysicsWorld, Vec<Deck>) {
        // Vehicles add their own weight, at the same moment as their springs push back, and so come wholly to rest.
        let mut physics = PhysicsWorld { gravity: Vec3::ZERO, ..PhysicsWorld::new() };
        let mut decks = Vec::new();
        for &handle in &self.obstacles {
            let original = world.space.collider(handle);
            let copy = ColliderBuilder::new(original.shared_shape().clone()).density(0.0);
            match owner(original).filter(|&id| world.bodies[id].kind == BodyKind::Platform) {
                Some(id) => {
                    let body = RigidBodyBuilder::kinematic_position_based().pose(world.bodies[id].before);
                    let (body, collider) = physics.insert(body, copy);
                    let carries = carry::takes_reference(offers_reference(handle, original), true);
                    decks.push(Deck { id, body, collider, carries });
                }
                None => _ = physics.insert_collider(copy.position(*original.position()), None),
            }
        }
        (physics, decks)
    }
}

impl Deck {
    /// Makes the next step end where the platform is after `fraction` of the tick.
    pub fn set_target(&self, physics: &mut PhysicsWorld, world: &World, fraction: f32) {
        let record = &world.bodies[self.id];
        physics.bodies[self.body].set_next_kinematic_position(interpolate(&record.before, &record.pose, fraction));
    }
}
