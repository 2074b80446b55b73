//! The scene file. Each table is a struct with a `read` function, called from [`SceneFile::read`].

#[cfg(test)]
mod body_tests;
mod change;
mod character;
mod critter;
mod crowd;
mod fixed;
mod form;
mod item;
mod names;
mod npc;
mod platform;
#[cfg(test)]
mod schema;
mod script;
mod table;
#[cfg(test)]
mod tests;
pub(super) mod values;
mod vehicle;
mod weapon;

use std::path::{Path, PathBuf};

use parry3d::math::Vec3;

pub use change::{Change, Setting};
pub use character::Character;
pub use critter::Critter;
pub(super) use fixed::{BoxEntry, MeshEntry, Source};
pub use item::Item;
pub(super) use names::Names;
pub(crate) use names::PLAYER;
pub use npc::Npc;
pub(super) use npc::{MOUNT_HEIGHT, MOUNT_RADIUS};
pub(super) use platform::BoxPlan;
pub use platform::Platform;
pub use script::ScriptEntry;
pub(super) use vehicle::SeatPlan;
pub use vehicle::{Seat, Vehicle};
pub use weapon::Weapon;

use super::error::{Flaw, LoadError};
use super::limits;
use table::{Document, Table};
use values::{COORDINATE, CountFrom, Range, Text, Triple};

/// The version of the scene format.
const FORMAT: u32 = 1;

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
    /// The `[[platform]]` tables.
    pub platforms: Vec<Platform>,
    /// The `[[item]]` tables.
    pub items: Vec<Item>,
    /// The `[[vehicle]]` tables.
    pub vehicles: Vec<Vehicle>,
    /// The `[[critter]]` tables.
    pub critters: Vec<Critter>,
    /// The `[[sign]]` tables.
    pub signs: Vec<Sign>,
}

/// What holds for every body.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldSettings {
    /// The acceleration downward, in m/s².
    pub gravity: f32,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self { gravity: 9.81 }
    }
}

impl WorldSettings {
    fn read(table: &mut Table) -> Self {
        Self { gravity: table.get("gravity", Range::new(0.0, 1000.0, " m/s²")).unwrap_or(Self::default().gravity) }
    }
}

/// Words that the window shows at a place in the level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sign {
    /// Where the words are.
    pub position: Vec3,
    /// A word or two, readable from afar.
    pub title: String,
    /// A line for whoever comes close.
    pub text: String,
    /// Where to stand to try what it says.
    pub start: Option<Vec3>,
    /// Which way to face there, in degrees.
    pub yaw: f32,
}

impl Sign {
    fn read(table: &mut Table) -> Self {
        Self {
            position: table.required("position", Triple(COORDINATE)),
            title: table.required("title", Text),
            text: table.get("text", Text).unwrap_or_default(),
            start: table.get("start", Triple(COORDINATE)),
            yaw: table.get("yaw", values::ANGLE).unwrap_or_default(),
        }
    }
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
    /// The scene that a bare mesh stands for.
    pub fn of_mesh(path: &Path) -> Self {
        let mesh = MeshEntry { source: Source::Bare(path.to_owned()), scale: None, up: None, position: Vec3::ZERO };
        Self { path: path.to_owned(), meshes: vec![mesh], ..Self::default() }
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self, LoadError> {
        let file = Document::new(text).read(Self::read).map_err(|flaw| flaw.in_file(path))?;
        let bodies = file.body_count();
        if bodies > limits::BODIES {
            let cause = format!("it has {bodies} bodies, and the limit is {}", limits::BODIES);
            return Err(Flaw::new(cause, "Export the fixed ones as one mesh.").in_file(path));
        }
        file.names.check().map_err(|flaw| flaw.in_file(path))?;
        Ok(Self { path: path.to_owned(), ..file })
    }

    fn read(top: &mut Table) -> Self {
        if let Some(format) = top.get("format", CountFrom(1)).filter(|&format| format != FORMAT) {
            let complaint = format!("is {format}, and this version of surefoot reads format {FORMAT}");
            top.refuse("format", &complaint, "Open it with a newer surefoot.");
            top.abandon();
        }
        let mut names = Names::default();
        let mut scene = Scene {
            world: top.table("world", WorldSettings::read).unwrap_or_default(),
            character: top
                .table("character", |table| Character::read(table, &mut names, PLAYER, &[]))
                .unwrap_or_default(),
            script: script::read(top, true),
            npcs: top.tables("npc", |table| Npc::read(table, &mut names)),
            platforms: top.tables("platform", |table| Platform::read(table, &mut names)),
            items: top.tables("item", |table| Item::read(table, &mut names)),
            vehicles: top.tables("vehicle", |table| Vehicle::read(table, &mut names)),
            critters: top.tables("critter", |table| Critter::read(table, &mut names)),
            signs: top.tables("sign", Sign::read),
        };
        scene.npcs.extend(top.tables("mount", |table| Npc::read_mount(table, &mut names)));
        scene.npcs.extend(top.tables("crowd", |table| crowd::read(table, &mut names)).into_iter().flatten());
        Self {
            path: PathBuf::new(),
            scene,
            meshes: top.tables("mesh", MeshEntry::read),
            boxes: top.tables("box", BoxEntry::read),
            names,
        }
    }

    fn body_count(&self) -> usize {
        self.meshes.len() + self.boxes.len() + self.scene.signs.len() + self.names.count()
    }
}
