//! The state that a frame draws, interpolated between two ticks.

use parry3d::math::{Pose, Vec3};

use crate::level::Level;
use crate::sim::{Body, Frame, Simulation};

#[derive(Clone, Copy)]
pub struct RenderState<'a> {
    pub level: &'a Level,
    /// The world as it is at `latest`.
    pub simulation: &'a Simulation,
    pub latest: &'a Frame,
    previous: &'a Frame,
    /// The interpolation factor: 0 at `previous`, and 1 at `latest`.
    alpha: f32,
    /// Where the player is drawn.
    pub feet: Vec3,
}

impl<'a> RenderState<'a> {
    pub fn between(
        level: &'a Level,
        simulation: &'a Simulation,
        (previous, latest): (&'a Frame, &'a Frame),
        alpha: f32,
    ) -> Self {
        Self { level, simulation, latest, previous, alpha, feet: blend(previous.feet, latest.feet, alpha) }
    }

    /// The number of the tick, with its fraction.
    pub fn tick(&self) -> f64 {
        self.previous.tick as f64 + (self.latest.tick - self.previous.tick) as f64 * f64::from(self.alpha)
    }

    /// The offset of the drawn player from its position at `latest`.
    pub fn lag(&self) -> Vec3 {
        (self.previous.feet - self.latest.feet) * (1.0 - self.alpha)
    }

    /// The interpolated pose of a body of `latest`.
    pub fn pose_of(&self, body: &Body) -> Pose {
        let found = self.previous.bodies.binary_search_by_key(&body.id, |previous| previous.id);
        let previous =
            found.ok().map(|index| &self.previous.bodies[index]).filter(|previous| previous.name == body.name);
        let previous = previous.unwrap_or(body);
        let rotation = previous.rotation.slerp(body.rotation, self.alpha);
        Pose::from_parts(blend(previous.position, body.position, self.alpha), rotation)
    }
}

/// Like `lerp`, but with no rounding jitter when the two ends are the same point far from the origin.
fn blend(from: Vec3, to: Vec3, alpha: f32) -> Vec3 {
    to + (from - to) * (1.0 - alpha)
}
