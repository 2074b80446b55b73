//! The `[[critter]]` table.

use parry3d::math::Vec3;

use super::names::Names;
use super::table::{Table, did_you_mean};
use super::values::{
    COORDINATE, Colour, CountFrom, Flag, LENGTH, List, MASS, Range, SHARE, SPEED, Text, Triple, VELOCITY,
};
use crate::level::error::{Flaw, quoted};
use crate::level::{LoadError, limits};

pub(super) const RADIUS: Range = Range::new(0.001, 1000.0, " m");
const DELAY: Range = Range::new(0.0, limits::SCRIPT_SECONDS, " s");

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
        let remedy = format!("{}The kinds are: {}.", did_you_mean(&self.kind, known), known.join(", "));
        let cause = format!("`kind` in [[critter]] cannot be {}", quoted(&self.kind));
        Flaw::new(cause, remedy).on_line(self.kind_line).in_file(scene.as_ref())
    }
}

pub(super) fn read_targets(table: &mut Table, names: &mut Names) -> Option<Vec<String>> {
    table
        .get("targets", List(Text))
        .inspect(|targets| targets.iter().for_each(|name| names.mention(table, "targets", name)))
}

pub(super) fn read_homing(table: &mut Table, names: &mut Names) -> Option<String> {
    table.get("homing", Text).inspect(|name| names.mention(table, "homing", name))
}
