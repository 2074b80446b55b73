//! The error for a number that no controller could work with.

use std::ops::RangeInclusive;

use parry3d::math::Vec3;

/// The fastest walk, jump or launch, in m/s. It bounds the work of one tick.
pub(crate) const MAX_SPEED: f32 = 2000.0;

/// The fastest flight or platform, in m/s.
pub(super) const MAX_PASSIVE_SPEED: f32 = 2.0 * MAX_SPEED;

/// Rounding may make a vector of exactly the greatest length longer by this factor.
const LENGTH_ROUNDING: f32 = 1.000_001;

/// The furthest from the origin that a character is placed, in metres. There, an `f32` counts in whole metres.
const MAX_COORDINATE: f32 = 1e7;

/// A setting, command, position or tick length that is not finite or is out of range. Nothing was changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{name}` is {value}: make it from {} to {}", allowed.start(), allowed.end())]
#[non_exhaustive]
pub struct InputError {
    /// The field or argument. For a vector, the value is its length.
    pub name: &'static str,
    /// What it was.
    pub value: f32,
    /// What it may be.
    pub allowed: RangeInclusive<f32>,
}

pub(super) fn check(name: &'static str, value: f32, allowed: RangeInclusive<f32>) -> Result<(), InputError> {
    if allowed.contains(&value) { Ok(()) } else { Err(InputError { name, value, allowed }) }
}

pub(super) fn check_feet(feet: Vec3) -> Result<(), InputError> {
    check("feet", feet.length(), 0.0..=MAX_COORDINATE)
}

pub(super) fn check_velocity(name: &'static str, velocity: Vec3) -> Result<(), InputError> {
    check_length(name, velocity, MAX_SPEED)
}

#[inline]
pub(super) fn check_length(name: &'static str, vector: Vec3, max: f32) -> Result<(), InputError> {
    let limit = max * LENGTH_ROUNDING;
    if vector.length_squared() <= limit * limit { Ok(()) } else { check(name, vector.length(), 0.0..=max) }
}
