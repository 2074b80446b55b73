//! What a character remembers, and how that meets its `Transform`.

use std::f32::consts::TAU;

use bevy::prelude::*;
use surefoot::controller::InputError;
use surefoot::controller::sweep::{Cache, State, SweepController, Triggers};
use surefoot::rapier3d::prelude::ColliderHandle;

use crate::{Contact, Mode, Outcome, Smoothed};

/// A character as its last tick left it. The plugin writes this, and the game reads it.
#[derive(Component, Default)]
pub struct CharacterState {
    pub(crate) placed: Option<Placed>,
    /// Where the game has asked the feet to be.
    pub(crate) teleport: Option<Vec3>,
    /// The pose that was last written to the `Transform`, or read from it.
    known_pose: Option<Isometry3d>,
    pub(crate) cache: Cache,
    pub(crate) triggers: Triggers,
    pub(crate) outcome: Outcome,
    pub(crate) mode: Option<Mode>,
    pub(crate) ground: Option<Entity>,
    pub(crate) contacts: Vec<(Entity, Contact)>,
    /// A volume is left when it is despawned, and rapier no longer knows its entity then.
    pub(crate) volumes: Vec<(ColliderHandle, Entity)>,
    pub(crate) log: ErrorLog,
}

/// A character that has had valid settings and a valid position.
pub(crate) struct Placed {
    pub controller: SweepController,
    pub state: State,
    /// The way that it faces in its local frame, in radians about its up.
    pub yaw: f32,
    /// Where its feet were when this tick began, or where it was teleported to.
    pub start: Vec3,
}

impl CharacterState {
    /// The controller's own state. There is none before the first tick.
    pub fn get(&self) -> Option<&State> {
        self.placed.as_ref().map(|placed| &placed.state)
    }

    /// In m/s in the world.
    pub fn velocity(&self) -> Vec3 {
        self.get().map_or(Vec3::ZERO, State::velocity)
    }

    /// How it is moving. Before the first tick this is [`Mode::Air`].
    pub fn mode(&self) -> Mode {
        self.mode.unwrap_or(Mode::Air)
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.get().is_some_and(State::is_grounded)
    }

    /// The entity of the collider that it stands on.
    pub fn ground(&self) -> Option<Entity> {
        self.ground
    }

    /// What happened in the last tick. Read it in `FixedUpdate`: a frame may have no tick, or several.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// What it hit or stood on in the last tick, each with the entity of the collider.
    pub fn contacts(&self) -> &[(Entity, Contact)] {
        &self.contacts
    }

    /// The volumes that it is in.
    pub fn volumes(&self) -> impl Iterator<Item = Entity> {
        self.volumes.iter().map(|&(_, entity)| entity)
    }

    /// Takes what the game has changed in `transform`: a translation is a teleport, and a rotation is a new facing.
    pub(crate) fn read_transform(&mut self, transform: &Transform, smoothed: &mut Smoothed) {
        let pose = transform.to_isometry();
        let known = self.known_pose.replace(pose);
        if known.is_none_or(|known| known.translation != pose.translation) {
            self.teleport = Some(transform.translation);
            smoothed.restart_at(transform);
        }
        if let Some(placed) = &mut self.placed
            && known.is_none_or(|known| known.rotation != pose.rotation)
        {
            placed.face_as(pose.rotation);
        }
    }

    pub(crate) fn write_transform(&mut self, transform: &mut Mut<Transform>) {
        let Some(placed) = &self.placed else { return };
        let pose = Isometry3d::new(placed.state.feet(), placed.state.rotation() * placed.facing());
        self.known_pose = Some(pose);
        transform.set_if_neq(Transform::from_isometry(pose).with_scale(transform.scale));
    }
}

impl Placed {
    pub fn facing(&self) -> Quat {
        Quat::from_rotation_y(self.yaw)
    }

    /// Faces as nearly as an upright character can like something with this `rotation` in the world.
    pub fn face_as(&mut self, rotation: Quat) {
        let back = (self.state.rotation().inverse() * rotation).normalize() * Vec3::Z;
        if back.is_finite() {
            self.yaw = ops::atan2(back.x, back.z);
        }
    }

    pub fn turn(&mut self, degrees: f32) {
        self.yaw = (self.yaw + degrees.to_radians()) % TAU;
    }
}

/// The names of the values that one character has been refused, so that each is logged once.
#[derive(Default)]
pub(crate) struct ErrorLog(Vec<&'static str>);

impl ErrorLog {
    /// Logs an error in the character's `component`, unless that is known.
    pub fn check<T>(&mut self, entity: Entity, component: &str, result: Result<T, InputError>) -> Option<T> {
        if let Err(error) = &result
            && self.is_new(error.name)
        {
            log::error!("the `{component}` of character {entity} is ignored, because {error}");
        }
        result.ok()
    }

    fn is_new(&mut self, name: &'static str) -> bool {
        let is_new = !self.0.contains(&name);
        self.0.extend(is_new.then_some(name));
        is_new
    }
}

pub(crate) fn read_transforms(mut characters: Query<(Entity, &mut CharacterState, &mut Transform, &mut Smoothed)>) {
    for (entity, mut state, mut transform, mut smoothed) in &mut characters {
        if transform.translation.is_finite() && transform.rotation.is_finite() {
            state.read_transform(&transform, &mut smoothed);
            continue;
        }
        // Rapier would disable the body of a solid character for good.
        state.write_transform(&mut transform);
        smoothed.restart_at(&transform);
        if state.log.is_new("feet") {
            log::error!("the `Transform` of character {entity} is ignored: make its translation and rotation finite");
        }
    }
}

pub(crate) fn check_parents(
    mut characters: Query<(Entity, &mut CharacterState, &ChildOf)>,
    transforms: Query<&GlobalTransform>,
) {
    for (entity, mut state, child_of) in &mut characters {
        let is_moved = transforms.get(child_of.parent()).is_ok_and(|parent| *parent != GlobalTransform::IDENTITY);
        if is_moved && state.log.is_new("parent") {
            log::warn!(
                "character {entity} is drawn in the wrong place: remove its `ChildOf`. Platforms carry it anyway"
            );
        }
    }
}
