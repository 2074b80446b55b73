//! The broad phase: finds the pairs that may touch, with a BVH of the boxes around the critters' paths.

use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

use super::critter::Critter;

/// How many steps a tree is refitted for before it is built afresh. Its branches spread as critters mix.
const REBUILD_INTERVAL: u32 = 12;

/// A search stops once this many critters overlap its critter deeply. Only a heap that a scene lists at one spot has so
/// many, and without a limit it would cost the square of their number.
const MAX_DEEP_OVERLAPS: usize = 16;

#[derive(Clone, Default)]
pub struct BroadPhase {
    tree: Bvh,
    steps_left: u32,
    /// Whether a full search has found no heap since critters were last added or removed.
    is_sparse: bool,
    /// Whether a search may stop early during this step. What it then finds depends on the shape of the tree, so the
    /// tree is built afresh for such a step.
    limits_searches: bool,
}

impl BroadPhase {
    /// With no tree yet. `is_sparse` is all of its past that decides what it finds.
    pub fn new(is_sparse: bool) -> Self {
        Self { is_sparse, ..Self::default() }
    }

    pub fn is_sparse(&self) -> bool {
        self.is_sparse
    }

    /// The critters have new indices.
    pub fn forget(&mut self) {
        self.is_sparse = false;
    }

    /// Starts a step, with a box for each critter.
    pub fn refresh(&mut self, boxes: &[Aabb]) {
        self.limits_searches = !self.is_sparse;
        if self.steps_left == 0 || self.limits_searches {
            self.tree = Bvh::from_leaves(BvhBuildStrategy::Binned, boxes);
            self.steps_left = REBUILD_INTERVAL;
        } else {
            for (index, bounds) in boxes.iter().enumerate() {
                self.tree.insert_or_update_partially(*bounds, index as u32, 0.0);
            }
            self.tree.refit_without_opt();
        }
        self.steps_left -= 1;
    }

    pub fn update(&mut self, index: usize, bounds: Aabb) {
        self.tree.insert(bounds, index as u32);
    }

    /// The living pairs whose `boxes` meet, each once, in order.
    pub fn pairs(&mut self, critters: &[Critter], boxes: &[Aabb]) -> Vec<(usize, usize)> {
        let mut pairs = Vec::new();
        if self.is_sparse {
            // Several times as fast as a query for each, but it cannot be cut short.
            self.tree.traverse_bvtt_single_tree::<false>(&mut BvhWorkspace::default(), &mut |a, b| {
                pairs.push((a.min(b) as usize, a.max(b) as usize));
            });
            pairs.sort_unstable();
        } else {
            let mut found = Vec::new();
            self.is_sparse = true;
            for (index, bounds) in boxes.iter().enumerate() {
                self.is_sparse &= self.find(critters, index, bounds, &mut found);
                pairs.extend(found.iter().filter(|&&other| other > index).map(|&other| (index, other)));
            }
        }
        pairs.retain(|&(first, second)| critters[first].is_alive() && critters[second].is_alive());
        pairs
    }

    /// Replaces `found` with the living others whose boxes meet `bounds`, in order. False if a heap cut it short.
    pub fn find(&self, critters: &[Critter], index: usize, bounds: &Aabb, found: &mut Vec<usize>) -> bool {
        found.clear();
        let (critter, mut deep_overlaps) = (&critters[index], 0);
        for other_index in self.tree.intersect_aabb(bounds).map(|leaf| leaf as usize) {
            let other = &critters[other_index];
            if other_index == index || !other.is_alive() {
                continue;
            }
            found.push(other_index);
            if self.limits_searches && found.len() > MAX_DEEP_OVERLAPS && 2.0 * other.radius > critter.radius {
                deep_overlaps += usize::from(critter.gap_to(other, critter.path.since).0 < -critter.radius / 4.0);
                if deep_overlaps == MAX_DEEP_OVERLAPS {
                    break;
                }
            }
        }
        found.sort_unstable();
        deep_overlaps < MAX_DEEP_OVERLAPS
    }
}
