//! Judging controllers: a [`Referee`] for any trace, and a [`Wanderer`] that makes traces at random.

mod referee;
mod wanderer;

pub use referee::{Fault, FaultKind, Referee};
pub use wanderer::Wanderer;
