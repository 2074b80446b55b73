//! The fallbacks for a substep that gets nowhere: staying low, leaving a perch horizontally, and a shorter substep.
//!
//! A wall is only a tangent plane of what the capsule hit at the end of the move. On round and leaning shapes, and on
//! top of a step, that plane may close a way that is open at the start.

use parry3d::math::Vec3;

use super::Mover;
use super::candidate::{Candidate, StepOptions};

/// The progress of a move along a wall that turns it by 45°, as a fraction of the requested move.
const FAIR_PROGRESS: f32 = 0.5;

/// A blocked substep is tried again at this fraction of its length.
const SHORT_SUBSTEP: f32 = 0.125;

/// On a perch the walls depend on the height, and so on the last move. A move off it that is cut to under this fraction
/// of its length would only go to and fro.
const PERCHED_JITTER: f32 = 0.05;

impl Mover<'_> {
    /// Solves a substep in the usual way and, if that gets nowhere, in the other ways that may do better.
    pub(super) fn solve_with_retries(&mut self, wish: Vec3, may_shorten: bool) -> Candidate {
        let much_better = |best: Candidate, other: Candidate| {
            if other.progress(wish) > 2.0 * best.progress(wish) { other } else { best }
        };
        let mut options = StepOptions::on(self.body.ground);
        let mut best = self.solve_substep(wish, &mut options);
        for (may_help, mut other_options) in
            [(options.met_obstacle_above, options.low()), (self.is_perched(), options.horizontal())]
        {
            if may_help && best.progress(wish) < FAIR_PROGRESS {
                let other = self.solve_substep(wish, &mut other_options);
                let is_better = other.ground.is_some() && other.progress(wish) > best.progress(wish);
                best = if is_better { other } else { much_better(best, other) };
            }
        }
        if self.is_perched() && best.ground.is_none() && best.feet.with_y(0.0).length() < wish.length() * PERCHED_JITTER
        {
            best = Candidate { obstacles: best.obstacles, ..self.stay() };
        }
        if best.progress(wish) < SHORT_SUBSTEP / 2.0 && may_shorten && options.met_more_than_walls {
            best = much_better(best, self.solve_with_retries(wish * SHORT_SUBSTEP, false));
        }
        best
    }
}
