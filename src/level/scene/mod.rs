//! The scene file.
//!
//! Each table is a struct that derives `Deserialize` and `JsonSchema`. **To add a key, add a field** with a doc
//! comment, which editors show, and with a range if it is a number. A scene is read in three steps:
//!
//! 1. [`validate`] checks each key against the schema that is derived from those structs.
//! 2. serde fills the structs.
//! 3. Each table's `finish` checks its keys against each other, and against the names of other bodies.

#![allow(const_item_mutation, reason = "schemars borrows each `transform` mutably, and a `Range` never changes")]

#[cfg(test)]
mod body_tests;
mod change;
mod character;
mod critter;
mod crowd;
mod fixed;
mod item;
mod lines;
mod names;
mod npc;
mod platform;
mod player;
mod schema;
mod script;
mod surface;
#[cfg(test)]
mod tests;
mod validate;
pub(super) mod values;
mod vehicle;
mod volume;
mod weapon;

use std::path::{Path, PathBuf};

use parry3d::math::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

pub use change::{Change, Setting};
pub use character::Character;
pub use critter::{Critter, CritterKind};
pub(super) use fixed::{BoxEntry, MeshEntry, MeshRef};
pub use item::Item;
pub(super) use names::Names;
pub(crate) use names::PLAYER;
pub use npc::Npc;
pub(super) use npc::{MOUNT_HEIGHT, MOUNT_RADIUS};
pub(super) use platform::BoxSpec;
pub use platform::Platform;
pub(crate) use player::{MAX_NAME_LENGTH, is_player_name};
pub use script::ScriptEntry;
pub use surface::Surface;
pub(super) use vehicle::SeatSpec;
pub use vehicle::{Seat, Vehicle};
pub use volume::{Volume, VolumeKind};
pub use weapon::Weapon;

use super::error::{LoadError, ReadError};
use super::{ControllerKind, limits};
use crowd::CrowdTable;
use lines::Lines;
use npc::NpcTable;
use player::PlayerTable;
use script::ScriptTable;
use values::{ANGLE, COORDINATE, FROM_ONE, GRAVITY, Xyz, controller, shown_default, whole};

/// The version of the scene format.
const FORMAT: u32 = 1;

/// Places geometry, sets up the character and other bodies, and can script them.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Tables {
    /// The version of the scene format.
    #[serde(rename = "format", deserialize_with = "whole")]
    #[schemars(transform = FROM_ONE, transform = shown_default(FORMAT), extend("const" = FORMAT))]
    _format: u32,
    world: WorldSettings,
    /// The player.
    character: Character,
    /// What the player does when nobody is at the keys. Entries play one after another.
    script: Vec<ScriptTable>,
    /// Places that are kept for players who join by name.
    player: Vec<PlayerTable>,
    /// Fixed geometry from files.
    mesh: Vec<MeshEntry>,
    /// Fixed boxes.
    r#box: Vec<BoxEntry>,
    /// Water, ladders, gravity and triggers.
    volume: Vec<Volume>,
    /// Walkers other than the player.
    npc: Vec<NpcTable>,
    /// Walkers that can be ridden. With no `mesh`, a mount is a horse.
    #[schemars(transform = npc::show_mount_defaults)]
    mount: Vec<NpcTable>,
    /// Groups of many walkers of one kind.
    crowd: Vec<CrowdTable>,
    /// Solids that move, and carry what stands on them.
    platform: Vec<Platform>,
    /// Things that are held, such as a sword.
    item: Vec<Item>,
    /// Bodies on wheels that are entered and driven.
    vehicle: Vec<Vehicle>,
    /// Balls, bullets, baskets and other spheres.
    critter: Vec<Critter>,
    /// Words that the window shows.
    sign: Vec<Sign>,
}

/// What a scene sets, apart from its fixed geometry.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The `[world]` table.
    pub world: WorldSettings,
    /// The `[character]` table: the player.
    pub character: Character,
    /// What the player does when nobody is at the keys.
    pub script: Vec<ScriptEntry>,
    /// The `[[npc]]` tables, then the `[[mount]]` tables, then the walkers of each `[[crowd]]`.
    pub npcs: Vec<Npc>,
    /// The `[[player]]` tables. Each has a body only while its player is joined.
    pub players: Vec<Npc>,
    /// The `[[platform]]` tables.
    pub platforms: Vec<Platform>,
    /// The `[[volume]]` tables.
    pub volumes: Vec<Volume>,
    /// The `[[item]]` tables.
    pub items: Vec<Item>,
    /// The `[[vehicle]]` tables.
    pub vehicles: Vec<Vehicle>,
    /// The `[[critter]]` tables.
    pub critters: Vec<Critter>,
    /// The `[[sign]]` tables.
    pub signs: Vec<Sign>,
}

/// Settings that apply to every body.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
pub struct WorldSettings {
    /// The acceleration downward, in m/s².
    #[schemars(transform = GRAVITY)]
    pub gravity: f32,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self { gravity: 9.81 }
    }
}

/// Words that the window shows at a place in the level. A sign is not solid.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
pub struct Sign {
    /// Where the words are.
    #[schemars(with = "Xyz", transform = COORDINATE)]
    pub position: Vec3,
    /// A word or two, readable from afar.
    pub title: String,
    /// One more line, for whoever comes close.
    #[serde(default)]
    pub text: String,
    /// Where a teleport to this sign puts the feet. By default, in front of the sign.
    #[schemars(with = "Option<Xyz>", transform = COORDINATE)]
    pub start: Option<Vec3>,
    /// Which way the camera then looks, in degrees, if `start` is given.
    #[serde(default)]
    #[schemars(transform = ANGLE)]
    pub yaw: f32,
    /// The controller that what it describes needs. On another, the sign says to press Tab.
    #[serde(default)]
    #[schemars(schema_with = "controller")]
    pub controller: Option<ControllerKind>,
}

/// A scene as it is written, before the files that it names are read.
#[derive(Debug, Default)]
pub(super) struct SceneFile {
    pub path: PathBuf,
    pub scene: Scene,
    pub meshes: Vec<MeshEntry>,
    pub boxes: Vec<BoxEntry>,
    pub names: Names,
}

impl SceneFile {
    /// A scene that holds one mesh and nothing else.
    pub fn of_mesh(path: &Path) -> Self {
        let (file, surface) = (MeshRef::Bare(path.to_owned()), Surface::default());
        let mesh = MeshEntry {
            file,
            scale: None,
            up: None,
            position: Vec3::ZERO,
            visible: true,
            solid: true,
            names: true,
            surface,
        };
        Self { path: path.to_owned(), meshes: vec![mesh], ..Self::default() }
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self, LoadError> {
        Self::read(path, text).map_err(|error| error.in_file(path))
    }

    fn read(path: &Path, text: &str) -> Result<Self, ReadError> {
        let (mut tables, lines) = Tables::read(text, |_| true)?;
        let mut names = Names::default();
        if let Some(lines) = lines.tables("character").next() {
            tables.character.finish(lines, &mut names, PLAYER)?;
        }
        let mut scene = Scene {
            world: tables.world,
            character: tables.character,
            script: script::finish(tables.script, &lines, true)?,
            npcs: finish_each(tables.npc, lines.tables("npc"), &mut names, NpcTable::finish)?,
            players: finish_each(tables.player, lines.tables("player"), &mut names, PlayerTable::finish)?,
            platforms: finish_each(tables.platform, lines.tables("platform"), &mut names, Platform::finish)?,
            items: finish_each(tables.item, lines.tables("item"), &mut names, Item::finish)?,
            vehicles: finish_each(tables.vehicle, lines.tables("vehicle"), &mut names, Vehicle::finish)?,
            critters: finish_each(tables.critter, lines.tables("critter"), &mut names, Critter::finish)?,
            volumes: Vec::new(),
            signs: tables.sign,
        };
        for (volume, lines) in tables.volume.into_iter().zip(lines.tables("volume")) {
            scene.volumes.push(volume.finish(lines, &scene.platforms)?);
        }
        scene.npcs.extend(finish_each(tables.mount, lines.tables("mount"), &mut names, NpcTable::finish_mount)?);
        let crowds = finish_each(tables.crowd, lines.tables("crowd"), &mut names, CrowdTable::finish)?;
        scene.npcs.extend(crowds.into_iter().flatten());
        for (mesh, lines) in tables.mesh.iter_mut().zip(lines.tables("mesh")) {
            mesh.file.set_line(lines.of("path"));
        }

        let bodies = tables.mesh.len() + tables.r#box.len() + scene.volumes.len() + scene.signs.len() + names.count();
        if bodies > limits::BODIES {
            let cause = format!("it has {bodies} bodies, and the limit is {}", limits::BODIES);
            return Err(ReadError::new(cause, "Export the fixed ones as one mesh."));
        }
        names.check()?;
        Ok(Self { path: path.to_owned(), scene, meshes: tables.mesh, boxes: tables.r#box, names })
    }
}

impl Tables {
    /// Reads those top keys of a scene that are `wanted`. The others need only be TOML.
    fn read(text: &str, wanted: fn(&str) -> bool) -> Result<(Self, Lines), ReadError> {
        let (mut document, lines) = validate::parse(text, wanted)?;
        player::inherit_keys(document.get_mut());
        let tables = Self::deserialize(toml::de::Deserializer::from(document)).map_err(|error| {
            ReadError::new(error.message(), "The scene fits the schema, so please report this as a bug.")
        })?;
        Ok((tables, lines))
    }
}

/// Reads a scene's `[[script]]`, and nothing else of it.
pub(super) fn read_script(text: &str) -> Result<Vec<ScriptEntry>, ReadError> {
    let (tables, lines) = Tables::read(text, |key| key == "script")?;
    script::finish(tables.script, &lines, true)
}

fn finish_each<'a, Table, Body>(
    tables: Vec<Table>,
    lines: impl Iterator<Item = &'a Lines>,
    names: &mut Names,
    finish: fn(Table, &Lines, &mut Names) -> Result<Body, ReadError>,
) -> Result<Vec<Body>, ReadError> {
    tables.into_iter().zip(lines).map(|(table, lines)| finish(table, lines, names)).collect()
}
