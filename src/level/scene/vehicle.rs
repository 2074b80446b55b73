//! The `[[vehicle]]` and `[[vehicle.seat]]` tables.

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;

use super::Source;
use super::names::Names;
use super::table::Table;
use super::values::{ANGLE, BODY_LENGTH, COORDINATE, Colour, Flag, LENGTH, OFFSET, Range, Triple};
use crate::level::Appearance;
use crate::level::error::quoted;

/// A rigid body on four wheels, with seats. It faces -Z, and its frame's origin is the ground under it.
#[derive(Clone, Debug)]
pub struct Vehicle {
    /// Its name in traces and in other tables.
    pub name: String,
    /// Where its frame's origin starts.
    pub position: Vec3,
    /// The way it faces at first, in degrees about +Y from -Z.
    pub yaw: f32,
    /// The box that it collides with, in its own frame.
    pub chassis: Aabb,
    /// One for each role. Role 0 drives.
    pub seats: Vec<Seat>,
    /// Whether nobody can get in.
    pub locked: bool,
    /// At full throttle, in m/s.
    pub top_speed: f32,
    /// How it is drawn.
    pub appearance: Appearance,
    pub(in crate::level) plan: VehiclePlan,
}

/// One role of a vehicle. Its places are in the vehicle's frame.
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
#[derive(Clone, Debug)]
pub(in crate::level) struct VehiclePlan {
    pub mesh: Option<Source>,
    pub size: Option<Vec3>,
    pub seats: Vec<SeatPlan>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::level) struct SeatPlan {
    pub entry: Option<Aabb>,
    pub feet: Option<Vec3>,
    pub eyes: Option<Vec3>,
    pub weapons: bool,
    pub hidden: bool,
}

impl Vehicle {
    /// The most roles that a vehicle has.
    pub const MOST_SEATS: usize = 8;

    pub(super) fn read(table: &mut Table, names: &mut Names) -> Self {
        let vehicle = Self {
            name: names.claim(table),
            position: table.get("position", Triple(COORDINATE)).unwrap_or_default(),
            yaw: table.get("yaw", ANGLE).unwrap_or_default(),
            chassis: Aabb::new_invalid(),
            seats: Vec::new(),
            locked: table.get("locked", Flag).unwrap_or_default(),
            top_speed: table.get("top_speed", Range::new(0.1, 100.0, " m/s")).unwrap_or(14.0),
            appearance: Appearance::tinted(table.get("color", Colour)),
            plan: VehiclePlan {
                mesh: Source::optional(table, "mesh"),
                size: table.get("size", Triple(BODY_LENGTH)),
                seats: table.tables("seat", SeatPlan::read),
            },
        };
        let (name, seats) = (quoted(&vehicle.name), vehicle.plan.seats.len());
        if seats > Self::MOST_SEATS {
            let complaint = format!("gives {name} {seats} seats, and the limit is {}", Self::MOST_SEATS);
            table.refuse("seat", &complaint, "Remove some, or add a second vehicle.");
        }
        vehicle
    }
}

impl SeatPlan {
    fn read(table: &mut Table) -> Self {
        let read_box = |table: &mut Table| {
            Aabb::from_half_extents(
                table.required("center", Triple(OFFSET)),
                table.required("size", Triple(LENGTH)) / 2.0,
            )
        };
        Self {
            entry: table.table("entry", read_box),
            feet: table.get("feet", Triple(OFFSET)),
            eyes: table.get("eyes", Triple(OFFSET)),
            weapons: table.get("weapons", Flag).unwrap_or_default(),
            hidden: !table.get("visible", Flag).unwrap_or(true),
        }
    }
}
