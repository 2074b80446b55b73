//! Platforms. Where one is depends on the time alone, so it never drifts and is the same at any tick rate.

use std::sync::Arc;

use parry3d::math::{Pose, Vec3};

use super::World;
use super::bodies::{BodyRecord, upright};
use crate::level;
use crate::sim::{BodyId, BodyKind};

/// Added to the time of a blink, in seconds, so that rounding never moves a change to the next tick.
const TIME_SLACK: f64 = 1e-9;

#[derive(Clone)]
pub struct Platform {
    pub id: BodyId,
    pub plan: Arc<level::Platform>,
    /// How far along the path each of its points is, in metres.
    distances: Arc<[f64]>,
}

impl Platform {
    /// Adds a platform's body to the world.
    pub fn spawn(world: &mut World, plan: &level::Platform) -> Self {
        let pose = upright(plan.path[0], plan.yaw);
        let record = BodyRecord::new(plan.name.as_str(), BodyKind::Platform, pose);
        let id = world.add_solid_body(record, plan.shape.clone(), pose);
        if let Some(collider) = world.bodies[id].collider {
            world.space.set_offering(collider, plan.offers_reference);
        }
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

    /// How far along its path it is. It goes out, pauses, comes back and pauses again.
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
fn bounding_radius(plan: &level::Platform) -> f32 {
    plan.shape.compute_local_aabb().half_extents().length()
}

/// No point of a platform is faster than this, in m/s.
pub fn top_speed_of(plan: &level::Platform) -> f32 {
    (if plan.path.len() > 1 { plan.speed } else { 0.0 }) + plan.spin.abs().to_radians() * bounding_radius(plan)
}

/// Moves every platform to where the clock puts it.
pub fn advance(world: &mut World, platforms: &[Platform]) {
    let (time, seconds) = (world.clock.time(), world.seconds());
    for platform in platforms {
        let record = &mut world.bodies[platform.id];
        record.move_to(platform.pose_at(time), seconds);
        if let Some(collider) = record.collider {
            world.space.move_kinematic(collider, record.before, record.pose, seconds);
            world.space.set_solid(collider, platform.is_solid_at(time));
        }
        world.sync_followers(platform.id);
    }
}

/// Puts every platform where the clock says, after the clock has been set. Their recorded velocities stay as they are.
pub fn restore(world: &mut World, platforms: &[Platform]) {
    let time = world.clock.time();
    for platform in platforms {
        let (record, pose) = (&mut world.bodies[platform.id], platform.pose_at(time));
        record.before = pose;
        record.pose = pose;
        if let Some(collider) = record.collider {
            world.space.move_kinematic(collider, pose, pose, 1.0);
            world.space.set_solid(collider, platform.is_solid_at(time));
        }
    }
}
