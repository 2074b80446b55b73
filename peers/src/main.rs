//! Times surefoot's controllers against Jolt's and rapier's, in one process and on the same commands.

mod contenders;
mod measure;
mod plan;
mod report;
mod worlds;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::Parser;
use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};

use contenders::Controller;
use plan::Plan;
use worlds::World;

/// Times surefoot's controllers against Jolt's and rapier's, on the built-in worlds and on your levels.
#[derive(Parser)]
struct Arguments {
    /// A scene or a mesh, and after the @ a place to stand in it
    #[arg(value_name = "FILE[@X,Y,Z]")]
    levels: Vec<String>,
    /// Print a list of JSON objects in place of the tables
    #[arg(long)]
    json: bool,
    /// Time only the worlds whose names contain this
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    world: String,
    /// Time only these controllers
    #[arg(long, value_delimiter = ',', default_value = "sweep,tracked,still,ray,jolt,rapier")]
    controllers: Vec<Controller>,
    /// How often each controller walks each world
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = RangedU64ValueParser::<usize>::from(1..=1000))]
    rounds: usize,
    /// The same seed gives the same starts and commands
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Turn each heading a little on every tick, as a mouse or a stick does, so that no move is the same as the last
    #[arg(long)]
    sway: bool,
}

fn main() -> ExitCode {
    let Err(error) = run(&Arguments::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::from(2)
}

fn run(arguments: &Arguments) -> anyhow::Result<()> {
    if cfg!(debug_assertions) {
        eprintln!("warning: only Jolt is optimised in this build. Pass --release to cargo.");
    }
    let worlds = chosen_worlds(arguments)?;
    let progress = ProgressBar::new((worlds.len() * arguments.rounds) as u64)
        .with_style(ProgressStyle::with_template("{bar:30} {msg}")?);

    let mut rows = Vec::new();
    for world in &worlds {
        progress.set_message(world.name.clone());
        let plan = Plan::new(world, arguments.seed, if arguments.sway { plan::SWAY } else { 0.0 });
        let measured = measure::compare(world, &plan, &arguments.controllers, arguments.rounds, || progress.inc(1));
        rows.extend(measured.with_context(|| world.name.clone())?);
    }
    progress.finish_and_clear();

    let text = if arguments.json { serde_json::to_string_pretty(&rows)? } else { report::tables(&rows) };
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Everything is loaded first, so that a bad file is reported before the long wait.
fn chosen_worlds(arguments: &Arguments) -> anyhow::Result<Vec<World>> {
    let is_chosen = |name: &str| name.contains(&arguments.world);
    let levels = arguments.levels.iter().map(|level| World::load(level)).collect::<Result<Vec<_>, _>>()?;
    let built_in = worlds::BUILT_IN.iter().filter(|(name, _)| is_chosen(name));
    let mut worlds = built_in.map(|(name, build)| build(name)).collect::<Result<Vec<_>, _>>()?;
    worlds.extend(levels.into_iter().filter(|level| is_chosen(&level.name)));

    let names = worlds::BUILT_IN.map(|(name, _)| name).join(", ");
    ensure!(!worlds.is_empty(), "no world's name contains `{}`. The built-in ones are {names}.", arguments.world);
    Ok(worlds)
}
