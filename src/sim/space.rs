//! Everything solid, where it is now, behind one broad phase.
//!
//! These are rapier's sets and parry's tree, but rapier never steps them: a step costs time for every collider, and
//! walkers need none. Vehicles are stepped in a world of their own, and have stand-ins here.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::DefaultQueryDispatcher;
use parry3d::shape::SharedShape;
use rapier3d::prelude::{
    Collider, ColliderBuilder, ColliderHandle, ColliderSet, QueryFilter, QueryPipeline, RigidBodyBuilder, RigidBodySet,
};

use super::{BodyId, BodyKind};

/// A moving collider's box is this much too large, in metres, so that most ticks leave the tree alone.
const SLACK: f32 = 0.25;

/// Moving a leaf only ever grows its ancestors, so the tree is rebuilt after this many moves for each leaf.
const MOVES_BETWEEN_REBUILDS: usize = 8;

/// A collider's `user_data` is its body's index, with these flags above it. That of the level is zero.
const OWNED: u128 = 1 << 32;
const NOT_A_WALL: u128 = 1 << 33;
const OFFERING: u128 = 1 << 34;

#[derive(Clone, Default)]
pub(super) struct Space {
    colliders: ColliderSet,
    /// One for each platform and vehicle. The sweep controller reads their velocities.
    movers: RigidBodySet,
    /// Where each of `movers` was when the tick began.
    earlier: Vec<Pose>,
    /// Always empty.
    no_movers: RigidBodySet,
    tree: Bvh,
    moves: usize,
    /// No point of a mover is faster than this, in m/s.
    pub fastest: f32,
}

/// The body that a collider belongs to; `None` for the level.
pub(super) fn owner(collider: &Collider) -> Option<BodyId> {
    (collider.user_data & OWNED != 0).then(|| BodyId::at(collider.user_data as u32 as usize))
}

pub(super) fn is_wall(_: ColliderHandle, collider: &Collider) -> bool {
    collider.user_data & NOT_A_WALL == 0
}

/// Whether a collider carries what stands on it.
pub(super) fn offers_reference(_: ColliderHandle, collider: &Collider) -> bool {
    collider.user_data & OFFERING != 0
}

/// Whether a collider has any say in carrying what stands on it. The level and walkers have none.
pub(super) fn is_deck(handle: ColliderHandle, collider: &Collider) -> bool {
    collider.parent().is_some() || offers_reference(handle, collider)
}

impl Space {
    /// Adds a collider, which queries see after [`Self::rebuild`].
    pub fn add(&mut self, shape: SharedShape, pose: Pose, body: Option<(BodyId, BodyKind)>) -> ColliderHandle {
        let collider = ColliderBuilder::new(shape).density(0.0);
        let Some((id, kind)) = body else { return self.colliders.insert(collider.position(pose)) };
        let owned = OWNED | id.index() as u128;
        if !matches!(kind, BodyKind::Platform | BodyKind::Vehicle) {
            return self.colliders.insert(collider.position(pose).user_data(owned | NOT_A_WALL));
        }
        self.earlier.push(pose);
        let mover = self.movers.insert(RigidBodyBuilder::kinematic_velocity_based().pose(pose));
        self.colliders.insert_with_parent(collider.user_data(owned | OFFERING), mover, &mut self.movers)
    }

    pub fn rebuild(&mut self) {
        let solid = self.colliders.iter_enabled();
        let leaves = solid.map(|(handle, collider)| (leaf(handle) as usize, collider.compute_aabb()));
        (self.tree, self.moves) = (Bvh::from_iter(BvhBuildStrategy::Binned, leaves), 0);
    }

    pub fn start_tick(&mut self) {
        if self.moves > MOVES_BETWEEN_REBUILDS * self.colliders.len() && self.colliders.len() > 2 {
            self.rebuild();
        }
    }

    pub fn has_movers(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn collider(&self, handle: ColliderHandle) -> &Collider {
        &self.colliders[handle]
    }

    /// Puts a collider at `pose`. It pushes nobody on the way.
    pub fn put(&mut self, handle: ColliderHandle, pose: Pose) {
        if *self.colliders[handle].position() != pose {
            self.colliders[handle].set_position(pose);
            self.refresh(handle);
        }
    }

    /// Moves a platform's or a vehicle's collider from `before` to `after`, during a tick of `seconds`.
    pub fn sweep(&mut self, handle: ColliderHandle, before: Pose, after: Pose, seconds: f32) {
        if let Some(parent) = self.colliders[handle].parent() {
            let turn = (after.rotation * before.rotation.inverse()).normalize();
            let the_short_way = (if turn.w < 0.0 { -turn } else { turn }).to_scaled_axis();
            let mover = &mut self.movers[parent];
            mover.set_position(after, false);
            mover.set_linvel((after.translation - before.translation) / seconds, false);
            mover.set_angvel(
                if before.rotation == after.rotation { Vec3::ZERO } else { the_short_way / seconds },
                false,
            );
            self.earlier[parent.into_raw_parts().0 as usize] = before;
        }
        self.put(handle, after);
    }

    /// Where a collider was after `share` of the tick.
    pub fn pose_at(&self, collider: &Collider, share: f32) -> Pose {
        let after = *collider.position();
        match collider.parent().filter(|_| share < 1.0) {
            Some(parent) => blend(&self.earlier[parent.into_raw_parts().0 as usize], &after, share),
            None => after,
        }
    }

    pub fn set_shape(&mut self, handle: ColliderHandle, shape: SharedShape) {
        self.colliders[handle].set_shape(shape);
        self.refresh(handle);
    }

    /// Says whether a collider carries what stands on it, and returns what was said before.
    pub fn set_offering(&mut self, handle: ColliderHandle, offering: bool) -> bool {
        let collider = &mut self.colliders[handle];
        let before = offers_reference(handle, collider);
        collider.user_data = if offering { collider.user_data | OFFERING } else { collider.user_data & !OFFERING };
        before
    }

    pub fn set_solid(&mut self, handle: ColliderHandle, solid: bool) {
        if self.colliders[handle].is_enabled() != solid {
            self.colliders[handle].set_enabled(solid);
            if solid { self.refresh(handle) } else { self.tree.remove(leaf(handle)) }
        }
    }

    pub fn queries<'a>(&'a self, filter: QueryFilter<'a>) -> QueryPipeline<'a> {
        let (bvh, bodies, colliders) = (&self.tree, &self.movers, &self.colliders);
        QueryPipeline { dispatcher: &DefaultQueryDispatcher, bvh, bodies, colliders, filter }
    }

    /// The same, with everything seeming to stand still.
    pub fn still_queries<'a>(&'a self, filter: QueryFilter<'a>) -> QueryPipeline<'a> {
        QueryPipeline { bodies: &self.no_movers, ..self.queries(filter) }
    }

    /// The level, the platforms that are solid, and the vehicles.
    pub fn walls(&self) -> QueryPipeline<'_> {
        self.queries(QueryFilter::new().predicate(&is_wall))
    }

    /// The furthest that a mover within reach of `region` has gone during a tick of `seconds`, in metres.
    pub fn fastest_near(&self, region: Aabb, filter: QueryFilter, seconds: f32) -> f32 {
        let queries = self.queries(filter);
        let near = queries.intersect_aabb_conservative(region.loosened(self.fastest * seconds));
        let movers = near.filter_map(|(_, collider)| self.movers.get(collider.parent()?));
        let speeds = movers.map(|mover| {
            mover.velocity_at_point(region.center()).length() + mover.angvel().length() * region.half_extents().length()
        });
        speeds.fold(0.0, f32::max) * seconds
    }

    fn refresh(&mut self, handle: ColliderHandle) {
        let collider = &self.colliders[handle];
        let bounds = collider.compute_aabb();
        // Parry's own margin grows the leaf but not its ancestors, which then hide it until the next refit.
        if collider.is_enabled() && !self.tree.leaf_node(leaf(handle)).is_some_and(|node| node.contains_aabb(&bounds)) {
            self.tree.insert(bounds.loosened(SLACK), leaf(handle));
            self.moves += 1;
        }
    }
}

fn leaf(handle: ColliderHandle) -> u32 {
    handle.into_raw_parts().0
}

/// The pose `share` of the way from `from` to `to`.
pub(super) fn blend(from: &Pose, to: &Pose, share: f32) -> Pose {
    let rotation = if from.rotation == to.rotation { to.rotation } else { from.rotation.slerp(to.rotation, share) };
    Pose::from_parts(from.translation + (to.translation - from.translation) * share, rotation)
}
