//! Where a level came from: enough to load it again, and to tell whether its meshes have changed since.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::{self, Files};
use super::scene::SceneFile;
use super::{AssetSource, Level, LoadError, Overrides};

#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// The scene file or the bare mesh. The scene's own paths start from its folder.
    pub path: PathBuf,
    /// The scene's text; `None` for a bare mesh.
    pub scene: Option<Arc<str>>,
    /// What the scene's paths are looked up in.
    pub source: AssetSource,
    pub overrides: Overrides,
    /// Where to look for a file that is no longer in its place.
    pub spare_folder: Option<PathBuf>,
    /// A hash of each file that holds geometry, by its path from that folder.
    pub meshes: BTreeMap<String, String>,
}

impl Origin {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Loads the level from the scene's text as it was, and from the meshes as they are now.
    pub fn load(&self, name: &str) -> Result<Level, LoadError> {
        let mut file = match &self.scene {
            Some(text) => SceneFile::parse(&self.path, text)?,
            None => SceneFile::of_mesh(&self.path),
        };
        if let Some(feel) = self.overrides.feel.as_ref().filter(|_| self.scene.is_none()) {
            super::feel::apply(feel, &mut file.scene.character, &self.path)?;
        }
        Level::assemble(name, file, self.files(), self.clone())
    }

    /// The file that the scene means by `name`. It need not exist.
    pub fn resolve(&self, name: &str) -> PathBuf {
        self.files().resolve(&self.path, name).unwrap_or_else(|_| name.into())
    }

    fn files(&self) -> Files {
        let mut files = Files::new(self.source.clone());
        files.spare_folder.clone_from(&self.spare_folder);
        files
    }

    pub(super) fn with_hashes(self, hashes: BTreeMap<PathBuf, u64>) -> Self {
        let entry = |(path, hash): (PathBuf, u64)| {
            let name = path.strip_prefix(self.folder()).unwrap_or(&path).to_string_lossy().replace('\\', "/");
            (name, format!("{hash:016x}"))
        };
        Self { meshes: hashes.into_iter().map(entry).collect(), ..self }
    }
}

/// The XXH3 hash of a file that may hold geometry. Materials and textures do not change how a level plays.
pub(super) fn hash(path: &Path, bytes: &[u8]) -> Option<u64> {
    let only_looks = ["mtl", "png", "jpg", "jpeg", "webp", "toml"].contains(&files::extension(path).as_str());
    (!only_looks).then(|| xxhash_rust::xxh3::xxh3_64(bytes))
}
