//! How far a student is through the course: the lab to work on, and `cargo lab list`.

use std::fs;
use std::io::{self, Write};
use std::process::ExitCode;

use console::style;

use super::CurrentLab;
use crate::lab::kit::Kit;
use crate::lab::kit::compile::{Errors, Purpose};
use crate::lab::kit::report::{Failure, Report};
use crate::lab::{KIT_SEED, LABS, Lab, LabError};

/// The first lab that is not finished, or else the last. Any that has to be checked is built for `purpose`.
pub fn current_lab(kit: &Kit, purpose: Purpose) -> Result<&'static Lab, LabError> {
    let (last, earlier) = LABS.split_last().expect("the course has labs");
    for lab in earlier {
        if !is_finished(kit, lab, purpose)? {
            return Ok(lab);
        }
    }
    Ok(last)
}

/// A lab whose last check failed counts as unfinished even if it would pass now, so that the student sees it pass.
pub fn is_finished(kit: &Kit, lab: &'static Lab, purpose: Purpose) -> Result<bool, LabError> {
    let has_passed = |report: &Report| report.first_failure(lab).is_none();
    let Ok(source) = fs::read(kit.root.join(lab.file())) else { return Ok(false) };
    let may_be = match kit.load_state::<Report>(&lab.name()) {
        Some(report) => has_passed(&report),
        None => !String::from_utf8_lossy(&source).contains("todo!()"),
    };
    Ok(may_be && report_now(kit, lab, purpose)?.as_ref().is_some_and(has_passed))
}

/// The results for the lab's file as it is now, which is checked only if it has changed. `None` if it does not compile.
fn report_now(kit: &Kit, lab: &'static Lab, purpose: Purpose) -> Result<Option<Report>, LabError> {
    if let Some(report) = kit.last_report(lab) {
        return Ok(Some(report));
    }
    writeln!(io::stderr(), "    Checking {}", lab.file())?;
    let current = CurrentLab { kit: kit.clone(), lab, seed: KIT_SEED };
    Ok(current.run_checks_with(purpose, Errors::Kept)?.map(|(_, report)| report))
}

pub fn list(kit: &Kit) -> Result<ExitCode, LabError> {
    let reports: Vec<_> = LABS.iter().map(|lab| (lab, report_now(kit, lab, Purpose::Checks))).collect();
    let (mut out, mut next) = (io::stdout().lock(), None);
    writeln!(out)?;
    for (lab, report) in reports {
        let points = report.iter().flatten().map(|report| report.points(lab)).sum::<u32>();
        let is_untouched =
            |report: &Report| report.failures.iter().all(|it| it.as_ref().is_some_and(Failure::is_to_do));
        let state = match report {
            Ok(Some(report)) if report.first_failure(lab).is_none() => style("done").green(),
            Ok(Some(report)) if is_untouched(&report) => style("to do").yellow(),
            Ok(Some(_)) => style("started").yellow(),
            Ok(None) => style("does not compile").red(),
            Err(_) if !kit.root.join(lab.file()).is_file() => style("file is missing").red(),
            Err(error) => return Err(error),
        };
        writeln!(out, "  {:<26} {state:<17} {points:>3} of {} points   {}", lab.heading(), lab.points(), lab.file())?;
        next = next.or((points < lab.points()).then_some(lab));
    }
    match next {
        Some(lab) => writeln!(out, "\nNext: lab {}. Its steps are in handouts/{}.md.", lab.number, lab.name())?,
        None => writeln!(out, "\nEvery lab is done.")?,
    }
    Ok(ExitCode::SUCCESS)
}
