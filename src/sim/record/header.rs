//! The first line of a recording: its version, and the level that it was made in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::paths::{absolute, portable, relative};
use crate::level::{AssetSource, Level, Origin, Overrides, ParseChoiceError, paths};
use crate::sim::{RateError, TickRate};

/// The versions of the recording format: that of a game alone, and the one that adds a host's players. In those the
/// names in models mean nothing. Each has a twin, [`WITH_NAMES`] higher, for a level whose names were followed.
pub const SOLO: u32 = 1;
const HOSTED: u32 = 2;
const WITH_NAMES: u32 = 2;
pub const NEWEST: u32 = HOSTED + WITH_NAMES;

#[derive(Serialize, Deserialize)]
pub struct Header {
    surefoot: String,
    format: u32,
    made_by: String,
    pub name: String,
    hz: u32,
    /// What the recording shows, for people to read.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// Where the scene or bare mesh lay: from the recording's folder, then from the root. Empty if it is built in.
    paths: Vec<String>,
    meshes: BTreeMap<String, String>,
    flags: Flags,
    scene: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Flags {
    scale: Option<f32>,
    up: Option<String>,
    spawn: Option<[f32; 3]>,
    controller: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    feel: Option<String>,
}

impl Header {
    /// The header of a recording of `level` that is written to `file`.
    pub fn new(level: &Level, rate: TickRate, note: &str, file: &Path) -> Self {
        let Origin { path, scene, source, overrides, meshes, .. } = &level.origin;
        let paths = match source {
            AssetSource::Disk => vec![relative(path, file), absolute(path)],
            AssetSource::BuiltIn => vec![],
            // The recording replays once the level's files are saved beside it.
            AssetSource::Memory(_) => vec![path.file_name().unwrap_or_default().into()],
        };
        Self {
            surefoot: "recording".into(),
            format: if level.named.is_empty() { SOLO } else { SOLO + WITH_NAMES },
            made_by: env!("CARGO_PKG_VERSION").into(),
            name: level.name.clone(),
            hz: rate.hz(),
            note: note.into(),
            paths: paths.iter().map(|path| portable(path)).collect(),
            meshes: meshes.clone(),
            flags: Flags {
                scale: overrides.scale,
                up: overrides.up.map(|up| up.to_string()),
                // A later release may find another spawn, so the one that was found is kept.
                spawn: level.spawn.map(Into::into),
                controller: overrides.controller.map(|controller| controller.to_string()),
                feel: overrides.feel.clone(),
            },
            scene: scene.as_deref().map(Into::into),
        }
    }

    /// The same, for a host's recording.
    pub fn hosted(self) -> Self {
        Self { format: self.format - SOLO + HOSTED, ..self }
    }

    pub fn is_hosted(&self) -> bool {
        [HOSTED, HOSTED + WITH_NAMES].contains(&self.format)
    }

    pub fn rate(&self) -> Result<TickRate, RateError> {
        TickRate::new(self.hz)
    }

    /// Where to load the level from, for a recording that is now at `file` in `source`.
    pub fn origin(&self, source: &AssetSource, file: &Path) -> Result<Origin, ParseChoiceError> {
        let Flags { scale, up, spawn, controller, feel } = &self.flags;
        let overrides = Overrides {
            scale: *scale,
            up: up.as_deref().map(str::parse).transpose()?,
            spawn: spawn.map(Into::into),
            controller: controller.as_deref().map(str::parse).transpose()?,
            feel: feel.clone(),
            ignores_names: self.format <= HOSTED,
        };
        let places = self.places(source, file);
        let has_the_meshes = |path: &&PathBuf| {
            self.meshes.keys().all(|mesh| is_local(mesh) && source.is_file(&path.with_file_name("").join(mesh)))
        };
        let path = places.iter().find(has_the_meshes).or(places.first());
        Ok(Origin {
            source: if path.is_none() { AssetSource::BuiltIn } else { source.clone() },
            path: path.cloned().unwrap_or_else(|| self.name.clone().into()),
            scene: self.scene.as_deref().map(Into::into),
            overrides,
            spare_folder: Some(file.with_file_name("")),
            meshes: self.meshes.clone(),
        })
    }

    /// Where the level may be, best first: where it was from the recording, beside the recording, and at its full path.
    ///
    /// A level that lies beside it keeps its own folders. The origin's spare folder is for meshes that have lost theirs.
    /// Files in memory have no fixed place, so there the level may also be beside any of them.
    fn places(&self, source: &AssetSource, file: &Path) -> Vec<PathBuf> {
        // Looking at a network path would connect to it, so a level from a share is only looked for beside the recording.
        let mut local = self.paths.iter().filter(|path| is_local(path)).map(|path| file.with_file_name("").join(path));
        let name = self.paths.first().and_then(|path| path.rsplit(['/', '\\']).next());
        let mut neighbours = vec![file];
        if let AssetSource::Memory(files) = source {
            neighbours.extend(files.iter().map(|(path, _)| Path::new(path)));
        }
        let beside = neighbours.into_iter().filter_map(|path| Some(path.with_file_name(name?)));
        local.next().into_iter().chain(beside).chain(local).collect()
    }
}

fn is_local(name: &str) -> bool {
    !paths::is_remote(&paths::with_slashes(name))
}
