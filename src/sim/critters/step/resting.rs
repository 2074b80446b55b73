//! Resting contacts: the walls that a critter lies on or slides along, where it would otherwise bounce without end.

use parry3d::glamx::DVec3;

use super::{NEAR, SLOP, Step};
use crate::sim::critters::facet::WallContact;
use crate::sim::critters::set::MAX_STEP;
use crate::sim::critters::solver::project_onto_planes;
use crate::sim::critters::{Effect, path};

/// A gap under this is small enough to rest across, in metres.
pub const RESTING_GAP: f64 = 2.0 * SLOP;
/// A point less than this above a wall's plane is flush with it, in metres: a seam, not a step.
const SEAM_HEIGHT: f64 = 0.000_02;
/// How many times in a step a perfectly elastic ball may hop before it counts as resting.
const ELASTIC_HOPS: f64 = 8.0;
/// Without gravity, balls that lose energy stay together below this speed, in m/s.
const CLINGING_SPEED: f64 = 0.001;

/// Whether `wall` hides `touch`, `elapsed` seconds after it was found: the edge of the next floor tile, say.
pub fn hides(wall: &WallContact, touch: &WallContact, elapsed: f64) -> bool {
    // A body that is deep in the critter, as an item that was put down on it, lies across the floor and is no part of it.
    let is_flush = wall.collider == touch.collider || wall.gap > -NEAR || (wall.is_fixed && touch.is_fixed);
    is_flush && (touch.point - wall.point - wall.velocity * elapsed).dot(wall.normal) <= SEAM_HEIGHT
}

impl Step<'_, '_> {
    /// The speed below which a contact is a rest, not a bounce: gravity would close it again at once.
    pub(super) fn resting_speed(&self, bounce: f64, falls: bool, normal: DVec3) -> f64 {
        let fall = if falls { self.gravity.length() * MAX_STEP } else { 0.0 };
        if bounce < 1.0 { fall.max(CLINGING_SPEED) } else { fall * normal.y.abs() / (2.0 * ELASTIC_HOPS) }
    }

    /// The gathered walls that are within `margin` of a critter and not hidden by a nearer one, nearest first.
    pub(super) fn touches(&self, index: usize, margin: f64) -> Vec<WallContact> {
        let critter = self.critter(index);
        let centre = critter.path.at(self.now).position;
        let all = self.facets.iter().map(|facet| facet.touch(centre, critter.radius, self.now));
        let mut near: Vec<WallContact> = all.filter(|touch| touch.gap < margin).collect();
        near.sort_by(|a, b| a.gap.total_cmp(&b.gap).then(by_direction(a, b)));
        let mut touches: Vec<WallContact> = Vec::new();
        for touch in near {
            // A wall that moves, or lets the critter through, may not be there to hide another.
            let is_hidden = |wall: &WallContact| wall.velocity == touch.velocity && hides(wall, &touch, 0.0);
            if !touches.iter().any(|wall| is_hidden(wall) && self.wall_effect(index, wall).bounces) {
                touches.push(touch);
            }
        }
        touches
    }

    /// Returns those of `touches` that a critter rests on, and removes its velocity into them.
    pub(super) fn rest_on_walls(&mut self, index: usize, mut touches: Vec<WallContact>) -> Vec<WallContact> {
        let critter = self.critter(index);
        let mut velocity = critter.path.velocity;
        touches.retain(|touch| {
            // A bounce is worked out in `f32`, and may leave this much behind.
            let rounding = path::STILL_SPEED * (1.0 + (velocity - touch.velocity).length());
            let limit = self.resting_speed(critter.bounce, critter.falls, touch.normal) + rounding;
            let is_slow = (velocity - touch.velocity).dot(touch.normal).abs() <= limit;
            touch.gap < RESTING_GAP && is_slow && self.wall_effect(index, touch) == Effect::BOUNCE
        });
        for support in touches.iter().filter(|support| critter.path.acceleration.dot(support.normal) < 0.0) {
            velocity -= support.normal * (velocity - support.velocity).dot(support.normal).max(0.0);
        }
        let floors = touches.iter().map(|support| (support.normal, support.velocity.dot(support.normal)));
        self.set.critters[index].path.velocity = project_onto_planes(velocity, floors);
        touches
    }
}

/// An order of walls that does not depend on how the scene lists them.
pub fn by_direction(a: &WallContact, b: &WallContact) -> std::cmp::Ordering {
    a.normal.to_array().partial_cmp(&b.normal.to_array()).unwrap_or(std::cmp::Ordering::Equal)
}
