//! The `weapon` table of a walker.

use super::critter::{RADIUS, read_homing, read_targets};
use super::names::Names;
use super::table::Table;
use super::values::{Colour, Flag, LENGTH, MASS, Range, SPEED};
use crate::level::limits;

/// How long a shot lasts, and how often one is fired. Together they limit how many there can be.
const LIFETIME: Range = Range::new(0.01, 600.0, " s");
const INTERVAL: Range = Range::new(0.01, limits::SCRIPT_SECONDS, " s");

/// What a walker fires.
#[derive(Clone, Debug, PartialEq)]
pub struct Weapon {
    /// Of a shot, in m/s.
    pub speed: f32,
    /// Of a shot, in metres.
    pub radius: f32,
    /// Of a shot, in kilograms.
    pub mass: f32,
    /// How many seconds a shot lasts.
    pub lifetime: f32,
    /// Whether gravity pulls a shot.
    pub falls: bool,
    /// The bodies that a shot damages. With `None`, every walker and critter.
    pub targets: Option<Vec<String>>,
    /// The body that a shot turns toward.
    pub homing: Option<String>,
    /// It fires by itself at the nearest of its targets, with this many seconds between shots.
    pub every: Option<f32>,
    /// How near a target must be for that, in metres.
    pub range: f32,
    /// Of a shot, in linear RGB. With `None`, that of any bullet.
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
    /// Reads the weapon that belongs to `owner`.
    pub(super) fn read(owner: &mut Table, names: &mut Names) -> Self {
        owner.table("weapon", |table| Self::read_keys(table, names)).unwrap_or_default()
    }

    fn read_keys(table: &mut Table, names: &mut Names) -> Self {
        let default = Self::default();
        let weapon = Self {
            speed: table.get("speed", SPEED).unwrap_or(default.speed),
            radius: table.get("radius", RADIUS).unwrap_or(default.radius),
            mass: table.get("mass", MASS).unwrap_or(default.mass),
            lifetime: table.get("lifetime", LIFETIME).unwrap_or(default.lifetime),
            falls: table.get("falls", Flag).unwrap_or(default.falls),
            targets: read_targets(table, names),
            homing: read_homing(table, names),
            every: table.get("every", INTERVAL),
            range: table.get("range", LENGTH).unwrap_or(default.range),
            colour: table.get("color", Colour),
        };
        if weapon.every.is_some() && weapon.targets.is_none() {
            table.refuse("every", "has nobody to fire at", "Add `targets`, such as [\"player\"].");
        }
        weapon
    }
}
