//! Checks the moves of the ray controller and Rapier's, which know nothing of riders or of being pushed.
//!
//! Rapier's gets out of one body by sinking into the floor, and the ray controller snaps down into the edge that has
//! just lifted it. The mover makes such a move again, and slides along what is in the way.

use parry3d::bounding_volume::BoundingVolume;
use parry3d::math::Vec3;
use rapier3d::prelude::{QueryFilter, QueryFilterFlags};

use super::Walker;
use super::motor::MotorState;
use super::mounts::Riders;
use crate::controller::mover::Proxy;
use crate::controller::tolerance::TOUCH;
use crate::controller::{ray, sweep};
use crate::sim::world::World;
use crate::sim::world::space::owner;

impl Walker {
    /// Corrects the move that its controller has just made, if that has taken it or a rider into something.
    pub(super) fn guard_move(&mut self, world: &World, riders: &Riders) {
        let start = world.bodies[self.id].pose.translation;
        let offset = self.motor.feet() - start;
        if matches!(self.motor.state, MotorState::Sweep(_)) || offset == Vec3::ZERO {
            return;
        }
        let obstacles = world.references.obstacles_of(self.id);
        let filter = QueryFilter::new().predicate(&obstacles);
        if !self.has_sunk(world, filter) && self.riders_fit(world, riders, start, |_| offset) {
            return;
        }

        let around = sweep::World::new(world.space.still_queries(filter)).with_riders(&riders.capsules);
        let cache = &mut sweep::Cache::default();
        let hull = self.motor.solid_part(around, cache, start, 0.0);
        let (controllers, is_grounded) = (&self.motor.controllers, self.motor.is_grounded());
        let mut slide =
            |offset| Proxy::new(&controllers.sweep, around, cache, hull, start).standing(is_grounded).slide(offset);
        let mut slid = slide(offset);
        if slid.y > offset.y + TOUCH && matches!(self.motor.state, MotorState::Rapier { .. }) {
            // Without its skin under it, Rapier's controller would sink again.
            slid = slide(slid + Vec3::Y * controllers.rapier.skin());
        }
        let correction = slid - offset;
        match &mut self.motor.state {
            MotorState::Ray { state, velocity, .. } => {
                state.feet += correction;
                *velocity += correction / world.seconds();
                if correction.y.abs() > TOUCH {
                    *state = ray::State::at(state.feet);
                }
            }
            MotorState::Rapier { state, .. } => state.deflect(correction),
            MotorState::Sweep(_) => {}
        }
    }

    /// In a level that stands still, a walker on its own is left as its controller moves it, to be compared with ours.
    fn has_sunk(&mut self, world: &World, filter: QueryFilter) -> bool {
        let (space, feet, whole) = (&world.space, self.motor.feet(), self.motor.hull());
        let (hull, queries) = match self.motor.state {
            MotorState::Ray { .. } if !space.has_kinematics() => return false,
            MotorState::Ray { .. } => {
                (self.motor.waist(), space.queries(QueryFilter { flags: QueryFilterFlags::EXCLUDE_FIXED, ..filter }))
            }
            _ => (whole, space.queries(filter)),
        };
        let has_company = || {
            let mut near = queries.intersect_aabb_conservative(whole.bounds(feet).loosened(whole.radius));
            near.any(|(_, collider)| owner(collider).is_some())
        };
        (space.has_kinematics() || has_company()) && {
            let around = sweep::World::new(queries);
            !Proxy::new(&self.motor.controllers.sweep, around, &mut self.motor.cache, hull, feet).is_clear(TOUCH)
        }
    }
}
