//! Where each lab stands now, and `cargo lab summary`, which a kit's workflow runs on GitHub.

use std::fs;
use std::io::{self, Write};
use std::process::ExitCode;

use super::CurrentLab;
use crate::lab::grading::Stubs;
use crate::lab::kit::Kit;
use crate::lab::kit::compile::{Errors, Purpose};
use crate::lab::kit::report::{Failure, Report};
use crate::lab::{Check, KIT_SEED, LABS, Lab, LabError};
use crate::level::text;

pub enum Standing {
    Missing,
    NotStarted,
    DoesNotCompile,
    Checked(Report),
}

impl Standing {
    /// Runs the checks of `lab`, if it is started.
    pub fn of(kit: &Kit, lab: &'static Lab, errors: Errors) -> Result<Self, LabError> {
        let Ok(source) = fs::read(kit.root.join(lab.file())) else { return Ok(Self::Missing) };
        if Stubs::of(kit).is_untouched(lab, &text::decode(&source)) {
            return Ok(Self::NotStarted);
        }
        writeln!(io::stderr(), "    Checking {}", lab.file())?;
        let current = CurrentLab { kit: kit.clone(), lab, seed: KIT_SEED };
        let checked = current.run_checks_with(Purpose::Checks, errors)?;
        Ok(checked.map_or(Self::DoesNotCompile, |(_, report)| Self::Checked(report)))
    }

    pub fn points(&self, lab: &Lab) -> u32 {
        if let Self::Checked(report) = self { report.points(lab) } else { 0 }
    }

    pub fn word(&self, lab: &Lab) -> &'static str {
        match self {
            Self::Missing => "file is missing",
            Self::NotStarted => "not started",
            Self::DoesNotCompile => "does not compile",
            Self::Checked(report) if report.points(lab) == lab.points() => "done",
            Self::Checked(_) => "started",
        }
    }

    /// The checks that lose points on code that is written.
    fn mistakes(&self, lab: &Lab) -> Vec<(&'static Check, &Failure)> {
        let Self::Checked(report) = self else { return Vec::new() };
        let failures = report.rows(lab).filter_map(|(check, failure)| Some((check, failure?)));
        failures.filter(|(check, failure)| check.points > 0 && !failure.is_to_do()).collect()
    }
}

pub fn summary(kit: &Kit) -> Result<ExitCode, LabError> {
    let (mut rows, mut mistakes, mut total) = (Vec::new(), Vec::new(), 0);
    for lab in LABS {
        let standing = Standing::of(kit, lab, Errors::Shown)?;
        let points = standing.points(lab);
        total += points;
        rows.push(format!("| {} | {} | {points} of {} |", lab.heading(), standing.word(lab), lab.points()));
        if matches!(standing, Standing::DoesNotCompile) {
            mistakes.push(format!("- `{}` does not compile. `cargo lab check {}` says why.", lab.file(), lab.number));
        }
        for (check, failure) in standing.mistakes(lab) {
            let failure = failure.to_string().replace('\n', " ");
            mistakes.push(format!("- Lab {}, **{}**: {failure}", lab.number, check.title));
        }
    }

    let mut out = io::stdout().lock();
    writeln!(out, "## {total} of {} points\n", LABS.iter().map(Lab::points).sum::<u32>())?;
    writeln!(out, "| Lab | State | Points |\n| --- | --- | --- |\n{}", rows.join("\n"))?;
    if mistakes.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    writeln!(out, "\n### What fails\n\n{}", mistakes.join("\n"))?;
    Ok(ExitCode::FAILURE)
}
