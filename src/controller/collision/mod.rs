//! The geometry near a character, its cache, and capsule queries against it. Nothing here knows of walking.
//!
//! | Part | Its job |
//! | --- | --- |
//! | `world` | The game's rapier world, and which of its colliders are solid. |
//! | `changes` | An optional record of what has changed in that world, which spares most searches of it. |
//! | `surface`, `volume` | What the game says of its solid colliders, and of its sensors. |
//! | `basis` | The character's local frame, in which +Y is its up. |
//! | `nearby` | Turns the colliders near the character into *primitives*, caches them, and answers queries on all of them. |
//! | `geometry` | A capsule or a sphere against one primitive: a *facet* (a triangle, a quad or a side of a box) or a convex shape. |

mod basis;
mod changes;
mod geometry;
mod nearby;
mod position;
mod slope;
mod surface;
pub mod tolerance;
mod volume;
mod world;

pub use basis::Basis;
pub use changes::{ChangeTracker, Changes};
pub use geometry::{Capsule, Region, SphereCast};
#[cfg(feature = "sim")]
pub use nearby::Obstacles;
pub use nearby::{
    CacheBounds, ColliderList, Hit, Motion, Nearby, PrefetchHint, Primitive, Support, TickInfo, is_same_pose,
};
pub use position::Position;
pub use slope::SlopeLimit;
pub use surface::Surface;
pub use volume::{Overlap, Sensor, Volume};
pub use world::{Neighbour, World};
