//! The round plaza where the character starts, and its fountain.

use std::f64::consts::PI;

use crate::palette::*;
use crate::props::{bench, bunting, lamp};
use crate::sketch::{Sketch, Spot, around, circle, raised, ring, v};

const CENTRE: Spot = [0.0, -8.5];
const RADIUS: f64 = 10.5;
const SIDES: usize = 24;
/// From the fountain's centre to the middle of a side. Walking forward from the spawn ends at this wall.
const FOUNTAIN_REACH: f64 = 2.2;

pub fn outline() -> Vec<Spot> {
    circle(CENTRE, RADIUS, SIDES)
}

pub fn draw(sketch: &mut Sketch) {
    let courses: [(f64, &[Paint]); 6] =
        [(9.9, &[CLAY]), (7.2, &[SAND]), (6.9, &[CREAM]), (4.2, &[SAND, STONE]), (3.7, &[CLAY]), (2.0, &[CREAM])];
    let mut outer = ring(&outline(), 0.0);
    for (radius, paints) in courses {
        let inner = ring(&circle(CENTRE, radius, SIDES), 0.0);
        sketch.band(paints, &outer, &inner);
        outer = inner;
    }
    sketch.face(CREAM, &outer);
    fountain(sketch);

    // No string crosses the way from the spawn to the bridge, where it would hang in front of the camera.
    for side in [-1.0, 1.0] {
        let posts = [0.17, 0.3, 0.445].map(|turn| lamp(sketch, around(CENTRE, RADIUS - 0.3, side * turn)));
        bunting(sketch, posts[0], posts[1]);
        bunting(sketch, posts[1], posts[2]);
        sketch.at(raised(around(CENTRE, RADIUS - 1.2, side * 0.195), 0.0), 180.0 + side * 70.0, bench);
    }
}

fn fountain(sketch: &mut Sketch) {
    let wall = FOUNTAIN_REACH / (PI / 8.0).cos();
    sketch.lathe(STONE, CENTRE, 8, &[(wall, 0.0), (wall, 0.5)]);
    sketch.lathe(TEAL, CENTRE, 8, &[(wall, 0.5), (wall, 0.68)]);
    sketch.lathe(CREAM, CENTRE, 8, &[(wall, 0.68), (wall, 0.95), (wall - 0.3, 0.95), (wall - 0.3, 0.82)]);
    sketch.lathe(WATER, CENTRE, 8, &[(wall - 0.3, 0.82), (0.0, 0.82)]);
    sketch.lathe(CREAM, CENTRE, 8, &[(0.5, 0.82), (0.22, 1.15), (0.26, 1.55), (0.95, 1.8), (0.95, 1.9), (0.82, 1.9)]);
    sketch.lathe(WATER, CENTRE, 8, &[(0.82, 1.9), (0.0, 1.9)]);
    sketch.lathe(SPRAY, CENTRE, 6, &[(0.16, 1.9), (0.06, 2.15), (0.09, 2.5), (0.26, 2.62), (0.16, 2.78), (0.0, 2.82)]);
    for jet in 0..4 {
        sketch.at(raised(CENTRE, 0.0), 45.0 + 90.0 * f64::from(jet), |sketch| {
            let arc = [v(0.0, 1.88, 0.8), v(0.0, 1.8, 1.1), v(0.0, 1.42, 1.33), v(0.0, 0.8, 1.45)];
            arc.windows(2).for_each(|pair| sketch.beam(SPRAY, pair[0], pair[1], 0.07));
            sketch.lathe(SPRAY, [0.0, 1.45], 6, &[(0.26, 0.82), (0.0, 0.92)]);
        });
    }
}
