//! The two terraces north of the plaza, the ways up them, and the bridge between them.

use crate::palette::*;
use crate::props::{bench, boardwalk, parapet, pillar};
use crate::signs::marker;
use crate::sketch::{Sketch, raised, rectangle, ring, v};

const HEIGHT: f64 = 2.4;
/// The Z of the terraces' faces toward the plaza, and of their backs.
const FRONT: f64 = -22.0;
const BACK: f64 = -28.0;
/// Half the gap that the bridge spans.
const SPAN: f64 = 4.0;

pub fn draw(sketch: &mut Sketch) {
    terrace(sketch, [-22.0, -SPAN]);
    terrace(sketch, [SPAN, 17.5]);
    let back = BACK + 0.35;
    parapet(sketch, &[[-21.65, FRONT - 0.9], [-21.65, back], [-13.0, back], [-SPAN - 0.35, back]], HEIGHT);
    parapet(sketch, &[[SPAN + 0.35, back], [12.0, back]], HEIGHT);
    sketch.at(v(-17.0, HEIGHT, -26.9), 0.0, bench);

    for (x, degrees, paint) in [(-20.4, 10, TEAL), (-17.3, 20, LIME), (-14.2, 30, GOLD), (-11.1, 40, ORANGE)] {
        ramp(sketch, x, degrees, paint);
    }
    ramp(sketch, -7.5, 60, CORAL);
    stairs(sketch, [6.0, 9.0]);
    ledge(sketch, 11.0);
    sketch.at(v(0.0, 0.0, -25.0), 0.0, bridge);
    sketch.at(v(14.6, HEIGHT, -25.2), 0.0, tower);
}

fn terrace(sketch: &mut Sketch, x: [f64; 2]) {
    let outline = rectangle(x, [BACK, FRONT]);
    for (paint, low, high) in [(ROCK, 0.0, 0.4), (STONE, 0.4, HEIGHT - 0.25), (CREAM, HEIGHT - 0.25, HEIGHT)] {
        sketch.band(&[paint], &ring(&outline, low), &ring(&outline, high));
    }
    let inner = ring(&rectangle([x[0] + 0.7, x[1] - 0.7], [BACK + 0.7, FRONT - 0.7]), HEIGHT);
    sketch.band(&[CREAM], &ring(&outline, HEIGHT), &inner);
    sketch.face(CLAY, &inner);
}

fn ramp(sketch: &mut Sketch, x: f64, degrees: u32, paint: Paint) {
    let foot = FRONT + HEIGHT / f64::from(degrees).to_radians().tan();
    let slope = |west: f64, east: f64| {
        [v(x + west, 0.0, foot), v(x + east, 0.0, foot), v(x + east, HEIGHT, FRONT), v(x + west, HEIGHT, FRONT)]
    };
    for (paint, west, east) in [(CREAM, -1.1, -0.92), (paint, -0.92, 0.92), (CREAM, 0.92, 1.1)] {
        sketch.face(paint, &slope(west, east));
    }
    let [west_foot, east_foot, east_top, west_top] = slope(-1.1, 1.1);
    sketch.face(SAND, &[west_foot, west_top, west_top.with_y(0.0)]);
    sketch.face(SAND, &[east_foot, east_top.with_y(0.0), east_top]);
    sketch.at(v(x + 1.55, 0.0, foot + 0.1), 20.0, |sketch| marker(sketch, &format!("{degrees}°"), 0.6));
}

fn stairs(sketch: &mut Sketch, [west, east]: [f64; 2]) {
    const STEPS: u32 = 12;
    const TREAD: f64 = 0.35;
    let foot = FRONT + TREAD * f64::from(STEPS);
    for step in 0..STEPS {
        let [low, high] = [step, step + 1].map(|edge| HEIGHT * f64::from(edge) / f64::from(STEPS));
        let [near, far] = [step, step + 1].map(|edge| foot - TREAD * f64::from(edge));
        sketch.face(TEAL, &[v(west, low, near), v(east, low, near), v(east, high, near), v(west, high, near)]);
        sketch.face(CREAM, &ring(&rectangle([west, east], [far, near]), high));
    }
    for x in [west - 0.15, east + 0.15] {
        let outline = rectangle([x - 0.15, x + 0.15], [FRONT, foot]);
        let top: Vec<_> =
            outline.iter().map(|&spot| raised(spot, if spot[1] == FRONT { HEIGHT + 0.8 } else { 0.9 })).collect();
        sketch.hull([STONE, CREAM], &ring(&outline, 0.0), &top);
        pillar(sketch, [x, foot], 0.24, [0.0, 1.2]);
        pillar(sketch, [x, FRONT - 0.26], 0.24, [HEIGHT, HEIGHT + 1.1]);
    }
}

/// A platform that juts out from the terrace, with no rail.
fn ledge(sketch: &mut Sketch, x: f64) {
    sketch.along([x, FRONT], [x, FRONT + 3.0], |sketch, length| {
        boardwalk(sketch, 0.8, length, HEIGHT);
        for x in [-0.65, 0.65] {
            sketch.beam(BARK, v(x, 0.0, length - 0.3), v(x, HEIGHT - 0.2, length - 0.3), 0.16);
        }
    });
}

/// A humped stone bridge along X, over an arch.
fn bridge(sketch: &mut Sketch) {
    const PIECES: i32 = 12;
    const HALF_WIDTH: f64 = 1.6;
    let x_at = |edge: i32| SPAN * (2.0 * f64::from(edge) / f64::from(PIECES) - 1.0);
    let deck = |x: f64| HEIGHT + 1.1 * (1.0 - (x / SPAN).powi(2));
    let arch = |x: f64| 0.9 + 2.2 * (1.0 - (x / SPAN).powi(2)).sqrt();
    for piece in 0..PIECES {
        let (west, east) = (x_at(piece), x_at(piece + 1));
        let section = |height: &dyn Fn(f64) -> f64, lift: f64, z: [f64; 2]| -> Vec<_> {
            rectangle([west, east], z).into_iter().map(|spot| raised(spot, height(spot[0]) + lift)).collect()
        };
        let across = [-HALF_WIDTH, HALF_WIDTH];
        sketch.face([SAND, CREAM][piece as usize % 2], &section(&deck, 0.0, across));
        sketch.face(STONE, &section(&arch, 0.0, [HALF_WIDTH, -HALF_WIDTH]));
        for turn in [0.0, 180.0] {
            sketch.at(v(0.0, 0.0, 0.0), turn, |sketch| {
                let face = |height: &dyn Fn(f64) -> f64, lift| section(height, lift, [0.0, HALF_WIDTH]);
                let (soffit, crown, road) = (face(&arch, 0.0), face(&arch, 0.3), face(&deck, 0.0));
                sketch.face([TILE, CREAM][piece as usize % 2], &[soffit[0], soffit[1], crown[1], crown[0]]);
                sketch.face(STONE, &[crown[0], crown[1], road[1], road[0]]);
                let z = HALF_WIDTH - 0.12;
                sketch.beam(TILE, v(west, deck(west) + 0.9, z), v(east, deck(east) + 0.9, z), 0.14);
                let middle = west.midpoint(east);
                sketch.lathe(CREAM, [middle, z], 4, &[(0.1, deck(middle) - 0.05), (0.08, deck(middle) + 0.86)]);
            });
        }
    }
    for (x, z) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        pillar(sketch, [x * (SPAN + 0.28), z * HALF_WIDTH], 0.26, [HEIGHT, HEIGHT + 1.3]);
    }
}

fn tower(sketch: &mut Sketch) {
    let axis = [0.0; 2];
    sketch.lathe(STONE, axis, 8, &[(2.5, 0.0), (2.4, 0.8), (2.3, 0.9)]);
    sketch.lathe(CREAM, axis, 8, &[(2.3, 0.9), (2.3, 3.6)]);
    sketch.lathe(CLAY, axis, 8, &[(2.3, 3.6), (2.75, 4.0), (2.75, 4.25)]);
    sketch.lathe(CREAM, axis, 8, &[(2.75, 4.25), (2.75, 5.6)]);
    sketch.lathe(BARK, axis, 8, &[(2.75, 5.6), (3.3, 5.5)]);
    sketch.lathe(TILE, axis, 8, &[(3.3, 5.5), (1.7, 6.9), (0.0, 9.4)]);
    sketch.lathe(NAVY, axis, 4, &[(0.06, 9.2), (0.05, 10.8), (0.0, 10.9)]);
    sketch.sheet(GOLD, &[v(0.0, 9.9, 0.0), v(1.9, 10.25, 0.3), v(0.0, 10.7, 0.0)]);
    for side in 0..8 {
        sketch.at(v(0.0, 0.0, 0.0), 45.0 * f64::from(side), |sketch| {
            opening(sketch, NAVY, 0.28, [4.45, 5.25], 2.57);
            match side {
                6 => opening(sketch, TEAL, 0.55, [0.0, 2.2], 2.34),
                1 | 3 | 5 | 7 => opening(sketch, NAVY, 0.26, [1.9, 3.0], 2.16),
                _ => {}
            }
        });
    }
}

/// A window or door with a pointed top, standing a little proud of a wall, with its face at `z`.
fn opening(sketch: &mut Sketch, paint: Paint, half_width: f64, [low, high]: [f64; 2], z: f64) {
    let spring = high - 0.8 * half_width;
    let outline = [(-half_width, low), (half_width, low), (half_width, spring), (0.0, high), (-half_width, spring)];
    let [back, front] = [z - 0.25, z].map(|z| outline.map(|(x, y)| v(x, y, z)));
    sketch.band(&[paint], &back, &front);
    sketch.face(paint, &front);
}
