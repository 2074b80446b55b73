//! Finds and reads the files of one level, and collects the warnings about them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::{ReadError, quoted};
use super::formats::Usage;
use super::paths::{self, Listings};
use super::{AssetSource, MemoryFiles, limits, origin};

/// More warnings than this are only counted: nobody reads about a thousand missing textures.
const WARNINGS_SHOWN: usize = 12;

/// An [`AssetSource`], and what one load has read from it.
#[derive(Default)]
pub struct Files {
    pub source: AssetSource,
    /// A folder to look in, by bare name, for a file that is not at its path.
    pub spare_folder: Option<PathBuf>,
    /// The paths on disk that were read, or that could not be.
    pub tried_on_disk: BTreeSet<PathBuf>,
    /// The paths that were read, except those of textures that are no image.
    pub paths_read: BTreeSet<PathBuf>,
    /// The hash of each file that was read and may hold geometry.
    pub hashes: BTreeMap<PathBuf, u64>,
    /// The objects whose names were followed.
    pub named: Vec<NamedObject>,
    listings: Listings,
    textures: HashMap<PathBuf, Result<Arc<[u8]>, ReadError>>,
    texture_bytes: u64,
    warnings: BTreeSet<String>,
}

/// An object of a model, and what its name did.
#[derive(Clone, Debug)]
pub struct NamedObject {
    pub file: PathBuf,
    pub name: String,
    pub usage: Usage,
}

impl Files {
    pub fn new(source: AssetSource) -> Self {
        Self { source, ..Self::default() }
    }

    /// Runs `read` on the files of an archive. Their warnings, names and images count as this level's.
    pub fn within<T>(
        &mut self,
        files: MemoryFiles,
        spare_folder: Option<PathBuf>,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut inner =
            Self { spare_folder, texture_bytes: self.texture_bytes, ..Self::new(AssetSource::Memory(files)) };
        let result = read(&mut inner);
        self.texture_bytes = inner.texture_bytes;
        self.warnings.append(&mut inner.warnings);
        self.named.append(&mut inner.named);
        result
    }

    /// Reads a whole file of at most `limit` bytes.
    pub fn read(&mut self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        self.read_bytes(path, limit).inspect(|_| _ = self.paths_read.insert(path.to_owned()))
    }

    /// Like [`Files::read`], for a file that may turn out to be of no use.
    fn read_bytes(&mut self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        if self.source.is_disk() {
            self.tried_on_disk.insert(path.to_owned());
        }
        let bytes = self.source.read(path, limit)?;
        if let Some(hash) = origin::hash(path, &bytes) {
            self.hashes.insert(path.to_owned(), hash);
        }
        Ok(bytes)
    }

    /// The file that the file `from` means by `name`, which may have been written on Windows. It need not exist.
    pub fn resolve(&self, from: &Path, name: &str) -> Result<PathBuf, ReadError> {
        let name = paths::with_slashes(name);
        if paths::is_remote(&name) {
            return Err(ReadError::new(
                "it is a network address, and nothing is ever fetched",
                "Download the file, and refer to it by a relative path.",
            ));
        }
        let folder = from.parent().unwrap_or(Path::new(""));
        let path = paths::join(folder, &name);
        if self.source.exists(&path) {
            return Ok(path);
        }
        // Files in memory are found in any spelling already.
        let respelled = self.source.is_disk().then(|| self.listings.follow(folder, &name).filter(|it| it.exists()));
        let spare = || Some(self.spare_folder.as_ref()?.join(path.file_name()?)).filter(|it| self.source.is_file(it));
        Ok(respelled.flatten().or_else(spare).unwrap_or(path))
    }

    /// Like [`Files::resolve`], but also looks beside `from`: exporters write paths that held on the artist's machine.
    pub fn search(&self, from: &Path, name: &str) -> Result<PathBuf, ReadError> {
        let written = self.resolve(from, name);
        if self.source.is_built_in() || written.as_ref().is_ok_and(|path| self.source.exists(path)) {
            return written;
        }
        let name = paths::with_slashes(name);
        let bare = name.rsplit('/').next().unwrap_or(&name);
        let mut nearby =
            ["", "textures/"].into_iter().flat_map(|folder| self.resolve(from, &format!("{folder}{bare}")));
        nearby.find(|path| self.source.is_file(path)).map_or(written, Ok)
    }

    /// The image that `from` means by `name`, or `None` with a warning.
    pub fn texture(&mut self, from: &Path, name: &str) -> Option<Arc<[u8]>> {
        let texture = self.search(from, name).and_then(|path| {
            if !self.textures.contains_key(&path) {
                let texture = self.read_bytes(&path, limits::TEXTURE_BYTES).and_then(|bytes| self.image(&bytes));
                self.paths_read.extend(texture.is_ok().then(|| path.clone()));
                self.textures.insert(path.clone(), texture);
            }
            self.textures[&path].clone()
        });
        texture.map_err(|error| self.warn_without(from, &format!("the texture {}", quoted(name)), &error)).ok()
    }

    /// Accepts the bytes of an image that the window can decode.
    pub fn image(&mut self, bytes: &[u8]) -> Result<Arc<[u8]>, ReadError> {
        let is_webp = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP");
        if !(is_webp || bytes.starts_with(b"\x89PNG") || bytes.starts_with(b"\xff\xd8\xff")) {
            return Err(ReadError::new("it is not a PNG, JPEG or WebP image", "Convert it to one of those."));
        }
        self.texture_bytes += bytes.len() as u64;
        if self.texture_bytes > limits::ALL_TEXTURE_BYTES {
            let cause = format!("the level's images pass the limit of {} GiB", limits::ALL_TEXTURE_BYTES >> 30);
            return Err(ReadError::new(cause, "Scale them down."));
        }
        Ok(bytes.into())
    }

    pub fn warn(&mut self, file: &Path, text: &str) {
        // The name may come from a zip.
        self.warnings.insert(format!("{}: {text}", file.to_string_lossy().replace(char::is_control, " ")));
    }

    /// Warns that `file` is drawn without something that it asks for.
    pub fn warn_without(&mut self, file: &Path, what: &str, error: &ReadError) {
        self.warn(file, &format!("drawn without {what}: {}. {}", error.cause, error.remedy));
    }

    /// Notes what the names in a model did or, if they were not `followed` for some reason, warns of that.
    pub fn note_names(&mut self, file: &Path, named: &[(String, Usage)], followed: Result<(), &str>) {
        match (followed, named.first()) {
            (Err(reason), Some((name, _))) => {
                let text =
                    format!("names such as {} are ignored, because {reason}. All is drawn and solid.", quoted(name));
                self.warn(file, &text);
            }
            _ => self.named.extend(named.iter().cloned().map(|(name, usage)| NamedObject {
                file: file.into(),
                name,
                usage,
            })),
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let hidden = self.warnings.len().saturating_sub(WARNINGS_SHOWN);
        let more = (hidden > 0).then(|| format!("and {hidden} more warnings"));
        self.warnings.iter().take(WARNINGS_SHOWN).cloned().chain(more)
    }
}

/// A path's extension in lower case, or an empty string.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
