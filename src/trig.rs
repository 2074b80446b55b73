//! Trigonometry that gives the same bits on every machine. Angles are in radians.
//!
//! The methods of `f32` call the system's maths library, and Linux, Windows and browsers round differently. So
//! `controller`, `level`, `sim` and the labs' checks call these instead, and clippy holds them to it (`clippy.toml`).
//! Square roots and the four basic operations are the same everywhere.

pub use libm::{atan2f as atan2, cosf as cos, hypotf as hypot, powf as pow, sincos as sin_cos_f64, sincosf as sin_cos};
