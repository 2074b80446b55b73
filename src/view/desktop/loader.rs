//! Loads off the window's thread: a level or a character that is dropped on it, and the open level whenever it is saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use super::watcher::Watcher;
use crate::level::{AssetSource, Level, LoadError, Overrides, OwnCharacter};

/// A level file, and the flags to load it with.
#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    pub overrides: Overrides,
}

/// A load that has ended.
pub struct Loaded {
    pub source: Source,
    pub is_reload: bool,
    pub content: Result<Content, LoadFailure>,
}

/// What a file turned out to be.
#[expect(clippy::large_enum_variant, reason = "it is taken apart as soon as it arrives")]
pub enum Content {
    Level(Level),
    Character(OwnCharacter),
}

#[derive(Debug, thiserror::Error)]
pub enum LoadFailure {
    #[error(transparent)]
    Level(#[from] LoadError),
    #[error("{}: the loader failed. Please report this as a bug", .0.display())]
    Panicked(PathBuf),
}

struct Load {
    source: Source,
    is_reload: bool,
    thread: JoinHandle<Result<Content, LoadError>>,
}

#[derive(Default)]
pub struct Loader {
    /// The level that is open, and a watcher of its files.
    open: Option<(Source, Watcher)>,
    /// While the last save fails to load, any level file beside those triggers a reload, as the fix may be a new file.
    neighbours: Option<Watcher>,
    loading: Option<Load>,
}

impl Loader {
    /// From now on, a change to one of `files` loads `source` again.
    pub fn watch(&mut self, source: Source, files: &[PathBuf]) {
        let files: Vec<PathBuf> = files.iter().flat_map(std::path::absolute).collect();
        // The old watcher knows of a save that came during the load.
        let old = self.open.take().map(|(_, watcher)| watcher).filter(|watcher| watcher.paths == files);
        self.open = Some((source, old.unwrap_or_else(|| Watcher::new(files))));
        self.neighbours = None;
    }

    /// Starts to load another level, in place of any load that is under way.
    pub fn open(&mut self, source: Source) {
        self.start(source, false);
    }

    /// The file that is being loaded.
    pub fn busy_with(&self) -> Option<&Path> {
        self.loading.as_ref().map(|load| load.source.path.as_path())
    }

    pub fn poll(&mut self) -> Option<Loaded> {
        if self.loading.is_none()
            && let Some((source, watcher)) = &self.open
            && watcher.take_change() | self.neighbours.as_ref().is_some_and(Watcher::take_change)
        {
            self.start(source.clone(), true);
        }

        let Load { source, is_reload, thread } = self.loading.take_if(|load| load.thread.is_finished())?;
        let content = match thread.join() {
            Ok(content) => content.map_err(LoadFailure::Level),
            Err(_) => Err(LoadFailure::Panicked(source.path.clone())),
        };
        if let Some((_, watcher)) = self.open.as_ref().filter(|_| is_reload && content.is_err()) {
            let folders = BTreeSet::from_iter(watcher.paths.iter().filter_map(|file| file.parent()));
            self.neighbours.get_or_insert_with(|| Watcher::new(folders.into_iter().map(Path::to_owned).collect()));
        }
        Some(Loaded { source, is_reload, content })
    }

    fn start(&mut self, source: Source, is_reload: bool) {
        let Source { path, overrides } = source.clone();
        // The open level stays a level, whatever it holds.
        let is_new = self.open.as_ref().is_none_or(|(open, _)| open.path != path);
        let load = move || match is_new.then(|| OwnCharacter::load(&AssetSource::Disk, &path)).flatten() {
            Some(character) => Ok(Content::Character(character)),
            None => Level::load(&path, &overrides).map(Content::Level),
        };
        self.loading = Some(Load { source, is_reload, thread: std::thread::spawn(load) });
    }
}

#[cfg(test)]
#[test]
fn a_dropped_model_is_a_character_if_it_is_animated_and_otherwise_a_level() {
    let is_character = |name: &str| {
        let mut loader = Loader::default();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("meshes").join(name);
        loader.open(Source { path, overrides: Overrides::default() });
        let loaded = std::iter::repeat_with(|| loader.poll()).flatten().next().unwrap();
        matches!(loaded.content.unwrap(), Content::Character(_))
    };
    assert_eq!(["steed.gltf", "coach.gltf", "horse.obj"].map(is_character), [true, false, false]);
}
