//! A collider for a character, so that other characters and rapier's bodies can hit it.

use parry3d::math::Vec3;
use parry3d::shape::{Capsule, SharedShape};
use rapier3d::prelude::{ColliderBuilder, ColliderHandle, ColliderSet, RigidBodyBuilder, RigidBodySet};

use super::{State, SweepController};

impl SweepController {
    /// Makes a character solid: adds its capsule to your world, on a kinematic body of its own.
    ///
    /// Leave the collider out of that character's own filter, and call [`Self::sync_collider`] straight after each of
    /// its ticks. To remove it, remove the collider's parent body. Like any collider, it is seen after rapier's next step.
    ///
    /// ```
    /// use surefoot::controller::sweep::{Cache, SweepController, World};
    /// use surefoot::controller::{Command, Settings};
    /// use surefoot::rapier3d::prelude::*;
    ///
    /// let mut physics = PhysicsWorld::new();
    /// physics.insert_collider(ColliderBuilder::cuboid(9.0, 0.5, 9.0).translation(Vector::NEG_Y * 0.5), None);
    /// physics.step();
    /// let (controller, mut cache) = (SweepController::new(Settings::default())?, Cache::default());
    /// let mut characters = Vec::new();
    /// for x in [-2.0, 2.0] {
    ///     let state = controller.spawn(&World::new(physics.query_pipeline()), &mut cache, [x, 0.0, 0.0])?;
    ///     let collider = controller.insert_collider(&state, &mut physics.bodies, &mut physics.colliders);
    ///     characters.push((state, collider, Command::walking([-x, 0.0, 0.0])));
    /// }
    ///
    /// for _ in 0..120 {
    ///     physics.step();
    ///     for (state, collider, command) in &mut characters {
    ///         let others = QueryFilter::new().exclude_collider(*collider);
    ///         let world = World::new(physics.query_pipeline_with_filter(others));
    ///         controller.tick(&world, &mut cache, state, command, 1.0 / 60.0)?;
    ///         controller.sync_collider(state, *collider, &mut physics.bodies, &mut physics.colliders);
    ///     }
    /// }
    /// // They met head-on, and stand two radii apart.
    /// assert!((characters[0].0.feet().distance(characters[1].0.feet()) - 0.6).abs() < 0.001);
    /// # Ok::<(), surefoot::controller::InputError>(())
    /// ```
    pub fn insert_collider(
        &self,
        state: &State,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) -> ColliderHandle {
        // The body never has a velocity. With one, it would count as a platform, and push the character that it met.
        let body = bodies.insert(RigidBodyBuilder::kinematic_velocity_based().pose(state.pose()));
        colliders.insert_with_parent(ColliderBuilder::new(SharedShape::new(self.shape(state))), body, bodies)
    }

    /// Gives the collider from [`Self::insert_collider`] the character's position and height, at once.
    ///
    /// The next character to tick then meets it where it really is, so the two never overlap and never shake. That
    /// holds for characters no faster than [`fastest_body`](crate::controller::Settings::fastest_body). A collider that
    /// has been removed is ignored.
    pub fn sync_collider(
        &self,
        state: &State,
        collider: ColliderHandle,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) {
        let Some(collider) = colliders.get_mut(collider) else { return };
        let (pose, capsule) = (state.pose(), self.shape(state));
        if collider.shape().as_capsule().is_none_or(|old| old.segment != capsule.segment) {
            collider.set_shape(SharedShape::new(capsule));
        }
        if *collider.position() != pose {
            collider.set_position(pose);
            if let Some(body) = collider.parent().and_then(|parent| bodies.get_mut(parent)) {
                body.set_position(pose, true);
            }
        }
    }

    /// The character's capsule, in the world.
    pub fn capsule(&self, state: &State) -> Capsule {
        self.shape(state).transform_by(&state.pose())
    }

    /// The same in its local frame, with its feet at the origin.
    fn shape(&self, state: &State) -> Capsule {
        let radius = self.settings().radius;
        Capsule::new(Vec3::Y * radius, Vec3::Y * (self.height(state) - radius), radius)
    }
}
