//! The park: the island south-east of the pier, with a place for each way of moving.
//!
//! Its water, ladder, ice and one-way shelves are in the scene, as volumes and boxes.

use std::f64::consts::PI;

use parry3d::glamx::{DAffine3, DQuat, DVec3};

use crate::islands::{causeway, cut_corners, island};
use crate::palette::*;
use crate::props::{cypress, parapet, tree};
use crate::signs;
use crate::sketch::{Sketch, circle, rectangle, ring, v};

/// Everything south of this Z is in the park.
pub const BORDER: f64 = 11.0;

pub fn draw(sketch: &mut Sketch) {
    let (x, z) = ([11.0, 23.0], [21.0, 33.0]);
    island(sketch, &cut_corners([7.5, 47.5], [11.5, 43.5], 0.7), 16.0, &[(None, rectangle(x, z))]);
    let corners = [[7.9, 14.8], [7.9, 43.1], [47.1, 43.1], [47.1, 11.9], [8.4, 11.9]];
    parapet(sketch, &corners, 0.0);
    causeway(sketch, [1.2, 13.4], [8.0, 13.4], 0.9);
    pool(sketch, x, z);
    tower(sketch);
    ledges(sketch);
    shaft(sketch);
    sketch.at(v(36.0, 7.8, 37.8), 0.0, planet);
    for (x, z, leaves) in [(11.0, 38.5, BLOSSOM), (17.0, 40.0, LIME), (23.0, 38.5, ORANGE)] {
        tree(sketch, v(x, 0.0, z), 1.4, leaves);
    }
    signs::draw(sketch, [20.0, 12.0], |z| z > BORDER);
}

/// A beach on the north side, and a bank on the other three.
fn pool(sketch: &mut Sketch, [west, east]: [f64; 2], [north, south]: [f64; 2]) {
    let (bottom, foot) = (-3.0, north + 7.5);
    sketch.face(SAND, &[v(west, 0.0, north), v(west, bottom, foot), v(east, bottom, foot), v(east, 0.0, north)]);
    sketch.floor(SPRAY, bottom, &rectangle([west, east], [foot, south]), &[]);
    for x in [west, east] {
        let mut side = [v(x, 0.0, north), v(x, 0.0, south), v(x, bottom, south), v(x, bottom, foot)];
        if x == east {
            side.reverse();
        }
        sketch.face(CREAM, &side);
    }
    sketch.face(CREAM, &[v(west, 0.0, south), v(east, 0.0, south), v(east, bottom, south), v(west, bottom, south)]);
}

/// The ladder is on its north face, and its plank reaches out over the pool.
fn tower(sketch: &mut Sketch) {
    sketch.topped_block([STONE, SAND], [24.0, 28.0], [0.0, 6.0], [28.5, 32.5]);
    sketch.block(PLANK, [21.0, 24.0], [5.85, 6.0], [30.0, 31.0]);
    sketch.topped_block([CLAY, CREAM], [24.0, 28.0], [6.0, 6.9], [32.2, 32.5]);
}

/// Each is higher than a jump, and within reach of a mantle.
fn ledges(sketch: &mut Sketch) {
    for (index, paint) in [CLAY, TILE, CORAL].into_iter().enumerate() {
        let step = index as f64;
        sketch.topped_block(
            [paint, CREAM],
            [31.0, 35.0],
            [0.0, 2.0 + 2.2 * step],
            [23.0 + 2.5 * step, 25.5 + 2.5 * step],
        );
    }
}

/// Two walls that face each other, and the block that they lead up to.
fn shaft(sketch: &mut Sketch) {
    for x in [39.0, 42.0] {
        sketch.topped_block([TEAL, CREAM], [x, x + 0.8], [0.0, 9.0], [24.0, 28.0]);
    }
    sketch.topped_block([NAVY, GOLD], [39.0, 42.8], [0.0, 9.0], [28.0, 30.5]);
}

fn planet(sketch: &mut Sketch) {
    const RADIUS: f64 = 4.0;
    const BANDS: [Paint; 12] = [CREAM, SPRAY, LEAF, GRASS, LIME, SAND, SAND, LIME, GRASS, LEAF, SPRAY, CREAM];
    let latitude = |index: usize| {
        let (sine, cosine) = (PI * index as f64 / BANDS.len() as f64).sin_cos();
        ring(&circle([0.0; 2], RADIUS * sine, 24), -RADIUS * cosine)
    };
    for (index, paint) in BANDS.into_iter().enumerate() {
        sketch.band(&[paint], &latitude(index), &latitude(index + 1));
    }
    for up in [v(1.0, 0.9, 0.4), v(-0.7, 0.6, -1.0), v(-1.0, -0.3, 0.8), v(0.8, -0.4, -0.9)].map(DVec3::normalize) {
        let frame = DAffine3::from_rotation_translation(DQuat::from_rotation_arc(DVec3::Y, up), up * (RADIUS - 0.1));
        sketch.within(frame, |sketch| cypress(sketch, DVec3::ZERO, 0.35));
    }
}

/// A belt along +X, with arrows that point that way.
pub fn conveyor(sketch: &mut Sketch) {
    const TOP: f64 = 0.1;
    let outline = rectangle([0.0, 12.0], [-1.0, 1.0]);
    let arrow = |index: u32| {
        let x = 0.6 + 1.5 * f64::from(index);
        vec![[x, 0.6], [x + 0.6, 0.0], [x, -0.6]]
    };
    let arrows: Vec<_> = (0..8).map(arrow).collect();
    sketch.band(&[STEEL], &ring(&outline, 0.0), &ring(&outline, TOP));
    sketch.floor(NAVY, TOP, &outline, &arrows);
    arrows.iter().for_each(|arrow| sketch.floor(GOLD, TOP, arrow, &[]));
}
