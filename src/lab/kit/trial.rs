//! Plays the variations of a check, and keeps what is needed to show one again.

use std::ops::Range;
use std::sync::Arc;

use parry3d::math::Vec3;

use super::dispatch::{Dispatch, InstallGuard};
use super::guard::Student;
use super::report::Failure;
use super::rng::Rng;
use super::transcript::{self, NEXT_VARIATION};
use crate::controller::ray::{Method, Waist};
use crate::lab::{Check, Code, Lab, Task};
use crate::level::Level;
use crate::sim::{BodyKind, Command, Event, Frame, Simulation, TickRate};

/// How many variations of its scene a check plays.
pub const VARIATIONS: usize = 16;

/// One variation of one check.
pub struct Trial {
    pub student: Arc<Student>,
    /// The id of the check.
    pub check: &'static str,
    pub variation: usize,
    pub rng: Rng,
    /// What the engine calls for the functions that this check is not about.
    pub placeholders: Code,
    student_functions: Vec<&'static str>,
    replay: Option<Replay>,
    installed: Option<InstallGuard>,
}

/// A trial's scene, and what was played in it.
#[cfg_attr(not(feature = "view"), expect(dead_code, reason = "only the window shows a replay"))]
pub struct Replay {
    pub level: Level,
    pub rate: TickRate,
    pub method: Arc<dyn Method>,
    pub dispatch: Dispatch,
    pub commands: Vec<Command>,
    /// The tick at which the check failed, if it played on after that.
    pub pause_at: Option<usize>,
    /// The body that the check is about, and that has a ghost. `None` is the character.
    pub subject: Option<Subject>,
    /// The subject's lowest point at the start, and after each command.
    pub path: Vec<Vec3>,
    /// Where the waist should be at the end, if the check is about that.
    pub right_waist: Option<Waist>,
    /// Whether the check moves the character directly, so that the window must show nothing of a controller.
    pub bypasses_controller: bool,
}

pub struct Subject {
    name: String,
    /// The radius and the height of the subject's ghost.
    pub size: [f32; 2],
}

/// A trial's scene while it is played.
pub struct Run<'a> {
    pub simulation: Simulation,
    pub student: &'a Student,
    pub replay: &'a mut Replay,
}

impl Lab {
    /// A whole game over a network is slow to play, and little in it is left to chance.
    pub(in crate::lab) fn variations(&self) -> Range<usize> {
        0..if let Task::Netcode = self.task { VARIATIONS / 4 } else { VARIATIONS }
    }

    /// The first variation of `check` that `code` fails.
    pub fn first_failure(&self, check: &Check, code: Code, seed: u64) -> Option<Failure> {
        self.variations().find_map(|variation| {
            transcript::mark(NEXT_VARIATION);
            self.try_variation(check, code, seed, variation).1
        })
    }

    pub(in crate::lab) fn try_variation(
        &self,
        check: &Check,
        code: Code,
        seed: u64,
        variation: usize,
    ) -> (Option<Replay>, Option<Failure>) {
        let (student, rng) = (Student::new(code, Vec::new()), Rng::new(seed, check.id, variation));
        let student_functions = check.function.map_or_else(|| self.functions(), |function| vec![function]);
        let mut trial = Trial {
            student,
            check: check.id,
            variation,
            rng,
            placeholders: Code::PLACEHOLDER,
            student_functions,
            replay: None,
            installed: None,
        };
        let failure = (check.play)(&mut trial).err().or_else(|| trial.student.first_fault());

        let last_tick = trial.replay.as_ref().map_or(0, |replay| replay.commands.len());
        let failure = failure.map(|failure| {
            // A check that plays on until a fault is easy to see has already set the tick at which the fault began.
            let tick = if failure.is_to_do() { None } else { failure.tick.or(Some(last_tick)) };
            Failure { tick, variation, ..failure }
        });
        (trial.replay, failure)
    }
}

impl Trial {
    /// Starts `scene`, in which the engine calls the student's version of the check's own function.
    pub fn start(&mut self, scene: &str) -> Run<'_> {
        self.start_with_method(scene, self.student.clone())
    }

    /// Like [`Self::start`], with the ray controller on the rules of `method`.
    pub fn start_with_method(&mut self, scene: &str, method: Arc<dyn Method>) -> Run<'_> {
        let level = Level::from_toml("check", scene).expect("a check writes a valid scene");
        self.start_level(level, TickRate::default(), method)
    }

    /// A failure in the scene, which the window opens at `tick` and not at its end.
    pub fn fail_at(&mut self, tick: u64, mistake: &str, text: String) -> Failure {
        let tick = Some(tick as usize);
        if let Some(replay) = &mut self.replay {
            replay.pause_at = tick;
        }
        Failure { tick, ..Failure::in_scene(mistake, text) }
    }

    /// Makes the engine call the student's version of the check's own function, from now on.
    pub fn install(&mut self) -> Dispatch {
        let dispatch = Dispatch {
            student: Arc::clone(&self.student),
            student_functions: self.student_functions.clone(),
            placeholders: self.placeholders,
        };
        // Dropping the old guard uninstalls whatever is installed, so it must go first.
        self.installed = None;
        self.installed = Some(dispatch.clone().install());
        dispatch
    }

    /// Like [`Self::start_with_method`], for a level that is loaded already.
    pub fn start_level(&mut self, level: Level, rate: TickRate, method: Arc<dyn Method>) -> Run<'_> {
        let dispatch = self.install();
        let simulation = Simulation::with_method(&level, rate, Arc::clone(&method));
        let mut simulation = simulation.expect("a check's scene has a spawn");
        simulation.set_probing(true);
        let path = vec![simulation.feet()];
        let replay = Replay {
            level,
            rate,
            method,
            dispatch,
            commands: Vec::new(),
            pause_at: None,
            subject: None,
            path,
            right_waist: None,
            bypasses_controller: false,
        };
        Run { simulation, student: &self.student, replay: self.replay.insert(replay) }
    }
}

impl Run<'_> {
    pub fn feet(&self) -> Vec3 {
        self.simulation.feet()
    }

    /// Makes the ghost one of the body `name`, with this radius and height. Call it before the first tick.
    pub fn follow(&mut self, name: &str, size: [f32; 2]) {
        self.replay.subject = Some(Subject { name: name.to_owned(), size });
        self.replay.path = vec![self.replay.subject_in(&self.simulation.frame())];
    }

    /// Runs one tick and returns its frame, or the fault if the student's code has had one.
    pub fn tick(&mut self, command: Command) -> Result<Frame, Failure> {
        self.simulation.step(&command);
        let frame = self.simulation.frame();
        self.replay.commands.push(command);
        self.replay.path.push(self.replay.subject_in(&frame));
        self.student.first_fault().map_or(Ok(frame), Err)
    }

    /// Gives `command` for some `ticks`, with its presses on the first, and returns all that happened.
    pub fn play(&mut self, command: Command, ticks: usize) -> Result<Vec<Event>, Failure> {
        let mut events = Vec::new();
        for tick in 0..ticks {
            events.extend(self.tick(if tick == 0 { command } else { command.without_presses() })?.events);
        }
        Ok(events)
    }

    /// Stands still, and returns all that happened.
    pub fn wait(&mut self, ticks: usize) -> Result<Vec<Event>, Failure> {
        self.play(Command::default(), ticks)
    }

    /// Walks for one tick, and returns the feet.
    pub fn step(&mut self, velocity: Vec3) -> Result<Vec3, Failure> {
        Ok(self.tick(Command::walking(velocity))?.feet)
    }
}

impl Replay {
    /// The subject's lowest point. A subject that has been removed stays where it was last seen.
    fn subject_in(&self, frame: &Frame) -> Vec3 {
        let Some(Subject { name, size: [_, height] }) = &self.subject else { return frame.feet };
        match frame.body(name) {
            Some(body) if matches!(body.kind, BodyKind::Walker | BodyKind::Vehicle) => body.position,
            Some(body) => body.position - Vec3::Y * (height / 2.0),
            None => self.path.last().copied().unwrap_or(frame.feet),
        }
    }
}
