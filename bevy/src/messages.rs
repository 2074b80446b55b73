//! What the plugin tells the game. Each message is written in the tick in which the thing happened.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::{Contact, Mode};

/// A character has begun to touch a collider as ground, as a wall or as a ceiling.
///
/// [`CharacterState::contacts`](crate::CharacterState::contacts) also has the contacts that go on.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct ContactStarted {
    /// The character.
    pub character: Entity,
    /// The entity that has the collider.
    pub other: Entity,
    /// Its kind, point and normal, and the character's velocity there.
    pub contact: Contact,
}

/// A character has started a jump.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jumped {
    /// The character.
    pub character: Entity,
}

/// A character has come down on something that it can stand on.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Landed {
    /// The character.
    pub character: Entity,
    /// How fast it came down, in m/s relative to what it landed on.
    pub speed: f32,
}

/// A character has changed its way of moving. Being crushed is such a change.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModeChanged {
    /// The character.
    pub character: Entity,
    /// Its mode after the tick before.
    pub from: Mode,
    /// Its mode now.
    pub to: Mode,
}

/// A character has entered a [`CharacterVolume`](crate::CharacterVolume). None is missed at any speed.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct VolumeEntered {
    /// The character.
    pub character: Entity,
    /// The volume.
    pub volume: Entity,
}

/// A character has left a [`CharacterVolume`](crate::CharacterVolume), or the volume is gone.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct VolumeLeft {
    /// The character.
    pub character: Entity,
    /// The volume, which may have been despawned.
    pub volume: Entity,
}

#[derive(SystemParam)]
pub(crate) struct Writers<'w> {
    pub contacts: MessageWriter<'w, ContactStarted>,
    pub jumps: MessageWriter<'w, Jumped>,
    pub landings: MessageWriter<'w, Landed>,
    pub modes: MessageWriter<'w, ModeChanged>,
    pub entries: MessageWriter<'w, VolumeEntered>,
    pub exits: MessageWriter<'w, VolumeLeft>,
}
