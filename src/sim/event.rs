//! What happens during a tick, and to whom.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::UseRefusal;
use crate::controller::ray::Refusal;

/// Something that happened during a tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The name of the one that it happened to.
    pub who: Arc<str>,
    /// The name of the other body or the volume, where there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<Arc<str>>,
    /// The reason and its numbers, for people to read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// Why an entry or an exit was refused, for programs to read.
    #[serde(skip)]
    pub refusal: Option<UseRefusal>,
}

impl Event {
    /// Whether it happened to the first player.
    pub(crate) fn is_players(&self) -> bool {
        *self.who == *crate::level::PLAYER
    }

    pub(super) fn new(kind: EventKind, who: &Arc<str>) -> Self {
        Self { kind, who: Arc::clone(who), other: None, detail: None, refusal: None }
    }

    pub(super) fn between(kind: EventKind, who: &Arc<str>, other: &Arc<str>) -> Self {
        Self { other: Some(Arc::clone(other)), ..Self::new(kind, who) }
    }

    pub(super) fn because(self, refusal: UseRefusal) -> Self {
        Self { detail: Some(refusal.to_string()), refusal: Some(refusal), ..self }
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    /// A walker, an item, a vehicle or a critter was left with no room, and stays where it is until there is some.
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
    /// A player joined, and drives this walker.
    Joined,
    /// The player of this walker left.
    Quit,
    /// A walker's capsule began to overlap a volume, whose name is in `other`.
    Entered,
    /// It no longer does.
    Left,
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
