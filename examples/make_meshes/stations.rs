//! The stations that stand on the lawn.

use crate::palette::*;
use crate::props::{hedge, pillar};
use crate::signs::marker;
use crate::sketch::{Sketch, Spot, raised, rectangle, ring, v};

pub fn draw(sketch: &mut Sketch) {
    steps(sketch);
    for (apex, degrees) in [([21.0, -4.2], 40), ([20.6, -0.2], 90), ([19.6, 4.9], 135)] {
        sketch.at(raised(apex, 0.0), -90.0, |sketch| corner(sketch, degrees));
    }
    long_wall(sketch);
    sketch.at(v(10.6, 0.0, 5.6), -90.0, cottage);
    sketch.at(v(-14.5, 0.0, -5.8), 90.0, low_lintel);
    low_fence(sketch);
}

/// Three blocks under the default step height of 0.35 m, and two over it.
fn steps(sketch: &mut Sketch) {
    for (index, paint) in [TEAL, TEAL, TEAL, CORAL, CORAL].into_iter().enumerate() {
        let (x, height) = (12.6 + 2.2 * index as f64, 0.1 * (index + 1) as f64);
        sketch.topped_block([CREAM, paint], [x - 0.8, x + 0.8], [0.0, height], [-16.6, -14.6]);
        sketch.at(v(x, 0.0, -17.0), -15.0, |sketch| marker(sketch, &format!("{height:.1}"), 0.9));
    }
}

/// Two walls that meet at the origin, and open toward +Z.
fn corner(sketch: &mut Sketch, degrees: u32) {
    const ARM: f64 = 2.5;
    const THICKNESS: f64 = 0.25;
    let (sin, cos) = (f64::from(degrees) / 2.0).to_radians().sin_cos();
    let tip = |side: f64, out: f64| [side * (ARM * sin + out * cos), ARM * cos - out * sin];
    let outer_apex = [0.0, -THICKNESS / sin];
    let outline = [[0.0, 0.0], tip(1.0, 0.0), tip(1.0, THICKNESS), outer_apex, tip(-1.0, THICKNESS), tip(-1.0, 0.0)];
    for (paint, low, high) in [(STONE, 0.0, 0.4), (CREAM, 0.4, 1.85), (TILE, 1.85, 2.0)] {
        sketch.band(&[paint], &ring(&outline, low), &ring(&outline, high));
    }
    sketch.floor(TILE, 2.0, &outline, &[]);
    sketch.at(v(0.0, 2.0, -0.12), 0.0, |sketch| marker(sketch, &format!("{degrees}°"), 0.2));
}

fn long_wall(sketch: &mut Sketch) {
    let (west, east, z) = (-17.5, -6.5, 7.6);
    for (paint, half, y) in [(CLAY, 0.2, [0.0, 2.1]), (CREAM, 0.27, [2.1, 2.25])] {
        sketch.block(paint, [west, east], y, [z - half, z + half]);
    }
    for x in [west, east] {
        pillar(sketch, [x, z], 0.35, [0.0, 2.5]);
    }
    for (x, leaves) in [(-15.5, LEAF), (-14.3, PINE), (-9.0, BLOSSOM)] {
        sketch.blob(leaves, v(x, 2.35, z), v(0.95, 0.45, 0.5));
    }
}

/// One room, with a doorway 1 m wide toward +Z.
fn cottage(sketch: &mut Sketch) {
    const EAVES: f64 = 2.7;
    const RIDGE: f64 = 4.3;
    let (outer, inner) = (2.3, 2.1);
    sketch.block(CREAM, [-outer, outer], [0.0, EAVES], [-outer, -inner]);
    sketch.block(CREAM, [-0.5, 0.5], [2.1, EAVES], [inner, outer]);
    sketch.block(TEAL, [-0.66, 0.66], [2.08, 2.24], [inner - 0.04, outer + 0.04]);
    sketch.topped_block([WOOD, PLANK], [-inner, inner], [0.0, 0.04], [-inner, inner]);
    for side in [-1.0_f64, 1.0] {
        let range = |a: f64, b: f64| [(side * a).min(side * b), (side * a).max(side * b)];
        sketch.block(CREAM, range(0.5, outer), [0.0, EAVES], [inner, outer]);
        sketch.block(CREAM, range(inner, outer), [0.0, EAVES], [-inner, inner]);
        sketch.block(TEAL, range(0.48, 0.62), [0.0, 2.08], [inner - 0.03, outer + 0.03]);
        sketch.block(NAVY, range(1.15, 1.8), [1.15, 1.95], [inner - 0.03, outer + 0.03]);
        sketch.block(CORAL, range(1.05, 1.9), [0.98, 1.15], [outer, outer + 0.16]);
        sketch.block(NAVY, range(inner - 0.03, outer + 0.03), [1.15, 1.95], [-0.5, 0.5]);
        sketch.block(TEAL, range(outer, outer + 0.05), [1.1, 2.0], [-0.9, -0.5]);
        sketch.block(TEAL, range(outer, outer + 0.05), [1.1, 2.0], [0.5, 0.9]);
        let slope = |lift: f64| -> Vec<_> {
            let height = |x: f64| RIDGE - (RIDGE - EAVES) * x.abs() / outer + lift;
            rectangle(range(0.0, 2.75), [-2.7, 2.7]).into_iter().map(|spot| raised(spot, height(spot[0]))).collect()
        };
        sketch.hull([BARK, TILE], &slope(0.0), &slope(0.16));
        let gable = |z: f64| [v(-outer, EAVES, side * z), v(outer, EAVES, side * z), v(0.0, RIDGE, side * z)];
        sketch.sheet(PLANK, &gable(outer));
    }
    sketch.topped_block([STONE, NAVY], [0.9, 1.5], [3.3, 4.8], [-1.4, -0.8]);
}

/// A gate in a hedge, passed along Z. Its beam is over the waist cylinder, but not over the head.
fn low_lintel(sketch: &mut Sketch) {
    const UNDERSIDE: f64 = 1.4;
    for side in [-1.0, 1.0] {
        sketch.lathe(CORAL, [side, 0.0], 6, &[(0.15, 0.0), (0.13, UNDERSIDE)]);
        hedge(sketch, [1.2 * side, 0.0], [2.8 * side, 0.0], 1.1);
    }
    sketch.block(CORAL, [-1.35, 1.35], [UNDERSIDE, UNDERSIDE + 0.22], [-0.16, 0.16]);
    let cap = |half: f64, y| ring(&rectangle([-half, half], [-0.24, 0.24]), y);
    sketch.hull([NAVY; 2], &cap(1.45, UNDERSIDE + 0.22), &cap(1.62, UNDERSIDE + 0.36));
}

pub fn vegetable_bed() -> Vec<Spot> {
    rectangle([-20.5, -15.0], [-1.0, 4.0])
}

/// Pickets round a pumpkin patch: under the waist cylinder, and so thin that the ray all but never lands on one.
fn low_fence(sketch: &mut Sketch) {
    const HEIGHT: f64 = 0.5;
    let bed = vegetable_bed();
    for (&from, &to) in bed.iter().zip(bed.iter().cycle().skip(1)) {
        sketch.along(from, to, |sketch, length| {
            let count = (length / 0.28).round();
            for index in 0..count as u32 {
                let z = (f64::from(index) + 0.5) * length / count;
                let outline = [(0.0, -0.07), (0.42, -0.07), (HEIGHT, 0.0), (0.42, 0.07), (0.0, 0.07)];
                sketch.sheet(CREAM, &outline.map(|(y, along)| v(0.0, y, z + along)));
            }
            sketch.block(WOOD, [-0.015, 0.015], [0.22, 0.3], [0.015, length - 0.015]);
        });
    }
    for (x, z) in [(-19.6, -0.2), (-17.9, -0.3), (-16.1, -0.1), (-19.5, 3.1), (-17.6, 3.3), (-16.0, 3.2), (-19.7, 1.5)]
    {
        sketch.lathe(ORANGE, [x, z], 7, &[(0.17, 0.0), (0.29, 0.1), (0.27, 0.22), (0.12, 0.29), (0.0, 0.26)]);
        sketch.lathe(PINE, [x, z], 3, &[(0.05, 0.26), (0.0, 0.35)]);
        sketch.lathe(LEAF, [x + 0.4, z + 0.15], 5, &[(0.26, 0.0), (0.0, 0.1)]);
    }
}
