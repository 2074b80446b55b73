//! How close is close enough. Other controllers keep a margin (a "skin") around the capsule; this one has these instead.

/// A gap under this counts as touching, in metres: above `f32` rounding at 5 km, and too small to see.
pub const TOUCH: f32 = 0.002;

/// An overlap under this is accepted where there is no room to resolve it, in metres.
pub const OVERLAP: f32 = 0.0004;

/// A length under this is rounding error, in metres: an `f32` is a few times finer at the far corner of a 100 m triangle.
pub const ROUNDING: f32 = 0.000_05;
