//! Takes the place of `controller::carry` in a kit's engine and in the unit tests. `lab::cast` says why.

pub use crate::lab::carry::functions::relay::*;

#[cfg(test)]
#[path = "../../controller/carry.rs"]
pub mod solution;
