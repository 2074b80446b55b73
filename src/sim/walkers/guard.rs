//! Checks the moves of the ray controller and Rapier's, which know nothing of riders or of being pushed.
//!
//! Rapier's gets out of one body by sinking into the floor. The ray controller snaps down into the edge that has just
//! lifted it, and does not feel a wall while a body is deeper in its waist. The mover makes such a move again, and
//! slides along what is in the way.

use parry3d::bounding_volume::BoundingVolume;
use parry3d::math::Vec3;
use rapier3d::prelude::{QueryFilter, QueryFilterFlags};

use super::Walker;
use super::motor::{Motor, MotorState};
use super::mounts::Riders;
use crate::controller::mover::{Hull, Proxy};
use crate::controller::tolerance::TOUCH;
use crate::controller::{ray, sweep};
use crate::sim::world::World;
use crate::sim::world::space::owner;

/// A walker on Rapier's controller hovers if it is further than this from its ground, in metres: twice a person's skin.
const MAX_GROUND_GAP: f32 = 0.02;

impl Walker {
    /// Corrects the move that its controller has just made, if that has taken it or a rider into something.
    pub(super) fn guard_move(&mut self, world: &World, riders: &Riders) {
        if matches!(self.motor.state, MotorState::Sweep(_) | MotorState::Custom(_)) || self.motor.is_crushed() {
            return;
        }
        let start = world.bodies[self.id].pose.translation;
        let offset = self.motor.feet() - start;
        let obstacles = world.references.obstacles_of(self.id);
        let filter = QueryFilter::new().predicate(&obstacles);
        let around = sweep::World::new(world.space.still_queries(filter)).with_riders(&riders.capsules);
        let is_guarded = self.motor.is_guarded(world, filter, start);

        let has_sunk = offset != Vec3::ZERO && is_guarded && self.motor.has_sunk(world, filter, start);
        if has_sunk || !self.riders_fit(world, riders, start, |_| offset) {
            let slid = self.motor.slide(around, start, offset);
            self.motor.correct(slid - offset, world.seconds());
        }
        if is_guarded {
            self.motor.snap_to_ground(around);
        }
    }
}

impl Motor {
    /// In a level that stands still, a walker on its own is left as its controller moves it, to be compared with ours.
    fn is_guarded(&self, world: &World, filter: QueryFilter, start: Vec3) -> bool {
        let (queries, hull) = (world.space.queries(filter), self.hull());
        let path = hull.bounds(start).merged(&hull.bounds(self.feet())).loosened(hull.radius);
        (world.space.has_kinematics() && matches!(self.state, MotorState::Rapier { .. }))
            || queries.intersect_aabb_conservative(path).any(|(_, collider)| owner(collider).is_some())
    }

    /// Whether its move from `start` has ended inside something, or has taken a ray walker's waist through something.
    fn has_sunk(&mut self, world: &World, mut filter: QueryFilter, start: Vec3) -> bool {
        let (feet, is_ray) = (self.feet(), matches!(self.state, MotorState::Ray { .. }));
        if is_ray && !self.controllers.ray.rules.roll_back {
            // Without that rule, it is meant to walk through the level.
            filter.flags = QueryFilterFlags::EXCLUDE_FIXED;
        }
        let (around, hull) =
            (sweep::World::new(world.space.queries(filter)), if is_ray { self.waist() } else { self.hull() });
        !self.proxy(around, hull, feet).is_clear(TOUCH)
            || (is_ray && !self.proxy(around, hull, start).is_path_clear(feet - start))
    }

    /// How far the mover gets with a move by `offset` from `start`.
    fn slide(&self, around: sweep::World, start: Vec3, offset: Vec3) -> Vec3 {
        let cache = &mut sweep::Cache::default();
        let hull = self.solid_part(around, cache, start, 0.0);
        let mut slide = |offset| {
            Proxy::new(&self.controllers.sweep, around, cache, hull, start).standing(self.is_grounded()).slide(offset)
        };
        let slid = slide(offset);
        if slid.y > offset.y + TOUCH && matches!(self.state, MotorState::Rapier { .. }) {
            // Without its skin under it, Rapier's controller would sink again.
            return slide(slid + Vec3::Y * self.controllers.rapier.skin());
        }
        slid
    }

    /// Adds `correction` to the move that it has made in a tick of `seconds`.
    fn correct(&mut self, correction: Vec3, seconds: f32) {
        match &mut self.state {
            MotorState::Ray { state, velocity, .. } => {
                state.feet += correction;
                *velocity += correction / seconds;
                if correction.y.abs() > TOUCH {
                    *state = ray::State::at(state.feet);
                }
            }
            MotorState::Rapier { state, .. } => state.deflect(correction),
            MotorState::Sweep(_) | MotorState::Custom(_) => {}
        }
    }

    /// Rapier's controller calls itself grounded up to 5 cm beyond its skin, and snaps down only after a move that did
    /// not rise. This sets it down on its ground, or lets it fall if there is none.
    fn snap_to_ground(&mut self, around: sweep::World) {
        let (hull, feet, skin) = (self.hull(), self.feet(), self.controllers.rapier.skin());
        if !matches!(self.state, MotorState::Rapier { .. }) || !self.is_grounded() {
            return;
        }
        let mut proxy = self.proxy(around, hull, feet);
        if proxy.is_supported(MAX_GROUND_GAP.max(skin + TOUCH)) {
            return;
        }
        let snap = proxy.height_above_ground().map(|height| proxy.slide(Vec3::NEG_Y * (height - skin)));
        if let MotorState::Rapier { state, .. } = &mut self.state {
            match snap {
                Some(snap) => state.deflect(snap),
                None => state.leave_ground(),
            }
        }
    }

    fn proxy<'a>(&'a mut self, around: sweep::World<'a>, hull: Hull, feet: Vec3) -> Proxy<'a> {
        Proxy::new(&self.controllers.sweep, around, &mut self.cache, hull, feet)
    }
}
