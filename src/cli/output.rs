//! Writes to the terminal, and keeps output files from overwriting a user's work.

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::Error;
use crate::level::paths::folded;

/// How far into a file its signature may lie, in bytes.
const SIGNATURE_REACH: u64 = 128;

/// A kind of file that a command may replace with a newer one.
#[derive(Clone, Copy, Debug)]
pub enum OutputKind {
    Trace,
    Recording,
    #[cfg(feature = "view")]
    Screenshot,
}

impl OutputKind {
    /// Pieces of text near the start of every file of this kind.
    fn signature(self) -> &'static [&'static str] {
        match self {
            // A joined player's trace starts at any tick.
            Self::Trace => &["{\"tick\":", ",\"time\":"],
            Self::Recording => &[crate::sim::record::SIGNATURE],
            #[cfg(feature = "view")]
            Self::Screenshot => &[crate::view::SCREENSHOT_SIGNATURE],
        }
    }
}

impl fmt::Display for OutputKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Trace => "trace",
            Self::Recording => "recording",
            #[cfg(feature = "view")]
            Self::Screenshot => "screenshot",
        })
    }
}

/// Refuses a path that holds anything but an earlier output of the same kind.
pub fn check_replaceable(path: &Path, kind: OutputKind) -> Result<(), Error> {
    let mut start = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(SIGNATURE_REACH).read_to_end(&mut start));
        read.map_err(|cause| cannot_write(path, cause))?;
    }
    let has = |piece: &&str| start.windows(piece.len()).any(|bytes| bytes == piece.as_bytes());
    if start.is_empty() || kind.signature().iter().all(has) {
        return Ok(());
    }
    Err(Error::WouldOverwrite { path: path.into(), kind })
}

pub fn cannot_write(path: &Path, cause: io::Error) -> Error {
    Error::CannotWrite { path: path.into(), cause }
}

/// Whether two paths name one file, which need not exist yet. Windows and macOS ignore letter case.
pub fn is_same_name(a: &Path, b: &Path) -> bool {
    let [a, b] = [a, b].map(|path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    a == b || ignores_case && folded(&a.to_string_lossy()) == folded(&b.to_string_lossy())
}

pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// Prints for people to read: on standard output, unless the trace goes there. If nobody reads, the command goes on.
pub fn print_report(trace: Option<&Path>, text: String) -> Result<(), Error> {
    ignore_closed_pipe(if trace.is_some_and(is_standard_output) {
        writeln!(io::stderr(), "{text}")
    } else {
        writeln!(io::stdout(), "{text}")
    })
}

/// Ignores a closed pipe, as with `| head`, so that the command still exits with the status of its result.
pub fn ignore_closed_pipe(written: Result<(), impl Into<Error>>) -> Result<(), Error> {
    written.map_err(Into::into).or_else(|error| if error.is_closed_pipe() { Ok(()) } else { Err(error) })
}
