//! How soon the window shows a level, how fast it draws it, and how much memory that takes.
//!
//! `cargo bench --profile dev --bench window` measures what a plain `cargo run` gives. It needs a display.

mod memory;

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use surefoot::level::{Level, Overrides};
use surefoot::view::{self, Options};

/// How long each level's script is watched.
const WATCH: Duration = Duration::from_secs(20);

/// Cells along each side of the terrain: two triangles each makes a million.
const CELLS: u32 = 708;

const WALK: &str = "script = [{ seconds = 10, walk = [0, -4] }, { seconds = 10, walk = [4, 0] }]\n";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    // Each level gets a process of its own, so that its peak memory is its own.
    if let [_, flag, level] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--measure"
    {
        return measure(level);
    }
    if !view::has_display() {
        return Err("this benchmark opens the window, so it needs a display: try it under xvfb-run".into());
    }
    let folder = tempfile::tempdir()?;
    let (slab, terrain) = (folder.path().join("slab.toml"), folder.path().join("terrain.toml"));
    fs::write(&slab, format!("{WALK}box = [{{ center = [0, -1, 0], size = [200, 2, 200] }}]"))?;
    fs::write(&terrain, format!("{WALK}mesh = [{{ path = \"terrain.obj\" }}]"))?;
    write_terrain(&folder.path().join("terrain.obj"))?;

    println!("{:<22} {:>12} {:>9} {:>14} {:>12}", "level", "first frame", "frames/s", "cost of a slab", "peak memory");
    let mut slab_rate = None;
    for (name, level) in [
        ("one slab", &*slab),
        ("playground", Path::new("playground")),
        ("crowd", Path::new("crowd")),
        ("million triangles", &terrain),
    ] {
        let output = Command::new(std::env::current_exe()?).arg("--measure").arg(level).output()?;
        let figures: Vec<f64> = String::from_utf8(output.stdout)?.split_whitespace().flat_map(str::parse).collect();
        let [first, rate, megabytes] = figures[..] else { return Err(String::from_utf8(output.stderr)?.into()) };
        let cost = *slab_rate.get_or_insert(rate) / rate;
        println!("{name:<22} {first:>10.2} s {rate:>9.1} {cost:>13.2}x {megabytes:>9.0} MB");
    }
    Ok(())
}

fn measure(level: &str) -> Result<()> {
    let start = Instant::now();
    let level = Level::load(level, &Overrides::default())?;
    let mut frames = Vec::new();
    let mut options = Options::default();
    options.start_script = true;
    options.keep_quality = true;
    options.on_frame = Box::new(|_| {
        frames.push(start.elapsed());
        if start.elapsed() < frames[0] + WATCH { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    view::open(level, options)?;

    // A frame is handed over before it is finished, so the second one proves the first.
    let [_, first, .., last] = frames[..] else { return Err("the window was closed".into()) };
    let rate = (frames.len() - 2) as f64 / (last - first).as_secs_f64();
    println!("{} {rate} {}", first.as_secs_f64(), memory::peak_megabytes());
    Ok(())
}

fn write_terrain(path: &Path) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    let corners = CELLS + 1;
    for (i, j) in (0..corners * corners).map(|index| (f64::from(index / corners), f64::from(index % corners))) {
        writeln!(file, "v {} {:.4} {}", i / 2.0, 2.0 * (0.2 * i).sin() * (0.2 * j).cos(), j / 2.0)?;
    }
    for corner in (0..CELLS * CELLS).map(|cell| cell / CELLS * corners + cell % CELLS + 1) {
        writeln!(file, "f {corner} {} {}", corner + 1, corner + corners)?;
        writeln!(file, "f {} {} {}", corner + 1, corner + corners + 1, corner + corners)?;
    }
    Ok(file.flush()?)
}
