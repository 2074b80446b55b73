//! Explains what stops a character at a place that a slightly smaller character can pass.

use parry3d::math::Vec3;

use super::finding::{Kind, Symptom};
use super::params::BotParams;
use super::query::{Ground, LevelQuery};

/// The smaller character is smaller by this fraction of the radius, on each side. A gap that misses by so little was
/// probably meant as a passage.
pub const NEAR_MISS: f32 = 0.05;

/// A ceiling or a wall within this fraction of the radius makes a gap tight. The margin is wider than any controller's
/// skin.
const TIGHT_GAP: f32 = 0.25;

/// The snag of a character that stands `at` a place, and cannot go on along the unit vector `heading`.
pub fn snag(at: Vec3, heading: Vec3, query: &LevelQuery, params: &BotParams) -> Symptom {
    let size = 2.0 * NEAR_MISS * params.radius;
    let is_tight = |direction: Vec3| !query.has_room(at + direction * TIGHT_GAP * params.radius, params);
    let side = heading.cross(Vec3::Y);
    let waist = at + Vec3::Y * params.height / 2.0;
    let around =
        [heading, side, -side, -heading].map(|direction| query.below(waist + direction * params.radius, params.height));
    let steep = around.iter().flatten().map(Ground::slope).find(|&slope| slope > params.max_slope);

    let detail = if is_tight(Vec3::Y) {
        format!("stopped at a gap that is less than {size:.3} m too low")
    } else if is_tight(side) && is_tight(-side) {
        format!("stopped at a gap that is less than {size:.3} m too narrow")
    } else if let Some(slope) = steep {
        format!("stopped at a slope of {slope:.0}°, where a character {size:.3} m slimmer gets on")
    } else {
        format!("stopped on uneven ground, where a character {size:.3} m slimmer gets on")
    };
    Symptom { kind: Kind::Snag, at, size, detail }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;
    use crate::sim::{Simulation, TickRate};

    /// Why a character at the origin, on its way along -Z, stops among `boxes`.
    fn cause(boxes: &str) -> String {
        let scene = format!("box = [{{ center = [0, -1, 0], size = [9, 2, 9] }}, {boxes}]");
        let level = Level::from_toml("snag", &scene).unwrap();
        let simulation = Simulation::new(&level, TickRate::default()).unwrap();
        snag(Vec3::ZERO, Vec3::NEG_Z, &LevelQuery::of(&simulation), &BotParams::new(level.character(), 1.0, 100)).detail
    }

    #[test]
    fn only_a_gap_is_called_one() {
        let lintel = "{ center = [0, 2.28, -0.61], size = [4, 1, 1] }";
        let post = |x: f32| format!("{{ center = [{x}, 1, -0.58], size = [1, 2, 1] }}");
        let slope = |side: f32| {
            format!("{{ center = [0, 0, {}], size = [4, 0.2, 4], rotation = [{}, 0, 0] }}", 0.29 * side, -60.0 * side)
        };
        for (boxes, words) in [
            (lintel.to_owned(), "too low"),
            (format!("{}, {}", post(-0.79), post(0.79)), "too narrow"),
            (slope(-1.0), "a slope of 60°"),
            (slope(1.0), "a slope of 60°"),
            (post(0.79), "uneven ground"),
        ] {
            assert!(cause(&boxes).contains(words), "{words}: {}", cause(&boxes));
        }
    }
}
