//! Sliding, stepping and keeping to the ground: the geometry at the heart of the sweep controller.
//!
//! Every obstacle that a move runs into becomes a [`Plane`] that the move must not cross. The character then goes to
//! the allowed point nearest to where it wished to go. On the ground it moves level, and the ground gives its height.
//!
//! Lengths are in metres, Y is up, and every normal is a unit vector that points out of its surface.

use parry3d::math::Vec3;

use super::Plane;

/// The point nearest to `wish` that all of `planes` allow, or `None` if they allow no point at all.
///
/// The planes count together: in a corner the answer is the same in whatever order they are listed. There may be up to
/// 16, and some may be parallel or the same. A point may be up to 0.00001 m on the wrong side of a plane.
pub fn clip(wish: Vec3, planes: &[Plane]) -> Option<Vec3> {
    // <solution>
    /// A point this far behind a plane is on it, in metres.
    const ON_PLANE: f32 = 0.000_005;
    /// Planes at a smaller angle than this are parallel, in radians.
    const PARALLEL: f32 = 0.000_1;

    // If a plane forbids the answer for the planes before it, the new answer lies on that plane. So go onto it, and
    // solve for the earlier planes again with one direction less to move in. After three, none is left.
    fn slide(mut point: Vec3, planes: &[Plane], locked: &[Vec3]) -> Option<Vec3> {
        let wish = point;
        for (index, plane) in planes.iter().enumerate() {
            if plane.depth(point) > ON_PLANE {
                let free = locked.iter().fold(plane.normal, |free, &lock| free.reject_from_normalized(lock));
                let length = free.length();
                if locked.len() == 3 || length < PARALLEL {
                    return None;
                }
                let mut locks = [free / length; 3];
                locks[..locked.len()].copy_from_slice(locked);
                let on_plane = wish + free * (plane.depth(wish) / (length * length));
                point = slide(on_plane, &planes[..index], &locks[..=locked.len()])?;
            }
        }
        Some(point)
    }
    slide(wish, planes, &[])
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

/// The upright wall that stands along the crease where `obstacle` meets `ground`.
///
/// Of the points that lie on `ground`, the wall allows the same ones as `obstacle` does, so a character that slides
/// along it neither climbs the obstacle nor ducks under it. `None` if the two are parallel.
pub fn wall_along(obstacle: Plane, ground: Plane) -> Option<Plane> {
    // <solution>
    // Any mix of the two planes passes through their crease, and this mix has no Y.
    let across = (obstacle.normal * ground.normal.y - ground.normal * obstacle.normal.y).with_y(0.0);
    let offset = obstacle.offset * ground.normal.y - ground.offset * obstacle.normal.y;
    let length = across.length();
    (length > 0.000_01).then(|| Plane { normal: across / length, offset: offset / length })
    // </solution>
}
