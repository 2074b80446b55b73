//! Everything that one character remembers from tick to tick.

use parry3d::math::Vec3;

#[cfg(feature = "serde")]
use crate::controller::checked;

/// One character. [`RayController::spawn`](super::RayController::spawn) makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct State {
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::vector"))]
    pub(crate) feet: Vec3,
    pub(super) grounded: bool,
    /// The part of past moves that was too small for `feet` to hold, far from the origin.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::vector"))]
    pub(super) remainder: Vec3,
}

impl State {
    pub(crate) fn at(feet: Vec3) -> Self {
        Self { feet, grounded: false, remainder: Vec3::ZERO }
    }

    /// The point that it stands on.
    pub fn feet(&self) -> Vec3 {
        self.feet
    }

    /// Whether there is ground under its feet.
    pub fn is_grounded(&self) -> bool {
        self.grounded
    }
}
