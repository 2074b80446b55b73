//! The `weapon` table of a walker.

use schemars::JsonSchema;
use serde::Deserialize;

use super::values::{LENGTH, MASS, RADIUS, Range, SPEED, colour, hex_colour};
use super::{Lines, Names};
use crate::level::error::ReadError;
use crate::level::limits;

/// How long a shot lasts, and how often one is fired. Together they limit how many shots there can be.
const LIFETIME: Range = Range::new(0.01, 600.0, "s");
const INTERVAL: Range = Range::new(0.01, limits::SCRIPT_SECONDS, "s");

/// What a walker fires.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Weapon {
    /// The speed of a shot, in m/s.
    #[schemars(transform = SPEED)]
    pub speed: f32,
    /// The radius of a shot, in metres.
    #[schemars(transform = RADIUS)]
    pub radius: f32,
    /// The mass of a shot, in kilograms.
    #[schemars(transform = MASS)]
    pub mass: f32,
    /// How many seconds a shot lasts.
    #[schemars(transform = LIFETIME)]
    pub lifetime: f32,
    /// Whether gravity pulls a shot.
    pub falls: bool,
    /// The bodies that a shot damages. By default, every walker and critter.
    pub targets: Option<Vec<String>>,
    /// The body that a shot turns toward.
    pub homing: Option<String>,
    /// Makes the walker fire by itself at the nearest of its `targets`, with this many seconds between shots.
    #[schemars(transform = INTERVAL)]
    pub every: Option<f32>,
    /// How near a target must be for the walker to fire by itself, in metres.
    #[schemars(transform = LENGTH)]
    pub range: f32,
    /// The colour of a shot. By default, that of any bullet.
    #[serde(rename = "color", deserialize_with = "colour")]
    #[schemars(schema_with = "hex_colour")]
    pub colour: Option<[f32; 3]>,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            speed: 40.0,
            radius: 0.05,
            mass: 0.05,
            lifetime: 3.0,
            falls: false,
            targets: None,
            homing: None,
            every: None,
            range: 20.0,
            colour: None,
        }
    }
}

impl Weapon {
    pub(super) fn finish(&self, lines: &Lines, names: &mut Names) -> Result<(), ReadError> {
        names.refer_to(lines, "targets", self.targets.iter().flatten());
        names.refer_to(lines, "homing", &self.homing);
        if self.every.is_some() && self.targets.is_none() {
            return Err(lines.error("every", "has nobody to fire at", "Add `targets`, such as [\"player\"]."));
        }
        Ok(())
    }
}
