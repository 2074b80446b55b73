//! What the referee knows of the character: its shape, and what it may stand on.

use super::geometry::{UP, Vector};
use super::terrain::Capsule;
use crate::level::{Character, ControllerKind};

/// A gap under this counts as touching, in metres: too small to see.
pub const TOUCH: f64 = 0.003;

/// The gap that Rapier's controller, or a student's, may keep around itself on purpose, in metres.
const SKIN: f64 = 0.025;

/// A slope this close to the limit may be taken either way, in degrees.
const SLOPE_TOLERANCE: f64 = 0.25;

/// Taken off the Y of a walkable normal as well, because near horizontal ground a quarter of a degree is lost in rounding.
const NORMAL_TOLERANCE: f64 = 0.000_1;

/// No slope limit counts as more than this, in degrees, so that its gradient is finite.
const STEEPEST: f64 = 89.0;

/// Each controller is judged by the shape that it claims to keep clear.
#[derive(Clone, Debug)]
pub struct CharacterShape {
    pub character: Character,
    pub gravity: f64,
    pub radius: f64,
    pub step_height: f64,
    /// The largest gap that counts as touching.
    pub touch: f64,
    /// A normal whose Y is at least this may be walkable.
    pub perhaps_walkable: f64,
    /// A normal whose Y is at least this is certainly walkable.
    pub surely_walkable: f64,
    /// How far walkable ground rises in a horizontal metre, at the most.
    pub gradient: f64,
}

impl CharacterShape {
    pub fn new(character: &Character, gravity: f32) -> Self {
        let is_ray = character.controller == ControllerKind::Ray;
        let keeps_a_skin = matches!(character.controller, ControllerKind::Rapier | ControllerKind::Custom);
        let slope = if is_ray { STEEPEST } else { f64::from(character.max_slope).min(STEEPEST) };
        Self {
            character: character.clone(),
            gravity: gravity.into(),
            radius: character.radius.min(character.height / 2.0).into(),
            step_height: character.step_height.into(),
            touch: TOUCH + if keeps_a_skin { SKIN } else { 0.0 },
            perhaps_walkable: (slope + SLOPE_TOLERANCE).to_radians().cos() - NORMAL_TOLERANCE,
            surely_walkable: (slope - SLOPE_TOLERANCE).max(0.0).to_radians().cos(),
            gradient: (slope + SLOPE_TOLERANCE).to_radians().tan(),
        }
    }

    /// The same character, moved by another controller.
    pub fn with_controller(&self, controller: ControllerKind) -> Self {
        let mut character = self.character.clone();
        character.controller = controller;
        Self::new(&character, self.gravity as f32)
    }

    /// Whether the character stands on one point and collides only at its waist, as with the ray controller.
    pub fn stands_on_a_point(&self) -> bool {
        self.character.controller == ControllerKind::Ray
    }

    /// The most that steps and slopes move the feet up or down during a horizontal move of `run`.
    pub fn climb_over(&self, run: f64) -> f64 {
        // Each half radius of a walk can take one step, and a ball on an edge is up to its radius below that edge.
        (2.0 * run / self.radius).ceil() * (self.step_height + self.radius * (1.0 + self.gradient)) + self.touch
    }

    /// The capsule around the whole character.
    pub fn full_capsule(&self, feet: Vector, crouched: bool) -> Capsule {
        let crouch_height = self.character.crouch_height.filter(|_| crouched && !self.stands_on_a_point());
        let height = f64::from(crouch_height.unwrap_or(self.character.height));
        Capsule { bottom: feet + UP * self.radius, length: (height - 2.0 * self.radius).max(0.0), radius: self.radius }
    }

    /// The part that must stay out of the level.
    pub fn solid_capsule(&self, feet: Vector, crouched: bool) -> Capsule {
        if !self.stands_on_a_point() {
            return self.full_capsule(feet, crouched);
        }
        let height = f64::from(self.character.height);
        Capsule { bottom: feet + UP * (height / 2.0), length: 0.0, radius: self.radius.min(height / 8.0) }
    }
}
