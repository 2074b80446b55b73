//! Tells a hole from the level's open edge: a hole is small, and has the level on all sides.

use std::collections::HashSet;

use parry3d::math::Vec3;

use super::feeler::Feeler;
use super::finding::{Kind, Symptom};
use super::gauge::Gauge;

/// A void that reaches more than this many radii from a fall is there by design: 12 m for the built-in figure.
const WIDEST: i32 = 40;

/// The hole that a bot went through, if it did, on the `flight` that took it out of a level whose top is at `sky`.
pub fn hole(flight: &[Vec3], feeler: &Feeler, gauge: &Gauge, sky: f32) -> Option<Symptom> {
    let is_over_nothing = |feet: &&Vec3| feeler.is_over_nothing(**feet + Vec3::Y * gauge.radius);
    let brink = *flight.iter().rev().take_while(is_over_nothing).last()?;

    // From the sky, the uphill side of a hole is seen too. Indoors, the view has to be from under the roof.
    let from_the_sky = brink.with_y(sky + gauge.height);
    let eye = if feeler.is_over_nothing(from_the_sky) { from_the_sky } else { brink + Vec3::Y * gauge.height };
    let size = enclosed_area(eye, brink.y + gauge.height / 2.0, feeler, gauge.radius)?;
    let detail = format!("fell out of the level through a hole of about {size:.1} m²");
    Some(Symptom { kind: Kind::Hole, at: brink, size, detail })
}

/// Floods the void under `eye` on a grid, as far as ground or walls at the height `waist`. `None` if it has no end.
fn enclosed_area(eye: Vec3, waist: f32, feeler: &Feeler, pitch: f32) -> Option<f32> {
    let place = |[x, z]: [i32; 2]| eye + Vec3::new(x as f32, 0.0, z as f32) * pitch;
    let (mut flooded, mut pending) = (HashSet::from([[0, 0]]), vec![[0, 0]]);
    while let Some([x, z]) = pending.pop() {
        if i32::max(i32::abs(x), i32::abs(z)) > WIDEST {
            return None;
        }
        for next in [[x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]] {
            let is_walled = || feeler.is_between(place([x, z]).with_y(waist), place(next).with_y(waist));
            if !flooded.contains(&next) && feeler.is_over_nothing(place(next)) && !is_walled() {
                flooded.insert(next);
                pending.push(next);
            }
        }
    }
    Some(flooded.len() as f32 * pitch * pitch)
}
