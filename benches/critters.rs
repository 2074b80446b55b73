//! What a tick costs with 1,000 and with 10,000 balls in a box, at the same density, on one core.
//!
//! `cargo bench --bench critters`. With `--profile dev` it measures what a plain `cargo run` gives.

use std::error::Error;
use std::fmt::Write;
use std::time::Instant;

use surefoot::level::Level;
use surefoot::sim::{Command, Simulation, TickRate};

const COUNTS: [usize; 2] = [1000, 10_000];
/// How many balls high a box with gravity is. Each ball is 0.5 m across, and has a cubic metre.
const FALLING_LAYERS: usize = 10;
/// The most that a ball starts with along each axis, in m/s.
const SPEED: f64 = 5.0;
/// The boxes take turns, so that a busy spell on the machine falls on both.
const ROUNDS: usize = 7;
const TICKS: u32 = 60;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!(
        "{:<10} {:>6} {:>9} {:>10} {:>13} {:>14}",
        "gravity", "balls", "ticks/s", "µs a ball", "against 1,000", "energy change"
    );
    for falls in [false, true] {
        let mut boxes = COUNTS.iter().map(|&count| box_of_balls(count, falls)).collect::<Result<Vec<_>>>()?;
        let energies: Vec<f32> = boxes.iter().map(Simulation::energy).collect();
        let rounds: Vec<Vec<f64>> = (0..ROUNDS).map(|_| boxes.iter_mut().map(seconds_per_tick).collect()).collect();
        let mut first_cost = None;
        for (index, count) in COUNTS.into_iter().enumerate() {
            let seconds = median(rounds.iter().map(|round| round[index]).collect());
            let (rate, cost) = (1.0 / seconds, seconds * 1e6 / count as f64);
            let (ratio, change) =
                (cost / *first_cost.get_or_insert(cost), boxes[index].energy() / energies[index] - 1.0);
            let gravity = if falls { "on" } else { "off" };
            println!("{gravity:<10} {count:>6} {rate:>9.0} {cost:>10.2} {ratio:>12.2}x {change:>14.1e}");
        }
    }
    Ok(())
}

fn box_of_balls(count: usize, falls: bool) -> Result<Simulation> {
    // Falling balls gather at the bottom, so only boxes of one height have one density.
    let layers = if falls { FALLING_LAYERS } else { (count as f64).cbrt().round() as usize };
    let across = (count.div_ceil(layers) as f64).sqrt().ceil() as usize;
    let (height, side) = (layers as f64, (count as f64 / layers as f64).sqrt());
    let (sides, cells) = ([side, height, side], [across, layers, across]);
    let mut scene = format!("character.spawn = [0, {}, 0]\n", height + 1.0);
    for (axis, place) in (0..3).flat_map(|axis| [(axis, -0.5), (axis, sides[axis] + 0.5)]) {
        let (mut centre, mut size) = (sides.map(|side| side / 2.0), sides.map(|side| side + 2.0));
        (centre[axis], size[axis]) = (place, 1.0);
        writeln!(scene, "[[box]]\ncenter = {centre:?}\nsize = {size:?}")?;
    }
    for ball in 0..count {
        let cell = [ball / layers % across, ball % layers, ball / layers / across];
        let position = [0, 1, 2].map(|axis| (cell[axis] as f64 + 0.5) * sides[axis] / cells[axis] as f64);
        let velocity =
            [12.9898, 78.233, 37.719].map(|rate: f64| ((ball + 1) as f64 * rate).sin() * 43758.5453 % 1.0 * SPEED);
        writeln!(
            scene,
            "[[critter]]\nname = 'b{ball}'\nposition = {position:?}\nvelocity = {velocity:?}\nfalls = {falls}"
        )?;
    }
    Ok(Simulation::new(&Level::from_toml("box", &scene)?, TickRate::default())?)
}

fn seconds_per_tick(simulation: &mut Simulation) -> f64 {
    let start = Instant::now();
    (0..TICKS).for_each(|_| simulation.step(&Command::default()));
    start.elapsed().as_secs_f64() / f64::from(TICKS)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
