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

mod error;
mod header;
mod line;
mod paths;
mod players;
mod reader;
mod sample;
mod saving;
mod script;
#[cfg(test)]
mod tests;
mod timeline;
mod writer;

pub(crate) use error::RecordError;
pub(crate) use paths::unused_path;
pub(crate) use players::PlayersTick;
pub(crate) use reader::{Recording, Tick};
pub(crate) use sample::{Position, Sample};
#[cfg(feature = "lab")]
pub(crate) use saving::replace;
pub(crate) use saving::write_new;
pub(crate) use script::save_as_scene;
#[cfg(any(all(feature = "web", target_family = "wasm"), test))]
pub(crate) use script::scene_with_files;
pub use timeline::Timeline;
pub(crate) use writer::{HostRecorder, Recorder, Tape, clip};

/// How every recording starts.
pub(crate) const SIGNATURE: &str = "{\"surefoot\":\"recording\"";
