//! A collider near the character, as it is during one tick.

use std::sync::Arc;

use parry3d::bounding_volume::BoundingVolume;
use parry3d::math::Pose;
use parry3d::shape::ShapeType;
use rapier3d::prelude::{Collider, ColliderHandle};

use super::{Motion, Region, World, is_same_pose};
use crate::controller::collision::Neighbour;

/// What a search for colliders must know about the tick and the character.
#[derive(Clone, Copy, Default)]
pub struct TickInfo {
    pub seconds: f32,
    /// The furthest that a body moves in the tick, in metres. One that passed the character may end this far away.
    pub max_body_travel: f32,
    /// The character's height and the cosine of its slope limit, for one-way colliders.
    pub height: f32,
    pub slope_cosine: f32,
}

/// How soon a collider's cached primitives are likely to go out of date. Colliders are cached in this order, because a
/// change to one drops the primitives of all that follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeRate {
    /// A shape of many parts, such as a level.
    #[default]
    Slow,
    /// A single shape, which the character may soon leave behind.
    Quick,
    /// The collider moves, is one-way, or is a capsule and so most likely another character.
    EveryTick,
}

/// A collider near the character.
#[derive(Clone, Copy, Debug)]
pub struct NearbyCollider {
    pub handle: ColliderHandle,
    /// The collider that its shape is read from.
    pub(super) alike: ColliderHandle,
    pub pose: Pose,
    /// In the world's frame.
    pub motion: Option<Motion>,
    pub(super) is_one_way: bool,
    /// The fraction of the tick that was left when its motion ended.
    pub(super) time_at_rest: f32,
    pub(super) change_rate: ChangeRate,
    /// The address of its shape, or zero if that does not matter because its primitives are never kept.
    pub(super) shape_address: usize,
}

impl NearbyCollider {
    /// `None` for a moving body that came nowhere near `region`.
    #[inline(always)]
    pub(super) fn new(
        world: &World,
        (collider, handle): (&Collider, ColliderHandle),
        tick: &TickInfo,
        ground: &Option<(ColliderHandle, Motion)>,
        region: &Region,
    ) -> Option<Self> {
        let body = collider.parent().and_then(|parent| world.queries.bodies.get(parent));
        let motion = match ground {
            Some((ground, motion)) if *ground == handle => Some(*motion),
            _ => body.and_then(|body| Motion::of_body(body, collider, tick.seconds)),
        };
        if motion.is_some_and(|motion| stayed_clear(collider, &motion, region)) {
            return None;
        }
        let is_one_way = world.surface(handle, collider).one_way;
        let change_rate = match collider.shape().shape_type() {
            _ if motion.is_some() || is_one_way => ChangeRate::EveryTick,
            ShapeType::Capsule => ChangeRate::EveryTick,
            ShapeType::TriMesh | ShapeType::HeightField | ShapeType::Compound | ShapeType::Voxels => ChangeRate::Slow,
            _ => ChangeRate::Quick,
        };
        let shape_address = Arc::as_ptr(&collider.shared_shape().0).addr();
        Some(Self {
            handle,
            alike: handle,
            pose: *collider.position(),
            motion,
            is_one_way,
            time_at_rest: 0.0,
            change_rate,
            shape_address,
        })
    }

    /// Whether its `collider` stands still just as it did. This one's shape must still have its address.
    #[inline(always)]
    pub(super) fn is_still(&self, world: &World, collider: &Collider, tick: &TickInfo) -> bool {
        is_same_pose(&self.pose, collider.position())
            && self.shape_address == Arc::as_ptr(&collider.shared_shape().0).addr()
            && stands_still(world, self.handle, collider, tick.seconds)
    }

    pub(super) fn of_neighbour(&Neighbour { collider, alike, before, after, duration }: &Neighbour) -> Self {
        let motion = Motion::between(&before, &after).filter(|_| duration > 0.0).map(|motion| motion.over(duration));
        Self {
            handle: collider,
            alike,
            pose: after,
            motion,
            is_one_way: false,
            time_at_rest: 1.0 - duration,
            change_rate: ChangeRate::EveryTick,
            shape_address: 0,
        }
    }
}

/// Whether a collider has no motion in a tick of `seconds`, and is the same from every side.
#[inline(always)]
pub(super) fn stands_still(world: &World, handle: ColliderHandle, collider: &Collider, seconds: f32) -> bool {
    let body = collider.parent().and_then(|parent| world.queries.bodies.get(parent));
    body.is_none_or(|body| Motion::of_body(body, collider, seconds).is_none())
        && !world.surface(handle, collider).one_way
}

fn stayed_clear(collider: &Collider, motion: &Motion, region: &Region) -> bool {
    let bounds = collider.compute_aabb();
    let size = (bounds.center() - collider.translation()).length() + bounds.half_extents().length();
    size.is_finite() && !bounds.loosened(motion.max_travel(size)).intersects(&region.aabb())
}
