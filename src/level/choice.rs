//! What a scene or a flag chooses by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Text that names no [`ControllerKind`] or no [`Up`]. Its message lists the names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct ParseChoiceError(String);

/// The axis that points up in a mesh file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Up {
    /// As in glTF, and in the simulation.
    #[default]
    Y,
    /// As in most CAD programs. The file's +Y becomes forward, -Z.
    Z,
}

impl fmt::Display for Up {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Y => "y",
            Self::Z => "z",
        })
    }
}

impl FromStr for Up {
    type Err = ParseChoiceError;

    fn from_str(text: &str) -> Result<Self, ParseChoiceError> {
        choose(text, &[Self::Y, Self::Z])
    }
}

/// The method that moves a walker. It prints and parses as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ControllerKind {
    /// A ray straight down and a cylinder at the waist.
    #[default]
    Ray,
    /// A capsule that slides, climbs, falls and jumps.
    Sweep,
    /// Rapier's own controller, for comparison.
    Rapier,
    /// The one that a student writes from nothing. No scene, flag, recording or network message can name it.
    #[doc(hidden)]
    #[serde(skip)]
    Custom,
}

impl ControllerKind {
    /// Every controller.
    pub const ALL: &[Self] = &[Self::Ray, Self::Sweep, Self::Rapier];
}

impl fmt::Display for ControllerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ray => "ray",
            Self::Sweep => "sweep",
            Self::Rapier => "rapier",
            Self::Custom => "your",
        })
    }
}

impl FromStr for ControllerKind {
    type Err = ParseChoiceError;

    fn from_str(text: &str) -> Result<Self, ParseChoiceError> {
        choose(text, Self::ALL)
    }
}

/// The choice that is displayed as `text`, in either case.
pub(super) fn choose<T: Copy + fmt::Display>(text: &str, choices: &[T]) -> Result<T, ParseChoiceError> {
    let found = choices.iter().find(|choice| choice.to_string().eq_ignore_ascii_case(text.trim()));
    found.copied().ok_or_else(|| ParseChoiceError(one_of(choices)))
}

pub(super) fn one_of<T: fmt::Display>(choices: &[T]) -> String {
    let names: Vec<_> = choices.iter().map(|choice| format!("\"{choice}\"")).collect();
    format!("one of {}", names.join(", "))
}
