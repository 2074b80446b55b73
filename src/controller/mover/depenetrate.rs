//! Resolving deep overlaps: at a spawn, inside a collider that has just appeared, and after a crush.

use std::f32::consts::FRAC_1_SQRT_2;

use parry3d::math::Vec3;

use super::Mover;
use crate::trig;

/// A crush ends when a move of at most this fraction of the radius frees the capsule.
const UNCRUSH_DISTANCE: f32 = 0.1;

/// The search for room tries this many distances, each this much longer than the last: up to 160 radii.
const SEARCH_STEPS: i32 = 23;
const SEARCH_GROWTH: f32 = 1.3;

/// The directions of the search, best first.
const SEARCH_DIRECTIONS: [Vec3; 9] = [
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

impl Mover<'_> {
    pub(super) fn crush(&mut self) {
        self.body.crushed = true;
        self.report.crushed = true;
    }

    /// Ends a crush if there is room again close by. A longer move might pass through the body that did the crushing.
    pub(super) fn try_uncrush(&mut self) {
        if let Ok(offset) = self.solve_passive(Vec3::ZERO, UNCRUSH_DISTANCE * self.settings.radius) {
            self.body.position.shift(offset);
            self.body.crushed = false;
        }
    }

    /// Moves to a clear position nearby, however deep the overlap. With none in reach, the capsule counts as crushed.
    pub(super) fn depenetrate(&mut self) {
        let solved = self.solve_passive(Vec3::ZERO, self.search_distance(SEARCH_STEPS)).ok();
        let is_safe = |offset: &Vec3| offset.length() <= self.settings.radius || self.has_line_of_sight(*offset);
        match solved.filter(is_safe).or_else(|| self.search_for_room()) {
            Some(offset) => self.body.position.shift(offset),
            None => self.crush(),
        }
    }

    /// The nearest room that is not behind a wall or, for a capsule that is buried, the nearest straight up.
    fn search_for_room(&mut self) -> Option<Vec3> {
        let distances: [f32; SEARCH_STEPS as usize] = std::array::from_fn(|step| self.search_distance(step as i32));
        let mut around = distances.iter().flat_map(|&distance| SEARCH_DIRECTIONS.map(|direction| direction * distance));
        let mut above = distances.iter().map(|&distance| Vec3::Y * distance);
        around
            .find(|&offset| self.has_line_of_sight(offset) && self.has_room_at(offset))
            .or_else(|| above.find(|&offset| self.has_room_at(offset)))
    }

    fn has_line_of_sight(&self, offset: Vec3) -> bool {
        self.world.has_line_of_sight(self.point_at(Vec3::Y * (self.limits().height / 2.0)), self.to_world(offset))
    }

    fn search_distance(&self, step: i32) -> f32 {
        self.limits().max_substep * trig::pow(SEARCH_GROWTH, step as f32)
    }
}
