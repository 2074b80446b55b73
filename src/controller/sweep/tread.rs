//! Where a walking character's feet go: onto the highest tread that it may stand on.
//!
//! Stepping up and keeping to the ground are this one search. A tread is judged by its height, never by the angle at
//! which the capsule meets it, so the step limit is the same for any speed, tick rate and size.

use parry3d::math::Vec3;

use super::geometry::Descent;
use super::nearby::Support;
use super::slide;
use super::state::Ground;
use super::tick::Tick;
use super::tolerance::{GRAZE, OVERLAP, STEP_SLACK, TOUCH};
use crate::controller::Probe;

/// A riser is followed for at most this many step heights, sideways. Only a `max_slope` under 7° would allow more.
const LONGEST_RISER: f32 = 8.0;

/// A contact whose normal is within 2.5° of its surface's is on a face, not on an edge: the cosine of that angle.
const ON_FACE: f32 = 0.999;

impl Tick<'_> {
    /// The tread that a standing character would be on after the level move `step`, with its feet no higher than `limit`.
    pub fn tread_at(&mut self, step: Vec3, limit: f32) -> Option<Support> {
        let ground = self.state.ground?;
        let (lift, length) = (self.greatest_lift(), step.length());
        let ball = self.ball_at(step, lift.min(limit), -lift);
        self.look(self.region(length, lift));
        let in_range = |tick: &Self, support: &Support| {
            tick.can_reach(&ground, support.point) || tick.follows_on(&ground, support, length)
        };
        let highest = self
            .cache
            .nearby
            .highest(&ball, |support| in_range(self, support).then(|| self.preference(&ground, support)))?;
        if self.is_plain_ground(&highest) {
            return Some(highest);
        }

        // It is an edge or a steep face, and what it belongs to decides whether it is a step.
        self.look(self.region(length + 2.0 * self.settings.radius + self.longest_riser(), lift + self.step_height()));
        let tread = self.cache.nearby.highest(&ball, |support| {
            let counts = in_range(self, support) && (self.is_plain_ground(support) || self.is_step(&ground, support));
            counts.then(|| self.preference(&ground, support))
        });
        let accepted = tread.is_some_and(|tread| tread.feet.y >= highest.feet.y - GRAZE);
        self.note(|feet| Probe::Tread { point: feet + highest.point, accepted });
        tread
    }

    /// The walkable ground that lifts a character in the air when it steers by `step` into a slope.
    pub fn slope_at(&mut self, step: Vec3) -> Option<Support> {
        let lift = step.length() * self.controller.max_gradient + TOUCH;
        self.look(self.region(step.length(), lift));
        self.cache
            .nearby
            .highest(&self.ball_at(step, lift, 0.0), |support| self.is_plain_ground(support).then_some(0.0))
    }

    /// The most that one piece of a walk moves the feet up or down. Any more could pass a thin floor unnoticed.
    pub fn greatest_lift(&self) -> f32 {
        let radius = self.settings.radius;
        let wanted = self.settings.step_height + radius * (1.0 + self.controller.max_gradient / 2.0);
        wanted.min(self.height() - radius / 2.0)
    }

    pub fn step_height(&self) -> f32 {
        self.settings.step_height.min(self.greatest_lift()) + STEP_SLACK
    }

    fn is_plain_ground(&self, support: &Support) -> bool {
        self.controller.is_walkable(support.normal) && self.controller.is_walkable(support.face)
    }

    fn can_reach(&self, ground: &Ground, point: Vec3) -> bool {
        slide::can_step(ground.footing.point, ground.footing.slope, point, self.step_height())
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
        let limit = ground.footing.point.y + self.step_height();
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
            let leads_back = || slide::can_step(landing.point, landing.face, edge.point, self.step_height());
            (is_close && self.is_plain_ground(landing) && self.can_reach(ground, landing.point) && leads_back())
                .then_some(0.0)
        };
        [outward.length() * radius, radius, radius + run / 2.0, radius + run].into_iter().any(|distance| {
            let place = edge.point + outward.normalize_or_zero() * distance;
            let ball = self.ball_at(place, self.greatest_lift(), -self.greatest_lift() - self.step_height());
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
        self.step_height() / self.controller.max_gradient.max(1.0 / LONGEST_RISER)
    }

    /// The capsule's lower ball over `place`, lowered from where the feet are at `highest` to where they are at `lowest`.
    fn ball_at(&self, place: Vec3, highest: f32, lowest: f32) -> Descent {
        let radius = self.settings.radius;
        Descent { from: place.with_y(highest + radius), lowest: lowest + radius, radius }
    }
}
