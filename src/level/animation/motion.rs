//! A clip in a role, and what is measured of it so that it can be played in step with a walker.

use parry3d::glamx::Affine3A;
use parry3d::math::Vec3;

use super::{Influence, Playback, Rig, Role};

/// How many poses of a clip are measured.
const SAMPLES: usize = 64;

/// A vertex this close to the lowest that any gets in a clip is on the ground, as a fraction of the model's height.
const CONTACT: f32 = 0.01;

/// A clip whose feet travel less than this in one cycle marks time, as a fraction of the model's height.
const SHORTEST_STRIDE: f32 = 0.1;

/// A jump that sinks by more than this before it rises has a wind-up, as a fraction of the model's height.
const WIND_UP: f32 = 0.02;

#[derive(Clone, Copy, Debug)]
pub struct Motion {
    /// The index of the clip.
    pub clip: usize,
    /// What the clip was made for. It may stand in for another role.
    pub made_for: Role,
    /// How far the ground passes under the feet in one cycle, in the model's space. It points the way the model faces.
    pub stride: Option<Vec3>,
    /// The phase at which it starts: where a jump leaves the ground, or where the left foot is foremost.
    pub start: f32,
    /// Root motion: how far the clip moves the whole model. It is taken out, as the simulation does the moving.
    pub root_motion: Vec3,
}

/// What a clip is measured on.
pub(super) struct Markers<'a> {
    pub rig: &'a Rig,
    pub trunk: usize,
    pub height: f32,
    /// Some of the lowest vertices.
    pub soles: Vec<(Vec3, Influence)>,
}

impl Markers<'_> {
    pub fn measure(&self, clip: usize, made_for: Role) -> Motion {
        let joints_at = |sample: usize| {
            let mut pose = self.rig.rest_pose();
            self.rig.clips[clip].apply(sample as f32 / SAMPLES as f32, &mut pose);
            self.rig.to_model_space(&pose)
        };
        let trunk_at = |sample| Vec3::from(joints_at(sample)[self.trunk].translation);
        let mut motion =
            Motion { clip, made_for, stride: None, start: 0.0, root_motion: trunk_at(SAMPLES) - trunk_at(0) };
        if made_for.playback() == Playback::Once && made_for != Role::Mantle {
            motion.root_motion.y = 0.0;
        }
        match made_for {
            Role::Jump => {
                let heights: Vec<f32> = (0..SAMPLES * 2 / 3).map(|sample| trunk_at(sample).y).collect();
                let lowest = index_of_least(heights.iter().copied());
                if heights[0] - heights[lowest] > WIND_UP * self.height {
                    motion.start = lowest as f32 / SAMPLES as f32;
                }
            }
            Role::Walk | Role::Run | Role::Sprint | Role::CrouchWalk if !self.soles.is_empty() => {
                let in_place = |sample| motion.root_motion * (sample as f32 / SAMPLES as f32);
                let path: Vec<_> = (0..=SAMPLES).map(|at| self.soles_at(&joints_at(at), in_place(at))).collect();
                motion.stride = self.stride(&path);
                motion.start = motion.stride.map_or(0.0, |stride| left_foot_foremost(&path, stride));
            }
            _ => {}
        }
        motion
    }

    fn soles_at(&self, joints: &[Affine3A], root_motion: Vec3) -> Vec<Vec3> {
        let skin = self.rig.skin(joints);
        self.soles.iter().map(|(point, influence)| influence.apply(&skin, *point) - root_motion).collect()
    }

    /// From the median speed of whichever vertex is on the ground. `path` has the soles in each sample.
    fn stride(&self, path: &[Vec<Vec3>]) -> Option<Vec3> {
        let steps = path.windows(2).map(|pair| {
            let height = |sole: usize| pair[0][sole].y.max(pair[1][sole].y);
            let lowest = index_of_least((0..self.soles.len()).map(height));
            (height(lowest), (pair[0][lowest] - pair[1][lowest]).with_y(0.0))
        });
        let mut steps: Vec<(f32, Vec3)> = steps.collect();
        steps.sort_by(|a, b| a.0.total_cmp(&b.0));
        // A foot may dip through the ground for a moment, so the very lowest does not say where that is.
        let ground = steps[SAMPLES / 8].0;
        steps.retain(|&(height, _)| height <= ground + CONTACT * self.height);
        let median = |axis: usize| {
            let mut values: Vec<f32> = steps.iter().map(|(_, step)| step[axis]).collect();
            values.sort_by(f32::total_cmp);
            values.get(values.len() / 2).copied().unwrap_or_default()
        };
        let stride = Vec3::new(median(0), 0.0, median(2)) * SAMPLES as f32;
        Some(stride).filter(|stride| stride.is_finite() && stride.length() > SHORTEST_STRIDE * self.height)
    }
}

/// Clips that are blended must start on the same foot.
fn left_foot_foremost(path: &[Vec<Vec3>], forward: Vec3) -> f32 {
    let leftmost = index_of_least(path[0].iter().map(|sole| sole.dot(forward.cross(Vec3::Y))));
    index_of_least(path[..SAMPLES].iter().map(|soles| -soles[leftmost].dot(forward))) as f32 / SAMPLES as f32
}

fn index_of_least(values: impl Iterator<Item = f32>) -> usize {
    values.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}
