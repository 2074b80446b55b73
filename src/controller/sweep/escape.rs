//! Getting out of deep overlaps: at a spawn, inside something new, and after a crush.

use std::f32::consts::FRAC_1_SQRT_2;

use parry3d::math::Vec3;

use super::tick::Tick;

/// A crushed character is free once a move of this share of its radius clears it.
const WRIGGLE: f32 = 0.1;

/// The search for room tries this many distances, each this much longer than the last: up to 160 radii.
const SEARCH_RINGS: i32 = 23;
const RING_GROWTH: f32 = 1.3;

/// The directions of the search, best first.
const WAYS_OUT: [Vec3; 9] = [
    Vec3::Y,
    Vec3::X,
    Vec3::NEG_X,
    Vec3::Z,
    Vec3::NEG_Z,
    Vec3::new(FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2),
    Vec3::new(FRAC_1_SQRT_2, 0.0, -FRAC_1_SQRT_2),
    Vec3::new(-FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2),
    Vec3::new(-FRAC_1_SQRT_2, 0.0, -FRAC_1_SQRT_2),
];

impl Tick<'_> {
    /// Ends a crush if there is room again close by. A longer move might be through the body that crushed it.
    pub fn wriggle_free(&mut self) {
        if let Ok(way) = self.solve_drift(Vec3::ZERO, WRIGGLE * self.settings.radius) {
            self.state.position.shift(way);
            self.state.crushed = false;
        }
    }

    /// Moves to a clear place nearby, however deep the overlap. With none in reach, the character counts as crushed.
    pub fn get_out(&mut self) {
        let solved = self.solve_drift(Vec3::ZERO, self.ring(SEARCH_RINGS)).ok();
        let is_short = |way: Vec3| way.length() <= self.settings.radius;
        match solved.filter(|&way| is_short(way) || self.can_leave_by(way)).or_else(|| self.search_for_room()) {
            Some(way) => self.state.position.shift(way),
            None => (self.state.crushed, self.outcome.crushed) = (true, true),
        }
    }

    /// The nearest room that is not behind a wall or, for a character that is buried, the nearest straight up.
    fn search_for_room(&mut self) -> Option<Vec3> {
        let rings: [f32; SEARCH_RINGS as usize] = std::array::from_fn(|ring| self.ring(ring as i32));
        let mut around = rings.iter().flat_map(|&distance| WAYS_OUT.map(|way| way * distance));
        let mut above = rings.iter().map(|&distance| Vec3::Y * distance);
        around
            .find(|&way| self.can_leave_by(way) && self.has_room_at(way))
            .or_else(|| above.find(|&way| self.has_room_at(way)))
    }

    fn has_room_at(&mut self, way: Vec3) -> bool {
        // Going there to look gathers less than looking all the way from here.
        let start = self.state.position;
        self.state.position.shift(way);
        let fits = self.fits(Vec3::ZERO);
        self.state.position = start;
        fits
    }

    fn can_leave_by(&self, way: Vec3) -> bool {
        self.world.is_open(self.state.feet() + Vec3::Y * (self.measures().height / 2.0), way)
    }

    fn ring(&self, ring: i32) -> f32 {
        self.measures().longest_piece * RING_GROWTH.powi(ring)
    }
}
