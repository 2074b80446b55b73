//! Going back to the spawn, which ends rides and may start one.

use super::{eject_riders, take_starting_seat};
use crate::sim::vehicles::Vehicles;
use crate::sim::walkers::Walkers;
use crate::sim::world::World;
use crate::sim::{BodyId, BodyKind, EventKind};

/// Sends a walker back to where it started, in full health. It keeps what it holds, and its riders stay behind.
pub fn respawn(world: &mut World, walkers: &mut Walkers, id: BodyId) {
    eject_riders(world, walkers, id);
    let walker = &mut walkers[id];
    walker.yaw = walker.plan.yaw;
    world.bodies[id].health = Some(walker.plan.health);
    let spawn = walker.spawn;
    // The spawn was accepted when the walker was first placed.
    walkers.teleport(world, id, spawn).ok();
    take_starting_seat(world, &mut walkers[id]);
    world.emit(EventKind::Respawned, id);
}

/// Whether a body is a walker or a vehicle that has fallen out of the scene, and is not fixed to another.
pub fn has_fallen(world: &World, id: BodyId) -> bool {
    let record = &world.bodies[id];
    record.pose.translation.y < world.kill_height
        && matches!(record.kind, BodyKind::Walker | BodyKind::Vehicle)
        && world.references.fixed(id).is_none()
}

/// Respawns each walker and vehicle that has fallen out of the scene, and everyone who fell with it.
pub fn respawn_fallen(world: &mut World, walkers: &mut Walkers, vehicles: &mut Vehicles) {
    let roots: Vec<BodyId> = world.bodies.below(world.kill_height).filter(|&id| has_fallen(world, id)).collect();
    for root in roots {
        respawn_group(world, walkers, vehicles, root);
    }
    world.regroup();
}

/// Respawns a walker or a vehicle, and then each of its riders.
pub fn respawn_group(world: &mut World, walkers: &mut Walkers, vehicles: &mut Vehicles, root: BodyId) {
    let mut riders = world.references.followers_of(root).to_vec();
    riders.retain(|&id| walkers.get(id).is_some());
    for &rider in &riders {
        world.set_reference(rider, None);
    }
    if world.bodies[root].kind == BodyKind::Vehicle {
        vehicles.respawn(world, root);
    } else {
        respawn(world, walkers, root);
    }
    for rider in riders {
        respawn(world, walkers, rider);
    }
}
