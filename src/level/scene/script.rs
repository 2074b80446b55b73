//! The `[[script]]` tables.

use parry3d::math::Vec3;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

use super::values::{COORDINATE, Range, VELOCITY, Xyz, check_speed, choice, controller, shown_default};
use super::{Change, Lines, Setting};
use crate::level::error::ReadError;
use crate::level::{ControllerKind, limits};
use crate::trig;

const LONGEST: Range = Range::new(0.0, limits::SCRIPT_SECONDS, "s (24 hours)");

/// What a walker is told to do for a while.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["seconds"]))]
pub struct ScriptEntry {
    /// How long the entry lasts. It is rounded to whole ticks, and is at least one.
    #[schemars(transform = LONGEST, transform = shown_default(()))]
    pub seconds: f64,
    /// The wished velocity along world X and Z, in m/s. In a gravity volume, those turn with the walker.
    #[schemars(transform = VELOCITY)]
    pub walk: [f32; 2],
    /// Throttle and steering, each from -1 to 1. Steering 1 is right.
    #[schemars(transform = Range::new(-1.0, 1.0, ""))]
    pub drive: [f32; 2],
    /// Whether jump is pressed on the entry's first tick.
    pub jump: bool,
    /// From -1 to 1: dives or rises in water, and climbs down or up a ladder.
    #[schemars(transform = Range::new(-1.0, 1.0, ""))]
    pub rise: f32,
    /// Whether dash is pressed on the entry's first tick.
    pub dash: bool,
    /// Added to the walker's velocity before the entry's first tick, in m/s.
    #[schemars(with = "Xyz", transform = VELOCITY)]
    pub knock: Option<Vec3>,
    /// Whether use is pressed on the entry's first tick.
    pub r#use: bool,
    /// Whether fire is pressed on the entry's first tick.
    pub fire: bool,
    /// Whether crouch is held throughout.
    pub crouch: bool,
    /// Whether jump is held throughout. By default, as `jump`.
    #[schemars(transform = shown_default(()))]
    pub hold_jump: bool,
    /// The direction of the shot. By default, the way that the walker faces.
    #[schemars(with = "Xyz", transform = COORDINATE)]
    pub aim: Option<Vec3>,
    /// Whether an overturned vehicle is set on its wheels on the entry's first tick.
    pub put_right: bool,
    /// Whether the walker goes back to its spawn on the entry's first tick.
    pub respawn: bool,
    /// What is done to the player before the entry's first tick.
    #[serde(skip)]
    pub change: Option<Change>,
}

/// One entry of a script. An entry of the player's may also make one change, which acts before its first tick.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct ScriptTable {
    #[serde(flatten)]
    entry: ScriptEntry,
    /// Hands the player to this controller.
    #[schemars(schema_with = "controller")]
    controller: Option<ControllerKind>,
    /// Moves the player's feet here.
    #[schemars(with = "Xyz", transform = COORDINATE)]
    teleport: Option<Vec3>,
    /// The setting of the player's that is given `value`.
    #[schemars(schema_with = "setting")]
    setting: Option<Setting>,
    /// The new value of `setting`, which has a range of its own. A switch is 1 for on and 0 for off.
    #[schemars(transform = Range::new(-1e6, 1e6, ""))]
    value: Option<f32>,
}

fn setting(_: &mut SchemaGenerator) -> Schema {
    choice(Setting::ALL)
}

/// Checks the script of the table that `owner` has the lines of.
pub(super) fn finish(tables: Vec<ScriptTable>, owner: &Lines, is_player: bool) -> Result<Vec<ScriptEntry>, ReadError> {
    let mut total_seconds = 0.0;
    let finish_entry = |(table, lines): (ScriptTable, &Lines)| {
        let mut entry = ScriptEntry { change: table.change(lines, is_player)?, ..table.entry };
        if !lines.has("hold_jump") {
            entry.hold_jump = entry.jump;
        }
        check_speed(lines, "walk", trig::hypot(entry.walk[0], entry.walk[1]))?;
        check_speed(lines, "knock", entry.knock.map_or(0.0, Vec3::length))?;
        total_seconds += entry.seconds;
        if !LONGEST.contains(total_seconds) {
            return Err(lines.error("seconds", "takes the script past 24 hours", "Shorten the script."));
        }
        Ok(entry)
    };
    tables.into_iter().zip(owner.tables("script")).map(finish_entry).collect()
}

impl ScriptTable {
    fn change(&self, lines: &Lines, is_player: bool) -> Result<Option<Change>, ReadError> {
        let alone = |key| lines.error(key, "stands alone", "Give both `setting` and `value`.");
        let set = match (self.setting, self.value) {
            (None, None) => None,
            (Some(_), None) => return Err(alone("setting")),
            (None, Some(_)) => return Err(alone("value")),
            (Some(setting), Some(value)) if setting.takes(value) => Some(Change::Set(setting, value)),
            (Some(setting), Some(value)) => {
                let remedy = format!("Give a number {}.", setting.range());
                return Err(lines.error("value", format!("cannot be `{value}`"), remedy));
            }
        };
        let changes = [
            ("controller", self.controller.map(Change::Controller)),
            ("teleport", self.teleport.map(Change::Teleport)),
            ("setting", set),
        ];
        let mut given = changes.into_iter().filter_map(|(key, change)| Some((key, change?)));
        let Some((key, change)) = given.next() else { return Ok(None) };
        if let Some((second, _)) = given.next() {
            return Err(lines.error(second, "is a second change in one entry", "Move it to an entry of its own."));
        }
        if !is_player {
            return Err(lines.error(key, "works only for the player", "Remove it, or move it to [[script]]."));
        }
        Ok(Some(change))
    }
}
