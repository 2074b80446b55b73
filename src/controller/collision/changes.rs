//! What has changed in rapier's broad phase, found once for all characters.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;
use parry3d::partitioning::{Bvh, BvhNode};
use parry3d::query::DefaultQueryDispatcher;
use rapier3d::prelude::{BroadPhaseBvh, ColliderSet, QueryFilter, RigidBodySet};

use super::Region;

/// With more changed boxes than this, testing them all takes a character longer than searching the broad phase.
const MAX_CHANGED_BOXES: usize = 64;

/// The last revision of any tracker. No two states of a broad phase share one, so a cache may go from world to world.
static LAST_REVISION: AtomicU64 = AtomicU64::new(0);

/// Finds what has changed in a rapier world, so that each character need not search it on every tick.
///
/// It is optional, and the results are the same to the bit. It pays where many characters that are not solid walk among
/// many colliders that mostly stand still. An update looks at every collider's box, so a game that does not step rapier
/// on every tick should keep its [`Changes`] until it does.
///
/// ```
/// use surefoot::controller::sweep::{Cache, ChangeTracker, SweepController, World};
/// use surefoot::controller::{Command, Settings};
/// use surefoot::rapier3d::prelude::*;
///
/// let mut physics = PhysicsWorld::new();
/// physics.insert_collider(ColliderBuilder::cuboid(9.0, 0.5, 9.0).translation(Vector::NEG_Y * 0.5), None);
/// physics.step();
/// let (controller, mut cache) = (SweepController::new(Settings::default())?, Cache::default());
/// let mut state = controller.spawn(&World::new(physics.query_pipeline()), &mut cache, Vector::ZERO)?;
///
/// let mut tracker = ChangeTracker::default();
/// for _ in 0..60 {
///     physics.step();
///     let changes = tracker.update(&physics.broad_phase);
///     let world = World::new(physics.query_pipeline()).with_changes(changes);
///     controller.tick(&world, &mut cache, &mut state, &Command::walking([3.0, 0.0, 0.0]), 1.0 / 60.0)?;
/// }
/// assert!((state.feet().x - 3.0).abs() < 0.001);
/// # Ok::<(), surefoot::controller::InputError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ChangeTracker {
    /// The box of each leaf of the broad phase, by its index. Where there is none, the box holds nothing.
    leaves: Vec<Aabb>,
    /// The address of the broad phase's tree.
    tree: usize,
    revision: u64,
    previous_revision: u64,
    /// Where leaves have come or gone between those two revisions.
    changed: Vec<Region>,
}

/// What [`ChangeTracker::update`] found. It borrows the broad phase, so it cannot be out of date:
///
/// ```compile_fail,E0502
/// # use surefoot::controller::sweep::{ChangeTracker, World};
/// # let (mut physics, mut tracker) = (surefoot::rapier3d::prelude::PhysicsWorld::new(), ChangeTracker::default());
/// let changes = tracker.update(&physics.broad_phase);
/// physics.step();
/// let world = World::new(physics.query_pipeline()).with_changes(changes);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Changes<'a> {
    tracker: &'a ChangeTracker,
    broad_phase: PhantomData<&'a BroadPhaseBvh>,
}

impl ChangeTracker {
    /// Compares `broad_phase` with the one of the last update. Call it after rapier has stepped.
    pub fn update<'a>(&'a mut self, broad_phase: &'a BroadPhaseBvh) -> Changes<'a> {
        // A query pipeline is the only way to the tree.
        let (bodies, colliders) = (RigidBodySet::new(), ColliderSet::new());
        let tree = broad_phase.as_query_pipeline(&DefaultQueryDispatcher, &bodies, &colliders, QueryFilter::new()).bvh;
        self.tree = address_of(tree);
        self.compare(tree);
        Changes { tracker: self, broad_phase: PhantomData }
    }

    /// Brings `leaves` up to date, and starts a new revision if any has changed.
    fn compare(&mut self, tree: &Bvh) {
        // The changes of the last revision stay until there is a new one.
        let known = self.changed.len();
        let found = self.compare_from(0, tree);
        if found != tree.leaf_count() {
            let first = self.leaves.len();
            let count = tree.leaves(|_| true).fold(first, |count, leaf| count.max(leaf as usize + 1));
            self.leaves.resize(count, Aabb::new_invalid());
            self.compare_from(first, tree);
        }
        if self.changed.len() > known || self.revision == 0 {
            self.changed.drain(..known);
            self.previous_revision = self.revision;
            self.revision = LAST_REVISION.fetch_add(1, Ordering::Relaxed) + 1;
        }
    }

    /// Compares the leaves from the index `first` on, and returns how many of them there are.
    fn compare_from(&mut self, first: usize, tree: &Bvh) -> u32 {
        let mut found = 0;
        for (leaf, old) in (first as u32..).zip(&mut self.leaves[first..]) {
            match tree.leaf_node(leaf) {
                Some(node) if has_same_bits(&node.aabb(), old) => found += 1,
                None if *old == Aabb::new_invalid() => {}
                node => {
                    std::hint::cold_path();
                    found += u32::from(node.is_some());
                    let new = node.map_or_else(Aabb::new_invalid, BvhNode::aabb);
                    self.changed.extend([Region::from(std::mem::replace(old, new)), Region::from(new)]);
                }
            }
        }
        found
    }
}

impl Changes<'_> {
    pub(super) fn are_of(&self, tree: &Bvh) -> bool {
        self.tracker.tree == address_of(tree)
    }

    #[inline]
    pub(super) fn revision(&self) -> u64 {
        self.tracker.revision
    }

    /// Whether the leaves in `region` are just as they were at `revision`.
    #[inline(always)]
    pub(super) fn spare(&self, region: &Region, revision: u64) -> bool {
        let ChangeTracker { previous_revision, changed, .. } = self.tracker;
        revision == self.revision()
            || (revision != 0
                && revision == *previous_revision
                && changed.len() <= MAX_CHANGED_BOXES
                && !changed.iter().any(|changed| changed.intersects(region)))
    }
}

/// `a == b` with one branch in place of six.
#[inline(always)]
fn has_same_bits(a: &Aabb, b: &Aabb) -> bool {
    let pair = |corner: Vec3| u64::from(corner.x.to_bits()) | u64::from(corner.y.to_bits()) << 32;
    let difference = |a: Vec3, b: Vec3| (pair(a) ^ pair(b)) | u64::from(a.z.to_bits() ^ b.z.to_bits());
    difference(a.mins, b.mins) | difference(a.maxs, b.maxs) == 0
}

fn address_of(tree: &Bvh) -> usize {
    std::ptr::from_ref(tree).addr()
}
