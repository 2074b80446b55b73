//! Where planes meet: the nearest point that many of them allow, and the wall along the crease of two.

use parry3d::math::Vec3;

use crate::controller::{Plane, slide};

/// A point this far behind a plane is on it, in metres.
const ON_PLANE: f32 = 0.000_005;

/// A crease at a smaller angle than this to a plane never meets it, in radians.
const PARALLEL: f32 = 0.000_1;

/// An obstacle at a smaller angle than this to the ground has no crease with it, in radians.
const NO_CREASE: f32 = 0.000_01;

/// The point nearest to `wish` that all of `planes` allow, in whatever order they are listed. `None` if there is none.
///
/// If a plane forbids the answer for the planes before it, the new answer lies on that plane. So project onto it, and solve
/// for the earlier planes again with one direction less to move in: on a plane, on a crease, and last in a corner.
pub fn clip(wish: Vec3, planes: &[Plane]) -> Option<Vec3> {
    satisfy(wish, planes, |first, earlier| {
        satisfy(slide::clip_to_plane(wish, first), earlier, |second, earlier| {
            let on_crease = slide::clip_to_crease(wish, first, second)?;
            satisfy(on_crease, earlier, |third, earlier| {
                let along = first.normal.cross(second.normal).normalize_or_zero();
                let closing = along.dot(third.normal);
                let corner =
                    (closing.abs() >= PARALLEL).then(|| on_crease + along * (third.depth(on_crease) / closing));
                satisfy(corner?, earlier, |_, _| None)
            })
        })
    })
}

/// Replaces `point` with `project(plane, earlier_planes)` for each plane that forbids it.
fn satisfy(mut point: Vec3, planes: &[Plane], project: impl Fn(Plane, &[Plane]) -> Option<Vec3>) -> Option<Vec3> {
    for (index, &plane) in planes.iter().enumerate() {
        if plane.depth(point) > ON_PLANE {
            point = project(plane, &planes[..index])?;
        }
    }
    Some(point)
}

/// The vertical wall that stands along the crease where `obstacle` meets `ground`.
///
/// Of the points that lie on `ground`, the wall allows the same ones as `obstacle` does, so a character that slides
/// along it neither climbs the obstacle nor ducks under it. `None` if the two are parallel.
pub fn wall_along(obstacle: Plane, ground: Plane) -> Option<Plane> {
    // Any mix of the two planes passes through their crease, and this mix has no Y.
    let across = (obstacle.normal * ground.normal.y - ground.normal * obstacle.normal.y).with_y(0.0);
    let offset = obstacle.offset * ground.normal.y - ground.offset * obstacle.normal.y;
    let length = across.length();
    (length > NO_CREASE).then(|| Plane { normal: across / length, offset: offset / length })
}

#[cfg(test)]
mod tests;
