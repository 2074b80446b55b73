//! The walls that a critter lies on or slides along, where it would otherwise bounce without end.

use parry3d::glamx::DVec3;

use super::{SLOP, Step};
use crate::sim::critters::facet::Touch;
use crate::sim::critters::set::LONGEST_STEP;
use crate::sim::critters::solver::confine;
use crate::sim::critters::{Effect, path};

/// A gap under this is small enough to rest across, in metres.
pub const RESTING_GAP: f64 = 2.0 * SLOP;
/// A point less than this above a wall's plane is level with it, in metres: a seam, not a step.
const FLUSH: f64 = 0.000_02;
/// How many times in a step a perfectly elastic ball may hop before it counts as lying down.
const ELASTIC_HOPS: f64 = 8.0;
/// Without gravity, balls that lose energy stay together below this speed, in m/s.
const CLINGING_SPEED: f64 = 0.001;

/// Whether `wall` hides `touch`, `elapsed` seconds after it was found: the edge of the next floor tile, say.
pub fn hides(wall: &Touch, touch: &Touch, elapsed: f64) -> bool {
    (touch.point - wall.point - wall.velocity * elapsed).dot(wall.normal) <= FLUSH
}

impl Step<'_, '_> {
    /// The speed below which a contact is a rest, not a bounce: gravity would close it again at once.
    pub(super) fn resting_speed(&self, bounce: f64, falls: bool, normal: DVec3) -> f64 {
        let fall = if falls { self.gravity.length() * LONGEST_STEP } else { 0.0 };
        if bounce < 1.0 { fall.max(CLINGING_SPEED) } else { fall * normal.y.abs() / (2.0 * ELASTIC_HOPS) }
    }

    /// The gathered walls that are within `margin` of a critter and not hidden by a nearer one, nearest first.
    pub(super) fn touches(&self, index: usize, margin: f64) -> Vec<Touch> {
        let critter = self.critter(index);
        let centre = critter.path.at(self.now).position;
        let all = self.facets.iter().map(|facet| facet.touch(centre, critter.radius, self.now));
        let mut near: Vec<Touch> = all.filter(|touch| touch.gap < margin).collect();
        near.sort_by(|a, b| a.gap.total_cmp(&b.gap).then(by_direction(a, b)));
        let mut touches: Vec<Touch> = Vec::new();
        for touch in near {
            // A wall that moves, or that lets the critter through, may not be there to hide another.
            let is_hidden = |wall: &Touch| wall.velocity == touch.velocity && hides(wall, &touch, 0.0);
            if !touches.iter().any(|wall| is_hidden(wall) && self.wall_effect(index, wall).bounces) {
                touches.push(touch);
            }
        }
        touches
    }

    /// Lays a critter on those of `touches` that it rests against, and returns them. It then moves only along them.
    pub(super) fn lie_down(&mut self, index: usize, mut touches: Vec<Touch>) -> Vec<Touch> {
        let critter = self.critter(index);
        let mut velocity = critter.path.velocity;
        touches.retain(|touch| {
            // A bounce is worked out in `f32`, and may leave this much behind.
            let rounding = path::CREEP * (1.0 + (velocity - touch.velocity).length());
            let limit = self.resting_speed(critter.bounce, critter.falls, touch.normal) + rounding;
            let is_slow = (velocity - touch.velocity).dot(touch.normal).abs() <= limit;
            touch.gap < RESTING_GAP && is_slow && self.wall_effect(index, touch) == Effect::BOUNCE
        });
        for bed in touches.iter().filter(|bed| critter.path.acceleration.dot(bed.normal) < 0.0) {
            velocity -= bed.normal * (velocity - bed.velocity).dot(bed.normal).max(0.0);
        }
        let floors = touches.iter().map(|bed| (bed.normal, bed.velocity.dot(bed.normal)));
        self.set.critters[index].path.velocity = confine(velocity, floors);
        touches
    }
}

/// An order of walls that does not depend on how the scene lists them.
pub fn by_direction(a: &Touch, b: &Touch) -> std::cmp::Ordering {
    a.normal.to_array().partial_cmp(&b.normal.to_array()).unwrap_or(std::cmp::Ordering::Equal)
}
