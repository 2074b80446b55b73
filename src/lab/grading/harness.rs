//! Puts a submission's file into the harness, and runs its checks there.

use std::fs;
use std::io::{self, Write};
use std::process::Stdio;

use super::submission::Submission;
use crate::lab::kit::Kit;
use crate::lab::kit::compile::{CompileError, Errors, Purpose, cannot_start_cargo, cargo, compile};
use crate::lab::kit::report::Report;
use crate::lab::kit::subprocess::run_checks;
use crate::lab::{Lab, LabError};

/// Builds the harness before any submission is in it, so that a fault of this machine costs nobody marks.
pub fn warm_up(harness: &Kit) -> Result<(), LabError> {
    writeln!(io::stderr(), "Building the harness. The first time, this takes some minutes.")?;
    let build =
        cargo(harness).args(["build", "--no-default-features", "--bin", "grade"]).stdout(Stdio::null()).status();
    let is_built = build.map_err(cannot_start_cargo)?.success();
    is_built.then_some(()).ok_or(LabError::Cargo("the harness does not build, so nothing was graded".to_owned()))
}

/// The results of the checks, or why they could not be run.
pub fn grade_lab(
    harness: &Kit,
    lab: &Lab,
    submission: &Submission,
    seed: u64,
) -> Result<Result<Report, String>, LabError> {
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
