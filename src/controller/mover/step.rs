//! Stepping up and snapping down: the height of the feet after a horizontal move.
//!
//! Both are one search. The capsule's lower sphere is cast down at the new position, from more than a step above the
//! feet to more than a step below. Each place where it could rest is a *support*. The highest support that the
//! character may stand on is its *tread*:
//!
//! - A support on walkable ground is a tread if it is within the step height, or continues the ground with no step.
//! - A support on an edge or a steep face is a tread if the top of that face is within the step height too.
//!
//! Heights are measured from the *footing*, the last walkable point that the character stood on. The angle at which
//! the capsule meets an edge plays no part, so the step limit is the same for any speed, tick rate and size.

use parry3d::math::Vec3;

use super::Mover;
use super::body::{Footing, Ground};
use super::contact::SAME_SURFACE;
use super::limits::Limits;
use crate::controller::collision::tolerance::{OVERLAP, ROUNDING, TOUCH};
use crate::controller::collision::{SphereCast, Support};
use crate::controller::{Probe, slide};

/// A steep face is followed sideways for at most this many step heights. Only a `max_slope` under 7° would allow more.
const MAX_RISER_RUN: f32 = 8.0;

impl Mover<'_> {
    /// The tread of a standing capsule after the horizontal move `step`, with its feet no higher than `highest`.
    pub(super) fn find_tread(&mut self, step: Vec3, highest: f32) -> Option<Support> {
        let ground = self.body.ground?;
        let Limits { max_lift, step_height, .. } = *self.limits();
        let distance = step.length();
        let cast = self.sphere_cast(step, max_lift.min(highest), -max_lift);
        self.ensure_cached(self.region(distance, max_lift));
        let mut walkable = self.list_supports(&ground, &cast);
        let Some(&(_, highest_edge)) = self.cache.step_edges.first() else { return walkable };

        // Edges or steep faces are higher than any walkable ground. Judging them takes the geometry around them.
        let reach = distance + 2.0 * self.settings.radius + self.max_riser_run();
        if self.ensure_cached(self.region(reach, max_lift + step_height)) {
            walkable = self.list_supports(&ground, &cast);
        }
        let mut edges = self.cache.step_edges.iter().map(|&(_, edge)| edge);
        let tread = edges.find(|edge| self.is_step(&ground, edge)).or(walkable);
        let accepted = tread.is_some_and(|tread| tread.feet.y >= highest_edge.feet.y - ROUNDING);
        self.record_probe(|from| Probe::Tread { point: from.point_at(highest_edge.point), accepted });
        tread
    }

    /// The walkable ground that lifts a capsule in the air when it steers by `step` into a slope.
    pub(super) fn find_slope_in_the_air(&mut self, step: Vec3) -> Option<Support> {
        let lift = self.max_slope_rise(step.length());
        self.ensure_cached(self.region(step.length(), lift));
        let cast = self.sphere_cast(step, lift, 0.0);
        // Higher up the lower sphere, an edge is a wall. A long substep must not hop over that part of it.
        let highest_edge = self.settings.radius * (1.0 - self.settings.slope.cosine) + TOUCH;
        let starts_low = |support: &Support| {
            let near_side = self.cache.nearby.gap(support.primitive, &self.capsule(Vec3::ZERO));
            self.is_on_a_face(support) || near_side.is_none_or(|near| near.point.y <= highest_edge)
        };
        self.cache.nearby.highest_ground(&cast, &self.settings.slope, |support| {
            self.is_walkable_ground(support) && starts_low(support)
        })
    }

    /// Returns the best support on walkable ground, and leaves the edges and steep faces that score higher in the
    /// cache's `step_edges`, best first. All are in reach.
    fn list_supports(&mut self, ground: &Ground, cast: &SphereCast) -> Option<Support> {
        let mut edges = std::mem::take(&mut self.cache.step_edges);
        let (nearby, distance) = (&self.cache.nearby, cast.from.with_y(0.0).length());
        let (mut walkable, mut best_score) = (None, f32::NEG_INFINITY);
        edges.clear();
        let likely = self.height_over_footing(ground, cast.from);
        nearby.visit_supports(cast, self.max_tread_height(ground, distance), likely, |support| {
            let is_reached = self.is_in_reach(ground, support.point)
                || self.is_next_step_down(ground, support.point)
                || self.is_reached_by_slope(ground, &support, distance)
                || self.is_reached_by_rolling_down(ground, &support, distance);
            if !is_reached {
                return None;
            }
            let score = support.feet.y + self.tie_breaker(ground, &support);
            if !self.is_walkable_ground(&support) {
                edges.insert(edges.partition_point(|&(other, _)| other >= score), (score, support));
            } else if score > best_score {
                walkable = Some(support);
                best_score = score;
            }
            Some(best_score - ROUNDING)
        });
        let is_wall = |edge| nearby.is_on_a_wall(edge, &self.settings.slope, |top| self.is_in_reach(ground, top));
        edges.retain(|&(score, edge)| score > best_score && !is_wall(edge));
        self.cache.step_edges = edges;
        walkable
    }

    /// Whether an edge or a steep face is a step: its top is in reach and, unless the capsule goes up it, so is the ground at its foot.
    fn is_step(&self, ground: &Ground, support: &Support) -> bool {
        let is_standing_still = support.feet.with_y(0.0) == Vec3::ZERO;
        if is_standing_still && support.feet.y > TOUCH {
            return false;
        }
        // The ground at the foot of an edge may be a lift, which can leave while the capsule stands still.
        // One that is only blocked on its way up a fixed edge keeps its place, or it would slide off and climb again.
        let is_blocked = || self.body.walk != Vec3::ZERO && !self.cache.nearby.has_moving_colliders();
        let goes_up = if is_standing_still { support.feet.y >= -TOUCH && is_blocked() } else { support.feet.y >= 0.0 };
        let limit = ground.footing.point.y + self.limits().step_height;
        // Above that limit, an edge is in reach only if the slope that the capsule came up really continues under it.
        let needs_ground_below = (!goes_up || support.point.y > limit) && !self.is_walkable(support.normal);
        let is_in_reach = |point| self.is_in_reach(ground, point) || self.is_next_step_down(ground, point);
        self.cache.nearby.top_is_in_reach(support, &self.settings.slope, limit, is_in_reach)
            && (!needs_ground_below || self.has_ground_below(ground, support))
    }

    /// Whether rolling on over `edge` would bring the capsule to walkable ground in reach. If not, the edge is a cliff's.
    fn has_ground_below(&self, ground: &Ground, edge: &Support) -> bool {
        let Limits { max_lift, step_height, .. } = *self.limits();
        let (radius, run) = (self.settings.radius, self.max_riser_run());
        let outward = edge.normal.with_y(0.0);
        // The edge of a lower step is ground too, however steeply the capsule meets it, so the next is measured from it.
        let is_lower_step = self.is_walkable(edge.face) && edge.point.y < ground.footing.point.y - TOUCH;
        let is_at_the_foot = |below: &Support| {
            let offset = below.point - edge.point;
            let beyond_the_sphere = offset.with_y(0.0).length() - radius - TOUCH;
            let is_close = beyond_the_sphere * self.settings.slope.gradient <= (-offset.y).max(0.0);
            let can_step_back = || slide::can_step(below.point, below.face, edge.point, step_height);
            let is_in_reach = || is_lower_step || self.is_in_reach(ground, below.point);
            is_close && self.is_walkable_ground(below) && is_in_reach() && can_step_back()
        };
        [outward.length() * radius, radius, radius + run / 2.0, radius + run].into_iter().any(|distance| {
            let place = edge.point + outward.normalize_or_zero() * distance;
            let cast = self.sphere_cast(place, max_lift, -max_lift - step_height);
            self.cache.nearby.highest_ground(&cast, &self.settings.slope, is_at_the_foot).is_some()
        })
    }

    pub(super) fn is_walkable_ground(&self, support: &Support) -> bool {
        self.is_walkable(support.normal) && self.is_walkable(support.face)
    }

    /// Whether `point` is within the step height of the footing.
    fn is_in_reach(&self, ground: &Ground, point: Vec3) -> bool {
        slide::can_step(ground.footing.point, ground.footing.slope, point, self.limits().step_height)
    }

    /// Whether `point` is at most a step below the edge that the capsule has come down onto. On steep stairs it may go
    /// from edge to edge with no new footing.
    fn is_next_step_down(&self, ground: &Ground, point: Vec3) -> bool {
        let edge = self.resting_point(ground.local_normal).y;
        !ground.is_wedged()
            && edge < ground.footing.point.y - TOUCH
            && (edge - self.limits().step_height..=edge + TOUCH).contains(&point.y)
    }

    /// Whether `support` is a walkable face or ridge that is out of reach only because it slopes.
    fn is_reached_by_slope(&self, ground: &Ground, support: &Support, distance: f32) -> bool {
        let starts_in_reach = || {
            let near_side = self.cache.nearby.gap(support.primitive, &self.capsule(Vec3::ZERO));
            near_side.is_some_and(|near| self.is_in_reach(ground, near.point) && support.point.y > near.point.y)
        };
        self.is_walkable(support.normal)
            && (self.continues_ground(ground, support, distance)
                || (self.is_walkable(support.face) && starts_in_reach()))
    }

    /// Whether `support` is below the footing, and the capsule rolls onto it. Only a drop of the feet can be too far down.
    fn is_reached_by_rolling_down(&self, ground: &Ground, support: &Support, distance: f32) -> bool {
        support.point.y < ground.footing.point.y
            && support.feet.y >= -self.max_slope_rise(distance)
            && self.is_walkable(support.normal)
    }

    /// Whether `support` is reached with no step at all, however small the step height is.
    fn continues_ground(&self, ground: &Ground, support: &Support, distance: f32) -> bool {
        let contact_moved = (support.point - ground.footing.point).with_y(0.0).length();
        support.feet.y.abs() <= self.max_slope_rise(distance)
            && (support.normal.dot(support.face) > SAME_SURFACE || contact_moved <= distance + TOUCH)
    }

    /// How high the feet would be above `place`, on the plane of the footing.
    fn height_over_footing(&self, ground: &Ground, place: Vec3) -> f32 {
        let (Footing { point, slope }, radius) = (ground.footing, self.settings.radius);
        slide::resting_height(place.with_y(0.0), radius, point, slope) - radius
    }

    /// Nothing that is wholly above this height can be a tread after a horizontal move of `distance`.
    pub(super) fn max_tread_height(&self, ground: &Ground, distance: f32) -> f32 {
        let Footing { point, slope } = ground.footing;
        let furthest = point.with_y(0.0).length() + distance + self.settings.radius;
        let in_reach = point.y + self.limits().step_height + furthest * slope.with_y(0.0).length() / slope.y;
        in_reach.max(self.settings.radius) + distance * self.settings.slope.gradient + TOUCH
    }

    /// A tiny height that decides between treads that are equally high: moving ground first, then the present ground.
    fn tie_breaker(&self, ground: &Ground, support: &Support) -> f32 {
        if !self.is_walkable_ground(support) {
            // A character that stands still does not climb what has been pushed against it.
            return if support.feet.with_y(0.0) == Vec3::ZERO { -OVERLAP / 2.0 } else { 0.0 };
        }
        let collider = self.cache.nearby.collider_of(support.primitive);
        let points = 1.0 + f32::from(collider.handle == ground.collider) + 2.0 * f32::from(collider.motion.is_some());
        points * ROUNDING / 5.0
    }

    /// The furthest that a steep face reaches sideways while it rises by the step height.
    fn max_riser_run(&self) -> f32 {
        self.limits().step_height / self.settings.slope.gradient.max(1.0 / MAX_RISER_RUN)
    }
}
