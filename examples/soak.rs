//! Sends random commands through levels for a long time, with the referee watching.
//!
//! ```sh
//! cargo run --release --example soak -- playground castle.glb@0,2,-5 --ticks 1000000
//! ```

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use indicatif::ProgressIterator;
use surefoot::check::{Fault, Referee, Wanderer};
use surefoot::level::{ControllerKind, Level, Overrides};
use surefoot::parry3d::math::Vec3;
use surefoot::sim::{Simulation, TickRate};

/// How many places are shown for each kind of fault.
const PLACES_SHOWN: usize = 5;

/// Faults closer together than this are at one place, in metres.
const SAME_PLACE: f32 = 1.0;

/// The character goes back to its spawn this often, in seconds, so that one pit cannot swallow the rest of the run.
const LIFETIME: f64 = 120.0;

/// Sends random commands through levels, with the referee watching. Exits with 1 on any fault.
#[derive(Parser)]
struct Arguments {
    /// A scene, a mesh or the name of a built-in scene, and after the @ a spawn
    #[arg(required = true, value_name = "LEVEL[@X,Y,Z]")]
    levels: Vec<String>,
    /// Ticks for each level
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    ticks: usize,
    /// The same seed gives the same commands
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// What moves the character
    #[arg(long, value_name = "ray|sweep|rapier", default_value = "sweep")]
    controller: ControllerKind,
    /// Ticks a second
    #[arg(long, value_name = "N", default_value_t)]
    hz: TickRate,
}

/// The faults of one kind.
#[derive(Default)]
struct Tally {
    count: u64,
    places: Vec<Fault>,
}

impl Tally {
    fn add(&mut self, fault: Fault) {
        self.count += 1;
        let is_new = self.places.iter().all(|known| known.feet.distance(fault.feet) > SAME_PLACE);
        if is_new && self.places.len() < PLACES_SHOWN {
            self.places.push(fault);
        }
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut status = 0;
    for name in &arguments.levels {
        match load(name, arguments.controller).and_then(|level| soak(&level, &arguments)) {
            Ok(is_clean) => status = status.max(u8::from(!is_clean)),
            Err(error) => {
                eprintln!("error: {error}");
                status = 2;
            }
        }
    }
    ExitCode::from(status)
}

fn load(argument: &str, controller: ControllerKind) -> Result<Level, Box<dyn Error>> {
    let mut overrides = Overrides::default();
    overrides.controller = Some(controller);
    let mut name = argument;
    if let Some((level, spawn)) = argument.rsplit_once('@').filter(|_| !Path::new(argument).is_file()) {
        let numbers: Option<Vec<f32>> = spawn.split(',').map(|number| number.parse().ok()).collect();
        let Some(&[x, y, z]) = numbers.as_deref() else {
            return Err(format!("{argument}: give three numbers after the @, such as {level}@0,2,-5").into());
        };
        (name, overrides.spawn) = (level, Some(Vec3::new(x, y, z)));
    }
    Ok(Level::load(name, &overrides)?)
}

/// Prints what the referee found, and says whether that was nothing.
fn soak(level: &Level, arguments: &Arguments) -> Result<bool, Box<dyn Error>> {
    let mut simulation = Simulation::new(level, arguments.hz)?;
    let mut last = simulation.frame();
    let mut referee = Referee::new(level, &last);
    let (mut tallies, mut walked, mut grounded) = (BTreeMap::<_, Tally>::new(), 0.0, 0);
    let lifetime = arguments.hz.ticks_in(LIFETIME);

    let commands = Wanderer::new(arguments.seed, arguments.hz).take(arguments.ticks);
    for mut command in commands.progress_count(arguments.ticks as u64) {
        command.respawn = last.tick % lifetime == lifetime - 1;
        simulation.step(&command);
        let frame = simulation.frame();
        for fault in referee.judge(&command, &frame) {
            tallies.entry(fault.kind.name()).or_default().add(fault);
        }
        if frame.grounded && last.grounded && !command.respawn {
            walked += f64::from(frame.feet.distance(last.feet));
            grounded += 1;
        }
        last = frame;
    }

    let faults: u64 = tallies.values().map(|tally| tally.count).sum();
    println!("{}: {} ticks, {grounded} on the ground, {walked:.0} m walked, {faults} faults", level.name, last.tick);
    if referee.ticks_in_company() > 0 {
        println!("  {} ticks near other bodies were judged only in part", referee.ticks_in_company());
    }
    for (kind, tally) in &tallies {
        println!("  {kind}: {}", tally.count);
        tally.places.iter().for_each(|fault| println!("    {fault}"));
    }
    Ok(faults == 0)
}
