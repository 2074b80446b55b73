//! Plants and furniture.

use parry3d::glamx::{DAffine3, DQuat, DVec3};

use crate::palette::*;
use crate::sketch::{Sketch, Spot, around, raised, rectangle, ring, v};

const ORIGIN: [f64; 2] = [0.0; 2];

/// Draws at `place`, at a size and a turn that differ a little each time.
fn planted(sketch: &mut Sketch, place: DVec3, size: f64, draw: impl FnOnce(&mut Sketch)) {
    let scale = DVec3::splat(size * (1.0 + 0.08 * sketch.wobble()));
    let turn = DQuat::from_rotation_y(3.0 * sketch.wobble());
    sketch.within(DAffine3::from_scale_rotation_translation(scale, turn, place), draw);
}

/// A broad tree, whose crown is over a walker's head at a `size` of 1 or more.
pub fn tree(sketch: &mut Sketch, place: DVec3, size: f64, leaves: Paint) {
    planted(sketch, place, size, |sketch| {
        sketch.lathe(BARK, ORIGIN, 5, &[(0.34, 0.0), (0.2, 0.5), (0.15, 2.8)]);
        sketch.blob(leaves, v(0.0, 3.9, 0.0), v(1.7, 1.45, 1.7));
        sketch.blob(leaves, v(1.15, 3.15, 0.4), v(1.15, 0.9, 1.15));
        sketch.blob(leaves, v(-0.95, 3.25, -0.6), v(1.1, 0.9, 1.1));
    });
}

pub fn cypress(sketch: &mut Sketch, place: DVec3, size: f64) {
    planted(sketch, place, size, |sketch| {
        sketch.lathe(BARK, ORIGIN, 4, &[(0.16, 0.0), (0.13, 0.5)]);
        sketch.lathe(PINE, ORIGIN, 6, &[(0.0, 0.4), (0.55, 0.55), (0.75, 1.6), (0.5, 3.4), (0.0, 5.2)]);
    });
}

/// A shrub that reaches a walker's waist, so that it stops one.
pub fn bush(sketch: &mut Sketch, spot: Spot, leaves: Paint) {
    planted(sketch, raised(spot, 0.0), 1.0, |sketch| sketch.blob(leaves, v(0.0, 0.5, 0.0), v(0.85, 0.68, 0.85)));
}

/// A clump of flowers, low enough to step over.
pub fn flowers(sketch: &mut Sketch, spot: Spot, petals: Paint) {
    planted(sketch, raised(spot, 0.0), 1.0, |sketch| {
        sketch.lathe(LEAF, ORIGIN, 5, &[(0.42, 0.0), (0.3, 0.14), (0.0, 0.19)]);
        for (radius, turn, y) in [(0.24, 0.0, 0.19), (0.2, 0.35, 0.22), (0.26, 0.68, 0.18)] {
            sketch.lathe(petals, around(ORIGIN, radius, turn), 4, &[(0.0, y - 0.08), (0.11, y), (0.0, y + 0.05)]);
        }
    });
}

/// A square pillar with a pointed cap.
pub fn pillar(sketch: &mut Sketch, spot: Spot, half_width: f64, [low, high]: [f64; 2]) {
    let radius = half_width * std::f64::consts::SQRT_2;
    sketch.lathe(CREAM, spot, 4, &[(radius, low), (radius, high)]);
    sketch.lathe(TILE, spot, 4, &[(radius, high), (radius + 0.08, high), (0.0, high + half_width)]);
}

/// A waist-high wall through `spots`, standing at height `y`, with a pillar at each.
pub fn parapet(sketch: &mut Sketch, spots: &[Spot], y: f64) {
    for pair in spots.windows(2) {
        sketch.along(pair[0], pair[1], |sketch, length| {
            sketch.topped_block([STONE, CREAM], [-0.18, 0.18], [y, y + 0.85], [0.0, length]);
        });
    }
    for &spot in spots {
        pillar(sketch, spot, 0.3, [y, y + 1.1]);
    }
}

pub fn hedge(sketch: &mut Sketch, from: Spot, to: Spot, height: f64) {
    sketch.along(from, to, |sketch, length| {
        sketch.topped_block([PINE, LEAF], [-0.35, 0.35], [0.0, height], [0.0, length])
    });
}

/// A lamp on a post. Returns the point that bunting hangs from.
pub fn lamp(sketch: &mut Sketch, spot: Spot) -> DVec3 {
    sketch.lathe(NAVY, spot, 4, &[(0.18, 0.0), (0.15, 0.4), (0.07, 0.55), (0.06, 3.9), (0.16, 4.0)]);
    sketch.lathe(GOLD, spot, 4, &[(0.16, 4.0), (0.25, 4.4)]);
    sketch.lathe(NAVY, spot, 4, &[(0.25, 4.4), (0.34, 4.4), (0.0, 4.7)]);
    raised(spot, 3.85)
}

/// A sagging string of pennants.
pub fn bunting(sketch: &mut Sketch, from: DVec3, to: DVec3) {
    let count = (from.distance(to) / 0.6).round() as usize;
    let point = |share: f64| from.lerp(to, share) - DVec3::Y * 2.2 * share * (1.0 - share);
    for index in 0..count {
        let at = |share: f64| point((index as f64 + share) / count as f64);
        let (start, end, cord) = (at(0.0), at(1.0), DVec3::Y * 0.025);
        sketch.sheet(CREAM, &[start, end, end + cord, start + cord]);
        let paint = [CORAL, GOLD, TEAL, CREAM][index % 4];
        sketch.sheet(paint, &[start.lerp(end, 0.15), at(0.5) - DVec3::Y * 0.42, start.lerp(end, 0.85)]);
    }
}

/// A bench that faces +Z.
pub fn bench(sketch: &mut Sketch) {
    sketch.block(PLANK, [-0.9, 0.9], [0.38, 0.45], [-0.22, 0.25]);
    sketch.block(PLANK, [-0.9, 0.9], [0.6, 0.9], [-0.28, -0.22]);
    for x in [-0.7, 0.7] {
        sketch.block(NAVY, [x - 0.04, x + 0.04], [0.0, 0.38], [-0.28, 0.2]);
        sketch.block(NAVY, [x - 0.04, x + 0.04], [0.0, 0.85], [-0.34, -0.28]);
    }
}

/// A boardwalk along +Z, whose top is at `y`.
pub fn boardwalk(sketch: &mut Sketch, half_width: f64, length: f64, y: f64) {
    let count = (length / 0.5).round() as usize;
    for index in 0..count {
        let [near, far] = [index, index + 1].map(|edge| length * edge as f64 / count as f64);
        let corners = [v(-half_width, y, far), v(half_width, y, far), v(half_width, y, near), v(-half_width, y, near)];
        sketch.face([PLANK, WOOD][index % 2], &corners);
    }
    let outline = rectangle([-half_width, half_width], [0.0, length]);
    let [mut lower, upper] = [y - 0.2, y].map(|y| ring(&outline, y));
    sketch.band(&[BARK], &lower, &upper);
    lower.reverse();
    sketch.face(BARK, &lower);
}
