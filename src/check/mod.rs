//! Judging controllers: a [`Referee`] for one character, a [`SceneReferee`] for all the bodies of a scene, and a
//! [`Wanderer`] that makes traces at random.
//!
//! The obstacle course and the level audit are built on these, and are run by `surefoot course` and `surefoot audit`.

#[cfg(feature = "cli")]
pub(crate) mod audit;
pub(crate) mod course;
mod referee;
mod wanderer;

pub(crate) use course::{CourseError, Score, Station};
pub use referee::{Fault, FaultKind, Referee, SceneFault, SceneReferee};
pub use wanderer::Wanderer;
