//! How long `surefoot audit` takes on one thread and on all of them.
//!
//! `cargo bench --bench audit` audits generated halls of two sizes. After `--`, it takes levels of your own instead,
//! each of which may be followed by `--spawn=X,Y,Z`.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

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

/// The seconds that the whole command takes, and its report.
fn time(arguments: &[String], threads: usize, out: &Path) -> Result<(f64, Value), Box<dyn Error>> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_surefoot"));
    command.args(["audit", "--json", "--threads", &threads.to_string(), "--out"]).arg(out).args(arguments);
    let start = Instant::now();
    let output = command.output()?;
    let report = serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8_lossy(&output.stderr))?;
    Ok((start.elapsed().as_secs_f64(), report))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (folder, cores) = (tempfile::tempdir()?, std::thread::available_parallelism()?.get());
    let mut levels: Vec<Vec<String>> = Vec::new();
    for argument in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        match levels.last_mut().filter(|_| argument.starts_with("--")) {
            Some(level) => level.push(argument),
            None => levels.push(vec![argument]),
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
        "{:<32}{:>8}{:>10}{:>12}{:>12}{:>8}",
        "level",
        "spots",
        "ticks",
        "1 thread",
        format!("{cores} threads"),
        "ratio"
    );
    for level in levels {
        let ((alone, _), (together, report)) = (time(&level, 1, folder.path())?, time(&level, cores, folder.path())?);
        let name = Path::new(&level[0]).file_name().unwrap_or_default().to_string_lossy();
        let (spots, ticks) = (report["coverage"]["spots"].to_string(), report["ticks"].to_string());
        println!("{name:<32}{spots:>8}{ticks:>10}{alone:>10.1} s{together:>10.1} s{:>8.2}", alone / together);
    }
    Ok(())
}
