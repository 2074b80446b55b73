//! Finds somewhere to stand in a level that does not say where.
//!
//! Points are spread over the walkable surfaces by area. Those where the character fits are scored, and the best wins.
//! If that one is only on the level's wrapping, which is a sky box or a solid block, the search goes on inside.

mod interior;
mod query;
pub(super) mod sky_box;
mod surroundings;
#[cfg(test)]
mod tests;

use parry3d::math::Vec3;
use parry3d::shape::Triangle;

use super::{Character, Solid};
pub(super) use query::{Hit, SolidQuery};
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

/// Where the character's feet start.
#[derive(Clone, Copy)]
pub struct Spawn {
    pub feet: Vec3,
    /// Another place that the level's author may have meant.
    pub doubt: Option<Doubt>,
}

/// The place that was not chosen.
#[derive(Clone, Copy)]
pub enum Doubt {
    /// Walled ground under the open ground that was chosen.
    RoomBelow(Vec3),
    /// Open ground over the walled ground that was chosen.
    GroundAbove(Vec3),
    /// The box that the chosen ground floats in.
    SkyBox(Vec3),
    /// The space around a solid, which was taken for a room with its faces flipped.
    Flipped(Vec3),
}

impl Spawn {
    /// Takes back a doubtful move inside. A script was written for the place where its scene has always started.
    pub fn for_script(self) -> Self {
        match self.doubt {
            Some(Doubt::GroundAbove(feet) | Doubt::SkyBox(feet) | Doubt::Flipped(feet)) => {
                Self { feet, doubt: Some(Doubt::RoomBelow(self.feet)) }
            }
            _ => self,
        }
    }

    pub fn warning(&self) -> Option<String> {
        let (choice, other, feet) = match self.doubt? {
            Doubt::RoomBelow(feet) => ("outside, but there is also ground inside the level", "inside", feet),
            Doubt::GroundAbove(feet) => ("between walls, below the level's open top", "on top", feet),
            Doubt::SkyBox(feet) => ("on ground that floats in what seems to be a sky box", "on that box", feet),
            Doubt::Flipped(feet) => ("in a room whose faces seem to be flipped", "outside it", feet),
        };
        let [x, y, z] = feet.to_array().map(|metres| (metres * 100.0).round() / 100.0 + 0.0);
        Some(format!(
            "the character starts {choice}. To start {other}, pass --spawn {x},{y},{z}. A glTF node named `spawn` also \
             settles it."
        ))
    }
}

/// A place on clear, roomy, walkable ground, if there is any.
pub fn find(solids: &[Solid], character: &Character) -> Option<Spawn> {
    let query = SolidQuery::new(solids)?;
    let (outer, spawn) = search(&query, character)?;
    let contents = sky_box::contents(&query, character).filter(|inner| !inner.bounds.contains_local_point(outer));
    Some(contents.and_then(|contents| search_sky_box(&contents, character, outer)).unwrap_or(spawn))
}

/// The spawn among the `contents` of a sky box, in place of `outer`, which is on the box itself.
fn search_sky_box(contents: &SolidQuery, character: &Character, outer: Vec3) -> Option<Spawn> {
    let (_, spawn) = search(contents, character)?;
    // A carved block with every face flipped looks like a bare solid in a sky box.
    if contents.bounds.maxs.y - spawn.feet.y <= STOREY {
        let flipped = contents.inside_out();
        let tester = SpotTester::new(&flipped, character);
        let is_in_a_room = |&feet: &Vec3| !tester.is_under_sky(feet) && tester.is_walled(feet) && tester.is_roomy(feet);
        if let Some(feet) = search(&flipped, character).map(|(_, spawn)| spawn.feet).filter(is_in_a_room) {
            return Some(Spawn { feet, doubt: Some(Doubt::Flipped(outer)) });
        }
    }
    let tester = SpotTester::new(contents, character);
    let doubt = tester.is_under_sky(spawn.feet).then_some(Doubt::SkyBox(outer)).or(spawn.doubt);
    tester.is_roomy(spawn.feet).then_some(Spawn { doubt, ..spawn })
}

/// The spot with the best score, and the spawn: that spot, or one in the rooms under it.
fn search(query: &SolidQuery, character: &Character) -> Option<(Vec3, Spawn)> {
    let tester = SpotTester::new(query, character);
    let samples = Samples::on(query, &tester, |_| true);
    let feet = best(&samples.spots, query, &tester)?;
    let inside = interior::weigh(&query.with_new_budget(), character, &samples, feet);
    Some((feet, inside.unwrap_or(Spawn { feet, doubt: None })))
}

fn best(spots: &[Hit], query: &SolidQuery, tester: &SpotTester) -> Option<Vec3> {
    let mut ranked: Vec<(f32, Hit)> = spots.iter().map(|spot| (base_score(spot, spots, query), *spot)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut best: Option<(f32, Vec3)> = None;
    for (base_score, spot) in ranked {
        let beats_best = |score: f32| best.is_none_or(|(best, _)| score > best);
        if !beats_best(base_score + OPEN) || query.is_over_budget() {
            break;
        }
        if let Some(score) = score(&spot, base_score, tester, beats_best) {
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

/// Points on walkable surfaces: all over the level, and over its middle.
struct Samples {
    spots: Vec<Hit>,
    /// The ground that each stands for, in square metres.
    area_each: f32,
}

impl Samples {
    /// A triangle counts if its middle is `wanted`.
    fn on(query: &SolidQuery, tester: &SpotTester, wanted: impl Fn(&Hit) -> bool) -> Self {
        let counts = |hit: &Hit| tester.is_walkable(hit.normal) && wanted(hit);
        let walkable_area = |triangle: &Triangle| {
            let doubled = triangle.scaled_normal();
            let middle = Hit { point: triangle.center(), normal: doubled.normalize_or_zero() };
            if counts(&middle) { f64::from(doubled.y.abs()) } else { 0.0 }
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
        spots.extend(middle.into_iter().filter(counts).take(SAMPLES));
        Self { spots, area_each: total as f32 / 2.0 / SAMPLES as f32 }
    }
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
