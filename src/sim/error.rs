//! What stops a level that has loaded from being played.

use crate::controller::InputError;
use crate::level::LoadError;

/// Why a level cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimError {
    /// No spawn was given, and none was found.
    #[error(
        "{0}: there is nowhere to stand. Give a place with --spawn X,Y,Z, or check the level's units and axes with \
         --scale and --up"
    )]
    NowhereToStand(String),
    /// A character's settings or spawn are more than the controllers can work with.
    #[error("{0}: {1}")]
    Character(String, InputError),
    /// A critter's kind is neither built in nor given to [`Simulation::with_kinds`](super::Simulation::with_kinds).
    #[error(transparent)]
    UnknownKind(LoadError),
}
