//! Getting on and off mounts, and in and out of vehicles.

pub mod exit;
pub mod passengers;
pub mod respawn;
pub mod using;

use parry3d::math::Vec3;
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilter};

use super::walkers::{Walker, Walkers};
use super::world::World;
use super::world::bodies::{up_of, yaw_in};
use super::world::space::owner;
use super::{BodyId, BodyKind, Hold, Reference, UseRefusal, seating};
use crate::controller::mover::{Hull, Proxy};
use crate::controller::tolerance::TOUCH;
use crate::controller::{Basis, sweep};

/// The slot of `mount` that `rider` would get.
pub fn slot_for(world: &World, rider: &Walker, mount: &Walker) -> Result<usize, UseRefusal> {
    if world.references.hangs_from(mount.id, rider.id) {
        return Err(UseRefusal::Cycle);
    }
    if mount.plan.locked {
        return Err(UseRefusal::Locked);
    }
    let is_free = |&slot: &usize| world.references.occupant(mount.id, slot).is_none();
    let slot = (0..mount.plan.slots.len()).find(is_free).ok_or(UseRefusal::NoFreeSlot)?;

    let feet = world.fixed_pose(rider.id, Reference { to: mount.id, hold: Hold::Seat(slot) }).translation;
    let references = &world.references;
    let is_held = |id: BodyId| world.bodies[id].kind == BodyKind::Item && references.fixed(id).is_some();
    let is_in_the_way =
        |id| references.root(id) != references.root(mount.id) && !references.hangs_from(id, rider.id) && !is_held(id);
    let blocks = |_: ColliderHandle, collider: &Collider| owner(collider).is_none_or(is_in_the_way);
    let place = Place { feet, basis: mount.motor.basis() };
    let fits = try_at(world, rider, rider.motor.hull(), place, &blocks, |mut proxy| proxy.is_clear(TOUCH));
    fits.then_some(slot).ok_or(UseRefusal::NoRoom)
}

/// Where a walker's feet might go, and which way is up there.
#[derive(Clone, Copy)]
struct Place {
    feet: Vec3,
    basis: Basis,
}

/// Puts a `hull` of `walker` at `place`, among the colliders that are `solid`, and asks the mover about it.
fn try_at<T>(
    world: &World,
    walker: &Walker,
    hull: Hull,
    place: Place,
    solid: &impl Fn(ColliderHandle, &Collider) -> bool,
    ask: impl FnOnce(Proxy) -> T,
) -> T {
    let around = walker.motor.world(&world.space, world.space.still_queries(QueryFilter::new().predicate(solid)));
    ask(Proxy::new(&walker.motor.controllers.sweep, around, &mut sweep::Cache::default(), hull, place.feet)
        .turned(place.basis))
}

/// The role of `vehicle` that `walker` would get.
fn role_for(world: &World, walker: &Walker, vehicle: BodyId) -> Result<usize, UseRefusal> {
    let record = &world.bodies[vehicle];
    let plan = record.vehicle().ok_or(UseRefusal::WrongBody)?;
    let boxes: Vec<_> = plan.seats.iter().map(|seat| seat.entry).collect();
    let role = seating::role_from_eyes(walker.eyes(world), record.pose.translation, record.pose.rotation, &boxes);
    let taken = seating::taken_roles(vehicle.index(), boxes.len(), &world.references.seats());
    seating::try_to_enter(role, &taken, plan.locked)
}

/// Seats a walker on the body that the scene starts it on, even if that is locked: in its own seat, or the first free one.
pub fn take_starting_seat(world: &mut World, rider: &mut Walker) {
    let is_usable = |&carrier: &BodyId| world.bodies[carrier].alive && !world.references.hangs_from(carrier, rider.id);
    let Some(carrier) = rider.starts_on.filter(is_usable) else { return };
    let mut seats = rider.plan.seat.into_iter().chain(0..world.bodies[carrier].seat_count());
    if let Some(seat) = seats.find(|&seat| world.references.occupant(carrier, seat).is_none()) {
        take_seat(world, rider, carrier, seat, true);
    }
}

pub fn take_seat(world: &mut World, rider: &mut Walker, carrier: BodyId, seat: usize, steers: bool) {
    let reference = Reference { to: carrier, hold: Hold::Seat(seat) };
    world.set_reference(rider.id, Some(reference));
    rider.steers = steers && seat == 0;
    let pose = world.fixed_pose(rider.id, reference);
    world.bodies[rider.id].teleport(pose);
    world.sync_collider(rider.id);
}

/// Puts a rider on clear ground beside its mount or vehicle, if there is any.
pub fn dismount(world: &mut World, walkers: &mut Walkers, rider: BodyId) -> Result<(), UseRefusal> {
    let feet = exit::spot_to_get_off(world, walkers, rider).ok_or(UseRefusal::NoRoom)?;
    dismount_at(world, walkers, rider, feet);
    Ok(())
}

/// Makes a rider get off: where it sits, if there is no better spot.
pub fn eject(world: &mut World, walkers: &mut Walkers, rider: BodyId) {
    let feet = exit::spot_to_get_off(world, walkers, rider).unwrap_or(world.bodies[rider].pose.translation);
    dismount_at(world, walkers, rider, feet);
}

pub fn eject_riders(world: &mut World, walkers: &mut Walkers, mount: BodyId) {
    for slot in 0..world.bodies[mount].seat_count() {
        if let Some(rider) = world.references.occupant(mount, slot) {
            eject(world, walkers, rider);
        }
    }
}

fn dismount_at(world: &mut World, walkers: &mut Walkers, rider: BodyId, feet: Vec3) {
    // It is about to get the shortest turn from +Y to its up.
    let pose = world.bodies[rider].pose;
    let is_in_a_vehicle = world.role_of(rider).is_some();
    let basis = if is_in_a_vehicle { Basis::default() } else { Basis::default().tilted_to(up_of(&pose).normalize()) };
    walkers[rider].yaw = yaw_in(basis, &pose);
    // Only a place thousands of kilometres out is refused, and the rider then stays on.
    walkers.teleport(world, rider, feet).ok();
}
