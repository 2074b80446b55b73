//! Grading: only the students' lab files are copied into a clean harness, and checked there.

mod marks;
mod submission;
mod table;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{ExitCode, Stdio};
use std::{env, fs};

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::lab::error::exit;
use crate::lab::kit::Kit;
use crate::lab::kit::compile::{CompileError, Errors, Purpose, cannot_start_cargo, cargo, compile};
use crate::lab::kit::report::{Report, printable};
use crate::lab::kit::subprocess::run_checks;
use crate::lab::{KIT_SEED, LABS, Lab, LabError};
use marks::Marks;
use submission::Submission;
use table::Table;

/// Grade one submission or a class. This runs the students' code
#[derive(Parser)]
pub(crate) struct Arguments {
    /// Folders or zips, one for each team
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// Grade only this lab
    #[arg(long, value_name = "N")]
    lab: Option<usize>,
    /// Draw other variations of the checks than those that students see
    #[arg(long, value_name = "N", default_value_t = KIT_SEED)]
    seed: u64,
    /// Print Gradescope's results format: one line for each submission
    #[arg(long)]
    json: bool,
    /// Write a table with a row for each member of each team
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

/// Runs the grader of an exported harness, in that harness.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    // Never the kit around the working directory, which could be a student's own.
    let root = env::var_os("CARGO_MANIFEST_DIR").ok_or(LabError::Cargo("start the grader with `cargo run`".into()));
    exit(root.and_then(|root| arguments.grade(&Kit::at(root.as_ref()))))
}

impl Arguments {
    /// Grades every submission in `harness`, whose lab files are overwritten.
    pub(in crate::lab) fn grade(&self, harness: &Kit) -> Result<ExitCode, LabError> {
        let labs = match self.lab {
            Some(number) => std::slice::from_ref(Lab::numbered(number)?),
            None => LABS,
        };
        let paths = self.paths()?;
        let mut table = self.csv.as_deref().map(|path| Table::new(path, labs)).transpose()?;
        let release = harness.config()?.release;
        warm_up(harness)?;

        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} graded, {eta} left");
        let bar = ProgressBar::new(paths.len() as u64).with_style(style.unwrap_or(ProgressStyle::default_bar()));
        bar.tick();
        for path in &paths {
            let submission = Submission::read(path, labs, &release);
            let results = labs.iter().map(|lab| Ok((lab, grade_lab(harness, lab, &submission, self.seed)?)));
            let marks = Marks { results: results.collect::<Result<_, LabError>>()?, submission, seed: self.seed };
            if let Some(table) = &mut table {
                table.add(&marks)?;
            }
            let line = if self.json { marks.for_gradescope().to_string() } else { printable(&marks.summary()) };
            bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
            bar.inc(1);
        }
        bar.finish_and_clear();
        Ok(ExitCode::SUCCESS)
    }

    fn paths(&self) -> Result<Vec<PathBuf>, LabError> {
        let mut paths = Vec::new();
        for path in &self.submissions {
            let missing = |cause| LabError::file(path, cause, "Give a folder or a zip for each team");
            // The shells of Windows do not expand the `*` of `submissions/*`.
            if path.ends_with("*") && !path.exists() {
                let entries = fs::read_dir(Path::new(".").join(path.with_file_name(""))).map_err(missing)?;
                let mut found: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
                found.sort();
                if found.is_empty() {
                    return Err(missing(io::Error::other("the folder is empty")));
                }
                paths.extend(found);
            } else {
                fs::symlink_metadata(path).map_err(missing)?;
                paths.push(path.clone());
            }
        }
        Ok(paths)
    }
}

/// Builds the harness before any submission is in it, so that a fault of this machine costs nobody marks.
fn warm_up(harness: &Kit) -> Result<(), LabError> {
    writeln!(io::stderr(), "Building the harness. The first time, this takes some minutes.")?;
    let build =
        cargo(harness).args(["build", "--no-default-features", "--bin", "grade"]).stdout(Stdio::null()).status();
    let is_built = build.map_err(cannot_start_cargo)?.success();
    is_built.then_some(()).ok_or(LabError::Cargo("the harness does not build, so nothing was graded".to_owned()))
}

/// The results of the checks, or why they could not be run.
fn grade_lab(harness: &Kit, lab: &Lab, submission: &Submission, seed: u64) -> Result<Result<Report, String>, LabError> {
    let source = match submission.source(lab) {
        Ok(source) => source,
        Err(reason) => return Ok(Err(reason)),
    };
    let path = harness.root.join(lab.file());
    fs::write(&path, source).map_err(|cause| LabError::unwritable(&path, cause))?;
    Ok(match compile(harness, lab, Purpose::Checks, Errors::Graded)? {
        Ok(program) => run_checks(&program, lab, seed).map_err(|cause| format!("its checks could not be run: {cause}")),
        Err(CompileError(errors)) => Err(format!("{} does not compile: {errors}", lab.file())),
    })
}
