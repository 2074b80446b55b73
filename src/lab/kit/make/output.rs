//! Writes a project as a folder or a zip, and never over a file that is there.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::Files;
use crate::lab::LabError;
use crate::lab::kit::archive;
use crate::sim::record::write_new;

/// The date of the engine's files: the start of 2020. Cargo then reuses its build of the same engine.
const ENGINE_DATE: Duration = Duration::from_secs(1_577_836_800);

pub fn write_folder(folder: &Path, files: &Files) -> Result<(), LabError> {
    if let Some(taken) = files.keys().map(|path| folder.join(path)).find(|path| path.symlink_metadata().is_ok()) {
        return Err(LabError::file(&taken, "this file exists, so nothing was written", "Name a new or empty folder"));
    }
    for (done, (name, bytes)) in files.iter().enumerate() {
        let path = folder.join(name);
        let write = || -> io::Result<()> {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            write_new(&path, bytes)?;
            if name.starts_with("engine/") {
                // Some shared folders refuse, which costs no more than a rebuild.
                let file = File::options().write(true).open(&path);
                let _ = file.and_then(|file| file.set_modified(SystemTime::UNIX_EPOCH + ENGINE_DATE));
            }
            Ok(())
        };
        if let Err(cause) = write() {
            // Half a project would block the next try.
            files.keys().take(done).for_each(|name| drop(fs::remove_file(folder.join(name))));
            return Err(LabError::unwritable(&path, cause));
        }
    }
    Ok(())
}

pub fn write_zip(path: &Path, files: &Files) -> Result<(), LabError> {
    archive::write_new(path, &archive::zipped(files)?)
}
