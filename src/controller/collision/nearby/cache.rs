//! Keeps the primitives from tick to tick, and gathers again only those whose collider has changed.

use std::sync::{Arc, Weak};

use parry3d::math::{Pose, Vec3};
use parry3d::shape::{Shape, SharedShape};

use super::collider::{ChangeRate, NearbyCollider};
use super::gather::{Gatherer, ShapeFrame};
use super::primitives::{Counts, Primitives};
use super::{Basis, CacheBounds, Capsule, World, one_way};

/// Everything that the primitives of one collider were made from.
struct CacheKey {
    /// While this lives, no other shape can have the same address, and rapier must copy the shape to change it.
    shape: Weak<dyn Shape>,
    pose: Pose,
    /// Where the collider's primitives end.
    end: Counts,
}

/// From where, and at what moment, the primitives are seen.
#[derive(Clone, Copy, Default)]
pub struct Viewpoint {
    pub basis: Basis,
    /// The primitives of moving colliders are where they were this fraction of a tick before its end.
    pub time_left: f32,
    /// The character, if a one-way collider is near.
    pub stance: Option<Stance>,
}

/// What decides which parts of a one-way collider are solid.
#[derive(Clone, Copy, PartialEq)]
pub struct Stance {
    /// In the cache's frame.
    pub capsule: Capsule,
    pub slope_cosine: f32,
    /// The fraction of the tick by which moving colliders are ahead of the capsule.
    pub lag: f32,
}

/// The primitives inside one [`CacheBounds`]. They depend on the bounds, the viewpoint and the colliders alone, never on
/// what was cached before.
#[derive(Default)]
pub struct PrimitiveCache {
    pub primitives: Primitives,
    bounds: CacheBounds,
    basis: Basis,
    /// One for each collider, up to the first that changes on every tick.
    keys: Vec<CacheKey>,
}

impl PrimitiveCache {
    #[inline(always)]
    pub fn is_for(&self, bounds: &CacheBounds, basis: Basis) -> bool {
        self.bounds == *bounds && self.basis == basis
    }

    /// Caches the primitives of `colliders` inside `bounds`.
    ///
    /// False if just those were cached already.
    #[inline(always)]
    pub fn update(
        &mut self,
        world: &World,
        colliders: &[NearbyCollider],
        bounds: &CacheBounds,
        view: &Viewpoint,
    ) -> bool {
        let is_unchanged = |(key, collider): (&CacheKey, &NearbyCollider)| {
            collider.change_rate != ChangeRate::EveryTick
                && key.pose == collider.pose
                && key.shape.as_ptr().addr() == collider.shape_address
        };
        let is_same_place = self.is_for(bounds, view.basis);
        let mut unchanged = 0;
        for pair in self.keys.iter().zip(colliders) {
            if !is_same_place || !is_unchanged(pair) {
                break;
            }
            unchanged += 1;
        }
        let kept = self.keys[..unchanged].last().map(|key| key.end).unwrap_or_default();
        let changes = unchanged < colliders.len() || self.primitives.counts() != kept;
        if changes || !is_same_place || unchanged < self.keys.len() {
            self.bounds = *bounds;
            self.basis = view.basis;
            self.gather_after(unchanged, world, colliders, view);
        }
        changes
    }

    /// Keeps the primitives of the first `unchanged` colliders, and gathers those of the rest.
    #[inline(never)]
    fn gather_after(&mut self, unchanged: usize, world: &World, colliders: &[NearbyCollider], view: &Viewpoint) {
        let kept = self.keys[..unchanged].last().map(|key| key.end).unwrap_or_default();
        let (mut key_count, mut lasting) = (unchanged, kept);
        self.primitives.truncate(kept);
        let region = view.basis.box_to_world(self.bounds.region).aabb();
        for (index, collider) in (0..).zip(colliders).skip(unchanged) {
            let shape = shape_of(world, collider);
            let base = collider.pose.translation - self.bounds.origin;
            let frame = ShapeFrame { base, pose: earlier_pose(collider, view.time_left) };
            let start = self.primitives.counts();
            Gatherer { primitives: &mut self.primitives, region, collider: index }.add_shape(shape, &frame);
            if view.basis.is_turned() {
                self.primitives.turn_after(start, &view.basis);
            }
            if collider.is_one_way {
                one_way::keep_underfoot(&mut self.primitives, start, collider, view, base);
            }
            if collider.change_rate != ChangeRate::EveryTick {
                key_count += 1;
                lasting = self.primitives.counts();
                self.set_key(index as usize, shape, collider.pose);
            }
        }
        self.keys.truncate(key_count);
        self.primitives.finish(kept, lasting, &self.bounds.region);
    }

    /// Records what the primitives that were added last were made from.
    fn set_key(&mut self, index: usize, shape: &SharedShape, pose: Pose) {
        let end = self.primitives.counts();
        match self.keys.get_mut(index) {
            // Counting references to the floor's shape would make the threads of a crowd wait for each other.
            Some(key) if std::ptr::addr_eq(key.shape.as_ptr(), Arc::as_ptr(&shape.0)) => {
                key.pose = pose;
                key.end = end;
            }
            _ => {
                self.keys.truncate(index);
                self.keys.push(CacheKey { shape: Arc::downgrade(&shape.0), pose, end });
            }
        }
    }
}

fn shape_of<'a>(world: &World<'a>, collider: &NearbyCollider) -> &'a SharedShape {
    world.queries.colliders[collider.alike].shared_shape()
}

/// A collider's pose when `time_left` of the tick remained, relative to the position that it has now.
fn earlier_pose(collider: &NearbyCollider, time_left: f32) -> Pose {
    let time_left = time_left - collider.time_at_rest;
    match collider.motion.filter(|_| time_left > 0.0).map(|motion| motion.undone(time_left)) {
        Some((offset, turn)) => Pose::from_parts(offset, turn * collider.pose.rotation),
        None => Pose::from_parts(Vec3::ZERO, collider.pose.rotation),
    }
}
