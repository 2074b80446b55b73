//! Takes the place of `sim::saddle` in a kit's engine and in the unit tests. `lab::cast` says why.

pub use crate::lab::saddle::functions::relay::*;

#[cfg(test)]
use super::{Command, Spot};
#[cfg(test)]
#[path = "../../sim/saddle.rs"]
pub mod solution;
