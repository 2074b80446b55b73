//! A level's files and flags as one value, which loads as the same level on another machine.

use std::collections::BTreeMap;
use std::path::PathBuf;

use parry3d::math::Vec3;
use serde::{Deserialize, Serialize};

use super::error::ReadError;
use super::{AssetSource, ControllerKind, Level, LoadError, Origin, Overrides, Up, limits, origin};

#[derive(Serialize, Deserialize)]
pub(crate) struct Pack {
    name: String,
    path: String,
    scene: Option<String>,
    /// The other files, by path. `None` if they are the built-in ones.
    files: Option<Vec<(String, Vec<u8>)>>,
    scale: Option<f32>,
    up: Option<Up>,
    spawn: Option<Vec3>,
    controller: Option<ControllerKind>,
    feel: Option<String>,
    ignores_names: bool,
}

impl Pack {
    /// The most that the files of a pack hold together, in bytes.
    pub const MAX_BYTES: usize = 64 << 20;

    /// Reads the files of `level` once more.
    pub fn of(level: &Level) -> Result<Self, LoadError> {
        let Origin { path, scene, source, overrides, .. } = &level.origin;
        Ok(Self {
            name: level.name.clone(),
            path: path.to_string_lossy().into(),
            scene: scene.as_deref().map(Into::into),
            files: if source.is_built_in() { None } else { Some(read_files(level)?) },
            scale: overrides.scale,
            up: overrides.up,
            spawn: level.spawn,
            controller: overrides.controller,
            feel: overrides.feel.clone(),
            ignores_names: overrides.ignores_names,
        })
    }

    /// Loads the level from memory. No path in a pack leads to the disk.
    pub fn load(self) -> Result<Level, LoadError> {
        let Self { name, path, scene, files, scale, up, spawn, controller, feel, ignores_names } = self;
        let source = files.map_or(AssetSource::BuiltIn, |files| AssetSource::Memory(files.into_iter().collect()));
        let overrides = Overrides { scale, up, spawn, controller, feel, ignores_names };
        // The host may run Windows.
        let path = PathBuf::from(path.replace('\\', "/"));
        let spare_folder = Some(path.with_file_name(""));
        Origin { path, scene: scene.map(Into::into), source, overrides, spare_folder, ..Origin::default() }.load(&name)
    }
}

fn read_files(level: &Level) -> Result<Vec<(String, Vec<u8>)>, LoadError> {
    let origin = &level.origin;
    let (mut files, mut hashes) = (Vec::new(), BTreeMap::new());
    let mut size = origin.scene.as_deref().map_or(0, str::len);
    for path in level.asset_files() {
        let bytes = origin.source.read(path, limits::MESH_BYTES).map_err(|error| error.in_file(path))?;
        size += bytes.len();
        if size > Pack::MAX_BYTES {
            let cause = format!("its files hold more than {} MiB, the most that a host sends", Pack::MAX_BYTES >> 20);
            let remedy = "Scale its textures down, or export it as a compressed GLB file.";
            return Err(ReadError::new(cause, remedy).in_file(&origin.path));
        }
        hashes.extend(origin::hash(path, &bytes).map(|hash| (path.clone(), hash)));
        files.push((path.to_string_lossy().into(), bytes));
    }
    if origin.clone().with_hashes(hashes).meshes.iter().any(|(name, hash)| origin.meshes.get(name) != Some(hash)) {
        return Err(ReadError::new("one of its files changed while it was loaded", "Try again.").in_file(&origin.path));
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::MemoryFiles;
    use crate::level::testing::SQUARE;

    fn pack(files: &[(&str, &str)]) -> Pack {
        let memory = MemoryFiles::from_iter(files.iter().map(|(path, text)| (path, text.as_bytes())));
        Pack::of(&Level::load_from(&AssetSource::Memory(memory), files[0].0, &Overrides::default()).unwrap()).unwrap()
    }

    #[test]
    fn a_pack_from_windows_loads_anywhere() {
        for (scene, name, mesh) in [
            (r"C:\levels\yard.toml", "floor.obj", r"C:\levels\floor.obj"),
            (r"C:\levels\yard.toml", r"D:\art\floor.obj", "D:/art/floor.obj"),
            (r"levels\yard.toml", "c:/art/floor.obj", "c:/art/floor.obj"),
            (r"C:\levels\yard.toml", r"\art\floor.obj", "C:/art/floor.obj"),
            (r"C:\yard.toml", "/art/floor.obj", "C:/art/floor.obj"),
        ] {
            let mut pack = pack(&[("yard.toml", "mesh = [{ path = 'floor.obj' }]"), ("floor.obj", SQUARE)]);
            pack.path = scene.into();
            pack.scene = Some(format!("mesh = [{{ path = '{name}' }}]"));
            pack.files.as_mut().unwrap()[0].0 = mesh.into();
            assert_eq!(pack.load().unwrap().summary.triangles, 2, "{name} in {scene}");
        }
    }

    #[test]
    fn a_file_that_is_named_as_a_texture_and_is_no_image_is_not_sent() {
        let mesh = format!("mtllib floor.mtl\nusemtl stone\nvt 0 0\n{SQUARE}");
        let pack =
            pack(&[("floor.obj", &mesh), ("floor.mtl", "newmtl stone\nmap_Kd diary.txt"), ("diary.txt", "Dear")]);
        assert_eq!(Vec::from_iter(pack.files.iter().flatten().map(|(path, _)| path)), ["floor.obj", "floor.mtl"]);
    }
}
