//! The scenes and meshes that are compiled in, so that an installed binary runs from anywhere.

use std::path::Path;

use include_dir::{Dir, include_dir};

pub const PLAYGROUND: &str = include_str!("../../scenes/playground.toml");

/// The model of a character that names no mesh.
pub const FIGURE: &str = "hiker.gltf";

/// The model of a mount that names no mesh.
pub const HORSE: &str = "steed.gltf";

macro_rules! embed {
    ($folder:literal, $name:literal) => {
        ($name, include_bytes!(concat!("../../", $folder, "/", $name)))
    };
}

/// Every built-in file, by its name. A scene is known by its name without `.toml`.
const FILES: &[(&str, &[u8])] = &[
    embed!("meshes", "figure.mtl"),
    embed!("meshes", "figure.obj"),
    embed!("meshes", "hiker.gltf"),
    embed!("meshes", "steed.gltf"),
    embed!("meshes", "bus.gltf"),
    embed!("meshes", "coach.gltf"),
    embed!("meshes", "ferry.mtl"),
    embed!("meshes", "ferry.obj"),
    embed!("meshes", "horse.mtl"),
    embed!("meshes", "horse.obj"),
    embed!("meshes", "sword.mtl"),
    embed!("meshes", "sword.obj"),
    embed!("meshes", "turntable.mtl"),
    embed!("meshes", "turntable.obj"),
    embed!("meshes", "conveyor.mtl"),
    embed!("meshes", "conveyor.obj"),
    embed!("meshes", "park.mtl"),
    embed!("meshes", "park.obj"),
    embed!("meshes", "playground.mtl"),
    embed!("meshes", "playground.obj"),
    ("playground.toml", PLAYGROUND.as_bytes()),
    embed!("scenes", "crowd.toml"),
];

/// Folders whose files are all built in as well. A new file is seen the next time that the crate is compiled.
static FOLDERS: [Dir; 2] =
    [include_dir!("$CARGO_MANIFEST_DIR/scenes/course"), include_dir!("$CARGO_MANIFEST_DIR/meshes/course")];

fn files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let in_folders = FOLDERS.iter().flat_map(Dir::files);
    FILES.iter().copied().chain(in_folders.filter_map(|file| Some((file.path().to_str()?, file.contents()))))
}

/// The file that `path` ends in. Folders are ignored, so one scene text works both on disk and compiled in.
pub fn file(path: &Path) -> Option<&'static [u8]> {
    let wanted = path.file_name()?;
    files().find(|(name, _)| wanted == *name).map(|(_, bytes)| bytes)
}

/// Whether every face of the model at `path` points outward. Those of the obstacle course include bare sheets.
pub fn is_modelled_as_solids(path: &Path) -> bool {
    FILES.iter().any(|(name, _)| path.file_name().is_some_and(|wanted| wanted == *name))
}

pub fn scene(wanted: &str) -> Option<&'static str> {
    let (_, bytes) = files().find(|(name, _)| name.strip_suffix(".toml") == Some(wanted))?;
    str::from_utf8(bytes).ok()
}

#[cfg(any(all(feature = "web", target_family = "wasm"), test))]
pub fn scene_names() -> impl Iterator<Item = &'static str> {
    files().filter_map(|(name, _)| name.strip_suffix(".toml"))
}
