//! Finding and reading the files of one level, and noting what was wrong with them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::{Flaw, quoted};
use super::paths::{self, Listings};
use super::{built_in, limits, origin};

/// More warnings than this are only counted: nobody reads about a thousand missing textures.
const WARNINGS_SHOWN: usize = 12;

/// The remedy for a name such as `scene.toml.txt`.
pub const DROP_TXT: &str = "Rename it without `.txt`, which Notepad and TextEdit add and the desktop may hide.";

/// The source of a level's files.
#[derive(Default)]
pub struct Files {
    built_in: bool,
    /// Where a file that is not in its place may lie instead, under its bare name.
    pub spare_folder: Option<PathBuf>,
    touched: BTreeSet<PathBuf>,
    pub hashes: BTreeMap<PathBuf, u64>,
    listings: Listings,
    textures: HashMap<PathBuf, Result<Arc<[u8]>, Flaw>>,
    texture_bytes: u64,
    warnings: BTreeSet<String>,
}

impl Files {
    pub fn on_disk() -> Self {
        Self::default()
    }

    pub fn built_in() -> Self {
        Self { built_in: true, ..Self::default() }
    }

    /// Reads a whole file of at most `limit` bytes.
    pub fn read(&mut self, path: &Path, limit: u64) -> Result<Vec<u8>, Flaw> {
        let bytes = self.fetch(path, limit)?;
        self.hashes.extend(origin::hash(path, &bytes).map(|hash| (path.to_owned(), hash)));
        Ok(bytes)
    }

    fn fetch(&mut self, path: &Path, limit: u64) -> Result<Vec<u8>, Flaw> {
        if self.built_in {
            let missing = || Flaw::new("no built-in file has this name", "Load the scene from a file instead.");
            return built_in::file(path).map(<[u8]>::to_vec).ok_or_else(missing);
        }
        self.touched.insert(path.to_owned());
        // Asked before opening, because opening a pipe waits for a writer.
        let metadata = fs::metadata(path).map_err(|error| unreadable(path, &error))?;
        if !metadata.is_file() {
            let kind = if metadata.is_dir() { "a folder" } else { "a pipe or a device" };
            return Err(Flaw::new(format!("it is {kind}, not a file"), "Give the path of an ordinary file."));
        }
        if metadata.len() > limit {
            let cause =
                format!("it holds {} MiB, and the limit is {} MiB", metadata.len().div_ceil(1 << 20), limit >> 20);
            return Err(Flaw::new(cause, "Make it smaller, or split it."));
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        let read = File::open(path).and_then(|file| file.take(metadata.len()).read_to_end(&mut bytes));
        read.map_err(|error| unreadable(path, &error))?;
        if bytes.starts_with(b"version https://git-lfs") {
            return Err(Flaw::new("it is a Git LFS pointer, not the file itself", "Fetch it with `git lfs pull`."));
        }
        Ok(bytes)
    }

    /// The file that the file `from` means by `name`, which may have been written on Windows. It need not exist.
    pub fn resolve(&self, from: &Path, name: &str) -> Result<PathBuf, Flaw> {
        let name = paths::with_slashes(name);
        if paths::is_remote(&name) {
            return Err(Flaw::new(
                "it is a network address, and nothing is ever fetched",
                "Download the file, and refer to it by a relative path.",
            ));
        }
        let folder = from.parent().unwrap_or(Path::new(""));
        let path = folder.join(&name);
        if self.built_in || path.exists() {
            return Ok(path);
        }
        let spare = || Some(self.spare_folder.as_ref()?.join(path.file_name()?)).filter(|spare| spare.is_file());
        Ok(self.listings.follow(folder, &name).filter(|found| found.exists()).or_else(spare).unwrap_or(path))
    }

    /// Like [`Files::resolve`], but also looks beside `from`: exporters write paths that held on the artist's machine.
    pub fn search(&self, from: &Path, name: &str) -> Result<PathBuf, Flaw> {
        let written = self.resolve(from, name);
        if self.built_in || written.as_ref().is_ok_and(|path| path.exists()) {
            return written;
        }
        let name = paths::with_slashes(name);
        let bare = name.rsplit('/').next().unwrap_or(&name);
        let mut nearby =
            ["", "textures/"].into_iter().flat_map(|folder| self.resolve(from, &format!("{folder}{bare}")));
        nearby.find(|path| path.is_file()).map_or(written, Ok)
    }

    /// The image that `from` means by `name`, or `None` with a warning.
    pub fn texture(&mut self, from: &Path, name: &str) -> Option<Arc<[u8]>> {
        let texture = self.search(from, name).and_then(|path| {
            if !self.textures.contains_key(&path) {
                let texture = self.read(&path, limits::TEXTURE_BYTES).and_then(|bytes| self.image(&bytes));
                self.textures.insert(path.clone(), texture);
            }
            self.textures[&path].clone()
        });
        texture.map_err(|flaw| self.warn_without(from, &format!("the texture {}", quoted(name)), &flaw)).ok()
    }

    /// Accepts the bytes of an image that the window can decode.
    pub fn image(&mut self, bytes: &[u8]) -> Result<Arc<[u8]>, Flaw> {
        let is_webp = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP");
        if !(is_webp || bytes.starts_with(b"\x89PNG") || bytes.starts_with(b"\xff\xd8\xff")) {
            return Err(Flaw::new("it is not a PNG, JPEG or WebP image", "Convert it to one of those."));
        }
        self.texture_bytes += bytes.len() as u64;
        if self.texture_bytes > limits::ALL_TEXTURE_BYTES {
            let cause = format!("the level's images pass the limit of {} GiB", limits::ALL_TEXTURE_BYTES >> 30);
            return Err(Flaw::new(cause, "Scale them down."));
        }
        Ok(bytes.into())
    }

    pub fn warn(&mut self, file: &Path, text: &str) {
        self.warnings.insert(format!("{}: {text}", file.display()));
    }

    /// Warns that `file` is drawn without something that it asks for.
    pub fn warn_without(&mut self, file: &Path, what: &str, flaw: &Flaw) {
        self.warn(file, &format!("drawn without {what}: {}. {}", flaw.cause, flaw.remedy));
    }

    /// The paths that were touched, and the warnings.
    pub fn finish(self) -> (Vec<PathBuf>, Vec<String>) {
        let hidden = self.warnings.len().saturating_sub(WARNINGS_SHOWN);
        let more = (hidden > 0).then(|| format!("and {hidden} more warnings"));
        (self.touched.into_iter().collect(), self.warnings.into_iter().take(WARNINGS_SHOWN).chain(more).collect())
    }
}

/// A path's extension in lower case, or an empty string.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn unreadable(path: &Path, error: &io::Error) -> Flaw {
    match error.kind() {
        io::ErrorKind::NotFound if path.with_added_extension("txt").is_file() => {
            Flaw::new("there is no such file, but there is one with `.txt` added to this name", DROP_TXT)
        }
        io::ErrorKind::NotFound => Flaw::new("there is no such file", "Check the path and its spelling."),
        _ => Flaw::new(format!("it cannot be read: {error}"), "Check the path and the file's permissions."),
    }
}
