//! Characters that others can hit.

use bevy::prelude::*;
use bevy_rapier3d::prelude::{Collider, ColliderScale, RigidBody};

use crate::{Character, CharacterState};

/// Gives a [`Character`] its capsule as a `Collider`, so that other characters, rays and dynamic bodies find it.
///
/// The plugin keeps the collider's size and place. Do not give the body a velocity: it would count as a platform.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Character, Collider, RigidBody::KinematicVelocityBased, ColliderScale::Absolute(Vec3::ONE))]
pub struct Solid;

pub(crate) fn fit_capsules(mut characters: Query<(&Character, &CharacterState, &mut Collider), With<Solid>>) {
    for (character, state, mut collider) in &mut characters {
        let (radius, height) = match &state.placed {
            Some(placed) => (placed.controller.settings().radius, placed.controller.height(&placed.state)),
            None if character.validate().is_ok() => (character.radius, character.height),
            None => continue,
        };
        let (bottom, top) = (Vec3::Y * radius, Vec3::Y * (height - radius));
        let fits = collider.raw.as_capsule().is_some_and(|old| old.radius == radius && old.segment.b == top);
        if !fits {
            *collider = Collider::capsule(bottom, top, radius);
        }
    }
}
