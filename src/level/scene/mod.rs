//! The scene file. Each table is a struct with a `read` function, called from [`SceneFile::read`].

mod character;
mod fixed;
mod script;
mod table;
#[cfg(test)]
mod tests;
pub(super) mod values;

use std::path::{Path, PathBuf};

use parry3d::math::Vec3;

pub use character::Character;
pub(super) use fixed::{BoxEntry, MeshEntry, Source};
pub use script::ScriptEntry;

use super::error::{Fault, LoadError};
use super::limits;
use table::{Document, Table};
use values::{COORDINATE, CountFrom, Range, Text, Triple};

/// The version of the scene format.
const FORMAT: u32 = 1;

/// What a scene sets, apart from its fixed geometry.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    /// The `[world]` table.
    pub world: WorldSettings,
    /// The `[character]` table: the player.
    pub character: Character,
    /// What the player does when nobody is at the keys.
    pub script: Vec<ScriptEntry>,
    /// The `[[sign]]` tables.
    pub signs: Vec<Sign>,
}

/// What holds for every body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Sign {
    /// Where the words are.
    pub position: Vec3,
    /// A word or two, readable from afar.
    pub title: String,
    /// A line for whoever comes close.
    pub text: String,
}

impl Sign {
    fn read(table: &mut Table) -> Self {
        Self {
            position: table.required("position", Triple(COORDINATE)),
            title: table.required("title", Text),
            text: table.get("text", Text).unwrap_or_default(),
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
}

impl SceneFile {
    /// The scene that a bare mesh stands for.
    pub fn of_mesh(path: &Path) -> Self {
        let mesh = MeshEntry { source: Source::Bare(path.to_owned()), scale: None, up: None, position: Vec3::ZERO };
        Self { path: path.to_owned(), meshes: vec![mesh], ..Self::default() }
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self, LoadError> {
        let file = Document::new(text).read(Self::read).map_err(|fault| fault.in_file(path))?;
        let bodies = file.body_count();
        if bodies > limits::BODIES {
            let cause = format!("it has {bodies} bodies, and the limit is {}", limits::BODIES);
            return Err(Fault::new(cause, "Export the fixed ones as one mesh.").in_file(path));
        }
        Ok(Self { path: path.to_owned(), ..file })
    }

    fn read(top: &mut Table) -> Self {
        if let Some(format) = top.get("format", CountFrom(1)).filter(|&format| format != FORMAT) {
            let complaint = format!("is {format}, and this version of surefoot reads format {FORMAT}");
            top.refuse("format", &complaint, "Open it with a newer surefoot.");
            top.abandon();
        }
        let scene = Scene {
            world: top.table("world", WorldSettings::read).unwrap_or_default(),
            character: top.table("character", Character::read).unwrap_or_default(),
            script: script::read(top),
            signs: top.tables("sign", Sign::read),
        };
        Self {
            path: PathBuf::new(),
            scene,
            meshes: top.tables("mesh", MeshEntry::read),
            boxes: top.tables("box", BoxEntry::read),
        }
    }

    fn body_count(&self) -> usize {
        self.meshes.len() + self.boxes.len() + self.scene.signs.len()
    }
}
