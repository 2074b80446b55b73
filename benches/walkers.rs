//! What a crowd costs: the whole simulation, with sweep walkers that are solid to each other.
//!
//! `cargo bench --bench walkers` times crowds of three sizes at the same density. With `--features parallel`
//! it times each on one thread and on two, and checks that both end in the same place.

use std::error::Error;
use std::time::Instant;

use surefoot::level::Level;
use surefoot::sim::{Command, Simulation, TickRate};

const CROWDS: [usize; 3] = [500, 5000, 10_000];
const THREADS: &[usize] = if cfg!(feature = "parallel") { &[1, 2] } else { &[1] };

/// The ground for each walker, in square metres: as in the built-in `crowd`.
const ROOM: f32 = 4.0;

const ROUNDS: usize = 5;
const TICKS: usize = 60;

fn crowd(count: usize) -> Result<Simulation, Box<dyn Error>> {
    let side = (count as f32 * ROOM).sqrt();
    let scene = format!(
        "character.spawn = [300, 0, 0]\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [800, 1, 800]\n\
         [[crowd]]\nname = 'walker'\ncount = {count}\narea = [{side}, {side}]\nspeed = 3\ncontroller = 'sweep'"
    );
    Ok(Simulation::new(&Level::from_toml("crowd", &scene)?, TickRate::default())?)
}

/// The mean time of a tick, in milliseconds.
fn play(simulation: &mut Simulation) -> f64 {
    let start = Instant::now();
    (0..TICKS).for_each(|_| simulation.step(&Command::default()));
    start.elapsed().as_secs_f64() * 1e3 / TICKS as f64
}

#[cfg(feature = "parallel")]
fn play_on(threads: usize, simulation: &mut Simulation) -> Result<f64, Box<dyn Error>> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| play(simulation)))
}

#[cfg(not(feature = "parallel"))]
fn play_on(_threads: usize, simulation: &mut Simulation) -> Result<f64, Box<dyn Error>> {
    Ok(play(simulation))
}

/// For each number of threads, the median time of a tick in milliseconds.
fn compare(start: &Simulation) -> Result<Vec<f64>, Box<dyn Error>> {
    let mut runs: Vec<_> = THREADS.iter().map(|&threads| (threads, start.clone(), Vec::new())).collect();
    for _ in 0..ROUNDS {
        for (threads, simulation, times) in &mut runs {
            times.push(play_on(*threads, simulation)?);
        }
    }
    let ends: Vec<_> = runs.iter().map(|(_, simulation, _)| format!("{:?}", simulation.frame())).collect();
    if ends.iter().any(|end| *end != ends[0]) {
        return Err("the number of threads changed the result".into());
    }
    Ok(runs.iter_mut().map(|(_, _, times)| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("The median of {ROUNDS} interleaved rounds of {TICKS} ticks.");
    println!("walkers   threads   ms a tick   µs a walker   ticks a second   speed-up");
    for count in CROWDS {
        let times = compare(&crowd(count)?)?;
        for (threads, millis) in THREADS.iter().zip(&times) {
            let (each, rate, gain) = (millis * 1e3 / count as f64, 1e3 / millis, times[0] / millis);
            println!("{count:>7}{threads:>10}{millis:>12.2}{each:>14.2}{rate:>17.0}{gain:>11.2}");
        }
    }
    Ok(())
}
