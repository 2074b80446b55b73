//! A box along the axes. It is parry's `Aabb` in SIMD registers, for the few operations that every tick needs.

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Vec3A;
use parry3d::math::Vec3;

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub mins: Vec3A,
    pub maxs: Vec3A,
}

impl Region {
    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        (self.mins.cmple(other.mins) & other.maxs.cmple(self.maxs)).all()
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.mins.cmple(other.maxs) & other.mins.cmple(self.maxs)).all()
    }

    #[inline]
    pub fn longest_side(&self) -> f32 {
        (self.maxs - self.mins).max_element()
    }

    #[inline]
    pub fn shifted(&self, by: impl Into<Vec3A>) -> Self {
        let by = by.into();
        Self { mins: self.mins + by, maxs: self.maxs + by }
    }

    /// All that it passes through when it is moved along `way`.
    #[inline]
    pub fn swept(&self, way: Vec3) -> Self {
        let way = Vec3A::from(way);
        Self { mins: self.mins + way.min(Vec3A::ZERO), maxs: self.maxs + way.max(Vec3A::ZERO) }
    }

    #[inline]
    pub fn grown(&self, by: Vec3A) -> Self {
        Self { mins: self.mins - by, maxs: self.maxs + by }
    }

    /// Grown by more than rounding can have shrunk it.
    #[inline]
    pub fn padded(&self) -> Self {
        self.grown(Vec3A::splat(4.0 * f32::EPSILON * self.mins.abs().max(self.maxs.abs()).max_element()))
    }

    #[inline]
    pub fn aabb(&self) -> Aabb {
        Aabb::new(self.mins.into(), self.maxs.into())
    }
}

impl Default for Region {
    /// A box that holds nothing.
    fn default() -> Self {
        Self { mins: Vec3A::MAX, maxs: Vec3A::MIN }
    }
}

impl From<Aabb> for Region {
    #[inline]
    fn from(aabb: Aabb) -> Self {
        Self { mins: aabb.mins.into(), maxs: aabb.maxs.into() }
    }
}
