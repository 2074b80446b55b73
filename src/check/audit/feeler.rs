//! The few questions that the audit asks of the level's geometry.

use parry3d::math::{Pose, Vec3};
use parry3d::query::Ray;
use parry3d::shape::Capsule;
use rapier3d::prelude::QueryPipeline;

use super::gauge::Gauge;
use crate::sim::Simulation;

/// A ray starts this far off a surface so as not to hit it, in metres: above `f32` rounding at 100 km.
pub const CLEARANCE: f32 = 0.01;

pub struct Feeler<'a>(QueryPipeline<'a>);

/// Where a ray met the level.
#[derive(Clone, Copy)]
pub struct Ground {
    pub point: Vec3,
    /// Of the side that faces up.
    pub normal: Vec3,
}

impl Ground {
    /// In degrees.
    pub fn slope(&self) -> f32 {
        self.normal.y.min(1.0).acos().to_degrees()
    }
}

impl<'a> Feeler<'a> {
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
    pub fn is_between(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        length > 0.0 && self.0.cast_ray(&Ray::new(from, direction), length, false).is_some()
    }

    /// Whether the character could stand at `feet`. What it can step onto is not in its way.
    pub fn has_room(&self, feet: Vec3, gauge: &Gauge) -> bool {
        let top = gauge.height - gauge.radius;
        let bottom = (gauge.step_height + gauge.radius).min(top);
        let body = Capsule::new(Vec3::Y * bottom, Vec3::Y * top, gauge.radius - CLEARANCE.min(gauge.radius / 2.0));
        !self.is_between(feet + Vec3::Y * CLEARANCE, feet + Vec3::Y * top)
            && self.0.intersect_shape(Pose::from_translation(feet + Vec3::Y * CLEARANCE), &body).next().is_none()
    }
}
