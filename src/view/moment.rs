//! The instant that a picture shows, which lies between two ticks.

use parry3d::math::{Pose, Vec3};

use crate::level::Level;
use crate::sim::{Body, Frame, Simulation};

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub level: &'a Level,
    /// The world as it is at `latest`.
    pub simulation: &'a Simulation,
    pub latest: &'a Frame,
    earlier: &'a Frame,
    /// How far the instant is from `earlier` to `latest`.
    share: f32,
    /// Where the player is drawn.
    pub feet: Vec3,
}

impl<'a> Moment<'a> {
    pub fn between(
        level: &'a Level,
        simulation: &'a Simulation,
        (earlier, latest): (&'a Frame, &'a Frame),
        share: f32,
    ) -> Self {
        Self { level, simulation, latest, earlier, share, feet: blend(earlier.feet, latest.feet, share) }
    }

    /// The number of the tick, with its fraction.
    pub fn tick(&self) -> f64 {
        self.earlier.tick as f64 + (self.latest.tick - self.earlier.tick) as f64 * f64::from(self.share)
    }

    /// How far the player is from where it will be at `latest`.
    pub fn lag(&self) -> Vec3 {
        (self.earlier.feet - self.latest.feet) * (1.0 - self.share)
    }

    /// Where a body of `latest` is at this instant.
    pub fn pose_of(&self, body: &Body) -> Pose {
        let found = self.earlier.bodies.binary_search_by_key(&body.id, |earlier| earlier.id);
        let earlier = found.ok().map(|index| &self.earlier.bodies[index]).filter(|earlier| earlier.name == body.name);
        let earlier = earlier.unwrap_or(body);
        let rotation = earlier.rotation.slerp(body.rotation, self.share);
        Pose::from_parts(blend(earlier.position, body.position, self.share), rotation)
    }
}

/// Unlike `lerp`, it does not wobble when the two ends are the same point far from the origin.
fn blend(from: Vec3, to: Vec3, share: f32) -> Vec3 {
    to + (from - to) * (1.0 - share)
}
