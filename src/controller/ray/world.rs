//! The two queries that the ray controller makes in a rapier world.

use std::cell::Cell;

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};
use parry3d::query::{self, Ray};
use parry3d::shape::{Shape, TypedShape};
use rapier3d::prelude::{Collider, QueryPipeline};

use super::Waist;
use super::geometry::{self, SEAM};

/// Depths are rounded to this, in metres, so that walking along a wall never seems to go deeper into it.
const DEPTH_RESOLUTION: f32 = 0.0001;

/// Everything solid around a character.
pub struct World<'a> {
    queries: QueryPipeline<'a>,
    /// Kept so that the window can draw the ray that was really cast, right or wrong.
    last_ray: Cell<Option<Ray>>,
}

/// A place where a ray crosses a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Where, in the world.
    pub point: Vec3,
    /// How far that is from the ray's origin, in metres.
    pub distance: f32,
}

/// The deepest place at which a waist is inside something.
pub(super) struct Overlap {
    depth: f32,
    pub triangle: Option<[Vec3; 3]>,
}

impl<'a> World<'a> {
    /// The colliders that pass the filter of `queries`, less its sensors.
    pub fn new(queries: QueryPipeline<'a>) -> Self {
        Self { queries: queries.with_filter(queries.filter.exclude_sensors()), last_ray: Cell::new(None) }
    }

    /// Every place where `ray` crosses a surface, from either side, **in no particular order**.
    pub fn ray_hits(&self, ray: Ray) -> Vec<Hit> {
        self.last_ray.set(Some(ray));
        let mut hits = Vec::new();
        let Some(direction) = ray.dir.try_normalize().filter(|_| ray.origin.is_finite()) else { return hits };
        let ray = Ray::new(ray.origin, direction);
        let mut add = |point: Vec3| hits.push(Hit { point, distance: point.distance(ray.origin) });

        for collider in self.colliders(|bounds| geometry::ray_may_hit(&ray, bounds)) {
            let local = ray.inverse_transform_by(collider.position());
            let near = |bounds: &Aabb| geometry::ray_may_hit(&local, bounds);
            let has_triangles = geometry::visit_triangles(collider.shape(), collider.position(), near, |triangle| {
                if let Some(point) = geometry::ray_crosses(&ray, triangle) {
                    add(point);
                }
            });
            // The inside of a solid shape, such as another character, is nothing to stand on.
            if !has_triangles
                && let Some(far) = collider.shape().cast_local_ray(&local, f32::MAX, true).filter(|&far| far > 0.0)
            {
                add(ray.point_at(far));
            }
        }
        hits
    }

    /// How deep `waist` is in the level, in metres: zero when it is clear, and more the further in it goes.
    pub fn overlap_depth(&self, waist: Waist) -> f32 {
        self.deepest_overlap(waist).map_or(0.0, |overlap| overlap.depth)
    }

    pub(super) fn deepest_overlap(&self, waist: Waist) -> Option<Overlap> {
        let Waist { centre, shape } = waist;
        if !(centre.is_finite() && shape.radius > 0.0 && shape.half_height >= 0.0) {
            return None;
        }
        let mut deepest: Option<Overlap> = None;
        let mut add = |depth: f32, triangle| {
            let depth = (depth / DEPTH_RESOLUTION).round() * DEPTH_RESOLUTION;
            if depth > deepest.as_ref().map_or(0.0, |overlap| overlap.depth) {
                deepest = Some(Overlap { depth, triangle });
            }
        };

        let around = shape.aabb(&Pose::from_translation(centre)).loosened(SEAM);
        for collider in self.colliders(|bounds| bounds.intersects(&around)) {
            visit_depths(waist, &around, collider.shape(), collider.position(), &mut add);
        }
        deepest
    }

    pub(super) fn take_last_ray(&self) -> Option<Ray> {
        self.last_ray.take()
    }

    /// Runs a query whose ray is not to be drawn.
    pub(super) fn without_recording<T>(&self, query: impl FnOnce() -> T) -> T {
        let last_ray = self.last_ray.get();
        let answer = query();
        self.last_ray.set(last_ray);
        answer
    }

    fn colliders(&self, near: impl Fn(&Aabb) -> bool) -> impl Iterator<Item = &'a Collider> {
        let QueryPipeline { bvh, bodies, colliders, filter, .. } = self.queries;
        // Sorted, so that the shape of the tree never decides between two hits at one distance.
        let mut leaves: Vec<u32> = bvh.leaves(move |node| near(&node.aabb())).collect();
        leaves.sort_unstable();
        leaves.into_iter().filter_map(move |leaf| {
            let (collider, handle) = colliders.get_unknown_gen(leaf)?;
            (collider.is_enabled() && filter.test(bodies, handle, collider)).then_some(collider)
        })
    }
}

/// Calls `add` with the depth of `waist` in each part of `shape` that is `around` it, and that part if it is a triangle.
fn visit_depths(
    waist: Waist,
    around: &Aabb,
    shape: &dyn Shape,
    pose: &Pose,
    add: &mut dyn FnMut(f32, Option<[Vec3; 3]>),
) {
    let local = around.transform_by(&pose.inverse());
    let mut add_triangle = |triangle| add(geometry::depth_in_triangle(waist, triangle), Some(triangle));
    let mut add_local = |triangle: [Vec3; 3]| add_triangle(triangle.map(|corner| pose * corner));
    match shape.as_typed_shape() {
        TypedShape::TriMesh(_) | TypedShape::Cuboid(_) => {
            geometry::visit_triangles(shape, pose, |bounds| bounds.intersects(&local), add_triangle);
            add(geometry::depth_inside_box(waist, shape, pose), None);
        }
        TypedShape::Triangle(triangle) => add_local(*triangle.vertices()),
        TypedShape::HeightField(field) => {
            field.map_elements_in_local_aabb(&local, &mut |_, triangle| add_local(*triangle.vertices()))
        }
        TypedShape::Voxels(voxels) => {
            geometry::visit_voxel_faces(voxels, &local, add_local);
            // As deep as in a face that passes through its centre, so that no step on the way out is deeper.
            let cell = voxels.voxel_at_point(pose.inverse_transform_point(waist.centre));
            if voxels.voxel_state(cell).is_some_and(|state| !state.is_empty()) {
                add(waist.shape.radius, None);
            }
        }
        // With the two the other way round, parry misplaces the half space.
        TypedShape::HalfSpace(_) => {
            let contact = query::contact(pose, shape, &Pose::from_translation(waist.centre), &waist.shape, 0.0);
            add(contact.ok().flatten().map_or(0.0, |contact| -contact.dist), None);
        }
        TypedShape::Compound(compound) => {
            for index in compound.bvh().intersect_aabb(&local) {
                let (offset, part) = &compound.shapes()[index as usize];
                visit_depths(waist, around, &**part, &(pose * offset), add);
            }
        }
        _ => {
            let contact =
                || query::contact(&Pose::from_translation(waist.centre), &waist.shape, pose, shape, 0.0).ok()?;
            let depth = geometry::depth_in_upright_capsule(waist, shape, pose).or_else(|| Some(-contact()?.dist));
            add(depth.unwrap_or(0.0), None);
        }
    }
}
