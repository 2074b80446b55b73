//! The ways of moving. On each tick a character is in one mode, which turns its command into a move of the [`Mover`].
//!
//! To add a mode, add a variant to [`Mode`], say in [`Mode::pick`] when it applies, and write a file like `ground.rs`
//! that [`Mode::tick`] calls. A mode uses only the mover's public methods.

mod air;
mod crushed;
mod ground;

use super::steering::JumpState;
use super::{Command, Settings};
use crate::controller::InputError;
use crate::controller::mover::Mover;

/// How a character is moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Mode {
    /// It stands or walks on something.
    Ground,
    /// It jumps, falls, or slides down a steep slope.
    Air,
    /// A moving body has left it no room. It stays where it is until there is some.
    Crushed,
    /// The game moved it, with [`SweepController::tick_with`](crate::controller::sweep::SweepController::tick_with).
    Custom,
}

/// What a mode works with, besides the mover.
pub struct Context<'a> {
    pub settings: &'a Settings,
    pub command: &'a Command,
    pub jump: &'a mut JumpState,
    /// Set by the mode if a jump starts.
    pub jumped: bool,
}

impl Mode {
    /// The mode that applies now. This is asked before each tick, and again after it.
    pub(super) fn pick(mover: &Mover) -> Self {
        if mover.is_crushed() {
            Self::Crushed
        } else if mover.is_grounded() {
            Self::Ground
        } else {
            Self::Air
        }
    }

    #[inline(always)]
    pub(super) fn tick(self, mover: &mut Mover, context: &mut Context) -> Result<(), InputError> {
        match self {
            Self::Ground => ground::tick(mover, context),
            Self::Air => air::tick(mover, context),
            Self::Crushed => crushed::tick(mover, context),
            Self::Custom => unreachable!("only the game picks its own mode"),
        }
    }
}
