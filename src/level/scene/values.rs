//! The kinds of value that a key of a scene can hold.

use std::fmt;

use parry3d::math::Vec3;
use toml::de::DeValue;

use super::form::Form;
use crate::level::choice::choose;
use crate::level::{limits, mesh};

/// A place, in metres.
pub const COORDINATE: Range = Range::new(-limits::COORDINATE, limits::COORDINATE, " m");
/// A place on a body, in metres.
pub const OFFSET: Range = Range::new(-1000.0, 1000.0, " m");
/// The side of a box.
pub const LENGTH: Range = Range::new(1e-6, 2.0 * limits::COORDINATE, " m");
/// The radius or height of something that moves.
pub const BODY_LENGTH: Range = Range::new(0.01, 100.0, " m");
/// A turn either way.
pub const ANGLE: Range = Range::new(-36_000.0, 36_000.0, " degrees");
pub const SPEED: Range = Range::new(0.0, limits::SPEED, " m/s");
pub const VELOCITY: Range = Range::new(-limits::SPEED, limits::SPEED, " m/s");
/// How early or late a jump may be pressed.
pub const GRACE: Range = Range::new(0.0, 60.0, " s");
pub const SLOPE: Range = Range::new(0.0, 90.0, " degrees");
pub const MASS: Range = Range::new(0.001, 1e9, " kg");
pub const SHARE: Range = Range::new(0.0, 1.0, "");
pub const SCALE: Range = Range::new(1e-6, 1e6, "");

/// A kind of value: how to read it, and how to ask for it.
pub trait Kind {
    type Value;

    /// The value, or `None` if it has another type or is out of range.
    fn read(&self, value: &DeValue) -> Option<Self::Value>;

    fn form(&self) -> Form;
}

/// A number between two ends, both included.
#[derive(Clone, Copy)]
pub struct Range {
    pub(super) min: f64,
    pub(super) max: f64,
    unit: &'static str,
}

impl Range {
    pub const fn new(min: f64, max: f64, unit: &'static str) -> Self {
        Self { min, max, unit }
    }

    /// Compares in `f32`, so that an end is still in range after it has been stored in one.
    pub fn holds(&self, value: f64) -> bool {
        (self.min as f32..=self.max as f32).contains(&(value as f32))
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "from {} to {}{}", self.min, self.max, self.unit)
    }
}

impl Kind for Range {
    type Value = f32;

    fn read(&self, value: &DeValue) -> Option<f32> {
        Precise(*self).read(value).map(|number| number as f32)
    }

    fn form(&self) -> Form {
        Form::Number(*self)
    }
}

/// A number that keeps all of its digits.
#[derive(Clone, Copy)]
pub struct Precise(pub Range);

impl Kind for Precise {
    type Value = f64;

    fn read(&self, value: &DeValue) -> Option<f64> {
        let number = match value {
            DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix()).ok()? as f64,
            DeValue::Float(float) => float.as_str().parse().ok()?,
            _ => return None,
        };
        self.0.holds(number).then_some(number)
    }

    fn form(&self) -> Form {
        Form::Number(self.0)
    }
}

/// A whole number, from the one given up to a billion.
pub struct CountFrom(pub u32);

impl CountFrom {
    fn range(&self) -> Range {
        Range::new(self.0.into(), 1e9, "")
    }
}

impl Kind for CountFrom {
    type Value = u32;

    fn read(&self, value: &DeValue) -> Option<u32> {
        Precise(self.range()).read(value).filter(|number| number.fract() == 0.0).map(|number| number as u32)
    }

    fn form(&self) -> Form {
        Form::Whole(self.range())
    }
}

/// Two numbers.
pub struct Pair<K>(pub K);

impl<K: Kind + Copy> Kind for Pair<K> {
    type Value = [K::Value; 2];

    fn read(&self, value: &DeValue) -> Option<Self::Value> {
        List(self.0).read(value)?.try_into().ok()
    }

    fn form(&self) -> Form {
        Form::Pair(self.0.form().into())
    }
}

/// Three numbers.
pub struct Triple(pub Range);

impl Kind for Triple {
    type Value = Vec3;

    fn read(&self, value: &DeValue) -> Option<Vec3> {
        List(self.0).read(value)?.try_into().ok().map(Vec3::from_array)
    }

    fn form(&self) -> Form {
        Form::Triple(self.0)
    }
}

/// Any number of values of one kind.
pub struct List<K>(pub K);

impl<K: Kind> Kind for List<K> {
    type Value = Vec<K::Value>;

    fn read(&self, value: &DeValue) -> Option<Self::Value> {
        value.as_array()?.iter().map(|item| self.0.read(item.get_ref())).collect()
    }

    fn form(&self) -> Form {
        Form::List(self.0.form().into())
    }
}

pub struct Flag;

impl Kind for Flag {
    type Value = bool;

    fn read(&self, value: &DeValue) -> Option<bool> {
        value.as_bool()
    }

    fn form(&self) -> Form {
        Form::Flag
    }
}

pub struct Text;

impl Kind for Text {
    type Value = String;

    fn read(&self, value: &DeValue) -> Option<String> {
        value.as_str().map(str::to_owned)
    }

    fn form(&self) -> Form {
        Form::Text
    }
}

/// The name of one of these.
pub struct Choice<T: 'static>(pub &'static [T]);

impl<T: Copy + fmt::Display> Kind for Choice<T> {
    type Value = T;

    fn read(&self, value: &DeValue) -> Option<T> {
        choose(value.as_str()?, self.0).ok()
    }

    fn form(&self) -> Form {
        Form::Choice(self.0.iter().map(T::to_string).collect())
    }
}

/// An sRGB colour in hexadecimal, read as linear RGB.
pub struct Colour;

impl Kind for Colour {
    type Value = [f32; 3];

    fn read(&self, value: &DeValue) -> Option<[f32; 3]> {
        let digits = value.as_str()?.strip_prefix('#')?;
        if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return None;
        }
        let [_, channels @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(channels.map(|channel| mesh::linear(f32::from(channel) / 255.0)))
    }

    fn form(&self) -> Form {
        Form::Colour
    }
}
