//! How close is close enough. The capsule has no skin: these stand in for one.

/// A gap under this counts as touching, in metres: above `f32` rounding at 5 km, and too small to see.
pub const TOUCH: f32 = 0.002;

/// An overlap under this is put up with where there is no room to get out of it, in metres.
pub const OVERLAP: f32 = 0.0004;

/// An overlap under this is rounding, in metres: an `f32` is a few times finer at the far corner of a 100 m triangle.
pub const GRAZE: f32 = 0.000_05;

/// Added to the step height, in metres, so that rounding never refuses a step of exactly that height.
pub const STEP_SLACK: f32 = 0.001;
