//! The search of rapier's broad phase, and the leaves that a character keeps from it.

use parry3d::math::Vec3;
use parry3d::partitioning::{Bvh, TraversalAction};

use super::{Region, World};

/// Rapier makes a leaf larger than its collider by up to this, in metres. Until its next step, that margin may stick out
/// of the leaf's ancestors, where a search would miss it.
const LEAF_MARGIN: f32 = 0.25;

/// The leaves of the broad phase that are in one box. They outlast a tick only in a world that says what has changed.
#[derive(Default)]
pub struct Leaves {
    region: Region,
    revision: u64,
    /// Each with its box.
    pub list: Vec<(u32, Region)>,
}

impl Leaves {
    /// Lists at least the leaves that intersect `region`. `ahead` gives a larger box, in which later searches are likely.
    #[inline(always)]
    pub fn find(&mut self, world: &World, region: &Region, ahead: impl FnOnce() -> Region) {
        let Some(changes) = world.changes else {
            self.revision = 0;
            return self.search(world, region);
        };
        if !self.region.contains(region) || !changes.spare(&self.region, self.revision) {
            self.region = ahead().merged(region);
            self.search(world, &{ self.region });
        }
        self.revision = changes.revision();
    }

    #[inline(never)]
    fn search(&mut self, world: &World, region: &Region) {
        self.list.clear();
        visit_broad_phase(
            world,
            region,
            #[inline(always)]
            |leaf, bounds| self.list.push((leaf, bounds)),
        );
    }
}

/// Visits every leaf of the broad phase that intersects `region`, whatever the shape of the tree above it.
#[inline(always)]
pub fn visit_broad_phase(world: &World, region: &Region, mut visit: impl FnMut(u32, Region)) {
    visit_leaves(
        world.queries.bvh,
        &region.grown(Vec3::splat(LEAF_MARGIN)),
        #[inline(always)]
        |leaf, bounds| {
            if bounds.intersects(region) {
                visit(leaf, bounds);
            }
        },
    );
}

/// Visits the leaves of `tree` that intersect `region`. Parry's own `intersect_aabb` costs a call for every node.
#[inline]
pub fn visit_leaves(tree: &Bvh, region: &Region, mut visit: impl FnMut(u32, Region)) {
    let region = *region;
    tree.traverse_indexed(
        None,
        #[inline(always)]
        |node, _| {
            if !region.intersects(&node.aabb().into()) {
                return TraversalAction::Prune;
            }
            if let Some(leaf) = node.leaf_data() {
                visit(leaf, node.aabb().into());
            }
            TraversalAction::Continue
        },
    );
}
