//! Walking on a ray and a cylinder: the five rules.
//!
//! Every tick, the keys become a move. A ray finds the ground at the end of that move, and a step that is too large
//! is refused. Then a cylinder at the waist feels for walls, and the move is undone if it went into one.
//!
//! Lengths are in metres. Y is up, and a yaw of zero looks along -Z, with +X to the right.

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;
use parry3d::query::Ray;
use parry3d::shape::Cylinder;

use super::{Keys, Stance, Waist, World};

/// The velocity that the held keys ask for, in metres a second.
///
/// Forward is where the camera looks. `camera_yaw` is in radians about +Y, and grows as the camera turns left.
/// The result is level, and is either zero or exactly `speed` long, on a diagonal too. Opposite keys cancel.
///
/// `keys` has four `bool`s: `forward`, `back`, `left` and `right`. `Vec3` is from the library glam, whose other names
/// need a line such as `use glam::Quat;` at the top. To look up:
/// - <https://docs.rs/glam/0.33.12/glam/f32/struct.Vec3.html>
pub fn walk_velocity(keys: Keys, camera_yaw: f32, speed: f32) -> Vec3 {
    // <solution>
    let rightward = f32::from(keys.right) - f32::from(keys.left);
    let backward = f32::from(keys.back) - f32::from(keys.forward);
    let as_the_camera_sees_it = Vec3::new(rightward, 0.0, backward).normalize_or_zero();
    as_the_camera_sees_it.rotate_y(camera_yaw) * speed
    // </solution>
}

/// The point that a character at `feet` would stand on, or `None` if there is nothing under it.
///
/// That is the closest hit of a ray cast straight down from the character's centre, however far away the hit is.
/// `body` is the character's bounding box when its feet are at the origin.
///
/// `world.ray_hits(ray)` lists every hit in no order, each with its `point` and its `distance`. To look up:
/// - <https://docs.rs/parry3d/0.31.1/parry3d/bounding_volume/struct.Aabb.html>
/// - <https://docs.rs/parry3d/0.31.1/parry3d/query/struct.Ray.html>
pub fn ground_below(world: &World, body: Aabb, feet: Vec3) -> Option<Vec3> {
    // <solution>
    let down = Ray::new(feet + body.center(), Vec3::NEG_Y);
    let closest = world.ray_hits(down).into_iter().min_by(|a, b| a.distance.total_cmp(&b.distance))?;
    Some(closest.point)
    // </solution>
}

/// Whether a character may step from ground at the height `from` to ground at the height `to`.
///
/// A step may be as large as `step_height` and no larger, whether it goes up or down.
///
/// To look up: <https://doc.rust-lang.org/1.95.0/std/primitive.f32.html>
pub fn step_is_allowed(from: f32, to: f32, step_height: f32) -> bool {
    // <solution>
    (to - from).abs() <= step_height
    // </solution>
}

/// The upright cylinder that feels for walls, for a character at `feet`.
///
/// It is as wide as `body`, a quarter as tall, and centred on it. `body` is the character's bounding box when its
/// feet are at the origin, and is as deep as it is wide.
///
/// A `Waist` has a `centre`, which is a point in the world, and a `shape`, which is a `Cylinder`. To look up:
/// - <https://docs.rs/parry3d/0.31.1/parry3d/shape/struct.Cylinder.html>
pub fn waist_cylinder(body: Aabb, feet: Vec3) -> Waist {
    // <solution>
    let size = body.extents();
    let (radius, height) = (size.x / 2.0, size.y / 4.0);
    Waist { centre: feet + body.center(), shape: Cylinder::new(height / 2.0, radius) }
    // </solution>
}

/// Where the feet end up when a character tries to move from `before` to `after`.
///
/// A move that takes the waist into a wall is undone. A character that is in a wall already may make any move that
/// takes it no deeper, so that it can walk out.
///
/// A `Stance` has `feet` and a `waist`. `world.overlap_depth(waist)` says how deep a waist is in the level, in metres,
/// and is zero when it is clear.
pub fn keep_or_roll_back(world: &World, before: Stance, after: Stance) -> Vec3 {
    // <solution>
    let went_deeper = world.overlap_depth(after.waist) > world.overlap_depth(before.waist);
    if went_deeper { before.feet } else { after.feet }
    // </solution>
}
