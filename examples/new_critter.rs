//! Adds a kind of critter without touching the library: a pinball bumper, which kicks whatever bounces off it.
//!
//! `cargo run --example new_critter`

use std::error::Error;

use surefoot::level::Level;
use surefoot::sim::critters::{Contact, Effect, Kind};
use surefoot::sim::{Command, Simulation, TickRate};

/// What a bumper adds to a bounce, in kg·m/s.
const KICK: f32 = 2.0;

const SCENE: &str = r#"
character.spawn = [0, 0, 9]
box = [{ center = [0, -0.5, 0], size = [20, 1, 20] }]
critter = [
    { name = "left", kind = "bumper", position = [-2, 0.25, 0], radius = 0.5, fixed = true },
    { name = "right", kind = "bumper", position = [2, 0.25, 0], radius = 0.5, fixed = true },
    { name = "ball", position = [0, 0.25, 0], velocity = [1, 0, 0] },
]
"#;

fn bumper(contact: &Contact) -> Effect {
    Effect::BOUNCE.pushing(contact.normal * KICK)
}

fn main() -> Result<(), Box<dyn Error>> {
    // It outranks balls and walkers, so its rule handles them. A bullet's own rule still handles a bullet.
    let kinds = [Kind::new("bumper", Kind::PLAYER + 1, bumper)];
    let level = Level::from_toml("pinball", SCENE)?;
    let mut simulation = Simulation::with_kinds(&level, TickRate::default(), &kinds)?;

    for _ in 0..simulation.rate().ticks_in(3.5) {
        let before = simulation.momentum();
        simulation.step(&Command::default());
        if simulation.momentum().dot(before) < 0.0 {
            let (time, speed) = (simulation.frame().time, simulation.momentum().length());
            println!("{time:.2} s: the ball leaves a bumper at {speed:.1} m/s");
        }
    }
    Ok(())
}
