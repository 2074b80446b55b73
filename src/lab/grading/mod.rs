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
use crate::level::paths::folded;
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
            paths.extend(expand(path).map_err(missing)?);
        }
        Ok(paths)
    }
}

/// `path` if it exists, or else what a `*` in its last part stands for. The shells of Windows do not expand that.
fn expand(path: &Path) -> io::Result<Vec<PathBuf>> {
    let Err(absent) = path.symlink_metadata() else { return Ok(vec![path.to_owned()]) };
    let pattern = folded(&path.file_name().unwrap_or_default().to_string_lossy());
    let (start, end) = pattern.split_once('*').ok_or(absent)?;
    let is_match = |name: &str| !name.starts_with('.') && name.strip_prefix(start).is_some_and(|it| it.ends_with(end));
    let entries = fs::read_dir(Path::new(".").join(path.with_file_name("")))?.flatten();
    let matches = entries.filter(|entry| is_match(&folded(&entry.file_name().to_string_lossy())));
    let mut found: Vec<PathBuf> = matches.map(|entry| entry.path()).collect();
    found.sort();
    if found.is_empty() { Err(io::Error::other("nothing has such a name")) } else { Ok(found) }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_that_the_shell_left_stands_for_the_names_that_fit_and_are_not_hidden() {
        let folder = tempfile::tempdir().unwrap();
        for name in [".DS_Store", "ann.zip", "bob.ZIP", "team-1"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let names = |pattern| {
            let paths = expand(&folder.path().join(pattern)).ok()?;
            Some(Vec::from_iter(paths.iter().map(|path| path.file_name().unwrap().to_str().unwrap())).join(" "))
        };
        assert_eq!(names("*").unwrap(), "ann.zip bob.ZIP team-1");
        assert_eq!(names("*.zip").unwrap(), "ann.zip bob.ZIP");
        assert_eq!(names("team-*").unwrap(), "team-1");
        assert_eq!([names("*.tar"), names("eve.zip")], [None, None]);
    }
}
