//! What the referee finds.

use std::fmt;

use parry3d::math::Vec3;

use crate::sim::Mode;

/// One thing that went wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    /// The tick of the frame that showed it.
    pub tick: u64,
    /// Where the feet were in that frame.
    pub feet: Vec3,
    /// What went wrong.
    pub kind: FaultKind,
}

/// The kinds of [`Fault`] and of [`SceneFault`](super::SceneFault). Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum FaultKind {
    /// The position or the velocity is not a finite number.
    NotFinite,
    /// The character got to the other side of a triangle, and had no way around.
    #[non_exhaustive]
    PassedThrough {
        /// Where it crossed the triangle.
        at: Vec3,
    },
    /// The character's body overlaps a triangle.
    #[non_exhaustive]
    Sank {
        /// The depth of the overlap.
        depth: f64,
    },
    /// The character claims to be grounded, and nothing holds it up.
    #[non_exhaustive]
    FalselyGrounded {
        /// The slope under it, in degrees, or `None` if it touches nothing below.
        slope: Option<f64>,
    },
    /// The character claims to be in the air, and it rests on walkable ground.
    #[non_exhaustive]
    FalselyAirborne {
        /// The slope under it, in degrees.
        slope: f64,
    },
    /// The character stays in the air without falling.
    #[non_exhaustive]
    Hung {
        /// How long the character hung.
        seconds: f64,
    },
    /// The character went back and forth while its command stayed the same.
    #[non_exhaustive]
    Jitter {
        /// The size of the space that it moved in.
        extent: f64,
        /// How far it travelled there.
        path: f64,
    },
    /// The character went farther horizontally than its commands and gravity account for.
    #[non_exhaustive]
    GainedSpeed {
        /// How far it went.
        moved: f64,
        /// How far it could have gone.
        allowed: f64,
    },
    /// The character ended higher or lower than steps, slopes, jumps and gravity account for.
    #[non_exhaustive]
    Flung {
        /// How far it went up, or down if negative.
        rise: f64,
        /// The limit that it broke.
        allowed: f64,
    },
    /// The character was asked to move, the way was clear, and it did not.
    #[non_exhaustive]
    Stuck {
        /// How far it was asked to go.
        asked: f64,
        /// How far it went.
        moved: f64,
        /// The angle between the wish and the clear way, in degrees. Above zero, it should have slid.
        turn: f64,
    },
    /// A body was crushed although it could plainly have been pushed out of the way.
    FalselyCrushed,
    /// A walker stays crushed although it has room again.
    NotFreed,
    /// A crushed body did not stay where it was.
    #[non_exhaustive]
    MovedWhileCrushed {
        /// How far it went.
        moved: f64,
    },
    /// A crush did not have exactly one `crushed` event.
    #[non_exhaustive]
    CrushMiscounted {
        /// How many it had.
        events: usize,
    },
    /// A rider, a passenger or a held item is not at its place.
    #[non_exhaustive]
    Unseated {
        /// How far from that place it is.
        distance: f64,
    },
    /// A body that stood idle on a deck lost its place there, with nothing to push it.
    #[non_exhaustive]
    Slipped {
        /// How far it moved on the deck in one tick.
        distance: f64,
    },
    /// A body was hit by a shot or a ball that had no way to it.
    HitThroughWall,
    /// The character is in a mode that nothing accounts for, such as swimming with no water, or walking under it.
    #[non_exhaustive]
    WrongMode {
        /// The mode.
        mode: Mode,
    },
    /// The character went back and forth between two modes while its command stayed the same.
    #[non_exhaustive]
    Flicker {
        /// The two modes.
        modes: [Mode; 2],
    },
}

impl FaultKind {
    /// A word or two that is the same for every fault of this kind.
    pub fn name(&self) -> &'static str {
        match self {
            Self::NotFinite => "not finite",
            Self::PassedThrough { .. } => "passed through",
            Self::Sank { .. } => "sank",
            Self::FalselyGrounded { .. } => "falsely grounded",
            Self::FalselyAirborne { .. } => "falsely airborne",
            Self::Hung { .. } => "hung",
            Self::Jitter { .. } => "jitter",
            Self::GainedSpeed { .. } => "gained speed",
            Self::Flung { .. } => "flung",
            Self::Stuck { .. } => "stuck",
            Self::FalselyCrushed => "falsely crushed",
            Self::NotFreed => "not freed",
            Self::MovedWhileCrushed { .. } => "moved while crushed",
            Self::CrushMiscounted { .. } => "crush miscounted",
            Self::Unseated { .. } => "unseated",
            Self::Slipped { .. } => "slipped",
            Self::HitThroughWall => "hit through a wall",
            Self::WrongMode { .. } => "wrong mode",
            Self::Flicker { .. } => "flicker",
        }
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotFinite => write!(f, "its position or velocity is not finite"),
            Self::PassedThrough { at } => write!(f, "passed through a triangle at {at:.3}"),
            Self::Sank { depth } => write!(f, "sank {depth:.4} m into a triangle"),
            Self::FalselyGrounded { slope: None } => write!(f, "grounded with nothing under it"),
            Self::FalselyGrounded { slope: Some(slope) } => write!(f, "grounded on {slope:.1}°, which is no step"),
            Self::FalselyAirborne { slope } => write!(f, "not grounded while resting on {slope:.1}°"),
            Self::Hung { seconds } => write!(f, "hung in the air for {seconds:.2} s"),
            Self::Jitter { extent, path } => write!(f, "shook through {path:.4} m within {extent:.4} m"),
            Self::GainedSpeed { moved, allowed } => write!(f, "went {moved:.4} m where {allowed:.4} m was possible"),
            Self::Flung { rise, allowed } => write!(f, "rose by {rise:.4} m where the limit was {allowed:.4} m"),
            Self::Stuck { asked, moved, turn } => {
                write!(f, "went {moved:.4} m of {asked:.4} m, with a clear way {turn:.0}° from its wish")
            }
            Self::FalselyCrushed => write!(f, "crushed with room to get out of the way"),
            Self::NotFreed => write!(f, "still crushed with room all around"),
            Self::MovedWhileCrushed { moved } => write!(f, "moved {moved:.4} m while crushed"),
            Self::CrushMiscounted { events } => write!(f, "had {events} `crushed` events for one crush"),
            Self::Unseated { distance } => write!(f, "is {distance:.4} m from its place"),
            Self::Slipped { distance } => write!(f, "slipped {distance:.4} m on its deck"),
            Self::HitThroughWall => write!(f, "hit through a wall"),
            Self::WrongMode { mode } => write!(f, "in the mode `{mode}`, which its surroundings do not allow"),
            Self::Flicker { modes: [first, second] } => write!(f, "flickered between `{first}` and `{second}`"),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}, at {:.3}: {}", self.tick, self.feet, self.kind)
    }
}
