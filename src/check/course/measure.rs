//! A measured error, and how much of it is allowed.

use std::fmt;

use serde::Serialize;

use crate::sim::Frame;

/// One way in which a run may differ from a perfect one. Zero is perfect, and up to `limit` passes.
///
/// It prints as its name, its value and its limit: `bob 0.2/1 mm`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Measure {
    /// One word for what is wrong if the value is large.
    pub name: &'static str,
    /// What was measured.
    pub value: f64,
    /// The most that passes.
    pub limit: f64,
    /// The unit of both.
    pub unit: Unit,
    /// The run that it comes from, in words.
    pub run: String,
    /// Whether what was measured is less than it should be, and not more.
    #[serde(skip)]
    pub(crate) is_under: bool,
    /// The tick of that run on which the error first showed. `None` stands for its last.
    #[serde(skip)]
    pub(crate) tick: Option<u64>,
}

/// The unit of a [`Measure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// A length.
    Metres,
    /// A fraction of the expected value, where 1 is all of it.
    #[serde(rename = "share")]
    Fraction,
    /// A number of ticks or faults.
    Count,
}

impl Measure {
    /// A length that should be zero, on either side.
    pub(super) fn length(name: &'static str, error: f64, limit: f64) -> Self {
        Self {
            name,
            value: error.abs(),
            limit,
            unit: Unit::Metres,
            run: String::new(),
            is_under: error < 0.0,
            tick: None,
        }
    }

    /// How far `value` is from `expected`, as a fraction of `expected`.
    pub(super) fn fraction(name: &'static str, value: f64, expected: f64, limit: f64) -> Self {
        Self { unit: Unit::Fraction, ..Self::length(name, value / expected - 1.0, limit) }
    }

    /// A number of things of which there should be none.
    pub(super) fn count(name: &'static str, count: usize) -> Self {
        Self { unit: Unit::Count, ..Self::length(name, count as f64, 0.0) }
    }

    /// The same measure, for an error that first showed in `frame`.
    pub(super) fn at(self, frame: &Frame) -> Self {
        Self { tick: Some(frame.tick), ..self }
    }

    /// Whether the value is within the limit.
    pub fn passed(&self) -> bool {
        self.value <= self.limit
    }

    pub(super) fn is_worse_than(&self, other: &Self) -> bool {
        (self.value - self.limit).abs().is_nan() || self.value - self.limit > other.value - other.limit
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scale, unit) = match self.unit {
            Unit::Metres if self.value.max(self.limit) < 1.0 => (1000.0, " mm"),
            Unit::Metres => (1.0, " m"),
            Unit::Fraction => (100.0, " %"),
            Unit::Count => (1.0, ""),
        };
        let [value, limit] = [self.value, self.limit].map(|number| number * scale);
        let rounded =
            |number: f64, fine: f64| if number < 10.0 { (number * fine).round() / fine } else { number.round() };
        let (value, limit) = (rounded(value, 10.0), rounded(limit, 1000.0));
        write!(f, "{} {value}/{limit}{unit}", self.name)
    }
}
