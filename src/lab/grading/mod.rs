//! Grading: only the students' lab files are copied into a clean harness, and checked there.
//!
//! | Step | Files |
//! | --- | --- |
//! | Read folders and zips | `scan`, with `file_name` and `platform` for what a name says |
//! | Tell the teams apart, and pick each one's files | `class`, `submission`, `versions`, `stubs` |
//! | Run the checks | `harness`, `marks` |
//! | Write the table | `table`, with `sheet`, `merge`, `flags`, `roster` and `person` |
//! | Write the answers to the closing questions | `answer_page` |

mod answer_page;
mod class;
mod file_name;
mod flags;
mod harness;
mod lab_choice;
mod marks;
mod merge;
mod person;
mod platform;
mod roster;
mod scan;
mod sheet;
mod stubs;
mod submission;
mod table;
#[cfg(test)]
mod tests;
mod versions;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::lab::error::exit;
use crate::lab::kit::Kit;
use crate::lab::kit::report::printable;
use crate::lab::{KIT_SEED, LABS, Lab, LabError};
use crate::level::paths::folded;
pub(super) use class::Reader;
pub(super) use file_name::SUBMISSION_STEM;
pub(crate) use lab_choice::LabChoice;
use marks::Marks;
use roster::Roster;
pub(super) use stubs::Stubs;
pub(super) use submission::Submission;
use table::Table;

/// Grade one submission or a class. This runs the students' code
#[derive(Parser)]
pub(crate) struct Arguments {
    /// Folders, zips or files: a team's, or a class's as Canvas or Moodle gives it
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    #[command(flatten)]
    labs: LabChoice,
    /// Draw other variations of the checks than those that students see
    #[arg(long, value_name = "N", default_value_t = KIT_SEED)]
    seed: u64,
    /// Print Gradescope's results format: one line for each submission
    #[arg(long)]
    json: bool,
    /// Write a table with a row for each member of each team. The marks are merged into a table that is there
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Match the members with this class list: a gradebook from Canvas or Moodle, or one student on each line
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Write the answers to the closing questions on one page of text, or add them to such a page
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Take each SUBMISSION as one team's, even if it looks like a class
    #[arg(long)]
    single: bool,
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
        let chosen = self.labs.chosen()?;
        let labs_of = |submission: &Submission| -> Vec<&'static Lab> {
            if chosen.is_empty() { LABS.iter().take(submission.labs_in_kit).collect() } else { chosen.clone() }
        };
        let paths = self.paths()?;
        let roster = self.roster.as_deref().map(Roster::read).transpose()?;
        let reader = Reader::of(harness)?;
        let submissions = if self.single { reader.each(&paths) } else { reader.class(&paths) };
        let all_labs = submissions.iter().map(labs_of).max_by_key(Vec::len).unwrap_or_default();
        let mut table = Table::open(self.csv.as_deref(), &all_labs, &submissions)?;
        if let Some(path) = &self.answers {
            answer_page::write(path, &all_labs, &submissions)?;
        }
        harness::warm_up(harness)?;

        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} graded, {eta} left");
        let bar = ProgressBar::new(submissions.len() as u64).with_style(style.unwrap_or(ProgressStyle::default_bar()));
        bar.tick();
        for submission in submissions {
            let labs = labs_of(&submission).into_iter();
            let results = labs.map(|lab| Ok((lab, harness::grade_lab(harness, lab, &submission, self.seed)?)));
            let marks = Marks { results: results.collect::<Result<_, LabError>>()?, submission, seed: self.seed };
            let changes = table.add(&marks)?;
            let line = if self.json { marks.for_gradescope().to_string() } else { printable(&marks.summary()) };
            match bar.suspend(|| writeln!(io::stdout(), "{line}").and_then(|()| tell("note", &changes))) {
                // A reader that leaves, as `| head` does, must not cut the table short.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.csv.is_some() => {}
                printed => printed?,
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        tell("warning", &table.finish(roster.as_ref())?)?;
        Ok(ExitCode::SUCCESS)
    }

    fn paths(&self) -> Result<Vec<PathBuf>, LabError> {
        // `*` may take in the instructor's own files.
        let own = [&self.csv, &self.roster, &self.answers].map(|path| path.as_ref()?.canonicalize().ok());
        let mut paths = Vec::new();
        for path in &self.submissions {
            let missing = |cause| LabError::file(path, cause, "Give a folder or a zip, for a team or for the class");
            for path in expand(path).map_err(missing)? {
                let is_own = path.canonicalize().is_ok_and(|path| own.contains(&Some(path)));
                if !is_own && !paths.contains(&path) {
                    paths.push(path);
                }
            }
        }
        Ok(paths)
    }
}

fn tell(label: &str, lines: &[String]) -> io::Result<()> {
    lines.iter().try_for_each(|line| writeln!(io::stderr(), "{label}: {}", printable(line)))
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
