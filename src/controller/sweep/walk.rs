//! Walking: a tick's move is cut into strides, and each is solved in whichever way gets furthest.

use parry3d::math::Vec3;

use super::gait::{Gait, Spot};
use super::tick::Tick;
use super::tolerance::{GRAZE, OVERLAP};

/// What is left of a stride is no move at all if it is under this share of it, and too small to see. Without this, a
/// character that presses into a round corner would tremble.
const TREMOR: f32 = 0.005;

/// The shares of its way that a move makes along a wall that turns it by 45°, and by a little over 60°.
const FAIR_PROGRESS: f32 = 0.5;
const SOME_PROGRESS: f32 = 0.2;

/// A move that gets nowhere is tried again at this share of its length.
const SHORT_STRIDE: f32 = 0.125;

/// The share of its way that a step off a perch makes: just enough to count.
const STEP_OFF_PROGRESS: f32 = 1.1 * SOME_PROGRESS;

/// An edge may hold a character up at any angle, and a step off it goes down no more steeply than this gradient.
const STEEPEST_STEP_OFF: f32 = 2.0;

/// The turns that are tried when nothing else gets anywhere, in degrees.
const SIDESTEPS: [f32; 6] = [30.0, -30.0, 45.0, -45.0, 60.0, -60.0];

impl Tick<'_> {
    /// Walks for the whole tick, in pieces. What a wall takes from the move, it takes from the velocity too.
    pub fn walk(&mut self) {
        let whole = self.state.steering.walk * self.seconds;
        let pieces = (whole.length() / self.measures().longest_stride).ceil().max(1.0);
        let wish = whole / pieces;

        let mut taken = wish;
        for _ in 0..pieces as u32 {
            taken = self.stride(wish).with_y(0.0);
            if taken == Vec3::ZERO {
                break;
            }
        }
        if taken != wish {
            self.state.steering.walk = taken * (pieces / self.seconds);
        }
    }

    /// Takes one short level move as nearly as the world allows, and says how far the feet went.
    pub fn stride(&mut self, wish: Vec3) -> Vec3 {
        let (before, was_precarious) = (*self.state, self.is_precarious());
        if wish == Vec3::ZERO && !before.is_grounded() {
            return Vec3::ZERO;
        }
        let mut spot = self.best_stride(wish, true);
        let moved = spot.feet.with_y(0.0).length();
        if moved > 0.0 && moved < (wish.length() * TREMOR).min(OVERLAP) {
            spot = self.best_stride(Vec3::ZERO, false);
        }
        self.state.position.shift(spot.feet);
        self.state.ground = spot.ground;

        // A character that is wedged has no tread, and stays up only by landing again.
        if before.is_grounded() || spot.feet.y > 0.0 {
            self.land(!before.ground.is_some_and(|ground| ground.wedged));
        }
        if before.is_grounded() && self.state.is_grounded() {
            self.state.momentum = before.momentum;
        }
        let worth_a_slip = if spot.feet.y > GRAZE { FAIR_PROGRESS } else { SOME_PROGRESS };
        if was_precarious && !self.state.is_grounded() && moved > 0.0 && progress(&spot, wish) < worth_a_slip {
            // It would slide back down, come the same way, and slip again.
            *self.state = before;
            return Vec3::ZERO;
        }
        spot.feet
    }

    /// Whether only steep contacts hold the character up.
    fn is_precarious(&self) -> bool {
        self.state.ground.is_some_and(|ground| ground.wedged || !self.controller.is_walkable(ground.normal))
    }

    /// Solves the move in the usual way and, if that gets nowhere, in the other ways that may do better.
    fn best_stride(&mut self, wish: Vec3, may_shorten: bool) -> Spot {
        let better = |best: Spot, other: Spot| {
            if progress(&other, wish) > 2.0 * progress(&best, wish) { other } else { best }
        };
        let mut gait = Gait::on(self.state.ground);
        let mut best = self.solve_stride(wish, &mut gait);
        if gait.wedged && best.ground.is_none() && best.feet.y > 0.0 && progress(&best, wish) < FAIR_PROGRESS {
            // A wish that is mostly across a groove does not climb it, or it would undo each step off on the level.
            best = self.solve_stride(Vec3::ZERO, &mut gait);
        }
        if progress(&best, wish) < FAIR_PROGRESS
            && let Some(mut other) = gait.second_choice(self.is_precarious())
        {
            let other = self.solve_stride(wish, &mut other);
            best = if other.ground.is_some() && progress(&other, wish) > progress(&best, wish) {
                other
            } else {
                better(best, other)
            };
        }
        // Walls that were measured far ahead, on round or leaning things, may shut a way that is open close by.
        if progress(&best, wish) < SHORT_STRIDE / 2.0 && may_shorten && gait.met_more_than_walls {
            best = better(best, self.best_stride(wish * SHORT_STRIDE, false));
            if progress(&best, wish) < SHORT_STRIDE * SOME_PROGRESS {
                best = self.step_off(wish).unwrap_or(best);
            }
        }
        best
    }

    /// A move to one side of `wish` that meets nothing at all, and that gets far enough to be worth a fall.
    ///
    /// It follows the slope down even past the end of the ground, which ducks under a leaning ceiling.
    fn step_off(&self, wish: Vec3) -> Option<Spot> {
        let gait = Gait::on(Some(self.state.ground?));
        let aside = |degrees: f32| {
            let turn = degrees.to_radians();
            let step = wish.rotate_y(turn) * (STEP_OFF_PROGRESS / turn.cos());
            let drop = (-gait.height_after(step))
                .max(0.0)
                .min(step.length() * self.controller.max_gradient.min(STEEPEST_STEP_OFF));
            Spot { feet: step.with_y(-drop), slope: gait.slope, ground: None }
        };
        SIDESTEPS.into_iter().map(aside).find(|spot| self.obstacle_at(spot, GRAZE).is_none())
    }
}

/// The share of `wish` that is made by going to `spot`.
fn progress(spot: &Spot, wish: Vec3) -> f32 {
    if wish == Vec3::ZERO { 1.0 } else { spot.feet.dot(wish) / wish.length_squared().max(f32::MIN_POSITIVE) }
}
