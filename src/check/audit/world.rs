//! The world that the bots run in: the fixed geometry and the player, and no other body.

use toml::{Table, Value};

use super::near_miss::NEAR_MISS;
use super::params::BotParams;
use super::platforms::Platforms;
use super::{AuditError, Options, coverage};
use crate::check::Referee;
use crate::level::{ControllerKind, Level, LoadError};
use crate::sim::Simulation;

/// The tables of a scene that are kept.
const FIXED: [&str; 6] = ["format", "world", "character", "mesh", "box", "sign"];

/// The keys of `[character]` that are about other bodies.
const ABOUT_OTHERS: [&str; 3] = ["riding", "seat", "weapon"];

pub struct BotWorld {
    pub level: Level,
    pub options: Options,
    pub params: BotParams,
    pub platforms: Platforms,
    /// Tick 0, which every bot starts from.
    pub start: Simulation,
    /// The same, with a character that is smaller by [`NEAR_MISS`].
    pub slim_start: Simulation,
    pub referee: Referee,
}

impl BotWorld {
    pub fn new(mut level: Level, options: Options) -> Result<Self, AuditError> {
        let platforms = level.scene.platforms.clone();
        let scene: Table = level.origin.scene.as_deref().and_then(|text| text.parse().ok()).unwrap_or_default();
        let names_one = scene.get("character").is_some_and(|character| character.get("controller").is_some());
        if !names_one && level.origin.overrides.controller.is_none() {
            // The ray controller cannot fall, so it would find no hole and no trap.
            level.scene.character.controller = ControllerKind::Sweep;
            level.origin.overrides.controller = Some(ControllerKind::Sweep);
        }
        let mut level = without_bodies(level, scene)?;
        level.scenery.parts.clear();

        let params = BotParams::new(&level.scene.character, coverage::upward_area(&level), options.most_spots);
        let start = Simulation::new(&level, options.rate)?;
        Ok(Self {
            platforms: Platforms::new(&platforms, &start, &params),
            slim_start: Simulation::new(&slimmed(level.clone(), NEAR_MISS * params.radius), options.rate)?,
            referee: Referee::new(&level, &start.frame()),
            level,
            options,
            params,
            start,
        })
    }
}

/// Loads the level again from a shorter text, because a recording stores the text and must replay from it.
fn without_bodies(level: Level, mut scene: Table) -> Result<Level, LoadError> {
    if scene.keys().all(|key| FIXED.contains(&key.as_str()) || key == "script") {
        return Ok(level);
    }
    scene.retain(|key, _| FIXED.contains(&key));
    if let Some(Value::Table(character)) = scene.get_mut("character") {
        character.retain(|key, _| !ABOUT_OTHERS.contains(&key));
    }
    let Level { name, mut origin, spawn, .. } = level;
    origin.scene = Some(scene.to_string().into());
    origin.overrides.spawn = spawn;
    origin.load(&name)
}

fn slimmed(mut level: Level, margin: f32) -> Level {
    let character = &mut level.scene.character;
    character.radius -= margin;
    character.height -= 2.0 * margin;
    character.crouch_height = None;
    level
}
