//! Walking: a tick's move is cut into strides, and each is solved in whichever way gets furthest.

use parry3d::math::Vec3;

use super::gait::{Gait, Spot};
use super::tick::Tick;
use super::tolerance::OVERLAP;

/// What is left of a stride is no move at all if it is under this share of it, and too small to see. Without this, a
/// character that presses into a round corner would tremble.
const TREMOR: f32 = 0.005;

/// A move that gets nowhere is tried again at this share of its length.
const SHORT_STRIDE: f32 = 0.125;

impl Tick<'_> {
    /// Walks for the whole tick, in pieces. What a wall takes from the move, it takes from the velocity too.
    pub fn walk(&mut self) {
        let whole = self.state.steering.walk * self.seconds;
        let longest = self.longest_piece().min(self.greatest_lift() / self.controller.max_gradient);
        let pieces = (whole.length() / longest).ceil().max(1.0);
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
        let was_grounded = self.state.is_grounded();
        if wish == Vec3::ZERO && !was_grounded {
            return Vec3::ZERO;
        }
        let Spot { feet, ground, .. } = self.chosen_stride(wish);
        self.state.position.shift(feet);
        self.state.ground = ground;
        if was_grounded || feet.y > 0.0 {
            // A character that is wedged has no tread, and stays up only by landing again.
            let momentum = self.state.momentum;
            self.land();
            if was_grounded && self.state.is_grounded() {
                self.state.momentum = momentum;
            }
        }
        feet
    }

    /// The best solution, unless standing still is better.
    fn chosen_stride(&mut self, wish: Vec3) -> Spot {
        let (best, mut gait) = (self.best_stride(wish, true), Gait::on(self.state.ground));
        let moved = best.feet.with_y(0.0).length();
        let trembles = moved > 0.0 && moved < (wish.length() * TREMOR).min(OVERLAP);
        // It would slide back from where it slipped, climb the same edge, and slip again.
        let slips = best.ground.is_none() && !self.controller.is_walkable(gait.slope) && moved < wish.length() / 4.0;
        if trembles || slips { self.solve_stride(Vec3::ZERO, &mut gait) } else { best }
    }

    /// Solves the move in the usual way and, if that gets nowhere, in the other ways that may do better.
    fn best_stride(&mut self, wish: Vec3, may_shorten: bool) -> Spot {
        let progress = |spot: &Spot| spot.feet.dot(wish) / wish.length_squared().max(f32::MIN_POSITIVE);
        let better = |best: Spot, other: Spot| if progress(&other) > 2.0 * progress(&best) { other } else { best };
        let mut gait = Gait::on(self.state.ground);
        let mut best = self.solve_stride(wish, &mut gait);
        if progress(&best) < 0.5
            && let Some(mut other) = gait.second_choice()
        {
            best = better(best, self.solve_stride(wish, &mut other));
        }
        // Walls that were measured far ahead, on round or leaning things, may shut a way that is open close by.
        if progress(&best) < SHORT_STRIDE / 2.0 && may_shorten && gait.met_more_than_walls {
            best = better(best, self.best_stride(wish * SHORT_STRIDE, false));
        }
        best
    }
}
