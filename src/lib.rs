//! A 3D character-controller lab.
//!
//! | Module | Feature | What it is |
//! | --- | --- | --- |
//! | [`controller`] | none | Character controllers for a rapier world that you own. |
//! | `level` | `sim` | Loads OBJ, glTF, STL and scene files. |
//! | `sim` | `sim` | Plays a level at a fixed rate. |
//! | `check` | `sim` | Judges controllers and levels: the referee, the obstacle course and the audit. |
//! | `net` | `net` | Playing together: a host and its clients. |
//! | `view` | `view` | The window. |
//!
//! The default features give all of these; `default-features = false` gives the controllers alone. Other features:
//!
//! - `serde` saves and sends the controllers' states, commands and settings. `sim` turns it on.
//! - `deterministic` gives the same bits on every machine, with rapier's `enhanced-determinism`. It is on by default.
//! - `web` is the window as a web page, for `web/build`.
//! - `parallel` shares the walkers of a large crowd between rayon's threads. It is off by default.
//!
//! To put a controller into a game, start at [`controller::sweep`]. Units are metres, seconds and kilograms, and Y is
//! up. Use the [`rapier3d`], [`parry3d`] and [`nalgebra`] that are re-exported here, and the versions cannot disagree.
//! Vectors and poses are glam's, as rapier and parry use them; nalgebra's are accepted too.

// Helpers that only the window or the commands call are left unused by a build without them.
#![cfg_attr(not(all(feature = "cli", feature = "view")), allow(dead_code, unused_imports))]

pub use {nalgebra, parry3d, rapier3d};

#[cfg(feature = "sim")]
pub mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg_attr(not(test), deny(clippy::disallowed_methods))]
pub mod controller;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod lab;
#[cfg(feature = "sim")]
#[cfg_attr(not(test), deny(clippy::disallowed_methods))]
pub mod level;
#[cfg(feature = "net")]
pub mod net;
#[cfg(feature = "sim")]
#[cfg_attr(not(test), deny(clippy::disallowed_methods))]
pub mod sim;
mod trig;
#[cfg(feature = "view")]
pub mod view;
