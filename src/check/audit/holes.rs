//! Tells a hole from the level's open edge: a hole is small, and has the level on all sides.

use std::collections::HashSet;

use parry3d::math::Vec3;

use super::finding::{Kind, Symptom};
use super::params::BotParams;
use super::query::LevelQuery;

/// A void that reaches more than this many radii from a fall is there by design: 12 m for the built-in figure.
const WIDEST: i32 = 40;

/// The hole that a bot fell through, if any, given the `air_path` that took the bot out of the level. `sky` is the
/// height of the level's top.
pub fn hole(air_path: &[Vec3], query: &LevelQuery, params: &BotParams, sky: f32) -> Option<Symptom> {
    let is_over_nothing = |feet: &&Vec3| query.is_over_nothing(**feet + Vec3::Y * params.radius);
    let edge = *air_path.iter().rev().take_while(is_over_nothing).last()?;

    // From the sky, the uphill side of a hole is seen too. Indoors, the view has to be from under the roof.
    let from_the_sky = edge.with_y(sky + params.height);
    let eye = if query.is_over_nothing(from_the_sky) { from_the_sky } else { edge + Vec3::Y * params.height };
    let size = enclosed_area(eye, edge.y + params.height / 2.0, query, params.radius)?;
    let detail = format!("fell out of the level through a hole of about {size:.1} m²");
    Some(Symptom { kind: Kind::Hole, at: edge, size, detail })
}

/// Flood-fills the void under `eye` on a grid, as far as ground or walls at the height `waist`. `None` if the void is
/// not enclosed.
fn enclosed_area(eye: Vec3, waist: f32, query: &LevelQuery, pitch: f32) -> Option<f32> {
    let place = |[x, z]: [i32; 2]| eye + Vec3::new(x as f32, 0.0, z as f32) * pitch;
    let (mut flooded, mut pending) = (HashSet::from([[0, 0]]), vec![[0, 0]]);
    while let Some([x, z]) = pending.pop() {
        if i32::max(i32::abs(x), i32::abs(z)) > WIDEST {
            return None;
        }
        for next in [[x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]] {
            let is_walled = || query.is_blocked(place([x, z]).with_y(waist), place(next).with_y(waist));
            if !flooded.contains(&next) && query.is_over_nothing(place(next)) && !is_walled() {
                flooded.insert(next);
                pending.push(next);
            }
        }
    }
    Some(flooded.len() as f32 * pitch * pitch)
}
