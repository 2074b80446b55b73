//! The geometry near a character, its cache, and capsule queries against it. Nothing here knows of walking.
//!
//! | Part | Its job |
//! | --- | --- |
//! | `world` | The game's rapier world, and which of its colliders are solid. |
//! | `nearby` | Turns the colliders near the character into *primitives*, caches them, and answers queries on all of them. |
//! | `geometry` | A capsule or a sphere against one primitive: a *facet* (a triangle or a side of a box) or a convex shape. |

mod geometry;
mod nearby;
mod position;
mod slope;
pub mod tolerance;
mod world;

pub use geometry::{Capsule, Region, SphereCast};
pub use nearby::{CacheBounds, Hit, Motion, Nearby, PrefetchHint, Primitive, Support, TickInfo};
pub use position::Position;
pub use slope::SlopeLimit;
pub use world::{Neighbour, World};
