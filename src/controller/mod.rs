//! One character, one tick. This module knows rapier and parry, and nothing else of ours.

mod probe;
pub mod ray;

pub use probe::Probe;
