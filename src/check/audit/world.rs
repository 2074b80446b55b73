//! The worlds that the bots run in: the fixed geometry and the player, once without the platforms and once with them.

use toml::{Table, Value};

use super::params::BotParams;
use super::platforms::Platforms;
use super::query::LevelQuery;
use super::snags::WIDEST_MISS;
use super::volumes::Volumes;
use super::{AuditError, Options, coverage};
use crate::check::{Referee, SceneReferee};
use crate::level::{ControllerKind, Level, LoadError};
use crate::sim::Simulation;

/// The tables of a scene that are kept.
const FIXED: [&str; 7] = ["format", "world", "character", "mesh", "box", "volume", "sign"];

/// The keys of `[character]` that are about other bodies.
const ABOUT_OTHERS: [&str; 3] = ["riding", "seat", "weapon"];

pub struct BotWorld {
    pub level: Level,
    pub options: Options,
    pub params: BotParams,
    pub query: LevelQuery,
    pub volumes: Volumes,
    pub platforms: Platforms,
    /// Feet that are below this height have fallen out of the level.
    pub bottom: f32,
    /// Tick 0, which every bot starts from.
    pub start: Simulation,
    /// The same, with a character that is narrower and shorter by [`WIDEST_MISS`].
    pub slim_start: Simulation,
    pub referee: Referee,
    pub moving: MovingWorld,
}

/// The same level with its platforms, which are its only other bodies.
pub struct MovingWorld {
    pub level: Level,
    pub start: Simulation,
    pub referee: SceneReferee,
    /// The height of the lowest ground, be it fixed or a platform.
    pub bottom: f32,
}

impl MovingWorld {
    fn new(level: Level, options: Options) -> Result<Self, AuditError> {
        let start = Simulation::new(&level, options.rate)?;
        let undersides = level.scene.platforms.iter().flat_map(|platform| {
            platform.path.iter().map(|point| point.y + platform.shape.compute_local_aabb().mins.y)
        });
        let bottom = undersides.fold(level.bounds.mins.y, f32::min);
        Ok(Self { referee: SceneReferee::new(&level, &start.frame()), level, start, bottom })
    }
}

impl BotWorld {
    pub fn new(mut level: Level, options: Options) -> Result<Self, AuditError> {
        let scene: Table = level.origin.scene.as_deref().and_then(|text| text.parse().ok()).unwrap_or_default();
        let names_one = scene.get("character").is_some_and(|character| character.get("controller").is_some());
        if !names_one && level.origin.overrides.controller.is_none() {
            // The ray controller cannot fall, so it would find no hole and no trap.
            level.scene.character.controller = ControllerKind::Sweep;
            level.origin.overrides.controller = Some(ControllerKind::Sweep);
        }
        let moving = MovingWorld::new(keeping(level, scene.clone(), &["platform"])?, options)?;
        let has_platforms = !moving.level.scene.platforms.is_empty();
        let level = if has_platforms { keeping(moving.level.clone(), scene, &[])? } else { moving.level.clone() };

        let params = BotParams::new(&level.scene, coverage::upward_area(&level), options.most_spots);
        let start = Simulation::new(&level, options.rate)?;
        let volumes = Volumes::new(&level.scene, &params);
        let lowest = volumes.0.iter().map(|volume| volume.bounds.mins.y).fold(level.bounds.mins.y, f32::min);
        Ok(Self {
            query: LevelQuery::new(&level.solids, params),
            bottom: lowest - params.height,
            volumes,
            platforms: Platforms::new(&moving.level.scene.platforms, &moving.start, &params),
            slim_start: Simulation::new(&slimmed(level.clone(), WIDEST_MISS * params.radius / 2.0), options.rate)?,
            referee: Referee::new(&level, &start.frame()).ignoring_support(),
            level,
            options,
            params,
            start,
            moving,
        })
    }
}

/// The level with no other bodies than those of these `tables`, and with nothing to draw.
///
/// It is loaded again from a shorter text, because a recording stores the text and must replay from it.
fn keeping(mut level: Level, mut scene: Table, tables: &[&str]) -> Result<Level, LoadError> {
    let is_kept = |key: &str| FIXED.contains(&key) || tables.contains(&key);
    if scene.keys().all(|key| is_kept(key) || key == "script") {
        level.scenery.parts.clear();
        return Ok(level);
    }
    scene.retain(|key, _| is_kept(key));
    if let Some(Value::Table(character)) = scene.get_mut("character") {
        character.retain(|key, _| !ABOUT_OTHERS.contains(&key));
    }
    if let Some(Value::Array(volumes)) = scene.get_mut("volume") {
        volumes.retain(|volume| is_kept("platform") || volume.get("on").is_none());
    }
    let Level { name, mut origin, spawn, .. } = level;
    origin.scene = Some(scene.to_string().into());
    origin.overrides.spawn = spawn;
    keeping(origin.load(&name)?, scene, tables)
}

fn slimmed(mut level: Level, margin: f32) -> Level {
    let character = &mut level.scene.character;
    character.radius -= margin;
    character.height -= 2.0 * margin;
    character.crouch_height = None;
    level
}
