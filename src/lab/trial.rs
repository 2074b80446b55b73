//! Plays the variations of a check, and keeps what is needed to show one again.

use std::sync::Arc;

use parry3d::math::Vec3;

use super::dice::Dice;
use super::guard::Student;
use super::report::Failure;
use super::transcript::{self, NEXT_VARIATION};
use super::{Check, Code};
use crate::controller::ray::{Method, Waist};
use crate::level::Level;
use crate::sim::{Command, Simulation, TickRate};

/// How many variations of its scene a check plays.
pub const VARIATIONS: usize = 16;

/// One variation of one check.
pub struct Trial {
    pub student: Arc<Student>,
    pub variation: usize,
    pub dice: Dice,
    pub film: Option<Film>,
}

/// A trial's scene, and what was played in it.
#[cfg_attr(not(feature = "view"), expect(dead_code, reason = "only the window shows a film"))]
pub struct Film {
    pub level: Level,
    pub method: Arc<dyn Method>,
    pub commands: Vec<Command>,
    /// The feet at the spawn, and after each command.
    pub path: Vec<Vec3>,
    /// Where the waist should be at the end, if the check is about that.
    pub right_waist: Option<Waist>,
}

/// A trial's scene while it is played.
pub struct Run<'a> {
    pub simulation: Simulation,
    pub student: &'a Student,
    pub film: &'a mut Film,
}

impl Check {
    /// The first variation that `code` fails.
    pub(super) fn first_failure(&self, code: Code, seed: u64) -> Option<Failure> {
        (0..VARIATIONS).find_map(|variation| {
            transcript::mark(NEXT_VARIATION);
            self.try_variation(code, seed, variation).1
        })
    }

    pub(super) fn try_variation(&self, code: Code, seed: u64, variation: usize) -> (Option<Film>, Option<Failure>) {
        let (student, dice) = (Student::new(code, Vec::new()), Dice::new(seed, self.id, variation));
        let mut trial = Trial { student, variation, dice, film: None };
        let failure = (self.play)(&mut trial).err().or_else(|| trial.student.first_fault());

        let tick = trial.film.as_ref().map_or(0, |film| film.commands.len());
        let failure = failure.map(|failure| {
            let text = if failure.is_to_do() { failure.text } else { format!("tick {tick}: {}", failure.text) };
            Failure { text, variation, ..failure }
        });
        (trial.film, failure)
    }
}

impl Trial {
    /// Spawns the character in `scene`, on the rules of `method`.
    pub fn start(&mut self, scene: &str, method: Arc<dyn Method>) -> Run<'_> {
        let level = Level::from_toml("check", scene).expect("a check writes a valid scene");
        let simulation = Simulation::with_method(&level, TickRate::default(), Arc::clone(&method));
        let mut simulation = simulation.expect("a check's scene has a spawn");
        simulation.set_probing(true);
        let film = Film { level, method, commands: Vec::new(), path: vec![simulation.frame().feet], right_waist: None };
        Run { simulation, student: &self.student, film: self.film.insert(film) }
    }
}

impl Run<'_> {
    pub fn feet(&self) -> Vec3 {
        self.simulation.frame().feet
    }

    /// Runs one tick and returns the feet, or the fault if the student's code has had one.
    pub fn step(&mut self, velocity: Vec3) -> Result<Vec3, Failure> {
        let command = Command::walking(velocity);
        self.simulation.step(&command);
        let feet = self.feet();
        self.film.commands.push(command);
        self.film.path.push(feet);
        self.student.first_fault().map_or(Ok(feet), Err)
    }
}
