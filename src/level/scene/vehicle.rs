//! The `[[vehicle]]` and `[[vehicle.seat]]` tables.

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::values::{ANGLE, BODY_LENGTH, COORDINATE, LENGTH, OFFSET, Range, Xyz, hex_colour, tint};
use super::{Lines, MeshRef, Names};
use crate::level::Appearance;
use crate::level::error::{ReadError, quoted};

/// A rigid body on four wheels, with seats. It faces -Z, and the origin of its frame is the ground under its centre.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["name"]))]
pub struct Vehicle {
    /// The name in traces and in other tables. No other body may have it.
    pub name: String,
    /// The ground under the vehicle's centre at the start.
    #[schemars(with = "Xyz", transform = COORDINATE)]
    pub position: Vec3,
    /// The way that the vehicle faces at first, in degrees, counter-clockwise from -Z as seen from above.
    #[schemars(transform = ANGLE)]
    pub yaw: f32,
    /// The box that the vehicle collides with, in its own frame.
    #[serde(skip)]
    pub chassis: Aabb,
    /// One for each role. Role 0 drives.
    #[serde(skip)]
    pub seats: Vec<Seat>,
    /// Whether passengers are kept from getting in.
    pub locked: bool,
    /// The speed at full throttle, in m/s.
    #[schemars(transform = Range::new(0.1, 100.0, "m/s"))]
    pub top_speed: f32,
    /// The colour that the vehicle is drawn in.
    #[serde(rename = "color", deserialize_with = "tint")]
    #[schemars(schema_with = "hex_colour")]
    pub appearance: Appearance,
    #[serde(flatten)]
    pub(in crate::level) spec: VehicleSpec,
}

impl Default for Vehicle {
    fn default() -> Self {
        Self {
            name: String::new(),
            position: Vec3::ZERO,
            yaw: 0.0,
            chassis: Aabb::new_invalid(),
            seats: Vec::new(),
            locked: false,
            top_speed: 14.0,
            appearance: Appearance::default(),
            spec: VehicleSpec::default(),
        }
    }
}

/// One role of a vehicle. Its positions are in the vehicle's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seat {
    /// Whoever has their eyes in this box asks for this role.
    pub entry: Aabb,
    /// Where the passenger's feet go.
    pub feet: Vec3,
    /// Where the passenger's eyes go.
    pub eyes: Vec3,
    /// Whether the passenger may fire.
    pub weapons: bool,
    /// Whether the passenger is drawn.
    pub visible: bool,
}

/// A vehicle as the scene gives it, before its model fills in the rest.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(in crate::level) struct VehicleSpec {
    /// A model. The named nodes of a glTF model give the seats. By default, a box.
    pub mesh: Option<MeshRef>,
    /// The size of the chassis, which rides up to 0.4 m above the ground. By default the model's, or [2, 1, 4].
    #[schemars(with = "Xyz", transform = BODY_LENGTH)]
    pub size: Option<Vec3>,
    /// Up to eight seats, in the order of their roles.
    #[serde(rename = "seat")]
    pub seats: Vec<SeatSpec>,
}

/// A seat. Its positions are in the vehicle's frame, and with a `mesh` they default to the model's nodes.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub(in crate::level) struct SeatSpec {
    /// The box for the eyes of whoever gets in. By default, beside the seat.
    pub entry: Option<EntryBox>,
    /// Where the passenger's feet go. By default, the middle of the floor.
    #[schemars(with = "Xyz", transform = OFFSET)]
    pub feet: Option<Vec3>,
    /// Where the passenger's eyes go. By default, 1.1 m above `feet`.
    #[schemars(with = "Xyz", transform = OFFSET)]
    pub eyes: Option<Vec3>,
    /// Whether the passenger may fire.
    pub weapons: bool,
    /// Whether the passenger is drawn.
    pub visible: bool,
}

impl Default for SeatSpec {
    fn default() -> Self {
        Self { entry: None, feet: None, eyes: None, weapons: false, visible: true }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(in crate::level) struct EntryBox {
    /// The middle of the entry box.
    #[schemars(with = "Xyz", transform = OFFSET)]
    center: Vec3,
    /// The full lengths of the entry box.
    #[schemars(with = "Xyz", transform = LENGTH)]
    size: Vec3,
}

impl From<EntryBox> for Aabb {
    fn from(entry: EntryBox) -> Self {
        Self::from_half_extents(entry.center, entry.size / 2.0)
    }
}

impl Vehicle {
    /// The most roles that a vehicle has.
    pub const MOST_SEATS: usize = 8;

    pub(super) fn finish(mut self, lines: &Lines, names: &mut Names) -> Result<Self, ReadError> {
        names.define(lines, &self.name)?;
        let seats = self.spec.seats.len();
        if seats > Self::MOST_SEATS {
            let complaint =
                format!("gives {} {seats} seats, and the limit is {}", quoted(&self.name), Self::MOST_SEATS);
            return Err(lines.error("seat", complaint, "Remove some, or add a second vehicle."));
        }
        if let Some(mesh) = &mut self.spec.mesh {
            mesh.set_line(lines.of("mesh"));
        }
        Ok(self)
    }
}
