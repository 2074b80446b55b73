//! The end of a flight: what the character touches takes some of its velocity, or holds it up.

use parry3d::math::Vec3;

use super::nearby::Hit;
use super::planes::MOST_PLANES;
use super::state::{Footing, Ground};
use super::tick::Tick;
use super::tolerance::{GRAZE, OVERLAP, TOUCH};
use super::{Plane, corners};
use crate::controller::Probe;

/// A character that leaves its support more slowly than this is not rising, in m/s.
const HOVERING: f32 = 0.001;

impl Tick<'_> {
    /// Stands a character that is in the air on what it touches, if that can hold it. Otherwise it glances off.
    ///
    /// One that `can_fall_further` is left to close the last gap if a steep face would be in the way of the snap.
    pub fn land(&mut self, can_fall_further: bool) {
        if self.state.is_grounded() {
            return;
        }
        self.find_touches();
        let is_steep_ground = |touch: &Hit| touch.normal.y > GRAZE && !self.controller.is_walkable(touch.normal);
        if can_fall_further && self.cache.touches.len() > 1 && self.cache.touches.iter().any(is_steep_ground) {
            self.cache.touches.retain(|touch| touch.depth > -OVERLAP);
        }
        let Some(&lowest) = self.cache.touches.iter().max_by(|a, b| a.normal.y.total_cmp(&b.normal.y)) else { return };
        let is_rising = self.state.momentum.y - self.velocity_of(&lowest).y > HOVERING;
        match self.ground_from(&lowest).filter(|_| !is_rising) {
            Some(ground) => (self.state.ground, self.state.momentum) = (Some(ground), Vec3::ZERO),
            None => {
                let limit = |touch: &Hit| Plane::through(self.velocity_of(touch), touch.normal);
                self.state.momentum = self.slid_along_touches(self.state.momentum, limit).unwrap_or(Vec3::ZERO);
            }
        }
    }

    /// The ground that the touches make: a walkable one alone, or steep ones that the character is wedged between.
    fn ground_from(&self, lowest: &Hit) -> Option<Ground> {
        let wedged = !self.controller.is_walkable(lowest.normal);
        let (normal, point) = if wedged {
            // What the touches take away from gravity is the push of the one slope that they amount to.
            let slid = self.slid_along_touches(Vec3::NEG_Y, |touch| Plane::through(Vec3::ZERO, touch.normal))?;
            ((slid + Vec3::Y).try_normalize().filter(|&normal| self.controller.is_walkable(normal))?, Vec3::ZERO)
        } else {
            (lowest.normal, lowest.point)
        };
        let source = self.cache.nearby.source(lowest.piece);
        let footing = Footing { point, slope: Vec3::Y };
        Some(Ground { collider: source.collider, normal, pose: source.pose, footing, wedged })
    }

    fn slid_along_touches(&self, vector: Vec3, limit: impl Fn(&Hit) -> Plane) -> Option<Vec3> {
        let mut planes = [Plane::default(); MOST_PLANES];
        planes.iter_mut().zip(&self.cache.touches).for_each(|(plane, touch)| *plane = limit(touch));
        // At unit length, the tolerances of a move suit a velocity of any size.
        let scale = vector.length().max(1.0);
        planes.iter_mut().for_each(|plane| plane.offset /= scale);
        Some(corners::clip(vector / scale, &planes[..self.cache.touches.len()])? * scale)
    }

    /// Lists what the capsule touches, nearest first, leaving out the seams of a surface that is listed already.
    fn find_touches(&mut self) {
        self.look(self.region(0.0, 0.0));
        let capsule = self.capsule(Vec3::ZERO);
        let touches = &mut self.cache.touches;
        touches.clear();
        self.cache.nearby.list_hits(&capsule, -TOUCH, touches);
        touches.sort_unstable_by(|a, b| b.depth.total_cmp(&a.depth));

        let mut kept = 0;
        for index in 0..touches.len() {
            let touch = touches[index];
            let hides = |nearer: &Hit| nearer.normal.dot(touch.point - nearer.point) < OVERLAP;
            if kept < MOST_PLANES && !touches[..kept].iter().any(hides) {
                touches[kept] = touch;
                kept += 1;
            }
        }
        touches.truncate(kept);
        for index in 0..kept {
            let Hit { point, normal, .. } = self.cache.touches[index];
            self.note(|feet| Probe::Contact { point: feet + point, normal });
        }
    }

    fn velocity_of(&self, touch: &Hit) -> Vec3 {
        let source = self.cache.nearby.source(touch.piece);
        let arm = touch.point - self.state.position.way_to(source.pose.translation, Vec3::ZERO);
        source.motion.map_or(Vec3::ZERO, |motion| motion.travel_at(arm) / self.seconds)
    }
}
