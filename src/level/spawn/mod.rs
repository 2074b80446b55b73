//! Finds somewhere to stand in a level that does not say where.
//!
//! Points are spread over the walkable surfaces by area. Those where the character fits are scored, and the best wins.

mod feeler;
mod surroundings;
#[cfg(test)]
mod tests;

use parry3d::math::Vec3;
use parry3d::shape::Triangle;

use super::{Character, Solid};
use feeler::{Feeler, Hit};
use surroundings::{Cover, Surveyor};

/// The points that are tried, however large the level is.
const SAMPLES: usize = 600;
/// Ground within this many metres of the same height counts as one storey.
const STOREY: f32 = 1.0;

// What a spot gains or loses. Each is multiplied by a share from 0 to 1.
const ROOMY: f32 = 4.0;
const ON_THE_MAIN_STOREY: f32 = 1.0;
const ON_A_ROOF: f32 = -4.0;
const PERHAPS_IN_A_SOLID: f32 = -2.5;
const ON_A_BACK_FACE: f32 = -1.5;
const STEEP: f32 = -2.0;
const HIGH_UP: f32 = -0.75;
const OFF_CENTRE: f32 = -0.75;

/// The feet of a character on clear, roomy, walkable ground, if there is any.
pub fn find(solids: &[Solid], character: &Character) -> Option<Vec3> {
    let feeler = Feeler::new(solids)?;
    let surveyor = Surveyor::new(&feeler, character);
    let spots = spots(&feeler, &surveyor);
    let mut ranked: Vec<(f32, Hit)> = spots.iter().map(|spot| (promise(spot, &spots, &feeler), *spot)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut best: Option<(f32, Vec3)> = None;
    for (promise, spot) in ranked {
        let beats_best = |score: f32| best.is_none_or(|(best, _)| score > best);
        if !beats_best(promise + ROOMY) || feeler.is_spent() {
            break;
        }
        if let Some(score) = score(&spot, promise, &surveyor, beats_best) {
            best = Some((score, spot.point));
        }
    }
    // Adding zero turns -0 into 0.
    best.map(|(_, feet)| feet + Vec3::ZERO)
}

/// A spot's whole score, or `None` as soon as it is clear that the spot is unfit or not `good_enough`.
fn score(spot: &Hit, promise: f32, surveyor: &Surveyor, good_enough: impl Fn(f32) -> bool) -> Option<f32> {
    let cover = surveyor.fits(spot).then(|| surveyor.cover(spot)).filter(|&cover| cover != Cover::Buried)?;
    let outing = surveyor.walk_around(spot.point);
    let score = promise + ROOMY * outing.roominess + if cover == Cover::Doubtful { PERHAPS_IN_A_SOLID } else { 0.0 };
    // Eaves have no room under them, but they are a short walk from a part of the roof that has.
    let is_roof = || outing.ends.iter().chain([&spot.point]).any(|&point| surveyor.has_room_below(point));
    let penalty = if cover == Cover::Sky && good_enough(score) && is_roof() { ON_A_ROOF } else { 0.0 };
    Some(score + penalty).filter(|&score| good_enough(score))
}

/// Points on walkable surfaces: over the middle of the level, and all over it.
fn spots(feeler: &Feeler, surveyor: &Surveyor) -> Vec<Hit> {
    let walkable_area = |triangle: &Triangle| {
        let doubled = triangle.scaled_normal();
        if surveyor.is_walkable(doubled.normalize_or_zero()) { f64::from(doubled.y.abs()) } else { 0.0 }
    };
    let mut total = 0.0;
    feeler.for_each_triangle(|triangle| total += walkable_area(&triangle));

    let (mut passed, mut spots) = (0.0, Vec::new());
    feeler.for_each_triangle(|triangle| {
        passed += walkable_area(&triangle);
        while (spots.len() as f64 + 0.5) * total < passed * SAMPLES as f64 {
            spots.push(Hit { point: point_in(&triangle, spots.len()), normal: feeler::normal(&triangle) });
        }
    });
    let middle = feeler.column(feeler.bounds.center(), f32::INFINITY, f32::INFINITY);
    spots.extend(middle.into_iter().filter(|hit| surveyor.is_walkable(hit.normal)).take(SAMPLES));
    spots
}

/// The `index`th of a sequence of points that cover a triangle evenly, stepped by powers of the plastic ratio.
fn point_in(triangle: &Triangle, index: usize) -> Vec3 {
    let [u, v] = [0.754_877_7_f32, 0.569_840_3].map(|step| (1.0 / 3.0 + step * index as f32).fract());
    let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
    triangle.a + u * (triangle.b - triangle.a) + v * (triangle.c - triangle.a)
}

/// The part of a spot's score that is known without looking around it.
fn promise(spot: &Hit, all: &[Hit], feeler: &Feeler) -> f32 {
    let share = |test: &dyn Fn(f32) -> bool| {
        all.iter().filter(|other| test(other.point.y - spot.point.y)).count() as f32 / all.len() as f32
    };
    let from_centre = (spot.point - feeler.bounds.center()).with_y(0.0).length();
    ON_THE_MAIN_STOREY * share(&|rise| rise.abs() <= STOREY)
        + HIGH_UP * share(&|rise| rise < -STOREY)
        + OFF_CENTRE * from_centre / feeler.bounds.half_extents().with_y(0.0).length()
        + STEEP * spot.normal.with_y(0.0).length()
        + if spot.normal.y < 0.0 { ON_A_BACK_FACE } else { 0.0 }
}
