//! The state after a tick. Written as JSON, it is one line of a trace.

use std::fmt;
use std::sync::Arc;

use parry3d::math::{Rotation, Vec3};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{BodyId, BodyKind};
use crate::controller::ray::Refusal;

/// The character after one tick, and what happened during it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// How many ticks have run. Tick 0 is the state after spawning.
    pub tick: u64,
    /// Seconds since tick 0.
    pub time: f64,
    /// The lowest point of the character's shape.
    #[serde(serialize_with = "as_array")]
    pub feet: Vec3,
    /// Which way it faces, in degrees about +Y from -Z.
    pub yaw: f32,
    /// In metres a second.
    #[serde(serialize_with = "as_array")]
    pub velocity: Vec3,
    /// Whether it stands on something.
    pub grounded: bool,
    /// The name of the body that carries it.
    pub on: Option<Arc<str>>,
    /// Its slot on a mount, or its role in a vehicle.
    pub seat: Option<usize>,
    /// How many more hits it can take.
    pub health: u32,
    /// What happened during the tick, to anyone.
    pub events: Vec<Event>,
    /// Every other body that is alive, in the order of their ids. A trace lists them by name.
    #[serde(serialize_with = "by_name")]
    pub bodies: Vec<Body>,
}

impl Frame {
    /// The body with this name, other than the player.
    pub fn body(&self, name: &str) -> Option<&Body> {
        self.bodies.iter().find(|body| *body.name == *name)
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
    /// Which way it faces, in degrees about +Y from -Z.
    pub yaw: f32,
    /// In metres a second.
    pub velocity: Vec3,
    /// Whether a walker or a vehicle stands on something. For a rider, whether its mount does.
    pub grounded: bool,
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
            map.serialize_entry("seat", &self.seat)?;
            map.serialize_entry("grounded", &self.grounded)?;
        }
        if self.kind == BodyKind::Vehicle {
            map.serialize_entry("rotation", &self.rotation.to_array())?;
        }
        self.health.iter().try_for_each(|health| map.serialize_entry("health", health))?;
        map.end()
    }
}

/// Something that happened during a tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The name of the one that it happened to.
    pub who: Arc<str>,
    /// The name of the other body, where there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<Arc<str>>,
    /// The reason and its numbers, for people to read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

impl Event {
    /// Whether it happened to the player.
    pub fn is_players(&self) -> bool {
        *self.who == *crate::level::PLAYER
    }

    pub(super) fn new(kind: EventKind, who: &Arc<str>) -> Self {
        Self { kind, who: Arc::clone(who), other: None, detail: None }
    }

    pub(super) fn between(kind: EventKind, who: &Arc<str>, other: &Arc<str>) -> Self {
        Self { other: Some(Arc::clone(other)), ..Self::new(kind, who) }
    }

    pub(super) fn refused(refusal: Refusal, who: &Arc<str>) -> Self {
        let kind = match refusal {
            Refusal::NoGround => EventKind::NoGround,
            Refusal::StepTooLarge { .. } => EventKind::StepRefused,
            Refusal::Wall { .. } => EventKind::WallRollback,
        };
        Self { detail: Some(refusal.to_string()), ..Self::new(kind, who) }
    }
}

/// The kinds of [`Event`]. They print as a trace spells them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// The ray controller refused a step that was too high or too deep.
    StepRefused,
    /// The ray controller refused a move with nothing under it.
    NoGround,
    /// The ray controller undid a move into a wall.
    WallRollback,
    /// A walker started a jump.
    Jumped,
    /// A walker came down on something that it can stand on.
    Landed,
    /// A body took a reference to another.
    Attached,
    /// A body's reference ended.
    Detached,
    /// A walker could not get on a mount or into a vehicle.
    EntryRefused,
    /// A walker found no clear spot to get off at, or to put an item down.
    ExitRefused,
    /// A walker or a critter was left with no room, and stays where it is until there is some.
    Crushed,
    /// A walker fired a shot, which is the other body.
    Fired,
    /// A body lost 1 health to the other.
    Hit,
    /// A basket swallowed a body.
    Swallowed,
    /// A body lost its last health, or a critter expired or left the scene.
    Died,
    /// A walker, a vehicle or a critter went back to its spawn.
    Respawned,
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

fn as_array<S: Serializer>(vector: &Vec3, serializer: S) -> Result<S::Ok, S::Error> {
    plain(*vector).serialize(serializer)
}

fn plain(vector: Vec3) -> [f32; 3] {
    // Adding zero turns -0.0 into 0.0.
    (vector + Vec3::ZERO).to_array()
}

fn by_name<S: Serializer>(bodies: &[Body], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(bodies.iter().map(|body| (&body.name, body)))
}
