//! Writes a project as a folder or a zip, and never over a file that is there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::Files;
use crate::lab::LabError;
use crate::lab::kit::archive;

/// The date of the engine's files: the start of 2020. Cargo then reuses its build of the same engine.
const ENGINE_DATE: Duration = Duration::from_secs(1_577_836_800);

pub fn write_folder(folder: &Path, files: &Files) -> Result<(), LabError> {
    if let Some(taken) = files.keys().map(|path| folder.join(path)).find(|path| path.symlink_metadata().is_ok()) {
        return Err(LabError::file(&taken, "this file exists, so nothing was written", "Name a new or empty folder"));
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        let write = || -> io::Result<()> {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let mut file = File::create_new(&path)?;
            file.write_all(bytes)?;
            if name.starts_with("engine/") {
                // Some shared folders refuse, which costs no more than a rebuild.
                let _ = file.set_modified(SystemTime::UNIX_EPOCH + ENGINE_DATE);
            }
            Ok(())
        };
        write().map_err(|cause| LabError::unwritable(&path, cause))?;
    }
    Ok(())
}

pub fn write_zip(path: &Path, files: &Files) -> Result<(), LabError> {
    archive::write_new(path, &archive::zipped(files)?)
}
