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
use super::candidate::{Candidate, StepOptions};
use super::planes::MAX_PLANE_SHIFT;
use crate::controller::collision::tolerance::{ROUNDING, TOUCH};

/// A substep that is cut to under this fraction of its length, and is too small to see, is dropped. Without this, a
/// character that pushes into a round corner would jitter.
const JITTER: f32 = 0.005;

/// One that is cut to under this fraction is dropped too, if the next would undo it. This is a slide along a wall that
/// is 3° from straight ahead.
const POSSIBLE_JITTER: f32 = 0.05;

/// The same fraction where what is left is the size of rounding error: such a move can creep into a wall.
const POSSIBLE_CREEP: f32 = 0.5;

/// What came of one substep.
#[derive(Default)]
pub struct Substep {
    /// How far the feet moved horizontally.
    step: Vec3,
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
            let (start, footing) = (self.body.position, self.footing_height());
            let substep = self.substep(wish);
            taken = substep.step;
            landing = landing.or(substep.landing);
            // On steep stairs, the next step is a wall until the capsule stands on this one. Now it may be in reach.
            let rise = self.body.position.since(&start).y + self.footing_height() - footing;
            if taken != wish && rise > self.max_slope_rise(taken.length()) && self.try_clear_step(wish - taken) {
                taken = wish;
            }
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
    #[inline(always)]
    pub(super) fn substep(&mut self, wish: Vec3) -> Substep {
        if wish == Vec3::ZERO && !self.is_grounded() {
            return Substep::default();
        }
        let (was_on, passive) = (self.body.ground, self.body.passive);
        self.cache.obstacles.clear();
        let mut target = self.solve_with_retries(wish, true);
        self.report_obstacles(target.obstacles.clone());
        let (distance, mut slip) = (target.feet.with_y(0.0).length(), self.slip_to(&target));
        let is_cut_to = |fraction: f32| distance < TOUCH && distance > 0.0 && distance < wish.length() * fraction;
        let may_jitter = is_cut_to(POSSIBLE_JITTER) || (is_cut_to(POSSIBLE_CREEP) && distance < ROUNDING);
        let is_jitter = is_cut_to(JITTER) || (may_jitter && self.would_be_undone(&target, wish));
        if is_jitter || slip.is_some_and(|slip| self.has_tried(&slip)) {
            target = self.stay();
            slip = None;
        }
        self.move_to(&target);

        // A wedged capsule has no tread, and stays up only by landing again.
        let may_land = was_on.is_some() || target.feet.y > 0.0;
        let landing = if may_land { self.land(was_on.is_none()) } else { None };
        if !self.is_grounded() {
            self.body.slip = slip.or(self.body.slip);
        } else if was_on.is_some() {
            self.body.passive = passive;
        }
        Substep { step: target.feet.with_y(0.0), landing }
    }

    /// Whether the capsule would go back from `target`: with the same `wish`, or because phase 1 ends an overlap there.
    #[cold]
    fn would_be_undone(&mut self, target: &Candidate, wish: Vec3) -> bool {
        let before = *self.body;
        self.body.position.shift(target.feet);
        self.body.ground = target.ground;
        let is_undone = self.overlaps(Vec3::ZERO, MAX_PLANE_SHIFT)
            || self.solve_with_retries(wish, true).feet.with_y(0.0).dot(target.feet) < 0.0;
        *self.body = before;
        is_undone
    }

    /// Makes the horizontal move `step` if it ends on a tread, and at most grazes a wall. Says whether it did.
    fn try_clear_step(&mut self, step: Vec3) -> bool {
        let target = self.candidate_at(step, &StepOptions::on(self.body.ground));
        let is_clear = target.ground.is_some() && self.obstacle_at(&target, MAX_PLANE_SHIFT).is_none();
        if is_clear {
            self.move_to(&target);
        }
        is_clear
    }

    #[inline]
    fn move_to(&mut self, target: &Candidate) {
        self.body.position.shift(target.feet);
        self.body.ground = target.ground;
        self.report.step_up += target.step_up;
    }

    /// The height of the footing above the feet.
    fn footing_height(&self) -> f32 {
        self.ground().map_or(0.0, |ground| ground.footing.point.y)
    }
}
