//! Models that animate: a skeleton, a skin, and clips that are written as functions of their phase.

mod gltf;
pub mod hiker;
mod hiker_clips;
mod pose;
pub mod steed;
mod step;

use parry3d::glamx::DVec3;

use crate::sketch::Sketch;
pub use gltf::document;
use pose::Pose;

/// How far above the ground a piece is drawn, in metres. On the ground, a sketch would leave out the soles.
const RAISED: f64 = 1.0;

/// At rest no joint is turned, so a place in the model says all.
pub struct Joint {
    name: String,
    parent: Option<usize>,
    place: DVec3,
}

pub struct Clip {
    name: &'static str,
    seconds: f64,
    /// The poses at even steps from its start to its end.
    keys: Vec<Pose>,
}

/// A corner of a triangle. It follows two joints equally; they may be the same.
pub struct Corner {
    place: DVec3,
    srgb: u32,
    joints: [usize; 2],
}

/// Joint 0 is the root, and joint 1 the trunk: the only one that clips move as well as turn.
#[derive(Default)]
pub struct Rigged {
    joints: Vec<Joint>,
    /// Three for each triangle.
    corners: Vec<Corner>,
    clips: Vec<Clip>,
}

impl Rigged {
    fn joint(&mut self, name: impl Into<String>, parent: Option<usize>, place: DVec3) -> usize {
        self.joints.push(Joint { name: name.into(), parent, place });
        self.joints.len() - 1
    }

    /// Three joints, each the child of the one before.
    fn limb(&mut self, mut parent: usize, suffix: &str, joints: [(&str, DVec3); 3]) -> [usize; 3] {
        joints.map(|(name, place)| {
            parent = self.joint(format!("{name}.{suffix}"), Some(parent), place);
            parent
        })
    }

    /// Adds what `draw` draws. `bind` gives the joints of a vertex from its place.
    fn piece(&mut self, draw: impl FnOnce(&mut Sketch), bind: impl Fn(DVec3) -> [usize; 2]) {
        let mut sketch = Sketch::default();
        sketch.at(DVec3::Y * RAISED, 0.0, draw);
        for (paint, triangles) in sketch.triangles() {
            let places = triangles.iter().flatten().map(|&corner| corner - DVec3::Y * RAISED);
            self.corners.extend(places.map(|place| Corner { place, srgb: paint.srgb, joints: bind(place) }));
        }
    }

    /// Adds a clip with this many `steps`. `pose` is given the pose at rest, and the phase from 0 to 1.
    fn clip(&mut self, name: &'static str, seconds: f64, steps: usize, pose: impl Fn(&mut Pose, f64)) {
        let key = |step: usize| {
            let mut key = Pose::at_rest(&self.joints);
            pose(&mut key, step as f64 / steps as f64);
            key
        };
        let keys = (0..=steps).map(key).collect();
        self.clips.push(Clip { name, seconds, keys });
    }
}

/// One cycle of a sine as `phase` goes from 0 to 1.
fn wave(phase: f64) -> f64 {
    (phase * std::f64::consts::TAU).sin()
}

/// From 0 to 1, with no jolt, as `value` goes from `low` to `high`.
fn ease(low: f64, high: f64, value: f64) -> f64 {
    let t = ((value - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
