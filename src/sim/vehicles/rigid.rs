//! The rapier world in which vehicles are stepped. Walkers are not in it, so a crowd costs it nothing.

use parry3d::math::{Pose, Vec3};
use rapier3d::prelude::{ColliderBuilder, ColliderHandle, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};

use crate::level::Solid;
use crate::sim::BodyId;
use crate::sim::world::platforms::Platform;

/// A platform's twin.
#[derive(Clone, Copy)]
pub(super) struct Deck {
    pub id: BodyId,
    pub body: RigidBodyHandle,
    pub collider: ColliderHandle,
    pub offers_reference: bool,
}

pub(in crate::sim) struct Rigid {
    pub(super) physics: PhysicsWorld,
    /// In the order of their colliders.
    pub(super) decks: Vec<Deck>,
}

impl Rigid {
    pub fn new(solids: &[Solid], platforms: &[Platform]) -> Self {
        // Vehicles add their own weight, at the same moment as their springs push back, and so come wholly to rest.
        let mut physics = PhysicsWorld { gravity: Vec3::ZERO, ..PhysicsWorld::new() };
        for solid in solids {
            physics.insert_collider(ColliderBuilder::new(solid.shape.clone()).position(solid.pose).density(0.0), None);
        }
        let mut twin = |platform: &Platform| {
            let (body, collider) = physics.insert(
                RigidBodyBuilder::kinematic_position_based().pose(platform.pose_at(0.0)),
                ColliderBuilder::new(platform.plan.shape.clone()).density(0.0),
            );
            Deck { id: platform.id, body, collider, offers_reference: platform.plan.offers_reference }
        };
        let decks = platforms.iter().map(&mut twin).collect();
        Self { physics, decks }
    }

    pub(super) fn deck_of(&self, collider: ColliderHandle) -> Option<&Deck> {
        let found = self.decks.binary_search_by_key(&collider.into_raw_parts(), |deck| deck.collider.into_raw_parts());
        found.ok().map(|index| &self.decks[index])
    }

    /// Says where each platform will be after the next step, and whether it is solid.
    pub(super) fn aim_decks(&mut self, state: impl Fn(BodyId) -> (Pose, bool)) {
        for deck in &self.decks {
            let (pose, solid) = state(deck.id);
            self.physics.bodies[deck.body].set_next_kinematic_position(pose);
            if self.physics.colliders[deck.collider].is_enabled() != solid {
                self.physics.colliders[deck.collider].set_enabled(solid);
            }
        }
    }
}

impl Clone for Rigid {
    /// Shapes are shared. The two pipelines are only room to work in, so a clone gets new ones.
    fn clone(&self) -> Self {
        let from = &self.physics;
        let physics = PhysicsWorld {
            gravity: from.gravity,
            integration_parameters: from.integration_parameters,
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            ccd_solver: from.ccd_solver.clone(),
            ..PhysicsWorld::new()
        };
        Self { physics, decks: self.decks.clone() }
    }
}
