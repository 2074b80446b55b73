//! Why a snapshot is refused, and the limits on its numbers.

use parry3d::math::{Pose, Vec3};

use super::FORMAT;
use crate::sim::BodyId;

/// No position or other length is larger than this. It is far beyond what a game reaches, and its square is finite.
pub const MAX_NUMBER: f32 = 1e9;

/// No velocity that is played on is faster than this, in m/s or radians a second. It bounds the work of a tick.
pub const MAX_VELOCITY: f32 = 1e5;

/// No time is later than this, in seconds.
pub const MAX_TIME: f64 = 1e12;

/// No counter is higher than this, so none overflows.
pub const MAX_COUNT: u64 = 1 << 53;

/// The length of a rotation's quaternion differs from 1 by less than this.
const UNIT_TOLERANCE: f32 = 0.01;

/// Why a snapshot cannot be restored. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// It has another version.
    #[error("the snapshot has format {0}, and this version of surefoot reads format {FORMAT}")]
    Format(u32),
    /// It was made in another level, or before the level was edited.
    #[error("the snapshot is of another level. Load the level as it was when the snapshot was made")]
    OtherLevel,
    /// No simulation of this level could have made it.
    #[error("the snapshot is damaged: {0}")]
    Damaged(#[from] Damage),
}

/// What is wrong with a damaged snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The tick or the time is out of range.
    #[error("its clock is out of range")]
    Clock,
    /// A body is missing, listed twice or out of order, or is not one that the level has.
    #[error("its bodies are not those of the level")]
    Bodies,
    /// One of this body's numbers is not finite, or is out of range.
    #[error("body {} has a number that is out of range", .0.index())]
    Number(BodyId),
    /// This body follows what it cannot: a missing body, a seat that is taken or does not exist, or itself.
    #[error("body {} follows a body that it cannot follow", .0.index())]
    Reference(BodyId),
    /// The players do not match their walkers, or a name cannot be used.
    #[error("its players do not match their walkers")]
    Roster,
    /// The critters' timers, contacts or names do not fit the level.
    #[error("its critters do not fit the level")]
    Critters,
}

pub fn require(holds: bool, otherwise: Damage) -> Result<(), Damage> {
    if holds { Ok(()) } else { Err(otherwise) }
}

// Each of these is false for a NaN.

pub fn is_number(number: f32) -> bool {
    number.abs() <= MAX_NUMBER
}

pub fn is_vector(vector: Vec3) -> bool {
    vector.length() <= MAX_NUMBER
}

pub fn is_velocity(velocity: Vec3) -> bool {
    velocity.length() <= MAX_VELOCITY
}

pub fn is_time(seconds: f64) -> bool {
    (0.0..=MAX_TIME).contains(&seconds)
}

pub fn is_pose(pose: &Pose) -> bool {
    is_vector(pose.translation) && (pose.rotation.length() - 1.0).abs() < UNIT_TOLERANCE
}
