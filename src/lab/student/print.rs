//! The results of the checks, as a student reads them.

use std::io::{self, Write};
use std::process::ExitCode;

use console::{StyledObject, style};

use super::CurrentLab;
use crate::lab::kit::report::{Failure, FailureKind, Report};
use crate::lab::kit::{CONFIG_FILE, answers};
use crate::lab::{Check, LabError};

/// The width that text is wrapped to, in characters.
const WIDTH: usize = 80;

pub fn report(current: &CurrentLab, report: &Report) -> io::Result<()> {
    let (lab, mut out) = (current.lab, io::stdout().lock());
    writeln!(out, "\n{}  ({})\n", style(lab.heading()).bold(), lab.file())?;
    for (check, failure) in report.rows(lab) {
        writeln!(out, "  {}  {:<18} {:<12} {}", verdict(failure), check.topic(), check.id, check.title)?;
    }
    let passed = report.failures.iter().filter(|failure| failure.is_none()).count();
    let (checks, points) = (lab.checks.len(), report.points(lab));
    writeln!(out, "\n{passed} of {checks} checks pass: {points} of {} points.", lab.points())?;

    let Some((check, first)) = report.first_failure(lab) else {
        finished(current)?;
        return extras(current, report);
    };
    failure(check, first)?;
    // A student who skips ahead, or whose later function crashes, should not have to guess why that fails.
    let mut reported = vec![check.function];
    for (check, later) in report.rows(lab).filter_map(|(check, failure)| Some((check, failure?))) {
        if !later.is_to_do() && check.function.is_some() && !reported.contains(&check.function) {
            reported.push(check.function);
            failure(check, later)?;
        }
    }
    let [hint, show] = ["hint", "show"].map(|name| current.command(name));
    if first.is_to_do() {
        writeln!(out, "\nThe steps are in handouts/{}.md. For a nudge: `{hint}`.", lab.name())
    } else if first.kind != FailureKind::InScene {
        writeln!(out, "\nFor a nudge: `{hint}`.")
    } else {
        writeln!(out, "\nTo see it happen: `{show}`. For a nudge: `{hint}`.")
    }
}

fn finished(current: &CurrentLab) -> io::Result<()> {
    let message = match current.kit.config() {
        Ok(config) if config.team.is_empty() => {
            format!("Before you hand it in, put your team's names in {CONFIG_FILE}.")
        }
        Ok(config) => format!("The marks go to: {}.", config.team.join("; ")),
        Err(error) => format!("Before you hand it in, mend {error}."),
    };
    let (number, mut out) = (current.lab.number, io::stdout().lock());
    writeln!(out, "\n{}\n{}", style(format!("Lab {number} is done.")).green().bold(), indented(&message))?;
    writeln!(
        out,
        "  Answer the closing question in {}. Then `cargo lab submit` writes the zip.",
        answers::file(current.lab)
    )?;
    writeln!(out, "  To play it: `cargo run -- --lab {number}`. To see what is left: `cargo lab list`.")
}

/// The checks beyond full marks, if the lab has any.
fn extras(current: &CurrentLab, report: &Report) -> io::Result<()> {
    if report.extras.is_empty() {
        return Ok(());
    }
    let mut out = io::stdout().lock();
    writeln!(out, "\n{}\n", style("Beyond full marks").bold())?;
    for (check, failure) in report.extra_rows(current.lab) {
        let verdict = if failure.is_none() { style("pass   ").green() } else { style("not yet").yellow() };
        writeln!(out, "  {verdict}  {:<14} {}", check.id, check.title)?;
    }
    let (passed, show) = (report.extras_passed(), current.command("show"));
    writeln!(out, "\n{passed} of {} pass, for the leaderboard. To see one: `{show} --check NAME`.", report.extras.len())
}

pub fn failure(check: &Check, failure: &Failure) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if failure.is_to_do() {
        return writeln!(out, "\n{} {}", style("Next:").yellow().bold(), failure);
    }
    writeln!(out, "\n{} {}\n{}", style("Fails:").red().bold(), check.title, indented(&failure.to_string()))?;
    if !failure.printed.is_empty() {
        writeln!(out, "  The last that was printed:")?;
        failure.printed.lines().try_for_each(|line| writeln!(out, "  | {line}"))?;
    }
    Ok(())
}

pub fn does_not_compile(current: &CurrentLab) -> Result<ExitCode, LabError> {
    let message = style(format!("{} does not compile yet.", current.lab.file())).red().bold();
    writeln!(
        io::stdout(),
        "\n{message}\nStart with the first error above. `{}` helps to read it.",
        current.command("hint")
    )?;
    Ok(ExitCode::FAILURE)
}

fn verdict(failure: Option<&Failure>) -> StyledObject<&'static str> {
    match failure {
        None => style("pass ").green(),
        Some(failure) if failure.is_to_do() => style("to do").yellow(),
        Some(_) => style("FAIL ").red().bold(),
    }
}

/// `text` as a wrapped and indented paragraph.
pub fn indented(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("  {word}")),
        }
    }
    lines.join("\n")
}
