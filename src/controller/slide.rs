//! Sliding, stepping and keeping to the ground: the geometry at the heart of the sweep controller.
//!
//! Every obstacle that a move runs into becomes a [`Plane`] that the move must not cross. The character then goes to
//! the allowed point nearest to where it wished to go. On the ground it moves level, and the ground gives its height.
//!
//! Lengths are in metres, Y is up, and every normal is a unit vector that points out of its surface. The controller
//! measures from the character's feet, so the point that it wishes to reach is also its move.

use parry3d::math::Vec3;

use super::Plane;

/// The point on `plane` that is nearest to `wish`, on whichever side of it `wish` is.
///
/// This is sliding: the part of a move that goes into a wall is taken away, and the part along the wall is kept.
///
/// A `Plane` has a `normal`, which may point any way, and an `offset`. It is made of the points for which
/// `normal.dot(point)` equals `offset`. `plane.depth(point)` says how far behind it a point is, and is negative for a
/// point in front. To look up:
/// - <https://docs.rs/glam/0.33.12/glam/f32/struct.Vec3.html>
pub fn clip_to_plane(wish: Vec3, plane: Plane) -> Vec3 {
    // <solution>
    wish + plane.normal * plane.depth(wish)
    // </solution>
}

/// The point that lies on both planes and is nearest to `wish`, on whichever side of them `wish` is.
///
/// The line that two planes share is their crease. Parallel planes have none, whether they face the same way or each
/// other, and the answer is then `None`. Rounding leaves few planes exactly parallel, so count as parallel any that are
/// within about 0.001 radians of it. A limit ten times larger or smaller will do as well.
///
/// You may call `clip_to_plane`. To look up:
/// - <https://docs.rs/glam/0.33.12/glam/f32/struct.Vec3.html#method.cross>
pub fn clip_to_crease(wish: Vec3, first: Plane, second: Plane) -> Option<Vec3> {
    // <solution>
    let on_first = clip_to_plane(wish, first);
    // The most direct way to the second plane that stays on the first. Its length is the sine of their angle.
    let across = second.normal.reject_from_normalized(first.normal);
    (across.length() >= 0.000_1).then(|| on_first + across * (second.depth(on_first) / across.length_squared()))
    // </solution>
}

/// Whether a character can stand on a surface with this normal: whether it is no steeper than the limit.
///
/// A surface's slope is the angle between its normal and straight up: 0° for a floor, 90° for a wall and 180° for a
/// ceiling. `max_slope_cosine` is the cosine of the steepest slope that is allowed, and allows for rounding already.
///
/// To look up: <https://docs.rs/glam/0.33.12/glam/f32/struct.Vec3.html#method.dot>
pub fn is_walkable(normal: Vec3, max_slope_cosine: f32) -> bool {
    // <solution>
    normal.y >= max_slope_cosine
    // </solution>
}

/// The height of a ball's centre after it is moved straight up or down from `centre` until it rests on the ground.
///
/// The ground is the endless flat surface through the point `ground`, which need not be under the ball. Its `normal`
/// points at least a little up. A ball rests on it when its centre is `radius` in front of it, along that normal.
///
/// To look up: <https://docs.rs/glam/0.33.12/glam/f32/struct.Vec3.html#method.dot>
pub fn resting_height(centre: Vec3, radius: f32, ground: Vec3, normal: Vec3) -> f32 {
    // <solution>
    centre.y + (radius - (centre - ground).dot(normal)) / normal.y
    // </solution>
}

/// Whether a character may step, up or down, onto the point `tread`.
///
/// It last stood at the point `footing`, on walkable ground with the normal `slope`. Two heights count: that of
/// `footing`, and the one that the same ground would have straight above or below `tread`, if it went on so far. The
/// tread may be at most `step_height` above the higher of the two, and at most `step_height` below the lower. So a step
/// at the end of a ramp is judged by its own height. `step_height` allows for rounding already.
///
/// To look up: <https://doc.rust-lang.org/1.95.0/std/primitive.f32.html#method.max>
pub fn can_step(footing: Vec3, slope: Vec3, tread: Vec3, step_height: f32) -> bool {
    // <solution>
    let over_point = tread.y - footing.y;
    let over_slope = (tread - footing).dot(slope) / slope.y;
    over_point.min(over_slope) <= step_height && over_point.max(over_slope) >= -step_height
    // </solution>
}
