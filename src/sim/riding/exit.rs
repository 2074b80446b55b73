//! The spots around a mount or a vehicle, and what each is like to get off at.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};
use parry3d::query::Ray;
use rapier3d::prelude::{Collider, ColliderHandle};

use super::{Place, try_at};
use crate::controller::Basis;
use crate::controller::tolerance::TOUCH;
use crate::sim::walkers::{Walker, Walkers};
use crate::sim::world::bodies::{standing, yaw_in};
use crate::sim::world::space::owner;
use crate::sim::world::{CLEARANCE, RING_POINTS, World, ring};
use crate::sim::{BodyId, BodyKind, Mode, saddle};
use crate::trig;

/// The furthest below its carrier that a rider steps down, in metres. It will not get off over a cliff.
const MAX_DROP: f32 = 1.0;

/// How many circles around the spawn are searched for a player who joins. They hold over a hundred walkers.
const SPAWN_RINGS: u32 = 8;

/// A place at which a rider might get off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    /// Where its feet would be.
    pub feet: Vec3,
    /// Whether there is walkable ground, or water that the mount swims in.
    pub has_ground: bool,
    /// Whether its body would be clear of everything, the mount included.
    pub is_clear: bool,
    /// Whether the way there passes through nothing but the mount and its riders.
    pub is_reachable: bool,
}

/// Points on the sides of a box, at height zero, among them those that are nearest to `inner`.
fn outline(bounds: Aabb, inner: Vec3) -> Vec<Vec3> {
    let (low, high) = (bounds.mins, bounds.maxs);
    let diagonal = (0..=RING_POINTS).map(|step| low.lerp(high, step as f32 / RING_POINTS as f32)).chain([inner]);
    let on_each_side = |at: Vec3| [at.with_x(low.x), at.with_x(high.x), at.with_z(low.z), at.with_z(high.z)];
    diagonal.flat_map(on_each_side).map(|point| point.with_y(0.0)).collect()
}

/// The local frame of a mount or a vehicle, and its pose without any tilt in that frame.
fn level_frame(world: &World, walkers: &Walkers, root: BodyId) -> (Basis, Pose) {
    let (pose, basis) = (world.bodies[root].pose, walkers.get(root).map(|root| root.motor.basis()).unwrap_or_default());
    (basis, standing(pose.translation, yaw_in(basis, &pose), basis))
}

/// `point`, moved up or down to the height of `level`.
fn level_with(point: Vec3, level: Vec3, basis: Basis) -> Vec3 {
    if basis.is_turned() { point + (level - point).project_onto(basis.up()) } else { point.with_y(level.y) }
}

/// Where a rider's feet go when it gets off, beside the body at the bottom of its chain.
pub fn spot_to_get_off(world: &World, walkers: &Walkers, rider: BodyId) -> Option<Vec3> {
    let root = std::iter::successors(Some(rider), |&link| world.references.fixed(link).map(|held| held.to)).last()?;
    let facing = Pose::from_parts(Vec3::ZERO, level_frame(world, walkers, root).1.rotation);
    let feet = world.bodies[rider].pose.translation;
    // With nothing else to choose by, riders get off on the left.
    let seat = feet + facing * Vec3::NEG_X * CLEARANCE;
    saddle::spot_to_get_off(seat, &spots_around(world, walkers, root, &walkers[rider], feet))
}

/// The spots around the mount or vehicle `root`, for a walker that starts from above `start`.
pub fn spots_around(world: &World, walkers: &Walkers, root: BodyId, walker: &Walker, start: Vec3) -> Vec<Spot> {
    let (record, radius) = (&world.bodies[root], walker.motor.hull().radius);
    let (basis, frame) = level_frame(world, walkers, root);
    let (bounds, points) = if let Some(vehicle) = record.vehicle() {
        let tilt = Pose::from_parts(Vec3::ZERO, frame.rotation.inverse() * record.pose.rotation);
        let bounds = vehicle.chassis.transform_by(&tilt);
        (bounds, outline(bounds.loosened(radius + CLEARANCE), frame.inverse_transform_point(start)))
    } else {
        let hull = walkers[root].motor.hull();
        let beside = hull.radius + radius + CLEARANCE;
        (hull.bounds(Vec3::ZERO), ring(beside).chain(ring(beside + 2.0 * radius)).collect())
    };
    let (base, middle) = (bounds.mins.y.min(0.0), bounds.center().y);
    let floor = frame.translation + Vec3::Y * if world.is_overturned(root) { base } else { 0.0 };
    let start = Place { feet: level_with(start, floor, basis), basis };
    let depth = middle - base + MAX_DROP;
    let test = |point: Vec3| test_spot(world, walker, root, start, frame * point.with_y(middle), depth);
    let swims = walkers.get(root).is_some_and(|root| root.motor.posture().mode == Mode::Swim);
    let afloat = |spot: Spot| Spot { has_ground: spot.has_ground || swims, ..spot };
    let spots: Vec<Spot> = points.into_iter().map(test).map(afloat).collect();
    if spots.iter().any(|spot| spot.has_ground && spot.is_clear && spot.is_reachable) {
        return spots;
    }
    // The treads of a stair are narrower than a walker, who rests on the edge of the next one.
    let on_the_edge = |spot: Spot| {
        let (hull, solid) = (walker.motor.hull(), world.references.obstacles_of_chain(root));
        let place = Place { feet: spot.feet, basis };
        let rise = try_at(world, walker, hull, place, &solid, |proxy| proxy.step_up()).filter(|_| spot.has_ground);
        rise.map_or(spot, |rise| test_feet(world, walker, root, start, spot.feet + basis.up() * rise, true))
    };
    spots.into_iter().map(on_the_edge).collect()
}

/// Whether another walker, an item or a vehicle is in the way of `walker` at `feet`.
pub fn is_occupied(world: &World, walker: &Walker, feet: Vec3) -> bool {
    let is_other = |id: BodyId| id != walker.id && world.bodies[id].kind != BodyKind::Platform;
    let blocks = |_: ColliderHandle, collider: &Collider| owner(collider).is_some_and(is_other);
    let place = Place { feet, basis: walker.motor.basis() };
    !try_at(world, walker, walker.motor.hull(), place, &blocks, |mut proxy| proxy.is_clear(TOUCH))
}

/// The nearest clear place beside `spawn`, for a walker that is turned as it would be there.
///
/// It is not behind a wall, and is on the ground if possible. With none, it is `spawn`.
pub fn clear_spot_beside(world: &World, walker: &Walker, spawn: Vec3) -> Vec3 {
    let (hull, basis) = (walker.motor.hull(), walker.motor.basis());
    let offsets = (1..=SPAWN_RINGS).flat_map(|number| ring(number as f32 * (2.0 * hull.radius + CLEARANCE)));
    let spots = offsets.filter_map(|offset| spot_beside(world, walker, spawn, basis.to_world(offset)));
    let mut in_the_air = None;
    for spot in spots.filter(|spot| spot.is_clear) {
        if spot.has_ground {
            return spot.feet;
        }
        in_the_air.get_or_insert(spot.feet);
    }
    in_the_air.unwrap_or(spawn)
}

/// The spot at `offset` from `feet`, unless a wall is in between.
pub fn spot_beside(world: &World, walker: &Walker, feet: Vec3, offset: Vec3) -> Option<Spot> {
    let (hull, basis) = (walker.motor.hull(), walker.motor.basis());
    let (start, waist) = (Place { feet, basis }, feet + basis.up() * (hull.top / 2.0));
    let is_in_sight = world.space.walls().cast_ray(&Ray::new(waist, offset), 1.0, false).is_none();
    is_in_sight.then(|| test_spot(world, walker, walker.id, start, waist + offset, hull.top / 2.0 + MAX_DROP))
}

/// The spot that is at most `depth` under `above`. With no ground there, it is in the air at the height of `start`.
fn test_spot(world: &World, walker: &Walker, root: BodyId, start: Place, above: Vec3, depth: f32) -> Spot {
    let (hull, settings) = (walker.motor.hull(), walker.motor.controllers.sweep.settings());
    let up = start.basis.up();
    let is_walkable = |cosine: f32| cosine > 0.0 && cosine >= trig::cos(settings.max_slope.to_radians());
    let ground = world.ground_along(Ray::new(above, -up), depth).filter(|hit| is_walkable(hit.normal.dot(up)));
    // On a slope, a capsule rests above the point that is under its middle.
    let resting = ground.map(|hit| hit.point + up * hull.radius * (1.0 / hit.normal.dot(up) - 1.0));
    let feet = resting.unwrap_or(level_with(above, start.feet, start.basis));
    test_feet(world, walker, root, start, feet, ground.is_some())
}

fn test_feet(world: &World, walker: &Walker, root: BodyId, start: Place, feet: Vec3, has_ground: bool) -> Spot {
    let (hull, references) = (walker.motor.hull(), &world.references);
    let legless = hull.above(walker.motor.controllers.sweep.settings().step_height);
    let (not_its_own, not_the_group) = (references.obstacles_of_chain(walker.id), references.obstacles_of_chain(root));
    let is_clear =
        try_at(world, walker, hull, Place { feet, ..start }, &not_its_own, |mut proxy| proxy.is_clear(TOUCH));
    let way = start.basis.to_local(feet - start.feet);
    let is_reachable = try_at(world, walker, legless, start, &not_the_group, |mut proxy| proxy.is_path_clear(way));
    Spot { feet, has_ground, is_clear, is_reachable }
}
