//! Finds somewhere to stand in a level that does not say where.
//!
//! Points are spread over the walkable surfaces by area. Those where the character fits are scored, and the best wins.

mod query;
mod surroundings;
#[cfg(test)]
mod tests;

use parry3d::math::Vec3;
use parry3d::shape::Triangle;

use super::{Character, Solid};
use query::{Hit, SolidQuery};
use surroundings::{Cover, SpotTester};

/// The points that are tried, however large the level is.
const SAMPLES: usize = 600;
/// Ground within this many metres of the same height counts as one storey.
const STOREY: f32 = 1.0;

// The weights of a spot's score. Each is multiplied by a fraction from 0 to 1.
const OPEN: f32 = 4.0;
const ON_THE_MAIN_STOREY: f32 = 1.0;
const ON_A_ROOF: f32 = -4.0;
const PERHAPS_IN_A_SOLID: f32 = -2.5;
const ON_A_BACK_FACE: f32 = -1.5;
const STEEP: f32 = -2.0;
const HIGH_UP: f32 = -0.75;
const OFF_CENTRE: f32 = -0.75;

/// The feet of a character on clear, roomy, walkable ground, if there is any.
pub fn find(solids: &[Solid], character: &Character) -> Option<Vec3> {
    let query = SolidQuery::new(solids)?;
    let tester = SpotTester::new(&query, character);
    let spots = spots(&query, &tester);
    let mut ranked: Vec<(f32, Hit)> = spots.iter().map(|spot| (base_score(spot, &spots, &query), *spot)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut best: Option<(f32, Vec3)> = None;
    for (base_score, spot) in ranked {
        let beats_best = |score: f32| best.is_none_or(|(best, _)| score > best);
        if !beats_best(base_score + OPEN) || query.is_over_budget() {
            break;
        }
        if let Some(score) = score(&spot, base_score, &tester, beats_best) {
            best = Some((score, spot.point));
        }
    }
    // Adding zero turns -0 into 0.
    best.map(|(_, feet)| feet + Vec3::ZERO)
}

/// A spot's whole score, or `None` as soon as it is clear that the spot is unfit or not `good_enough`.
fn score(spot: &Hit, base_score: f32, tester: &SpotTester, good_enough: impl Fn(f32) -> bool) -> Option<f32> {
    let cover = tester.fits(spot).then(|| tester.cover(spot)).filter(|&cover| cover != Cover::Buried)?;
    let space = tester.free_space(spot.point);
    let score = base_score + OPEN * space.openness + if cover == Cover::Uncertain { PERHAPS_IN_A_SOLID } else { 0.0 };
    // Eaves have no room under them, but they are a short walk from a part of the roof that has.
    let is_roof = || space.ends.iter().chain([&spot.point]).any(|&point| tester.has_room_below(point));
    let penalty = if cover == Cover::Sky && good_enough(score) && is_roof() { ON_A_ROOF } else { 0.0 };
    Some(score + penalty).filter(|&score| good_enough(score))
}

/// Points on walkable surfaces: over the middle of the level, and all over it.
fn spots(query: &SolidQuery, tester: &SpotTester) -> Vec<Hit> {
    let walkable_area = |triangle: &Triangle| {
        let doubled = triangle.scaled_normal();
        if tester.is_walkable(doubled.normalize_or_zero()) { f64::from(doubled.y.abs()) } else { 0.0 }
    };
    let mut total = 0.0;
    query.for_each_triangle(|triangle| total += walkable_area(&triangle));

    let (mut passed, mut spots) = (0.0, Vec::new());
    query.for_each_triangle(|triangle| {
        passed += walkable_area(&triangle);
        while (spots.len() as f64 + 0.5) * total < passed * SAMPLES as f64 {
            spots.push(Hit { point: point_in(&triangle, spots.len()), normal: query::normal(&triangle) });
        }
    });
    let middle = query.column(query.bounds.center(), f32::INFINITY, f32::INFINITY);
    spots.extend(middle.into_iter().filter(|hit| tester.is_walkable(hit.normal)).take(SAMPLES));
    spots
}

/// The `index`th of a sequence of points that cover a triangle evenly, stepped by powers of the plastic ratio.
fn point_in(triangle: &Triangle, index: usize) -> Vec3 {
    let [u, v] = [0.754_877_7_f32, 0.569_840_3].map(|step| (1.0 / 3.0 + step * index as f32).fract());
    let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
    triangle.a + u * (triangle.b - triangle.a) + v * (triangle.c - triangle.a)
}

/// The part of a spot's score that needs no ray casts.
fn base_score(spot: &Hit, all: &[Hit], query: &SolidQuery) -> f32 {
    let fraction = |test: &dyn Fn(f32) -> bool| {
        all.iter().filter(|other| test(other.point.y - spot.point.y)).count() as f32 / all.len() as f32
    };
    let from_centre = (spot.point - query.bounds.center()).with_y(0.0).length();
    ON_THE_MAIN_STOREY * fraction(&|rise| rise.abs() <= STOREY)
        + HIGH_UP * fraction(&|rise| rise < -STOREY)
        + OFF_CENTRE * from_centre / query.bounds.half_extents().with_y(0.0).length()
        + STEEP * spot.normal.with_y(0.0).length()
        + if spot.normal.y < 0.0 { ON_A_BACK_FACE } else { 0.0 }
}
