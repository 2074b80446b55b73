//! Takes the place of `sim::seating` in a kit's engine and in the unit tests. `lab::cast` says why.

pub use crate::lab::seating::functions::relay::*;

#[cfg(test)]
use super::{Placement, UseRefusal};
#[cfg(test)]
#[path = "../../sim/seating.rs"]
pub mod solution;
