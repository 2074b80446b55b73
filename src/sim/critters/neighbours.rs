//! Finds who may meet whom, with a tree of the boxes round the critters' paths.

use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use super::critter::Critter;

/// How many steps a tree is refitted for before it is built afresh. Its branches spread as critters mix.
const TREE_LIFE: u32 = 12;

/// A critter looks no further once this many are sunk deep in it. Only a heap that a scene lists at one spot has so
/// many, and without a limit it would cost the square of their number.
const HEAP: usize = 16;

#[derive(Clone, Default)]
pub struct Neighbours {
    tree: Bvh,
    steps_left: u32,
}

impl Neighbours {
    /// The critters have new indices.
    pub fn forget(&mut self) {
        self.steps_left = 0;
    }

    /// Starts a step, with a box for each critter.
    pub fn refresh(&mut self, boxes: &[Aabb]) {
        if self.steps_left == 0 {
            *self = Self { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, boxes), steps_left: TREE_LIFE };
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

    /// Replaces `found` with the living others whose boxes meet `bounds`, in order.
    pub fn find(&self, critters: &[Critter], index: usize, bounds: &Aabb, found: &mut Vec<usize>) {
        found.clear();
        let (critter, mut sunk) = (&critters[index], 0);
        for other_index in self.tree.intersect_aabb(bounds).map(|leaf| leaf as usize) {
            let other = &critters[other_index];
            if other_index == index || !other.is_alive() {
                continue;
            }
            found.push(other_index);
            if found.len() > HEAP && 2.0 * other.radius > critter.radius {
                sunk += usize::from(critter.gap_to(other, critter.path.since).0 < -critter.radius / 4.0);
                if sunk == HEAP {
                    break;
                }
            }
        }
        found.sort_unstable();
    }
}
