//! The audit's lengths and speeds, which follow the size and the abilities of the character.

use parry3d::math::Vec3;

use crate::level::{ControllerKind, Scene};

/// A run, in radii a second: 4 m/s for the built-in figure, as in the window.
const RUN: f32 = 40.0 / 3.0;

/// The closest spacing of spots, in radii. It is under a body's width, so no cell has room on both sides of a wall.
const CLOSEST_SPACING: f32 = 5.0 / 3.0;

/// On a large level, spots are up to this many times as far apart.
const COARSEST: f32 = 4.0;

/// The grid is shifted by this fraction of a cell, to keep its planes off round numbers, where floors and walls tend to
/// lie.
const OFFSET: f32 = 0.37;

/// The longest walk, in cells: enough to leave one from its far corner.
pub const WALK: f32 = 1.5;

/// A walk goes this many radii into the next cell.
const OVERSHOOT: f32 = 0.5;

/// A bot waits no longer than this to get up to speed, in seconds.
pub const LONGEST_RUN_UP: f32 = 2.0;

/// The size and abilities of a bot, and the size of the search's cells, in metres and seconds.
///
/// An ability that the bot's controller lacks is zero.
#[derive(Clone, Copy, Debug)]
pub struct BotParams {
    pub radius: f32,
    pub height: f32,
    pub step_height: f32,
    /// In degrees.
    pub max_slope: f32,
    pub speed: f32,
    pub swim_speed: f32,
    /// The time needed to reach `speed`.
    pub run_up: f32,
    /// The width of a cell of the graph.
    pub spacing: f32,
    /// The height of a cell.
    pub layer: f32,
    pub is_ray: bool,
    /// Only the sweep controller knows volumes and surfaces.
    pub is_sweep: bool,
    pub gravity: f32,
    pub jump_speed: f32,
    pub air_jumps: u32,
    pub dash_length: f32,
    pub mantle_height: f32,
    pub can_wall_jump: bool,
    pub crouch_height: Option<f32>,
}

impl BotParams {
    /// Spaces the spots so that `area` square metres take half of `most_spots`, which leaves room for slopes.
    pub fn new(scene: &Scene, area: f64, most_spots: usize) -> Self {
        let character = &scene.character;
        let is_ray = character.controller == ControllerKind::Ray;
        let is_sweep = character.controller == ControllerKind::Sweep;
        let radius = character.radius.min(character.height / 2.0);
        let (speed, closest) = (RUN * radius, CLOSEST_SPACING * radius);
        Self {
            radius,
            height: character.height,
            step_height: character.step_height,
            max_slope: character.max_slope,
            speed,
            swim_speed: character.swim_speed.min(speed),
            run_up: character.acceleration.filter(|_| !is_ray).map_or(0.0, |rate| (speed / rate).min(LONGEST_RUN_UP)),
            spacing: ((2.0 * area / most_spots as f64).sqrt() as f32).clamp(closest, COARSEST * closest),
            layer: closest,
            is_ray,
            is_sweep,
            gravity: scene.world.gravity.max(f32::EPSILON),
            jump_speed: if is_ray { 0.0 } else { character.jump_speed },
            air_jumps: if is_ray { 0 } else { character.air_jumps },
            dash_length: if is_sweep { character.dash_speed * character.dash_time } else { 0.0 },
            mantle_height: if is_sweep { character.mantle_height } else { 0.0 },
            can_wall_jump: is_sweep && character.wall_jump_speed > 0.0,
            crouch_height: character.crouch_height.filter(|_| !is_ray),
        }
    }

    /// The cell of the graph that `point` is in.
    pub fn cell_of(&self, point: Vec3) -> [i32; 3] {
        (point / self.cell() + OFFSET).floor().as_ivec3().to_array()
    }

    /// How far a bot walks from `feet` along a unit `heading`: into the next cell, where another walk takes over.
    pub fn walk_length(&self, feet: Vec3, heading: Vec3) -> f32 {
        // The faults of the other controllers may take a whole walk to show.
        if !self.is_sweep {
            return WALK * self.spacing;
        }
        let inside = (feet / self.cell() + OFFSET).fract_gl();
        let ahead = Vec3::select(heading.cmpge(Vec3::ZERO), 1.0 - inside, inside) * self.cell();
        (ahead.max(Vec3::splat(f32::MIN_POSITIVE)) / heading.abs()).min_element() + OVERSHOOT * self.radius
    }

    fn cell(&self) -> Vec3 {
        Vec3::splat(self.spacing).with_y(self.layer)
    }

    pub fn can_jump(&self) -> bool {
        self.jump_speed > 0.0
    }

    /// Whether the bot can jump again or dash once it is in the air.
    pub fn has_air_moves(&self) -> bool {
        self.air_jumps > 0 || self.dash_length > 0.0 || self.can_wall_jump
    }

    /// How far one jump lifts the feet.
    pub fn jump_height(&self) -> f32 {
        self.jump_speed * self.jump_speed / (2.0 * self.gravity)
    }

    /// The height of a ledge that the bot is sure to get onto, with no wall jump.
    pub fn highest_ledge(&self) -> f32 {
        let jumps = self.jump_height() * (1.0 + self.air_jumps as f32);
        if self.can_jump() { (jumps + self.mantle_height).max(self.step_height) } else { self.step_height }
    }

    /// A height above the feet that is clear of every step.
    pub fn knee(&self) -> f32 {
        self.step_height + self.radius / 2.0
    }

    /// Whether ground with this Y in its normal is within the slope limit.
    pub fn is_walkable(&self, normal_y: f32) -> bool {
        normal_y >= self.max_slope.to_radians().cos()
    }
}
