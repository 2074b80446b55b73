//! Phase 3, walking: a horizontal move, made in substeps.
//!
//! Each substep is solved in three layers:
//!
//! 1. `step.rs` gives the height: it casts the capsule's lower sphere down at the new position, onto the highest tread
//!    that is within the step height. That one cast climbs steps, follows slopes and snaps down.
//! 2. `solve.rs` tests the capsule at that height. Whatever it overlaps there is a wall, and the move slides along it.
//! 3. `retry.rs` tries other ways if that gets nowhere.

use parry3d::math::Vec3;

use super::Mover;
use super::retry::{FAIR_PROGRESS, MIN_PROGRESS};
use crate::controller::collision::tolerance::{OVERLAP, ROUNDING};

/// A substep that is cut to under this fraction of its length, and is too small to see, is dropped. Without this, a
/// character that pushes into a round corner would jitter.
const JITTER: f32 = 0.005;

/// What came of one substep.
#[derive(Default)]
pub struct Substep {
    /// How far the feet moved.
    offset: Vec3,
    /// The speed of the landing, if it ended a flight.
    landing: Option<f32>,
}

impl Mover<'_> {
    /// Walks for the whole tick. What a wall takes from the move, it takes from the velocity too.
    ///
    /// Returns the speed of the landing, if the capsule was in the air and steered into a slope.
    pub(super) fn walk_substeps(&mut self) -> Option<f32> {
        let whole = self.body.walk * self.seconds;
        let substeps = (whole.length() / self.limits().max_walk_substep).ceil().max(1.0);
        let wish = whole / substeps;
        let (mut taken, mut landing) = (wish, None);
        for _ in 0..substeps as u32 {
            let substep = self.substep(wish);
            taken = substep.offset.with_y(0.0);
            landing = landing.or(substep.landing);
            if taken == Vec3::ZERO {
                break;
            }
        }
        if taken != wish {
            self.body.walk = taken * (substeps / self.seconds);
        }
        landing
    }

    /// Makes one short horizontal move, as nearly by `wish` as the world allows.
    pub(super) fn substep(&mut self, wish: Vec3) -> Substep {
        if wish == Vec3::ZERO && !self.is_grounded() {
            return Substep::default();
        }
        let (before, was_on_steep_contacts) = (*self.body, self.is_on_steep_contacts());
        self.cache.obstacles.clear();
        let mut target = self.solve_with_retries(wish, true);
        self.report_obstacles(target.obstacles.clone());
        let distance = target.feet.with_y(0.0).length();
        if distance > 0.0 && distance < (wish.length() * JITTER).min(OVERLAP) {
            target = self.solve_with_retries(Vec3::ZERO, false);
        }
        self.body.position.shift(target.feet);
        self.body.ground = target.ground;

        // A wedged capsule has no tread, and stays up only by landing again.
        let may_land = before.ground.is_some() || target.feet.y > 0.0;
        let landing = if may_land { self.land(!before.ground.is_some_and(|ground| ground.is_wedged())) } else { None };
        if before.ground.is_some() && self.is_grounded() {
            self.body.passive = before.passive;
        }

        // A small move off a steep contact is refused: the capsule would slide back, and slip off again without end.
        let enough = if target.feet.y > ROUNDING { FAIR_PROGRESS } else { MIN_PROGRESS };
        if was_on_steep_contacts && !self.is_grounded() && distance > 0.0 && target.progress(wish) < enough {
            *self.body = before;
            return Substep::default();
        }
        self.report.step_up += target.step_up;
        Substep { offset: target.feet, landing }
    }

    /// Whether only steep contacts hold the capsule up: it is wedged, or on the edge of a step.
    pub(super) fn is_on_steep_contacts(&self) -> bool {
        self.ground().is_some_and(|ground| ground.is_wedged() || !self.is_walkable(ground.normal))
    }
}
