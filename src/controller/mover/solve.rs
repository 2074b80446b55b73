//! Collide and slide for one substep of a walk. Every obstacle becomes a vertical wall, so the solve is horizontal.

use parry3d::math::Vec3;

use super::candidate::{Candidate, StepOptions};
use super::contact::SAME_SURFACE;
use super::planes::{MAX_PLANE_SHIFT, MAX_PLANES, Planes, plane_allowing_start};
use super::{Mover, clip};
use crate::controller::Plane;
use crate::controller::collision::Hit;
use crate::controller::collision::tolerance::{OVERLAP, ROUNDING, TOUCH};

impl Mover<'_> {
    /// Where the move `wish` ends, with the obstacles that it met.
    pub(super) fn solve_substep(&mut self, wish: Vec3, options: &mut StepOptions) -> Candidate {
        let first_obstacle = self.cache.obstacles.len();
        let mut candidate = self.collide_and_slide(wish, options);
        candidate.obstacles = first_obstacle..self.cache.obstacles.len();
        candidate
    }

    /// Tries the move, makes a wall of the deepest obstacle, and tries the nearest move that all walls so far allow.
    #[inline(always)]
    fn collide_and_slide(&mut self, wish: Vec3, options: &mut StepOptions) -> Candidate {
        let (mut walls, mut step) = (Planes::new(wish, Vec3::ZERO), wish);
        let mut may_snap_down = options.may_snap_down;
        for _ in 0..MAX_PLANES {
            self.record_sweep(step);
            let target = self.candidate_at(step, &StepOptions { may_snap_down, ..*options });
            let Some(hit) = self.obstacle_at(&target, walls.tolerance()) else { return target };
            options.met_obstacle_above |=
                hit.normal.y < -ROUNDING || target.feet.y > options.height_after(step) + TOUCH;
            options.met_more_than_walls |= !hit.is_flat || hit.normal.y.abs() > ROUNDING;

            let wall = self.wall_for(&hit, &target, options);
            if wall.is_none() && hit.depth <= OVERLAP {
                return target;
            }
            let snapped_down = may_snap_down && target.feet.y < -ROUNDING;
            if snapped_down && (wall.is_none() || self.blocks_only_the_snap(&hit, &target)) {
                may_snap_down = false;
                continue;
            }
            self.add_obstacle(&hit);
            let Some(wall) = wall else { break };
            self.record_obstacle(&hit, &wall);

            // A wall that pushes the start aside must not speed the capsule up, or send it back.
            let is_within_wish = |offset: &Vec3| {
                offset.length() <= wish.length() + ROUNDING && offset.dot(wish) >= -ROUNDING * wish.length()
            };
            let Some(allowed) = walls.add(wall).filter(is_within_wish) else { break };
            step = if allowed.length() < ROUNDING / 10.0 { Vec3::ZERO } else { allowed.with_y(0.0) };
            // What blocked the snap of the last try may not block that of this one.
            may_snap_down = options.may_snap_down;
        }
        self.shortened(step, options)
    }

    /// The last resort, where no set of walls describes the place: a part of the move that is clear as it is.
    fn shortened(&mut self, step: Vec3, options: &StepOptions) -> Candidate {
        for fraction in [0.5, 0.25, 0.125, 0.0] {
            let target = self.candidate_at(step * fraction, options);
            if self.obstacle_at(&target, OVERLAP).is_none() {
                return target;
            }
        }
        Candidate::unsupported(Vec3::ZERO, Vec3::Y)
    }

    /// The deepest overlap of the capsule at `target`, if it is deeper than `tolerance`.
    pub(super) fn obstacle_at(&self, target: &Candidate, tolerance: f32) -> Option<Hit> {
        // Phase 1 has already made sure that the start is clear.
        (target.feet != Vec3::ZERO).then(|| self.cache.nearby.deepest(&self.capsule(target.feet), tolerance))?
    }

    /// The vertical wall that keeps the capsule out of `hit`, so that walking never climbs an obstacle or ducks under it.
    fn wall_for(&self, hit: &Hit, target: &Candidate, options: &StepOptions) -> Option<Plane> {
        let gap_at_start = || self.cache.nearby.gap(hit.primitive, &self.capsule(Vec3::ZERO));
        let is_no_deeper = || gap_at_start().is_some_and(|start| hit.depth <= start.depth + ROUNDING / 4.0);
        if hit.depth <= OVERLAP && (hit.normal.dot(target.slope) > SAME_SURFACE || is_no_deeper()) {
            return None;
        }
        let wall = |slope_at_target: Vec3, slope_at_start: Vec3| {
            let at_start =
                || clip::wall_along(gap_at_start()?.plane(Vec3::ZERO), Plane::through(Vec3::ZERO, slope_at_start));
            let at_target = clip::wall_along(hit.plane(target.feet), Plane::through(target.feet, slope_at_target))?;
            // A move that has passed a corner and only grazes it needs no wall. The one at the start would turn it aside.
            if hit.depth <= MAX_PLANE_SHIFT && at_target.offset > MAX_PLANE_SHIFT {
                return None;
            }
            plane_allowing_start(at_target, at_start, target.feet)
        };
        // The crease with the ground is right only as far as the ground is flat. Next best is the obstacle's outline.
        wall(target.slope, options.slope).or_else(|| wall(Vec3::Y, Vec3::Y))
    }

    /// Whether `hit` is only in the way of a step down. The capsule then walks off the step, and falls or slides.
    fn blocks_only_the_snap(&self, hit: &Hit, target: &Candidate) -> bool {
        let step = target.feet.with_y(0.0);
        -target.feet.y > self.max_slope_rise(step.length())
            && self.cache.nearby.hit(hit.primitive, &self.capsule(step), ROUNDING).is_none()
    }
}
