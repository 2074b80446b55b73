//! The `[[script]]` tables.

use parry3d::math::Vec3;

use super::Change;
use super::table::Table;
use super::values::{COORDINATE, Flag, Pair, Precise, Range, SPEED, Triple, VELOCITY};
use crate::level::limits;

const DURATION: Range = Range::new(0.0, limits::SCRIPT_SECONDS, " s (24 hours)");

/// What a walker is told to do for a while.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScriptEntry {
    /// How long the entry lasts.
    pub seconds: f64,
    /// The wished velocity along world X and Z, in m/s.
    pub walk: [f32; 2],
    /// Throttle and steering, each from -1 to 1. Steering 1 is right.
    pub drive: [f32; 2],
    /// Whether jump is pressed on the entry's first tick.
    pub jump: bool,
    /// Whether use is pressed on the entry's first tick.
    pub r#use: bool,
    /// Whether fire is pressed on the entry's first tick.
    pub fire: bool,
    /// Whether crouch is held throughout.
    pub crouch: bool,
    /// Whether jump is held throughout.
    pub hold_jump: bool,
    /// The direction of the shot, if it is not the way that the walker faces.
    pub aim: Option<Vec3>,
    /// Whether an overturned vehicle is put right on the entry's first tick.
    pub put_right: bool,
    /// Whether the walker goes back to its spawn on the entry's first tick.
    pub respawn: bool,
    /// What is done to the player before the entry's first tick.
    pub change: Option<Change>,
}

/// Reads the script that belongs to `owner`.
pub(super) fn read(owner: &mut Table, is_players: bool) -> Vec<ScriptEntry> {
    let mut total = 0.0;
    owner.tables("script", |table| {
        let entry = read_entry(table);
        total += entry.seconds;
        if let Some(change) = entry.change.filter(|_| !is_players) {
            table.refuse(change.key(), "works only for the player", "Remove it, or move it to [[script]].");
        }
        if !DURATION.holds(total) {
            table.refuse("seconds", "takes the script past 24 hours", "Shorten the script.");
        }
        entry
    })
}

fn read_entry(table: &mut Table) -> ScriptEntry {
    let jump = table.get("jump", Flag).unwrap_or_default();
    let entry = ScriptEntry {
        seconds: table.required("seconds", Precise(DURATION)),
        walk: table.get("walk", Pair(VELOCITY)).unwrap_or_default(),
        drive: table.get("drive", Pair(Range::new(-1.0, 1.0, ""))).unwrap_or_default(),
        jump,
        r#use: table.get("use", Flag).unwrap_or_default(),
        fire: table.get("fire", Flag).unwrap_or_default(),
        crouch: table.get("crouch", Flag).unwrap_or_default(),
        hold_jump: table.get("hold_jump", Flag).unwrap_or(jump),
        aim: table.get("aim", Triple(COORDINATE)),
        put_right: table.get("put_right", Flag).unwrap_or_default(),
        respawn: table.get("respawn", Flag).unwrap_or_default(),
        change: Change::read(table),
    };
    let speed = entry.walk[0].hypot(entry.walk[1]);
    if !SPEED.holds(speed.into()) {
        table.refuse("walk", &format!("is a speed of {speed} m/s"), &format!("Give a speed {SPEED}."));
    }
    entry
}
