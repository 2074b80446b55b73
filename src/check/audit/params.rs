//! The audit's lengths and speeds, which follow the size of the character.

use crate::level::{Character, ControllerKind};

/// A run, in radii a second: 4 m/s for the built-in figure, as in the window.
const RUN: f32 = 40.0 / 3.0;

/// The closest spacing of spots, in radii. It is under a body's width, so no cell has room on both sides of a wall.
const CLOSEST_SPACING: f32 = 5.0 / 3.0;

/// On a large level, spots are up to this many times as far apart.
const COARSEST: f32 = 4.0;

/// A bot waits no longer than this to get up to speed, in seconds.
const LONGEST_RUN_UP: f32 = 2.0;

/// The size and abilities of a bot, and the size of the search's cells, in metres and seconds.
#[derive(Clone, Copy, Debug)]
pub struct BotParams {
    pub radius: f32,
    pub height: f32,
    pub step_height: f32,
    /// In degrees.
    pub max_slope: f32,
    pub speed: f32,
    /// The time needed to reach that speed.
    pub run_up: f32,
    /// The width of a cell of the graph.
    pub spacing: f32,
    /// The height of a cell.
    pub layer: f32,
    pub is_ray: bool,
    pub can_jump: bool,
    pub can_crouch: bool,
}

impl BotParams {
    /// Spaces the spots so that `area` square metres take half of `most_spots`, which leaves room for slopes.
    pub fn new(character: &Character, area: f64, most_spots: usize) -> Self {
        let is_ray = character.controller == ControllerKind::Ray;
        let radius = character.radius.min(character.height / 2.0);
        let (speed, closest) = (RUN * radius, CLOSEST_SPACING * radius);
        Self {
            radius,
            height: character.height,
            step_height: character.step_height,
            max_slope: character.max_slope,
            speed,
            run_up: character.acceleration.filter(|_| !is_ray).map_or(0.0, |rate| (speed / rate).min(LONGEST_RUN_UP)),
            spacing: ((2.0 * area / most_spots as f64).sqrt() as f32).clamp(closest, COARSEST * closest),
            layer: closest,
            is_ray,
            can_jump: !is_ray && character.jump_speed > 0.0,
            can_crouch: !is_ray && character.crouch_height.is_some(),
        }
    }
}
