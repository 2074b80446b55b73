//! Writes a project as a folder or a zip, and never over a file that is there.

use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Files;
use crate::lab::LabError;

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
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let mode = if bytes.starts_with(b"#!/") { 0o755 } else { 0o644 };
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode)).map_err(io::Error::from)?;
        zip.write_all(bytes)?;
    }
    let bytes = zip.finish().map_err(io::Error::from)?.into_inner();
    File::create_new(path).and_then(|mut file| file.write_all(&bytes)).map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists => LabError::exists(path),
        _ => LabError::unwritable(path, cause),
    })
}
