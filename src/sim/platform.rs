//! Platforms. Where one is depends on the time alone, so it never drifts and is the same at any tick rate.

use std::sync::Arc;

use parry3d::math::{Pose, Vec3};

use super::body::upright;
use super::{BodyId, Simulation};
use crate::level;

/// Added to the time of a blink, in seconds, so that rounding never moves a change to the next tick.
const TIME_SLACK: f64 = 1e-9;

#[derive(Clone)]
pub(super) struct Platform {
    pub id: BodyId,
    pub plan: Arc<level::Platform>,
    /// How far along the path each of its points is, in metres.
    distances: Arc<[f64]>,
}

impl Platform {
    pub fn new(id: BodyId, plan: &level::Platform) -> Self {
        let legs = plan.path.windows(2).map(|leg| leg[0].as_dvec3().distance(leg[1].as_dvec3()));
        let distances = [0.0].into_iter().chain(legs).scan(0.0, |sum, leg| {
            *sum += leg;
            Some(*sum)
        });
        Self { id, plan: Arc::new(plan.clone()), distances: distances.collect() }
    }

    pub fn pose_at(&self, time: f64) -> Pose {
        let yaw = (f64::from(self.plan.yaw) + f64::from(self.plan.spin) * time) % 360.0;
        upright(self.point_at(self.distance_at(time)), yaw as f32)
    }

    pub fn is_solid_at(&self, time: f64) -> bool {
        self.plan.blink.is_none_or(|[solid, gone]| (time + TIME_SLACK) % (solid + gone) < solid)
    }

    /// It goes out, rests, comes back and rests again.
    fn distance_at(&self, time: f64) -> f64 {
        let (length, speed) = (self.distances[self.distances.len() - 1], f64::from(self.plan.speed));
        if length == 0.0 || speed == 0.0 {
            return 0.0;
        }
        let one_way = length + self.plan.pause * speed;
        let gone = (time * speed) % (2.0 * one_way);
        if gone < one_way { gone.min(length) } else { (length - (gone - one_way)).max(0.0) }
    }

    fn point_at(&self, distance: f64) -> Vec3 {
        let (path, next) = (&self.plan.path, self.distances.partition_point(|&passed| passed <= distance));
        let Some(&end) = self.distances.get(next) else { return path[path.len() - 1] };
        let start = self.distances[next - 1];
        path[next - 1].as_dvec3().lerp(path[next].as_dvec3(), (distance - start) / (end - start)).as_vec3()
    }
}

/// No point of a platform is further from its centre than this, in metres.
fn reach_of(plan: &level::Platform) -> f32 {
    plan.shape.compute_local_aabb().half_extents().length()
}

/// No point of a platform is faster than this, in m/s.
pub(super) fn top_speed_of(plan: &level::Platform) -> f32 {
    (if plan.path.len() > 1 { plan.speed } else { 0.0 }) + plan.spin.abs().to_radians() * reach_of(plan)
}

impl Simulation {
    pub(super) fn move_platforms(&mut self) {
        let (time, seconds) = (self.time(), self.rate.seconds_per_tick());
        for platform in &self.platforms {
            let record = &mut self.bodies[platform.id];
            record.move_to(platform.pose_at(time), seconds);
            if let Some(collider) = record.collider {
                self.space.sweep(collider, record.before, record.pose, seconds);
                self.space.set_solid(collider, platform.is_solid_at(time));
            }
        }
    }

    pub(super) fn is_solid(&self, id: BodyId) -> bool {
        self.bodies[id].collider.is_none_or(|collider| self.space.collider(collider).is_enabled())
    }
}
