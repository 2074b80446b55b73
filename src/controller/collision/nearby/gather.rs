//! Turns any rapier shape into facets and convex primitives, relative to the origin of the cache's bounds.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::glamx::Mat3;
use parry3d::math::{Pose, Rotation, Vec3};
use parry3d::shape::{AxisMask, ConvexPolyhedron, Cuboid, Segment, SharedShape, TypedShape, Voxels};

use super::primitives::Primitives;
use super::visit_leaves;
use crate::controller::collision::geometry::{Convex, ConvexShape, Facet, FacetKind, Region, unit_normal};

/// Each axis of a box, the vertical one first, and its two faces.
const BOX_FACES: [(usize, [AxisMask; 2]); 3] = [
    (1, [AxisMask::Y_POS, AxisMask::Y_NEG]),
    (0, [AxisMask::X_POS, AxisMask::X_NEG]),
    (2, [AxisMask::Z_POS, AxisMask::Z_NEG]),
];

/// The transform from a shape's own frame to the cache's.
#[derive(Clone, Copy)]
pub struct ShapeFrame {
    /// From the cache's origin to the collider. It may be large, so it is added last, when it cancels.
    pub base: Vec3,
    /// The shape's pose, relative to `base`.
    pub pose: Pose,
}

impl ShapeFrame {
    fn direction(&self, local: Vec3) -> Vec3 {
        if self.pose.rotation == Rotation::IDENTITY { local } else { self.pose.rotation * local }
    }

    fn point(&self, local: Vec3) -> Vec3 {
        self.base + (self.direction(local) + self.pose.translation)
    }

    fn whole_pose(&self) -> Pose {
        Pose::from_parts(self.point(Vec3::ZERO), self.pose.rotation)
    }

    fn child(&self, pose: &Pose) -> Self {
        Self { pose: self.pose * *pose, ..*self }
    }

    /// A box in the shape's frame that holds `region`.
    fn local_box(&self, region: &Aabb) -> Aabb {
        let local = if self.pose.rotation == Rotation::IDENTITY {
            region.translated(-self.point(Vec3::ZERO))
        } else {
            region.transform_by(&self.whole_pose().inverse())
        };
        Region::from(local).padded().aabb()
    }
}

/// Adds the primitives of one collider that intersect `region`.
pub struct Gatherer<'a> {
    pub primitives: &'a mut Primitives,
    pub region: Aabb,
    /// The index of that collider among the nearby ones.
    pub collider: u32,
}

impl Gatherer<'_> {
    pub fn add_shape(&mut self, shape: &SharedShape, frame: &ShapeFrame) {
        let local = frame.local_box(&self.region);
        match shape.as_typed_shape() {
            TypedShape::TriMesh(mesh) => {
                let (vertices, triangles) = (mesh.vertices(), mesh.indices());
                visit_leaves(mesh.bvh(), &local.into(), |index, _| {
                    let [a, b, c] = triangles[index as usize];
                    let corners = [vertices[a as usize], vertices[b as usize], vertices[c as usize]];
                    self.add_triangle(corners, FacetKind::MeshTriangle(index), frame);
                });
            }
            TypedShape::HeightField(field) => field.map_elements_in_local_aabb(&local, &mut |index, triangle| {
                self.add_triangle(*triangle.vertices(), FacetKind::MeshTriangle(index), frame);
            }),
            TypedShape::Cuboid(cuboid) => self.add_box(cuboid, AxisMask::all(), frame, &local),
            TypedShape::Voxels(voxels) => self.add_voxels(voxels, frame, &local),
            TypedShape::Triangle(triangle) => self.add_triangle(*triangle.vertices(), FacetKind::Triangle, frame),
            TypedShape::Ball(ball) => self.add_capsule(Segment::new(Vec3::ZERO, Vec3::ZERO), ball.radius, frame),
            TypedShape::Capsule(capsule) => self.add_capsule(capsule.segment, capsule.radius, frame),
            TypedShape::Segment(segment) => self.add_capsule(*segment, 0.0, frame),
            TypedShape::Polyline(line) => {
                line.bvh().intersect_aabb(&local).for_each(|index| self.add_capsule(line.segment(index), 0.0, frame));
            }
            TypedShape::Compound(compound) => {
                for index in compound.bvh().intersect_aabb(&local) {
                    let (pose, part) = &compound.shapes()[index as usize];
                    self.add_shape(part, &frame.child(pose));
                }
            }
            TypedShape::ConvexPolyhedron(hull) => self.add_hull(hull, shape, frame),
            TypedShape::HalfSpace(_) => {
                self.add_convex(ConvexShape::Shared(shape.clone()), 0.0, self.region, false, frame)
            }
            _ => {
                let bounds = shape.compute_aabb(&frame.whole_pose());
                self.add_convex(
                    ConvexShape::Shared(shape.clone()),
                    Convex::split_rounding(shape).1,
                    bounds,
                    false,
                    frame,
                );
            }
        }
    }

    fn add_box(&mut self, cuboid: &Cuboid, faces: AxisMask, frame: &ShapeFrame, local: &Aabb) {
        let half = cuboid.half_extents;
        if !cuboid.local_aabb().intersects(local) {
            return;
        }
        let turn = Mat3::from_quat(frame.pose.rotation);
        let (base, centre) = (frame.base, frame.pose.translation);
        let (turns, halves) = ([turn.x_axis, turn.y_axis, turn.z_axis], half.to_array());
        let mut add_face = |axis: usize, side: f32| {
            let arm = |axis: usize| turns[axis % 3] * halves[axis % 3];
            let (out, across, along) = (arm(axis) * side, arm(axis + 1) * side, arm(axis + 2));
            let corner = |aside: Vec3| base + (out + aside + centre);
            let corners =
                [corner(-across - along), corner(across - along), corner(across + along), corner(along - across)];
            self.primitives.facets.push(Facet::new(corners, turns[axis] * side, FacetKind::SolidFace, self.collider));
        };
        for (axis, [positive, negative]) in BOX_FACES {
            if faces.contains(positive) && local.maxs.to_array()[axis] >= halves[axis] {
                add_face(axis, 1.0);
            }
            if faces.contains(negative) && local.mins.to_array()[axis] <= -halves[axis] {
                add_face(axis, -1.0);
            }
        }
        let bounds = Aabb::from_half_extents(base + centre, turn.abs() * half);
        self.add_convex(ConvexShape::Cuboid(*cuboid), 0.0, bounds, true, frame);
    }

    fn add_voxels(&mut self, voxels: &Voxels, frame: &ShapeFrame, local: &Aabb) {
        let cuboid = Cuboid::new(voxels.voxel_size() / 2.0);
        for voxel in voxels.voxels_intersecting_local_aabb(local).filter(|voxel| !voxel.state.is_empty()) {
            let frame = frame.child(&Pose::from_translation(voxel.center));
            self.add_box(&cuboid, voxel.state.free_faces(), &frame, &local.translated(-voxel.center));
        }
    }

    fn add_hull(&mut self, hull: &ConvexPolyhedron, shape: &SharedShape, frame: &ShapeFrame) {
        let bounds = shape.compute_aabb(&frame.whole_pose());
        if !bounds.intersects(&self.region) {
            return;
        }
        for face in hull.faces() {
            let vertices = &hull.vertices_adj_to_face()[face.first_vertex_or_edge as usize..];
            let corner = |index: usize| hull.points()[vertices[index] as usize];
            for index in 2..face.num_vertices_or_edges as usize {
                self.add_triangle([corner(0), corner(index - 1), corner(index)], FacetKind::SolidFace, frame);
            }
        }
        self.add_convex(ConvexShape::Shared(shape.clone()), 0.0, bounds, true, frame);
    }

    #[inline]
    fn add_triangle(&mut self, [a, b, c]: [Vec3; 3], kind: FacetKind, frame: &ShapeFrame) {
        if let Some(normal) = unit_normal([a, b, c]) {
            let (a, b, c) = (frame.point(a), frame.point(b), frame.point(c));
            self.primitives.facets.push(Facet::new([a, b, c, c], frame.direction(normal), kind, self.collider));
        }
    }

    fn add_capsule(&mut self, segment: Segment, radius: f32, frame: &ShapeFrame) {
        let bounds = Aabb::from_points([frame.point(segment.a), frame.point(segment.b)]).loosened(radius);
        self.add_convex(ConvexShape::Segment(segment), radius, bounds, false, frame);
    }

    fn add_convex(&mut self, shape: ConvexShape, rounding: f32, bounds: Aabb, has_facets: bool, frame: &ShapeFrame) {
        if bounds.intersects(&self.region) {
            let convex =
                Convex { shape, pose: frame.whole_pose(), rounding, bounds, has_facets, collider: self.collider };
            self.primitives.convexes.push(convex);
        }
    }
}
