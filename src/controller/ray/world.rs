//! The two queries that the ray controller makes in a rapier world.

use std::cell::Cell;

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};
use parry3d::query::{self, Ray};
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
            let has_triangles = geometry::visit_triangles(collider, near, |triangle| {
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

        let pose = Pose::from_translation(centre);
        let around = shape.aabb(&pose).loosened(SEAM);
        for collider in self.colliders(|bounds| bounds.intersects(&around)) {
            let local = around.transform_by(&collider.position().inverse());
            let near = |bounds: &Aabb| bounds.intersects(&local);
            let has_triangles = geometry::visit_triangles(collider, near, |triangle| {
                add(geometry::depth_in_triangle(waist, triangle), Some(triangle));
            });
            if has_triangles {
                add(geometry::depth_inside_box(waist, collider), None);
            } else if let Some(depth) = geometry::depth_in_upright_capsule(waist, collider) {
                add(depth, None);
            } else if let Ok(Some(contact)) = query::contact(&pose, &shape, collider.position(), collider.shape(), 0.0)
            {
                add(-contact.dist, None);
            }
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
