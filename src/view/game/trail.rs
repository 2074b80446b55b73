//! The path of a ghost: its feet on each tick.

use parry3d::math::Vec3;

use crate::sim::Gait;

pub struct Trail {
    pub label: String,
    /// The tick of the first of `feet`.
    pub first: usize,
    pub feet: Vec<Vec3>,
    /// For the same ticks; or none, if only the feet are known.
    pub gaits: Vec<Gait>,
    /// Whether this is a recording. The figure then follows the trail, and the simulation is drawn as the ghost.
    pub is_recording: bool,
    /// The radius and the height of its ghost, if they are not the character's.
    pub size: Option<[f32; 2]>,
}

impl Trail {
    pub fn new(label: impl Into<String>, first: usize, feet: Vec<Vec3>) -> Self {
        Self { label: label.into(), first, feet, gaits: Vec::new(), is_recording: false, size: None }
    }

    /// The feet at `tick`, which may lie between two ticks.
    pub fn at(&self, tick: f64) -> Option<Vec3> {
        let along = Some(tick - self.first as f64).filter(|along| *along >= 0.0)?;
        let (from, to) = (self.feet.get(along.floor() as usize)?, self.feet.get(along.ceil() as usize)?);
        Some(from + (to - from) * along.fract() as f32)
    }

    /// The gait at `tick`, where ticks are this many `seconds` long.
    pub fn gait_at(&self, tick: f64, seconds: f32) -> Option<Gait> {
        let along = Some(tick - self.first as f64).filter(|along| *along >= 0.0)?;
        Some(self.gaits.get(along.ceil() as usize)?.earlier((along.ceil() - along) as f32 * seconds))
    }
}
