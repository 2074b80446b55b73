//! Whole scenes, played by a simulation.

use parry3d::math::Vec3;

use crate::level::Level;
use crate::sim::critters::Kind;
use crate::sim::{Body, Command, Event, EventKind, Simulation, TickRate};

const FLOOR: &str = "[[box]]\ncenter = [0, -0.5, 0]\nsize = [200, 1, 200]";
/// A character that is out of the way.
pub const AWAY: &str = "character.spawn = [0, 0, 50]";
pub const PLAYER: &str = "character.spawn = [0, 0, 0]\ncharacter.controller = 'sweep'";

pub struct Play {
    pub simulation: Simulation,
    pub events: Vec<Event>,
}

/// A `[[critter]]` table for one that does not fall. `more` has a semicolon between keys.
pub fn critter(name: &str, position: [f32; 3], velocity: [f32; 3], more: &str) -> String {
    let keys = format!("name = '{name}';position = {position:?};velocity = {velocity:?};falls = false;{more}");
    format!("[[critter]]\n{}", keys.replace(';', "\n"))
}

pub fn bullet(name: &str, position: [f32; 3], velocity: [f32; 3], more: &str) -> String {
    critter(name, position, velocity, &format!("kind = 'bullet';radius = 0.05;{more}"))
}

pub fn firing() -> Command {
    Command { fire: true, ..Command::default() }
}

impl Play {
    /// The scene that these parts make, with a floor.
    pub fn new(parts: &[&str]) -> Self {
        Self::with_kinds(parts, &[])
    }

    pub fn with_kinds(parts: &[&str], kinds: &[Kind]) -> Self {
        let level = Level::from_toml("scene", &format!("{}\n{FLOOR}", parts.join("\n"))).unwrap();
        Self::of(Simulation::with_kinds(&level, TickRate::default(), kinds).unwrap())
    }

    pub fn of(simulation: Simulation) -> Self {
        Self { events: simulation.frame().events, simulation }
    }

    pub fn run(&mut self, seconds: f64, mut command: Command) -> &mut Self {
        for _ in 0..self.simulation.rate().ticks_in(seconds) {
            self.simulation.step(&command);
            self.events.extend(self.simulation.frame().events);
            command = command.without_presses();
        }
        self
    }

    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        self.run(seconds, Command::default())
    }

    pub fn count(&self, kind: EventKind, who: &str) -> usize {
        self.events.iter().filter(|event| event.kind == kind && *event.who == *who).count()
    }

    pub fn has(&self, name: &str) -> bool {
        self.simulation.find(name).is_some()
    }

    #[track_caller]
    pub fn body(&self, name: &str) -> Body {
        self.simulation.find(name).and_then(|id| self.simulation.body(id)).expect("it is gone")
    }

    #[track_caller]
    pub fn assert_velocity(&self, name: &str, wanted: [f32; 3]) {
        let velocity = self.body(name).velocity;
        assert!(velocity.abs_diff_eq(Vec3::from(wanted), 1e-3), "{name} has {velocity}, not {wanted:?}");
    }
}
