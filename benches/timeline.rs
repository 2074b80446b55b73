//! How long a jump on the timeline takes, and how much memory the timeline holds, in the playground.

mod memory;

use std::error::Error;
use std::time::{Duration, Instant};

use surefoot::check::Wanderer;
use surefoot::level::{ControllerKind, Level, Overrides};
use surefoot::sim::record::Timeline;
use surefoot::sim::{Simulation, TickRate};

const TEN_MINUTES: usize = 600 * 60;
const JUMPS: usize = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let mut overrides = Overrides::default();
    overrides.controller = Some(ControllerKind::Sweep);
    let (level, rate) = (Level::playground(&overrides)?, TickRate::default());
    let mut timeline = Timeline::new(Simulation::new(&level, rate)?);
    let (mut keys, memory_before) = (Wanderer::new(1, rate), memory::peak_megabytes());

    println!(
        "{:>8} {:>12} {:>11} {:>22} {:>9}",
        "ticks", "median jump", "worst jump", "worst, of a full replay", "memory"
    );
    let mut playing = Duration::ZERO;
    for ticks in [TEN_MINUTES, Timeline::MOST_TICKS] {
        timeline.seek(timeline.end());
        playing +=
            time(|| keys.by_ref().take(ticks - timeline.end()).for_each(|command| drop(timeline.record(command))));
        // A large prime scatters the targets over the whole run.
        let mut jumps: Vec<Duration> = (1..=JUMPS).map(|jump| time(|| timeline.seek(jump * 104_729 % ticks))).collect();
        jumps.sort();
        let (median, worst) = (jumps[JUMPS / 2], jumps[JUMPS - 1]);
        let (share, megabytes) = (100.0 * worst.div_duration_f64(playing), memory::peak_megabytes() - memory_before);
        println!("{ticks:>8} {median:>12.1?} {worst:>11.1?} {share:>21.2}% {megabytes:>6.0} MB");
    }
    Ok(())
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
