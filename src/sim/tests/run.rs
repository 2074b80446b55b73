//! Plays a scene's script, and answers questions about its frames.

use std::ops::Deref;

pub use parry3d::math::Vec3;

pub use crate::level::ControllerKind::{self, Rapier, Ray, Sweep};
use crate::level::Level;
pub use crate::sim::EventKind::*;
use crate::sim::{EventKind, Frame, Simulation, TickRate, scene_commands};

pub const FLOOR: &str = "{ center = [0, -0.5, 0], size = [200, 1, 200] }";
pub const HORSE: &str = "{ name = 'horse', spawn = [1.5, 0, 0], slots = [[0, 1.2, 0], [0, 1.2, 0.5]] }";
pub const GET_ON: &str = "{ seconds = 0.5 }, { seconds = 0.5, use = true }";
pub const USE: &str = "{ seconds = 0.5, use = true }";

/// Rapier's controller keeps this far from everything, in metres.
pub const SKIN: f32 = 0.025;

/// A box, from its range along each axis.
pub fn block([x0, x1]: [f32; 2], [y0, y1]: [f32; 2], [z0, z1]: [f32; 2]) -> String {
    let (low, high) = (Vec3::new(x0, y0, z0), Vec3::new(x1, y1, z1));
    format!("{{ center = {}, size = {} }}", low.midpoint(high), high - low)
}

/// A platform of 6 m by 6 m whose top is 0.1 m above its centre.
pub fn deck(keys: &str) -> String {
    format!("platform = [{{ name = 'deck', size = [6, 0.2, 6], {keys} }}]")
}

pub fn wait(seconds: f32) -> String {
    format!("script = [{{ seconds = {seconds} }}]")
}

pub fn level(controller: ControllerKind, spawn: [f32; 3], tables: &str) -> Level {
    let mut level = Level::from_toml("test", &format!("character.spawn = {spawn:?}\n{tables}")).unwrap();
    level.scene.character.controller = controller;
    level.scene.npcs.iter_mut().for_each(|npc| npc.character.controller = controller);
    level
}

pub fn start(controller: ControllerKind, spawn: [f32; 3], tables: &str) -> Simulation {
    Simulation::new(&level(controller, spawn, tables), TickRate::default()).unwrap()
}

pub fn run(controller: ControllerKind, spawn: [f32; 3], tables: &str) -> Run {
    run_at(60, controller, spawn, tables)
}

pub fn run_at(hz: u32, controller: ControllerKind, spawn: [f32; 3], tables: &str) -> Run {
    let (level, rate) = (level(controller, spawn, tables), TickRate::new(hz).unwrap());
    let mut simulation = Simulation::new(&level, rate).unwrap();
    let mut frames = vec![simulation.frame()];
    for command in scene_commands(&level, rate) {
        simulation.step(&command);
        frames.push(simulation.frame());
    }
    Run(frames)
}

/// Every controller, at the usual rate, the slowest and a fast one.
pub fn every_way() -> impl Iterator<Item = (u32, ControllerKind)> {
    [60, 10, 240].into_iter().flat_map(|hz| ControllerKind::ALL.iter().map(move |&controller| (hz, controller)))
}

pub struct Run(Vec<Frame>);

impl Deref for Run {
    type Target = [Frame];

    fn deref(&self) -> &[Frame] {
        &self.0
    }
}

impl Run {
    pub fn end(&self) -> &Frame {
        self.last().unwrap()
    }

    pub fn at(&self, seconds: f64) -> &Frame {
        self.iter().find(|frame| frame.time >= seconds).unwrap()
    }

    /// The times at which `kind` happened to `who`.
    pub fn times(&self, kind: EventKind, who: &str) -> Vec<f64> {
        let events = self.iter().flat_map(|frame| frame.events.iter().map(|event| (frame.time, event)));
        events.filter(|(_, event)| event.kind == kind && *event.who == *who).map(|(time, _)| time).collect()
    }

    pub fn count(&self, kind: EventKind) -> usize {
        self.times(kind, "player").len()
    }

    /// The reason that was given for the first `kind`.
    pub fn reason(&self, kind: EventKind) -> Option<&str> {
        self.iter().flat_map(|frame| &frame.events).find(|event| event.kind == kind)?.detail.as_deref()
    }

    /// How far a point strays, after `since` seconds, from where it was then.
    pub fn wander(&self, since: f64, point: impl Fn(&Frame) -> Vec3) -> f32 {
        let first = point(self.at(since));
        self.iter().filter(|frame| frame.time >= since).map(|frame| point(frame).distance(first)).fold(0.0, f32::max)
    }

    pub fn most(&self, value: impl Fn(&Frame) -> f32) -> f32 {
        self.iter().map(value).fold(f32::MIN, f32::max)
    }
}

pub fn place(frame: &Frame, name: &str) -> Vec3 {
    if name == "player" { frame.feet } else { frame.body(name).unwrap().position }
}

/// Where `name` is, in the frame of the body `carrier`.
pub fn seen_from(frame: &Frame, carrier: &str, name: &str) -> Vec3 {
    let carrier = frame.body(carrier).unwrap();
    carrier.rotation.inverse() * (place(frame, name) - carrier.position)
}

#[track_caller]
pub fn near(value: f32, wanted: f32, within: f32, case: impl std::fmt::Debug) {
    assert!((value - wanted).abs() <= within, "{case:?}: {value} is not {wanted} ± {within}");
}
