//! The `[[item]]` table.

use parry3d::math::Vec3;

use super::BoxPlan;
use super::names::Names;
use super::table::Table;
use super::values::{ANGLE, COORDINATE, Colour, OFFSET, Triple};
use crate::level::Appearance;

/// A solid box that is held, or lies somewhere.
#[derive(Clone, Debug)]
pub struct Item {
    /// Its name in traces and in other tables.
    pub name: String,
    /// The box's full lengths, in metres.
    pub size: Vec3,
    /// The body that holds it at first.
    pub held_by: Option<String>,
    /// Where its centre lies at first, if nobody holds it.
    pub position: Vec3,
    /// The way it lies at first, in degrees about +Y.
    pub yaw: f32,
    /// Its centre while it is held, relative to the holder's feet and facing.
    pub offset: Vec3,
    /// How it is drawn.
    pub appearance: Appearance,
    pub(in crate::level) plan: BoxPlan,
}

impl Item {
    pub(super) fn read(table: &mut Table, names: &mut Names) -> Self {
        let name = names.claim(table);
        let (held_by, position) = (names.carrier(table, "held_by", &name), table.get("position", Triple(COORDINATE)));
        if held_by.is_some() && position.is_some() {
            table.refuse("position", "is given, and so is `held_by`", "Keep one: an item is held, or it lies.");
        }
        Self {
            name,
            plan: BoxPlan::read(table),
            size: Vec3::new(0.1, 0.1, 1.0),
            held_by,
            position: position.unwrap_or_default(),
            yaw: table.get("yaw", ANGLE).unwrap_or_default(),
            offset: table.get("offset", Triple(OFFSET)).unwrap_or(Vec3::new(0.4, 1.0, -0.5)),
            appearance: Appearance::tinted(table.get("color", Colour)),
        }
    }
}
