//! A horse with a saddle and a pillion, facing -Z, and a sword that points the same way.

use parry3d::glamx::DVec3;

use crate::palette::*;
use crate::sketch::{Sketch, rectangle, ring, v};

/// A slice across a body part: the Z and Y of its middle, its half width and half height, and its lean in degrees.
type Slice = [f64; 5];

/// Of each leg: its X, the Z of its thigh, knee and hoof, and the half depth of its thigh.
pub const LEGS: [(f64, [f64; 3], f64); 4] = [
    (-0.18, [-0.42, -0.45, -0.43], 0.09),
    (-0.19, [0.68, 0.82, 0.78], 0.13),
    (0.18, [-0.42, -0.45, -0.43], 0.09),
    (0.19, [0.68, 0.82, 0.78], 0.13),
];

pub fn draw(sketch: &mut Sketch) {
    barrel(sketch);
    neck(sketch);
    tail(sketch);
    head(sketch);
    for (x, z, thigh) in LEGS {
        leg(sketch, x, z, thigh);
    }
    tack(sketch);
}

pub fn barrel(sketch: &mut Sketch) {
    let barrel = [
        [1.0, 1.12, 0.1, 0.13, 0.0],
        [0.85, 1.08, 0.29, 0.3, 0.0],
        [0.5, 1.04, 0.32, 0.33, 0.0],
        [0.0, 1.0, 0.32, 0.32, 0.0],
        [-0.45, 1.05, 0.29, 0.35, 0.0],
        [-0.7, 1.06, 0.14, 0.2, 0.0],
    ];
    loft(sketch, CHESTNUT, &barrel);
}

pub fn neck(sketch: &mut Sketch) {
    loft(
        sketch,
        CHESTNUT,
        &[[-0.42, 1.12, 0.22, 0.3, 30.0], [-0.7, 1.48, 0.14, 0.2, 50.0], [-0.86, 1.8, 0.1, 0.14, 50.0]],
    );
    loft(
        sketch,
        BARK,
        &[[-0.22, 1.34, 0.03, 0.04, 40.0], [-0.52, 1.62, 0.05, 0.1, 45.0], [-0.8, 1.9, 0.04, 0.07, 30.0]],
    );
}

pub fn tail(sketch: &mut Sketch) {
    loft(sketch, BARK, &[[1.3, 0.52, 0.02, 0.02, 80.0], [1.2, 0.85, 0.09, 0.1, 70.0], [0.97, 1.26, 0.04, 0.05, 40.0]]);
}

pub fn head(sketch: &mut Sketch) {
    let face = [[-0.76, 1.83, 0.07, 0.08, -30.0], [-0.93, 1.75, 0.125, 0.16, -30.0], [-1.16, 1.57, 0.085, 0.1, -35.0]];
    loft(sketch, CHESTNUT, &face);
    loft(sketch, CREAM, &[face[2], [-1.26, 1.49, 0.07, 0.08, -35.0]]);
    loft(sketch, CORAL, &[[-1.11, 1.61, 0.1, 0.12, -35.0], [-1.14, 1.585, 0.096, 0.113, -35.0]]);
    sketch.beam(CREAM, v(0.0, 1.865, -0.99), v(0.0, 1.645, -1.195), 0.055);
    for side in [-1.0, 1.0] {
        sketch.lathe(CHESTNUT, [0.075 * side, -0.84], 4, &[(0.04, 1.84), (0.048, 1.91), (0.0, 2.0)]);
        sketch.blob(NAVY, v(0.112 * side, 1.78, -0.99), DVec3::splat(0.026));
        sketch.beam(CORAL, v(0.1 * side, 1.58, -1.12), v(0.22 * side, 1.42, -0.62), 0.02);
        sketch.beam(CORAL, v(0.22 * side, 1.42, -0.62), v(0.2 * side, 1.48, -0.15), 0.02);
    }
}

pub fn leg(sketch: &mut Sketch, x: f64, z: [f64; 3], thigh: f64) {
    let square =
        |z: f64, y: f64, half: f64| ring(&rectangle([x - half.min(0.1), x + half.min(0.1)], [z - half, z + half]), y);
    sketch.hull([CHESTNUT; 2], &square(z[1], 0.5, 0.055), &square(z[0], 0.98, thigh + 0.03));
    sketch.hull([CHESTNUT; 2], &square(z[2], 0.26, 0.045), &square(z[1], 0.5, 0.055));
    sketch.hull([CREAM; 2], &square(z[2], 0.09, 0.058), &square(z[2], 0.26, 0.045));
    sketch.hull([NAVY; 2], &square(z[2] - 0.015, 0.0, 0.075), &square(z[2], 0.09, 0.06));
}

pub fn tack(sketch: &mut Sketch) {
    sketch.block(TEAL, [-0.335, 0.335], [1.0, 1.2], [-0.25, 0.78]);
    sketch.block(GOLD, [-0.34, 0.34], [0.95, 1.0], [-0.25, 0.78]);
    sketch.hull(
        [TEAL; 2],
        &ring(&rectangle([-0.335, 0.335], [-0.25, 0.78]), 1.2),
        &ring(&rectangle([-0.17, 0.17], [-0.25, 0.78]), 1.39),
    );
    sketch.block(BARK, [-0.2, 0.2], [1.33, 1.43], [-0.22, 0.3]);
    sketch.block(BARK, [-0.07, 0.07], [1.4, 1.52], [-0.25, -0.18]);
    sketch.block(CORAL, [-0.19, 0.19], [1.34, 1.43], [0.38, 0.76]);
    for x in [-0.35, 0.35] {
        sketch.beam(BARK, v(x, 1.2, 0.0), v(x, 0.8, 0.0), 0.04);
        sketch.block(STEEL, [x - 0.03, x + 0.03], [0.73, 0.8], [-0.06, 0.06]);
    }
}

/// An eight-sided solid through `slices`, which run from the back to the front.
fn loft(sketch: &mut Sketch, paint: Paint, slices: &[Slice]) {
    const OUTLINE: [[f64; 2]; 8] = [
        [1.0, 0.45],
        [1.0, -0.45],
        [0.45, -1.0],
        [-0.45, -1.0],
        [-1.0, -0.45],
        [-1.0, 0.45],
        [-0.45, 1.0],
        [0.45, 1.0],
    ];
    let ring = |&[z, y, half_width, half_height, lean]: &Slice| {
        let (sine, cosine) = lean.to_radians().sin_cos();
        OUTLINE.map(|[across, up]| v(across * half_width, y, z) + v(0.0, cosine, sine) * (up * half_height))
    };
    let rings: Vec<_> = slices.iter().map(ring).collect();
    rings.windows(2).for_each(|pair| sketch.band(&[paint], &pair[0], &pair[1]));
    sketch.face(paint, &rings[0].into_iter().rev().collect::<Vec<_>>());
    sketch.face(paint, &rings[rings.len() - 1]);
}

pub fn sword(sketch: &mut Sketch) {
    let diamond =
        |z: f64, half: f64| [v(half, 0.0, z), v(0.0, -half / 4.0, z), v(-half, 0.0, z), v(0.0, half / 4.0, z)];
    sketch.band(&[STEEL, SPRAY], &diamond(0.26, 0.055), &diamond(-0.42, 0.045));
    sketch.band(&[STEEL, SPRAY], &diamond(-0.42, 0.045), &diamond(-0.55, 0.0));
    sketch.block(GOLD, [-0.14, 0.14], [-0.025, 0.025], [0.26, 0.3]);
    sketch.block(CORAL, [-0.025, 0.025], [-0.035, 0.035], [0.25, 0.31]);
    sketch.beam(BARK, v(0.0, 0.0, 0.3), v(0.0, 0.0, 0.48), 0.04);
    sketch.blob(GOLD, v(0.0, 0.0, 0.505), DVec3::splat(0.04));
}
