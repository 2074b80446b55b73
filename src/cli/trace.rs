//! `--trace`: the state after every tick.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::Error;
use super::output::{OutputKind, cannot_write, check_replaceable, is_standard_output};
use crate::sim::Frame;

/// Writes frames as JSON Lines.
pub struct Trace {
    writer: BufWriter<Box<dyn Write + Send>>,
    /// `None` for standard output.
    path: Option<Box<Path>>,
}

impl Trace {
    pub fn create(path: &Path) -> Result<Self, Error> {
        if is_standard_output(path) {
            return Ok(Self { writer: BufWriter::new(Box::new(io::stdout())), path: None });
        }
        check_replaceable(path, OutputKind::Trace)?;
        let file = File::create(path).map_err(|cause| cannot_write(path, cause))?;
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
            Some(path) => cannot_write(path, cause),
            None => Error::Output(cause),
        }
    }
}
