//! The separating axis test between a box and one convex piece of a collider.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};
use parry3d::query;
use parry3d::shape::{Cuboid, Shape, TypedShape};

/// One axis across each two of six edges, and one for a round piece.
const AXES: usize = 16;

/// Two edges whose cross product is shorter than this are parallel, and give no axis.
const PARALLEL: f32 = 0.001;

/// A direction from the piece toward the box, and the room between them along it; negative in an overlap.
#[derive(Clone, Copy)]
pub struct Gap {
    pub normal: Vec3,
    pub width: f32,
}

/// A box and a piece, each at a pose.
pub struct Pair<'a> {
    pub cuboid: &'a Cuboid,
    pub pose: Pose,
    pub piece: &'a dyn Shape,
    pub piece_pose: Pose,
}

impl Pair<'_> {
    /// The gap along each axis. The two are apart if any is open. An index means the same axis at any two poses.
    pub fn gaps(&self) -> [Option<Gap>; AXES] {
        self.axes().map(|axis| {
            let [ahead, behind] = [axis?, -axis?].map(|normal| self.gap_along(normal));
            Some(if ahead.width >= behind.width { ahead } else { behind })
        })
    }

    pub fn gap_along(&self, normal: Vec3) -> Gap {
        let radius = (self.pose.rotation.inverse() * normal).abs().dot(self.cuboid.half_extents);
        let local = self.piece_pose.rotation.inverse() * normal;
        let reach = self.piece.as_support_map().map_or(f32::MIN, |piece| piece.local_support_point(local).dot(local));
        Gap { normal, width: (self.pose.translation - self.piece_pose.translation).dot(normal) - radius - reach }
    }

    fn axes(&self) -> [Option<Vec3>; AXES] {
        let mut axes = [None; AXES];
        let piece_edges = match self.piece.as_typed_shape() {
            TypedShape::Cuboid(_) => Vec3::AXES,
            TypedShape::Triangle(triangle) => triangle.edges_scaled_directions().map(Vec3::normalize_or_zero),
            // The only other pieces are the capsules of walkers.
            _ => {
                axes[AXES - 1] = self.nearest_direction();
                [Vec3::Y, Vec3::ZERO, Vec3::ZERO]
            }
        };
        // The normal of a face is across two edges of one shape, so these axes include it.
        let own = Vec3::AXES.map(|edge| self.pose.rotation * edge);
        let edges = [piece_edges.map(|edge| self.piece_pose.rotation * edge), own];
        let edges = edges.as_flattened();
        let pairs = (0..edges.len()).flat_map(|first| (0..first).map(move |second| edges[first].cross(edges[second])));
        for (axis, across) in axes.iter_mut().zip(pairs) {
            *axis = (across.length() > PARALLEL).then(|| across.normalize());
        }
        if let Some(triangle) = self.piece.as_triangle() {
            // All edges of a sliver are nearly parallel, but it still has a face.
            axes[0] = triangle.normal().map(|normal| self.piece_pose.rotation * normal);
        }
        axes
    }

    fn nearest_direction(&self) -> Option<Vec3> {
        let axis = &self.piece.as_capsule()?.segment;
        Some(query::contact(&self.piece_pose, axis, &self.pose, self.cuboid, f32::MAX).ok()??.normal1)
    }
}

/// Calls `visit` with each convex piece of `shape` that may be in `region`, which is in the shape's own frame.
pub fn visit_pieces(shape: &dyn Shape, region: &Aabb, mut visit: impl FnMut(&dyn Shape)) {
    if let Some(mesh) = shape.as_trimesh() {
        mesh.bvh().intersect_aabb(region).for_each(|index| visit(&mesh.triangle(index)));
    } else if shape.compute_local_aabb().intersects(region) {
        visit(shape);
    }
}
