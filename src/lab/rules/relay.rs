//! Takes the place of `sim::critters::rules` in a kit's engine and in the unit tests. `lab::cast` says why.

pub use crate::lab::rules::functions::relay::*;

#[cfg(test)]
use super::{Effect, Fate};
#[cfg(test)]
#[path = "../../sim/critters/rules.rs"]
pub mod solution;
