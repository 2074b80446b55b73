//! Keeps vehicles on their own side of the fixed world.
//!
//! Rapier's contacts are soft, and a platform is infinitely strong, so it would press a chassis through a wall. The
//! move that rapier has made is therefore solved again by the rule of [`pushing`](crate::controller::pushing).

use parry3d::math::{Pose, Vec3};
use parry3d::shape::Cuboid;
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilter};

use super::{Vehicle, chassis_pose};
use crate::controller::Neighbour;
use crate::controller::pushing::{LooseBodies, PassiveMove, Pushing};
use crate::sim::EventKind;
use crate::sim::world::World;
use crate::sim::world::boxes::{BoxMove, BoxPath};
use crate::sim::world::space::{is_wall, owner};

/// An overlap under this is left to rapier, in metres, which turns it into a bounce or a spin.
const GIVE: f32 = 0.02;

/// A crushed vehicle is free again at an overlap under this, in metres. It is less than what crushes, so that one
/// crush gives one event.
const RELEASE: f32 = GIVE / 2.0;

/// Corrects the records of `vehicles`, whose colliders are still where the tick found them.
pub fn correct(world: &mut World, vehicles: &mut [Vehicle]) {
    let mut pushing = Pushing::default();
    pushing.run(&world.space.queries(QueryFilter::new()), &mut Fleet { world, vehicles }, 0..vehicles.len());
    for (index, pose, is_crushed) in pushing.finish() {
        let (vehicle, seconds) = (&mut vehicles[index], world.seconds());
        world.bodies[vehicle.id].move_to(pose, seconds);
        if is_crushed && !vehicle.state.crushed {
            vehicle.state.stop();
            world.emit(EventKind::Crushed, vehicle.id);
        }
        vehicle.state.crushed = is_crushed;
    }
}

struct Fleet<'a> {
    world: &'a World,
    /// In the order of their ids.
    vehicles: &'a [Vehicle],
}

impl LooseBodies for Fleet<'_> {
    /// The pose of its frame.
    type State = Pose;

    fn body_of(&self, collider: ColliderHandle) -> Option<usize> {
        let id = owner(self.world.space.collider(collider))?;
        self.vehicles.binary_search_by_key(&id, |vehicle| vehicle.id).ok()
    }

    fn colliders_of(&self, index: usize) -> impl Iterator<Item = ColliderHandle> {
        self.world.bodies[self.vehicles[index].id].collider.into_iter()
    }

    fn is_crushed(&self, index: usize) -> bool {
        self.vehicles[index].state.crushed
    }

    fn solve(&mut self, index: usize, neighbours: &[Neighbour]) -> (Pose, PassiveMove) {
        let (world, Vehicle { id, plan, state }) = (self.world, &self.vehicles[index]);
        let is_solid = |handle, collider: &Collider| is_wall(handle, collider) && self.body_of(handle).is_none();
        let (record, filter, half) =
            (&world.bodies[*id], QueryFilter::new().predicate(&is_solid), plan.chassis.half_extents());
        let [from, to] = [record.before, record.pose].map(|pose| chassis_pose(plan, pose));
        if state.crushed {
            let is_pinned = BoxPath::still(Cuboid::new(half), from).is_pinned(world, filter, RELEASE);
            return (record.before, PassiveMove::waiting(!is_pinned));
        }
        let core = Cuboid::new((half - Vec3::splat(GIVE)).max(half / 2.0));
        let BoxMove { pose, motion, .. } =
            BoxPath { to, ..BoxPath::still(core, from) }.solve(world, filter, neighbours);
        (if pose == to { record.pose } else { pose * Pose::from_translation(-plan.chassis.center()) }, motion)
    }
}
