//! `--trace`: the state after every tick.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::Error;
use super::output::{OutputKind, cannot_write, check_replaceable, is_standard_output};
use crate::sim::Frame;

/// Writes frames as JSON Lines.
pub struct Trace {
    /// `None` once its reader has gone.
    writer: Option<Writer>,
    /// `None` for standard output.
    path: Option<Box<Path>>,
    has_other_output: bool,
}

type Writer = BufWriter<Box<dyn Write + Send>>;

impl Trace {
    /// A closed pipe, as with `| head`, ends the command, unless that `has_other_output`. Then it ends only the trace.
    pub fn create(path: &Path, has_other_output: bool) -> Result<Self, Error> {
        if is_standard_output(path) {
            return Ok(Self { writer: Some(BufWriter::new(Box::new(io::stdout()))), path: None, has_other_output });
        }
        check_replaceable(path, OutputKind::Trace)?;
        let file = File::create(path).map_err(|cause| cannot_write(path, cause))?;
        Ok(Self { writer: Some(BufWriter::new(Box::new(file))), path: Some(path.into()), has_other_output })
    }

    pub fn write(&mut self, frame: &Frame) -> Result<(), Error> {
        self.attempt(|writer| {
            serde_json::to_writer(&mut *writer, frame)?;
            writer.write_all(b"\n")
        })
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.attempt(Writer::flush)
    }

    fn attempt(&mut self, work: impl FnOnce(&mut Writer) -> io::Result<()>) -> Result<(), Error> {
        match (self.writer.as_mut().map_or(Ok(()), work), &self.path) {
            (Ok(()), _) => {}
            (Err(cause), _) if cause.kind() == io::ErrorKind::BrokenPipe && self.has_other_output => self.writer = None,
            (Err(cause), Some(path)) => return Err(cannot_write(path, cause)),
            (Err(cause), None) => return Err(Error::Output(cause)),
        }
        Ok(())
    }
}
