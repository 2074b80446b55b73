//! The character: a hiker, facing -Z. The brim and crown of the hat set its bounding box, and so its collision size.

use crate::palette::*;
use crate::sketch::{Sketch, rectangle, ring, v};

const RADIUS: f64 = 0.3;
const HEIGHT: f64 = 1.8;
const AXIS: [f64; 2] = [0.0; 2];

pub fn draw(sketch: &mut Sketch) {
    for side in [-1.0, 1.0] {
        leg(sketch, 0.095 * side);
        arm(sketch, side);
    }
    torso(sketch);
    head(sketch);
    hat(sketch);
    pack(sketch);
}

pub fn torso(sketch: &mut Sketch) {
    sketch.lathe(TEAL, AXIS, 8, &[(0.0, 0.66), (0.215, 0.66), (0.19, 0.86)]);
    sketch.lathe(BARK, AXIS, 8, &[(0.19, 0.86), (0.19, 0.91)]);
    sketch.lathe(TEAL, AXIS, 8, &[(0.19, 0.91), (0.2, 1.13), (0.17, 1.22), (0.0, 1.25)]);
    sketch.block(GOLD, [-0.035, 0.035], [0.85, 0.92], [-0.19, -0.17]);
    sketch.lathe(CORAL, AXIS, 8, &[(0.1, 1.19), (0.17, 1.22), (0.16, 1.29), (0.0, 1.3)]);
    sketch.beam(CORAL, v(0.06, 1.24, -0.14), v(0.08, 1.02, -0.185), 0.06);
}

fn leg(sketch: &mut Sketch, x: f64) {
    boot(sketch, x);
    sketch.lathe(NAVY, [x, 0.0], 6, &[(0.068, 0.31), (0.092, 0.68)]);
}

pub fn boot(sketch: &mut Sketch, x: f64) {
    let sides = [x - 0.07, x + 0.07];
    sketch.hull([BARK; 2], &ring(&rectangle(sides, [-0.17, 0.08]), 0.0), &ring(&rectangle(sides, [-0.13, 0.08]), 0.1));
    sketch.lathe(BARK, [x, 0.0], 6, &[(0.066, 0.1), (0.074, 0.24)]);
    sketch.lathe(CREAM, [x, 0.0], 6, &[(0.074, 0.24), (0.082, 0.25), (0.082, 0.31), (0.0, 0.31)]);
}

fn arm(sketch: &mut Sketch, side: f64) {
    sketch.beam(TEAL, v(0.18 * side, 1.19, 0.0), v(0.243 * side, 0.82, -0.02), 0.09);
    sketch.blob(SKIN, v(0.246 * side, 0.775, -0.022), v(0.046, 0.06, 0.05));
}

pub fn head(sketch: &mut Sketch) {
    sketch.lathe(SKIN, AXIS, 8, &[(0.1, 1.28), (0.175, 1.35), (0.185, 1.48), (0.175, 1.61)]);
    sketch.lathe(BARK, [0.0, 0.04], 8, &[(0.1, 1.36), (0.18, 1.39), (0.2, 1.5), (0.18, 1.61)]);
    sketch.blob(CLAY, v(0.0, 1.43, -0.175), v(0.028, 0.025, 0.03));
    for x in [-0.052, 0.052] {
        sketch.block(NAVY, [x - 0.014, x + 0.014], [1.465, 1.52], [-0.178, -0.16]);
    }
    sketch.block(TILE, [-0.03, 0.03], [1.372, 1.384], [-0.17, -0.15]);
}

pub fn hat(sketch: &mut Sketch) {
    // Half a side's turn puts corners of the brim on both axes.
    sketch.at(v(0.0, 0.0, 0.0), 15.0, |sketch| {
        sketch.lathe(GOLD, AXIS, 12, &[(0.0, 1.6), (RADIUS, 1.58), (RADIUS, 1.595), (0.18, 1.63)]);
        sketch.lathe(CORAL, AXIS, 12, &[(0.18, 1.63), (0.172, 1.68)]);
        sketch.lathe(GOLD, AXIS, 12, &[(0.172, 1.68), (0.15, 1.77), (0.0, HEIGHT)]);
    });
    sketch.sheet(CREAM, &[v(0.18, 1.64, -0.04), v(0.2, 1.67, 0.07), v(0.21, 1.79, 0.14), v(0.19, 1.74, 0.02)]);
}

pub fn pack(sketch: &mut Sketch) {
    sketch.block(ORANGE, [-0.14, 0.14], [0.84, 1.12], [0.14, 0.275]);
    sketch.block(TILE, [-0.148, 0.148], [1.05, 1.17], [0.13, 0.285]);
    sketch.block(CREAM, [-0.022, 0.022], [1.0, 1.08], [0.27, 0.295]);
    sketch.beam(CREAM, v(-0.18, 0.79, 0.23), v(0.18, 0.79, 0.23), 0.1);
}
