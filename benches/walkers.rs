//! What one walker costs for one tick, in a small crowd and in a large one of the same density.
//!
//! `cargo bench --bench walkers` prints both, and their ratio. A broad phase keeps that near 1.

use std::error::Error;
use std::fmt::Write;
use std::time::Instant;

use surefoot::level::{ControllerKind, Level};
use surefoot::sim::{Command, Simulation, TickRate};

const CROWDS: [usize; 2] = [500, 5000];

/// Between neighbours, in metres. Each paces 3 m, so they often meet.
const SPACING: f32 = 2.5;

const ROUNDS: usize = 5;
const TICKS: usize = 120;

/// Successive multiples of this angle, in radians, point every way and never repeat.
const GOLDEN_ANGLE: f32 = 2.399_963;

fn crowd(count: usize, controller: ControllerKind) -> Result<Simulation, Box<dyn Error>> {
    let side = (count as f32).sqrt().ceil() as usize;
    let mut scene = format!("[character]\nspawn = [-9, 0, -9]\ncontroller = '{controller}'\n");
    scene += "[[box]]\ncenter = [0, -0.5, 0]\nsize = [800, 1, 800]\n";
    for index in 1..count {
        let [x, z] = [index % side, index / side].map(|cell| cell as f32 * SPACING);
        let (sine, cosine) = (index as f32 * GOLDEN_ANGLE).sin_cos();
        let [out, back] =
            [3.0, -3.0].map(|speed| format!("{{ seconds = 1, walk = {:?} }}", [speed * sine, speed * cosine]));
        writeln!(scene, "[[npc]]\nname = 'n{index}'\nspawn = [{x}, 0, {z}]\ncontroller = '{controller}'")?;
        writeln!(scene, "repeat = true\nscript = [{out}, {back}]")?;
    }
    Ok(Simulation::new(&Level::from_toml("crowd", &scene)?, TickRate::default())?)
}

/// In microseconds.
fn cost_per_walker(simulation: &mut Simulation, count: usize) -> f64 {
    let start = Instant::now();
    (0..TICKS).for_each(|_| simulation.step(&Command::default()));
    start.elapsed().as_secs_f64() * 1e6 / (TICKS * count) as f64
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("Microseconds per walker per tick; the median of {ROUNDS} interleaved rounds of {TICKS} ticks.");
    println!("{:<12}{:>8}{:>8}{:>8}", "controller", CROWDS[0], CROWDS[1], "ratio");
    for controller in [ControllerKind::Ray, ControllerKind::Sweep] {
        let mut crowds = [crowd(CROWDS[0], controller)?, crowd(CROWDS[1], controller)?];
        let rounds = [(); ROUNDS].map(|()| [0, 1].map(|size| cost_per_walker(&mut crowds[size], CROWDS[size])));
        let [small, large] = [0, 1].map(|size| {
            let mut costs = rounds.map(|round| round[size]);
            costs.sort_by(f64::total_cmp);
            costs[ROUNDS / 2]
        });
        println!("{controller:<12}{small:>8.2}{large:>8.2}{:>8.2}", large / small);
    }
    Ok(())
}
