//! Components that say what a collider is to characters.

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use bevy_rapier3d::prelude::{Collider, Sensor};
use surefoot::controller::sweep::{Surface, Volume};
use surefoot::parry3d::shape::Shape;

/// What the `Collider` on this entity is like underfoot. The default is plain ground.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct CharacterSurface {
    /// Multiplies the acceleration of a character that stands on it. Ice has about 0.1.
    pub grip: f32,
    /// The velocity of the surface itself, in the world, in m/s.
    pub conveyor: Vec3,
    /// Whether it is solid only to feet that come from above.
    pub one_way: bool,
}

impl Default for CharacterSurface {
    fn default() -> Self {
        let Surface { grip, conveyor, one_way, .. } = Surface::default();
        Self { grip, conveyor, one_way }
    }
}

impl CharacterSurface {
    /// The same for the controller, unless a number in it is of no use.
    pub(crate) fn checked(&self) -> Option<Surface> {
        let mut surface = Surface::default();
        surface.grip = self.grip;
        surface.conveyor = self.conveyor;
        surface.one_way = self.one_way;
        (self.grip.is_finite() && self.grip >= 0.0 && self.conveyor.is_finite()).then_some(surface)
    }
}

/// Makes the `Collider` on this entity a sensor, and says what that is to a character. Its shape must be convex.
///
/// Every kind writes [`VolumeEntered`](crate::VolumeEntered) and [`VolumeLeft`](crate::VolumeLeft).
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Sensor)]
pub enum CharacterVolume {
    /// A character swims where this is too deep to wade.
    Water,
    /// A character in this climbs the wall behind it.
    Ladder,
    /// Gravity pulls toward this point of the world, as on a small planet.
    GravityToward(Vec3),
    /// Gravity pulls in this direction of the world.
    GravityAlong(Vec3),
    /// It only writes the messages.
    Trigger,
}

impl CharacterVolume {
    /// The same for the controller, unless its vector or its `shape` is of no use.
    pub(crate) fn checked(&self, shape: &dyn Shape) -> Option<Volume> {
        shape.as_support_map()?;
        match *self {
            Self::Water => Some(Volume::Water),
            Self::Ladder => Some(Volume::Ladder),
            Self::GravityToward(centre) => centre.is_finite().then_some(Volume::GravityToward(centre)),
            Self::GravityAlong(down) => down.try_normalize().map(|_| Volume::GravityAlong(down)),
            Self::Trigger => Some(Volume::Trigger),
        }
    }
}

pub(crate) fn check_surfaces(
    surfaces: Query<(Entity, &CharacterSurface), Changed<CharacterSurface>>,
    mut logged: Local<EntityHashSet>,
) {
    for (entity, surface) in &surfaces {
        if surface.checked().is_none() && logged.insert(entity) {
            log::error!("surface {entity} is plain ground: make `grip` and `conveyor` finite, and `grip` 0 or more");
        }
    }
}

type VolumeChanged = Or<(Changed<CharacterVolume>, Changed<Collider>)>;

pub(crate) fn check_volumes(
    volumes: Query<(Entity, &CharacterVolume, &Collider), VolumeChanged>,
    mut logged: Local<EntityHashSet>,
) {
    for (entity, volume, collider) in &volumes {
        if volume.checked(&*collider.raw).is_none() && logged.insert(entity) {
            log::error!("volume {entity} is ignored: give it a convex collider, and any gravity a finite direction");
        }
    }
}
