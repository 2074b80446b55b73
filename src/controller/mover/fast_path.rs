//! Fast paths for the two commonest moves, in which nothing is hit: over open ground, and through open air.
//!
//! Each guesses where the move ends and checks that once. If the guess is wrong, nothing has changed, and the move goes
//! through all its phases. Those would have reached the same place, so the mover can be read without this file.

use parry3d::math::Vec3;

use super::Mover;
use super::body::{Footing, GroundKind};
use super::candidate::is_above_both_slopes;
use super::passive::PassiveMotion;
use crate::controller::collision::Capsule;
use crate::controller::collision::tolerance::{ROUNDING, TOUCH};

impl Mover<'_> {
    /// Makes the whole move if it is short, nothing is in the way, and nothing nearby moves. Says whether it did.
    #[inline(always)]
    pub(super) fn try_fast_path(&mut self, motion: &PassiveMotion) -> bool {
        let step = self.body.walk * self.seconds;
        let distance = step.length();
        let is_alone = !self.cache.nearby.has_moving_colliders() && self.world.riders.is_empty();
        let is_simple = distance <= self.limits().max_walk_substep && is_alone;
        match *motion {
            PassiveMotion::Still if is_simple => self.fast_ground_move(step, distance),
            PassiveMotion::Flight(flight) if is_simple => self.fast_air_move(flight, step, distance),
            _ => false,
        }
    }

    /// Moves onto a face of the same collider, if one continues the ground with no step and there is room on it.
    #[inline(always)]
    fn fast_ground_move(&mut self, step: Vec3, distance: f32) -> bool {
        let Some(ground) = self.ground().filter(|ground| ground.kind == GroundKind::Plain) else { return false };
        let rise = self.max_slope_rise(distance);
        let (cast, length) = (self.sphere_cast(step, rise, -rise), self.capsule(Vec3::ZERO).length);
        let Some(tread) = self.cache.nearby.clear_support(&cast, length, ground.collider, &self.settings.slope) else {
            return false;
        };
        if is_above_both_slopes(&tread, ground) && tread.feet.y > ROUNDING {
            return false;
        }
        self.record_sweep(step);
        let feet = if distance == 0.0 && tread.feet.y.abs() < ROUNDING { Vec3::ZERO } else { tread.feet };
        self.body.position.shift(feet);
        if let Some(ground) = &mut self.body.ground {
            ground.triangle = self.cache.nearby.triangle_of(tread.primitive);
            ground.normal = self.body.position.basis.to_world(tread.normal);
            ground.local_normal = tread.normal;
            ground.footing = Footing { point: tread.point - feet, slope: tread.face };
        }
        self.record_ground();
        true
    }

    /// Flies and steers, if nothing comes near enough to touch.
    #[inline(always)]
    fn fast_air_move(&mut self, flight: Vec3, step: Vec3, distance: f32) -> bool {
        let Capsule { bottom, length, radius } = self.capsule(Vec3::Y * flight.y.min(0.0));
        let sideways = distance + flight.with_y(0.0).length();
        let swept = Capsule { bottom, length: length + flight.y.abs(), radius: radius + sideways };
        let is_clear = flight.length() <= self.limits().max_substep && self.cache.nearby.is_clear(&swept, -TOUCH);
        if is_clear {
            self.body.position.shift(flight);
            if step != Vec3::ZERO {
                self.record_sweep(step);
            }
            self.body.position.shift(step);
        }
        is_clear
    }
}
