//! The ray controller: a ray straight down for the ground, and a cylinder at the waist for walls.
//!
//! Its rules are the five functions of [`walk`]; [`RayController`] runs them in order. It has no gravity, jump or sliding.
//!
//! ```
//! use surefoot::controller::ray::{RayController, Refusal, Settings, World};
//! use surefoot::rapier3d::prelude::*;
//!
//! let mut physics = PhysicsWorld::new();
//! physics.insert_collider(ColliderBuilder::cuboid(2.0, 0.5, 2.0), None);
//! physics.step();
//!
//! let (settings, world) = (Settings::default(), World::new(physics.query_pipeline()));
//! let controller = RayController::new(&settings, &world)?;
//! let mut state = controller.spawn(Vector::new(0.0, 3.0, 0.0))?;
//! assert_eq!(state.feet().y, 0.5);
//!
//! let refusal = controller.walk(&mut state, Vector::new(5.0, 0.0, 0.0), None);
//! assert_eq!(refusal, Some(Refusal::NoGround));
//! assert!(state.feet().x <= 2.0);
//! # Ok::<(), surefoot::controller::InputError>(())
//! ```

mod geometry;
mod method;
mod refusal;
mod settings;
mod state;
#[cfg(test)]
mod tests;
mod tick;
pub mod walk;
mod world;

pub use method::{Keys, Stance, Waist};
pub(crate) use method::{Method, Standard};
pub use refusal::Refusal;
pub use settings::{Rules, Settings};
pub use state::State;
pub use tick::RayController;
pub use world::{Hit, World};
