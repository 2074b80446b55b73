//! The sweep controller against rapier's own: `cargo bench --bench controllers`.
//!
//! Both move the same characters by the same commands, in rounds that take turns, so the ratio holds on a busy machine.
//! The distance walked is shown so that a controller that is stuck cannot look fast.

use std::error::Error;
use std::time::Instant;

use surefoot::controller::rapier::RapierController;
use surefoot::controller::sweep::{Cache, SweepController, World};
use surefoot::controller::{Command, InputError, Settings};
use surefoot::rapier3d::prelude::*;

const CHARACTERS: u16 = 100;
const TICKS: u16 = 600;
const SECONDS: f32 = 1.0 / 60.0;
const ROUNDS: usize = 5;

/// Turning by this many radians again and again never repeats a heading.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// What one controller did in one round, per character.
#[derive(Clone, Copy)]
struct Round {
    micros_per_tick: f64,
    metres: f64,
    grounded_share: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (ours, theirs) = (SweepController::new(Settings::default())?, RapierController::new(Settings::default())?);
    println!("{CHARACTERS} characters, {TICKS} ticks at 60 Hz, the median of {ROUNDS} rounds\n");
    println!("{:<24} {:<8} {:>9} {:>9} {:>9} {:>7}", "world", "", "µs a tick", "m walked", "grounded", "faster");

    for (name, colliders) in [("hills, 20,000 triangles", vec![hills()?]), ("2,000 boxes", boxes())] {
        let mut physics = PhysicsWorld::new();
        for collider in colliders {
            physics.insert_collider(collider, None);
        }
        physics.step();
        let rounds = (0..ROUNDS).map(|_| Ok([sweep_round(&ours, &physics)?, rapier_round(&theirs, &physics)?]));
        let rounds = rounds.collect::<Result<Vec<_>, InputError>>()?;

        let [ours, theirs] = [0, 1].map(|side| median(rounds.iter().map(|round| round[side]).collect()));
        println!("{name:<24} {:<8} {} {:>6.1}x", "sweep", ours.row(), theirs.micros_per_tick / ours.micros_per_tick);
        println!("{:<24} {:<8} {}", "", "rapier", theirs.row());
    }
    Ok(())
}

fn sweep_round(controller: &SweepController, physics: &PhysicsWorld) -> Result<Round, InputError> {
    let world = World::new(physics.query_pipeline());
    let spawn = |feet: Vector| {
        let mut cache = Cache::default();
        Ok((controller.spawn(&world, &mut cache, feet)?, cache))
    };
    play(spawn, |(state, cache), command| {
        controller.tick(&world, cache, state, command, SECONDS)?;
        Ok((state.feet(), state.is_grounded()))
    })
}

fn rapier_round(controller: &RapierController, physics: &PhysicsWorld) -> Result<Round, InputError> {
    let queries = physics.query_pipeline();
    play(
        |feet| controller.spawn(queries, feet),
        |state, command| {
            controller.tick(queries, state, command, SECONDS)?;
            Ok((state.feet(), state.is_grounded()))
        },
    )
}

/// Runs every character through every tick. `tick` gives the feet, and whether they are on the ground.
fn play<C>(
    spawn: impl Fn(Vector) -> Result<C, InputError>,
    tick: impl Fn(&mut C, &Command) -> Result<(Vector, bool), InputError>,
) -> Result<Round, InputError> {
    let places = (0..CHARACTERS).map(|index| spiral(index, 0.8).with_y(2.5));
    let mut characters = places.map(|feet| Ok((spawn(feet)?, feet))).collect::<Result<Vec<_>, InputError>>()?;
    let commands: Vec<Vec<Command>> =
        (0..TICKS).map(|now| (0..CHARACTERS).map(|index| command(index, now)).collect()).collect();

    let (start, mut metres, mut grounded) = (Instant::now(), 0.0, 0_u32);
    for commands in &commands {
        for ((character, before), command) in characters.iter_mut().zip(commands) {
            let (feet, is_grounded) = tick(character, command)?;
            metres += f64::from((feet - std::mem::replace(before, feet)).with_y(0.0).length());
            grounded += u32::from(is_grounded);
        }
    }
    let ticks = f64::from(CHARACTERS) * f64::from(TICKS);
    Ok(Round {
        micros_per_tick: start.elapsed().as_secs_f64() * 1e6 / ticks,
        metres: metres / f64::from(CHARACTERS),
        grounded_share: f64::from(grounded) / ticks,
    })
}

/// 4 m/s, on a new heading every second, with a jump every five.
fn command(index: u16, now: u16) -> Command {
    let mut command = Command::walking(Vector::X.rotate_y(f32::from(index + now / 60) * GOLDEN_ANGLE) * 4.0);
    command.jump = (now + 3 * index).is_multiple_of(300);
    command
}

/// Spreads points evenly over a disc.
fn spiral(index: u16, spacing: f32) -> Vector {
    Vector::X.rotate_y(f32::from(index) * GOLDEN_ANGLE) * spacing * f32::from(index).sqrt()
}

/// 50 m square, in cells of 0.5 m.
fn hills() -> Result<ColliderBuilder, Box<dyn Error>> {
    const SIDE: u32 = 101;
    let grid = |side: u32| (0..side).flat_map(move |i| (0..side).map(move |j| (i, j)));
    let corner = |(i, j): (u32, u32)| {
        let (i, j) = (i as f32, j as f32);
        Vector::new(0.5 * i - 25.0, 2.0 * (0.2 * i).sin() * (0.2 * j).cos(), 0.5 * j - 25.0)
    };
    let cells = grid(SIDE - 1).map(|(i, j)| i * SIDE + j);
    let triangles = cells.flat_map(|first| [[0, 1, SIDE], [1, SIDE + 1, SIDE]].map(|cell| cell.map(|to| first + to)));
    Ok(ColliderBuilder::trimesh(grid(SIDE).map(corner).collect(), triangles.collect())?)
}

/// Kerbs, steps and walls, strewn over a floor.
fn boxes() -> Vec<ColliderBuilder> {
    let strewn = (1..2000).map(|index: u16| {
        let height = [0.1, 0.3, 1.0, 2.0][usize::from(index % 4)];
        ColliderBuilder::cuboid(0.5, height, 0.4).translation(spiral(index, 1.3)).rotation(Vector::Y * f32::from(index))
    });
    strewn.chain([ColliderBuilder::cuboid(70.0, 0.5, 70.0).translation(Vector::NEG_Y * 0.5)]).collect()
}

fn median(mut rounds: Vec<Round>) -> Round {
    rounds.sort_by(|a, b| a.micros_per_tick.total_cmp(&b.micros_per_tick));
    rounds[rounds.len() / 2]
}

impl Round {
    fn row(&self) -> String {
        format!("{:>9.2} {:>9.1} {:>8.0}%", self.micros_per_tick, self.metres, self.grounded_share * 100.0)
    }
}
