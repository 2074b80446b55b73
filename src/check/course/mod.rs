//! The obstacle course. A station is a built-in scene, some ways of playing its script, and a rule.

mod measure;
mod run;
mod stations;
#[cfg(test)]
mod tests;
mod variation;

use serde::Serialize;

use super::{Fault, FaultKind, Referee, SceneReferee};
use crate::level::{ControllerKind, Level, LoadError, Overrides};
use crate::sim::{Command, Frame, SimError, Simulation, TickRate};
pub use measure::{Measure, Unit};
use run::Run;
pub use variation::{Tweak, Variation};

/// An overlap deeper than this, in metres, fails any station.
const BREACH: f64 = 0.01;

/// One test of a controller.
#[derive(Debug)]
pub struct Station {
    /// The name of its scene in `scenes/course`.
    name: &'static str,
    /// How each run differs from the scene as it is written.
    pub runs: &'static [&'static [Tweak]],
    /// What is measured on each run, the main thing first.
    rule: fn(&Run) -> Vec<Measure>,
}

/// How one controller did at one station.
#[derive(Clone, Debug, Serialize)]
pub struct Score {
    /// Whether every measure is within its limit.
    pub passed: bool,
    /// Each thing that the rule measures, from the run in which it was worst.
    pub measures: Vec<Measure>,
    /// How many faults the referees found in all runs, whether or not the rule counts them.
    pub faults: usize,
}

/// What was found in one run.
pub struct Verdict {
    pub measures: Vec<Measure>,
    /// The faults of the character's own walk.
    pub faults: Vec<Fault>,
    scene_faults: usize,
}

/// Why a station could not be run.
#[derive(Debug, thiserror::Error)]
pub enum CourseError {
    /// Its scene is not compiled in.
    #[error("the station {0} has no scene. Add scenes/course/{0}.toml")]
    NoScene(&'static str),
    /// Its scene is not valid.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// Its scene cannot be played.
    #[error(transparent)]
    Sim(#[from] SimError),
}

/// Turns commands into frames: one for the spawn, and one for each command.
type Player = fn(&Level, TickRate, &[Command]) -> Result<Vec<Frame>, SimError>;

impl Station {
    /// Every station, in the order of the scorecard.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        stations::ALL.into_iter().flatten()
    }

    /// Its name, which is also the name of its built-in scene.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its scene. The scene's first sign says what the station tests.
    pub fn level(&self) -> Result<Level, CourseError> {
        Ok(Level::built_in(self.name, &Overrides::default()).ok_or(CourseError::NoScene(self.name))??)
    }

    /// Makes all of its runs, with every walker on `controller`.
    pub fn score(&self, controller: ControllerKind) -> Result<Score, CourseError> {
        self.score_with(controller, simulate)
    }

    fn score_with(&self, controller: ControllerKind, play: Player) -> Result<Score, CourseError> {
        let mut level = self.level()?;
        level.scene.character.controller = controller;
        for npc in &mut level.scene.npcs {
            npc.character.controller = controller;
        }
        let mut score = Score { passed: true, measures: Vec::new(), faults: 0 };
        for tweaks in self.runs {
            let variation = Variation::of(&level, tweaks);
            let frames = play(&variation.level, variation.rate, &variation.commands)?;
            let Verdict { measures, faults, scene_faults } = self.judge(&variation, &frames);
            measures.into_iter().for_each(|measure| score.add(Measure { run: variation.to_string(), ..measure }));
            score.faults += faults.len() + scene_faults;
        }
        Ok(score)
    }

    /// Applies its rule, and the referees, to the `frames` that were played from `variation`.
    pub fn judge(&self, variation: &Variation, frames: &[Frame]) -> Verdict {
        let mut referee = Referee::new(&variation.level, &frames[0]);
        let ticks = variation.commands.iter().zip(&frames[1..]);
        let faults: Vec<_> = ticks.flat_map(|(command, frame)| referee.judge(command, frame)).collect();
        let scene_faults = count_scene_faults(variation, frames);
        let run = Run { variation, frames, faults: &faults, scene_faults };
        let mut measures = (self.rule)(&run);
        measures.push(Measure::count("breach", run.count_faults(is_breach)));
        Verdict { measures, faults, scene_faults }
    }
}

impl Score {
    /// The measure to show where there is room for only one: the first that failed, or else the main one.
    pub fn headline(&self) -> &Measure {
        self.measures.iter().find(|measure| !measure.passed()).unwrap_or(&self.measures[0])
    }

    fn add(&mut self, measure: Measure) {
        self.passed &= measure.passed();
        match self.measures.iter_mut().find(|known| known.name == measure.name) {
            Some(known) if measure.is_worse_than(known) => *known = measure,
            Some(_) => {}
            None => self.measures.push(measure),
        }
    }
}

/// A character that is alone has only the referee of its walk.
fn count_scene_faults(variation: &Variation, frames: &[Frame]) -> usize {
    if frames[0].bodies.is_empty() {
        return 0;
    }
    let mut referee = SceneReferee::new(&variation.level, &frames[0]);
    variation.commands.iter().zip(&frames[1..]).map(|(command, frame)| referee.judge(command, frame).len()).sum()
}

/// Whether a fault fails any station.
pub fn is_breach(fault: &FaultKind) -> bool {
    match fault {
        FaultKind::Sank { depth } => *depth > BREACH,
        other => matches!(other, FaultKind::NotFinite | FaultKind::PassedThrough { .. }),
    }
}

fn simulate(level: &Level, rate: TickRate, commands: &[Command]) -> Result<Vec<Frame>, SimError> {
    let mut simulation = Simulation::new(level, rate)?;
    let mut frames = vec![simulation.frame()];
    for command in commands {
        simulation.step(command);
        frames.push(simulation.frame());
    }
    Ok(frames)
}
