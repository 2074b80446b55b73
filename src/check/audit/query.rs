//! Ray casts and overlap tests against the level's fixed geometry.

use parry3d::math::{Pose, Vec3};
use parry3d::query::Ray;
use parry3d::shape::Capsule;
use rapier3d::prelude::QueryPipeline;

use super::params::BotParams;
use crate::sim::Simulation;

/// A ray starts this far off a surface so as not to hit it, in metres: above `f32` rounding at 100 km.
pub const CLEARANCE: f32 = 0.01;

pub struct LevelQuery<'a>(QueryPipeline<'a>);

/// Where a ray met the level.
#[derive(Clone, Copy)]
pub struct Ground {
    pub point: Vec3,
    /// The normal of the side that faces up.
    pub normal: Vec3,
}

impl Ground {
    /// In degrees.
    pub fn slope(&self) -> f32 {
        self.normal.y.min(1.0).acos().to_degrees()
    }
}

impl<'a> LevelQuery<'a> {
    pub fn of(simulation: &'a Simulation) -> Self {
        Self(simulation.scenery())
    }

    /// The first thing under `point`, at most `reach` metres down.
    pub fn below(&self, point: Vec3, reach: f32) -> Option<Ground> {
        let ray = Ray::new(point, Vec3::NEG_Y);
        let (_, hit) = self.0.cast_ray_and_get_normal(&ray, reach, false)?;
        Some(Ground { point: ray.point_at(hit.time_of_impact), normal: hit.normal * hit.normal.y.signum() })
    }

    pub fn is_over_nothing(&self, point: Vec3) -> bool {
        self.below(point, f32::MAX).is_none()
    }

    /// Whether the straight line between two points goes through a surface.
    pub fn is_blocked(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        length > 0.0 && self.0.cast_ray(&Ray::new(from, direction), length, false).is_some()
    }

    /// Whether the character could stand at `feet`. Obstacles below the step height are ignored.
    pub fn has_room(&self, feet: Vec3, params: &BotParams) -> bool {
        let top = params.height - params.radius;
        let bottom = (params.step_height + params.radius).min(top);
        let body = Capsule::new(Vec3::Y * bottom, Vec3::Y * top, params.radius - CLEARANCE.min(params.radius / 2.0));
        !self.is_blocked(feet + Vec3::Y * CLEARANCE, feet + Vec3::Y * top)
            && self.0.intersect_shape(Pose::from_translation(feet + Vec3::Y * CLEARANCE), &body).next().is_none()
    }
}
