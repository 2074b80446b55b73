//! A character that a check moves directly, to the position that one function gives. No controller takes part.

use parry3d::math::Vec3;

use super::scene::SceneBuilder;
use crate::lab::Code;
use crate::lab::checks::common::SAME_PLACE;
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::{Run, Trial};
use crate::level::Change;
use crate::sim::Command;

/// The length of a tick's move, in metres.
pub const TICK_DISTANCE: f32 = 0.05;

/// The longest move in one tick, in metres, so that the scene stays in view after a very wrong answer.
const MAX_MOVE: f32 = 2.0;

/// A move under this is rounding, in metres, and must not turn the figure round or mark the timeline.
const MIN_MOVE: f32 = 0.000_1;

/// An error of this size is easy to see in the window, in metres. A smaller one may grow until the last tick.
const VISIBLE_ERROR: f32 = 0.5;

pub struct ScriptedCharacter<'a> {
    run: Run<'a>,
    scene: &'a SceneBuilder,
    pub student: &'a Student,
    /// In the scene's own frame.
    pub feet: Vec3,
}

/// Whether the check stops when the character is `metres` from where it should be.
pub fn is_miss(metres: f32, is_last_tick: bool) -> bool {
    metres > if is_last_tick { SAME_PLACE } else { VISIBLE_ERROR }
}

impl<'a> ScriptedCharacter<'a> {
    pub fn start(trial: &'a mut Trial, scene: &'a SceneBuilder) -> Self {
        // On lab 1's placeholders, the ray controller goes wherever it is told.
        let run = trial.start_with_method(&scene.to_toml("ray"), Student::new(Code::PLACEHOLDER, Vec::new()));
        run.replay.bypasses_controller = true;
        Self { student: run.student, run, scene, feet: scene.start }
    }

    /// Moves by `motion` in one tick. The horizontal part is walked, so that the figure faces where it goes.
    pub fn go(&mut self, motion: Vec3) -> Result<(), Failure> {
        self.feet += motion.clamp_length_max(MAX_MOVE);
        let (from, to) = (self.run.feet(), self.scene.in_world(self.feet));
        let horizontal = Some((to - from).with_y(0.0)).filter(|it| it.length() > MIN_MOVE).unwrap_or_default();
        let walk = horizontal / self.run.simulation.rate().seconds_per_tick();
        let change = ((to.y - from.y).abs() > MIN_MOVE).then_some(Change::Teleport(from.with_y(to.y)));
        self.run.tick(Command { change, ..Command::walking(walk) }).map(drop)
    }

    /// Goes straight to `place` in `ticks`.
    pub fn go_to(&mut self, place: Vec3, ticks: usize) -> Result<(), Failure> {
        let motion = (place - self.feet) / ticks as f32;
        (0..ticks).try_for_each(|_| self.go(motion))
    }
}
