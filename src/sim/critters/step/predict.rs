//! Predicts the next contacts on a critter's path: continuous collision detection.

use std::mem;

use parry3d::glamx::DVec3;

use super::queue::ContactKind;
use super::resting::{RESTING_GAP, by_direction, hides};
use super::{NEAR, SLOP, Step, horizon};
use crate::sim::critters::Effect;
use crate::sim::critters::critter::Critter;
use crate::sim::critters::facet::WallContact;
use crate::sim::critters::path::{Gap, STILL_SPEED, TOUCH, first_touch};
use crate::sim::critters::solver::project_onto_planes;

/// How far inside another a critter is when the rule is asked again, as a fraction of the other's radius: enough for the
/// rule to agree in `f32`.
const WELL_INSIDE: f64 = 1e-5;

impl Step<'_, '_> {
    /// Forgets what was predicted for these critters, whose paths start now, and predicts again.
    pub(super) fn predict(&mut self, indices: &[usize]) {
        for &index in indices {
            self.queue.cancel(index);
            let critter = &mut self.set.critters[index];
            critter.path.until = horizon(critter, self.end);
            if critter.is_free() {
                self.predict_walls(index);
            }
            self.set.broad_phase.update(index, self.set.critters[index].bounds(NEAR));
        }
        let mut found = mem::take(&mut self.found);
        for (done, &index) in indices.iter().enumerate() {
            if self.critter(index).is_alive() {
                self.set.broad_phase.find(&self.set.critters, index, &self.critter(index).bounds(0.0), &mut found);
                for &other in found.iter().filter(|other| !indices[..done].contains(other)) {
                    self.predict_pair(index.min(other), index.max(other));
                }
            }
        }
        self.found = found;
    }

    /// Ends a critter's path at the first wall in its way.
    pub(super) fn predict_walls(&mut self, index: usize) {
        let critter = self.critter(index);
        if critter.path.stalled {
            return self.overlapping_walls.push(index);
        }
        // Resting on a wall changes the path, by less than this.
        let left = critter.path.until - self.now;
        let margin = NEAR + critter.path.acceleration.length() * left * left;
        self.walls.gather(&critter.bounds(margin), &mut self.facets);

        let touches = self.touches(index, RESTING_GAP);
        if touches.iter().any(|touch| touch.gap < -SLOP || touch.is_moving) {
            self.overlapping_walls.push(index);
        }
        let supports = self.rest_on_walls(index, touches);
        let path = &mut self.set.critters[index].path;
        path.acceleration =
            project_onto_planes(path.acceleration, supports.iter().map(|support| (support.normal, 0.0)));

        let (until, kind) = match self.first_wall(index, &supports) {
            Some((time, touch)) => (time, ContactKind::Wall(Box::new(touch))),
            None if self.critter(index).path.until < self.end => (self.critter(index).path.until, ContactKind::Horizon),
            None => return,
        };
        self.set.critters[index].path.until = until;
        self.queue.add(until, index, kind);
    }

    fn first_wall(&self, index: usize, supports: &[WallContact]) -> Option<(f64, WallContact)> {
        let Critter { path, radius, .. } = self.critter(index);
        let hits = self.facets.iter().filter_map(|facet| {
            let time = first_touch(self.now, path.until, |time| facet.gap(path, *radius, time))?;
            let touch = facet.touch(path.at(time).position, *radius, time);
            // A platform that comes out of a wall is no seam in it.
            let is_hidden = supports.iter().any(|support| {
                (touch.velocity - support.velocity).dot(support.normal) <= STILL_SPEED
                    && hides(support, &touch, time - self.now)
            });
            (!is_hidden && self.wall_effect(index, &touch) != Effect::NONE).then_some((time, touch))
        });
        hits.min_by(|(a_time, a), (b_time, b)| a_time.total_cmp(b_time).then(by_direction(a, b)))
    }

    pub(super) fn predict_pair(&mut self, first: usize, second: usize) {
        let (width, _) = self.gap(first, second);
        if width <= TOUCH {
            let effect = self.effect(first, second);
            if effect.bounces && width < -SLOP {
                self.overlapping_pairs.push((first, second));
            }
            if effect.acts() {
                return self.queue.add(self.now, first, ContactKind::Touch(second));
            } else if !effect.bounces {
                return self.predict_inside(first, second);
            }
        }
        let (a, b) = (self.critter(first), self.critter(second));
        if let Some(time) = self.first_closing(a, b, |offset| a.gap_across(b, offset)) {
            self.queue.add(time, first, ContactKind::Touch(second));
        }
    }

    /// For two that pass into each other: looks for when the smaller will be wholly inside the larger.
    pub(super) fn predict_inside(&mut self, first: usize, second: usize) {
        let (a, b) = (self.critter(first), self.critter(second));
        let (small, large) = if a.radius < b.radius { (a, b) } else { (b, a) };
        let room = large.radius * (1.0 - WELL_INSIDE) - small.radius;
        let sticking_out = |offset: DVec3| {
            let to_far_end = offset + DVec3::Y * small.half_segment.copysign(offset.y);
            (to_far_end.length() - room, to_far_end.normalize_or_zero())
        };
        let offset = small.path.at(self.now).position - large.path.at(self.now).position;
        if room > small.half_segment
            && sticking_out(offset).0 > TOUCH
            && let Some(time) = self.first_closing(small, large, sticking_out)
        {
            self.queue.add(time, first, ContactKind::Inside(second));
        }
    }

    /// When a gap closes. `across` gives its width and normal for an offset from `b` to `a`.
    fn first_closing(&self, a: &Critter, b: &Critter, across: impl Fn(DVec3) -> (f64, DVec3)) -> Option<f64> {
        first_touch(self.now, a.path.until.min(b.path.until), |time| {
            let (a, b) = (a.path.at(time), b.path.at(time));
            let (width, normal) = across(a.position - b.position);
            let (rate, bend) =
                ((a.progress() - b.progress()).dot(normal), (a.acceleration - b.acceleration).dot(normal));
            Gap { width, rate, bend }
        })
    }
}
