//! A ray and an upright cylinder against one triangle, box or capsule.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec2, Vec3};
use parry3d::query::{PointQuery, Ray, RayCast};
use parry3d::shape::{AxisMask, Shape, Triangle, Voxels};

use super::Waist;

/// A ray that passes this close to a triangle hits it, in metres. Without it, rounding opens cracks between tiles.
pub const SEAM: f32 = 0.0001;

/// A ray this close to parallel with a triangle only grazes it: the sine of about half a degree.
const GRAZING: f32 = 0.01;

/// The triangles of a box, as indices into [`Aabb::vertices`]: two for each of [`BOX_FACES`].
const BOX_TRIANGLES: [[usize; 3]; 12] = [
    [0, 1, 2],
    [0, 2, 3],
    [4, 5, 6],
    [4, 6, 7],
    [0, 1, 5],
    [0, 5, 4],
    [3, 2, 6],
    [3, 6, 7],
    [0, 3, 7],
    [0, 7, 4],
    [1, 2, 6],
    [1, 6, 5],
];

const BOX_FACES: [AxisMask; 6] =
    [AxisMask::Z_NEG, AxisMask::Z_POS, AxisMask::Y_NEG, AxisMask::Y_POS, AxisMask::X_NEG, AxisMask::X_POS];

/// Visits, in world space, the triangles of a mesh or a box whose local bounds are `near`. False for other shapes.
pub fn visit_triangles(
    shape: &dyn Shape,
    pose: &Pose,
    near: impl Fn(&Aabb) -> bool,
    mut visit: impl FnMut([Vec3; 3]),
) -> bool {
    let mut visit_local = |triangle: [Vec3; 3]| visit(triangle.map(|corner| pose * corner));
    if let Some(mesh) = shape.as_trimesh() {
        for index in mesh.bvh().leaves(|node| near(&node.aabb())) {
            let Triangle { a, b, c } = mesh.triangle(index);
            visit_local([a, b, c]);
        }
    } else if let Some(cuboid) = shape.as_cuboid() {
        let corners = cuboid.local_aabb().vertices();
        let triangles = BOX_TRIANGLES.iter().map(|indices| indices.map(|index| corners[index]));
        triangles.filter(|triangle| near(&Aabb::from_points(*triangle))).for_each(visit_local);
    } else {
        return false;
    }
    true
}

/// Visits, in their own space, the triangles on the outside of the voxels in `region`.
pub fn visit_voxel_faces(voxels: &Voxels, region: &Aabb, mut visit: impl FnMut([Vec3; 3])) {
    for voxel in voxels.voxels_intersecting_local_aabb(region).filter(|voxel| !voxel.state.is_empty()) {
        let corners = Aabb::from_half_extents(voxel.center, voxels.voxel_size() / 2.0).vertices();
        let faces = BOX_TRIANGLES.chunks(2).zip(BOX_FACES).filter(|(_, face)| voxel.state.free_faces().contains(*face));
        faces.flat_map(|(pair, _)| pair).for_each(|indices| visit(indices.map(|index| corners[index])));
    }
}

/// Whether `ray` could hit something inside `bounds`.
pub fn ray_may_hit(ray: &Ray, bounds: &Aabb) -> bool {
    bounds.loosened(SEAM).intersects_local_ray(ray, f32::MAX)
}

/// Where `ray`, whose direction is a unit vector, crosses `triangle`.
pub fn ray_crosses(ray: &Ray, triangle: [Vec3; 3]) -> Option<Vec3> {
    // Seen from the ray's origin, the numbers stay small however far out the level lies.
    let [a, b, c] = triangle.map(|corner| corner - ray.origin);
    let seen = Triangle::new(a, b, c);
    let distance =
        seen.cast_local_ray(&Ray::new(Vec3::ZERO, ray.dir), f32::MAX, false).or_else(|| near_miss(ray.dir, &seen))?;

    // A horizontal triangle then gives exactly its own height, with no rounding.
    let bounds = Aabb::from_points(triangle);
    let point = ray.point_at(distance);
    point.is_finite().then(|| point.with_y(point.y.clamp(bounds.mins.y, bounds.maxs.y)))
}

/// How far along a ray from the origin it passes within [`SEAM`] of `triangle`.
fn near_miss(direction: Vec3, triangle: &Triangle) -> Option<f32> {
    let normal = triangle.scaled_normal().try_normalize()?;
    let facing = normal.dot(direction);
    let distance = normal.dot(triangle.a) / facing;
    let ahead = facing.abs() > GRAZING && distance >= 0.0;
    (ahead && triangle.distance_to_local_point(direction * distance, true) <= SEAM).then_some(distance)
}

/// How far `triangle` reaches into `waist` from the side, in metres; zero or less if it stays outside.
///
/// A general convex query would only estimate this, and its noise would stop a character that is walking out of a
/// wall. An upright cylinder allows an exact answer: take the part of the triangle between the cylinder's two caps,
/// and look at it from above.
pub fn depth_in_triangle(waist: Waist, triangle: [Vec3; 3]) -> f32 {
    let corners = triangle.map(|corner| corner - waist.centre);
    let mut outline = [Vec2::ZERO; 9];
    let mut count = 0;
    let mut add = |point: Vec3| {
        outline[count] = Vec2::new(point.x, point.z);
        count += 1;
    };
    for (from, to) in edges(&corners) {
        if from.y.abs() <= waist.shape.half_height {
            add(from);
        }
        let first_cap = waist.shape.half_height.copysign(from.y - to.y);
        for cap in [first_cap, -first_cap] {
            if (from.y - cap) * (to.y - cap) < 0.0 {
                add(from.lerp(to, (cap - from.y) / (to.y - from.y)));
            }
        }
    }
    waist.shape.radius - distance_from_origin(&outline[..count])
}

/// The depth of a waist whose centre is inside a box, which is solid where a mesh is only a surface. Otherwise zero.
pub fn depth_inside_box(waist: Waist, shape: &dyn Shape, pose: &Pose) -> f32 {
    let Some(cuboid) = shape.as_cuboid() else { return 0.0 };
    let centre = pose.inverse_transform_point(waist.centre);
    let to_nearest_face = (cuboid.half_extents - centre.abs()).min_element();
    if to_nearest_face > 0.0 { waist.shape.radius + to_nearest_face } else { 0.0 }
}

/// The depth of `waist` in another character, from the side. `None` if `shape` is no upright capsule.
pub fn depth_in_upright_capsule(waist: Waist, shape: &dyn Shape, pose: &Pose) -> Option<f32> {
    let capsule = shape.as_capsule()?;
    let [a, b] = [capsule.segment.a, capsule.segment.b].map(|end| pose * end - waist.centre);
    if (a - b).with_y(0.0).length() > SEAM {
        return None;
    }
    let above_or_below = (a.y.min(b.y).max(-a.y.max(b.y)) - waist.shape.half_height).max(0.0);
    if above_or_below >= capsule.radius {
        return Some(0.0);
    }
    let widest = (capsule.radius * capsule.radius - above_or_below * above_or_below).sqrt();
    Some(waist.shape.radius + widest - a.with_y(0.0).length())
}

/// The distance from the origin to a convex polygon; infinite if it has no corners.
fn distance_from_origin(polygon: &[Vec2]) -> f32 {
    let turns = || edges(polygon).filter(|(from, to)| from != to).map(|(from, to)| from.perp_dot(to));
    if turns().count() >= 3 && (turns().all(|turn| turn > 0.0) || turns().all(|turn| turn < 0.0)) {
        return 0.0;
    }
    let to_edge = |(from, to): (Vec2, Vec2)| {
        let fraction = -from.dot(to - from) / (to - from).length_squared().max(f32::MIN_POSITIVE);
        from.lerp(to, fraction.clamp(0.0, 1.0)).length()
    };
    edges(polygon).map(to_edge).fold(f32::INFINITY, f32::min)
}

fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}
