//! Packs files into a zip, and writes that without replacing any file.

use std::io::{self, Cursor, ErrorKind, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::lab::LabError;
use crate::sim::record;

/// The bytes of a zip with these names and contents. Scripts are marked as programs.
pub fn zipped<'a>(files: impl IntoIterator<Item = (&'a String, &'a Vec<u8>)>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let mode = if bytes.starts_with(b"#!/") { 0o755 } else { 0o644 };
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub fn write_new(path: &Path, zip: &[u8]) -> Result<(), LabError> {
    record::write_new(path, zip).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => LabError::exists(path),
        _ => LabError::unwritable(path, cause),
    })
}
