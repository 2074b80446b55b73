//! The ranges and special types of a scene's values, as the attributes of its fields name them.

use std::fmt;

use schemars::transform::Transform;
use schemars::{Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::Lines;
use crate::level::error::ReadError;
use crate::level::{Appearance, ControllerKind, limits, mesh};

/// A position in the world.
pub const COORDINATE: Range = Range::new(-limits::COORDINATE, limits::COORDINATE, "m");
/// A position on a body.
pub const OFFSET: Range = Range::new(-1000.0, 1000.0, "m");
/// The side of a box.
pub const LENGTH: Range = Range::new(1e-6, 2.0 * limits::COORDINATE, "m");
/// The radius or height of something that moves.
pub const BODY_LENGTH: Range = Range::new(0.01, 100.0, "m");
/// The radius of a critter or a shot.
pub const RADIUS: Range = Range::new(0.001, 1000.0, "m");
/// A turn in either direction.
pub const ANGLE: Range = Range::new(-36_000.0, 36_000.0, "degrees");
pub const SPEED: Range = Range::new(0.0, limits::SPEED, "m/s");
pub const VELOCITY: Range = Range::new(-limits::SPEED, limits::SPEED, "m/s");
/// How early or late a jump may be pressed, and how long a dash lasts.
pub const GRACE: Range = Range::new(0.0, 60.0, "s");
pub const DURATION: Range = Range::new(0.0, limits::SCRIPT_SECONDS, "s");
pub const GRAVITY: Range = Range::new(0.0, 1000.0, "m/s²");
/// The height of a step or a ledge.
pub const CLIMB: Range = Range::new(0.0, 100.0, "m");
pub const SLOPE: Range = Range::new(0.0, 90.0, "degrees");
pub const MASS: Range = Range::new(0.001, 1e9, "kg");
pub const FRACTION: Range = Range::new(0.0, 1.0, "");
pub const SCALE: Range = Range::new(1e-6, 1e6, "");
pub const FROM_ZERO: Range = Range::new(0.0, 1e9, "");
pub const FROM_ONE: Range = Range::new(1.0, 1e9, "");

/// The limits of a number, both included. `#[schemars(transform = RANGE)]` gives them to a key, or to each number of
/// a list.
#[derive(Clone, Copy)]
pub struct Range {
    min: f64,
    max: f64,
    unit: &'static str,
}

impl Range {
    pub const fn new(min: f64, max: f64, unit: &'static str) -> Self {
        Self { min, max, unit }
    }

    /// The range that was given to the schema of a number.
    pub(super) fn of(schema: &'static Value) -> Self {
        let limit = |name: &str| schema[name].as_f64().expect("a test checks that every number has a range");
        Self::new(limit("minimum"), limit("maximum"), schema["x-unit"].as_str().unwrap_or_default())
    }

    /// Compares in `f32`, so that a limit is still in range after it has been stored in one.
    pub fn contains(&self, value: f64) -> bool {
        (self.min as f32..=self.max as f32).contains(&(value as f32))
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("from {} to {} {}", self.min, self.max, self.unit).trim_end())
    }
}

impl Transform for Range {
    fn transform(&mut self, schema: &mut Schema) {
        if let Some(items) = schema.get_mut("items").and_then(|items| items.try_into().ok()) {
            return self.transform(items);
        }
        schema.insert("minimum".into(), self.min.into());
        schema.insert("maximum".into(), self.max.into());
        if !self.unit.is_empty() {
            schema.insert("x-unit".into(), self.unit.into());
        }
    }
}

/// Refuses a velocity whose components are each in range, but whose length is not.
pub(super) fn check_speed(lines: &Lines, key: &str, speed: f32) -> Result<(), ReadError> {
    if SPEED.contains(speed.into()) {
        return Ok(());
    }
    Err(lines.error(key, format!("is a speed of {speed} m/s"), format!("Give a speed {SPEED}.")))
}

/// Stands for `Vec3` in `#[schemars(with = "Xyz")]`.
pub type Xyz = [f32; 3];

/// The default that editors show for a key whose field does not hold it. With `()`, they show none.
pub fn shown_default(value: impl Into<Value>) -> impl Transform {
    let value = value.into();
    move |schema: &mut Schema| drop(schema.insert("default".into(), value.clone()))
}

/// The schema of a key that names one of `choices`.
pub fn choice(choices: &[impl ToString]) -> Schema {
    json_schema!({"type": "string", "enum": choices.iter().map(ToString::to_string).collect::<Vec<_>>()})
}

pub fn controller(_: &mut SchemaGenerator) -> Schema {
    choice(ControllerKind::ALL)
}

/// Reads a whole number, which may be written as `3.0`.
pub fn whole<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<T, D::Error> {
    serde_json::from_value(Value::from(f64::deserialize(deserializer)? as u64)).map_err(D::Error::custom)
}

pub fn hex_colour(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"type": "string", "format": "color", "pattern": "^#[0-9a-fA-F]{6}$"})
}

/// Converts an sRGB colour that is written as `#rrggbb` to linear RGB.
pub fn parse_colour(text: &str) -> Option<[f32; 3]> {
    let digits = text.strip_prefix('#')?;
    if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let [_, channels @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(channels.map(|channel| mesh::linear(f32::from(channel) / 255.0)))
}

/// Reads a `color` key as linear RGB.
pub fn colour<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<[f32; 3]>, D::Error> {
    Ok(parse_colour(&String::deserialize(deserializer)?))
}

/// Reads a `color` key as a cube of that colour, which a model may later replace.
pub fn tint<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Appearance, D::Error> {
    colour(deserializer).map(Appearance::tinted)
}
