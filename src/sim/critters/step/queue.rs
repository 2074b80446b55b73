//! The contacts that are predicted, earliest first, and how many a step may have.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::sim::critters::facet::WallContact;

/// How many bounces every critter may have in a step.
const OWN_BOUNCES: u32 = 8;
/// How many more bounces all critters share in a step, and the most that one critter may have.
const SHARED_BOUNCES: u32 = 4096;
const MAX_BOUNCES: u32 = 256;

#[derive(Debug)]
pub enum ContactKind {
    Wall(Box<WallContact>),
    /// With a critter that is later in the order of names.
    Touch(usize),
    /// One of the two has come to be wholly inside the other.
    Inside(usize),
    /// The end of the part of the path that has been checked.
    Horizon,
}

#[derive(Debug)]
pub struct PredictedContact {
    pub time: f64,
    pub index: usize,
    pub kind: ContactKind,
    /// The versions of the two paths when this was predicted.
    versions: [u32; 2],
}

impl PredictedContact {
    fn other(&self) -> usize {
        match self.kind {
            ContactKind::Touch(other) | ContactKind::Inside(other) => other,
            ContactKind::Wall(_) | ContactKind::Horizon => self.index,
        }
    }
}

impl Ord for PredictedContact {
    /// The greatest comes first: the earliest, and then the first by name.
    fn cmp(&self, other: &Self) -> Ordering {
        other.time.total_cmp(&self.time).then((other.index, other.other()).cmp(&(self.index, self.other())))
    }
}

impl PartialOrd for PredictedContact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for PredictedContact {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for PredictedContact {}

pub struct EventQueue {
    due: BinaryHeap<PredictedContact>,
    /// How often each critter's path has changed.
    versions: Vec<u32>,
    bounces: Vec<u32>,
    shared_bounces: u32,
}

impl EventQueue {
    pub fn new(critters: usize) -> Self {
        Self { due: BinaryHeap::new(), versions: vec![0; critters], bounces: vec![0; critters], shared_bounces: 0 }
    }

    pub fn add(&mut self, time: f64, index: usize, kind: ContactKind) {
        // Adding zero turns -0.0 into 0.0, which would otherwise count as later.
        let mut due = PredictedContact { time: time + 0.0, index, kind, versions: [0; 2] };
        due.versions = self.versions_of(&due);
        self.due.push(due);
    }

    /// Drops all that was predicted for a critter.
    pub fn cancel(&mut self, index: usize) {
        self.versions[index] += 1;
    }

    pub fn next(&mut self) -> Option<PredictedContact> {
        loop {
            let due = self.due.pop()?;
            if due.versions == self.versions_of(&due) {
                return Some(due);
            }
        }
    }

    /// Counts a bounce, and says whether the critter may go on after it. In a jam, bounces would never end.
    pub fn allows_bounce(&mut self, index: usize) -> bool {
        self.bounces[index] += 1;
        if self.bounces[index] <= OWN_BOUNCES {
            return true;
        }
        self.shared_bounces += 1;
        self.bounces[index] <= MAX_BOUNCES && self.shared_bounces <= SHARED_BOUNCES
    }

    fn versions_of(&self, due: &PredictedContact) -> [u32; 2] {
        [self.versions[due.index], self.versions[due.other()]]
    }
}
