//! Keeps the primitives from tick to tick, and gathers again only those whose collider has changed.

use std::sync::{Arc, Weak};

use parry3d::math::{Pose, Vec3};
use parry3d::shape::{Shape, SharedShape};

use super::collider::{ChangeRate, NearbyCollider};
use super::gather::{Gatherer, ShapeFrame};
use super::primitives::{Counts, Primitives};
use super::{CacheBounds, World};

/// Everything that the primitives of one collider were made from.
struct CacheKey {
    /// While this lives, no other shape can have the same address, and rapier must copy the shape to change it.
    shape: Weak<dyn Shape>,
    pose: Pose,
    /// Where the collider's primitives end.
    end: Counts,
}

/// The primitives inside one [`CacheBounds`]. They depend on the bounds and the colliders alone, never on what was
/// cached before.
#[derive(Default)]
pub struct PrimitiveCache {
    pub primitives: Primitives,
    bounds: CacheBounds,
    /// One for each collider, up to the first that changes on every tick.
    keys: Vec<CacheKey>,
}

impl PrimitiveCache {
    /// Caches the primitives of `colliders` inside `bounds`, at the time when `time_left` of the tick remains.
    ///
    /// False if just those were cached already.
    #[inline(always)]
    pub fn update(
        &mut self,
        world: &World,
        colliders: &[NearbyCollider],
        bounds: &CacheBounds,
        time_left: f32,
    ) -> bool {
        let is_unchanged = |(key, collider): &(&CacheKey, &NearbyCollider)| {
            collider.change_rate != ChangeRate::EveryTick
                && key.pose == collider.pose
                && key.shape.as_ptr().addr() == collider.shape_address
        };
        let unchanged =
            if self.bounds == *bounds { self.keys.iter().zip(colliders).take_while(is_unchanged).count() } else { 0 };
        let kept = self.keys[..unchanged].last().map(|key| key.end).unwrap_or_default();
        let changes = unchanged < colliders.len() || self.primitives.counts() != kept;
        if changes || unchanged < self.keys.len() {
            self.bounds = *bounds;
            self.gather_after(unchanged, world, colliders, time_left);
        }
        changes
    }

    /// Keeps the primitives of the first `unchanged` colliders, and gathers those of the rest.
    #[inline(never)]
    fn gather_after(&mut self, unchanged: usize, world: &World, colliders: &[NearbyCollider], time_left: f32) {
        self.keys.truncate(unchanged);
        let kept = self.keys.last().map(|key| key.end).unwrap_or_default();
        self.primitives.truncate(kept);
        let region = self.bounds.region.aabb();
        for (index, collider) in (0..).zip(colliders).skip(unchanged) {
            let shape = shape_of(world, collider);
            let base = collider.pose.translation - self.bounds.origin;
            let frame = ShapeFrame { base, pose: earlier_pose(collider, time_left) };
            Gatherer { primitives: &mut self.primitives, region, collider: index }.add_shape(shape, &frame);
            if collider.change_rate != ChangeRate::EveryTick {
                let end = self.primitives.counts();
                self.keys.push(CacheKey { shape: Arc::downgrade(&shape.0), pose: collider.pose, end });
            }
        }
        self.primitives.build_culls_from(kept);
    }
}

fn shape_of<'a>(world: &World<'a>, collider: &NearbyCollider) -> &'a SharedShape {
    world.queries.colliders[collider.handle].shared_shape()
}

/// A collider's pose when `time_left` of the tick remained, relative to the position that it has now.
fn earlier_pose(collider: &NearbyCollider, time_left: f32) -> Pose {
    let time_left = time_left - collider.time_at_rest;
    match collider.motion.filter(|_| time_left > 0.0).map(|motion| motion.undone(time_left)) {
        Some((offset, turn)) => Pose::from_parts(offset, turn * collider.pose.rotation),
        None => Pose::from_parts(Vec3::ZERO, collider.pose.rotation),
    }
}
