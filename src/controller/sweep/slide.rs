//! Sliding, stepping and keeping to the ground: the geometry at the heart of the sweep controller.
//!
//! Every obstacle that a move runs into becomes a [`Plane`] that the move must not cross. The character then goes to
//! the allowed point nearest to where it wished to go. On the ground it moves level, and the ground gives its height.
//!
//! Lengths are in metres, Y is up, and every normal is a unit vector that points out of its surface.

use parry3d::math::Vec3;

use super::Plane;

/// The point on `plane` that is nearest to `wish`, on whichever side of it `wish` is.
///
/// This is sliding: the part of a move that goes into a wall is taken away, and the part along the wall is kept.
pub fn clip_to_plane(wish: Vec3, plane: Plane) -> Vec3 {
    // <solution>
    wish + plane.normal * plane.depth(wish)
    // </solution>
}

/// The point that lies on both planes, and is nearest to `wish`. The line that they share is their crease.
///
/// Planes that are parallel to within 0.0001 radians have no crease, and the answer is then `None`.
pub fn clip_to_crease(wish: Vec3, first: Plane, second: Plane) -> Option<Vec3> {
    // <solution>
    let on_first = clip_to_plane(wish, first);
    // The most direct way to the second plane that stays on the first. Its length is the sine of their angle.
    let across = second.normal.reject_from_normalized(first.normal);
    (across.length() >= 0.000_1).then(|| on_first + across * (second.depth(on_first) / across.length_squared()))
    // </solution>
}

/// Whether a character can stand on a surface with this normal.
///
/// `max_slope_cosine` is the cosine of the steepest slope that it may stand on. A slope of exactly that angle is
/// walkable, even when rounding has left its normal up to 0.0001 off.
pub fn is_walkable(normal: Vec3, max_slope_cosine: f32) -> bool {
    // <solution>
    normal.y >= max_slope_cosine - 0.000_1
    // </solution>
}

/// Whether a character may step, up or down, onto the point `tread`.
///
/// It last stood at the point `footing`, on walkable ground with the normal `slope`. The tread may be `step_height`
/// above or below that point. It may also be that far above or below where the same ground would be if it went on
/// as far as the tread, so that a step at the end of a ramp is judged by its own height. Anything between is allowed.
pub fn can_step(footing: Vec3, slope: Vec3, tread: Vec3, step_height: f32) -> bool {
    // <solution>
    let over_point = tread.y - footing.y;
    let over_slope = (tread - footing).dot(slope) / slope.y;
    over_point.min(over_slope) <= step_height && over_point.max(over_slope) >= -step_height
    // </solution>
}

/// The height of a ball's centre after it is moved straight up or down from `centre` until it rests on the ground.
///
/// The ground is the endless flat surface through the point `ground`, with a `normal` that points at least a little up.
pub fn resting_height(centre: Vec3, radius: f32, ground: Vec3, normal: Vec3) -> f32 {
    // <solution>
    centre.y + (radius - (centre - ground).dot(normal)) / normal.y
    // </solution>
}
