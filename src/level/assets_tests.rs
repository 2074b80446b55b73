//! Levels that are loaded from memory and from the built-in files.

use std::path::{Path, PathBuf};

use super::testing::*;
use super::{AssetSource, Level, LoadError, MemoryFiles, Overrides, limits};

const SCENE: &[u8] = br"mesh = [{ path = '..\Meshes\floor.obj' }, { path = './ramp.gltf' }]";
const GLTF: &[u8] = br#"{
    "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"byteLength": 9}],
    "buffers": [{"uri": "my%20ramp.bin"}]
}"#;

/// A scene with a mesh, its material, a texture and a buffer, none of them named exactly as it is stored.
fn castle() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("scenes/castle.toml", SCENE.into()),
        (
            "meshes/floor.mtl",
            br"newmtl stone
            map_Kd C:\art\Stone.png"
                .into(),
        ),
        ("meshes/floor.obj", format!("mtllib floor.mtl\nusemtl stone\nvt 0 0\n{SQUARE}").into()),
        ("meshes/textures/stone.png", PNG.into()),
        ("scenes/my ramp.bin", vec![0, 0, 0, 0, 0, 2, 2, 0, 0]),
        ("scenes/ramp.gltf", GLTF.into()),
    ]
}

fn from_memory(files: MemoryFiles, path: impl AsRef<Path>) -> Result<Level, LoadError> {
    Level::load_from(&AssetSource::Memory(files), path, &Overrides::default())
}

#[track_caller]
fn assert_is_castle(level: &Level) {
    assert_eq!(level.warnings, Vec::<String>::new());
    assert_eq!((level.name.as_str(), level.summary.triangles, level.summary.area), ("castle.toml", 3, 7.0));
    assert_eq!(level.scenery.parts[0].material.texture.as_deref(), Some(PNG));
}

#[test]
fn a_scene_loads_from_memory_with_all_that_it_names() {
    let level = from_memory(castle().into_iter().collect(), "scenes/castle.toml").unwrap();
    assert_is_castle(&level);
    assert_eq!(level.source_files().len(), castle().len());
    assert_eq!(level.files, Vec::<PathBuf>::new(), "there is nothing on disk to watch");
}

#[test]
fn the_source_files_of_a_level_are_enough_to_load_it_again() {
    let folder = Folder::new();
    folder.write("meshes/unused.obj", SQUARE);
    for (name, bytes) in castle() {
        folder.write(name, bytes);
    }
    let on_disk = Level::load(folder.path("scenes/castle.toml"), &Overrides::default()).unwrap();
    let paths = on_disk.source_files();
    assert_eq!(paths.len(), castle().len(), "{paths:?}");
    let files = paths.iter().map(|path| (path, std::fs::read(path).unwrap())).collect();
    drop(folder);
    assert_is_castle(&from_memory(files, &paths[0]).unwrap());
}

#[test]
fn memory_never_falls_back_on_the_disk_or_the_built_in_files() {
    let folder = Folder::new();
    let real_mesh = folder.write("floor.obj", SQUARE);
    folder.write("Stone.mtl", "newmtl stone");
    let load = |name: &str, text: String| {
        from_memory(MemoryFiles::from_iter([(folder.path(name), text.into_bytes())]), folder.path(name))
    };
    for mesh in [&real_mesh.to_string_lossy(), "floor.obj", "FLOOR.OBJ", "figure.obj"] {
        assert_refused(load("a.toml", format!("[[mesh]]\npath = '{mesh}'")), &["line 2", "not among the files"]);
    }
    assert_warned(&load("a.obj", format!("mtllib stone.mtl\n{SQUARE}")).unwrap(), &["not among the files"]);
    for path in [real_mesh.as_path(), "doorway".as_ref()] {
        assert_refused(from_memory(MemoryFiles::default(), path), &["not among the files"]);
    }
}

#[test]
fn a_file_in_memory_has_the_size_limit_of_one_on_disk() {
    let files = MemoryFiles::from_iter([("a.toml", vec![b' '; limits::SCENE_BYTES as usize + 1])]);
    assert_refused(from_memory(files, "a.toml"), &["a.toml", "the limit is 16 MiB"]);
}

#[test]
fn the_exact_spelling_of_a_path_wins() {
    let files = MemoryFiles::from_iter([("a/B.obj", *b"1"), (r"a\b.obj", *b"2"), ("../c.obj", *b"3")]);
    assert_eq!(files.get("a/B.obj"), Some(&b"1"[..]));
    assert_eq!(files.get("./x/../a//b.obj"), Some(&b"2"[..]));
    assert_eq!(files.get("a/../../C.OBJ"), Some(&b"3"[..]));
    assert_eq!(files.get("c.obj"), None);
}

#[test]
fn the_built_in_source_has_scenes_and_meshes() {
    let load = |name: &str| Level::load_from(&AssetSource::BuiltIn, name, &Overrides::default());
    assert_eq!(load("doorway").unwrap().name, "doorway");
    assert_eq!(load("horse.obj").unwrap().source_files(), ["horse.obj", "horse.mtl"].map(PathBuf::from));
    assert_refused(load("Cargo.toml"), &["no built-in file"]);
}
