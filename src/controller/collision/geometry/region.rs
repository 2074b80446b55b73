//! An axis-aligned box. It is parry's `Aabb` in SIMD registers, for the few operations that every tick needs.

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;

use super::F32x4;
#[cfg(feature = "serde")]
use crate::controller::checked;

/// An axis-aligned box. The fourth lane of both corners is always zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(from = "Corners", into = "Corners"))]
pub struct Region {
    mins: F32x4,
    maxs: F32x4,
}

impl Region {
    #[inline]
    pub fn new(mins: Vec3, maxs: Vec3) -> Self {
        Self { mins: lanes(mins), maxs: lanes(maxs) }
    }

    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        (self.mins.le(other.mins) & other.maxs.le(self.maxs)).all()
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        (self.mins.le(other.maxs) & other.mins.le(self.maxs)).all()
    }

    #[inline]
    pub fn longest_side(&self) -> f32 {
        (self.maxs - self.mins).max_element()
    }

    #[inline]
    pub fn shifted(&self, by: Vec3) -> Self {
        Self { mins: self.mins + lanes(by), maxs: self.maxs + lanes(by) }
    }

    /// The box around everything that this one passes through when it moves by `offset`.
    #[inline]
    pub fn swept(&self, offset: Vec3) -> Self {
        let offset = lanes(offset);
        Self { mins: self.mins + offset.min(F32x4::ZERO), maxs: self.maxs + offset.max(F32x4::ZERO) }
    }

    pub fn merged(&self, other: &Self) -> Self {
        Self { mins: self.mins.min(other.mins), maxs: self.maxs.max(other.maxs) }
    }

    #[inline]
    pub fn grown(&self, by: Vec3) -> Self {
        Self { mins: self.mins - lanes(by), maxs: self.maxs + lanes(by) }
    }

    /// Grown by more than rounding can have shrunk it.
    #[inline]
    pub fn padded(&self) -> Self {
        let largest_coordinate = self.maxs.max(-self.mins).max_element();
        self.grown(Vec3::splat(4.0 * f32::EPSILON * largest_coordinate))
    }

    #[inline]
    pub(super) fn corners(&self) -> (F32x4, F32x4) {
        (self.mins, self.maxs)
    }

    #[inline]
    pub fn aabb(&self) -> Aabb {
        Aabb::new(self.mins.to_vec3(), self.maxs.to_vec3())
    }
}

#[inline(always)]
fn lanes(vector: Vec3) -> F32x4 {
    F32x4::from_vec3(vector, 0.0)
}

impl Default for Region {
    /// A box that holds nothing.
    fn default() -> Self {
        Self::new(Vec3::MAX, Vec3::MIN)
    }
}

impl From<Aabb> for Region {
    #[inline]
    fn from(aabb: Aabb) -> Self {
        Self::new(aabb.mins, aabb.maxs)
    }
}

/// A [`Region`] as it is stored.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Corners {
    #[serde(deserialize_with = "checked::vector")]
    mins: Vec3,
    #[serde(deserialize_with = "checked::vector")]
    maxs: Vec3,
}

#[cfg(feature = "serde")]
impl From<Corners> for Region {
    fn from(corners: Corners) -> Self {
        Self::new(corners.mins, corners.maxs)
    }
}

#[cfg(feature = "serde")]
impl From<Region> for Corners {
    fn from(region: Region) -> Self {
        Self { mins: region.mins.to_vec3(), maxs: region.maxs.to_vec3() }
    }
}
