//! The component that makes an entity a character.

use bevy::prelude::*;
use surefoot::controller::Settings;

use crate::{CharacterInput, CharacterState, Smoothed};

/// A character, with its size and abilities. These may change at any time.
///
/// Its `Transform` is the pose of its feet in the world, so it should have no parent. Set the translation to teleport
/// it, and turn the rotation about the local Y axis to change the way that it faces.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[require(CharacterInput, CharacterState, Smoothed)]
pub struct Character(pub Settings);

impl Character {
    /// The default settings, after `change`.
    ///
    /// ```
    /// let acrobat = surefoot_bevy::Character::with(|settings| settings.air_jumps = 1);
    /// ```
    pub fn with(change: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = Settings::default();
        change(&mut settings);
        Self(settings)
    }
}
