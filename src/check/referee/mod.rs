//! An independent judge of any trace. It works in `f64`, and shares no geometry code with any controller.

mod body;
mod fault;
mod geometry;
mod passage;
mod speed;
mod stillness;
mod support;
mod terrain;
#[cfg(test)]
mod tests;
mod way;

use std::sync::Arc;

use crate::level::Level;
use crate::sim::{Command, EventKind, Frame};
use body::Body;
pub use fault::{Fault, FaultKind};
use geometry::{Vector, level, widen};
use speed::Speed;
use stillness::Stillness;
use support::Support;
use terrain::{Contact, Terrain, depth};

/// An overlap under this is none, in metres.
const OVERLAP: f64 = 0.001;

/// Judges the character's frames, one at a time, against a level's fixed geometry.
///
/// It takes the character's size, abilities and controller from the level, and the length of a tick from the frames.
/// A clone shares the level's triangles, so it is cheap to have one for each of many runs.
///
/// ```
/// use surefoot::check::{Referee, Wanderer};
/// use surefoot::level::Level;
/// use surefoot::sim::{Simulation, TickRate};
///
/// let level = Level::from_toml("plain", "character.spawn = [0, 0, 0]\n[[box]]\ncenter = [0, -1, 0]\nsize = [500, 2, 500]")?;
/// let mut simulation = Simulation::new(&level, TickRate::default())?;
/// let mut referee = Referee::new(&level, &simulation.frame());
/// for command in Wanderer::new(1, simulation.rate()).take(600) {
///     simulation.step(&command);
///     assert_eq!(referee.judge(&command, &simulation.frame()), []);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Referee {
    terrain: Arc<Terrain>,
    body: Body,
    memory: Memory,
}

/// What the referee keeps from one frame to the next.
#[derive(Clone, Copy)]
struct Memory {
    feet: Vector,
    time: f64,
    grounded: bool,
    /// Whether the character may still be crouching, having had no room to stand up.
    crouched: bool,
    /// How much is left of an overlap that the character was put into.
    inherited: f64,
    speed: Speed,
    support: Support,
    stillness: Stillness,
}

/// One tick, as each of the checks sees it.
struct Move<'a> {
    terrain: &'a Terrain,
    body: &'a Body,
    command: &'a Command,
    /// The wished velocity.
    wish: Vector,
    seconds: f64,
    from: Vector,
    to: Vector,
    velocity: Vector,
    was_grounded: bool,
    grounded: bool,
    crouched: bool,
    /// How far `f32` may have put the feet from where they really are, in metres.
    coarseness: f64,
    /// What the character touches at the end of the tick.
    contacts: &'a [Contact],
}

impl Move<'_> {
    fn way(&self) -> Vector {
        self.to - self.from
    }

    fn is_walk(&self) -> bool {
        self.was_grounded && self.grounded
    }
}

impl Referee {
    /// Starts to watch a character that is at rest in the frame `first`.
    pub fn new(level: &Level, first: &Frame) -> Self {
        let (terrain, body) = (Terrain::of(level), Body::new(&level.scene.character, level.scene.world.gravity));
        Self { memory: Memory::start(&terrain, &body, first), terrain: Arc::new(terrain), body }
    }

    /// Forgets the past, and starts again at `first`. Call it after a teleport; a respawn is noticed without it.
    pub fn restart(&mut self, first: &Frame) {
        self.memory = Memory::start(&self.terrain, &self.body, first);
    }

    /// What is wrong with `frame`, which `command` made from the frame before it.
    #[must_use]
    pub fn judge(&mut self, command: &Command, frame: &Frame) -> Vec<Fault> {
        let respawned = frame.events.iter().any(|event| event.kind == EventKind::Respawned && &*event.who == "player");
        let kinds = if !(frame.feet.is_finite() && frame.velocity.is_finite()) {
            vec![FaultKind::NotFinite]
        } else if respawned {
            self.restart(frame);
            Vec::new()
        } else {
            self.judge_move(command, frame)
        };
        kinds.into_iter().map(|kind| Fault { tick: frame.tick, feet: frame.feet, kind }).collect()
    }

    fn judge_move(&mut self, command: &Command, frame: &Frame) -> Vec<FaultKind> {
        let Self { terrain, body, memory } = self;
        let (from, to, coarseness) = (memory.feet, widen(frame.feet), coarseness(frame));
        let cannot_stand = |feet: Vector| {
            let overhead = terrain.contacts(body.whole(feet, false), body.touch + coarseness);
            overhead.iter().any(|contact| contact.normal.y < 0.0 || contact.gap < -OVERLAP)
        };
        let crouched = command.crouch || (memory.crouched && (cannot_stand(from) || cannot_stand(to)));
        let contacts = terrain.contacts(body.guarded(to, crouched), body.touch + coarseness);
        let seen = Move {
            terrain,
            body,
            command,
            wish: if command.walk.is_finite() { level(widen(command.walk)) } else { Vector::zeros() },
            seconds: frame.time - memory.time,
            from,
            to,
            velocity: widen(frame.velocity),
            was_grounded: memory.grounded,
            grounded: frame.grounded,
            crouched,
            coarseness,
            contacts: &contacts,
        };
        (memory.feet, memory.time, memory.grounded, memory.crouched) = (to, frame.time, frame.grounded, crouched);
        memory.judge(&seen)
    }
}

impl Memory {
    fn start(terrain: &Terrain, body: &Body, first: &Frame) -> Self {
        let feet = widen(first.feet);
        Self {
            feet,
            time: first.time,
            grounded: first.grounded,
            crouched: false,
            inherited: depth(&terrain.contacts(body.guarded(feet, false), 0.0)),
            speed: Speed::at_rest(feet),
            support: Support::default(),
            stillness: Stillness::at(feet),
        }
    }

    fn judge(&mut self, seen: &Move) -> Vec<FaultKind> {
        let (depth, tolerance) = (depth(seen.contacts), OVERLAP + seen.coarseness);
        let range = self.speed.advance(seen);
        let is_escaping = self.inherited > tolerance;
        let sank =
            (depth > tolerance + if is_escaping { self.inherited } else { 0.0 }).then_some(FaultKind::Sank { depth });
        self.inherited = self.inherited.min(depth);
        if is_escaping {
            // Getting out of an overlap may take any move, as long as it does not go deeper.
            self.speed.forget_place(seen.to);
            self.stillness = Stillness::at(seen.to);
            return sank.into_iter().collect();
        }

        let mut faults = Vec::new();
        faults.extend(passage::judge(seen, range));
        faults.extend(sank);
        faults.extend(self.support.judge(seen, self.speed.could_jump));
        faults.extend(self.speed.judge(seen).into_iter().flatten());
        faults.extend(self.stillness.judge(seen, self.speed.could_jump, self.speed.walk).into_iter().flatten());
        faults
    }
}

/// The distance between neighbouring `f32` positions at the feet.
fn coarseness(frame: &Frame) -> f64 {
    let largest = frame.feet.abs().max_element();
    f64::from(largest.next_up() - largest)
}
