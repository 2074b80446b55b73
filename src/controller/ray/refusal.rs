//! The three reasons for which the ray controller stays where it is.

use std::fmt;

/// A step this close to the limit is told in millimetres, or the two would read the same. In metres.
const NEAR_MISS: f32 = 0.01;

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Refusal {
    /// The ray hit nothing.
    NoGround,
    /// The ray's hit was too far above or below the feet.
    StepTooLarge {
        /// The height of the step in metres; negative for a drop.
        rise: f32,
        /// The step height that it was held against.
        limit: f32,
    },
    /// The waist went into a wall.
    Wall {
        /// How far, in metres.
        depth: f32,
    },
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoGround => write!(f, "no ground: the ray hit nothing"),
            Self::StepTooLarge { rise, limit } => {
                let word = if rise < 0.0 { "drop" } else { "step" };
                let decimals = if rise.abs() - limit < NEAR_MISS { 3 } else { 2 };
                write!(f, "{word} {:.decimals$} m, limit {limit:.decimals$} m", rise.abs())
            }
            Self::Wall { depth } => write!(f, "wall: the waist went {depth:.3} m into it"),
        }
    }
}
