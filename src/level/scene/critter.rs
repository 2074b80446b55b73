//! The `[[critter]]` tables, and the `weapon` table of a walker.

use parry3d::math::Vec3;

use super::names::Names;
use super::table::{Table, nearest};
use super::values::{
    COORDINATE, Colour, CountFrom, Flag, LENGTH, List, MASS, Range, SHARE, SPEED, Text, Triple, VELOCITY,
};
use crate::level::error::{Fault, quoted};
use crate::level::{LoadError, limits};

const RADIUS: Range = Range::new(0.001, 1000.0, " m");
const DELAY: Range = Range::new(0.0, limits::SCRIPT_SECONDS, " s");
/// How long a shot lasts, and how often one is fired. Together they limit how many there can be.
const LIFETIME: Range = Range::new(0.01, 600.0, " s");
const INTERVAL: Range = Range::new(0.01, limits::SCRIPT_SECONDS, " s");

/// The `friction` of a critter that loses energy in a bounce, so that it also rolls to a stop.
const ROLLING_FRICTION: f32 = 0.1;

/// A sphere that collides by the rule of its kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Critter {
    /// Its name in traces and in other tables.
    pub name: String,
    /// `"ball"`, `"bullet"`, `"basket"`, or a kind that is given to the simulation.
    pub kind: String,
    /// Where its centre starts.
    pub position: Vec3,
    /// In m/s.
    pub velocity: Vec3,
    /// In metres.
    pub radius: f32,
    /// In kilograms.
    pub mass: f32,
    /// The hits that it takes to kill it.
    pub health: u32,
    /// Whether gravity pulls it.
    pub falls: bool,
    /// Whether it never moves, as a basket never does.
    pub fixed: bool,
    /// The share of its closing speed that a bounce gives back, from 0 to 1.
    pub bounce: f32,
    /// How hard it resists moving along what it rests on, as a share of how hard it presses.
    pub friction: f32,
    /// The bodies that a bullet damages.
    pub targets: Vec<String>,
    /// The body that it turns toward.
    pub homing: Option<String>,
    /// The points for killing it or getting it swallowed.
    pub score: u32,
    /// How many seconds after it is gone it comes back. With `None`, it never does.
    pub respawn: Option<f32>,
    /// It dies when it is more than this many metres from `position`.
    pub range: Option<f32>,
    /// In linear RGB. With `None`, that of its kind.
    pub colour: Option<[f32; 3]>,
    kind_line: usize,
}

impl Critter {
    pub(super) fn read(table: &mut Table, names: &mut Names) -> Self {
        let name = names.claim(table);
        let kind = table.get("kind", Text).unwrap_or_else(|| "ball".to_owned());
        let bounce = table.get("bounce", SHARE).unwrap_or(1.0);
        let friction = if bounce < 1.0 { ROLLING_FRICTION } else { 0.0 };
        let critter = Self {
            position: table.get("position", Triple(COORDINATE)).unwrap_or(Vec3::Y),
            velocity: table.get("velocity", Triple(VELOCITY)).unwrap_or_default(),
            radius: table.get("radius", RADIUS).unwrap_or(0.25),
            mass: table.get("mass", MASS).unwrap_or(1.0),
            health: table.get("health", CountFrom(1)).unwrap_or(1),
            falls: table.get("falls", Flag).unwrap_or(true),
            fixed: table.get("fixed", Flag).unwrap_or_default() || kind == "basket",
            friction: table.get("friction", Range::new(0.0, 10.0, "")).unwrap_or(friction),
            targets: read_targets(table, names).unwrap_or_default(),
            homing: read_homing(table, names),
            score: table.get("score", CountFrom(0)).unwrap_or_default(),
            respawn: table.get("respawn", DELAY),
            range: table.get("range", LENGTH),
            colour: table.get("color", Colour),
            kind_line: table.line_of("kind"),
            name,
            kind,
            bounce,
        };
        let speed = critter.velocity.length();
        if !SPEED.holds(speed.into()) {
            table.refuse("velocity", &format!("is a speed of {speed} m/s"), &format!("Give a speed {SPEED}."));
        }
        if critter.homing.as_ref() == Some(&critter.name) {
            table.refuse("homing", "is the critter's own name", "Name another body.");
        }
        critter
    }

    /// The error for a `kind` that is none of `known`, which only the simulation can tell.
    pub(crate) fn unknown_kind(&self, scene: &str, known: &[&str]) -> LoadError {
        let suggestion = nearest(&self.kind, known).map(|kind| format!("Did you mean `{kind}`? "));
        let remedy = format!("{}The kinds are: {}.", suggestion.unwrap_or_default(), known.join(", "));
        let cause = format!("`kind` in [[critter]] cannot be {}", quoted(&self.kind));
        Fault::new(cause, remedy).on_line(self.kind_line).in_file(scene.as_ref())
    }
}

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

fn read_targets(table: &mut Table, names: &mut Names) -> Option<Vec<String>> {
    table
        .get("targets", List(Text))
        .inspect(|targets| targets.iter().for_each(|name| names.mention(table, "targets", name)))
}

fn read_homing(table: &mut Table, names: &mut Names) -> Option<String> {
    table.get("homing", Text).inspect(|name| names.mention(table, "homing", name))
}
