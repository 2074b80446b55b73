//! The scenes and meshes that are compiled in, so that an installed binary runs from anywhere.

use std::path::Path;

pub const PLAYGROUND: &str = include_str!("../../scenes/playground.toml");

/// The model of a character that names no mesh.
pub const FIGURE: &str = "figure.obj";

/// The model of a mount that names no mesh.
pub const HORSE: &str = "horse.obj";

macro_rules! embed {
    ($folder:literal, $name:literal) => {
        ($name, include_bytes!(concat!("../../", $folder, "/", $name)))
    };
}

/// Every built-in file, by its name. A scene is known by its name without `.toml`.
const FILES: &[(&str, &[u8])] = &[
    embed!("meshes", "figure.mtl"),
    embed!("meshes", "figure.obj"),
    embed!("meshes", "bus.gltf"),
    embed!("meshes", "ferry.mtl"),
    embed!("meshes", "ferry.obj"),
    embed!("meshes", "horse.mtl"),
    embed!("meshes", "horse.obj"),
    embed!("meshes", "sword.mtl"),
    embed!("meshes", "sword.obj"),
    embed!("meshes", "turntable.mtl"),
    embed!("meshes", "turntable.obj"),
    embed!("meshes", "playground.mtl"),
    embed!("meshes", "playground.obj"),
    ("playground.toml", PLAYGROUND.as_bytes()),
];

/// The file that `path` ends in. Folders are ignored, so one scene text works both on disk and compiled in.
pub fn file(path: &Path) -> Option<&'static [u8]> {
    let wanted = path.file_name()?;
    FILES.iter().find(|(name, _)| wanted == *name).map(|(_, bytes)| *bytes)
}

pub fn scene(wanted: &str) -> Option<&'static str> {
    let (_, bytes) = FILES.iter().find(|(name, _)| name.strip_suffix(".toml") == Some(wanted))?;
    str::from_utf8(bytes).ok()
}

pub fn scene_names() -> impl Iterator<Item = &'static str> {
    FILES.iter().filter_map(|(name, _)| name.strip_suffix(".toml"))
}
