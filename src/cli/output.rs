//! Where a command writes: to the terminal, and to files without costing anybody their work.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::Error;

/// How far into a file its signature may lie, in bytes.
const SIGNATURE_REACH: u64 = 128;

/// Refuses a path that holds anything but an earlier output of the same kind, known by its `signature`.
pub fn check_replaceable(path: &Path, signature: &[u8], kind: &str) -> Result<(), Error> {
    let mut start = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(SIGNATURE_REACH).read_to_end(&mut start));
        read.map_err(|cause| cannot_write(path, &cause))?;
    }
    if start.is_empty() || start.windows(signature.len()).any(|bytes| bytes == signature) {
        return Ok(());
    }
    Err(Error::Other(format!(
        "{}: this file exists and is not a {kind} from surefoot, so it was left alone. Choose another name, or \
         remove it first",
        path.display()
    )))
}

pub fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    let remedy = "Choose a file in a folder that exists, has room, and that you may write to";
    Error::Other(format!("{}: cannot write it: {cause}. {remedy}", path.display()))
}

pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// Prints for people to read: on standard output, unless the trace goes there.
pub fn announce(trace: Option<&Path>, text: String) -> io::Result<()> {
    if trace.is_some_and(is_standard_output) {
        writeln!(io::stderr(), "{text}")
    } else {
        writeln!(io::stdout(), "{text}")
    }
}

/// Forgives a closed pipe, as with `| head`. A command's verdict stands whether or not anybody is still reading.
pub fn unless_unread(written: Result<(), impl Into<Error>>) -> Result<(), Error> {
    written.map_err(Into::into).or_else(|error| if error.is_closed_pipe() { Ok(()) } else { Err(error) })
}
