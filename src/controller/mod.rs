//! One character, one tick. This module knows rapier and parry, and nothing else of ours.
//!
//! | Controller | What it is for |
//! | --- | --- |
//! | [`sweep`] | The one to ship. |
//! | [`ray`] | The one to learn first. |
//! | [`rapier`] | Rapier's own, to compare with. |
//!
//! [`Settings`], [`Command`] and [`Outcome`] serve the two that fall and jump.

#[cfg_attr(all(test, feature = "cli"), path = "../lab/carry/relay.rs")]
pub(crate) mod carry;
mod command;
mod error;
mod outcome;
mod probe;
pub mod rapier;
pub mod ray;
mod settings;
mod steering;
pub mod sweep;

pub use command::Command;
pub use error::InputError;
#[cfg(feature = "sim")]
pub(crate) use error::MAX_SPEED;
pub use outcome::Outcome;
pub use probe::Probe;
pub use settings::Settings;
