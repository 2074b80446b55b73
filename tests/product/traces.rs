//! Hashes of whole traces, as the lines of the files in `tests/fixtures/pins`. `web/pins.rs` has this file too.

use std::path::Path;

use surefoot::check::Wanderer;
use surefoot::level::{ControllerKind, Level, Overrides};
use surefoot::sim::{Command, Frame, Simulation, TickRate, scene_commands};
use xxhash_rust::xxh3::Xxh3;

use crate::piles;

const PILES: u64 = 40;

/// A scene's script is followed by random commands, for this many ticks.
const RANDOM_TICKS: usize = 300;

/// A scene of thousands of walkers is played for only this many ticks.
const CROWD_TICKS: usize = 10;

/// Places in the playground where something moves, or can be used.
const RIDES: [(&str, [f32; 3]); 8] = [
    ("horse", [-5.4, 0.0, -43.0]),
    ("bus", [6.0, 0.0, -52.25]),
    ("sword", [-2.8, 0.0, -40.5]),
    ("lift", [-12.05, 0.3, -41.0]),
    ("ferry", [-27.3, 0.3, -57.0]),
    ("turntable", [14.0, 0.3, -41.5]),
    ("crusher", [-14.0, 0.0, -71.0]),
    ("game", [33.0, 0.0, -13.0]),
];

/// `path` is a scene's file, or the name of a built-in one.
pub fn scene(path: &Path) -> String {
    let mut pins = String::new();
    for &controller in ControllerKind::ALL {
        let level = Level::load(path, &on(controller)).unwrap();
        let simulation = Simulation::new(&level, TickRate::default()).unwrap();
        let ticks = if simulation.bodies().count() > 1000 { CROWD_TICKS } else { usize::MAX };
        let random = Wanderer::new(1, TickRate::default()).take(RANDOM_TICKS);
        let hash = hash_trace(simulation, scene_commands(&level, TickRate::default()).chain(random).take(ticks));
        pins += &format!("{} {controller} {hash:016x}\n", path.file_stem().unwrap().display());
    }
    pins
}

pub fn rides() -> String {
    let mut pins = String::new();
    for &controller in ControllerKind::ALL {
        let level = Level::playground(&on(controller)).unwrap();
        for (seed, (name, feet)) in (0..).zip(RIDES) {
            let mut simulation = Simulation::new(&level, TickRate::default()).unwrap();
            simulation.teleport(feet).unwrap();
            let commands = (0..720).zip(Wanderer::new(seed, TickRate::default())).map(|(tick, mut command)| {
                command.walk *= if tick < 10 { 0.0 } else { 0.3 };
                command.drive = [command.walk.z, command.walk.x];
                command.r#use = tick % 400 == 5;
                command.fire = tick % 45 == 0;
                command
            });
            pins += &format!("{name} {controller} {:016x}\n", hash_trace(simulation, commands));
        }
    }
    pins
}

pub fn piles() -> String {
    let pin = |case| {
        let (level, rate) = piles::pile(case);
        format!("{case} {:016x}\n", hash_trace(Simulation::new(&level, rate).unwrap(), piles::commands(case)))
    };
    let pin_with_moves = |case| {
        let (level, rate) = piles::pile_with_moves(case);
        let hash = hash_trace(Simulation::new(&level, rate).unwrap(), piles::commands_with_moves(case));
        format!("{case} with moves {hash:016x}\n")
    };
    (0..PILES).map(pin).chain((0..PILES).map(pin_with_moves)).collect()
}

fn on(controller: ControllerKind) -> Overrides {
    let mut overrides = Overrides::default();
    overrides.controller = Some(controller);
    overrides
}

fn hash_trace(mut simulation: Simulation, commands: impl Iterator<Item = Command>) -> u64 {
    let mut hash = Xxh3::new();
    hash_frame(&mut hash, &simulation.frame());
    for command in commands {
        simulation.step(&command);
        hash_frame(&mut hash, &simulation.frame());
    }
    hash.digest()
}

/// Names each field, so that adding one to the trace changes no pin.
fn hash_frame(hash: &mut Xxh3, frame: &Frame) {
    let Frame { tick, time, feet, yaw, velocity, grounded, on, seat, health, .. } = frame;
    let mut numbers = vec![*yaw];
    numbers.extend(feet.to_array().iter().chain(&velocity.to_array()));
    let mut words = format!("{tick} {time} {grounded} {on:?} {seat:?} {health}");
    for event in &frame.events {
        words += &format!("{} {} {:?}", event.kind, event.who, event.other);
    }
    for body in &frame.bodies {
        numbers.extend(body.position.to_array().iter().chain(&body.velocity.to_array()));
        numbers.extend(body.rotation.to_array().iter().chain([&body.yaw]));
        words += &format!("{} {:?}", body.name, (body.grounded, &body.on, body.seat, body.health, body.visible));
    }
    hash.update(words.as_bytes());
    for number in numbers {
        // Adding zero turns -0.0 into 0.0, as a trace does.
        hash.update(&(number + 0.0).to_le_bytes());
    }
}
