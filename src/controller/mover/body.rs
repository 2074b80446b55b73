//! What the mover remembers about a capsule from tick to tick.

use parry3d::math::{Pose, Vec3};
use rapier3d::prelude::ColliderHandle;

use super::carry::Carried;
use super::hold::Hold;
use super::ride::Deck;
use super::slip::Slip;
#[cfg(feature = "serde")]
use crate::controller::checked;
use crate::controller::collision::{CacheBounds, Position};

/// The mover's part of a character's state. Its vectors are in the local frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Body {
    pub position: Position,
    /// The horizontal velocity of walking, relative to the ground.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::walk"))]
    pub walk: Vec3,
    /// The rest of the velocity: that of the ground, or of the flight.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::vector"))]
    pub passive: Vec3,
    pub ground: Option<Ground>,
    /// What carries it while it has no ground.
    pub hold: Option<Hold>,
    pub crouched: bool,
    pub crushed: bool,
    pub slip: Option<Slip>,
    /// Set from a carry until the tick that it is part of.
    pub carried: Option<Carried>,
    pub bounds: CacheBounds,
}

impl Body {
    pub fn velocity(&self) -> Vec3 {
        self.walk + self.passive
    }

    /// The collider that carries it: its ground, or else what it holds on to.
    pub fn deck(&self) -> Option<Deck> {
        self.ground.as_ref().map(Ground::deck).or(self.hold.as_ref().map(Hold::deck))
    }
}

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ground {
    /// The collider.
    #[cfg_attr(feature = "serde", serde(with = "checked::handle"))]
    pub collider: ColliderHandle,
    /// The index of the triangle, if the collider is a triangle mesh or a height field.
    pub triangle: Option<u32>,
    /// The direction in which it holds the capsule up, in the world. On the edge of a step this may be steep.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::normal"))]
    pub normal: Vec3,
    /// The same in the local frame.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::upward_normal"))]
    pub(super) local_normal: Vec3,
    /// Where the collider was at the end of the last tick. The change in this pose carries the character.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::pose"))]
    pub(super) pose: Pose,
    pub(super) footing: Footing,
    pub(super) kind: GroundKind,
}

/// How the ground holds the capsule up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum GroundKind {
    /// One contact holds it up.
    Plain,
    /// It is rolling up over the edge of a step.
    SteppingUp,
    /// Several steep contacts hold it up together, as in a groove.
    Wedged,
}

impl Ground {
    pub(super) fn deck(&self) -> Deck {
        Deck { collider: self.collider, before: self.pose }
    }

    pub(super) fn is_wedged(&self) -> bool {
        self.kind == GroundKind::Wedged
    }
}

/// The last walkable point that a character stood on. The height of a step is measured from here.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Footing {
    /// Relative to the feet.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::vector"))]
    pub point: Vec3,
    /// The normal of the ground there.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::upward_normal"))]
    pub slope: Vec3,
}
