//! Ray casts, overlap tests and distances against the level's fixed geometry.

use std::cell::Cell;

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{self, Ray, ShapeCastOptions};
use parry3d::shape::{Capsule, Triangle};

use super::params::BotParams;
use crate::level::{Solid, Surface};

/// A ray starts this far off a surface so as not to hit it, in metres: above `f32` rounding at 100 km.
pub const CLEARANCE: f32 = 0.01;

/// A contact whose normal is within 2.5° of its triangle's is on the face: the cosine of that angle.
const ON_FACE: f32 = 0.999;

pub struct LevelQuery {
    solids: Vec<Solid>,
    bvh: Bvh,
    params: BotParams,
}

/// Where a ray met the level.
#[derive(Clone, Copy)]
pub struct Hit {
    pub point: Vec3,
    /// The normal of the side that the ray came from.
    pub normal: Vec3,
    pub distance: f32,
    pub surface: Surface,
}

/// The point of one triangle that is nearest to the character's capsule.
#[derive(Clone, Copy)]
pub struct Contact {
    pub point: Vec3,
    /// From the point toward the capsule.
    pub normal: Vec3,
    /// Negative where they overlap.
    pub gap: f32,
    /// False on an edge or a corner.
    pub is_on_face: bool,
}

/// The slope of a surface with this `normal`, in degrees. That of an overhang is over 90.
pub fn slope_of(normal: Vec3) -> f32 {
    normal.y.clamp(-1.0, 1.0).acos().to_degrees()
}

impl LevelQuery {
    pub fn new(solids: &[Solid], params: BotParams) -> Self {
        let boxes: Vec<Aabb> = solids.iter().map(|solid| solid.shape.compute_aabb(&solid.pose)).collect();
        Self { solids: solids.to_vec(), bvh: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes), params }
    }

    /// The first thing under `point`, at most `reach` metres down.
    pub fn below(&self, point: Vec3, reach: f32) -> Option<Hit> {
        self.cast_ray(Ray::new(point, Vec3::NEG_Y), reach, |_| true)
    }

    /// The first thing that stops the character, at most `reach` metres along a unit `direction`.
    pub fn obstacle(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        self.cast_ray(Ray::new(from, direction), reach, |solid| self.stops_the_body(solid))
    }

    pub fn is_over_nothing(&self, point: Vec3) -> bool {
        self.below(point, f32::MAX).is_none()
    }

    /// Whether the straight line between two points goes through a surface that stops the character.
    pub fn is_blocked(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        length > 0.0 && self.obstacle(from, direction, length).is_some()
    }

    /// Whether the character could stand at `feet`. Obstacles below the step height are ignored.
    pub fn has_room(&self, feet: Vec3) -> bool {
        let BotParams { radius, height, step_height, .. } = self.params;
        let top = height - radius;
        let bottom = (step_height + radius).min(top);
        let body = Capsule::new(Vec3::Y * bottom, Vec3::Y * top, radius - CLEARANCE.min(radius / 2.0));
        let pose = Pose::from_translation(feet + Vec3::Y * CLEARANCE);
        let overlaps = |solid: &Solid| {
            query::intersection_test(&solid.pose, &*solid.shape, &pose, &body).is_ok_and(|test| test.intersecting)
        };
        !self.is_blocked(pose.translation, feet + Vec3::Y * top)
            && !self.solids_in(&body.aabb(&pose)).filter(|solid| self.stops_the_body(solid)).any(overlaps)
    }

    /// Whether the character's capsule, at `feet`, can be moved by `offset` and touch nothing.
    pub fn is_sweep_clear(&self, feet: Vec3, offset: Vec3) -> bool {
        let (body, pose) = (self.capsule(), Pose::from_translation(feet));
        let swept = body.aabb(&pose).merged(&body.aabb(&Pose::from_translation(feet + offset)));
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        self.solids_in(&swept).all(|solid| {
            let hit = query::cast_shapes(&solid.pose, Vec3::ZERO, &*solid.shape, &pose, offset, &body, options);
            hit.is_ok_and(|hit| hit.is_none())
        })
    }

    /// A contact for each triangle that is within `reach` of the character's capsule at `feet`.
    pub fn contacts(&self, feet: Vec3, reach: f32) -> Vec<Contact> {
        self.contacts_of(&self.capsule(), feet, reach)
    }

    /// The same for any capsule.
    pub fn contacts_of(&self, body: &Capsule, feet: Vec3, reach: f32) -> Vec<Contact> {
        let contact = |(triangle, _): (Triangle, Surface)| {
            // Measured from the feet, so that a level far from the origin is measured as finely.
            let triangle = Triangle::new(triangle.a - feet, triangle.b - feet, triangle.c - feet);
            let (face, here) = (triangle.normal()?, Pose::IDENTITY);
            let found = query::contact(&here, &triangle, &here, &body.segment, body.radius + reach).ok()??;
            let (normal, gap) = (found.normal1, found.dist - body.radius);
            Some(Contact { point: feet + found.point1, normal, gap, is_on_face: normal.dot(face).abs() >= ON_FACE })
        };
        self.triangles_in(body.aabb(&Pose::from_translation(feet)).loosened(reach)).filter_map(contact).collect()
    }

    /// The height of what a character at `feet` stands on. On an edge, that is above its feet.
    pub fn footing(&self, feet: Vec3) -> f32 {
        let below = self.contacts(feet, 3.0 * CLEARANCE).into_iter().filter(|contact| contact.normal.y > 0.0);
        below.max_by(|a, b| a.normal.y.total_cmp(&b.normal.y)).map_or(feet.y, |contact| contact.point.y)
    }

    /// The triangles that may reach into `region`.
    pub fn triangles_in(&self, region: Aabb) -> impl Iterator<Item = (Triangle, Surface)> {
        let triangles_of = move |solid: &Solid| {
            // A mesh is in world space already.
            let triangles: Vec<Triangle> = match solid.shape.as_trimesh() {
                Some(mesh) => mesh.bvh().intersect_aabb(&region).map(|index| mesh.triangle(index)).collect(),
                None => solid.triangles().collect(),
            };
            triangles.into_iter().zip(std::iter::repeat(solid.surface))
        };
        self.solids_in(&region).collect::<Vec<_>>().into_iter().flat_map(triangles_of)
    }

    fn capsule(&self) -> Capsule {
        let BotParams { radius, height, .. } = self.params;
        Capsule::new(Vec3::Y * radius, Vec3::Y * (height - radius), radius)
    }

    fn stops_the_body(&self, solid: &Solid) -> bool {
        !(solid.surface.one_way && self.params.is_sweep)
    }

    fn solids_in<'a>(&'a self, region: &Aabb) -> impl Iterator<Item = &'a Solid> + use<'a> {
        let region = *region;
        self.bvh.leaves(move |node| node.aabb().intersects(&region)).map(|index| &self.solids[index as usize])
    }

    fn cast_ray(&self, ray: Ray, reach: f32, counts: impl Fn(&Solid) -> bool) -> Option<Hit> {
        let nearest = Cell::new(None);
        self.bvh.cast_ray(&ray, reach, |index, reach| {
            let solid = Some(&self.solids[index as usize]).filter(|solid| counts(solid))?;
            let hit = solid.shape.cast_ray_and_get_normal(&solid.pose, &ray, reach, false)?;
            let (distance, normal) = (hit.time_of_impact, hit.normal * -hit.normal.dot(ray.dir).signum());
            nearest.set(Some(Hit { point: ray.point_at(distance), normal, distance, surface: solid.surface }));
            Some(distance)
        });
        nearest.get()
    }
}
