//! What the program in `labs/bank` needs of a kit's engine, to test the checks against the bank of answers.

use parry3d::math::Vec3;

pub use super::dispatch::Dispatch;
pub use super::guard::Student;
use super::hints;
pub use super::report::{Failure, FailureKind};
pub use crate::lab::checks::LABS;
use crate::lab::{Check, Code, Lab};
use crate::level::Level;
use crate::sim::{BodyId, Simulation};

impl Lab {
    /// Each check that `code` fails under `seed`, in order. The checks run in this process, with no time limit.
    pub fn failures(&self, code: Code, seed: u64) -> impl Iterator<Item = (&'static Check, Failure)> {
        self.checks.iter().filter_map(move |check| Some((check, self.first_failure(check, code, seed)?)))
    }

    /// Whether `cargo lab show` has a scene to play for this variation of `check`.
    pub fn has_replay(&self, check: &Check, code: Code, seed: u64, variation: usize) -> bool {
        self.try_variation(check, code, seed, variation).0.is_some()
    }

    /// The keys of the lab's own `hints.toml`.
    pub fn hint_names(&self) -> Vec<String> {
        hints::parse(self.hints).into_keys().collect()
    }
}

/// Where a teleport to the sign with this `title` ends.
pub fn sign_start(level: &Level, title: &str) -> Option<Vec3> {
    level.scene.signs.iter().find(|sign| sign.title == title)?.start
}

/// Makes the queries that the window makes on every frame.
pub fn query_like_the_window(simulation: &Simulation) {
    let _ = (simulation.scenery(), simulation.prompt(BodyId::PLAYER));
}
