//! Everything solid, where it is now, behind one broad phase.
//!
//! These are rapier's sets and parry's tree, but rapier never steps them: a step costs time for every collider, and
//! walkers need none. Vehicles are stepped in a world of their own, and have kinematic proxies here.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::DefaultQueryDispatcher;
use parry3d::shape::SharedShape;
use rapier3d::prelude::{
    Collider, ColliderBuilder, ColliderHandle, ColliderSet, QueryFilter, QueryPipeline, RigidBodyBuilder, RigidBodySet,
};

use crate::sim::{BodyId, BodyKind};

/// A moving collider's box is this much too large, in metres, so that most ticks leave the tree alone.
const SLACK: f32 = 0.25;

/// Moving a leaf only ever grows its ancestors, so the tree is rebuilt after this many moves for each leaf.
const MOVES_BETWEEN_REBUILDS: usize = 8;

/// A collider's `user_data` is its body's index, with these flags above it. That of the level is zero.
const OWNED: u128 = 1 << 32;
const NOT_A_WALL: u128 = 1 << 33;
const OFFERING: u128 = 1 << 34;

#[derive(Clone, Default)]
pub struct Space {
    colliders: ColliderSet,
    /// One for each platform and vehicle. The sweep controller reads their velocities.
    kinematics: RigidBodySet,
    /// Where each of `kinematics` was when the tick began.
    start_poses: Vec<Pose>,
    /// Always empty.
    no_bodies: RigidBodySet,
    tree: Bvh,
    moves: usize,
    /// No point of a platform or a vehicle is faster than this, in m/s.
    pub max_speed: f32,
}

/// The body that a collider belongs to; `None` for the level.
pub fn owner(collider: &Collider) -> Option<BodyId> {
    (collider.user_data & OWNED != 0).then(|| BodyId::at(collider.user_data as u32 as usize))
}

/// Whether a collider is the level, a platform or a vehicle.
pub fn is_wall(_: ColliderHandle, collider: &Collider) -> bool {
    collider.user_data & NOT_A_WALL == 0
}

/// Whether a collider carries what stands on it.
pub fn offers_reference(_: ColliderHandle, collider: &Collider) -> bool {
    collider.user_data & OFFERING != 0
}

/// Whether a collider may carry what stands on it: a platform, a vehicle, or an item that lies on one.
pub fn is_deck(handle: ColliderHandle, collider: &Collider) -> bool {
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
        self.start_poses.push(pose);
        let parent = self.kinematics.insert(RigidBodyBuilder::kinematic_velocity_based().pose(pose));
        self.colliders.insert_with_parent(collider.user_data(owned | OFFERING), parent, &mut self.kinematics)
    }

    pub fn rebuild(&mut self) {
        let solid = self.colliders.iter_enabled();
        let leaves = solid.map(|(handle, collider)| (leaf(handle) as usize, collider.compute_aabb()));
        self.tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
        self.moves = 0;
    }

    pub fn start_tick(&mut self) {
        if self.moves > MOVES_BETWEEN_REBUILDS * self.colliders.len() && self.colliders.len() > 2 {
            self.rebuild();
        }
    }

    pub fn has_kinematics(&self) -> bool {
        !self.start_poses.is_empty()
    }

    /// For a handle from a controller's state, which may have been read from a snapshot.
    pub fn get(&self, handle: ColliderHandle) -> Option<&Collider> {
        self.colliders.get(handle)
    }

    pub fn collider(&self, handle: ColliderHandle) -> &Collider {
        &self.colliders[handle]
    }

    /// Puts a collider at `pose`. It pushes nobody on the way.
    pub fn set_pose(&mut self, handle: ColliderHandle, pose: Pose) {
        if *self.colliders[handle].position() != pose {
            self.colliders[handle].set_position(pose);
            self.refresh(handle);
        }
    }

    /// Moves a platform's or a vehicle's collider from `before` to `after`, during a tick of `seconds`.
    pub fn move_kinematic(&mut self, handle: ColliderHandle, before: Pose, after: Pose, seconds: f32) {
        if let Some(parent) = self.colliders[handle].parent() {
            let turn = (after.rotation * before.rotation.inverse()).normalize();
            let shortest = (if turn.w < 0.0 { -turn } else { turn }).to_scaled_axis();
            let body = &mut self.kinematics[parent];
            body.set_position(after, false);
            body.set_linvel((after.translation - before.translation) / seconds, false);
            body.set_angvel(if before.rotation == after.rotation { Vec3::ZERO } else { shortest / seconds }, false);
            self.start_poses[parent.into_raw_parts().0 as usize] = before;
        }
        self.set_pose(handle, after);
    }

    /// Where a collider was after `fraction` of the tick.
    pub fn pose_at(&self, collider: &Collider, fraction: f32) -> Pose {
        let after = *collider.position();
        match collider.parent().filter(|_| fraction < 1.0) {
            Some(parent) => interpolate(&self.start_poses[parent.into_raw_parts().0 as usize], &after, fraction),
            None => after,
        }
    }

    pub fn set_shape(&mut self, handle: ColliderHandle, shape: SharedShape) {
        self.colliders[handle].set_shape(shape);
        self.refresh(handle);
    }

    /// Sets whether a collider carries what stands on it, and returns the old value.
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
        let (bvh, bodies, colliders) = (&self.tree, &self.kinematics, &self.colliders);
        QueryPipeline { dispatcher: &DefaultQueryDispatcher, bvh, bodies, colliders, filter }
    }

    /// The same, without the velocities of platforms and vehicles.
    pub fn still_queries<'a>(&'a self, filter: QueryFilter<'a>) -> QueryPipeline<'a> {
        QueryPipeline { bodies: &self.no_bodies, ..self.queries(filter) }
    }

    /// The level, the platforms that are solid, and the vehicles.
    pub fn walls(&self) -> QueryPipeline<'_> {
        self.queries(QueryFilter::new().predicate(&is_wall))
    }

    /// The furthest that a platform or a vehicle within reach of `region` has gone during a tick of `seconds`, in metres.
    pub fn max_travel_near(&self, region: Aabb, filter: QueryFilter, seconds: f32) -> f32 {
        let queries = self.queries(filter);
        let near = queries.intersect_aabb_conservative(region.loosened(self.max_speed * seconds));
        let kinematics = near.filter_map(|(_, collider)| self.kinematics.get(collider.parent()?));
        let speeds = kinematics.map(|body| {
            body.velocity_at_point(region.center()).length() + body.angvel().length() * region.half_extents().length()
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

/// The pose at `fraction` of the way from `from` to `to`.
pub fn interpolate(from: &Pose, to: &Pose, fraction: f32) -> Pose {
    let rotation = if from.rotation == to.rotation { to.rotation } else { from.rotation.slerp(to.rotation, fraction) };
    Pose::from_parts(from.translation + (to.translation - from.translation) * fraction, rotation)
}
