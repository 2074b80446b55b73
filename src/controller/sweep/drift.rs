//! Moving while the world moves: being carried or flying, being pushed, and getting out of overlaps, all in one solve.

use parry3d::math::Vec3;

use super::geometry::Descent;
use super::nearby::Hit;
use super::planes::{MOST_PLANES, Planes, clear_of_start};
use super::ride::Drift;
use super::tick::Tick;
use super::tolerance::{GRAZE, OVERLAP, TOUCH};
use super::{Plane, corners};
use crate::controller::Probe;

/// Bounds the work of one tick, whatever spins nearby.
const MOST_PIECES: f32 = 50_000.0;

/// How often a move that could not be solved is halved in search of the first touch.
const HALVINGS: usize = 8;

/// A move with no solution.
pub struct NoRoom {
    /// Whether a moving body was among the obstacles.
    by_moving_body: bool,
}

impl Tick<'_> {
    /// Follows `drift` in short pieces, while the moving bodies go through the tick in step.
    pub fn drift(&mut self, drift: &Drift) {
        let has_movers = self.cache.nearby.movers().next().is_some();
        if matches!(drift, Drift::Still) && !has_movers && self.fits(Vec3::ZERO) {
            return;
        }
        let pieces =
            (self.fastest_closing(drift.whole()) / self.measures().longest_piece).ceil().clamp(1.0, MOST_PIECES);
        for piece in 0..pieces as u32 {
            let (from, to) = (piece as f32 / pieces, (piece + 1) as f32 / pieces);
            self.rewind = if has_movers { 1.0 - to } else { 0.0 };
            if !self.drift_by(drift.after(to) - drift.after(from)) {
                (self.state.crushed, self.outcome.crushed) = (true, true);
                break;
            }
        }
        self.rewind = 0.0;
    }

    /// The furthest that the character goes in this tick, measured against the world or any moving body.
    fn fastest_closing(&self, own: Vec3) -> f32 {
        let middle = self.state.feet() + Vec3::Y * (self.measures().height / 2.0);
        self.cache.nearby.movers().fold(own.length(), |furthest, (source, motion)| {
            let closing = motion.travel_at(middle - source.pose.translation) - own;
            furthest.max(closing.length() + motion.turn.length() * self.measures().height / 2.0)
        })
    }

    /// Moves as nearly by `wish` as the world allows. False if a moving body leaves no room.
    fn drift_by(&mut self, wish: Vec3) -> bool {
        let is_falling = !self.state.is_grounded() && wish.y < -TOUCH && self.cache.nearby.movers().next().is_none();
        let is_held_up = |way: Vec3| is_falling && way.length() < OVERLAP;
        match self.solve_drift(wish, self.settings.radius) {
            // Planes that are cut from round things may close in a place that is still open, and leave it hanging.
            Ok(way) if is_held_up(way) && self.fits(Vec3::ZERO) => self.approach(wish),
            Ok(way) => self.state.position.shift(way),
            Err(_) if self.fits(Vec3::ZERO) => self.approach(wish),
            Err(NoRoom { by_moving_body: true }) => return false,
            Err(NoRoom { by_moving_body: false }) => self.get_out(),
        }
        true
    }

    /// The clear place nearest to `wish`, if there is one within `furthest` of it.
    pub fn solve_drift(&mut self, wish: Vec3, furthest: f32) -> Result<Vec3, NoRoom> {
        let mut planes = Planes::new(wish, if self.state.is_grounded() { wish } else { Vec3::ZERO });
        let (mut tried, mut by_moving_body) = (wish, false);
        for _ in 0..MOST_PLANES {
            self.note(|feet| Probe::Sweep { from: feet, to: feet + tried });
            self.look_along(tried);
            let Some(hit) = self.cache.nearby.deepest(&self.capsule(tried), planes.tolerance()) else {
                return Ok(tried);
            };
            by_moving_body |= self.cache.nearby.source(hit.piece).motion.is_some();
            let Some(plane) = self.drift_plane(&hit, tried) else {
                return if hit.depth <= OVERLAP { Ok(tried) } else { Err(NoRoom { by_moving_body }) };
            };
            self.note_obstacle(&hit, &plane);
            tried = planes.add(plane).filter(|way| way.distance(wish) <= furthest).ok_or(NoRoom { by_moving_body })?;
        }
        Err(NoRoom { by_moving_body })
    }

    /// The limit that `hit` puts on the move. Walkable ground lifts straight up, so that nothing creeps down a slope.
    fn drift_plane(&mut self, hit: &Hit, tried: Vec3) -> Option<Plane> {
        let moves = self.cache.nearby.source(hit.piece).motion.is_some();
        let plane = if moves { hit.plane(tried) } else { self.fixed_plane(hit, tried)? };
        let floor_at = |height: f32| Plane { normal: Vec3::Y, offset: height };
        if self.controller.is_walkable(plane.normal) {
            return Some(floor_at(self.height_on(hit, &plane, tried)));
        }
        if !self.state.is_grounded() || plane.normal.y < -GRAZE {
            Some(plane)
        } else if moves {
            // A low body shoves a standing character along the ground; it does not scoop it up.
            corners::wall_along(plane, floor_at(tried.y))
        } else {
            let step = self.tread_at(tried.with_y(0.0), f32::INFINITY).map(|tread| floor_at(tread.feet.y));
            step.filter(|step| step.depth(tried) > GRAZE).or(Some(plane))
        }
    }

    /// The plane for something that stands still, which the character cannot have passed since the start.
    fn fixed_plane(&self, hit: &Hit, tried: Vec3) -> Option<Plane> {
        let (nearby, at_target, start) = (&self.cache.nearby, hit.plane(tried), self.capsule(Vec3::ZERO));
        match nearby.gap(hit.piece, &start) {
            Some(gap) => clear_of_start(at_target, || Some(gap.plane(Vec3::ZERO)), tried),
            None => {
                let way_out = nearby.hit(hit.piece, &start, 0.0).map(|overlap| overlap.plane(Vec3::ZERO));
                way_out.filter(|plane| plane.forbids(tried)).or(Some(at_target))
            }
        }
    }

    /// How high the feet must be, above `tried`, to be clear of a walkable contact.
    fn height_on(&self, hit: &Hit, plane: &Plane, tried: Vec3) -> f32 {
        // On an edge the plane is too high, and would leave the character hanging over it.
        let (on_plane, radius) = (tried.y + plane.depth(tried) / plane.normal.y, self.settings.radius);
        let ball = Descent { from: tried.with_y(on_plane + radius + TOUCH), lowest: tried.y + radius + GRAZE, radius };
        self.cache.nearby.support(hit.piece, &ball).map_or(on_plane, |support| support.feet.y)
    }

    /// Goes along `wish` until something is touched.
    fn approach(&mut self, wish: Vec3) {
        let (mut clear, mut blocked) = (Vec3::ZERO, wish);
        for _ in 0..HALVINGS {
            let middle = clear.midpoint(blocked);
            *(if self.fits(middle) { &mut clear } else { &mut blocked }) = middle;
        }
        self.state.position.shift(clear);
    }

    /// Whether the capsule would be clear with its feet at `feet`.
    pub fn fits(&mut self, feet: Vec3) -> bool {
        self.look_along(feet);
        self.cache.nearby.is_clear(&self.capsule(feet), OVERLAP)
    }

    fn look_along(&mut self, way: Vec3) {
        self.look(self.region(0.0, 0.0).swept(way));
    }
}
