//! The fallbacks for a substep that gets nowhere.
//!
//! A wall is only a tangent plane of what the capsule hit, so on round and leaning shapes it may close a way that is
//! open. Such a substep is solved again: without stepping up, then at a fraction of its length, and last as a sidestep.

use parry3d::math::Vec3;

use super::Mover;
use super::candidate::{Candidate, StepOptions};
use crate::controller::collision::tolerance::ROUNDING;
use crate::trig;

/// The progress of a move along a wall that turns it by 45°, as a fraction of the requested move.
pub const FAIR_PROGRESS: f32 = 0.5;

/// The same for a wall that turns it by a little over 60°. Less than this counts as blocked.
pub const MIN_PROGRESS: f32 = 0.2;

/// A blocked substep is tried again at this fraction of its length.
const SHORT_SUBSTEP: f32 = 0.125;

/// The progress of a sidestep off an edge, as a fraction of the requested move: just enough not to count as blocked.
const SIDESTEP_PROGRESS: f32 = 1.1 * MIN_PROGRESS;

/// The steepest gradient at which a sidestep goes down. An edge may hold the capsule up at any angle.
const MAX_SIDESTEP_GRADIENT: f32 = 2.0;

/// The directions of the sidesteps, in degrees from the requested move.
const SIDESTEPS: [f32; 6] = [30.0, -30.0, 45.0, -45.0, 60.0, -60.0];

impl Mover<'_> {
    /// Solves a substep in the usual way and, if that gets nowhere, in the other ways that may do better.
    pub(super) fn solve_with_retries(&mut self, wish: Vec3, may_shorten: bool) -> Candidate {
        let much_better = |best: Candidate, other: Candidate| {
            if other.progress(wish) > 2.0 * best.progress(wish) { other } else { best }
        };
        let mut options = StepOptions::on(self.body.ground);
        let mut best = self.solve_substep(wish, &mut options);
        if options.wedged && best.ground.is_none() && best.feet.y > 0.0 && best.progress(wish) < FAIR_PROGRESS {
            // A move that is mostly across a groove does not climb it, or it would undo each horizontal step out of it.
            best = Candidate { obstacles: best.obstacles, ..self.solve_substep(Vec3::ZERO, &mut options) };
        }
        if best.progress(wish) < FAIR_PROGRESS
            && let Some(mut other_options) = options.second_choice(self.is_on_steep_contacts())
        {
            let other = self.solve_substep(wish, &mut other_options);
            let is_better = other.ground.is_some() && other.progress(wish) > best.progress(wish);
            best = if is_better { other } else { much_better(best, other) };
        }
        if best.progress(wish) < SHORT_SUBSTEP / 2.0 && may_shorten && options.met_more_than_walls {
            best = much_better(best, self.solve_with_retries(wish * SHORT_SUBSTEP, false));
            if best.progress(wish) < SHORT_SUBSTEP * MIN_PROGRESS
                && let Some(sidestep) = self.sidestep(wish)
            {
                best = Candidate { obstacles: best.obstacles, ..sidestep };
            }
        }
        best
    }

    /// A move to one side of `wish` that hits nothing at all, and gets far enough to be worth a fall.
    ///
    /// It follows the slope down even past the end of the ground, which takes the capsule under a leaning ceiling.
    fn sidestep(&self, wish: Vec3) -> Option<Candidate> {
        let options = StepOptions::on(Some(self.body.ground?));
        let gradient = self.settings.slope.gradient.min(MAX_SIDESTEP_GRADIENT);
        let aside = |degrees: f32| {
            let turn = degrees.to_radians();
            let step = wish.rotate_y(turn) * (SIDESTEP_PROGRESS / trig::cos(turn));
            let drop = (-options.height_after(step)).max(0.0).min(step.length() * gradient);
            Candidate::unsupported(step.with_y(-drop), options.slope)
        };
        SIDESTEPS.into_iter().map(aside).find(|candidate| self.obstacle_at(candidate, ROUNDING).is_none())
    }
}
