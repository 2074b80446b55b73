//! A vector for each corner of a facet, side by side, so that one SIMD instruction serves all its edges.

use std::ops::{Add, Mul, Sub};

use parry3d::glamx::{Vec4, Vec4Swizzles};
use parry3d::math::Vec3;

/// Four vectors. Each field holds that coordinate of all four, and each operation gives four answers.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    pub x: Vec4,
    pub y: Vec4,
    pub z: Vec4,
}

impl Ring {
    #[inline]
    pub fn new([a, b, c, d]: [Vec3; 4]) -> Self {
        Self { x: Vec4::new(a.x, b.x, c.x, d.x), y: Vec4::new(a.y, b.y, c.y, d.y), z: Vec4::new(a.z, b.z, c.z, d.z) }
    }

    #[inline]
    pub fn splat(vector: Vec3) -> Self {
        Self::new([vector; 4])
    }

    #[inline]
    pub fn get(&self, index: usize) -> Vec3 {
        // Indexing a `Vec4` itself would be a branch.
        Vec3::new(self.x.to_array()[index], self.y.to_array()[index], self.z.to_array()[index])
    }

    /// From each point to the next, and from the last to the first.
    #[inline]
    pub fn edges(self) -> Self {
        Self { x: self.x.yzwx(), y: self.y.yzwx(), z: self.z.yzwx() } - self
    }

    #[inline]
    pub fn dot(self, other: Self) -> Vec4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The dot product as seen from above, without Y.
    #[inline]
    pub fn level_dot(self, other: Self) -> Vec4 {
        self.x * other.x + self.z * other.z
    }

    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }
}

impl Add for Ring {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Ring {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<Vec4> for Ring {
    type Output = Self;

    /// Scales each vector by its own factor.
    #[inline]
    fn mul(self, factors: Vec4) -> Self {
        Self { x: self.x * factors, y: self.y * factors, z: self.z * factors }
    }
}

/// Where `value` first stands among `values`.
#[inline]
pub fn place_of(value: f32, values: Vec4) -> usize {
    values.cmpeq(Vec4::splat(value)).bitmask().trailing_zeros() as usize % 4
}

/// Squared lengths that can be divided by. A triangle's fourth edge has no length.
#[inline]
pub fn never_zero(squares: Vec4) -> Vec4 {
    squares.max(Vec4::splat(f32::MIN_POSITIVE))
}
