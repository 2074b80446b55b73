//! `surefoot audit`: bots go through a level, and what they found is printed, drawn and recorded.

mod page;
mod report;

use std::fs;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::arguments::Loading;
use super::progress::Progress;
use super::{Error, output, print_to_stderr};
use crate::check::audit::{AcceptedFile, Audit, Options};
use crate::sim::TickRate;
use crate::sim::record::unused_path;
use report::{Files, Report};

/// Only so many findings get a picture and a recording. Each recording holds the scene's whole text.
const MOST_SHOWN: usize = 500;

/// Pictures are drawn this many at a time, between reports of progress.
const PICTURES_AT_ONCE: usize = 16;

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
    /// The folder for the page, the map and the recordings; no file in it is replaced [default: a new one, LEVEL-audit]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Stop after exploring from this many spots; with more, a large level is covered more closely
    #[arg(long, value_name = "N", default_value = "100000")]
    spots: NonZero<usize>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// A TOML file of findings that are accepted; only the others fail the audit
    #[arg(long, value_name = "FILE")]
    accepted: Option<PathBuf>,
    /// Add the new findings to the end of that file, which is made if it does not exist
    #[arg(long, requires = "accepted")]
    accept_new: bool,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

pub fn audit(arguments: &Arguments) -> Result<ExitCode, Error> {
    let level = arguments.loading.load(&arguments.level)?;
    // A file that cannot be read, or a folder that cannot be made, is reported before the long search.
    let read = |path: &PathBuf| AcceptedFile::read(path, arguments.accept_new);
    let mut accepted = arguments.accepted.as_ref().map(read).transpose()?;
    if let Some(folder) = &arguments.out {
        make_folder(folder)?;
    }
    let threads = arguments.threads.or(std::thread::available_parallelism().ok()).unwrap_or(NonZero::<usize>::MIN);
    let options = Options { rate: arguments.hz, seed: arguments.seed, most_spots: arguments.spots.get(), threads };

    let progress = Progress::new(format!("Auditing {}", arguments.level.display()), "spots found so far");
    let audit = Audit::run(level, options, &|done, known| progress.set(done, known))?;
    drop(progress);
    if !audit.coverage.complete {
        print_to_stderr(format_args!(
            "warning: the audit stopped after {} spots, with ground still ahead. Raise --spots, or start elsewhere \
             with --spawn",
            audit.coverage.spots
        ));
    }

    let mut comparison = audit.compare(accepted.as_ref().map_or(&[], |file| &file.entries));
    let mut added = 0;
    if let Some(file) = accepted.as_mut().filter(|_| arguments.accept_new) {
        let new = audit.findings.iter().zip(&comparison.accepted).filter(|(_, entry)| entry.is_none());
        file.append(new.map(|(finding, _)| finding))?;
        added = comparison.count_new();
        comparison = audit.compare(&file.entries);
    }
    let mut report = Report { audit: &audit, arguments, comparison, added, files: Files::default() };
    write_files(&mut report)?;
    let text = if arguments.json { report.as_json().to_string() } else { report.as_text() };
    output::ignore_closed_pipe(writeln!(io::stdout(), "{text}"))?;
    Ok(if report.comparison.count_new() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn make_folder(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|cause| Error::CannotMakeFolder { path: folder.into(), cause })
}

fn write_files(report: &mut Report) -> Result<(), Error> {
    let Report { audit, arguments, .. } = *report;
    let folder = arguments.out.clone().unwrap_or_else(|| {
        let name = arguments.level.file_stem().unwrap_or_default().to_string_lossy().replace('.', "-");
        unused_path(Path::new(&format!("{name}-audit")))
    });
    make_folder(&folder)?;
    let [map_path, page_path] = ["map.png", "index.html"].map(|name| unused_path(&folder.join(name)));
    let shown: Vec<_> = report.new_first().into_iter().take(MOST_SHOWN).collect();
    let progress = Progress::new("Drawing and recording".into(), "findings");
    progress.set(0, shown.len());
    let map = audit.map().and_then(|map| fs::write(&map_path, &map).map(|()| map));
    let map = map.map_err(|cause| output::cannot_write(&map_path, cause))?;

    let mut recordings = vec![None; audit.findings.len()];
    let mut pictures = vec![None; audit.findings.len()];
    for (batch, indices) in shown.chunks(PICTURES_AT_ONCE).enumerate() {
        let findings: Vec<_> = indices.iter().map(|&index| &audit.findings[index]).collect();
        let drawn = audit.pictures(&findings).map_err(|cause| output::cannot_write(&page_path, cause))?;
        for ((&index, finding), picture) in indices.iter().zip(findings).zip(drawn) {
            let path = unused_path(&folder.join(format!("{:02}-{}.rec", index + 1, finding.kind)));
            audit.record(finding, &path)?;
            recordings[index] = Some(path);
            pictures[index] = Some(picture);
        }
        progress.set(batch * PICTURES_AT_ONCE + indices.len(), shown.len());
    }
    report.files = Files { map: map_path, page: page_path, recordings };
    fs::write(&report.files.page, page::html(report, &map, &pictures))
        .map_err(|cause| output::cannot_write(&report.files.page, cause))
}
