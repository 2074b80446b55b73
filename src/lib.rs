//! A 3D character-controller lab.

pub use {nalgebra, parry3d, rapier3d};

pub mod controller;
#[cfg(feature = "sim")]
pub mod level;
