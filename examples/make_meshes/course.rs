//! The parts of the obstacle course that cannot be made of boxes. Lanes are 8 m apart, and are walked toward -Z.

use parry3d::glamx::DVec3;

use crate::palette::{CLAY, CORAL, GOLD, GRASS, MOWN, Paint, ROCK, SAND, STONE, TEAL, WOOD};
use crate::sketch::{Sketch, circle, rectangle, ring, v};

/// A wall of half-metre panels along X = 1.
pub fn panels(sketch: &mut Sketch) {
    chequer(sketch, [STONE, CLAY], [5, 28], |up, along| v(1.0, up / 2.0, 1.0 - along / 2.0));
}

/// 46° on the right and 70° on the left, in tiles a quarter of a metre deep.
pub fn steep_tiles(sketch: &mut Sketch) {
    chequer(sketch, [CORAL, CLAY], [5, 26], |up, along| v(1.0 + up / 4.0, up * 0.26, 1.0 - along / 2.0));
    chequer(sketch, [CORAL, CLAY], [26, 3], |along, up| v(-1.0 - up / 4.0, up * 0.7, 1.0 - along / 2.0));
}

/// Three steps whose faces are not upright, as distances forward and heights.
pub fn risers(sketch: &mut Sketch) {
    let faces: [&[(f64, f64)]; 3] = [&[(1.1, 0.3)], &[(1.0, 0.25), (1.03, 0.3)], &[(1.28, 0.33)]];
    for (face, x) in faces.into_iter().zip([0.0, 8.0, 16.0]) {
        let top = face[face.len() - 1].1;
        let profile = [&[(-5.0, 0.0), (1.0, 0.0)], face, &[(6.0, top)]].concat();
        for pair in profile.windows(2) {
            let ((near, low), (far, high)) = (pair[0], pair[1]);
            let paint = if low != high { CORAL } else { [GRASS, GOLD][usize::from(low > 0.0)] };
            let (left, right) = (x - 4.0, x + 4.0);
            sketch.face(paint, &[v(left, low, -near), v(right, low, -near), v(right, high, -far), v(left, high, -far)]);
        }
    }
}

pub fn low_sheet(sketch: &mut Sketch) {
    upright(sketch, [-3.0, 3.0], 0.2);
}

/// Two walls that face opposite ways.
pub fn thin_walls(sketch: &mut Sketch) {
    upright(sketch, [-3.0, 3.0], 3.0);
    upright(sketch, [11.0, 5.0], 3.0);
}

pub fn thin_floor(sketch: &mut Sketch) {
    sketch.face(TEAL, &ring(&rectangle([-9.0, 9.0], [-9.0, 9.0]), 0.0));
}

/// A flat middle 2 m in radius, and a rim that curves up to 80°.
pub fn bowl(sketch: &mut Sketch) {
    let rim = |step: u32| {
        let (sine, cosine) = (f64::from(step) * 8.0).to_radians().sin_cos();
        ring(&circle([0.0; 2], 2.0 + 2.5 * sine, 36), 2.5 * (1.0 - cosine))
    };
    sketch.face(SAND, &rim(0));
    for step in 0..10 {
        sketch.band(if step < 6 { &[GRASS, MOWN] } else { &[CORAL, CLAY] }, &rim(step + 1), &rim(step));
    }
}

/// A walled yard of uneven ground, with a flat middle to start on.
pub fn rubble(sketch: &mut Sketch) {
    const HALF: f64 = 8.0;
    let heights: Vec<Vec<f64>> = (0..=16).map(|_| (0..=16).map(|_| 0.4 * sketch.wobble()).collect()).collect();
    chequer(sketch, [GRASS, MOWN], [16, 16], |i, j| {
        let is_middle = (i - HALF).abs().max((j - HALF).abs()) <= 1.0;
        v(i - HALF, if is_middle { 0.0 } else { heights[i as usize][j as usize] }, HALF - j)
    });
    let wall = rectangle([-HALF, HALF], [-HALF, HALF]);
    sketch.band(&[STONE], &ring(&wall, 4.0), &ring(&wall, -1.0));

    for index in 0..40 {
        let mut scatter = |size: DVec3| v(sketch.wobble(), sketch.wobble(), sketch.wobble()) * size;
        let (place, shape) = (scatter(v(7.0, 0.2, 7.0)), scatter(DVec3::ONE));
        if place.length() < 3.0 {
            continue;
        }
        match index % 3 {
            0 => sketch.beam(WOOD, place - shape * 1.5, place + shape * 1.5, 0.25),
            _ => sketch.blob(ROCK, place, 0.25 + 0.6 * shape.abs()),
        }
    }
}

/// A sheet across Z = -2.
fn upright(sketch: &mut Sketch, [from, to]: [f64; 2], height: f64) {
    sketch.face(CORAL, &[v(from, 0.0, -2.0), v(to, 0.0, -2.0), v(to, height, -2.0), v(from, height, -2.0)]);
}

/// Tiles in two colours, with their corners at `place(row, column)`.
fn chequer(sketch: &mut Sketch, paints: [Paint; 2], [rows, columns]: [usize; 2], place: impl Fn(f64, f64) -> DVec3) {
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, j)| place((row + i) as f64, (column + j) as f64));
        sketch.face(paints[(row + column) % 2], &corners);
    }
}
