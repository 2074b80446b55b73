//! A position with more digits than one `f32` holds.

use parry3d::math::Vec3;

use super::Basis;
#[cfg(feature = "serde")]
use crate::controller::checked;

/// The position of the feet, and its rounding error. Without that, a slow walk far from the origin would never move.
///
/// Points are in the world. The vectors between them, which the methods take and give, are in the local frame of `basis`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::vector"))]
    pub feet: Vec3,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::vector"))]
    remainder: Vec3,
    pub basis: Basis,
}

impl Position {
    pub fn new(feet: Vec3, basis: Basis) -> Self {
        Self { feet, remainder: Vec3::ZERO, basis }
    }

    pub fn with_basis(self, basis: Basis) -> Self {
        Self { basis, ..self }
    }

    /// Moves the feet, and keeps what rounding takes away for the next move (Kahan summation).
    #[inline(always)]
    pub fn shift(&mut self, by: Vec3) {
        let before = self.feet;
        let whole = self.remainder + self.basis.to_world(by);
        self.feet += whole;
        self.remainder = whole - (self.feet - before);
    }

    /// The vector from here to `base + point`. The large numbers cancel first, so the small ones survive.
    pub fn offset_to(&self, base: Vec3, point: Vec3) -> Vec3 {
        self.basis.to_local((base - self.feet + point) - self.remainder)
    }

    /// The vector from `earlier` to here.
    pub fn since(&self, earlier: &Self) -> Vec3 {
        earlier.offset_to(self.feet, self.remainder)
    }

    /// The vector from `origin` to here.
    #[inline(always)]
    pub fn relative_to(&self, origin: Vec3) -> Vec3 {
        self.basis.to_local((self.feet - origin) + self.remainder)
    }

    /// The point of the world that is at `offset` from the feet.
    #[inline(always)]
    pub fn point_at(&self, offset: Vec3) -> Vec3 {
        self.feet + self.basis.to_world(offset)
    }
}
