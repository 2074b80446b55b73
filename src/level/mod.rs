//! Files in; triangles and a validated scene out.
//!
//! ```
//! use surefoot::level::Level;
//!
//! let level = Level::from_toml("slab", "[[box]]\ncenter = [0, -0.5, 0]\nsize = [20, 1, 20]")?;
//! assert_eq!(level.solids.len(), 1);
//! assert_eq!(level.spawn.map(|feet| feet.y), Some(0.0));
//! # Ok::<(), surefoot::level::LoadError>(())
//! ```

mod advice;
pub(crate) mod animation;
mod appearance;
mod archive;
mod assets;
#[cfg(test)]
mod assets_tests;
mod bodies;
mod built_in;
mod choice;
mod error;
mod feel;
mod figure;
mod files;
mod formats;
mod geometry;
mod limits;
mod material;
mod mesh;
#[cfg(test)]
mod network_tests;
mod origin;
mod overrides;
mod pack;
pub(crate) mod paths;
mod rng;
#[cfg(test)]
mod saving_tests;
mod scene;
mod solid;
mod spawn;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod vehicle;

use std::path::{Path, PathBuf};

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;

pub use assets::{AssetSource, MemoryFiles};
pub use choice::{ControllerKind, ParseChoiceError, Up};
pub use error::LoadError;
pub use overrides::Overrides;
pub use scene::{Change, Character, Setting};
pub use solid::Solid;

pub(crate) use advice::Advice;
pub(crate) use appearance::Appearance;
#[cfg(any(all(feature = "web", target_family = "wasm"), test))]
pub(crate) use archive::{UnpackError, Unpacker};
pub(crate) use figure::OwnCharacter;
pub(crate) use material::{Alpha, Filter, Material, Sampler, Wrap};
pub(crate) use mesh::{Mesh, Part};
pub(crate) use origin::Origin;
pub(crate) use pack::Pack;
pub(crate) use rng::Rng;
pub(crate) use scene::{Critter, CritterKind, Item, Npc, PLAYER, Platform, Scene, ScriptEntry, Seat, Sign, Vehicle};
pub(crate) use scene::{MAX_NAME_LENGTH, Surface, Volume, VolumeKind, is_player_name};

use appearance::Models;
use error::ReadError;
use files::{Files, NamedObject};
use geometry::{Geometry, Summary};
use scene::SceneFile;

/// A scene with everything that it refers to, ready to be simulated and drawn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// The file's name, or the name of a built-in scene.
    pub name: String,
    /// Everything fixed that is collided with: a triangle mesh for each `[[mesh]]`, then a cuboid for each `[[box]]`.
    pub solids: Vec<Solid>,
    /// Where the character's feet start, or `None` if no spawn is given and there is nowhere to stand.
    pub spawn: Option<Vec3>,
    /// The box around the solids. With no solids, it is the spawn point or the origin.
    pub bounds: Aabb,
    /// What looked wrong but did not stop the load.
    pub warnings: Vec<String>,
    // The next three are public only so that the fuzz test can check them.
    /// Everything fixed that is drawn, in world space.
    #[doc(hidden)]
    pub scenery: Mesh,
    /// The character's model at its radius and height, with its feet at the origin, facing -Z.
    #[doc(hidden)]
    pub figure: Mesh,
    /// How much geometry there is.
    #[doc(hidden)]
    pub summary: Summary,
    /// What the names in its models did.
    pub(crate) named: Vec<NamedObject>,
    /// How the `[character]` is drawn.
    pub(crate) appearance: Appearance,
    /// The settings and the moving bodies, with the overrides applied. A bare mesh gets the defaults.
    pub(crate) scene: Scene,
    /// The scale and the up axis that its warnings advise.
    pub(crate) advice: Advice,
    /// Every file on disk that was read or looked for: when one changes, the level is out of date.
    pub(crate) files: Vec<PathBuf>,
    source_files: Vec<PathBuf>,
    pub(crate) origin: Origin,
}

impl Level {
    /// Loads a scene (`.toml`) or a bare mesh (`.obj`, `.gltf`, `.glb`, `.stl`, or a `.zip` of one) or, where there
    /// is no such file, the built-in scene of that name.
    ///
    /// ```
    /// use surefoot::level::{Level, Overrides};
    ///
    /// assert_eq!(Level::load("doorway", &Overrides::default())?.name, "doorway");
    ///
    /// let error = Level::load("castle.glb", &Overrides::default()).unwrap_err();
    /// assert_eq!(error.cause, "there is no such file");
    /// # Ok::<(), surefoot::level::LoadError>(())
    /// ```
    pub fn load(path: impl AsRef<Path>, overrides: &Overrides) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let is_built_in = !path.is_file() && path.to_str().and_then(built_in::scene).is_some();
        Self::load_from(if is_built_in { &AssetSource::BuiltIn } else { &AssetSource::Disk }, path, overrides)
    }

    /// Loads a scene or a bare mesh, and every file that it names, from `source` alone.
    ///
    /// ```
    /// use surefoot::level::{AssetSource, Level, MemoryFiles, Overrides};
    ///
    /// let mut files = MemoryFiles::default();
    /// files.insert("yard.toml", "[[mesh]]\npath = 'meshes/floor.obj'".as_bytes());
    /// files.insert("meshes/floor.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3".as_bytes());
    ///
    /// let level = Level::load_from(&AssetSource::Memory(files), "yard.toml", &Overrides::default())?;
    /// assert_eq!(level.source_files(), ["yard.toml", "meshes/floor.obj"].map(std::path::PathBuf::from));
    /// # Ok::<(), surefoot::level::LoadError>(())
    /// ```
    pub fn load_from(source: &AssetSource, path: impl AsRef<Path>, overrides: &Overrides) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let scene_name = path.to_str().filter(|_| source.is_built_in());
        let built_in = scene_name.and_then(|name| Self::built_in(name, overrides));
        built_in.unwrap_or_else(|| Self::from_file(source, path, overrides, None))
    }

    /// Loads the built-in playground.
    pub fn playground(overrides: &Overrides) -> Result<Self, LoadError> {
        Self::from_text("playground", built_in::PLAYGROUND, overrides)
    }

    /// Loads a scene from its text. Its mesh paths name built-in meshes; the disk is not read.
    pub fn from_toml(name: &str, text: &str) -> Result<Self, LoadError> {
        Self::from_text(name, text, &Overrides::default())
    }

    /// The player's size and abilities, with the overrides applied.
    pub fn character(&self) -> &Character {
        &self.scene.character
    }

    /// The paths of the files that the level was made from: first its own, and then those of the meshes, materials,
    /// buffers and textures that were read. The built-in models of walkers are left out.
    ///
    /// [`MemoryFiles`] that hold these files, under these paths, load as the same level.
    pub fn source_files(&self) -> &[PathBuf] {
        &self.source_files
    }

    /// Loads one of the scenes that are compiled in, or returns `None` if none has this name.
    pub(crate) fn built_in(name: &str, overrides: &Overrides) -> Option<Result<Self, LoadError>> {
        built_in::scene(name).map(|text| Self::from_text(name, text, overrides))
    }

    #[cfg(any(all(feature = "web", target_family = "wasm"), test))]
    pub(crate) fn built_in_names() -> impl Iterator<Item = &'static str> {
        built_in::scene_names()
    }

    /// The source files, less the scene: that comes first among them, and the origin has its text.
    pub(crate) fn asset_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.source_files().iter().skip(self.origin.scene.is_some().into())
    }

    /// A file that is not where the level says is looked for in the `spare_folder`.
    pub(crate) fn from_file(
        source: &AssetSource,
        path: &Path,
        overrides: &Overrides,
        spare_folder: Option<PathBuf>,
    ) -> Result<Self, LoadError> {
        let overrides = overrides.clone();
        let mut origin =
            Origin { path: path.into(), source: source.clone(), overrides, spare_folder, ..Origin::default() };
        if files::extension(path) == "toml" {
            let text = read_scene(source, path).map_err(|error| error.in_file(path))?;
            // An editor that is in the middle of saving leaves an empty file, which must not replace a level.
            if text.is_empty() {
                return Err(ReadError::new("it is empty", "Add a [[mesh]] or a [[box]] to stand on.").in_file(path));
            }
            origin.scene = Some(text.into());
        }
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        let mut level = origin.load(&name)?;
        if source.is_disk() && origin.scene.is_some() {
            level.files.push(origin.path);
            level.files.sort();
        }
        Ok(level)
    }

    fn from_text(name: &str, text: &str, overrides: &Overrides) -> Result<Self, LoadError> {
        let (path, scene, overrides) = (name.into(), Some(text.into()), overrides.clone());
        Origin { path, scene, source: AssetSource::BuiltIn, overrides, ..Origin::default() }.load(name)
    }

    fn assemble(name: &str, mut file: SceneFile, mut files: Files, origin: Origin) -> Result<Self, LoadError> {
        origin.overrides.apply(&mut file).map_err(|error| error.in_file(&file.path))?;
        let follows_names = !origin.overrides.ignores_names;
        let mut geometry = Geometry::build(&file, &mut files, follows_names)?;
        file.scene.volumes.append(&mut geometry.volumes);
        let mut models = Models::new(&file.path, &mut files, follows_names);
        let appearance = figure::fit(&mut file.scene.character, false, &mut models)?;
        let figure = Mesh::clone(&appearance.mesh).transformed(&appearance.transform);
        bodies::complete(&mut file.scene, &file.names, &mut models)?;

        let character = &file.scene.character;
        let given = character.spawn.or(geometry.marked_spawn);
        let on_platforms = || spawn::find(&bodies::platform_solids(&file.scene), character);
        let found = given.is_none().then(|| spawn::find(&geometry.solids, character).or_else(on_platforms)).flatten();
        let found = found.map(|found| if file.scene.script.is_empty() { found } else { found.for_script() });
        let spawn = given.or(found.map(|found| found.feet));
        let spawn = spawn.or_else(|| file.scene.players.iter().find_map(|player| player.character.spawn));

        let (advice, mut warnings) = advice::on_units_and_axes(&file, &geometry.solids);
        // The spawn is not worth choosing until the scale and the axis are right.
        warnings.extend(found.filter(|_| advice == Advice::default()).and_then(|found| found.warning()));
        if spawn.is_none() {
            warnings.push(advice::NOWHERE_TO_STAND.to_owned());
        }
        warnings.extend(files.warnings());
        files.paths_read.remove(&origin.path);

        let point = spawn.unwrap_or_default();
        Ok(Self {
            name: name.to_owned(),
            scene: file.scene,
            scenery: geometry.drawn,
            solids: geometry.solids,
            figure,
            appearance,
            spawn,
            bounds: geometry.bounds.unwrap_or(Aabb::new(point, point)),
            summary: geometry.summary,
            warnings,
            advice,
            named: files.named,
            files: files.tried_on_disk.into_iter().collect(),
            source_files: [origin.path.clone()].into_iter().chain(files.paths_read).collect(),
            origin: origin.with_hashes(files.hashes),
        })
    }
}

/// Whether a file is of a kind that [`Level::load`] opens.
pub(crate) fn is_level(path: &Path) -> bool {
    ["obj", "gltf", "glb", "stl", "zip", "toml"].contains(&files::extension(path).as_str())
}

fn read_scene(source: &AssetSource, path: &Path) -> Result<String, ReadError> {
    let bytes = source.read(path, limits::SCENE_BYTES)?;
    formats::reject_other_formats(&bytes)?;
    Ok(text::decode(&bytes).into())
}

/// Reads the `[[script]]` of a scene file or, where there is no such file, of the built-in scene of that name.
pub(crate) fn load_script(path: &Path) -> Result<Vec<ScriptEntry>, LoadError> {
    let script = match path.to_str().filter(|_| !path.is_file()).and_then(built_in::scene) {
        Some(text) => scene::read_script(text),
        None => read_scene(&AssetSource::Disk, path).and_then(|text| scene::read_script(&text)),
    };
    script.map_err(|error| error.in_file(path))
}
