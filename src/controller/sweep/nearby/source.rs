//! A collider near the character, as it is during one tick.

use parry3d::bounding_volume::BoundingVolume;
use parry3d::math::Pose;
use parry3d::shape::ShapeType;
use rapier3d::prelude::{Collider, ColliderHandle, RigidBodyHandle};

use super::super::geometry::Region;
use super::{Motion, World};

/// What a search for colliders must know about the tick.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub seconds: f32,
    /// A body may have passed the character and ended this far away.
    pub passing_distance: f32,
    /// The character's ground, whose motion is known exactly.
    pub ground: Option<(ColliderHandle, Motion)>,
}

/// How soon a collider's pieces are likely to go out of date. Those of all later colliders go with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turnover {
    /// A shape of many parts, such as a level.
    Slow,
    /// A single shape, which the character may soon have passed.
    Quick,
    /// It moves, or is a capsule and so most likely another character.
    EveryTick,
}

/// A collider near the character.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub collider: ColliderHandle,
    pub pose: Pose,
    pub motion: Option<Motion>,
    /// Its body, if that can be pushed.
    pub dynamic_body: Option<RigidBodyHandle>,
    pub(super) turnover: Turnover,
}

impl Source {
    /// `None` for a moving body that came nowhere near `region`.
    #[inline]
    pub(super) fn new(
        world: &World,
        (collider, handle): (&Collider, ColliderHandle),
        timing: &Timing,
        region: &Region,
    ) -> Option<Self> {
        let body = collider.parent().and_then(|parent| world.queries.bodies.get(parent));
        let motion = match timing.ground {
            Some((ground, motion)) if ground == handle => Some(motion),
            _ => body.and_then(|body| Motion::of_body(body, collider, timing.seconds)),
        };
        if motion.is_some_and(|motion| stayed_clear(collider, &motion, region)) {
            return None;
        }
        let turnover = match collider.shape().shape_type() {
            _ if motion.is_some() => Turnover::EveryTick,
            ShapeType::Capsule => Turnover::EveryTick,
            ShapeType::TriMesh | ShapeType::HeightField | ShapeType::Compound | ShapeType::Voxels => Turnover::Slow,
            _ => Turnover::Quick,
        };
        let dynamic_body = collider.parent().filter(|_| body.is_some_and(|body| body.is_dynamic()));
        Some(Self { collider: handle, pose: *collider.position(), motion, dynamic_body, turnover })
    }
}

fn stayed_clear(collider: &Collider, motion: &Motion, region: &Region) -> bool {
    let bounds = collider.compute_aabb();
    let size = (bounds.center() - collider.translation()).length() + bounds.half_extents().length();
    size.is_finite() && !bounds.loosened(motion.most_travel(size)).intersects(&region.aabb())
}
