//! One step of the critters.
//!
//! 1. What rests on something is held up ([`support`]).
//! 2. Everything flies along its parabola. Contacts are predicted ([`predict`]) and resolved one by one, the earliest first
//!    ([`resolve`]), and each gives its critters new paths.
//! 3. The overlaps that are left are pushed apart ([`separate`]).

mod effects;
mod predict;
mod queue;
mod resolve;
mod resting;
mod separate;
mod support;

use std::collections::BTreeSet;
use std::mem;

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::DVec3;

use super::critter::Critter;
use super::facet::Facet;
use super::path::Path;
use super::set::{CritterSet, Pair, Report};
use super::walls::Walls;
use queue::EventQueue;

/// Two things this close still count as touching, in metres. Every box is this much too large.
const NEAR: f64 = 0.005;
/// An overlap under this is left alone, in metres, so that a pile can be quite still.
const SLOP: f64 = 0.000_1;
/// How far a critter looks ahead at a time, in metres, so that a fast one's box stays small.
const LOOK_AHEAD: f64 = 4.0;

pub struct Step<'a, 'w> {
    set: &'a mut CritterSet,
    walls: &'a Walls<'w>,
    reports: &'a mut Vec<Report>,
    gravity: DVec3,
    now: f64,
    end: f64,
    queue: EventQueue,
    /// The pairs that may end the step overlapping.
    overlapping_pairs: Vec<(usize, usize)>,
    /// The critters that may end it inside a wall.
    overlapping_walls: Vec<usize>,
    /// Space for the results of queries.
    facets: Vec<Facet<'w>>,
    found: Vec<usize>,
}

impl<'a, 'w> Step<'a, 'w> {
    pub fn new(
        set: &'a mut CritterSet,
        walls: &'a Walls<'w>,
        reports: &'a mut Vec<Report>,
        gravity: f64,
        now: f64,
        end: f64,
    ) -> Self {
        let queue = EventQueue::new(set.critters.len());
        let (overlapping_pairs, overlapping_walls, facets, found) = Default::default();
        let gravity = DVec3::NEG_Y * gravity;
        Self { set, walls, reports, gravity, now, end, queue, overlapping_pairs, overlapping_walls, facets, found }
    }

    pub fn run(mut self) {
        let boxes = self.start_paths();
        let applied = mem::take(&mut self.set.applied);
        let pairs = self.pairs_within(&boxes, &applied);
        let (pairs, near_walls) = self.support(&boxes, pairs, &applied);
        for index in near_walls {
            self.predict_walls(index);
        }
        for (first, second) in pairs {
            self.predict_pair(first, second);
        }

        while let Some(due) = self.queue.next() {
            self.now = due.time;
            self.resolve(due);
        }

        self.finish_paths();
        self.separate();
    }

    /// Starts each critter on the path that it would take alone, and returns the boxes around those paths.
    fn start_paths(&mut self) -> Vec<Aabb> {
        let (now, end, gravity) = (self.now, self.end, self.gravity);
        // Being held up changes a path, by less than this.
        let margin = NEAR + gravity.length() * ((end - now) * (end - now));
        let start_paths = |critter: &mut Critter| {
            let acceleration = if critter.crushed { DVec3::ZERO } else { gravity_on(critter, gravity) };
            critter.path = Path { since: now, acceleration, stalled: critter.crushed, ..critter.path };
            critter.path.until = horizon(critter, end);
            place_walker(critter, now);
            critter.bounds(margin)
        };
        let boxes: Vec<Aabb> = self.set.critters.iter_mut().map(start_paths).collect();
        self.set.broad_phase.refresh(&boxes);
        boxes
    }

    /// The pairs that may meet, each once. Those of `applied` that have not parted stay so.
    fn pairs_within(&mut self, boxes: &[Aabb], applied: &BTreeSet<Pair>) -> Vec<(usize, usize)> {
        let pairs = self.set.broad_phase.pairs(&self.set.critters, boxes);
        for &(first, second) in pairs.iter().take_while(|_| !applied.is_empty()) {
            let pair = self.pair(first, second);
            if applied.contains(&pair) && self.gap(first, second).0 < NEAR {
                self.set.applied.insert(pair);
            }
        }
        pairs
    }

    fn finish_paths(&mut self) {
        self.now = self.end;
        for critter in &mut self.set.critters {
            critter.path = Path { until: self.end, stalled: false, ..critter.path.at(self.end) };
            place_walker(critter, self.end);
        }
    }

    fn critter(&self, index: usize) -> &Critter {
        &self.set.critters[index]
    }

    /// The room between two critters now, and the unit vector from the second toward the first.
    fn gap(&self, first: usize, second: usize) -> (f64, DVec3) {
        self.critter(first).gap_to(self.critter(second), self.now)
    }
}

fn gravity_on(critter: &Critter, gravity: DVec3) -> DVec3 {
    if critter.falls && critter.is_free() { gravity } else { DVec3::ZERO }
}

/// The time up to which contacts are predicted for a critter.
fn horizon(critter: &Critter, end: f64) -> f64 {
    let Path { since, .. } = critter.path;
    let speed = critter.path.progress().length();
    if critter.is_free() && speed * (end - since) > LOOK_AHEAD { since + LOOK_AHEAD / speed } else { end }
}

/// Puts a walker where it really is. A knock moves it from the next tick on.
fn place_walker(critter: &mut Critter, time: f64) {
    if let Some(walker) = &critter.walker {
        critter.path.position = walker.centre + walker.velocity * time;
    }
}
