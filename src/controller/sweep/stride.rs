//! One short move, solved on the level against upright walls.

use parry3d::math::Vec3;

use super::gait::{Gait, Spot};
use super::nearby::Hit;
use super::planes::{MOST_PLANES, Planes, clear_of_start};
use super::tick::Tick;
use super::tolerance::{GRAZE, OVERLAP, TOUCH};
use super::{Plane, corners};
use crate::controller::Probe;

/// Contacts whose normals are within 2.5° are of one surface: the cosine of that angle.
const SAME_SURFACE: f32 = 0.999;

/// A wall may lean across the start by at most this share of the move.
const LARGEST_NUDGE: f32 = 0.25;

impl Tick<'_> {
    /// Tries the move, makes a wall of the deepest obstacle, and tries the nearest move that all walls so far allow.
    pub fn solve_stride(&mut self, wish: Vec3, gait: &mut Gait) -> Spot {
        let (mut walls, mut step) = (Planes::new(wish, Vec3::ZERO), wish);
        let mut may_snap = gait.may_snap;
        for _ in 0..MOST_PLANES {
            self.note(|feet| Probe::Sweep { from: feet, to: feet + step });
            let spot = self.spot_at(step, &Gait { may_snap, ..*gait });
            let Some(hit) = self.obstacle_at(&spot, walls.tolerance()) else { return spot };
            gait.climbed |= spot.feet.y > gait.height_after(step) + TOUCH;
            gait.met_more_than_walls |= !hit.is_flat || hit.normal.y.abs() > GRAZE;
            let wall = self.wall_for(&hit, &spot, gait);
            if wall.is_none() && hit.depth <= OVERLAP {
                return spot;
            }
            if may_snap && spot.feet.y < -GRAZE && (wall.is_none() || self.blocks_only_the_snap(&hit, &spot)) {
                may_snap = false;
                continue;
            }
            let Some(wall) = wall else { break };
            self.note_obstacle(&hit, &wall);
            self.push(&hit);
            // A wall that leans across the start must not speed the character up, or send it back.
            let is_within_wish =
                |way: &Vec3| way.length() <= wish.length() + GRAZE && way.dot(wish) >= -GRAZE * wish.length();
            let Some(allowed) = walls.add(wall).filter(is_within_wish) else { break };
            step = if allowed.length() < GRAZE / 10.0 { Vec3::ZERO } else { allowed.with_y(0.0) };
            // What was in the way of the snap may not be in the way of this one.
            may_snap = gait.may_snap;
        }
        self.shortened(step, gait)
    }

    /// The last resort, where no set of walls describes the place: a part of the move that fits as it is.
    fn shortened(&mut self, step: Vec3, gait: &Gait) -> Spot {
        for share in [0.5, 0.25, 0.125, 0.0] {
            let spot = self.spot_at(step * share, gait);
            if self.obstacle_at(&spot, OVERLAP).is_none() {
                return spot;
            }
        }
        Spot { feet: Vec3::ZERO, slope: Vec3::Y, ground: None }
    }

    pub fn obstacle_at(&self, spot: &Spot, tolerance: f32) -> Option<Hit> {
        // Drifting has just made sure of the place where the character is.
        (spot.feet != Vec3::ZERO).then(|| self.cache.nearby.deepest(&self.capsule(spot.feet), tolerance))?
    }

    /// The upright wall that keeps the character out of `hit`, so that walking never climbs or ducks an obstacle.
    fn wall_for(&self, hit: &Hit, spot: &Spot, gait: &Gait) -> Option<Plane> {
        if hit.depth <= OVERLAP && hit.normal.dot(spot.slope) > SAME_SURFACE {
            return None;
        }
        let wall = |slope_there: Vec3, slope_here: Vec3| {
            let at_start = || {
                let gap = self.cache.nearby.gap(hit.piece, &self.capsule(Vec3::ZERO))?;
                corners::wall_along(gap.plane(Vec3::ZERO), Plane::through(Vec3::ZERO, slope_here))
            };
            let at_target = corners::wall_along(hit.plane(spot.feet), Plane::through(spot.feet, slope_there))?;
            // On a ridge, the only way on may be a little to one side of where the start is.
            let is_a_nudge = hit.depth > OVERLAP && spot.slope.dot(gait.slope) > SAME_SURFACE;
            let nudge = Some(at_target).filter(|wall| is_a_nudge && wall.offset < spot.feet.length() * LARGEST_NUDGE);
            clear_of_start(at_target, at_start, spot.feet).or(nudge)
        };
        // The crease with the ground is true only as far as the ground is flat. The obstacle's own outline comes next.
        wall(spot.slope, gait.slope).or_else(|| wall(Vec3::Y, Vec3::Y))
    }

    /// Whether `hit` is only in the way of a step down. The character then walks off the step, and falls or slides.
    fn blocks_only_the_snap(&self, hit: &Hit, spot: &Spot) -> bool {
        let step = spot.feet.with_y(0.0);
        -spot.feet.y > step.length() * self.controller.max_gradient + TOUCH
            && self.cache.nearby.hit(hit.piece, &self.capsule(step), GRAZE).is_none()
    }
}
