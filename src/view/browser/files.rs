//! The files that a user gives the page, and those that it gives back. All of them stay in the browser's memory.

use std::cmp::Reverse;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;

use crate::level::{
    AssetSource, Level, LoadError, MemoryFiles, Overrides, OwnCharacter, UnpackError, Unpacker, is_level,
};
use crate::sim::record::{RecordError, Recording, SIGNATURE, scene_with_files};
use crate::view::game::Game;
use crate::view::shell::Save;

/// The most that one upload holds once it is unpacked, in bytes. A page has 4 GiB for everything.
pub const MAX_BYTES: u64 = 512 << 20;

#[derive(Debug, thiserror::Error)]
pub enum UploadError {
    #[error("{0}: with this, the files hold more than {most} MiB. Give only those that the level uses.", most = MAX_BYTES >> 20)]
    TooLarge(String),
    #[error("{0}: it cannot be unpacked: {1}. Unpack it yourself, and give the files that are in it.")]
    Zip(String, ZipError),
    #[error(transparent)]
    Level(#[from] LoadError),
    #[error(transparent)]
    Recording(#[from] RecordError),
}

/// The files of one drop or one pick.
pub struct Upload(Unpacker);

#[expect(clippy::large_enum_variant, reason = "it is taken apart as soon as it is made")]
pub enum Opened {
    Level(Level),
    Recording(Recording),
    Character(OwnCharacter),
}

impl Upload {
    pub fn with_room(room: u64) -> Self {
        Self(Unpacker::with_room(room))
    }

    /// Adds a file or, for a zip, the files in it.
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<(), UploadError> {
        let added = if path.to_lowercase().ends_with(".zip") {
            self.0.add_zip(&Path::new(path).with_file_name(""), bytes)
        } else {
            self.0.add_file(Path::new(path), bytes)
        };
        added.map_err(|cause| match cause {
            UnpackError::TooLarge => UploadError::TooLarge(path.into()),
            UnpackError::Zip(cause) => UploadError::Zip(path.into(), cause),
        })
    }

    /// A recording, or a texture that was forgotten, joins the `earlier` files. A level replaces them.
    pub fn finish(self, earlier: &mut MemoryFiles) -> Vec<String> {
        let files = self.0.files;
        let mut new = openable(&files);
        if new.iter().any(|path| is_level(Path::new(path))) {
            *earlier = MemoryFiles::default();
        }
        // A level looks beside itself for a file that is not where it says.
        for level in openable(earlier) {
            for (path, bytes) in files.iter().filter(|(path, _)| is_companion(path)) {
                let name = Path::new(path).file_name().unwrap_or_default();
                earlier.insert(Path::new(&level).with_file_name(name), bytes.clone());
            }
        }
        files.iter().for_each(|(path, bytes)| earlier.insert(path, bytes.clone()));
        let others: Vec<_> = openable(earlier).into_iter().filter(|path| !new.contains(path)).collect();
        // With nothing else to open, the loader says what is wrong with this file.
        if new.is_empty() && (others.is_empty() || !files.iter().any(|(path, _)| is_companion(path))) {
            new.extend(files.iter().map(|(path, _)| path.to_owned()).min_by_key(|path| is_companion(path)));
        }
        [new, others].concat()
    }
}

/// Whether a file is of a kind that a model refers to.
fn is_companion(path: &str) -> bool {
    [".mtl", ".bin", ".png", ".jpg", ".jpeg", ".webp"].iter().any(|end| path.to_lowercase().ends_with(end))
}

fn is_recording(path: &str, bytes: &[u8]) -> bool {
    path.to_lowercase().ends_with(".rec") || bytes.starts_with(SIGNATURE.as_bytes())
}

/// The likeliest first: a recording, then a scene, then a mesh. Of those, the one in the fewest folders, and the largest.
fn openable(files: &MemoryFiles) -> Vec<String> {
    let mut found: Vec<_> =
        files.iter().filter(|(path, bytes)| is_level(path.as_ref()) || is_recording(path, bytes)).collect();
    found.sort_by_key(|(path, bytes)| {
        let is_scene = path.to_lowercase().ends_with(".toml");
        (!is_recording(path, bytes), !is_scene, path.matches('/').count(), Reverse(bytes.len()))
    });
    found.into_iter().map(|(path, _)| path.to_owned()).collect()
}

pub fn open(files: &MemoryFiles, path: &str, overrides: &Overrides) -> Result<Opened, UploadError> {
    let (source, file) = (AssetSource::Memory(files.clone()), Path::new(path));
    if is_recording(path, files.get(path).unwrap_or_default()) {
        return Ok(Opened::Recording(Recording::open_from(&source, file)?));
    }
    if let Some(character) = OwnCharacter::load(&source, file) {
        return Ok(Opened::Character(character));
    }
    // Files that are picked one by one lose their folders.
    Ok(Opened::Level(Level::from_file(&source, file, overrides, Some(file.with_file_name("")))?))
}

/// The name and the bytes of a file to download, and a message for the user.
pub fn download(game: &Game, what: Save) -> Result<(PathBuf, Vec<u8>, String), RecordError> {
    match what {
        Save::Recording | Save::WholeRecording => {
            let name = game.file_name("rec");
            let message = format!("Saved as {} in your downloads. Drop it here to see it again.", name.display());
            Ok((name.clone(), what.recording(game, &name)?, message))
        }
        Save::Scene => {
            let (name, timeline) = (game.file_name("zip"), &game.timeline);
            let (files, command) =
                scene_with_files(&game.file_name("toml"), &game.level, timeline.start().rate(), timeline.commands())?;
            let bytes = pack(&files).map_err(|cause| RecordError::unwritable(&name, cause.into()))?;
            let message =
                format!("Saved as {} in your downloads. Drop it here, or unpack it for: {command}", name.display());
            Ok((name, bytes, message))
        }
    }
}

pub fn pack(files: &MemoryFiles) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files.iter() {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
