//! The sweep controller: a capsule that slides, climbs steps, keeps to the ground, falls, jumps and rides.
//!
//! It works on a rapier world that you own, and never changes it. One [`SweepController`] serves every character of a
//! kind; each character has a [`State`] and a [`Cache`].
//!
//! ```
//! use surefoot::controller::sweep::{Cache, SweepController, World};
//! use surefoot::controller::{Command, Settings};
//! use surefoot::rapier3d::prelude::*;
//!
//! let mut physics = PhysicsWorld::new();
//! physics.insert_collider(ColliderBuilder::cuboid(9.0, 0.5, 9.0).translation(Vector::new(0.0, -0.5, 0.0)), None);
//! physics.insert_collider(ColliderBuilder::cuboid(0.5, 3.0, 9.0).translation(Vector::new(2.5, 0.0, 0.0)), None);
//! physics.step();
//!
//! let controller = SweepController::new(Settings::default())?;
//! let (world, mut cache) = (World::new(physics.query_pipeline()), Cache::default());
//! let mut state = controller.spawn(&world, &mut cache, Vector::ZERO)?;
//! for _ in 0..60 {
//!     controller.tick(&world, &mut cache, &mut state, &Command::walking([3.0, 0.0, 3.0]), 1.0 / 60.0)?;
//! }
//!
//! // It met the wall at x = 2, and slid along it.
//! assert!(state.feet().abs_diff_eq(Vector::new(1.7, 0.0, 3.0), 0.001));
//! # Ok::<(), surefoot::controller::InputError>(())
//! ```

pub use super::character::{State, SweepController, TriggerEvent, Triggers, carry_characters};
pub use super::collision::{ChangeTracker, Changes, Surface, Volume, World};
pub use super::mover::{Cache, Ground};
pub use super::plane::Plane;
