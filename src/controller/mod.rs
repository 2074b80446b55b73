//! One character, one tick. This module knows rapier and parry, and nothing of levels or the simulation.
//!
//! | Controller | What it is for |
//! | --- | --- |
//! | [`sweep`] | The one to ship. It is built on the [`mover`], as your own ways of moving can be. |
//! | [`ray`] | The one to learn first. |
//! | [`rapier`] | Rapier's own, to compare with. |
//!
//! [`Settings`], [`Command`] and [`Outcome`] serve the two that fall and jump.

pub(crate) mod carry;
mod character;
#[cfg(feature = "serde")]
mod checked;
mod collision;
#[cfg(feature = "sim")]
#[doc(hidden)]
pub mod custom;
mod error;
pub mod mover;
mod plane;
mod probe;
pub(crate) mod pushing;
pub mod rapier;
pub mod ray;
pub(crate) mod slide;
pub mod sweep;
#[cfg(test)]
mod tests;

pub use character::{Command, Mode, Outcome, Settings};
#[cfg(feature = "sim")]
pub(crate) use collision::{Basis, Capsule, Neighbour, tolerance};
pub use error::InputError;
#[cfg(feature = "sim")]
pub(crate) use error::MAX_SPEED;
pub(crate) use plane::Plane;
pub use probe::Probe;
