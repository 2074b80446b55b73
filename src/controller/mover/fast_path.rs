//! Fast paths for the commonest moves: over open ground, through open air, and along one upright wall.
//!
//! Each guesses where the move ends and checks that once. If the guess is wrong, nothing has changed, and the move goes
//! through all its phases. Those would have reached the same place, so the mover can be read without this file.

use parry3d::math::Vec3;

use super::Mover;
use super::body::{Footing, GroundKind};
use super::candidate::{is_above_both_slopes, rise_along};
use super::passive::PassiveMotion;
use super::planes::{plane_allowing_start, restricts};
use crate::controller::collision::tolerance::{OVERLAP, ROUNDING, TOUCH};
use crate::controller::collision::{Capsule, Hit, Support};
use crate::controller::{Plane, slide};

/// A slide that is cut to under this fraction of the move has met its wall within 15° of head-on.
const HEAD_ON: f32 = 0.26;

impl Mover<'_> {
    /// Makes the whole move if it is short, at most a wall is in the way, and nothing nearby moves. Says whether it did.
    #[inline(always)]
    pub(super) fn try_fast_path(&mut self, motion: &PassiveMotion) -> bool {
        let step = self.body.walk * self.seconds;
        let distance = step.length();
        let is_alone = !self.cache.nearby.has_moving_colliders() && self.world.riders.is_empty();
        let is_simple = distance <= self.limits().max_walk_substep && is_alone;
        match *motion {
            PassiveMotion::Still if is_simple => self.fast_ground_move(step, distance),
            PassiveMotion::Flight(flight) if is_simple => self.fast_air_move(flight, step, distance),
            _ => false,
        }
    }

    /// Walks over open ground, or along a wall.
    #[inline(always)]
    fn fast_ground_move(&mut self, step: Vec3, distance: f32) -> bool {
        if self.ground().is_none_or(|ground| ground.kind != GroundKind::Plain) {
            return false;
        }
        // No move is both, so the order of the two tries changes nothing but the time.
        let was_sliding = self.cache.was_sliding;
        if was_sliding && self.fast_ground_slide(step, distance) {
            return true;
        }
        let Some(tread) = self.open_tread(step, distance) else {
            return !was_sliding && self.fast_ground_slide(step, distance);
        };
        self.record_sweep(step);
        self.stand_on(&tread, distance);
        true
    }

    /// Slides along a wall that is in the way of `wish`, if it is upright and goes on above any step.
    #[inline(never)]
    fn fast_ground_slide(&mut self, wish: Vec3, distance: f32) -> bool {
        self.cache.was_sliding = false;
        let Some(ground) = self.ground().filter(|_| !self.is_perched()) else { return false };
        let feet = wish.with_y(rise_along(wish, ground.footing.slope));
        // The ground there may be lower than at `feet`, and what only the head would then hit is no wall.
        let (mut capsule, lift) = (self.capsule(feet), self.max_tread_height(ground, distance));
        capsule.length -= 2.0 * self.max_slope_rise(distance);
        if lift > capsule.length {
            return false;
        }
        let Some(hit) = self.cache.nearby.tall_wall(&capsule, OVERLAP, lift) else { return false };
        let at_start = || Some(self.cache.nearby.gap(hit.primitive, &self.capsule(Vec3::ZERO))?.plane(Vec3::ZERO));
        let Some(wall) = plane_allowing_start(hit.plane(feet), at_start, feet) else { return false };
        let step = slide::clip_to_plane(wish, wall).with_y(0.0);
        // A move that gets almost nowhere may jitter or, at a round wall, find a better way.
        let slid = step.length();
        let may_retry = slid < distance * HEAD_ON && !self.cache.nearby.is_on_a_plane(&hit);
        if slid < TOUCH || may_retry || wall.normal.y.abs() > ROUNDING {
            return false;
        }
        let Some(tread) = self.open_tread(step, slid) else { return false };
        self.record_slide(wish, &hit, &wall, step);
        self.stand_on(&tread, slid);
        self.cache.was_sliding = true;
        true
    }

    /// A face of the same collider that continues the ground with no step, if there is room on it after `step`.
    #[inline(always)]
    fn open_tread(&self, step: Vec3, distance: f32) -> Option<Support> {
        let (ground, rise) = (self.ground()?, self.max_slope_rise(distance));
        let (cast, length) = (self.sphere_cast(step, rise, -rise), self.capsule(Vec3::ZERO).length);
        let likely = rise_along(step, ground.footing.slope);
        let tread = self.cache.nearby.clear_support(&cast, likely, length, ground.collider, &self.settings.slope)?;
        (tread.feet.y <= ROUNDING || !is_above_both_slopes(&tread, ground)).then_some(tread)
    }

    #[inline(always)]
    fn stand_on(&mut self, tread: &Support, distance: f32) {
        let feet = if distance == 0.0 && tread.feet.y.abs() < ROUNDING { Vec3::ZERO } else { tread.feet };
        self.body.position.shift(feet);
        if let Some(ground) = &mut self.body.ground {
            ground.triangle = self.cache.nearby.triangle_of(tread.primitive, tread.point);
            ground.normal = self.body.position.basis.to_world(tread.normal);
            ground.local_normal = tread.normal;
            ground.footing = Footing { point: tread.point - feet, slope: tread.face };
        }
        self.record_ground();
    }

    /// Flies and steers, through open air or beside a wall.
    #[inline(always)]
    fn fast_air_move(&mut self, flight: Vec3, step: Vec3, distance: f32) -> bool {
        let (Capsule { bottom, length, radius }, drift) =
            (self.capsule(Vec3::Y * flight.y.min(0.0)), flight.with_y(0.0));
        let swept = Capsule { bottom, length: length + flight.y.abs(), radius: radius + distance + drift.length() };
        // Enough is cached for one substep.
        if flight.length() > self.limits().max_substep {
            if flight.length() > self.limits().height {
                return false;
            }
            self.ensure_cached(self.region(distance, 0.0).swept(flight));
            // A one-way floor has no inside, so a capsule that reaches right through it would count as clear.
            if self.cache.nearby.has_one_way_colliders() {
                return false;
            }
        }
        if !self.cache.nearby.is_clear(&swept, -TOUCH) {
            return drift == Vec3::ZERO && self.fast_air_slide(flight, step, &swept);
        }
        self.body.position.shift(flight);
        if step != Vec3::ZERO {
            self.record_sweep(step);
        }
        self.body.position.shift(step);
        true
    }

    /// Flies straight up or down and steers by `wish`, if all that is in the `swept` capsule is one flat, upright wall.
    #[inline(never)]
    fn fast_air_slide(&mut self, flight: Vec3, wish: Vec3, swept: &Capsule) -> bool {
        let Some(hit) = self.cache.nearby.lone_wall(&swept.shrunk(-TOUCH), &self.capsule(flight + wish)) else {
            return false;
        };
        let touching = hit.plane(flight + wish);
        let wall = Plane { offset: touching.offset.min(0.0), ..touching };
        let is_in_the_way = restricts(&wall, wish) && hit.depth > ROUNDING;
        let step = if is_in_the_way { slide::clip_to_plane(wish, wall).with_y(0.0) } else { wish };
        if touching.offset > ROUNDING || (is_in_the_way && step.length() < TOUCH) {
            return false;
        }
        self.body.position.shift(flight);
        self.cache.nearby.set_feet(&self.body.position);
        let hit = Hit { point: hit.point - flight, ..hit };
        if is_in_the_way {
            self.record_slide(wish, &hit, &wall, step);
        } else if touching.offset > -TOUCH {
            self.report_touch(&hit);
        }
        self.body.position.shift(step);
        true
    }

    /// Reports that the move `wish` ran into `hit`, and takes from the walk what the wall took from that move.
    #[inline(always)]
    fn record_slide(&mut self, wish: Vec3, hit: &Hit, wall: &Plane, step: Vec3) {
        self.record_sweep(wish);
        self.record_obstacle(hit, wall);
        self.record_sweep(step);
        self.report_contact(self.contact_of(hit));
        self.body.walk = step * self.seconds.recip();
    }
}
