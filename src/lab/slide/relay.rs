//! Takes the place of `controller::slide` in a kit's engine and in the unit tests. `lab::cast` says why.

pub use crate::lab::slide::functions::relay::*;

#[cfg(test)]
use super::Plane;
#[cfg(test)]
#[path = "../../controller/slide.rs"]
pub mod solution;
