//! A vector for each corner of a facet, side by side, so that one SIMD instruction serves all its edges.

use std::ops::{Add, Mul, Sub};

use parry3d::math::Vec3;

use super::{F32x4, Mask};

/// Four vectors. Each field holds that coordinate of all four, and each operation gives four answers.
#[derive(Clone, Copy, Debug)]
pub struct Vec3x4 {
    pub x: F32x4,
    pub y: F32x4,
    pub z: F32x4,
}

impl Vec3x4 {
    #[inline(always)]
    pub fn new([a, b, c, d]: [Vec3; 4]) -> Self {
        Self { x: F32x4::new(a.x, b.x, c.x, d.x), y: F32x4::new(a.y, b.y, c.y, d.y), z: F32x4::new(a.z, b.z, c.z, d.z) }
    }

    #[inline(always)]
    pub fn splat(vector: Vec3) -> Self {
        Self { x: F32x4::splat(vector.x), y: F32x4::splat(vector.y), z: F32x4::splat(vector.z) }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Vec3 {
        Vec3::new(self.x.to_array()[index], self.y.to_array()[index], self.z.to_array()[index])
    }

    /// Which of them are `vector`.
    #[inline(always)]
    pub fn equals(&self, vector: Vec3) -> Mask {
        let Self { x, y, z } = Self::splat(vector);
        self.x.equals(x) & self.y.equals(y) & self.z.equals(z)
    }

    /// Moves each vector down by one, and the first to the end.
    #[inline(always)]
    pub fn rotated(self) -> Self {
        Self { x: self.x.rotated(), y: self.y.rotated(), z: self.z.rotated() }
    }

    /// From each point to the next, and from the last to the first.
    #[inline(always)]
    pub fn edges(self) -> Self {
        self.rotated() - self
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> F32x4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The dot product as seen from above, without Y.
    #[inline(always)]
    pub fn horizontal_dot(self, other: Self) -> F32x4 {
        self.x * other.x + self.z * other.z
    }

    #[inline(always)]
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

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<F32x4> for Vec3x4 {
    type Output = Self;

    /// Scales each vector by its own factor.
    #[inline(always)]
    fn mul(self, factors: F32x4) -> Self {
        Self { x: self.x * factors, y: self.y * factors, z: self.z * factors }
    }
}
