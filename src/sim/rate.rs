//! How many ticks make a second.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A tick rate that the simulation supports. The default is 60 Hz.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct TickRate(u32);

/// A tick rate that the simulation does not support.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a tick rate is a whole number from {} to {}", TickRate::RANGE.start(), TickRate::RANGE.end())]
#[non_exhaustive]
pub struct RateError;

impl TickRate {
    /// The supported rates, in ticks a second.
    pub const RANGE: RangeInclusive<u32> = 10..=1000;

    /// A rate of `hz` ticks a second.
    pub fn new(hz: u32) -> Result<Self, RateError> {
        if Self::RANGE.contains(&hz) { Ok(Self(hz)) } else { Err(RateError) }
    }

    /// Ticks a second.
    pub fn hz(self) -> u32 {
        self.0
    }

    /// The length of a tick.
    pub fn seconds_per_tick(self) -> f32 {
        1.0 / self.0 as f32
    }

    /// The whole number of ticks nearest to `seconds`, halves up, and at least one.
    pub fn ticks_in(self, seconds: f64) -> u64 {
        ((seconds * f64::from(self.0) + 0.5).floor() as u64).max(1)
    }
}

impl Default for TickRate {
    fn default() -> Self {
        Self(60)
    }
}

impl TryFrom<u32> for TickRate {
    type Error = RateError;

    fn try_from(hz: u32) -> Result<Self, RateError> {
        Self::new(hz)
    }
}

impl From<TickRate> for u32 {
    fn from(rate: TickRate) -> Self {
        rate.hz()
    }
}

impl FromStr for TickRate {
    type Err = RateError;

    fn from_str(text: &str) -> Result<Self, RateError> {
        Self::new(text.parse().map_err(|_| RateError)?)
    }
}

impl fmt::Display for TickRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
