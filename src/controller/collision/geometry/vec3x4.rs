//! A vector for each corner of a facet, side by side, so that one SIMD instruction serves all its edges.

use std::ops::{Add, Mul, Sub};

use parry3d::math::Vec3;

use super::F32x4;

/// Four vectors. Each field holds that coordinate of all four, and each operation gives four answers.
#[derive(Clone, Copy, Debug)]
pub struct Vec3x4 {
    pub x: F32x4,
    pub y: F32x4,
    pub z: F32x4,
}

impl Vec3x4 {
    #[inline]
    pub fn new([a, b, c, d]: [Vec3; 4]) -> Self {
        Self { x: F32x4::new(a.x, b.x, c.x, d.x), y: F32x4::new(a.y, b.y, c.y, d.y), z: F32x4::new(a.z, b.z, c.z, d.z) }
    }

    #[inline]
    pub fn splat(vector: Vec3) -> Self {
        Self::new([vector; 4])
    }

    #[inline]
    pub fn get(&self, index: usize) -> Vec3 {
        Vec3::new(self.x.to_array()[index], self.y.to_array()[index], self.z.to_array()[index])
    }

    /// From each point to the next, and from the last to the first.
    #[inline]
    pub fn edges(self) -> Self {
        Self { x: self.x.rotated(), y: self.y.rotated(), z: self.z.rotated() } - self
    }

    #[inline]
    pub fn dot(self, other: Self) -> F32x4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The dot product as seen from above, without Y.
    #[inline]
    pub fn horizontal_dot(self, other: Self) -> F32x4 {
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

impl Add for Vec3x4 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vec3x4 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<F32x4> for Vec3x4 {
    type Output = Self;

    /// Scales each vector by its own factor.
    #[inline]
    fn mul(self, factors: F32x4) -> Self {
        Self { x: self.x * factors, y: self.y * factors, z: self.z * factors }
    }
}
