//! The meadow's ferry and turntable, and the fixed things that its platforms serve.

use crate::palette::*;
use crate::sketch::{Sketch, circle, ring, v};

/// A raft that is open at both ends of X. Its deck is a quarter of a metre under the middle of its box.
pub fn ferry(sketch: &mut Sketch) {
    sketch.block(TEAL, [-3.3, 3.3], [-0.5, -0.1], [-2.3, 2.3]);
    for plank in 0..10 {
        let x = -3.5 + 0.7 * f64::from(plank);
        sketch.block([PLANK, WOOD][plank as usize % 2], [x, x + 0.7], [-0.1, 0.0], [-2.5, 2.5]);
    }
    for z in [-2.42, 2.42] {
        for y in [0.45, 0.88] {
            sketch.beam(CREAM, v(-3.0, y, z), v(3.0, y, z), 0.1);
        }
        for x in [-3.0, -1.0, 1.0, 3.0] {
            sketch.block(CORAL, [x - 0.08, x + 0.08], [0.0, 1.0], [z - 0.08, z + 0.08]);
        }
    }
}

pub fn turntable(sketch: &mut Sketch) {
    let rim = circle([0.0; 2], 3.0, 16);
    sketch.band(&[GOLD], &ring(&rim, 0.0), &ring(&rim, 0.2));
    sketch.band(&[CREAM, CORAL, CREAM, TEAL], &ring(&rim, 0.2), &ring(&[[0.0; 2]; 16], 0.2));
}

pub fn fixtures(sketch: &mut Sketch) {
    lookout(sketch);
    gantry(sketch);
}

/// The tower that the lift goes up, with a wall on the three sides away from it.
fn lookout(sketch: &mut Sketch) {
    let (x, z) = ([-18.0, -13.5], [-43.0, -39.0]);
    sketch.topped_block([STONE, SAND], x, [0.0, 4.0], z);
    sketch.topped_block([CLAY, CREAM], [x[0], x[0] + 0.3], [4.0, 5.0], z);
    for near in [z[0], z[1] - 0.3] {
        sketch.topped_block([CLAY, CREAM], [x[0] + 0.3, x[1]], [4.0, 5.0], [near, near + 0.3]);
    }
    for rail in [-42.0, -40.0] {
        sketch.block(BARK, [x[1], x[1] + 0.04], [0.0, 3.9], [rail - 0.1, rail + 0.1]);
    }
}

/// The frame in which the crusher runs.
fn gantry(sketch: &mut Sketch) {
    for x in [-15.9, -12.5] {
        sketch.block(BARK, [x, x + 0.4], [0.0, 4.4], [-71.2, -70.8]);
    }
    sketch.block(WOOD, [-16.1, -11.9], [4.4, 4.8], [-71.3, -70.7]);
}
