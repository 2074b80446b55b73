//! An open bus with four rows of two seats, facing -Z, and the named nodes that make it a vehicle.

use parry3d::glamx::{DAffine3, DVec3};
use serde_json::{Value, json};

use crate::palette::*;
use crate::sketch::{Sketch, circle, rectangle, ring, v};

/// The Z of each row's passengers.
const ROWS: [f64; 4] = [-1.25, 0.0, 1.25, 2.5];
const FLOOR: f64 = 0.5;
const HALF_WIDTH: f64 = 1.1;
const WHEEL_RADIUS: f64 = 0.44;
const AXLES: [f64; 2] = [-2.35, 2.1];

/// That of the wheels which the simulation gives a vehicle of this size, so that the drawn ones roll true.
const TURNING_WHEEL_RADIUS: f64 = 0.4;

/// The bus as one mesh.
pub fn draw(sketch: &mut Sketch) {
    floor(sketch, HALF_WIDTH, [-3.1, 3.2]);
    body(sketch, wheel);
}

/// The same bus with wheels that turn: a name, a place and a sketch for each node.
pub fn with_turning_wheels() -> Vec<(String, DVec3, Sketch)> {
    let mut parts = vec![("bus".to_owned(), DVec3::ZERO, Sketch::default())];
    // It is narrow between the front wheels, so that they have room to steer.
    floor(&mut parts[0].2, 0.7, [-3.1, -1.9]);
    floor(&mut parts[0].2, HALF_WIDTH, [-1.9, 3.2]);
    body(&mut parts[0].2, |_, _, _| {});
    for (axle, z) in ["front", "rear"].into_iter().zip(AXLES) {
        for (name, side) in [("left", -1.0), ("right", 1.0)] {
            let mut sketch = Sketch::default();
            spoked_wheel(&mut sketch, side);
            parts.push((format!("wheel_{axle}_{name}"), v(1.05 * side, TURNING_WHEEL_RADIUS, z), sketch));
        }
    }
    parts
}

fn floor(sketch: &mut Sketch, half_width: f64, z: [f64; 2]) {
    sketch.topped_block([NAVY, PLANK], [-half_width, half_width], [0.36, FLOOR], z);
}

/// `wheel` draws one on a side, at a Z.
fn body(sketch: &mut Sketch, wheel: fn(&mut Sketch, f64, f64)) {
    let across = [-HALF_WIDTH, HALF_WIDTH];
    sketch.block(CORAL, across, [FLOOR, 1.45], [-2.05, -1.9]);
    sketch.block(CORAL, across, [FLOOR, 1.35], [3.08, 3.2]);
    for z in [-3.25, 3.15] {
        sketch.block(STEEL, [-1.12, 1.12], [0.38, 0.54], [z, z + 0.12]);
    }
    bonnet(sketch);
    for z in ROWS {
        sketch.block(TEAL, [-1.0, 1.0], [FLOOR, 0.95], [z + 0.2, z + 0.45]);
        sketch.topped_block([TEAL, CREAM], [-1.0, 1.0], [FLOOR, 1.5], [z + 0.45, z + 0.57]);
    }
    for side in [-1.0, 1.0] {
        flank(sketch, side);
        for z in AXLES {
            wheel(sketch, side, z);
        }
    }
    sketch.beam(NAVY, v(-0.5, 1.2, -1.9), v(-0.5, 1.5, -1.65), 0.05);
    sketch.within(DAffine3::from_translation(v(-0.5, 1.5, -1.65)) * DAffine3::from_rotation_x(0.8), |sketch| {
        sketch.lathe(BARK, [0.0; 2], 8, &[(0.15, 0.0), (0.2, 0.0), (0.2, 0.04), (0.15, 0.04), (0.15, 0.0)]);
        sketch.beam(BARK, v(-0.16, 0.02, 0.0), v(0.16, 0.02, 0.0), 0.03);
    });
}

fn bonnet(sketch: &mut Sketch) {
    let level = |half: f64, front: f64, y: f64| ring(&rectangle([-half, half], [front, -2.05]), y);
    sketch.hull([CORAL; 2], &level(0.7, -3.08, FLOOR), &level(0.7, -3.08, 1.15));
    sketch.hull([CREAM; 2], &level(0.7, -3.08, 1.15), &level(0.45, -2.95, 1.4));
    sketch.block(GOLD, [-0.42, 0.42], [0.58, 1.16], [-3.12, -3.08]);
    for x in [-0.28, -0.14, 0.0, 0.14, 0.28] {
        sketch.block(NAVY, [x - 0.04, x + 0.04], [0.64, 1.1], [-3.13, -3.12]);
    }
    sketch.beam(GOLD, v(-1.05, 1.9, -1.92), v(1.05, 1.9, -1.92), 0.05);
    for x in [-1.03, 0.0, 1.03] {
        sketch.beam(GOLD, v(x, 1.45, -2.0), v(x, 1.9, -1.92), 0.05);
    }
}

fn flank(sketch: &mut Sketch, side: f64) {
    let between = |a: f64, b: f64| if side > 0.0 { [a, b] } else { [-b, -a] };
    sketch.block(CORAL, between(1.0, HALF_WIDTH), [FLOOR, 1.2], [-1.9, 3.08]);
    sketch.block(CREAM, between(0.98, 1.12), [1.2, 1.3], [-1.9, 3.08]);
    for z in ROWS {
        sketch.block(CREAM, between(HALF_WIDTH, 1.11), [0.92, 1.14], [z - 0.42, z + 0.42]);
        sketch.block(GOLD, between(1.11, 1.14), [1.02, 1.06], [z + 0.2, z + 0.36]);
    }
    sketch.block(NAVY, between(0.7, 1.2), [0.92, 0.98], [-2.9, -1.95]);
    sketch.blob(GOLD, v(0.9 * side, 1.12, -2.85), v(0.15, 0.15, 0.13));
    sketch.block(ORANGE, between(0.75, 0.98), [0.85, 1.05], [3.2, 3.23]);
}

fn wheel(sketch: &mut Sketch, side: f64, z: f64) {
    let outward = DAffine3::from_rotation_z(-side * std::f64::consts::FRAC_PI_2);
    sketch.within(DAffine3::from_translation(v(0.92 * side, WHEEL_RADIUS, z)) * outward, |sketch| {
        let tyre = [(0.0, 0.0), (WHEEL_RADIUS, 0.0), (WHEEL_RADIUS, 0.22), (0.36, 0.27), (0.26, 0.27)];
        sketch.lathe(NAVY, [0.0; 2], 14, &tyre);
        sketch.lathe(CREAM, [0.0; 2], 14, &[(0.26, 0.27), (0.1, 0.25)]);
        sketch.lathe(GOLD, [0.0; 2], 14, &[(0.1, 0.25), (0.0, 0.31)]);
    });
}

fn spoked_wheel(sketch: &mut Sketch, side: f64) {
    const SIDES: usize = 16;
    sketch.within(DAffine3::from_rotation_z(-side * std::f64::consts::FRAC_PI_2), |sketch| {
        let radius = TURNING_WHEEL_RADIUS;
        sketch.lathe(
            NAVY,
            [0.0; 2],
            SIDES,
            &[(0.0, -0.14), (radius, -0.14), (radius, 0.09), (0.33, 0.14), (0.25, 0.14)],
        );
        let [rim, hub] = [(0.25, 0.14), (0.08, 0.12)].map(|(radius, y)| ring(&circle([0.0; 2], radius, SIDES), y));
        sketch.band(&[CREAM, CREAM, CORAL, CORAL, CREAM, CREAM, CREAM, CREAM], &rim, &hub);
        sketch.lathe(GOLD, [0.0; 2], SIDES, &[(0.08, 0.12), (0.0, 0.18)]);
    });
}

/// The nodes that follow those of the meshes, from the index `first`. That one has the entry boxes as its children.
pub fn nodes(first: usize) -> Vec<Value> {
    let roles = (0..8).map(|role| (role, [-1.0, 1.0][role % 2], ROWS[role / 2]));
    let mut nodes = vec![json!({ "name": "entryboxes", "children": (first + 1..first + 9).collect::<Vec<_>>() })];
    nodes.extend(roles.clone().map(|(role, side, z)| {
        json!({ "name": format!("entrybox{role}"), "translation": [1.9 * side, 1.5, z], "scale": [0.8, 0.8, 0.625] })
    }));
    for (part, y) in [("feet", FLOOR), ("eyes", 2.1)] {
        nodes.extend(roles.clone().map(|(role, side, z)| {
            json!({ "name": format!("vehicle_passenger{role}_{part}"), "translation": [0.5 * side, y, z] })
        }));
    }
    nodes
}
