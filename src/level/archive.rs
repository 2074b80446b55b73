//! Unpacks zips into memory, within a limit.

use std::io::{Cursor, Read};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::MemoryFiles;

#[derive(Debug, thiserror::Error)]
pub enum UnpackError {
    #[error("it holds too much")]
    TooLarge,
    #[error(transparent)]
    Zip(#[from] ZipError),
}

/// Collects files until they hold too much.
pub struct Unpacker {
    pub files: MemoryFiles,
    /// How many more bytes they may hold.
    room: u64,
}

impl Unpacker {
    pub fn with_room(room: u64) -> Self {
        Self { files: MemoryFiles::default(), room }
    }

    /// Adds the files of a zip, as if it were unpacked into `folder`. A name that leads out of there is skipped.
    pub fn add_zip(&mut self, folder: &Path, bytes: &[u8]) -> Result<(), UnpackError> {
        let mut zip = ZipArchive::new(Cursor::new(bytes))?;
        let mut unread = bytes.len() as u64;
        for index in 0..zip.len() {
            let entry = zip.by_index(index)?;
            // Entries that share their bytes would take time out of all proportion to the zip.
            unread = unread.checked_sub(entry.compressed_size()).ok_or(UnpackError::TooLarge)?;
            // This only saves time: `add_file` counts the bytes that really come.
            if entry.size() > self.room {
                return Err(UnpackError::TooLarge);
            }
            if let Some(name) = entry.enclosed_name().filter(|_| entry.is_file()) {
                self.add_file(&folder.join(name), entry)?;
            }
        }
        Ok(())
    }

    pub fn add_file(&mut self, path: &Path, file: impl Read) -> Result<(), UnpackError> {
        // macOS puts a `._castle.obj` beside each `castle.obj` that it packs.
        if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._")) {
            return Ok(());
        }
        let mut bytes = Vec::new();
        let length = file.take(self.room + 1).read_to_end(&mut bytes).map_err(ZipError::Io)?;
        self.room = self.room.checked_sub(length as u64).ok_or(UnpackError::TooLarge)?;
        self.files.insert(path, bytes);
        Ok(())
    }
}
