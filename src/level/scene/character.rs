//! The `[character]` table.

use parry3d::math::Vec3;

use super::names::Names;
use super::table::Table;
use super::values::{
    ANGLE, BODY_LENGTH, COORDINATE, Choice, CountFrom, Flag, GRACE, List, MASS, OFFSET, Range, SHARE, SLOPE, SPEED,
    Triple,
};
use super::{Source, Weapon};
use crate::level::ControllerKind;

/// A walker's size and abilities, as a scene's `[character]` table gives them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// Where its feet start, if the scene or an override says.
    pub(crate) spawn: Option<Vec3>,
    /// The way it faces at first, in degrees about +Y from -Z.
    pub yaw: f32,
    /// What moves it.
    pub controller: ControllerKind,
    /// In metres. Unless the scene sets it, half the width of its model.
    pub radius: f32,
    /// In metres. Unless the scene sets it, the height of its model.
    pub height: f32,
    /// The highest step that it takes, in metres.
    pub step_height: f32,
    /// The steepest ground that it walks on, in degrees.
    pub max_slope: f32,
    /// Its upward speed as a jump starts, in m/s.
    pub jump_speed: f32,
    /// How long after walking off an edge a jump still counts, in seconds.
    pub coyote_time: f32,
    /// How long before landing a jump already counts, in seconds.
    pub jump_buffer: f32,
    /// The hits that it takes to kill it.
    pub health: u32,
    /// Whether touching a ball costs it 1 health.
    pub sensitive: bool,
    /// Whether platforms carry it.
    pub accepts_reference: bool,
    /// In kilograms. With `None`, critters cannot move it.
    pub mass: Option<f32>,
    /// How quickly it reaches the wished velocity, in m/s². With `None`, at once.
    pub acceleration: Option<f32>,
    /// The share of its steering that it keeps in the air, from 0 to 1.
    pub air_control: f32,
    /// The share of its upward speed that it keeps when jump is let go, from 0 to 1.
    pub jump_release: f32,
    /// Its height while crouching, in metres. With `None`, it cannot crouch.
    pub crouch_height: Option<f32>,
    /// The mount or vehicle that it starts on.
    pub(crate) riding: Option<String>,
    /// The slot or role that it starts in. With `None`, the first that is free.
    pub(crate) seat: Option<usize>,
    /// Where riders' feet go, relative to its own feet and facing. With any, it is a mount, and slot 0 steers it.
    pub(crate) slots: Vec<Vec3>,
    /// Whether nobody can get on it.
    pub(crate) locked: bool,
    /// What it fires.
    pub(crate) weapon: Weapon,
    pub(in crate::level) plan: FigurePlan,
}

/// The model and the size as the scene gives them, from which the radius and height are worked out.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::level) struct FigurePlan {
    pub mesh: Option<Source>,
    /// The turn that makes the model face -Z, in degrees.
    pub mesh_yaw: f32,
    /// Whether the model is scaled by its height alone, and so may reach beyond the radius.
    pub keeps_proportions: Option<bool>,
    pub radius: Option<f32>,
    pub height: Option<f32>,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            spawn: None,
            yaw: 0.0,
            controller: ControllerKind::default(),
            radius: 0.3,
            height: 1.8,
            step_height: 0.35,
            max_slope: 45.0,
            jump_speed: 5.0,
            coyote_time: 0.12,
            jump_buffer: 0.12,
            health: 3,
            sensitive: false,
            accepts_reference: true,
            mass: None,
            acceleration: None,
            air_control: 1.0,
            jump_release: 1.0,
            crouch_height: None,
            riding: None,
            seat: None,
            slots: Vec::new(),
            locked: false,
            weapon: Weapon::default(),
            plan: FigurePlan::default(),
        }
    }
}

impl Character {
    pub(super) fn read(table: &mut Table, names: &mut Names, name: &str, default_slots: &[Vec3]) -> Self {
        let default = Self::default();
        let plan = FigurePlan {
            mesh: Source::optional(table, "mesh"),
            mesh_yaw: table.get("mesh_yaw", ANGLE).unwrap_or_default(),
            keeps_proportions: table.get("keep_proportions", Flag),
            radius: table.get("radius", BODY_LENGTH),
            height: table.get("height", BODY_LENGTH),
        };
        let character = Self {
            spawn: table.get("spawn", Triple(COORDINATE)),
            yaw: table.get("yaw", ANGLE).unwrap_or(default.yaw),
            controller: table.get("controller", Choice(ControllerKind::ALL)).unwrap_or(default.controller),
            radius: plan.radius.unwrap_or(default.radius),
            height: plan.height.unwrap_or(default.height),
            step_height: table.get("step_height", Range::new(0.0, 100.0, " m")).unwrap_or(default.step_height),
            max_slope: table.get("max_slope", SLOPE).unwrap_or(default.max_slope),
            jump_speed: table.get("jump_speed", SPEED).unwrap_or(default.jump_speed),
            coyote_time: table.get("coyote_time", GRACE).unwrap_or(default.coyote_time),
            jump_buffer: table.get("jump_buffer", GRACE).unwrap_or(default.jump_buffer),
            health: table.get("health", CountFrom(1)).unwrap_or(default.health),
            sensitive: table.get("sensitive", Flag).unwrap_or(default.sensitive),
            accepts_reference: table.get("accepts_reference", Flag).unwrap_or(default.accepts_reference),
            mass: table.get("mass", MASS),
            acceleration: table.get("acceleration", Range::new(0.001, 1e6, " m/s²")),
            air_control: table.get("air_control", SHARE).unwrap_or(default.air_control),
            jump_release: table.get("jump_release", SHARE).unwrap_or(default.jump_release),
            crouch_height: table.get("crouch_height", BODY_LENGTH),
            riding: names.carrier(table, "riding", name),
            seat: table.get("seat", CountFrom(0)).map(|seat| seat as usize),
            slots: table.get("slots", List(Triple(OFFSET))).unwrap_or_else(|| default_slots.to_vec()),
            locked: table.get("locked", Flag).unwrap_or(default.locked),
            weapon: Weapon::read(table, names),
            plan,
        };
        if character.seat.is_some() && character.riding.is_none() {
            table.refuse("seat", "is given, but `riding` is not", "Name the mount or vehicle that it starts on.");
        }
        character
    }
}
