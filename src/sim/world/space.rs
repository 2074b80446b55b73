//! Everything solid, where it is now, behind one broad phase.
//!
//! These are rapier's sets and parry's tree, but rapier never steps them: a step costs time for every collider, and
//! walkers need none. Vehicles are stepped in a world of their own, and have kinematic proxies here.
//!
//! The shape of the tree depends on its history, and a restored snapshot has another history. So that shape must decide
//! nothing: each leaf's box depends on its collider alone, and whoever reads the tree breaks ties by collider handle.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vec3};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{DefaultQueryDispatcher, Ray, RayIntersection};
use parry3d::shape::SharedShape;
use rapier3d::prelude::{
    Collider, ColliderBuilder, ColliderHandle, ColliderSet, QueryFilter, QueryPipeline, RigidBodyBuilder, RigidBodySet,
};

use super::tags::Tags;
use crate::sim::{BodyId, BodyKind};

/// The box of a body's leaf goes by a grid of this spacing, in metres, so that most ticks leave the tree alone.
const LEAF_GRID: f32 = 0.5;

/// Adding this to an `f32` and taking it away again rounds it to a whole number, faster than `round` does.
const ROUNDER: f32 = (3 << 22) as f32;

/// Moving a leaf only ever grows its ancestors, so the tree is rebuilt after this many moves for each leaf.
const MOVES_BETWEEN_REBUILDS: usize = 8;

/// A collider's `user_data` is its body's index, with these flags above it. That of the level is zero.
const OWNED: u128 = 1 << 32;
const NOT_A_WALL: u128 = 1 << 33;
const OFFERING: u128 = 1 << 34;
const WALKER: u128 = 1 << 35;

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
    /// The same without the walkers, once a crowd has asked for it.
    scenery: Option<Bvh>,
    moves: usize,
    /// No point of a platform or a vehicle is faster than this, in m/s.
    pub max_speed: f32,
    pub tags: Tags,
}

/// A [`Space`] whose queries see no walker.
#[derive(Clone, Copy)]
pub struct WithoutWalkers<'a> {
    pub space: &'a Space,
    tree: &'a Bvh,
}

impl<'a> WithoutWalkers<'a> {
    pub fn queries(&self) -> QueryPipeline<'a> {
        QueryPipeline { bvh: self.tree, ..self.space.queries(QueryFilter::new()) }
    }
}

fn is_walker(collider: &Collider) -> bool {
    collider.user_data & WALKER != 0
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
        let owned = OWNED | id.index() as u128 | if kind == BodyKind::Walker { WALKER } else { 0 };
        if !matches!(kind, BodyKind::Platform | BodyKind::Vehicle) {
            return self.colliders.insert(collider.position(pose).user_data(owned | NOT_A_WALL));
        }
        self.start_poses.push(pose);
        let parent = self.kinematics.insert(RigidBodyBuilder::kinematic_velocity_based().pose(pose));
        self.colliders.insert_with_parent(collider.user_data(owned | OFFERING), parent, &mut self.kinematics)
    }

    /// Adds the sensor of a volume, which no query sees. `pose` is in the world, or else on the collider of a `platform`.
    pub fn add_sensor(&mut self, shape: SharedShape, pose: Pose, platform: Option<ColliderHandle>) -> ColliderHandle {
        let sensor = ColliderBuilder::new(shape).density(0.0).sensor(true).position(pose);
        let platform = platform.map(|handle| &self.colliders[handle]);
        match platform.and_then(|platform| Some((platform.parent()?, platform.user_data))) {
            Some((body, flags)) => {
                self.colliders.insert_with_parent(sensor.user_data(flags), body, &mut self.kinematics)
            }
            None => self.colliders.insert(sensor),
        }
    }

    /// A collider, and then the sensors that are on it.
    fn part(&self, handle: ColliderHandle, index: usize) -> Option<ColliderHandle> {
        match self.colliders[handle].parent() {
            Some(body) => self.kinematics[body].colliders().get(index).copied(),
            None => (index == 0).then_some(handle),
        }
    }

    pub fn rebuild(&mut self) {
        self.tree = self.tree_of(|_| true);
        self.scenery = None;
        self.moves = 0;
    }

    fn tree_of(&self, is_wanted: impl Fn(&Collider) -> bool) -> Bvh {
        let wanted = self.colliders.iter_enabled().filter(|(_, collider)| is_wanted(collider));
        build_tree(wanted.map(|(handle, collider)| (leaf(handle) as usize, leaf_box(collider))).collect())
    }

    /// Queries that see no walker, for a crowd, which has a quicker way to find those.
    pub fn without_walkers(&mut self) -> WithoutWalkers<'_> {
        if self.scenery.is_none() {
            self.scenery = Some(self.tree_of(|collider| !is_walker(collider)));
        }
        WithoutWalkers { space: self, tree: self.scenery.as_ref().unwrap_or(&self.tree) }
    }

    pub fn start_tick(&mut self) {
        if self.moves > MOVES_BETWEEN_REBUILDS * self.colliders.len() {
            self.rebuild();
        }
    }

    pub fn has_kinematics(&self) -> bool {
        !self.start_poses.is_empty()
    }

    /// The colliders of the platforms and vehicles that are solid.
    pub fn kinematics(&self) -> impl Iterator<Item = &Collider> {
        let all = self.kinematics.iter().flat_map(|(_, body)| body.colliders()).map(|&handle| self.collider(handle));
        all.filter(|collider| collider.is_enabled() && !collider.is_sensor())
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
        let collider = &mut self.colliders[handle];
        let old = *collider.position();
        collider.set_position(pose);
        if old.rotation != pose.rotation || nearest_grid_point(old.translation) != nearest_grid_point(pose.translation)
        {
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
        for index in 1.. {
            let Some(sensor) = self.part(handle, index) else { break };
            self.set_pose(sensor, after * self.colliders[sensor].position_wrt_parent().copied().unwrap_or_default());
        }
    }

    /// Where a platform's or a vehicle's collider was when the tick began, and where any other is.
    pub fn start_pose(&self, collider: &Collider) -> Pose {
        collider.parent().map_or(*collider.position(), |parent| self.start_poses[parent.into_raw_parts().0 as usize])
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
        for index in 0.. {
            let Some(part) = self.part(handle, index).filter(|&part| self.colliders[part].is_enabled() != solid) else {
                break;
            };
            self.colliders[part].set_enabled(solid);
            if solid { self.refresh(part) } else { self.trees_with(part).for_each(|tree| tree.remove(leaf(part))) }
        }
    }

    pub fn queries<'a>(&'a self, filter: QueryFilter<'a>) -> QueryPipeline<'a> {
        let (bvh, bodies, colliders) = (&self.tree, &self.kinematics, &self.colliders);
        QueryPipeline { dispatcher: &DefaultQueryDispatcher, bvh, bodies, colliders, filter: filter.exclude_sensors() }
    }

    /// The same, without the velocities of platforms and vehicles.
    pub fn still_queries<'a>(&'a self, filter: QueryFilter<'a>) -> QueryPipeline<'a> {
        QueryPipeline { bodies: &self.no_bodies, ..self.queries(filter) }
    }

    /// The colliders that pass `filter` and may be in `region`, in the order of their handles.
    pub fn near(&self, region: Aabb, filter: QueryFilter) -> Vec<ColliderHandle> {
        let mut near: Vec<_> =
            self.queries(filter).intersect_aabb_conservative(region).map(|(handle, _)| handle).collect();
        near.sort_unstable_by_key(|&handle| leaf(handle));
        near
    }

    /// A new tree of those colliders, for code that breaks ties by the shape of its tree.
    pub fn local_tree(&self, region: Aabb, filter: QueryFilter) -> Bvh {
        let leaves = self.near(region, filter).into_iter();
        build_tree(leaves.map(|handle| (leaf(handle) as usize, leaf_box(&self.colliders[handle]))).collect())
    }

    /// The first hit of a ray. One that starts inside a collider hits it at once.
    pub fn cast_ray(
        &self,
        ray: Ray,
        max_distance: f32,
        filter: QueryFilter,
    ) -> Option<(ColliderHandle, RayIntersection)> {
        let queries = self.queries(filter);
        let hits = queries.intersect_ray(ray, max_distance, true).map(|(handle, _, hit)| (handle, hit));
        hits.min_by(|(a, a_hit), (b, b_hit)| {
            a_hit.time_of_impact.total_cmp(&b_hit.time_of_impact).then(leaf(*a).cmp(&leaf(*b)))
        })
    }

    /// The level, the platforms that are solid, and the vehicles.
    pub fn walls(&self) -> QueryPipeline<'_> {
        self.queries(QueryFilter::new().predicate(&is_wall))
    }

    fn refresh(&mut self, handle: ColliderHandle) {
        let collider = &self.colliders[handle];
        let bounds = leaf_box(collider);
        if collider.is_enabled() && self.tree.leaf_node(leaf(handle)).is_none_or(|node| node.aabb() != bounds) {
            self.trees_with(handle).for_each(|tree| tree.insert(bounds, leaf(handle)));
            self.moves += 1;
        }
    }

    /// The trees in which a collider has a leaf while it is solid.
    fn trees_with(&mut self, handle: ColliderHandle) -> impl Iterator<Item = &mut Bvh> {
        let scenery = self.scenery.as_mut().filter(|_| !is_walker(&self.colliders[handle]));
        std::iter::once(&mut self.tree).chain(scenery)
    }
}

fn build_tree(leaves: Vec<(usize, Aabb)>) -> Bvh {
    if leaves.len() > 2 {
        return Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
    }
    // With so few, parry's builder assumes that they are numbered from 0, and panics otherwise.
    let mut tree = Bvh::new();
    // The level goes last. Rapier's controller ends overlaps in this order, so a ceiling wins over a lift.
    for (index, bounds) in leaves.into_iter().rev() {
        tree.insert(bounds, index as u32);
    }
    tree
}

/// A box around a collider. For a body, it changes only with its rotation and the grid point nearest to its origin.
fn leaf_box(collider: &Collider) -> Aabb {
    if owner(collider).is_none() {
        return collider.compute_aabb();
    }
    let pose = Pose::from_parts(nearest_grid_point(collider.translation()), collider.position().rotation);
    let rounding = 8.0 * f32::EPSILON * pose.translation.abs().max_element();
    collider.shape().compute_aabb(&pose).loosened(LEAF_GRID / 2.0 + rounding)
}

#[inline]
fn nearest_grid_point(point: Vec3) -> Vec3 {
    (point / LEAF_GRID + ROUNDER - ROUNDER) * LEAF_GRID
}

/// The index of a collider's leaf, which also orders handles.
pub fn leaf(handle: ColliderHandle) -> u32 {
    handle.into_raw_parts().0
}

/// The pose at `fraction` of the way from `from` to `to`.
pub fn interpolate(from: &Pose, to: &Pose, fraction: f32) -> Pose {
    let rotation = if from.rotation == to.rotation { to.rotation } else { from.rotation.slerp(to.rotation, fraction) };
    Pose::from_parts(from.translation + (to.translation - from.translation) * fraction, rotation)
}
