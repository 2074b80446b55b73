//! Four `f32`s in one SIMD register, with only those operations that give the same bits on every processor.
//!
//! glam's `Vec4` is not used, because rapier's `enhanced-determinism` makes it scalar.

use std::ops::{Add, BitAnd, Div, Mul, Neg, Sub};

use parry3d::math::Vec3;
use wide::f32x4;

/// Four numbers, called lanes. Each operation works on all four.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct F32x4(f32x4);

/// The four results of a comparison.
#[derive(Clone, Copy)]
pub struct Mask(f32x4);

impl F32x4 {
    pub const ZERO: Self = Self::splat(0.0);
    pub const ONE: Self = Self::splat(1.0);
    pub const INFINITY: Self = Self::splat(f32::INFINITY);
    pub const NEG_INFINITY: Self = Self::splat(f32::NEG_INFINITY);

    #[inline(always)]
    pub const fn new(a: f32, b: f32, c: f32, d: f32) -> Self {
        Self(f32x4::from_array([a, b, c, d]))
    }

    #[inline(always)]
    pub const fn splat(value: f32) -> Self {
        Self::new(value, value, value, value)
    }

    #[inline(always)]
    pub fn from_vec3(vector: Vec3, last: f32) -> Self {
        Self::new(vector.x, vector.y, vector.z, last)
    }

    #[inline(always)]
    pub fn to_vec3(self) -> Vec3 {
        let [x, y, z, _] = self.to_array();
        Vec3::new(x, y, z)
    }

    #[inline(always)]
    pub fn to_array(self) -> [f32; 4] {
        self.0.to_array()
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: f32) {
        self.0.as_mut_array()[lane] = value;
    }

    /// Moves each lane down by one, and the first to the end.
    #[inline(always)]
    pub fn rotated(self) -> Self {
        let [a, b, c, d] = self.to_array();
        Self::new(b, c, d, a)
    }

    #[inline(always)]
    pub fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let [a, b, c, d] = f32x4::transpose([a.0, b.0, c.0, d.0]);
        [Self(a), Self(b), Self(c), Self(d)]
    }

    /// `if self < other { self } else { other }`. Only SSE's own instruction does just that for signed zeros and NaN.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        if cfg!(target_feature = "sse") { Self(self.0.fast_min(other.0)) } else { self.lt(other).select(self, other) }
    }

    /// `if self > other { self } else { other }`.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        if cfg!(target_feature = "sse") { Self(self.0.fast_max(other.0)) } else { self.gt(other).select(self, other) }
    }

    #[inline(always)]
    pub fn clamp(self, min: Self, max: Self) -> Self {
        self.max(min).min(max)
    }

    #[inline(always)]
    pub fn min_element(self) -> f32 {
        let pairs = self.min(self.rotated().rotated());
        pairs.min(pairs.rotated()).to_array()[0]
    }

    #[inline(always)]
    pub fn max_element(self) -> f32 {
        let pairs = self.max(self.rotated().rotated());
        pairs.max(pairs.rotated()).to_array()[0]
    }

    /// The first lane that holds `value`, or lane 0 if none does.
    #[inline(always)]
    pub fn lane_of(self, value: f32) -> usize {
        self.equals(Self::splat(value)).bits().trailing_zeros() as usize % 4
    }

    /// Raises zeros to the smallest positive number, so that squared lengths can be divided by.
    #[inline(always)]
    pub fn never_zero(self) -> Self {
        self.max(Self::splat(f32::MIN_POSITIVE))
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    /// Rounded toward zero. The lanes must be in the range of an `i32`: processors differ outside it.
    #[inline(always)]
    pub fn truncated(self) -> [i32; 4] {
        self.0.fast_trunc_int().to_array()
    }

    /// A true division. The processors' own reciprocal instructions are estimates, and differ.
    #[inline(always)]
    pub fn recip(self) -> Self {
        Self::ONE / self
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> Mask {
        Mask(self.0.simd_eq(other.0))
    }

    #[inline(always)]
    pub fn lt(self, other: Self) -> Mask {
        Mask(self.0.simd_lt(other.0))
    }

    #[inline(always)]
    pub fn le(self, other: Self) -> Mask {
        Mask(self.0.simd_le(other.0))
    }

    #[inline(always)]
    pub fn gt(self, other: Self) -> Mask {
        other.lt(self)
    }

    #[inline(always)]
    pub fn ge(self, other: Self) -> Mask {
        other.le(self)
    }
}

impl Mask {
    /// One bit for each lane, the first lowest.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0.to_bitmask()
    }

    #[inline(always)]
    pub fn all(self) -> bool {
        self.bits() == 0b1111
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.bits() != 0
    }

    #[inline(always)]
    pub fn select(self, if_true: F32x4, if_false: F32x4) -> F32x4 {
        F32x4(self.0.select(if_true.0, if_false.0))
    }
}

impl BitAnd for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Neg for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// An operator between two `F32x4`s, and between one and a number on either side.
macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for F32x4 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $name<f32> for F32x4 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::splat(other))
            }
        }

        impl $name<F32x4> for f32 {
            type Output = F32x4;

            #[inline(always)]
            fn $method(self, other: F32x4) -> F32x4 {
                F32x4::splat(self).$method(other)
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
operator!(Div, div);
