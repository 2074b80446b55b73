//! The line between ground and steep faces.

use parry3d::math::Vec3;

use crate::controller::slide;
use crate::trig;

/// A larger limit acts as this one, in degrees: nothing can rest on a vertical wall.
const MAX_DEGREES: f32 = 89.0;

/// Subtracted from the limit's cosine, so that rounding never refuses a slope of exactly that angle.
const COSINE_SLACK: f32 = 0.000_1;

/// The steepest slope that counts as ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SlopeLimit {
    pub cosine: f32,
    /// How far that slope rises in one horizontal metre.
    pub gradient: f32,
}

impl SlopeLimit {
    pub fn new(degrees: f32) -> Self {
        let (sine, cosine) = trig::sin_cos(degrees.min(MAX_DEGREES).to_radians());
        Self { cosine: cosine - COSINE_SLACK, gradient: sine / cosine }
    }

    /// Whether a surface with this normal is no steeper than the limit.
    #[inline]
    pub fn allows(&self, normal: Vec3) -> bool {
        // Rounding can leave the normal of a floor slightly longer than 1, which is the cosine of no angle.
        slide::is_walkable(normal.with_y(normal.y.clamp(-1.0, 1.0)), self.cosine)
    }
}
