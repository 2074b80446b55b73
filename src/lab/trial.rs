//! Plays the variations of a check, and keeps what is needed to show one again.

use std::sync::Arc;

use parry3d::math::Vec3;

use super::cast::{Cast, OnStage};
use super::dice::Dice;
use super::guard::Student;
use super::report::Failure;
use super::transcript::{self, NEXT_VARIATION};
use super::{Check, Code, Lab};
use crate::controller::ray::{Method, Waist};
use crate::level::Level;
use crate::sim::{BodyKind, Command, Event, Frame, Simulation, TickRate};

/// How many variations of its scene a check plays.
pub const VARIATIONS: usize = 16;

/// One variation of one check.
pub struct Trial {
    pub student: Arc<Student>,
    pub variation: usize,
    pub dice: Dice,
    /// What the engine calls for the functions that this check is not about.
    pub makeshifts: Code,
    own: Vec<&'static str>,
    film: Option<Film>,
    on_stage: Option<OnStage>,
}

/// A trial's scene, and what was played in it.
#[cfg_attr(not(feature = "view"), expect(dead_code, reason = "only the window shows a film"))]
pub struct Film {
    pub level: Level,
    pub method: Arc<dyn Method>,
    pub cast: Cast,
    pub commands: Vec<Command>,
    /// The body that the check is about, and that has a ghost. `None` is the character.
    pub subject: Option<Subject>,
    /// The subject's lowest point at the start, and after each command.
    pub path: Vec<Vec3>,
    /// Where the waist should be at the end, if the check is about that.
    pub right_waist: Option<Waist>,
    /// Whether the check moves the character itself, so that the window must show nothing of its controller.
    pub is_puppet: bool,
}

pub struct Subject {
    name: String,
    /// The radius and the height of its ghost.
    pub size: [f32; 2],
}

/// A trial's scene while it is played.
pub struct Run<'a> {
    pub simulation: Simulation,
    pub student: &'a Student,
    pub film: &'a mut Film,
}

impl Lab {
    /// The first variation of `check` that `code` fails.
    pub(super) fn first_failure(&self, check: &Check, code: Code, seed: u64) -> Option<Failure> {
        (0..VARIATIONS).find_map(|variation| {
            transcript::mark(NEXT_VARIATION);
            self.try_variation(check, code, seed, variation).1
        })
    }

    pub(super) fn try_variation(
        &self,
        check: &Check,
        code: Code,
        seed: u64,
        variation: usize,
    ) -> (Option<Film>, Option<Failure>) {
        let (student, dice) = (Student::new(code, Vec::new()), Dice::new(seed, check.id, variation));
        let own = check.function.map_or_else(|| self.functions(), |function| vec![function]);
        let mut trial =
            Trial { student, variation, dice, makeshifts: Code::MAKESHIFT, own, film: None, on_stage: None };
        let failure = (check.play)(&mut trial).err().or_else(|| trial.student.first_fault());

        let tick = trial.film.as_ref().map_or(0, |film| film.commands.len());
        let failure = failure.map(|failure| {
            // A check that plays on until a fault is plain to see says itself when it began.
            let is_complete = failure.is_to_do() || failure.text.starts_with("tick ");
            let text = if is_complete { failure.text } else { format!("tick {tick}: {}", failure.text) };
            Failure { text, variation, ..failure }
        });
        (trial.film, failure)
    }
}

impl Trial {
    /// Starts `scene`, in which the engine calls the student's version of the check's own function.
    pub fn start(&mut self, scene: &str) -> Run<'_> {
        self.start_with_method(scene, self.student.clone())
    }

    /// The same, with the ray controller on the rules of `method`.
    pub fn start_with_method(&mut self, scene: &str, method: Arc<dyn Method>) -> Run<'_> {
        let cast = Cast { student: Arc::clone(&self.student), own: self.own.clone(), makeshifts: self.makeshifts };
        self.on_stage.take();
        self.on_stage = Some(cast.clone().take_stage());

        let level = Level::from_toml("check", scene).expect("a check writes a valid scene");
        let simulation = Simulation::with_method(&level, TickRate::default(), Arc::clone(&method));
        let mut simulation = simulation.expect("a check's scene has a spawn");
        simulation.set_probing(true);
        let path = vec![simulation.feet()];
        let film = Film {
            level,
            method,
            cast,
            commands: Vec::new(),
            subject: None,
            path,
            right_waist: None,
            is_puppet: false,
        };
        Run { simulation, student: &self.student, film: self.film.insert(film) }
    }
}

impl Run<'_> {
    pub fn feet(&self) -> Vec3 {
        self.simulation.feet()
    }

    /// Makes the ghost one of the body `name`, with this radius and height. Call it before the first tick.
    pub fn follow(&mut self, name: &str, size: [f32; 2]) {
        self.film.subject = Some(Subject { name: name.to_owned(), size });
        self.film.path = vec![self.film.subject_in(&self.simulation.frame())];
    }

    /// Runs one tick and returns its frame, or the fault if the student's code has had one.
    pub fn tick(&mut self, command: Command) -> Result<Frame, Failure> {
        self.simulation.step(&command);
        let frame = self.simulation.frame();
        self.film.commands.push(command);
        self.film.path.push(self.film.subject_in(&frame));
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

impl Film {
    /// The subject's lowest point. One that is gone stays where it was last seen.
    fn subject_in(&self, frame: &Frame) -> Vec3 {
        let Some(Subject { name, size: [_, height] }) = &self.subject else { return frame.feet };
        match frame.body(name) {
            Some(body) if matches!(body.kind, BodyKind::Walker | BodyKind::Vehicle) => body.position,
            Some(body) => body.position - Vec3::Y * (height / 2.0),
            None => self.path.last().copied().unwrap_or(frame.feet),
        }
    }
}
