//! A mount and its riders move as one shape, which the mover keeps out of the world.

use parry3d::math::{Rotation, Vec3};
use rapier3d::prelude::QueryFilter;

use super::{Walker, Walkers};
use crate::controller::Capsule;
use crate::controller::mover::{Hull, Proxy};
use crate::controller::tolerance::{ROUNDING, TOUCH};
use crate::sim::BodyId;
use crate::sim::world::World;
use crate::sim::world::bodies::upright;

/// The walkers on a mount.
#[derive(Default)]
pub struct Riders {
    ids: Vec<BodyId>,
    /// Measured from the mount's feet in its local frame, as it faced when the tick began.
    pub capsules: Vec<Capsule>,
}

impl Walkers {
    #[inline]
    pub fn riders_of(&self, world: &World, mount: BodyId) -> Riders {
        let mut riders = Riders::default();
        for rider in world.references.followers_of(mount).iter().filter_map(|&id| self.get(id)) {
            let offset = world.bodies[rider.id].before.translation - world.bodies[mount].before.translation;
            let offset = self[mount].motor.basis().to_local(offset);
            riders.ids.push(rider.id);
            riders.capsules.push(rider.motor.hull().at(offset));
        }
        riders
    }
}

impl Walker {
    /// Whether the riders have room to swing round as the mount turns to `yaw`.
    pub(super) fn can_turn(&mut self, world: &World, riders: &Riders, yaw: f32) -> bool {
        let before = self.motor.basis().local_pose(Vec3::ZERO, world.bodies[self.id].before.rotation);
        let turn: Rotation = upright(Vec3::ZERO, yaw).rotation * before.rotation.inverse();
        self.riders_fit(world, riders, self.motor.feet(), |rider| turn * rider.bottom - rider.bottom)
    }

    /// Whether each rider can make the move `offset_of` it, from its place above a mount at `feet`.
    pub(super) fn riders_fit(
        &mut self,
        world: &World,
        riders: &Riders,
        feet: Vec3,
        offset_of: impl Fn(&Capsule) -> Vec3,
    ) -> bool {
        riders.capsules.iter().all(|rider| {
            let offset = offset_of(rider);
            offset.length() < ROUNDING / 10.0
                || self.test_rider(world, rider, feet, |mut proxy| proxy.is_path_clear(offset))
        })
    }

    /// Who gets the event when the group is crushed: the first rider that touches something, or else the mount.
    pub(super) fn crushed_member(&mut self, world: &World, riders: &Riders) -> BodyId {
        let feet = self.motor.feet();
        let touches =
            |rider: &Capsule| !self.test_rider(world, &rider.shrunk(-TOUCH), feet, |mut proxy| proxy.is_clear(0.0));
        riders.capsules.iter().position(touches).map_or(self.id, |index| riders.ids[index])
    }

    fn test_rider(&mut self, world: &World, rider: &Capsule, feet: Vec3, test: impl FnOnce(Proxy) -> bool) -> bool {
        let obstacles = world.references.obstacles_of(self.id);
        let around =
            self.motor.world(&world.space, world.space.still_queries(QueryFilter::new().predicate(&obstacles)));
        let hull = Hull { radius: rider.radius, bottom: 0.0, top: rider.length + 2.0 * rider.radius };
        let basis = self.motor.basis();
        let feet = feet + basis.to_world(rider.bottom) - basis.up() * rider.radius;
        test(Proxy::new(&self.motor.controllers.sweep, around, &mut self.motor.cache, hull, feet).turned(basis))
    }
}
