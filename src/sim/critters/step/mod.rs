//! One step of the critters.
//!
//! 1. What rests on something is held up ([`support`]).
//! 2. Everything flies along its parabola. Contacts are foreseen ([`foresee`]) and met one by one, the earliest first
//!    ([`meet`]), and each gives its critters new paths to look along.
//! 3. The overlaps that are left are ended ([`separate`]).

mod agenda;
mod ask;
mod beds;
mod foresee;
mod meet;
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
use agenda::Agenda;

/// Two things this close have not parted, in metres. Every box is this much too large.
const NEAR: f64 = 0.005;
/// An overlap under this is left alone, in metres, so that a pile can be quite still.
const SLOP: f64 = 0.000_1;
/// How far a critter looks ahead at a time, in metres, so that a fast one's box stays small.
const STRIDE: f64 = 4.0;

pub struct Step<'a, 'w> {
    set: &'a mut CritterSet,
    walls: &'a Walls<'w>,
    reports: &'a mut Vec<Report>,
    gravity: DVec3,
    now: f64,
    end: f64,
    agenda: Agenda,
    /// The pairs that may end the step overlapping.
    suspects: Vec<(usize, usize)>,
    /// The critters that may end it inside a wall.
    wall_suspects: Vec<usize>,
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
        let agenda = Agenda::new(set.critters.len());
        let (suspects, wall_suspects, facets, found) = Default::default();
        let gravity = DVec3::NEG_Y * gravity;
        Self { set, walls, reports, gravity, now, end, agenda, suspects, wall_suspects, facets, found }
    }

    pub fn run(mut self) {
        let boxes = self.set_out();
        let spent = mem::take(&mut self.set.spent);
        let pairs = self.pairs_within(&boxes, &spent);
        let (pairs, disturbed) = self.support(&boxes, pairs, &spent);
        for index in disturbed {
            self.foresee_walls(index);
        }
        for (first, second) in pairs {
            self.foresee_pair(first, second);
        }

        while let Some(due) = self.agenda.next() {
            self.now = due.time;
            self.meet(due);
        }

        self.arrive();
        self.separate();
    }

    /// Starts each critter on the path that it would take alone, and returns the boxes round those paths.
    fn set_out(&mut self) -> Vec<Aabb> {
        let (now, end, gravity) = (self.now, self.end, self.gravity);
        // Being held up changes a path, by less than this.
        let margin = NEAR + gravity.length() * (end - now).powi(2);
        let set_out = |critter: &mut Critter| {
            let acceleration = if critter.crushed { DVec3::ZERO } else { pull_on(critter, gravity) };
            critter.path = Path { since: now, acceleration, stalled: critter.crushed, ..critter.path };
            critter.path.until = horizon(critter, end);
            place_walker(critter, now);
            critter.bounds(margin)
        };
        let boxes: Vec<Aabb> = self.set.critters.iter_mut().map(set_out).collect();
        self.set.neighbours.refresh(&boxes);
        boxes
    }

    /// The pairs that may meet, each once. Those of `spent` that have not parted stay spent.
    fn pairs_within(&mut self, boxes: &[Aabb], spent: &BTreeSet<Pair>) -> Vec<(usize, usize)> {
        let pairs = self.set.neighbours.pairs(&self.set.critters, boxes);
        for &(first, second) in pairs.iter().take_while(|_| !spent.is_empty()) {
            let pair = self.pair(first, second);
            if spent.contains(&pair) && self.gap(first, second).0 < NEAR {
                self.set.spent.insert(pair);
            }
        }
        pairs
    }

    fn arrive(&mut self) {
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

fn pull_on(critter: &Critter, gravity: DVec3) -> DVec3 {
    if critter.falls && critter.is_free() { gravity } else { DVec3::ZERO }
}

/// The time up to which a critter looks along its path.
fn horizon(critter: &Critter, end: f64) -> f64 {
    let Path { since, .. } = critter.path;
    let speed = critter.path.progress().length();
    if critter.is_free() && speed * (end - since) > STRIDE { since + STRIDE / speed } else { end }
}

/// Puts a walker where it really is. A knock moves it from the next tick on.
fn place_walker(critter: &mut Critter, time: f64) {
    if let Some(walker) = &critter.walker {
        critter.path.position = walker.centre + walker.velocity * time;
    }
}
