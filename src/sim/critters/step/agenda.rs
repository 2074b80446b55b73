//! The contacts that are foreseen, earliest first, and how many a step may have.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::sim::critters::facet::Touch;

/// How many bounces every critter may have in a step.
const OWN_BOUNCES: u32 = 8;
/// How many more all of them may have between them, and how many of those one may take.
const SHARED_BOUNCES: u32 = 4096;
const MOST_BOUNCES: u32 = 256;

#[derive(Debug)]
pub enum Meeting {
    Wall(Box<Touch>),
    /// With a critter that is later in the order of names.
    Touch(usize),
    /// One of the two has come to be wholly inside the other.
    Inside(usize),
    /// The end of the path that has been looked along.
    Horizon,
}

#[derive(Debug)]
pub struct Due {
    pub time: f64,
    pub index: usize,
    pub meeting: Meeting,
    /// Of the two paths, when this was foreseen.
    versions: [u32; 2],
}

impl Due {
    fn other(&self) -> usize {
        match self.meeting {
            Meeting::Touch(other) | Meeting::Inside(other) => other,
            Meeting::Wall(_) | Meeting::Horizon => self.index,
        }
    }
}

impl Ord for Due {
    /// The greatest comes first: the earliest, and then the first by name.
    fn cmp(&self, other: &Self) -> Ordering {
        other.time.total_cmp(&self.time).then((other.index, other.other()).cmp(&(self.index, self.other())))
    }
}

impl PartialOrd for Due {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Due {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Due {}

pub struct Agenda {
    due: BinaryHeap<Due>,
    /// How often each critter's path has changed.
    versions: Vec<u32>,
    bounces: Vec<u32>,
    shared_bounces: u32,
}

impl Agenda {
    pub fn new(critters: usize) -> Self {
        Self { due: BinaryHeap::new(), versions: vec![0; critters], bounces: vec![0; critters], shared_bounces: 0 }
    }

    pub fn add(&mut self, time: f64, index: usize, meeting: Meeting) {
        // Adding zero turns -0.0 into 0.0, which would otherwise count as later.
        let mut due = Due { time: time + 0.0, index, meeting, versions: [0; 2] };
        due.versions = self.versions_of(&due);
        self.due.push(due);
    }

    /// Drops all that was foreseen for a critter.
    pub fn cancel(&mut self, index: usize) {
        self.versions[index] += 1;
    }

    pub fn next(&mut self) -> Option<Due> {
        loop {
            let due = self.due.pop()?;
            if due.versions == self.versions_of(&due) {
                return Some(due);
            }
        }
    }

    /// Counts a bounce, and says whether the critter may go on after it. In a jam there is no last bounce.
    pub fn allows_bounce(&mut self, index: usize) -> bool {
        self.bounces[index] += 1;
        if self.bounces[index] <= OWN_BOUNCES {
            return true;
        }
        self.shared_bounces += 1;
        self.bounces[index] <= MOST_BOUNCES && self.shared_bounces <= SHARED_BOUNCES
    }

    fn versions_of(&self, due: &Due) -> [u32; 2] {
        [self.versions[due.index], self.versions[due.other()]]
    }
}
