//! Where a walking character's feet go: onto the highest tread that it may stand on.
//!
//! Stepping up and keeping to the ground are this one search. A tread is judged by its height, never by the angle at
//! which the capsule meets it, so the step limit is the same for any speed, tick rate and size.

use parry3d::math::Vec3;

use super::geometry::Descent;
use super::measures::Measures;
use super::nearby::Support;
use super::slide;
use super::state::{Footing, Ground};
use super::tick::Tick;
use super::tolerance::{GRAZE, OVERLAP, TOUCH};
use crate::controller::Probe;

/// A riser is followed for at most this many step heights, sideways. Only a `max_slope` under 7° would allow more.
const LONGEST_RISER: f32 = 8.0;

/// A contact whose normal is within 2.5° of its surface's is on a face, not on an edge: the cosine of that angle.
const ON_FACE: f32 = 0.999;

impl Tick<'_> {
    /// The tread that a standing character would be on after the level move `step`, with its feet no higher than `limit`.
    pub fn tread_at(&mut self, step: Vec3, limit: f32) -> Option<Support> {
        let ground = self.state.ground?;
        let (Measures { greatest_lift: lift, step_height, .. }, length) = (*self.measures(), step.length());
        let ball = self.ball_at(step, lift.min(limit), -lift);
        self.look(self.region(length, lift));
        let mut plain = self.find_treads(&ground, &ball);
        let Some(&(_, highest)) = self.cache.edges.first() else { return plain };

        // Edges or steep faces are higher than any plain ground. What they belong to decides whether they are steps.
        if self.look(self.region(length + 2.0 * self.settings.radius + self.longest_riser(), lift + step_height)) {
            plain = self.find_treads(&ground, &ball);
        }
        let tread = self.cache.edges.iter().map(|&(_, edge)| edge).find(|edge| self.is_step(&ground, edge)).or(plain);
        let accepted = tread.is_some_and(|tread| tread.feet.y >= highest.feet.y - GRAZE);
        self.note(|feet| Probe::Tread { point: feet + highest.point, accepted });
        tread
    }

    /// The best plain ground in range. The edges and steep faces that score higher are left in the cache, best first.
    fn find_treads(&mut self, ground: &Ground, ball: &Descent) -> Option<Support> {
        let (mut edges, length) = (std::mem::take(&mut self.cache.edges), ball.from.with_y(0.0).length());
        let (nearby, mut plain, mut best) = (&self.cache.nearby, None, f32::NEG_INFINITY);
        edges.clear();
        nearby.supports(ball, self.ceiling(ground, length), |support| {
            if !(self.can_reach(ground, support.point) || self.follows_on(ground, &support, length)) {
                return None;
            }
            let score = support.feet.y + self.preference(ground, &support);
            if !self.is_plain_ground(&support) {
                edges.insert(edges.partition_point(|&(other, _)| other >= score), (score, support));
            } else if score > best {
                (plain, best) = (Some(support), score);
            }
            Some(best - GRAZE)
        });
        let is_wall = |edge: &Support| nearby.is_on_a_wall(edge, self.controller, |top| self.can_reach(ground, top));
        edges.retain(|(score, edge)| *score > best && !is_wall(edge));
        self.cache.edges = edges;
        plain
    }

    /// The walkable ground that lifts a character in the air when it steers by `step` into a slope.
    pub fn slope_at(&mut self, step: Vec3) -> Option<Support> {
        let lift = step.length() * self.controller.max_gradient + TOUCH;
        self.look(self.region(step.length(), lift));
        self.cache.nearby.highest(&self.ball_at(step, lift, 0.0), |support| self.is_plain_ground(support))
    }

    fn is_plain_ground(&self, support: &Support) -> bool {
        self.controller.is_walkable(support.normal) && self.controller.is_walkable(support.face)
    }

    fn can_reach(&self, ground: &Ground, point: Vec3) -> bool {
        slide::can_step(ground.footing.point, ground.footing.slope, point, self.measures().step_height)
    }

    /// Nothing that is wholly above this height can be a tread after a level move of `length`.
    fn ceiling(&self, ground: &Ground, length: f32) -> f32 {
        let Footing { point, slope } = ground.footing;
        let furthest = point.with_y(0.0).length() + length + self.settings.radius;
        let in_range = point.y + self.measures().step_height + furthest * slope.with_y(0.0).length() / slope.y;
        in_range.max(self.settings.radius) + length * self.controller.max_gradient + TOUCH
    }

    /// Whether `support` is walkable ground that is out of range only because it slopes.
    fn follows_on(&self, ground: &Ground, support: &Support, length: f32) -> bool {
        let starts_in_range = || {
            let near_side = self.cache.nearby.gap(support.piece, &self.capsule(Vec3::ZERO));
            near_side.is_some_and(|near| self.can_reach(ground, near.point) && support.point.y > near.point.y)
        };
        self.is_plain_ground(support) && (self.continues_ground(ground, support, length) || starts_in_range())
    }

    /// Whether `support` is reached with no step at all, however small the step height is.
    fn continues_ground(&self, ground: &Ground, support: &Support, length: f32) -> bool {
        let contact_moved = (support.point - ground.footing.point).with_y(0.0).length();
        support.feet.y.abs() <= length * self.controller.max_gradient + TOUCH
            && (support.normal.dot(support.face) > ON_FACE || contact_moved <= length + TOUCH)
    }

    /// Whether an edge or a steep face holds the character: its top is in range and, going down, so is its foot.
    fn is_step(&self, ground: &Ground, support: &Support) -> bool {
        let is_still = support.feet.with_y(0.0) == Vec3::ZERO;
        if is_still && support.feet.y > TOUCH {
            return false;
        }
        let goes_down = support.feet.y < if is_still { -TOUCH } else { 0.0 };
        let limit = ground.footing.point.y + self.measures().step_height;
        // Higher than that, it is in range only if the slope that it came from really does go on beneath it.
        let needs_landing = (goes_down || support.point.y > limit) && !self.controller.is_walkable(support.normal);
        self.cache.nearby.tops_out(support, self.controller, limit, |point| self.can_reach(ground, point))
            && (!needs_landing || self.has_landing(ground, support))
    }

    /// Whether rolling on over `edge` would bring the character to walkable ground in range. If not, it is a cliff.
    fn has_landing(&self, ground: &Ground, edge: &Support) -> bool {
        let (radius, run) = (self.settings.radius, self.longest_riser());
        let outward = edge.normal.with_y(0.0);
        let is_landing = |landing: &Support| {
            let way = landing.point - edge.point;
            let beyond_the_ball = way.with_y(0.0).length() - radius - TOUCH;
            let is_close = beyond_the_ball * self.controller.max_gradient <= (-way.y).max(0.0);
            let leads_back = || slide::can_step(landing.point, landing.face, edge.point, self.measures().step_height);
            is_close && self.is_plain_ground(landing) && self.can_reach(ground, landing.point) && leads_back()
        };
        [outward.length() * radius, radius, radius + run / 2.0, radius + run].into_iter().any(|distance| {
            let place = edge.point + outward.normalize_or_zero() * distance;
            let ball = self.ball_at(
                place,
                self.measures().greatest_lift,
                -self.measures().greatest_lift - self.measures().step_height,
            );
            self.cache.nearby.highest(&ball, is_landing).is_some()
        })
    }

    /// Settles ties between treads of one height: moving ground first, then the ground that it is on already.
    fn preference(&self, ground: &Ground, support: &Support) -> f32 {
        if !self.is_plain_ground(support) {
            // A character that stands still does not climb what has been pushed against it.
            return if support.feet.with_y(0.0) == Vec3::ZERO { -OVERLAP / 2.0 } else { 0.0 };
        }
        let source = self.cache.nearby.source(support.piece);
        let points = 1.0 + f32::from(source.collider == ground.collider) + 2.0 * f32::from(source.motion.is_some());
        points * GRAZE / 5.0
    }

    /// How far a steep face reaches sideways, at the most, while it rises by the step height.
    fn longest_riser(&self) -> f32 {
        self.measures().step_height / self.controller.max_gradient.max(1.0 / LONGEST_RISER)
    }

    /// The capsule's lower ball over `place`, lowered from where the feet are at `highest` to where they are at `lowest`.
    pub fn ball_at(&self, place: Vec3, highest: f32, lowest: f32) -> Descent {
        let radius = self.settings.radius;
        Descent { from: place.with_y(highest + radius), lowest: lowest + radius, radius }
    }
}
