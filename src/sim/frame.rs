//! The state after a tick. Written as JSON, it is one line of a trace.

use std::fmt;
use std::sync::Arc;

use parry3d::math::{Rotation, Vec3};
use serde::ser::{SerializeMap, SerializeStruct};
use serde::{Deserialize, Serialize, Serializer};

use super::{BodyId, BodyKind, Event, EventKind};

/// One walker and every other body after one tick, and what happened during it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// How many ticks have run. Tick 0 is the state after spawning.
    pub tick: u64,
    /// Seconds since tick 0.
    pub time: f64,
    /// The walker that the fields from `feet` to `health` describe. With `None` they are zero, and a trace leaves them out.
    pub subject: Option<BodyId>,
    /// The lowest point of the walker's shape.
    pub feet: Vec3,
    /// Which way it faces, in degrees about +Y from -Z, in its local frame.
    pub yaw: f32,
    /// From its local frame, which `yaw` and a command's `walk` are in, to the world. Only a gravity volume turns it.
    pub basis: Rotation,
    /// In metres a second.
    pub velocity: Vec3,
    /// Whether it stands on something.
    pub grounded: bool,
    /// How it is moving.
    pub mode: Mode,
    /// Whether it is crouching.
    pub crouched: bool,
    /// The name of the body that carries it.
    pub on: Option<Arc<str>>,
    /// Its slot on a mount, or its role in a vehicle.
    pub seat: Option<usize>,
    /// How many more hits it can take.
    pub health: u32,
    /// What happened during the tick, to anyone.
    pub events: Vec<Event>,
    /// Every other body that is alive, in the order of their ids. A trace lists them by name.
    pub bodies: Vec<Body>,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            tick: 0,
            time: 0.0,
            subject: Some(BodyId::PLAYER),
            feet: Vec3::ZERO,
            yaw: 0.0,
            basis: Rotation::IDENTITY,
            velocity: Vec3::ZERO,
            grounded: false,
            mode: Mode::default(),
            crouched: false,
            on: None,
            seat: None,
            health: 0,
            events: Vec::new(),
            bodies: Vec::new(),
        }
    }
}

impl Serialize for Frame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let up = up_of(self.basis);
        let fields = if self.subject.is_some() { 13 + usize::from(up.is_some()) } else { 4 };
        let mut line = serializer.serialize_struct("Frame", fields)?;
        line.serialize_field("tick", &self.tick)?;
        line.serialize_field("time", &self.time)?;
        if self.subject.is_some() {
            line.serialize_field("feet", &plain(self.feet))?;
            line.serialize_field("yaw", &self.yaw)?;
            up.iter().try_for_each(|up| line.serialize_field("up", up))?;
            line.serialize_field("velocity", &plain(self.velocity))?;
            line.serialize_field("grounded", &self.grounded)?;
            line.serialize_field("mode", &self.mode)?;
            line.serialize_field("crouched", &self.crouched)?;
            line.serialize_field("on", &self.on)?;
            line.serialize_field("seat", &self.seat)?;
            line.serialize_field("health", &self.health)?;
        }
        line.serialize_field("events", &self.events)?;
        line.serialize_field("bodies", &ByName(&self.bodies))?;
        line.end()
    }
}

impl Frame {
    /// The body with this name, other than the subject.
    pub fn body(&self, name: &str) -> Option<&Body> {
        self.bodies.iter().find(|body| *body.name == *name)
    }

    /// This frame, which has no subject, with `walker` as its subject.
    pub(crate) fn about(self, walker: Body) -> Self {
        Self {
            subject: Some(walker.id),
            feet: walker.position,
            yaw: walker.yaw,
            basis: walker.basis,
            velocity: walker.velocity,
            grounded: walker.grounded,
            mode: walker.mode.unwrap_or_default(),
            crouched: walker.crouched,
            on: walker.on,
            seat: walker.seat,
            health: walker.health.unwrap_or_default(),
            ..self
        }
    }

    /// Whether the player went back to its spawn during the tick.
    pub(crate) fn player_respawned(&self) -> bool {
        self.events.iter().any(|event| event.kind == EventKind::Respawned && event.is_players())
    }
}

/// How a walker is moving. It prints as a trace spells it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// Standing or walking.
    #[default]
    Ground,
    /// Jumping, falling, or sliding down a slope that is too steep.
    Air,
    /// In a slot of a mount or a seat of a vehicle.
    Riding,
    /// Left with no room by a moving body. It stays where it is until there is room.
    Crushed,
    /// Climbing a ladder, or hanging on one.
    Ladder,
    /// In water that is too deep to wade.
    Swim,
    /// Pulling itself up onto a ledge.
    Mantle,
    /// Dashing.
    Dash,
    /// Pressing at an upright wall, in the air.
    Wall,
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One body after a tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// What stands for it in calls to the simulation.
    pub id: BodyId,
    /// What stands for it in scenes, traces and events.
    pub name: Arc<str>,
    /// What it is.
    pub kind: BodyKind,
    /// The feet of a walker, the origin of a vehicle's frame, and the centre of anything else.
    pub position: Vec3,
    /// Its whole turn. Passengers tilt with their vehicle.
    pub rotation: Rotation,
    /// Which way it faces, in degrees about +Y from -Z, in its local frame.
    pub yaw: f32,
    /// As [`Frame::basis`], for a walker and for what is fixed to one.
    pub basis: Rotation,
    /// In metres a second.
    pub velocity: Vec3,
    /// Whether a walker or a vehicle stands on something. For a rider, whether its mount does.
    pub grounded: bool,
    /// How a walker is moving. Other bodies have no mode.
    pub mode: Option<Mode>,
    /// Whether it is a walker that is crouching.
    pub crouched: bool,
    /// The name of the body that carries or holds it.
    pub on: Option<Arc<str>>,
    /// Its slot on a mount, or its role in a vehicle.
    pub seat: Option<usize>,
    /// How many more hits a walker or a critter can take.
    pub health: Option<u32>,
    /// False for a platform while it is gone, and for a passenger whose role hides it.
    pub visible: bool,
}

impl Serialize for Body {
    /// Writes the fields that mean something for its kind.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("position", &plain(self.position))?;
        map.serialize_entry("velocity", &plain(self.velocity))?;
        if self.kind != BodyKind::Critter {
            map.serialize_entry("yaw", &(self.yaw + 0.0))?;
            map.serialize_entry("on", &self.on)?;
            map.serialize_entry("visible", &self.visible)?;
        }
        if self.kind == BodyKind::Walker {
            up_of(self.basis).iter().try_for_each(|up| map.serialize_entry("up", up))?;
            map.serialize_entry("seat", &self.seat)?;
            map.serialize_entry("grounded", &self.grounded)?;
            map.serialize_entry("mode", &self.mode)?;
            map.serialize_entry("crouched", &self.crouched)?;
        }
        if self.kind == BodyKind::Vehicle {
            map.serialize_entry("rotation", &self.rotation.to_array())?;
        }
        self.health.iter().try_for_each(|health| map.serialize_entry("health", health))?;
        map.end()
    }
}

/// A trace has a walker's up only while a gravity volume has turned it.
fn up_of(basis: Rotation) -> Option<[f32; 3]> {
    (basis != Rotation::IDENTITY).then(|| plain(basis * Vec3::Y))
}

fn plain(vector: Vec3) -> [f32; 3] {
    // Adding zero turns -0.0 into 0.0.
    (vector + Vec3::ZERO).to_array()
}

struct ByName<'a>(&'a [Body]);

impl Serialize for ByName<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|body| (&body.name, body)))
    }
}
