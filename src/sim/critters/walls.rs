//! Finds the convex parts of a rapier world that come near a box during a tick.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::glamx::DVec3;
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::Ray;
use parry3d::shape::{Shape, TypedShape};
use rapier3d::prelude::{Collider, ColliderHandle, QueryPipeline, RigidBody};

use super::facet::{Facet, FacetShape, Motion};
use crate::sim::world::space::owner;

/// Everything that a query pipeline sees, as it stands at the end of a tick.
pub struct Walls<'a> {
    queries: QueryPipeline<'a>,
    seconds: f32,
    /// Rapier knows only where these are now, so they have a tree of their own, around where they have been.
    moving: Vec<(ColliderHandle, &'a Collider, Motion)>,
    swept: Bvh,
}

impl<'a> Walls<'a> {
    pub fn new(queries: QueryPipeline<'a>, seconds: f32) -> Self {
        let mut walls = Self { queries, seconds, moving: Vec::new(), swept: Bvh::new() };
        for (_, body) in queries.bodies.iter().filter(|(_, body)| !motion_of(body).is_still()) {
            for &handle in body.colliders() {
                let collider = &queries.colliders[handle];
                if walls.is_solid(handle, collider) {
                    walls.moving.push((handle, collider, motion_of(body)));
                }
            }
        }
        let swept = walls.moving.iter().map(|(_, collider, motion)| walls.widened(collider.compute_aabb(), motion));
        walls.swept = Bvh::from_iter(BvhBuildStrategy::Binned, swept.enumerate());
        walls
    }

    /// Replaces `facets` with those that may be within `bounds` at some time of the tick.
    pub fn gather(&self, bounds: &Aabb, facets: &mut Vec<Facet<'a>>) {
        facets.clear();
        let mut add = |handle, collider: &'a Collider, motion, bounds: &Aabb| {
            let is_fixed = collider.parent().is_none() && owner(collider).is_none();
            split(collider.shape(), *collider.position(), bounds, &mut |form, pose| {
                facets.push(Facet { collider: handle, form, pose, motion, is_fixed });
            });
        };
        for index in self.queries.bvh.intersect_aabb(bounds) {
            let Some((collider, handle)) = self.queries.colliders.get_unknown_gen(index) else { continue };
            let body = collider.parent().map(|parent| &self.queries.bodies[parent]);
            if body.is_none_or(|body| motion_of(body).is_still()) && self.is_solid(handle, collider) {
                add(handle, collider, Motion::default(), bounds);
            }
        }
        if !self.moving.is_empty() {
            for index in self.swept.intersect_aabb(bounds) {
                let (handle, collider, motion) = self.moving[index as usize];
                add(handle, collider, motion, &self.widened(*bounds, &motion));
            }
        }
        // Ties between walls must not be broken by the shape of the tree.
        facets.sort_by_key(|facet| facet.collider.into_raw_parts());
    }

    /// Whether a wall other than the `spared` ones lies between two points.
    pub fn is_between(&self, from: DVec3, to: DVec3, spared: &[ColliderHandle]) -> bool {
        let line = Ray::new(from.as_vec3(), (to - from).as_vec3());
        self.queries.intersect_ray(line, 1.0, true).any(|(handle, ..)| !spared.contains(&handle))
    }

    fn is_solid(&self, handle: ColliderHandle, collider: &Collider) -> bool {
        collider.is_enabled()
            && !collider.is_sensor()
            && self.queries.filter.test(self.queries.bodies, handle, collider)
    }

    /// `bounds`, grown by as much as any point of it moves in a tick.
    fn widened(&self, bounds: Aabb, motion: &Motion) -> Aabb {
        let arm = motion.pivot.as_vec3().distance(bounds.center()) + bounds.half_extents().length();
        let (travel, turn) =
            (motion.velocity.as_vec3().abs() * self.seconds, motion.spin.length() as f32 * self.seconds);
        bounds.add_half_extents(travel).loosened((arm + travel.length()) * turn.min(2.0))
    }
}

fn motion_of(body: &RigidBody) -> Motion {
    let pivot = (*body.position() * body.local_center_of_mass()).as_dvec3();
    Motion { pivot, velocity: body.linvel().as_dvec3(), spin: body.angvel().as_dvec3() }
}

/// Calls `part` with the convex parts of `shape` that may be within `bounds`.
fn split<'a>(shape: &'a dyn Shape, pose: Pose, bounds: &Aabb, part: &mut dyn FnMut(FacetShape<'a>, Pose)) {
    let local = || bounds.transform_by(&pose.inverse());
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => part(FacetShape::Cuboid(cuboid.half_extents.as_dvec3()), pose),
        TypedShape::TriMesh(mesh) => {
            for index in mesh.bvh().intersect_aabb(&local()) {
                part(FacetShape::Triangle(mesh.triangle(index).vertices().map(|corner| corner.as_dvec3())), pose);
            }
        }
        TypedShape::Compound(compound) => {
            for index in compound.bvh().intersect_aabb(&local()) {
                let (offset, child) = &compound.shapes()[index as usize];
                split(&**child, pose * *offset, bounds, part);
            }
        }
        _ => part(FacetShape::Other(shape), pose),
    }
}
