//! Writes whole files, so that a full disk leaves no stub behind and destroys nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes a file where there is none. After an error there is none either, so that a retry can work.
pub(crate) fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // The file is closed by the end of this statement. Windows does not remove an open one at once.
    let written = File::create_new(path)?.write_all(bytes);
    written.inspect_err(|_| drop(fs::remove_file(path)))
}

/// Writes a file in place of any that is there. After an error, that one is as it was.
#[cfg(feature = "lab")]
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link stays a link.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = super::unused_path(&path.with_added_extension("part"));
    write_new(&draft, bytes)?;
    fs::rename(&draft, path).inspect_err(|_| drop(fs::remove_file(&draft)))
}
