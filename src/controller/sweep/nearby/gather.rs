//! Turns any rapier shape into triangles and convex pieces, relative to the character.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Rotation, Vec3};
use parry3d::shape::{AxisMask, ConvexPolyhedron, Cuboid, Segment, SharedShape, TypedShape, Voxels};
use rapier3d::prelude::ColliderHandle;

use super::super::geometry::{Convex, Facet, Form, unit_normal};
use super::super::state::Position;
use super::meshes::Meshes;
use super::padded;

/// Each face of a box: which it is, its normal, and two directions along it whose cross product is that normal.
const BOX_FACES: [(AxisMask, [Vec3; 3]); 6] = [
    (AxisMask::Y_POS, [Vec3::Y, Vec3::Z, Vec3::X]),
    (AxisMask::Y_NEG, [Vec3::NEG_Y, Vec3::X, Vec3::Z]),
    (AxisMask::X_POS, [Vec3::X, Vec3::Y, Vec3::Z]),
    (AxisMask::X_NEG, [Vec3::NEG_X, Vec3::Z, Vec3::Y]),
    (AxisMask::Z_POS, [Vec3::Z, Vec3::X, Vec3::Y]),
    (AxisMask::Z_NEG, [Vec3::NEG_Z, Vec3::Y, Vec3::X]),
];

/// The pieces around a character, each with the index of the collider that it came from.
#[derive(Default)]
pub struct Pieces {
    pub facets: Vec<(Facet, usize)>,
    pub convexes: Vec<(Convex, usize)>,
}

/// The way from a shape's own frame to the character's.
#[derive(Clone, Copy)]
pub struct Frame {
    pub character: Position,
    /// The collider's place in the world. It may be large, so it stays apart from `pose` until it has cancelled.
    pub base: Vec3,
    /// The shape's pose, relative to `base`.
    pub pose: Pose,
}

impl Frame {
    fn direction(&self, local: Vec3) -> Vec3 {
        if self.pose.rotation == Rotation::IDENTITY { local } else { self.pose.rotation * local }
    }

    fn point(&self, local: Vec3) -> Vec3 {
        self.character.way_to(self.base, self.direction(local) + self.pose.translation)
    }

    fn whole_pose(&self) -> Pose {
        Pose::from_parts(self.point(Vec3::ZERO), self.pose.rotation)
    }

    fn child(&self, pose: &Pose) -> Self {
        Self { pose: self.pose * *pose, ..*self }
    }

    /// A box in the shape's frame that holds `region`.
    fn local_box(&self, region: &Aabb) -> Aabb {
        padded(if self.pose.rotation == Rotation::IDENTITY {
            region.translated(-self.point(Vec3::ZERO))
        } else {
            region.transform_by(&self.whole_pose().inverse())
        })
    }
}

/// Adds the pieces of one collider that meet `region`.
pub struct Gatherer<'a> {
    pub pieces: &'a mut Pieces,
    pub meshes: &'a mut Meshes,
    pub region: Aabb,
    pub collider: ColliderHandle,
    pub source: usize,
}

impl Gatherer<'_> {
    pub fn add_shape(&mut self, shape: &SharedShape, frame: &Frame) {
        let local = frame.local_box(&self.region);
        match shape.as_typed_shape() {
            TypedShape::TriMesh(_) | TypedShape::HeightField(_) => self.add_mesh(shape, frame, &local),
            TypedShape::Cuboid(cuboid) => self.add_box(cuboid, AxisMask::all(), frame, &local),
            TypedShape::Voxels(voxels) => self.add_voxels(voxels, frame, &local),
            TypedShape::Triangle(triangle) => self.add_triangle(*triangle.vertices(), false, frame),
            TypedShape::Ball(ball) => self.add_rod(Segment::new(Vec3::ZERO, Vec3::ZERO), ball.radius, frame),
            TypedShape::Capsule(capsule) => self.add_rod(capsule.segment, capsule.radius, frame),
            TypedShape::Segment(segment) => self.add_rod(*segment, 0.0, frame),
            TypedShape::Polyline(line) => {
                line.bvh().intersect_aabb(&local).for_each(|index| self.add_rod(line.segment(index), 0.0, frame));
            }
            TypedShape::Compound(compound) => {
                for index in compound.bvh().intersect_aabb(&local) {
                    let (pose, part) = &compound.shapes()[index as usize];
                    self.add_shape(part, &frame.child(pose));
                }
            }
            TypedShape::ConvexPolyhedron(hull) => self.add_hull(hull, shape, frame),
            TypedShape::HalfSpace(_) => self.add_convex(Form::Shared(shape.clone()), 0.0, self.region, false, frame),
            _ => {
                let bounds = shape.compute_aabb(&frame.whole_pose());
                self.add_convex(Form::Shared(shape.clone()), Convex::peel(shape).1, bounds, false, frame);
            }
        }
    }

    fn add_mesh(&mut self, shape: &SharedShape, frame: &Frame, local: &Aabb) {
        let near =
            self.meshes.facets(self.collider, shape, local).iter().filter(|facet| facet.bounds.intersects(local));
        self.pieces.facets.extend(near.map(|facet| {
            let [a, b, c] = facet.corners();
            let corners = [frame.point(a), frame.point(b), frame.point(c)];
            (Facet::new(corners, frame.direction(facet.normal), false), self.source)
        }));
    }

    fn add_box(&mut self, cuboid: &Cuboid, faces: AxisMask, frame: &Frame, local: &Aabb) {
        let half = cuboid.half_extents;
        if !cuboid.local_aabb().intersects(local) {
            return;
        }
        for (face, [normal, across, along]) in BOX_FACES {
            let reaches_face = normal.dot(local.mins).max(normal.dot(local.maxs)) >= half.dot(normal.abs());
            if faces.contains(face) && reaches_face {
                let corner = |u: f32, v: f32| frame.point((normal + across * u + along * v) * half);
                let [a, b, c, d] = [corner(-1.0, -1.0), corner(1.0, -1.0), corner(1.0, 1.0), corner(-1.0, 1.0)];
                let halves = [[a, b, c], [a, c, d]].map(|corners| Facet::new(corners, frame.direction(normal), true));
                self.pieces.facets.extend(halves.map(|facet| (facet, self.source)));
            }
        }
        self.add_convex(Form::Cuboid(*cuboid), 0.0, cuboid.aabb(&frame.whole_pose()), true, frame);
    }

    fn add_voxels(&mut self, voxels: &Voxels, frame: &Frame, local: &Aabb) {
        let cuboid = Cuboid::new(voxels.voxel_size() / 2.0);
        for voxel in voxels.voxels_intersecting_local_aabb(local).filter(|voxel| !voxel.state.is_empty()) {
            let frame = frame.child(&Pose::from_translation(voxel.center));
            self.add_box(&cuboid, voxel.state.free_faces(), &frame, &local.translated(-voxel.center));
        }
    }

    fn add_hull(&mut self, hull: &ConvexPolyhedron, shape: &SharedShape, frame: &Frame) {
        let bounds = shape.compute_aabb(&frame.whole_pose());
        if !bounds.intersects(&self.region) {
            return;
        }
        for face in hull.faces() {
            let ring = &hull.vertices_adj_to_face()[face.first_vertex_or_edge as usize..];
            let corner = |index: usize| hull.points()[ring[index] as usize];
            for index in 2..face.num_vertices_or_edges as usize {
                self.add_triangle([corner(0), corner(index - 1), corner(index)], true, frame);
            }
        }
        self.add_convex(Form::Shared(shape.clone()), 0.0, bounds, true, frame);
    }

    fn add_triangle(&mut self, corners: [Vec3; 3], is_skin: bool, frame: &Frame) {
        let Some(normal) = unit_normal(corners) else { return };
        let facet = Facet::new(corners.map(|corner| frame.point(corner)), frame.direction(normal), is_skin);
        if facet.bounds.intersects(&self.region) {
            self.pieces.facets.push((facet, self.source));
        }
    }

    fn add_rod(&mut self, segment: Segment, radius: f32, frame: &Frame) {
        let bounds = Aabb::from_points([frame.point(segment.a), frame.point(segment.b)]).loosened(radius);
        self.add_convex(Form::Segment(segment), radius, bounds, false, frame);
    }

    fn add_convex(&mut self, form: Form, rounding: f32, bounds: Aabb, has_skin: bool, frame: &Frame) {
        if bounds.intersects(&self.region) {
            let convex = Convex { form, pose: frame.whole_pose(), rounding, bounds, has_skin };
            self.pieces.convexes.push((convex, self.source));
        }
    }
}
