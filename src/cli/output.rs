//! Files that a command writes, and the progress that it shows.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::Error;
use crate::sim::Frame;

/// How every trace starts.
const TRACE_SIGNATURE: &[u8] = b"{\"tick\":0,";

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

/// Writes frames as JSON Lines.
pub struct Trace {
    writer: BufWriter<Box<dyn Write>>,
    /// `None` for standard output.
    path: Option<Box<Path>>,
}

impl Trace {
    pub fn create(path: &Path) -> Result<Self, Error> {
        if is_standard_output(path) {
            return Ok(Self { writer: BufWriter::new(Box::new(io::stdout())), path: None });
        }
        check_replaceable(path, TRACE_SIGNATURE, "trace")?;
        let file = File::create(path).map_err(|cause| cannot_write(path, &cause))?;
        Ok(Self { writer: BufWriter::new(Box::new(file)), path: Some(path.into()) })
    }

    pub fn write(&mut self, frame: &Frame) -> Result<(), Error> {
        let written = serde_json::to_writer(&mut self.writer, frame).map_err(io::Error::from);
        written.and_then(|()| self.writer.write_all(b"\n")).map_err(|cause| self.error(cause))
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.writer.flush().map_err(|cause| self.error(cause))
    }

    fn error(&self, cause: io::Error) -> Error {
        match &self.path {
            Some(path) => cannot_write(path, &cause),
            None => Error::Output(cause),
        }
    }
}

/// Shows, on a terminal, that work of unknown length goes on.
pub fn spinner(message: String) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(message);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

/// Shows, on a terminal, how many of `total` `things` are done.
pub fn progress_bar(total: u64, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {prefix}, {eta} left");
    ProgressBar::new(total).with_prefix(things).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Prints for people to read: on standard output, unless the trace goes there.
pub fn announce(trace: Option<&Path>, text: String) -> io::Result<()> {
    if trace.is_some_and(is_standard_output) {
        writeln!(io::stderr(), "{text}")
    } else {
        writeln!(io::stdout(), "{text}")
    }
}
