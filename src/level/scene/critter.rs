//! The `[[critter]]` table.

use parry3d::math::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::values::{
    COORDINATE, DURATION, FRACTION, FROM_ONE, FROM_ZERO, LENGTH, MASS, RADIUS, Range, VELOCITY, Xyz, check_speed,
    colour, hex_colour, shown_default, whole,
};
use super::{Lines, Names};
use crate::level::LoadError;
use crate::level::error::{ReadError, did_you_mean, quoted};

/// The `friction` of a critter that loses energy in a bounce, so that it also rolls to a stop.
const ROLLING_FRICTION: f32 = 0.1;

/// The rule that a critter collides by.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(from = "String")]
pub enum CritterKind {
    Ball,
    Bullet,
    Basket,
    /// A kind that a program gives to the simulation under this name.
    Custom(String),
}

impl CritterKind {
    /// The built-in kind that has this name.
    pub fn built_in(name: &str) -> Option<Self> {
        [Self::Ball, Self::Bullet, Self::Basket].into_iter().find(|kind| kind.as_str() == name)
    }

    /// The name in scene files.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Ball => "ball",
            Self::Bullet => "bullet",
            Self::Basket => "basket",
            Self::Custom(name) => name,
        }
    }
}

impl From<String> for CritterKind {
    fn from(name: String) -> Self {
        Self::built_in(&name).unwrap_or(Self::Custom(name))
    }
}

/// A sphere that collides by the rule of its kind.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["name"]))]
pub struct Critter {
    /// The name in traces and in other tables. No other body may have it.
    pub name: String,
    /// `"ball"`, `"bullet"`, `"basket"`, or a kind that a program gives to the simulation.
    #[schemars(transform = shown_default("ball"))]
    pub kind: CritterKind,
    /// Where the centre starts.
    #[schemars(with = "Xyz", transform = COORDINATE)]
    pub position: Vec3,
    /// The velocity at the start, in m/s.
    #[schemars(with = "Xyz", transform = VELOCITY)]
    pub velocity: Vec3,
    /// In metres.
    #[schemars(transform = RADIUS)]
    pub radius: f32,
    /// In kilograms.
    #[schemars(transform = MASS)]
    pub mass: f32,
    /// The number of hits that kill the critter.
    #[serde(deserialize_with = "whole")]
    #[schemars(transform = FROM_ONE)]
    pub health: u32,
    /// Whether gravity pulls the critter.
    pub falls: bool,
    /// Whether the critter never moves. A basket never does.
    pub fixed: bool,
    /// The restitution: the fraction of the closing speed that a bounce gives back.
    #[schemars(transform = FRACTION)]
    pub bounce: f32,
    /// The rolling resistance, as a fraction of the normal force. By default 0, or 0.1 if `bounce` is below 1.
    #[schemars(transform = Range::new(0.0, 10.0, ""), transform = shown_default(()))]
    pub friction: f32,
    /// The bodies that a bullet damages.
    pub targets: Vec<String>,
    /// The body that the critter turns toward.
    pub homing: Option<String>,
    /// The points that are scored when the critter is killed or swallowed.
    #[serde(deserialize_with = "whole")]
    #[schemars(transform = FROM_ZERO)]
    pub score: u32,
    /// How many seconds after it is gone the critter comes back. By default, it never does.
    #[schemars(transform = DURATION)]
    pub respawn: Option<f32>,
    /// The critter dies when it is more than this many metres from `position`.
    #[schemars(transform = LENGTH)]
    pub range: Option<f32>,
    /// The colour of the critter. By default, that of its kind.
    #[serde(rename = "color", deserialize_with = "colour")]
    #[schemars(schema_with = "hex_colour")]
    pub colour: Option<[f32; 3]>,
    #[serde(skip)]
    kind_line: usize,
}

impl Default for Critter {
    fn default() -> Self {
        Self {
            name: String::new(),
            kind: CritterKind::Ball,
            position: Vec3::Y,
            velocity: Vec3::ZERO,
            radius: 0.25,
            mass: 1.0,
            health: 1,
            falls: true,
            fixed: false,
            bounce: 1.0,
            friction: 0.0,
            targets: Vec::new(),
            homing: None,
            score: 0,
            respawn: None,
            range: None,
            colour: None,
            kind_line: 0,
        }
    }
}

impl Critter {
    pub(super) fn finish(mut self, lines: &Lines, names: &mut Names) -> Result<Self, ReadError> {
        names.define(lines, &self.name)?;
        names.refer_to(lines, "targets", &self.targets);
        names.refer_to(lines, "homing", &self.homing);
        check_speed(lines, "velocity", self.velocity.length())?;
        if self.homing.as_ref() == Some(&self.name) {
            return Err(lines.error("homing", "is the critter's own name", "Name another body."));
        }
        if self.bounce < 1.0 && !lines.has("friction") {
            self.friction = ROLLING_FRICTION;
        }
        self.fixed |= self.kind == CritterKind::Basket;
        self.kind_line = lines.of("kind");
        Ok(self)
    }

    /// The error for a `kind` that is none of `known`. Only the simulation knows which kinds there are.
    pub(crate) fn unknown_kind(&self, scene: &str, known: &[&str]) -> LoadError {
        let remedy = format!("{}The kinds are: {}.", did_you_mean(self.kind.as_str(), known), known.join(", "));
        let cause = format!("`kind` in [[critter]] cannot be {}", quoted(self.kind.as_str()));
        ReadError::new(cause, remedy).on_line(self.kind_line).in_file(scene.as_ref())
    }
}
