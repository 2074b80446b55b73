//! `surefoot audit`: bots go through a level, and what they found is printed, drawn and recorded.

use std::fs;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use parry3d::bounding_volume::Aabb;
use serde_json::{Value, json};

use super::arguments::Loading;
use super::{Error, output, print_to_stderr, progress};
use crate::check::audit::{Audit, Finding, Options};
use crate::sim::TickRate;
use crate::sim::record::unused_path;

/// The version of what `--json` prints.
const FORMAT: u32 = 1;

/// Only so many findings get a recording, each of which holds the scene's whole text.
const MOST_RECORDINGS: usize = 500;

/// A fraction from this up is printed as 100%.
const FULL_COVERAGE: f64 = 0.995;

#[derive(clap::Args)]
#[command(mut_arg("controller", |flag| flag.help("What moves the bots [default: the scene's own, or sweep]")))]
pub struct Arguments {
    /// A scene (.toml), a mesh or the name of a built-in scene
    level: PathBuf,
    #[command(flatten)]
    loading: Loading,
    /// Ticks a second
    #[arg(long, value_name = "N", default_value_t, allow_negative_numbers = true)]
    hz: TickRate,
    /// The same seed gives the same findings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The folder for the map and the recordings; no file in it is replaced [default: a new one, LEVEL-audit]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Stop after exploring from this many spots; with more, a large level is covered more closely
    #[arg(long, value_name = "N", default_value = "100000")]
    spots: NonZero<usize>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

/// The files that an audit wrote.
struct Files {
    map: PathBuf,
    /// In the order of the findings.
    recordings: Vec<PathBuf>,
}

pub fn audit(arguments: &Arguments) -> Result<ExitCode, Error> {
    let level = arguments.loading.load(&arguments.level)?;
    // A folder that cannot be made is reported before the long search, not after it.
    if let Some(folder) = &arguments.out {
        make_folder(folder)?;
    }
    let threads = arguments.threads.or(std::thread::available_parallelism().ok()).unwrap_or(NonZero::<usize>::MIN);
    let options = Options { rate: arguments.hz, seed: arguments.seed, most_spots: arguments.spots.get(), threads };

    let bar = progress::bar(1, "spots");
    let audit = Audit::run(level, options, &|done, known| {
        bar.set_length(known as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    let audit = audit?;

    let spinner = progress::spinner("Writing the map and the recordings".into());
    let files = write_files(&audit, arguments);
    spinner.finish_and_clear();
    let files = files?;
    if !audit.coverage.complete {
        print_to_stderr(format_args!(
            "warning: the audit stopped after {} spots, with ground still ahead. Raise --spots, or start elsewhere \
             with --spawn",
            audit.coverage.spots
        ));
    }
    let report = if arguments.json {
        as_json(&audit, &files, arguments).to_string()
    } else {
        as_text(&audit, &files, arguments)
    };
    output::ignore_closed_pipe(writeln!(io::stdout(), "{report}"))?;
    Ok(if audit.findings.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn make_folder(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|cause| Error::CannotMakeFolder { path: folder.into(), cause })
}

fn write_files(audit: &Audit, arguments: &Arguments) -> Result<Files, Error> {
    let folder = arguments.out.clone().unwrap_or_else(|| {
        let name = arguments.level.file_stem().unwrap_or_default().to_string_lossy().replace('.', "-");
        unused_path(Path::new(&format!("{name}-audit")))
    });
    make_folder(&folder)?;
    let map = unused_path(&folder.join("map.png"));
    audit.map().and_then(|picture| fs::write(&map, picture)).map_err(|cause| output::cannot_write(&map, cause))?;

    let mut recordings = Vec::new();
    for (number, finding) in (1..=MOST_RECORDINGS).zip(&audit.findings) {
        let path = unused_path(&folder.join(format!("{number:02}-{}.rec", finding.worst.symptom.kind)));
        audit.record(finding, &path)?;
        recordings.push(path);
    }
    Ok(Files { map, recordings })
}

fn as_text(audit: &Audit, files: &Files, arguments: &Arguments) -> String {
    let coverage = &audit.coverage;
    let mut lines = vec![format!(
        "{}: bots with the {} controller walked {:.0} m², {:.0}% of the ground that has room to stand{}.",
        arguments.level.display(),
        audit.controller(),
        coverage.walked_area,
        coverage.share * 100.0,
        if coverage.complete && coverage.share < FULL_COVERAGE { ". They found no way to the rest" } else { "" },
    )];
    for (index, finding) in audit.findings.iter().enumerate() {
        lines.push(format!("{:>3}. {finding}", index + 1));
        lines.extend(files.recordings.get(index).map(|path| format!("     {}", path.display())));
    }
    let verdict = match audit.findings.len() {
        0 => "No findings.".to_owned(),
        1 => "1 finding; `surefoot replay FILE` shows it.".to_owned(),
        count => format!("{count} findings, worst first; `surefoot replay FILE` shows one."),
    };
    lines.push(format!("{verdict} The map is {}", files.map.display()));
    lines.join("\n")
}

fn as_json(audit: &Audit, files: &Files, arguments: &Arguments) -> Value {
    let finding = |(index, finding): (usize, &Finding)| {
        let (symptom, extent) = (&finding.worst.symptom, Aabb::from_points(finding.places.iter().copied()));
        json!({
            "number": index + 1,
            "kind": symptom.kind,
            "position": symptom.at.to_array(),
            "min": extent.mins.min(symptom.at).to_array(),
            "max": extent.maxs.max(symptom.at).to_array(),
            "count": finding.count,
            "detail": symptom.detail,
            "recording": files.recordings.get(index).map(|path| path.to_string_lossy()),
        })
    };
    json!({
        "format": FORMAT,
        "level": arguments.level.to_string_lossy(),
        "controller": audit.controller().to_string(),
        "hz": arguments.hz.hz(),
        "seed": arguments.seed,
        "ticks": audit.ticks,
        "coverage": audit.coverage,
        "map": files.map.to_string_lossy(),
        "findings": Vec::from_iter(audit.findings.iter().enumerate().map(finding)),
    })
}
