//! Where the bytes of a level's files come from: the disk, the program itself, or memory.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::error::ReadError;
use super::{built_in, paths};

/// The remedy for a name such as `scene.toml.txt`.
pub const DROP_TXT: &str = "Rename it without `.txt`, which Notepad and TextEdit add and the desktop may hide.";

/// The place that a level and all the files that it names are read from. One source never falls back on another.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum AssetSource {
    /// The file system.
    #[default]
    Disk,
    /// The scenes and meshes that are compiled in. Only the last part of a path counts.
    BuiltIn,
    /// Files that are held in memory. No path, not even an absolute one, leads from here to the disk.
    Memory(MemoryFiles),
}

/// The bytes of files, by path. A clone shares the bytes.
///
/// A path may have folders, with either kind of slash. [`Level::load_from`](super::Level::load_from) has an example.
#[derive(Clone, Default)]
pub struct MemoryFiles {
    /// By normalised path.
    files: BTreeMap<String, Arc<[u8]>>,
    /// The keys of `files`, by their [`paths::folded`] form.
    spellings: BTreeMap<String, String>,
}

impl MemoryFiles {
    /// Adds a file, in place of any that has the same path.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl Into<Arc<[u8]>>) {
        let name = paths::normalised(path.as_ref());
        // Of two names that fold alike, the last in sort order is found, as on disk.
        let spelling = self.spellings.entry(paths::folded(&name)).or_default();
        if *spelling < name {
            spelling.clone_from(&name);
        }
        self.files.insert(name, bytes.into());
    }

    /// The bytes of a file. If no path is spelled exactly so, letter case and the form of accents are ignored.
    pub fn get(&self, path: impl AsRef<Path>) -> Option<&[u8]> {
        let name = paths::normalised(path.as_ref());
        let bytes = self.files.get(&name).or_else(|| self.files.get(self.spellings.get(&paths::folded(&name))?))?;
        Some(bytes)
    }

    /// Each path, with forward slashes, and its bytes.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Arc<[u8]>)> {
        self.files.iter().map(|(path, bytes)| (path.as_str(), bytes))
    }
}

impl<P: AsRef<Path>, B: Into<Arc<[u8]>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let mut all = Self::default();
        for (path, bytes) in files {
            all.insert(path, bytes);
        }
        all
    }
}

/// Lists each path with its size in bytes.
impl fmt::Debug for MemoryFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.files.iter().map(|(name, bytes)| (name, bytes.len()))).finish()
    }
}

impl AssetSource {
    pub(crate) fn is_disk(&self) -> bool {
        matches!(self, Self::Disk)
    }

    pub(crate) fn is_built_in(&self) -> bool {
        matches!(self, Self::BuiltIn)
    }

    /// Whether there is anything at `path`. On disk, that may be a folder.
    pub(crate) fn exists(&self, path: &Path) -> bool {
        if self.is_disk() { path.exists() } else { self.is_file(path) }
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        if self.is_disk() { path.is_file() } else { self.held(path).is_some() }
    }

    /// The bytes of a file that is built in or in memory.
    pub(crate) fn held(&self, path: &Path) -> Option<&[u8]> {
        match self {
            Self::Disk => None,
            Self::BuiltIn => built_in::file(path),
            Self::Memory(files) => files.get(path),
        }
    }

    /// Reads a whole file of at most `limit` bytes.
    pub(super) fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        let copy = |bytes: &[u8]| check_size(bytes.len() as u64, limit).map(|()| bytes.to_vec());
        let bytes = match self {
            Self::Disk => read_from_disk(path, limit)?,
            Self::BuiltIn => copy(built_in::file(path).ok_or_else(|| {
                ReadError::new("no built-in file has this name", "Load the scene from a file instead.")
            })?)?,
            Self::Memory(files) => copy(files.get(path).ok_or_else(|| {
                ReadError::new("it is not among the files that were given", "Give it together with the level.")
            })?)?,
        };
        if bytes.starts_with(b"version https://git-lfs") {
            return Err(ReadError::new(
                "it is a Git LFS pointer, not the file itself",
                "Fetch it with `git lfs pull`.",
            ));
        }
        Ok(bytes)
    }
}

fn read_from_disk(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    // Checked before opening, because opening a pipe waits for a writer.
    let metadata = fs::metadata(path).map_err(|error| unreadable(path, &error))?;
    if !metadata.is_file() {
        let kind = if metadata.is_dir() { "a folder" } else { "a pipe or a device" };
        return Err(ReadError::new(format!("it is {kind}, not a file"), "Give the path of an ordinary file."));
    }
    check_size(metadata.len(), limit)?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    let read = File::open(path).and_then(|file| file.take(metadata.len()).read_to_end(&mut bytes));
    read.map_err(|error| unreadable(path, &error))?;
    Ok(bytes)
}

fn check_size(size: u64, limit: u64) -> Result<(), ReadError> {
    if size <= limit {
        return Ok(());
    }
    let cause = format!("it holds {} MiB, and the limit is {} MiB", size.div_ceil(1 << 20), limit >> 20);
    Err(ReadError::new(cause, "Make it smaller, or split it."))
}

fn unreadable(path: &Path, error: &io::Error) -> ReadError {
    match error.kind() {
        io::ErrorKind::NotFound if path.with_added_extension("txt").is_file() => {
            ReadError::new("there is no such file, but there is one with `.txt` added to this name", DROP_TXT)
        }
        io::ErrorKind::NotFound => ReadError::new("there is no such file", "Check the path and its spelling."),
        _ => ReadError::new(format!("it cannot be read: {error}"), "Check the path and the file's permissions."),
    }
}
