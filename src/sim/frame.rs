//! The state after a tick. Written as JSON, it is one line of a trace.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use parry3d::math::Vec3;
use serde::{Serialize, Serializer};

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
    /// Every other named body.
    pub(crate) bodies: BTreeMap<Arc<str>, ()>,
}

/// Something that happened during a tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The name of the one that it happened to.
    pub who: Arc<str>,
    /// The reason and its numbers, for people to read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

impl Event {
    pub(super) fn new(kind: EventKind, who: &Arc<str>) -> Self {
        Self { kind, who: Arc::clone(who), detail: None }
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
    /// A walker was left with no room, and stays where it is until there is some.
    Crushed,
    /// A walker went back to its spawn.
    Respawned,
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

fn as_array<S: Serializer>(vector: &Vec3, serializer: S) -> Result<S::Ok, S::Error> {
    // Adding zero turns -0.0 into 0.0.
    (*vector + Vec3::ZERO).to_array().serialize(serializer)
}
