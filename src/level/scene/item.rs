//! The `[[item]]` table.

use parry3d::math::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::values::{ANGLE, COORDINATE, OFFSET, Xyz, hex_colour, tint};
use super::{BoxSpec, Lines, Names};
use crate::level::Appearance;
use crate::level::error::ReadError;

/// A solid box that is held, or lies somewhere.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["name"]))]
pub struct Item {
    /// The name in traces and in other tables. No other body may have it.
    pub name: String,
    /// The box's full lengths, in metres.
    #[serde(skip)]
    pub size: Vec3,
    /// The body that holds the item at the start.
    pub held_by: Option<String>,
    /// Where the centre lies at the start, if nobody holds the item.
    #[schemars(with = "Xyz", transform = COORDINATE)]
    pub position: Vec3,
    /// The turn while the item lies there, in degrees about +Y.
    #[schemars(transform = ANGLE)]
    pub yaw: f32,
    /// The centre while the item is held, relative to the holder's feet and facing.
    #[schemars(with = "Xyz", transform = OFFSET)]
    pub offset: Vec3,
    /// The colour that the item is drawn in.
    #[serde(rename = "color", deserialize_with = "tint")]
    #[schemars(schema_with = "hex_colour")]
    pub appearance: Appearance,
    #[serde(flatten)]
    pub(in crate::level) spec: BoxSpec,
}

impl Default for Item {
    fn default() -> Self {
        Self {
            name: String::new(),
            size: Vec3::new(0.1, 0.1, 1.0),
            held_by: None,
            position: Vec3::ZERO,
            yaw: 0.0,
            offset: Vec3::new(0.4, 1.0, -0.5),
            appearance: Appearance::default(),
            spec: BoxSpec::default(),
        }
    }
}

impl Item {
    pub(super) fn finish(mut self, lines: &Lines, names: &mut Names) -> Result<Self, ReadError> {
        names.define(lines, &self.name)?;
        if let Some(holder) = &self.held_by {
            if lines.has("position") {
                let remedy = "Keep one: an item is held, or it lies.";
                return Err(lines.error("position", "is given, and so is `held_by`", remedy));
            }
            names.set_carrier(lines, "held_by", &self.name, holder);
        }
        if let Some(mesh) = &mut self.spec.mesh {
            mesh.set_line(lines.of("mesh"));
        }
        Ok(self)
    }
}
