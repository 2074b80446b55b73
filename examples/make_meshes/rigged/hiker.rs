//! The figure, with a skeleton. It has the same box as the one that does not move, and so the same collision size.

use parry3d::glamx::DVec3;

use super::{Rigged, hiker_clips};
use crate::figure;
use crate::palette::*;
use crate::sketch::{Sketch, v};

pub const HIP: f64 = 0.7;
const KNEE: f64 = 0.39;
pub const ANKLE: f64 = 0.09;
/// How far each leg is from the middle.
pub const STANCE: f64 = 0.095;

/// The joints. Of each pair, the left one is first.
pub struct Skeleton {
    pub hips: usize,
    pub chest: usize,
    pub head: usize,
    pub arms: [[usize; 3]; 2],
    pub legs: [[usize; 3]; 2],
}

pub fn model() -> Rigged {
    let mut model = Rigged::default();
    let root = model.joint("root", None, DVec3::ZERO);
    let hips = model.joint("hips", Some(root), v(0.0, HIP, 0.0));
    let chest = model.joint("chest", Some(hips), v(0.0, 0.88, 0.0));
    let head = model.joint("head", Some(chest), v(0.0, 1.29, 0.0));
    let sides = [(-1.0, "L"), (1.0, "R")];
    let arms = sides.map(|(side, suffix)| add_arm(&mut model, chest, side, suffix));
    let legs = sides.map(|(side, suffix)| add_leg(&mut model, hips, side, suffix));

    model.piece(figure::torso, |place| match place.y {
        ..0.8 => [hips; 2],
        ..0.95 => [hips, chest],
        _ => [chest; 2],
    });
    model.piece(figure::pack, |_| [chest; 2]);
    model.piece(figure::head, |_| [head; 2]);
    model.piece(figure::hat, |_| [head; 2]);
    hiker_clips::add(&mut model, &Skeleton { hips, chest, head, arms, legs });
    model
}

fn add_arm(model: &mut Rigged, chest: usize, side: f64, suffix: &str) -> [usize; 3] {
    let [shoulder, elbow, wrist] = [(0.195, 1.18), (0.235, 0.99), (0.245, 0.81)].map(|(x, y)| v(x * side, y, 0.0));
    let joints = model.limb(chest, suffix, [("upper_arm", shoulder), ("forearm", elbow), ("hand", wrist)]);
    let sleeve = |from: DVec3, to: DVec3, thickness| {
        move |sketch: &mut Sketch| sketch.beam(TEAL, from + (from - to) * 0.15, to, thickness)
    };
    model.piece(sleeve(shoulder, elbow, 0.09), |_| [joints[0]; 2]);
    model.piece(sleeve(elbow, wrist, 0.082), |_| [joints[1]; 2]);
    model.piece(|sketch| sketch.blob(SKIN, wrist - DVec3::Y * 0.04, v(0.046, 0.06, 0.05)), |_| [joints[2]; 2]);
    joints
}

fn add_leg(model: &mut Rigged, hips: usize, side: f64, suffix: &str) -> [usize; 3] {
    let x = STANCE * side;
    let names = [("thigh", v(x, HIP, 0.0)), ("shin", v(x, KNEE, 0.0)), ("foot", v(x, ANKLE, 0.0))];
    let [thigh, shin, foot] = model.limb(hips, suffix, names);
    let trousers = [(0.068, 0.31), (0.082, KNEE), (0.082, 0.46), (0.092, 0.72), (0.0, 0.76)];
    let draw = |sketch: &mut Sketch| {
        figure::boot(sketch, x);
        sketch.lathe(NAVY, [x, 0.0], 6, &trousers);
    };
    model.piece(draw, |place| match place.y {
        ..0.15 => [foot; 2],
        ..0.35 => [shin; 2],
        ..0.42 => [thigh, shin],
        _ => [thigh; 2],
    });
    [thigh, shin, foot]
}
