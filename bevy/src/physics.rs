//! Rapier's default context, as the controller sees it.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::prelude::{
    CollisionGroups, ControllerIgnored, RapierConfiguration, RapierContextColliders, RapierContextSimulation,
    RapierRigidBodySet, Velocity,
};
use surefoot::controller::sweep::World;
use surefoot::rapier3d::prelude::{Collider, ColliderHandle, QueryFilter};

use crate::{CharacterSurface, CharacterVolume, Contact, Outcome};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Physics {
    pub configuration: &'static RapierConfiguration,
    simulation: &'static RapierContextSimulation,
    pub colliders: &'static mut RapierContextColliders,
    pub bodies: &'static mut RapierRigidBodySet,
}

/// What the game's components say about colliders.
#[derive(SystemParam)]
pub(crate) struct Level<'w, 's> {
    surfaces: Query<'w, 's, &'static CharacterSurface>,
    volumes: Query<'w, 's, &'static CharacterVolume>,
    ignored: Query<'w, 's, (), With<ControllerIgnored>>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl Level<'_, '_> {
    pub fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.parents.iter_ancestors(entity)
    }
}

/// The entity that bevy_rapier3d has stored in the user data of a collider or a body.
fn entity_in(user_data: u128) -> Option<Entity> {
    Entity::try_from_bits(user_data as u64)
}

impl PhysicsItem<'_, '_> {
    pub fn entity_of(&self, collider: ColliderHandle) -> Option<Entity> {
        entity_in(self.colliders.colliders.get(collider)?.user_data)
    }

    pub fn collider_of(&self, entity: Entity) -> Option<ColliderHandle> {
        self.colliders.entity2collider().get(&entity).copied()
    }

    /// Calls `run` with the world of the colliders that match `groups`, less those on entities that `is_own` picks.
    pub fn with_world<T>(
        &self,
        level: &Level,
        groups: Option<CollisionGroups>,
        is_own: impl Fn(Entity) -> bool,
        run: impl FnOnce(&World) -> T,
    ) -> T {
        let (bodies, colliders) = (&self.bodies.bodies, &self.colliders.colliders);
        let is_solid = |_: ColliderHandle, collider: &Collider| {
            let entity = entity_in(collider.user_data);
            let body = collider.parent().and_then(|body| entity_in(bodies.get(body)?.user_data));
            !entity.is_some_and(&is_own) && !entity.into_iter().chain(body).any(|it| level.ignored.contains(it))
        };
        let surface_of = |_: ColliderHandle, collider: &Collider| {
            let surface = entity_in(collider.user_data).and_then(|entity| level.surfaces.get(entity).ok());
            surface.and_then(CharacterSurface::checked).unwrap_or_default()
        };
        let volume_of = |_: ColliderHandle, collider: &Collider| {
            let entity = entity_in(collider.user_data)?;
            level.volumes.get(entity).ok().filter(|_| !is_own(entity))?.checked(collider.shape())
        };

        let filter = QueryFilter { groups: groups.map(Into::into), predicate: Some(&is_solid), ..default() };
        let dispatcher = self.simulation.narrow_phase.query_dispatcher();
        let mut world =
            World::new(self.simulation.broad_phase.as_query_pipeline(dispatcher, bodies, colliders, filter));
        // The controller is faster in a world that it knows to have neither.
        if !level.surfaces.is_empty() {
            world = world.with_surfaces(&surface_of);
        }
        if !level.volumes.is_empty() {
            world = world.with_volumes(&volume_of);
        }
        run(&world)
    }

    /// Pushes the dynamic bodies among `contacts`.
    pub fn push_bodies(&mut self, outcome: &Outcome, contacts: &[Contact], velocities: &mut Query<&mut Velocity>) {
        outcome.push_bodies(&mut self.bodies.bodies);
        // Before its next step, rapier copies each `Velocity` that has changed to its body. That would undo the push.
        let touched = contacts.iter().filter_map(|contact| self.colliders.colliders.get(contact.collider)?.parent());
        for body in touched.filter_map(|body| self.bodies.bodies.get(body)).filter(|body| body.is_dynamic()) {
            if let Some(mut velocity) = entity_in(body.user_data).and_then(|entity| velocities.get_mut(entity).ok()) {
                velocity.set_if_neq(Velocity { linear: body.linvel(), angular: body.angvel() });
            }
        }
    }
}
