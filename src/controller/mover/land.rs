//! Phase 2, landing: what a capsule in the air touches either holds it up or takes some of its velocity.

use parry3d::math::Vec3;

use super::body::{Footing, Ground, GroundKind};
use super::planes::MAX_PLANES;
use super::{Mover, clip};
use crate::controller::collision::Hit;
use crate::controller::collision::tolerance::{OVERLAP, ROUNDING, TOUCH};
use crate::controller::{Plane, Probe};

/// A capsule that leaves a surface more slowly than this is not rising, in m/s.
const MIN_RISE_SPEED: f32 = 0.001;

impl Mover<'_> {
    /// Stands a capsule that is in the air on what it touches, if that can hold it, and returns the speed of the
    /// landing. Otherwise its velocity slides along what it touches.
    ///
    /// A capsule that `is_still_falling` must close the last gap itself if a steep face would be in the way of the snap.
    pub(super) fn land(&mut self, is_still_falling: bool) -> Option<f32> {
        if self.is_grounded() {
            return None;
        }
        self.find_touches();
        if is_still_falling && self.cache.touches.len() > 1 && self.touches_steep_slope() {
            self.cache.touches.retain(|touch| touch.depth > -OVERLAP);
        }
        let flattest = *self.cache.touches.iter().max_by(|a, b| a.normal.y.total_cmp(&b.normal.y))?;
        let rise_speed = self.body.passive.y - self.velocity_of(&flattest).y;
        self.body.ground = self.ground_from_touches(&flattest).filter(|_| rise_speed <= MIN_RISE_SPEED);
        if self.is_grounded() {
            self.body.passive = Vec3::ZERO;
            Some(-rise_speed)
        } else {
            let plane = |touch: &Hit| Plane::through(self.velocity_of(touch), touch.normal);
            self.body.passive = self.clip_to_touches(self.body.passive, plane).unwrap_or(Vec3::ZERO);
            None
        }
    }

    /// The ground that the touches make: a walkable one alone, or steep ones that the capsule is wedged between.
    fn ground_from_touches(&self, flattest: &Hit) -> Option<Ground> {
        let cannot_reach_it = flattest.depth < -OVERLAP && self.touches_steep_slope();
        let (kind, normal, point) = if self.is_walkable(flattest.normal) && !cannot_reach_it {
            (GroundKind::Plain, flattest.normal, flattest.point)
        } else {
            // Together the touches act as one slope. Its normal is along the part of a fall that they take away.
            let slid = self.clip_to_touches(Vec3::NEG_Y, |touch| Plane::through(Vec3::ZERO, touch.normal))?;
            let normal = (slid + Vec3::Y).try_normalize().filter(|&normal| self.is_walkable(normal))?;
            // Steps are measured from walkable ground that it touches, even if it cannot settle onto that.
            let footing = if self.is_walkable(flattest.normal) { flattest.point } else { Vec3::ZERO };
            (GroundKind::Wedged, normal, footing)
        };
        Some(self.ground_on(flattest.primitive, flattest.point, normal, Footing { point, slope: Vec3::Y }, kind))
    }

    fn touches_steep_slope(&self) -> bool {
        self.cache.touches.iter().any(|touch| touch.normal.y > ROUNDING && !self.is_walkable(touch.normal))
    }

    fn clip_to_touches(&self, vector: Vec3, plane_of: impl Fn(&Hit) -> Plane) -> Option<Vec3> {
        // At unit length, the tolerances of a move suit a velocity of any size.
        let scale = vector.length().max(1.0);
        let mut planes = [Plane::default(); MAX_PLANES];
        for (plane, touch) in planes.iter_mut().zip(&self.cache.touches) {
            *plane = plane_of(touch);
            plane.offset /= scale;
        }
        Some(clip::clip(vector / scale, &planes[..self.cache.touches.len()])? * scale)
    }

    /// Lists and reports what the capsule touches.
    fn find_touches(&mut self) {
        self.ensure_cached(self.region(0.0, 0.0));
        self.list_surfaces(TOUCH);
        for index in 0..self.cache.touches.len() {
            self.report_touch(&{ self.cache.touches[index] });
        }
    }

    pub(super) fn report_touch(&mut self, touch: &Hit) {
        let contact = self.contact_of(touch);
        self.report_contact(contact);
        self.record_probe(|_| Probe::Contact { point: contact.point, normal: contact.normal });
    }

    /// Fills the cache's `touches` with what is within `reach` of the capsule, nearest first. The internal edges of a
    /// surface that is listed already are left out.
    pub(super) fn list_surfaces(&mut self, reach: f32) {
        let capsule = self.capsule(Vec3::ZERO);
        let touches = &mut self.cache.touches;
        touches.clear();
        self.cache.nearby.list_hits(&capsule, -reach, touches);
        touches.sort_unstable_by(|a, b| b.depth.total_cmp(&a.depth));
        let mut kept = 0;
        for index in 0..touches.len() {
            let touch = touches[index];
            let hides = |nearer: &Hit| nearer.normal.dot(touch.point - nearer.point) < OVERLAP;
            if kept < MAX_PLANES && !touches[..kept].iter().any(hides) {
                touches[kept] = touch;
                kept += 1;
            }
        }
        touches.truncate(kept);
    }

    /// The velocity of the surface at `touch`.
    pub(super) fn velocity_of(&self, touch: &Hit) -> Vec3 {
        let collider = self.cache.nearby.collider_of(touch.primitive);
        let arm = touch.point - self.body.position.offset_to(collider.pose.translation, Vec3::ZERO);
        collider
            .motion
            .map_or(Vec3::ZERO, |motion| motion.to_local(self.body.position.basis).travel_at(arm) / self.seconds)
    }
}

/// How much of its final speed a fall would have gained only after it was stopped, in the rest of the tick.
///
/// Taking this off makes the speed of a landing the same at any tick rate. The flight was to change its height by
/// `planned` and end at `end_velocity`, which together give its acceleration; it changed its height by `moved`.
pub fn speed_gained_after_impact(planned: f32, moved: f32, end_velocity: f32, seconds: f32) -> f32 {
    let gain = (2.0 * (planned / seconds - end_velocity)).max(0.0);
    let distance_left = (moved - planned).max(0.0);
    let impact_speed = (end_velocity * end_velocity - 2.0 * (gain / seconds) * distance_left).max(0.0).sqrt();
    (-end_velocity - impact_speed).clamp(0.0, gain)
}
