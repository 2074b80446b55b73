//! Phase 1, passive motion: a move in any direction that slides along what it hits, while other bodies move too.
//!
//! Being carried, flying, being pushed and resolving overlaps are all this one solve.

use std::ops::Range;

use parry3d::math::Vec3;

use super::planes::{MAX_PLANE_SHIFT, MAX_PLANES, Planes, plane_allowing_start, restricts};
use super::{ContactKind, Mover, MoverSettings, clip};
use crate::controller::collision::tolerance::{OVERLAP, ROUNDING, TOUCH};
use crate::controller::collision::{Hit, Motion, SphereCast};
use crate::controller::{Plane, carry};

/// Bounds the work of one tick, however fast a nearby body spins.
const MAX_SUBSTEPS: f32 = 50_000.0;

/// How often a move that could not be solved is halved in search of its first contact, or of the last room.
const BISECTIONS: usize = 8;

/// The path that the capsule would take if it did not walk and nothing were in the way.
#[derive(Clone, Copy)]
pub enum PassiveMotion {
    Still,
    /// With the point at `arm` on a body that makes this `motion`, and by `drift` besides.
    Carried {
        motion: Motion,
        arm: Vec3,
        drift: Vec3,
    },
    Flight(Vec3),
}

impl PassiveMotion {
    /// The offset after `fraction` of the tick.
    fn after(&self, fraction: f32) -> Vec3 {
        match *self {
            _ if fraction == 0.0 => Vec3::ZERO,
            Self::Still => Vec3::ZERO,
            Self::Carried { motion, arm, drift } => {
                carry::carried_by(arm, (motion.shift + drift) * fraction, motion.turn_after(fraction))
            }
            Self::Flight(whole) => whole * fraction,
        }
    }

    #[inline(always)]
    pub fn whole(&self) -> Vec3 {
        match *self {
            Self::Still => Vec3::ZERO,
            Self::Flight(whole) => whole,
            Self::Carried { .. } => self.after(1.0),
        }
    }

    /// The same path, with a steady move by `offset` added.
    pub fn plus(self, offset: Vec3) -> Self {
        match self {
            _ if offset == Vec3::ZERO => self,
            Self::Still => Self::Flight(offset),
            Self::Carried { motion, arm, drift } => Self::Carried { motion, arm, drift: drift + offset },
            Self::Flight(whole) => Self::Flight(whole + offset),
        }
    }
}

/// A move has no solution.
pub struct NoRoom {
    /// Whether a moving body was among the obstacles.
    by_moving_body: bool,
}

impl Mover<'_> {
    /// Follows `motion` in substeps. Moving bodies go through the tick in the same substeps.
    ///
    /// If they leave the capsule no room, it is crushed, and this returns the substep in which that happened.
    pub(super) fn move_passively(&mut self, motion: &PassiveMotion) -> Option<Range<f32>> {
        let bodies_move = !self.has_moved && self.cache.nearby.has_moving_colliders();
        if matches!(motion, PassiveMotion::Still) && !bodies_move && !self.overlaps(Vec3::ZERO, MAX_PLANE_SHIFT) {
            return None;
        }
        let distance = self.max_relative_travel(motion.whole());
        let substeps = (distance / self.limits().max_substep).ceil().clamp(1.0, MAX_SUBSTEPS);
        // A longer correction could take the capsule's axis through a surface.
        let max_correction = 2.0 * self.limits().max_substep;
        let mut has_room = |part: &Range<f32>, max_correction: f32| {
            self.time_left = if bodies_move { 1.0 - part.end } else { 0.0 };
            self.cache.nearby.lag = if bodies_move { part.end - part.start } else { 0.0 };
            self.passive_substep(motion.after(part.end) - motion.after(part.start), max_correction).is_ok()
        };
        let mut parts = (0..substeps as u32).map(|substep| substep as f32 / substeps..(substep + 1) as f32 / substeps);
        let mut failed = parts.find(|part| !has_room(part, max_correction));
        if let Some(failed) = &mut failed {
            for _ in 0..BISECTIONS {
                let half = failed.start..failed.start.midpoint(failed.end);
                let max_correction = max_correction * (half.end - half.start) * substeps;
                *(if has_room(&half, max_correction) { &mut failed.start } else { &mut failed.end }) = half.end;
            }
            self.crush();
        }
        self.time_left = 0.0;
        self.cache.nearby.lag = 0.0;
        failed
    }

    /// The furthest that the capsule moves in this tick, relative to the world or to any moving body.
    fn max_relative_travel(&self, own: Vec3) -> f32 {
        let (middle, own) = (self.point_at(Vec3::Y * (self.limits().height / 2.0)), self.to_world(own));
        self.cache.nearby.moving_colliders().fold(own.length(), |furthest, (collider, motion)| {
            let relative = motion.travel_at(middle - collider.pose.translation) - own;
            furthest.max(relative.length() + motion.turn.length() * self.limits().height / 2.0)
        })
    }

    /// Moves as nearly by `wish` as the world allows. Fails if a moving body leaves no room.
    fn passive_substep(&mut self, wish: Vec3, max_correction: f32) -> Result<(), NoRoom> {
        let solved = self.solve_passive(wish, max_correction);
        self.report_obstacles(0..self.cache.obstacles.len());
        // A tangent plane holds only near where it was measured. Further off it may stop a fall in mid-air, lift one, or
        // make a long move of a tiny overlap.
        let (is_falling, is_pushed) =
            (!self.is_grounded() && wish.y < -TOUCH, self.cache.nearby.has_moving_colliders());
        let met_ground = self.cache.obstacles.iter().any(|obstacle| obstacle.kind == ContactKind::Ground);
        let is_misled = |offset: Vec3| {
            let is_held_up = is_falling && (offset.length() < OVERLAP || (offset.y > OVERLAP && met_ground));
            !is_pushed && (is_held_up || (wish == Vec3::ZERO && offset.length() > TOUCH))
        };
        match solved {
            Ok(offset) if is_misled(offset) && self.is_clear_at(Vec3::ZERO) => {
                let straight = self.until_contact(wish);
                // A fall that is sliding already grazes what it slides on, so a straight move gets nowhere.
                let is_sliding = is_falling && straight.length() < OVERLAP;
                let shorter = if is_sliding { self.shorter_fall(wish, max_correction) } else { None };
                self.body.position.shift(shorter.unwrap_or(straight));
            }
            Ok(offset) => self.body.position.shift(offset),
            Err(_) if !self.is_lifted_by_its_legs() && self.is_clear_at(Vec3::ZERO) => {
                let straight = self.until_contact(wish);
                self.body.position.shift(straight);
            }
            Err(no_room) if no_room.by_moving_body && !self.has_moved => return Err(no_room),
            Err(_) => self.depenetrate(),
        }
        Ok(())
    }

    /// The clear position nearest to `wish`, if there is one within `max_correction` of it.
    pub(super) fn solve_passive(&mut self, wish: Vec3, max_correction: f32) -> Result<Vec3, NoRoom> {
        let mut planes = Planes::new(wish, if self.is_grounded() { wish } else { Vec3::ZERO });
        let (mut tried, mut by_moving_body) = (wish, self.is_lifted_by_its_legs());
        self.cache.obstacles.clear();
        if let MoverSettings { legs, floor, .. } = *self.settings
            && legs > 0.0
        {
            let lowest = floor.map_or(wish.y, |floor| (floor + legs - self.feet().y).min(0.0));
            planes.add(Plane { normal: Vec3::Y, offset: lowest });
        }
        for _ in 0..MAX_PLANES {
            self.record_sweep(tried);
            self.ensure_cached_along(tried);
            let Some(hit) = self.cache.nearby.deepest(&self.capsule(tried), planes.tolerance()) else {
                return Ok(tried);
            };
            self.add_obstacle(&hit);
            by_moving_body |= self.is_moving(&hit);
            let Some(plane) = self.passive_plane(&hit, tried, planes.tolerance()) else {
                return if hit.depth <= OVERLAP { Ok(tried) } else { Err(NoRoom { by_moving_body }) };
            };
            self.record_obstacle(&hit, &plane);
            let allowed = planes.add(plane).filter(|offset| offset.distance(wish) <= max_correction);
            tried = allowed.ok_or(NoRoom { by_moving_body })?;
        }
        Err(NoRoom { by_moving_body })
    }

    /// The limit that `hit` puts on the move. Walkable ground pushes straight up, so that nothing creeps down a slope.
    ///
    /// A step is higher than `tolerance`. A lower tread is the ground itself, and does not get the capsule over `hit`.
    fn passive_plane(&mut self, hit: &Hit, tried: Vec3, tolerance: f32) -> Option<Plane> {
        let is_moving = self.is_moving(hit);
        let plane = if is_moving { hit.plane(tried) } else { self.fixed_plane(hit, tried)? };
        let floor_at = |height: f32| Plane { normal: Vec3::Y, offset: height };
        if self.is_walkable(plane.normal) {
            return Some(floor_at(self.height_on(hit, &plane, tried)));
        }
        if !self.is_grounded() || plane.normal.y < -ROUNDING {
            Some(plane)
        } else if is_moving {
            // A low body pushes a standing character along the ground, and does not lift it.
            clip::wall_along(plane, floor_at(tried.y))
        } else {
            let step = self.find_tread(tried.with_y(0.0), f32::INFINITY).map(|tread| floor_at(tread.feet.y));
            step.filter(|step| step.depth(tried) > tolerance).or(Some(plane))
        }
    }

    /// The plane for an obstacle that does not move. The capsule must stay on the side of it where it started.
    fn fixed_plane(&self, hit: &Hit, tried: Vec3) -> Option<Plane> {
        let (nearby, at_target, start) = (&self.cache.nearby, hit.plane(tried), self.capsule(Vec3::ZERO));
        match nearby.gap(hit.primitive, &start).filter(|gap| gap.depth <= MAX_PLANE_SHIFT) {
            Some(gap) => plane_allowing_start(at_target, || Some(gap.plane(Vec3::ZERO)), tried),
            None => {
                let at_start = nearby.hit(hit.primitive, &start, 0.0).map(|overlap| overlap.plane(Vec3::ZERO));
                at_start.filter(|plane| restricts(plane, tried)).or(Some(at_target))
            }
        }
    }

    /// How high the feet must be, above `tried`, to be clear of a walkable contact.
    fn height_on(&self, hit: &Hit, plane: &Plane, tried: Vec3) -> f32 {
        // On an edge the plane is too high, and would leave a gap under the capsule.
        let (on_plane, radius) = (tried.y + plane.depth(tried) / plane.normal.y, self.settings.radius);
        let from = tried.with_y(on_plane + radius + TOUCH);
        let cast = SphereCast { from, lowest: tried.y + radius + ROUNDING, radius };
        self.cache.nearby.support(hit.primitive, &cast).map_or(on_plane, |support| support.feet.y)
    }

    /// The solution for the longest of a half, a quarter and so on of `wish` that takes the capsule down.
    fn shorter_fall(&mut self, wish: Vec3, max_correction: f32) -> Option<Vec3> {
        (1..=BISECTIONS).find_map(|halvings| {
            let fraction = 1.0 / (1 << halvings) as f32;
            let solved = self.solve_passive(wish * fraction, max_correction * fraction).ok();
            solved.filter(|offset| offset.y < 0.0 && offset.length() >= OVERLAP)
        })
    }

    /// How far the capsule can go straight along `wish` until it touches something.
    fn until_contact(&mut self, wish: Vec3) -> Vec3 {
        let (mut clear, mut blocked) = (Vec3::ZERO, wish);
        for _ in 0..BISECTIONS {
            let middle = clear.midpoint(blocked);
            if self.is_clear_at(middle) {
                clear = middle;
            } else {
                blocked = middle;
            }
        }
        clear
    }

    /// Whether a deck pushes the capsule up without touching it.
    pub(super) fn is_lifted_by_its_legs(&self) -> bool {
        self.settings.legs > 0.0 && self.body.passive.y > 0.0
    }

    fn is_moving(&self, hit: &Hit) -> bool {
        self.cache.nearby.collider_of(hit.primitive).motion.is_some()
    }
}
