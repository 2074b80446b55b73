//! Turns any rapier shape into facets and convex primitives, relative to the origin of the cache's bounds.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::glamx::Mat3;
use parry3d::math::{Pose, Rotation, Vec3};
use parry3d::shape::{AxisMask, ConvexPolyhedron, Cuboid, Segment, SharedShape, TypedShape, Voxels};

use super::primitives::Primitives;
use super::visit_leaves;
use crate::controller::collision::geometry::{
    Convex, ConvexShape, F32x4, Facet, FacetKind, Region, Vec3x4, unit_normal,
};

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

    #[inline(always)]
    fn points(&self, locals: [Vec3; 4]) -> Vec3x4 {
        let turned = if self.pose.rotation == Rotation::IDENTITY {
            locals
        } else {
            locals.map(|local| self.pose.rotation * local)
        };
        Vec3x4::splat(self.base) + (Vec3x4::new(turned) + Vec3x4::splat(self.pose.translation))
    }

    #[inline(always)]
    fn origin(&self) -> Vec3 {
        self.base + self.pose.translation
    }

    #[inline(always)]
    fn whole_pose(&self) -> Pose {
        Pose::from_parts(self.origin(), self.pose.rotation)
    }

    fn child(&self, pose: &Pose) -> Self {
        Self { pose: self.pose * *pose, ..*self }
    }

    /// A box in the shape's frame that holds `region`.
    #[inline(always)]
    fn local_box(&self, region: &Aabb) -> Aabb {
        let local = if self.pose.rotation == Rotation::IDENTITY {
            region.translated(-self.origin())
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
        let region = self.region;
        let local = || frame.local_box(&region);
        match shape.as_typed_shape() {
            TypedShape::TriMesh(mesh) => {
                let (vertices, triangles) = (mesh.vertices(), mesh.indices());
                visit_leaves(mesh.bvh(), &local().into(), |index, _| {
                    let [a, b, c] = triangles[index as usize];
                    let corners = [vertices[a as usize], vertices[b as usize], vertices[c as usize]];
                    self.add_triangle(corners, FacetKind::MeshTriangle(index), frame);
                });
            }
            TypedShape::HeightField(field) => field.map_elements_in_local_aabb(&local(), &mut |index, triangle| {
                self.add_triangle(*triangle.vertices(), FacetKind::MeshTriangle(index), frame);
            }),
            TypedShape::Cuboid(cuboid) => self.add_box(cuboid, AxisMask::all(), frame, &local()),
            TypedShape::Voxels(voxels) => self.add_voxels(voxels, frame, &local()),
            TypedShape::Triangle(triangle) => self.add_triangle(*triangle.vertices(), FacetKind::Triangle, frame),
            TypedShape::Ball(ball) => self.add_capsule(Segment::new(Vec3::ZERO, Vec3::ZERO), ball.radius, frame),
            TypedShape::Capsule(capsule) => self.add_capsule(capsule.segment, capsule.radius, frame),
            TypedShape::Segment(segment) => self.add_capsule(*segment, 0.0, frame),
            TypedShape::Polyline(line) => {
                line.bvh().intersect_aabb(&local()).for_each(|index| self.add_capsule(line.segment(index), 0.0, frame));
            }
            TypedShape::Compound(compound) => {
                for index in compound.bvh().intersect_aabb(&local()) {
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
        // A bit for each axis.
        let (mins, maxs, halves) =
            (F32x4::from_vec3(local.mins, 0.0), F32x4::from_vec3(local.maxs, 0.0), F32x4::from_vec3(half, 1.0));
        if !(mins.le(halves) & maxs.ge(-halves)).all() {
            return;
        }
        let (above, below) = (maxs.ge(halves).bits(), mins.le(-halves).bits());
        let is_turned = frame.pose.rotation != Rotation::IDENTITY;
        let turn = if is_turned { Mat3::from_quat(frame.pose.rotation) } else { Mat3::IDENTITY };
        let (x, y, z) = (turn.x_axis * half.x, turn.y_axis * half.y, turn.z_axis * half.z);
        let wanted = |axis: u32, positive, negative| {
            [above >> axis & 1 == 1 && faces.contains(positive), below >> axis & 1 == 1 && faces.contains(negative)]
        };
        // The top comes first, since that is what a character most often needs.
        self.add_faces(frame, turn.y_axis, [y, z, x], wanted(1, AxisMask::Y_POS, AxisMask::Y_NEG));
        self.add_faces(frame, turn.x_axis, [x, y, z], wanted(0, AxisMask::X_POS, AxisMask::X_NEG));
        self.add_faces(frame, turn.z_axis, [z, x, y], wanted(2, AxisMask::Z_POS, AxisMask::Z_NEG));
        let bounds = Aabb::from_half_extents(frame.origin(), x.abs() + y.abs() + z.abs());
        self.add_convex(ConvexShape::Cuboid(*cuboid), 0.0, bounds, true, frame);
    }

    /// Adds those of two opposite faces of a box that are `wanted`. The three arms go from its centre to its faces.
    #[inline(always)]
    fn add_faces(&mut self, frame: &ShapeFrame, normal: Vec3, [out, across, along]: [Vec3; 3], wanted: [bool; 2]) {
        for (side, wanted) in [(1.0, wanted[0]), (-1.0, wanted[1])] {
            if wanted {
                let aside = Vec3x4::splat(across) * F32x4::new(-side, side, side, -side)
                    + Vec3x4::splat(along) * F32x4::new(-1.0, -1.0, 1.0, 1.0);
                let from_centre = Vec3x4::splat(out * side) + aside;
                let corners = Vec3x4::splat(frame.base) + (from_centre + Vec3x4::splat(frame.pose.translation));
                self.primitives.facets.push(Facet::new(corners, normal * side, FacetKind::SolidFace, self.collider));
            }
        }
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
        let corners = frame.points([a, b, c, c]);
        // The two halves of a quad have the same box, so they are neighbours in the mesh's tree.
        if let FacetKind::MeshTriangle(index) = kind
            && let Some(last) = self.primitives.facets.last_mut().filter(|last| last.collider == self.collider)
            && last.try_merge(corners, index)
        {
            return;
        }
        if let Some(normal) = unit_normal([a, b, c]) {
            self.primitives.facets.push(Facet::new(corners, frame.direction(normal), kind, self.collider));
        }
    }

    fn add_capsule(&mut self, segment: Segment, radius: f32, frame: &ShapeFrame) {
        let bounds = Aabb::from_points([frame.point(segment.a), frame.point(segment.b)]).loosened(radius);
        self.add_convex(ConvexShape::Segment(segment), radius, bounds, false, frame);
    }

    #[inline(always)]
    fn add_convex(&mut self, shape: ConvexShape, rounding: f32, bounds: Aabb, has_facets: bool, frame: &ShapeFrame) {
        let bounds = Region::from(bounds);
        if bounds.intersects(&self.region.into()) {
            let convex =
                Convex { shape, pose: frame.whole_pose(), rounding, bounds, has_facets, collider: self.collider };
            self.primitives.convexes.push(convex);
        }
    }
}
