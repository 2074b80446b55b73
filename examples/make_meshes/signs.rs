//! Signposts under the scene's signs, and boards with numbers on them.

use crate::palette::*;
use crate::sketch::{Sketch, v};

const SCENE: &str = include_str!("../../scenes/playground.toml");
/// From the foot of a signpost to the place of its sign, just over the board.
const SIGN_HEIGHT: f64 = 2.1;

/// Draws the signposts whose Z `is_wanted`, facing the X and Z of a `reader`.
pub fn draw(sketch: &mut Sketch, reader: [f64; 2], is_wanted: impl Fn(f64) -> bool) {
    let scene: toml::Table = SCENE.parse().expect("the playground is TOML");
    for sign in scene["sign"].as_array().expect("the playground has signs") {
        let [x, y, z]: [f64; 3] = sign["position"].clone().try_into().expect("a position is three numbers");
        let yaw = (reader[0] - x).atan2(reader[1] - z).to_degrees();
        if is_wanted(z) {
            sketch.at(v(x, y - SIGN_HEIGHT, z), yaw, signpost);
        }
    }
}

fn signpost(sketch: &mut Sketch) {
    sketch.lathe(BARK, [0.0, -0.09], 4, &[(0.08, 0.0), (0.08, 1.85), (0.0, 1.92)]);
    sketch.block(WOOD, [-0.5, 0.5], [1.2, 1.8], [-0.035, 0.035]);
    sketch.block(CREAM, [-0.43, 0.43], [1.27, 1.73], [0.035, 0.05]);
    for (paint, right, y) in [(TILE, 0.12, 1.6), (STONE, 0.32, 1.48), (STONE, 0.22, 1.38)] {
        sketch
            .face(paint, &[v(-0.32, y, 0.06), v(right, y, 0.06), v(right, y + 0.055, 0.06), v(-0.32, y + 0.055, 0.06)]);
    }
}

/// A small board that faces +Z, on a stake `stake` metres tall, with digits, points and degree marks.
pub fn marker(sketch: &mut Sketch, text: &str, stake: f64) {
    const CELL: f64 = 0.055;
    let width = text.chars().map(|glyph| advance(glyph) * CELL).sum::<f64>() - CELL;
    let half = width / 2.0 + 1.5 * CELL;
    sketch.lathe(BARK, [0.0; 2], 4, &[(0.035, 0.0), (0.035, stake)]);
    sketch.block(NAVY, [-half, half], [stake, stake + 8.0 * CELL], [-0.03, 0.03]);
    let mut left = -width / 2.0;
    for glyph in text.chars() {
        for (row, cells) in rows(glyph).split(' ').rev().enumerate() {
            for (column, _) in cells.match_indices('#') {
                let (x, y) = (left + column as f64 * CELL, stake + (row as f64 + 1.5) * CELL);
                let corners = [(0.0, 0.0), (CELL, 0.0), (CELL, CELL), (0.0, CELL)];
                sketch.face(CREAM, &corners.map(|(dx, dy)| v(x + dx, y + dy, 0.042)));
            }
        }
        left += advance(glyph) * CELL;
    }
}

/// The cells from one glyph's left edge to the next's.
fn advance(glyph: char) -> f64 {
    rows(glyph).find(' ').unwrap_or(0) as f64 + 1.0
}

/// A glyph's five rows of cells, from the top.
fn rows(glyph: char) -> &'static str {
    match glyph {
        '0' => "### #.# #.# #.# ###",
        '1' => ".#. ##. .#. .#. ###",
        '2' => "### ..# ### #.. ###",
        '3' => "### ..# .## ..# ###",
        '4' => "#.# #.# ### ..# ..#",
        '5' => "### #.. ### ..# ###",
        '6' => "### #.. ### #.# ###",
        '9' => "### #.# ### ..# ###",
        '.' => ". . . . #",
        '°' => "## ## .. .. ..",
        _ => panic!("no glyph for {glyph:?}"),
    }
}
