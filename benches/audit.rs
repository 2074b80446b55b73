//! How long `surefoot audit` takes on one thread and on all of them.
//!
//! `cargo bench --bench audit` audits generated halls of two sizes. After `--`, it takes levels of your own instead,
//! each of which may be followed by `--spawn=X,Y,Z`. With `--against=PROGRAM`, another build of `surefoot` audits each
//! level too, on one thread, and the table says how many times as fast this one is.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

const THIS_BUILD: &str = env!("CARGO_BIN_EXE_surefoot");

/// The widths of the generated halls, in metres.
const HALLS: [u32; 2] = [24, 48];

/// A floor with a block every 4 m, of heights that are stepped on, jumped on and walked around.
fn hall(width: u32) -> Result<String, std::fmt::Error> {
    let half = width / 2;
    let mut scene = format!("[[box]]\ncenter = [{half}, -0.5, {half}]\nsize = [{width}, 1, {width}]\n");
    for (index, (x, z)) in (2..width).step_by(4).flat_map(|x| (2..width).step_by(4).map(move |z| (x, z))).enumerate() {
        let (height, yaw) = ([0.3, 1.0, 3.0][index % 3], index * 17 % 90);
        writeln!(
            scene,
            "[[box]]\ncenter = [{x}, 0, {z}]\nsize = [1.5, {}, 1.5]\nrotation = [0, {yaw}, 0]",
            2.0 * height
        )?;
    }
    Ok(scene)
}

/// How long one audit took, in seconds.
struct Timing {
    wall: f64,
    /// Other work on the machine hardly changes this. Only Linux reports it.
    processor: Option<f64>,
}

/// The processor time of this process's finished children.
fn processor_time() -> Option<f64> {
    /// The times in `/proc` are in hundredths of a second.
    const TICKS_PER_SECOND: f64 = 100.0;
    let status = std::fs::read_to_string("/proc/self/stat").ok()?;
    let user_and_system = status.rsplit_once(')')?.1.split_whitespace().skip(13).take(2);
    user_and_system.map(|ticks| Some(ticks.parse::<f64>().ok()? / TICKS_PER_SECOND)).sum()
}

/// Times the whole command, and prints a row of the table.
fn time(name: &str, program: &str, level: &[String], threads: usize, out: &Path) -> Result<Timing, Box<dyn Error>> {
    let mut command = Command::new(program);
    command.args(["audit", "--json", "--threads", &threads.to_string(), "--out"]).arg(out).args(level);
    let (start, used) = (Instant::now(), processor_time());
    let output = command.output().map_err(|cause| format!("{program}: {cause}"))?;
    let processor = processor_time().zip(used).map(|(now, before)| now - before);
    let timing = Timing { wall: start.elapsed().as_secs_f64(), processor };

    let report: Value = serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8_lossy(&output.stderr))?;
    println!(
        "  {name:<12}{threads:>8}{:>12.0}{:>10}{:>12}{:>8.1} s{:>12}",
        report["coverage"]["walked_area"].as_f64().unwrap_or_default(),
        report["findings"].as_array().map_or(0, Vec::len),
        report["ticks"].to_string(),
        timing.wall,
        processor.map_or("-".into(), |seconds| format!("{seconds:.1} s")),
    );
    Ok(timing)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (folder, cores) = (tempfile::tempdir()?, std::thread::available_parallelism()?.get());
    let mut levels: Vec<Vec<String>> = Vec::new();
    let mut other = None;
    for argument in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        match (argument.strip_prefix("--against="), levels.last_mut().filter(|_| argument.starts_with("--"))) {
            (Some(program), _) => other = Some(program.to_owned()),
            (None, Some(level)) => level.push(argument),
            (None, None) => levels.push(vec![argument]),
        }
    }
    if levels.is_empty() {
        for width in HALLS {
            let path = folder.path().join(format!("hall-{width}.toml"));
            std::fs::write(&path, hall(width)?)?;
            levels.push(vec![path.to_string_lossy().into()]);
        }
    }

    println!(
        "{:14}{:>8}{:>12}{:>10}{:>12}{:>10}{:>12}",
        "", "threads", "walked, m²", "findings", "ticks", "wall", "processor"
    );
    for level in levels {
        println!("{}", Path::new(&level[0]).file_name().unwrap_or_default().to_string_lossy());
        let alone = time("this build", THIS_BUILD, &level, 1, folder.path())?;
        let together = time("this build", THIS_BUILD, &level, cores, folder.path())?;
        let theirs = other.as_ref().map(|other| time("the other", other, &level, 1, folder.path())).transpose()?;
        println!("  {cores} threads are {:.2} times as fast as one.", alone.wall / together.wall);
        if let Some(theirs) = theirs {
            let by_processor = theirs.processor.zip(alone.processor).map(|(theirs, ours)| theirs / ours);
            let by_processor =
                by_processor.map(|ratio| format!(", and {ratio:.2} by processor time")).unwrap_or_default();
            println!(
                "  This build is {:.2} times as fast as the other by the clock{by_processor}.",
                theirs.wall / alone.wall
            );
        }
    }
    Ok(())
}
