//! Finds the colliders around a character, in a fixed order. On most ticks they are those of the last.

use parry3d::math::Vec3;
use rapier3d::prelude::{Collider, ColliderHandle};

use super::collider::ChangeRate;
use super::{Basis, CacheBounds, Nearby, NearbyCollider, Region, TickInfo, World};

impl Nearby {
    /// Lists the colliders in `region`, which is relative to `origin`. True if they stand still, and are just those that were listed before.
    #[inline(always)]
    pub(super) fn find_colliders(&mut self, world: &World, region: Region, origin: Vec3) -> bool {
        self.searched = region;
        let near = self.view.basis.box_to_world(region).shifted(origin).padded();
        let wide = near.grown(Vec3::splat(self.tick.max_body_travel));
        self.leaves.find(world, &wide, || search_box(&self.bounds, self.view.basis, &self.tick));
        let is_same = self.change_rate != ChangeRate::EveryTick && self.has_listed(world, &near, &wide);
        if !is_same {
            self.list_colliders(world, &near, &wide);
        }
        is_same
    }

    /// Whether the leaves that were found have just the colliders that are listed, and those still stand as they did.
    #[inline(always)]
    fn has_listed(&self, world: &World, near: &Region, wide: &Region) -> bool {
        let mut count = 0;
        for (leaf, bounds) in &self.leaves.list {
            if let Some(found) = self.candidate(world, *leaf, bounds, near, wide) {
                match self.colliders.iter().find(|listed| listed.handle == found.1) {
                    Some(listed) if listed.is_still(world, found.0, &self.tick) => count += 1,
                    _ => return false,
                }
            }
        }
        count == self.colliders.len() && self.moving_ground.is_none() && world.neighbours.is_empty()
    }

    #[inline(never)]
    fn list_colliders(&mut self, world: &World, near: &Region, wide: &Region) {
        self.colliders.clear();
        for (leaf, bounds) in &self.leaves.list {
            if let Some(found) = self.candidate(world, *leaf, bounds, near, wide)
                && let Some(collider) = NearbyCollider::new(world, found, &self.tick, &self.moving_ground, near)
            {
                self.colliders.push(collider);
            }
        }
        self.colliders.extend(world.neighbours.iter().map(NearbyCollider::of_neighbour));
        self.colliders.sort_unstable_by_key(|collider| (collider.change_rate, collider.handle.into_raw_parts().0));
        self.change_rate = self.colliders.last().map(|collider| collider.change_rate).unwrap_or_default();
    }

    /// The collider of a leaf, if it is solid and may be in `near` during the tick. Any that may has its leaf in `wide`.
    #[inline(always)]
    fn candidate<'a>(
        &self,
        world: &World<'a>,
        leaf: u32,
        bounds: &Region,
        near: &Region,
        wide: &Region,
    ) -> Option<(&'a Collider, ColliderHandle)> {
        if bounds.intersects(near) {
            return world.solid_leaf(leaf);
        }
        // Only a collider on a body can have passed through the region and left it again.
        let may_move = !world.queries.bodies.is_empty() || self.moving_ground.is_some();
        let found = (may_move && bounds.intersects(wide)).then(|| world.solid_leaf(leaf))?;
        found.filter(|(collider, _)| collider.parent().is_some() || self.moving_ground.is_some())
    }
}

/// A box in the world that holds every search of the broad phase that is made inside `bounds`.
pub fn search_box(bounds: &CacheBounds, basis: Basis, tick: &TickInfo) -> Region {
    basis.box_to_world(bounds.region).shifted(bounds.origin).padded().grown(Vec3::splat(tick.max_body_travel)).padded()
}
