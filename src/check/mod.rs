//! Judging controllers: a [`Referee`] for any trace, a [`Wanderer`] that makes traces at random, and the
//! [`Station`]s of the obstacle course.

#[cfg(feature = "cli")]
pub(crate) mod audit;
mod course;
mod referee;
mod wanderer;

pub use course::{CourseError, Measure, Score, Station, Unit};
pub use referee::{Fault, FaultKind, Referee};
pub use wanderer::Wanderer;
