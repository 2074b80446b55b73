//! Finds the forces that hold up whatever rests on something, and turns them into accelerations for the step.

use std::collections::BTreeSet;

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::DVec3;

use super::beds::RESTING_GAP;
use super::{NEAR, Step};
use crate::sim::critters::Effect;
use crate::sim::critters::path::CREEP;
use crate::sim::critters::set::{CritterSet, Pair, Partner};
use crate::sim::critters::solver::{Against, Link, solve};

/// A slow contact is let be for the rest of its step, and may gain this many times its resting speed meanwhile.
const SAGGING: f64 = 3.0;
/// A ball that loses energy stops once it is slower than this share of what gravity adds in a step.
const STOPPED: f64 = 0.02;

impl Step<'_, '_> {
    /// Returns the pairs that do not rest on each other, and the critters that must look out for walls.
    pub(super) fn support(
        &mut self,
        boxes: &[Aabb],
        mut pairs: Vec<(usize, usize)>,
        spent: &BTreeSet<Pair>,
    ) -> (Vec<(usize, usize)>, Vec<usize>) {
        let (mut links, mut disturbed) = (Vec::new(), Vec::new());
        for (index, bounds) in boxes.iter().enumerate() {
            if self.critter(index).is_free() {
                self.walls.gather(bounds, &mut self.facets);
                let critter = self.critter(index);
                if !self.facets.is_empty() || critter.path.until < self.end || critter.crushed {
                    disturbed.push(index);
                    self.link_to_walls(index, spent, &mut links);
                }
            }
        }
        let wall_links = links.len();
        pairs.retain(|&(first, second)| {
            let Some(link) = self.link_between(first, second) else { return true };
            links.push((self.pair(first, second), link));
            self.suspects.push((first, second));
            false
        });
        // Walls go last, so that they have the last word.
        links.rotate_left(wall_links);
        self.hold_up(links);
        (pairs, disturbed)
    }

    fn link_to_walls(&mut self, index: usize, spent: &BTreeSet<Pair>, links: &mut Vec<(Pair, Link)>) {
        let touches = self.touches(index, NEAR);
        for touch in &touches {
            let pair = self.wall_pair(index, touch);
            self.set.spent.extend(spent.get(&pair));
        }
        if touches.is_empty() || !self.critter(index).falls || self.critter(index).path.stalled {
            return;
        }
        let mut beds = self.lie_down(index, touches);
        beds.sort_by(super::beds::by_direction);
        let critter = self.critter(index);
        for (number, bed) in (0..).zip(beds) {
            let link = Link::new(index, critter.give(), Against::Firm(bed.velocity), bed.normal, 0.0);
            links.push(((critter.id, Partner::Wall(number)), Link { friction: critter.friction, ..link }));
        }
    }

    fn link_between(&self, first: usize, second: usize) -> Option<Link> {
        let (index, other_index) = if self.critter(first).give() > 0.0 { (first, second) } else { (second, first) };
        let (critter, other) = (self.critter(index), self.critter(other_index));
        if !(critter.falls || other.falls) || critter.give() == 0.0 {
            return None;
        }
        let ((gap, normal), bounce) = (self.gap(index, other_index), critter.bounce.min(other.bounce));
        let (reach, sagging) = if bounce < 1.0 { (NEAR, SAGGING) } else { (RESTING_GAP, 1.0) };
        let rate = (critter.path.velocity - other.path.progress()).dot(normal);
        let is_slow = rate.abs() <= sagging * self.resting_speed(bounce, true, normal) + CREEP;
        if gap >= reach || !is_slow || self.effect(first, second) != Effect::BOUNCE {
            return None;
        }
        let against = match other.give() {
            0.0 => Against::Firm(other.path.progress()),
            give => Against::Critter { index: other_index, give },
        };
        let least = -(gap - RESTING_GAP).max(0.0) / (self.end - self.now);
        let friction = critter.friction.max(other.friction);
        Some(Link { friction, ..Link::new(index, critter.give(), against, normal, least) })
    }

    fn hold_up(&mut self, links: Vec<(Pair, Link)>) {
        let (pairs, mut links): (Vec<Pair>, Vec<Link>) = links.into_iter().unzip();
        let CritterSet { critters, supports, .. } = &mut *self.set;
        if links.is_empty() {
            return supports.clear();
        }
        for (pair, link) in pairs.iter().zip(&mut links) {
            if let Ok(last) = supports.binary_search_by_key(pair, |&(pair, _)| pair) {
                link.impulse = supports[last].1;
            }
        }
        let seconds = self.end - self.now;
        let mut velocities: Vec<DVec3> = critters.iter().map(|critter| critter.path.at(self.end).velocity).collect();
        solve(&mut links, &mut velocities);

        let stopped = STOPPED * self.gravity.length() * seconds;
        for index in links.iter().flat_map(Link::critters) {
            let (critter, velocity) = (&mut critters[index], velocities[index]);
            if critter.falls && critter.bounce < 1.0 && velocity.length().max(critter.path.velocity.length()) < stopped
            {
                (critter.path.velocity, critter.path.acceleration) = (DVec3::ZERO, DVec3::ZERO);
            } else {
                critter.path.acceleration = (velocity - critter.path.velocity) / seconds;
            }
        }
        *supports = pairs.into_iter().zip(links.iter().map(|link| link.impulse)).collect();
        supports.sort_unstable_by_key(|&(pair, _)| pair);
    }
}
