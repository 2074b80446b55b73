//! A record of the colliders around a character, to tell later whether any has come, gone or changed.

use std::sync::{Arc, Weak};

use parry3d::math::Pose;
use parry3d::shape::Shape;
use rapier3d::prelude::{Collider, ColliderHandle};

use super::collider::{ChangeRate, stands_still};
use super::leaves::visit_broad_phase;
use super::search::search_box;
use super::{Nearby, Region, World};

/// Every solid collider that a move could have met.
#[derive(Default)]
pub struct ColliderList {
    region: Region,
    seconds: f32,
    entries: Vec<Entry>,
}

/// All that a search reads of a collider that stands still.
struct Entry {
    handle: ColliderHandle,
    leaf: Region,
    pose: Pose,
    has_body: bool,
    /// While this lives, no other shape can have the same address.
    shape: Weak<dyn Shape>,
}

impl ColliderList {
    /// Lists the colliders in the bounds of `nearby`. False if the last move may have depended on more than the list holds.
    pub fn fill(&mut self, world: &World, nearby: &Nearby) -> bool {
        self.region = search_box(&nearby.bounds, nearby.view.basis, &nearby.tick);
        self.seconds = nearby.tick.seconds;
        self.entries.clear();
        all_still(world, &self.region, self.seconds, |handle, collider, leaf| {
            let (pose, has_body) = (*collider.position(), collider.parent().is_some());
            self.entries.push(Entry {
                handle,
                leaf,
                pose,
                has_body,
                shape: Arc::downgrade(&collider.shared_shape().0),
            });
            true
        })
    }

    /// Whether `world` has just the same colliders there.
    pub fn is_current(&self, world: &World) -> bool {
        let mut entries = self.entries.iter();
        let is_next = |handle, collider: &Collider, leaf| {
            entries.next().is_some_and(|entry| {
                (entry.handle, entry.leaf, &entry.pose) == (handle, leaf, collider.position())
                    && entry.has_body == collider.parent().is_some()
                    && std::ptr::addr_eq(entry.shape.as_ptr(), Arc::as_ptr(&collider.shared_shape().0))
            })
        };
        all_still(world, &self.region, self.seconds, is_next) && entries.next().is_none()
    }
}

impl Nearby {
    /// Whether the last move kept within its bounds, and met nothing that changes on every tick.
    #[inline]
    pub fn is_settled(&self) -> bool {
        !self.has_new_bounds && self.change_rate != ChangeRate::EveryTick
    }
}

/// Whether each solid collider in `region` stands still, is not one-way, and passes `test`, which also gets its leaf's box.
fn all_still(
    world: &World,
    region: &Region,
    seconds: f32,
    mut test: impl FnMut(ColliderHandle, &Collider, Region) -> bool,
) -> bool {
    let mut all = true;
    visit_broad_phase(world, region, |leaf, bounds| {
        if let Some((collider, handle)) = world.solid_leaf(leaf) {
            all = all && stands_still(world, handle, collider, seconds) && test(handle, collider, bounds);
        }
    });
    all
}
