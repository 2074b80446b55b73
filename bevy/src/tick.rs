//! One tick of all characters: each takes its orders, the solid ones are carried together, and then each moves.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_rapier3d::prelude::{CollisionGroups, DefaultRapierContext, RigidBody, Velocity};
use surefoot::controller::Command;
use surefoot::controller::mover::Mover;
use surefoot::controller::sweep::{Cache, SweepController, TriggerEvent, World, carry_characters};

use crate::messages::Writers;
use crate::physics::{Level, Physics, PhysicsItem};
use crate::state::Placed;
use crate::timestep::Timestep;
use crate::{
    Character, CharacterInput, CharacterState, ContactStarted, Jumped, Landed, ModeChanged, Smoothed, Solid,
    VolumeEntered, VolumeLeft,
};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Parts {
    entity: Entity,
    settings: &'static Character,
    input: &'static mut CharacterInput,
    state: &'static mut CharacterState,
    transform: &'static mut Transform,
    smoothed: &'static mut Smoothed,
    groups: Option<&'static CollisionGroups>,
    is_solid: Has<Solid>,
    has_body: Has<RigidBody>,
}

#[expect(clippy::too_many_arguments, reason = "a system asks for its data by its arguments")]
pub(crate) fn tick_characters(
    physics: Single<Physics, With<DefaultRapierContext>>,
    level: Level,
    timestep: Timestep,
    mut characters: Query<Parts>,
    solids: Query<(), With<Solid>>,
    mut velocities: Query<&mut Velocity>,
    mut writers: Writers,
    mut carry_cache: Local<Cache>,
) {
    let (mut physics, seconds) = (physics.into_inner(), timestep.seconds());
    if !physics.configuration.physics_pipeline_active {
        return;
    }
    for mut character in &mut characters {
        character.take_orders(&physics, &level);
        character.sync_collider(&mut physics);
    }

    carry_solids(&mut characters, &solids, &mut physics, &level, &mut carry_cache, seconds);

    for mut character in &mut characters {
        if character.state.placed.is_none() {
            continue;
        }
        character.with_own_world(&physics, &level, |character, world| {
            character.tick(world, seconds);
            character.report_volumes(world, &physics, seconds, &mut writers);
        });
        character.report_outcome(&mut writers);
        character.report_contacts(&physics, &mut writers);
        physics.push_bodies(&character.state.outcome, character.state.cache.contacts(), &mut velocities);
        character.sync_collider(&mut physics);
        character.state.write_transform(&mut character.transform);
    }
}

/// Lets moving bodies carry and push the solid characters. One world has one filter, so those with the same collision
/// groups go together.
fn carry_solids(
    characters: &mut Query<Parts>,
    solids: &Query<(), With<Solid>>,
    physics: &mut PhysicsItem,
    level: &Level,
    cache: &mut Cache,
    seconds: f32,
) {
    let mut characters: Vec<_> = characters.iter_mut().filter(|character| character.is_solid).collect();
    characters.sort_by_key(|it| it.groups.map(|groups| (groups.memberships.bits(), groups.filters.bits())));
    let is_attached = |entity| level.ancestors(entity).any(|ancestor| solids.contains(ancestor));
    for group in characters.chunk_by_mut(|a, b| a.groups == b.groups) {
        physics.with_world(level, group[0].groups.copied(), is_attached, |world| {
            let all = group.iter_mut().filter_map(|character| {
                let collider = physics.collider_of(character.entity)?;
                let Placed { controller, state, .. } = character.state.placed.as_mut()?;
                Some((&*controller, state, collider))
            });
            // Only `seconds` can be refused, and each character's tick logs that.
            carry_characters(world, cache, all, seconds).ok();
        });
    }
    for character in &characters {
        character.sync_collider(physics);
    }
}

impl PartsItem<'_, '_> {
    /// Calls `run` with the world as this character sees it: without the colliders on itself and its descendants.
    fn with_own_world(&mut self, physics: &PhysicsItem, level: &Level, run: impl FnOnce(&mut Self, &World)) {
        let own = self.entity;
        let is_own = |entity| entity == own || level.ancestors(entity).any(|ancestor| ancestor == own);
        physics.with_world(level, self.groups.copied(), is_own, |world| run(self, world));
    }

    /// Takes new settings, a teleport and knocks.
    fn take_orders(&mut self, physics: &PhysicsItem, level: &Level) {
        // Rapier has just written the `Transform` of a body, so that one was read only before the step.
        if !self.has_body {
            self.state.read_transform(&self.transform, &mut self.smoothed);
        }
        if let Some(controller) = self.update_controller()
            && let Some(feet) = self.state.teleport.take()
        {
            self.with_own_world(physics, level, |character, world| character.place(controller, world, feet));
        }
        let CharacterState { placed, log, .. } = &mut *self.state;
        for change in self.input.take_velocity_changes() {
            if let Some(placed) = placed {
                log.check(self.entity, "CharacterInput", change.apply(&mut placed.state));
            }
        }
        if let Some(placed) = placed {
            placed.start = placed.state.feet();
        }
    }

    /// The controller for the last settings that were valid.
    fn update_controller(&mut self) -> Option<SweepController> {
        let CharacterState { placed, log, .. } = &mut *self.state;
        let mut checked = || log.check(self.entity, "Character", SweepController::new(self.settings.0));
        let Some(placed) = placed else { return checked() };
        if *placed.controller.settings() != self.settings.0 {
            placed.controller = checked().unwrap_or(placed.controller);
        }
        Some(placed.controller)
    }

    /// Spawns or teleports the character.
    fn place(&mut self, controller: SweepController, world: &World, feet: Vec3) {
        let CharacterState { placed, cache, log, .. } = &mut *self.state;
        let result = match placed {
            Some(placed) => controller.set_feet(world, cache, &mut placed.state, feet),
            None => controller.spawn(world, cache, feet).map(|state| {
                placed.insert(Placed { controller, state, yaw: 0.0, start: feet }).face_as(self.transform.rotation);
            }),
        };
        log.check(self.entity, "Transform", result);
        self.state.write_transform(&mut self.transform);
        self.smoothed.restart_at(&self.transform);
    }

    fn sync_collider(&self, physics: &mut PhysicsItem) {
        if self.is_solid
            && let Some(Placed { controller, state, .. }) = &self.state.placed
            && let Some(collider) = physics.collider_of(self.entity)
        {
            controller.sync_collider(state, collider, &mut physics.bodies.bodies, &mut physics.colliders.colliders);
        }
    }

    fn tick(&mut self, world: &World, seconds: f32) {
        let CharacterState { placed: Some(placed), cache, log, outcome, .. } = &mut *self.state else { return };
        let facing = placed.facing();
        let command = self.input.take_command(placed.state.rotation(), facing);
        let Placed { controller, state, .. } = placed;
        let ordered = match self.input.root_motion {
            Some(velocity) => controller.tick_with(world, cache, state, seconds, |mover: &mut Mover| {
                mover.set_crouching(command.crouch);
                mover.move_relative(facing * velocity * seconds)
            }),
            None => controller.tick(world, cache, state, &command, seconds),
        };
        let source =
            if ordered.as_ref().is_err_and(|it| it.name == "seconds") { "TimestepMode" } else { "CharacterInput" };
        // With a bad input it still falls, and is carried.
        let idle = || controller.tick(world, cache, state, &Command::default(), seconds).unwrap_or_default();
        *outcome = log.check(self.entity, source, ordered).unwrap_or_else(idle);
        placed.turn(outcome.turned);
    }

    fn report_outcome(&mut self, writers: &mut Writers) {
        let (character, state) = (self.entity, &mut *self.state);
        if state.outcome.jumped {
            writers.jumps.write(Jumped { character });
        }
        if state.outcome.landed {
            writers.landings.write(Landed { character, speed: state.outcome.landing_speed });
        }
        if let Some(to) = state.get().map(|state| state.mode())
            && let Some(from) = state.mode.replace(to).filter(|&from| from != to)
        {
            writers.modes.write(ModeChanged { character, from, to });
        }
    }

    fn report_contacts(&mut self, physics: &PhysicsItem, writers: &mut Writers) {
        let (character, state) = (self.entity, &mut *self.state);
        state.ground = state.get().and_then(|state| physics.entity_of(state.ground()?.collider));
        let old = state.contacts.len();
        for &contact in state.cache.contacts() {
            let Some(other) = physics.entity_of(contact.collider) else { continue };
            if !state.contacts.iter().any(|&(entity, known)| entity == other && known.kind == contact.kind) {
                writers.contacts.write(ContactStarted { character, other, contact });
            }
            state.contacts.push((other, contact));
        }
        state.contacts.drain(..old);
    }

    fn report_volumes(&mut self, world: &World, physics: &PhysicsItem, seconds: f32, writers: &mut Writers) {
        let character = self.entity;
        let CharacterState { placed: Some(placed), triggers, volumes, .. } = &mut *self.state else { return };
        let (capsule, moved) = (placed.controller.capsule(&placed.state), placed.state.feet() - placed.start);
        triggers.update(world, &capsule, moved, seconds, |event| match event {
            TriggerEvent::Entered(collider) => {
                if let Some(volume) = physics.entity_of(collider) {
                    volumes.push((collider, volume));
                    writers.entries.write(VolumeEntered { character, volume });
                }
            }
            TriggerEvent::Left(collider) => {
                for (_, volume) in volumes.extract_if(.., |(known, _)| *known == collider) {
                    writers.exits.write(VolumeLeft { character, volume });
                }
            }
        });
    }
}
