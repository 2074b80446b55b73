//! The critters of a simulation, and what they remember from tick to tick.

use std::collections::BTreeSet;

use parry3d::glamx::DVec3;
use rapier3d::prelude::QueryPipeline;
use serde::{Deserialize, Serialize};

use super::broad_phase::BroadPhase;
use super::critter::Critter;
use super::step::Step;
use super::walls::Walls;
use crate::sim::{BodyId, EventKind};

/// A longer tick is cut into steps, in seconds, so that a pile stands as well at any rate.
pub const MAX_STEP: f64 = 1.0 / 60.0;

/// A tick may be longer than its steps by this fraction of one, so that a sixtieth that was rounded up stays in one piece.
const STEP_ROUNDING: f64 = 1e-3;

/// Two things in contact: a critter, and a later one in the order of names or a wall.
pub type Pair = (BodyId, Partner);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Partner {
    Body(BodyId),
    Wall(u32),
}

/// Something that a contact did to a critter or a walker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Report {
    pub kind: EventKind,
    pub who: BodyId,
    pub by: Option<BodyId>,
}

#[derive(Clone, Default)]
pub struct CritterSet {
    /// In the order of their names, which breaks every tie.
    pub critters: Vec<Critter>,
    pub broad_phase: BroadPhase,
    /// The pairs whose contact has had its effect, and that have not parted since.
    pub applied: BTreeSet<Pair>,
    /// The impulse of each lasting contact in the last step, in the order of pairs.
    pub supports: Vec<(Pair, DVec3)>,
}

impl CritterSet {
    pub fn add(&mut self, critters: impl IntoIterator<Item = Critter>) {
        let before = self.critters.len();
        self.critters.extend(critters);
        if self.critters.len() > before {
            self.critters.sort_by(|a, b| a.descriptor.name.cmp(&b.descriptor.name));
            self.broad_phase.forget();
        }
    }

    /// The critter or walker with this name.
    pub fn named(&self, name: &str) -> Option<&Critter> {
        self.critters
            .binary_search_by(|critter| (*critter.descriptor.name).cmp(name))
            .ok()
            .map(|index| &self.critters[index])
    }

    pub fn remove(&mut self, id: BodyId) {
        self.critters.retain(|critter| critter.id != id);
        self.broad_phase.forget();
    }

    /// Takes out the critters that are gone. Walkers keep their places.
    pub fn remove_dead(&mut self) {
        let before = self.critters.len();
        self.critters.retain(|critter| critter.is_alive() || critter.walker.is_some());
        if self.critters.len() < before {
            self.broad_phase.forget();
        }
    }

    /// Runs one tick, in which the walls and the walkers have already moved.
    pub fn tick(&mut self, walls: QueryPipeline, gravity: f32, seconds: f32) -> Vec<Report> {
        let (walls, seconds) = (Walls::new(walls, seconds), f64::from(seconds));
        let steps = (seconds / MAX_STEP - STEP_ROUNDING).ceil().max(1.0) as u32;
        let time = |steps_left: u32| -seconds * f64::from(steps_left) / f64::from(steps);
        let mut reports = Vec::new();
        for left in (0..steps).rev() {
            Step::new(self, &walls, &mut reports, gravity.into(), time(left + 1), time(left)).run();
        }
        reports
    }
}
