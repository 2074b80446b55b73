//! Keeping what happened: a [`Timeline`] that rewinds.
//!
//! The simulation is deterministic, so a level and its commands decide everything. The recordings that the `surefoot`
//! command writes also hold positions, which show whether a later build still plays it the same way.
//!
//! ```
//! use surefoot::level::{Level, Overrides};
//! use surefoot::parry3d::math::Vec3;
//! use surefoot::sim::record::Timeline;
//! use surefoot::sim::{Command, Simulation, TickRate};
//!
//! let level = Level::playground(&Overrides::default())?;
//! let mut timeline = Timeline::new(Simulation::new(&level, TickRate::default())?);
//! for _ in 0..60 {
//!     timeline.record(Command::walking(Vec3::NEG_Z * 4.0));
//! }
//! timeline.seek(15);
//! assert!((timeline.simulation().frame().feet.z + 1.0).abs() < 0.001);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod header;
mod line;
mod paths;
mod reader;
mod sample;
mod script;
#[cfg(test)]
mod tests;
mod timeline;
mod writer;

use std::path::{Path, PathBuf};

pub(crate) use paths::unused_path;
pub(crate) use reader::{Recording, Tick};
pub(crate) use sample::{Position, Sample};
pub(crate) use script::save_as_scene;
pub use timeline::Timeline;
pub(crate) use writer::{Recorder, Tape};

/// How every recording starts.
pub(crate) const SIGNATURE: &str = "{\"surefoot\":\"recording\"";

/// A recording that cannot be read or written, and what to do about it.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {cause}\n  {remedy}", file.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub(crate) struct RecordError {
    file: PathBuf,
    line: Option<u64>,
    cause: String,
    remedy: &'static str,
}

impl RecordError {
    fn new(file: &Path, cause: impl Into<String>, remedy: &'static str) -> Self {
        Self { file: file.to_owned(), line: None, cause: cause.into().replace(char::is_control, " "), remedy }
    }

    fn unwritable(file: &Path, cause: std::io::Error) -> Self {
        let remedy = "Choose a new file in a folder that exists, has room, and that you may write to.";
        Self::new(file, format!("cannot write it: {cause}"), remedy)
    }
}
