//! The results of the checks, as a student reads them.

use std::io::{self, Write};
use std::process::ExitCode;

use console::{StyledObject, style};

use super::Desk;
use crate::lab::kit::CARD;
use crate::lab::report::{Failure, Report};
use crate::lab::{Check, LabError};

/// The width that text is wrapped to, in characters.
const WIDTH: usize = 80;

pub fn report(desk: &Desk, report: &Report) -> io::Result<()> {
    let (lab, mut out) = (desk.lab, io::stdout().lock());
    writeln!(out, "\n{}  ({})\n", style(lab.heading()).bold(), lab.file())?;
    for (check, failure) in report.rows(lab) {
        writeln!(out, "  {}  {:<18} {}", verdict(failure), check.function.unwrap_or("all together"), check.title)?;
    }
    let passed = report.failures.iter().filter(|failure| failure.is_none()).count();
    let (checks, points) = (lab.checks.len(), report.points(lab));
    writeln!(out, "\n{passed} of {checks} checks pass: {points} of {} points.", lab.points())?;

    let Some((check, first)) = report.first_failure(lab) else { return finished(desk) };
    failure(check, first)?;
    // A student who skips ahead, or whose later function crashes, should not have to guess why that fails.
    let mut told = vec![check.function];
    for (check, later) in report.rows(lab).filter_map(|(check, failure)| Some((check, failure?))) {
        if !later.is_to_do() && check.function.is_some() && !told.contains(&check.function) {
            told.push(check.function);
            failure(check, later)?;
        }
    }
    let [hint, show] = ["hint", "show"].map(|name| desk.command(name));
    if first.is_to_do() {
        writeln!(out, "\nThe steps are in handouts/{}.md. For a nudge: `{hint}`.", lab.name())
    } else if first.is_fatal() || first.is_unseen() {
        writeln!(out, "\nFor a nudge: `{hint}`.")
    } else {
        writeln!(out, "\nTo see it happen: `{show}`. For a nudge: `{hint}`.")
    }
}

fn finished(desk: &Desk) -> io::Result<()> {
    let news = match desk.kit.card() {
        Ok(card) if card.team.is_empty() => format!("Before you hand it in, put your team's names in {CARD}."),
        Ok(card) => format!("The marks go to: {}.", card.team.join("; ")),
        Err(error) => format!("Before you hand it in, mend {error}."),
    };
    let (number, mut out) = (desk.lab.number, io::stdout().lock());
    writeln!(out, "\n{}\n{}", style(format!("Lab {number} is done.")).green().bold(), indented(&news))?;
    writeln!(out, "  To play it: `cargo run -- --lab {number}`. To see what is left: `cargo lab list`.")
}

pub fn failure(check: &Check, failure: &Failure) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if failure.is_to_do() {
        return writeln!(out, "\n{} {}", style("Next:").yellow().bold(), failure.text);
    }
    writeln!(out, "\n{} {}\n{}", style("Fails:").red().bold(), check.title, indented(&failure.text))?;
    if !failure.printed.is_empty() {
        writeln!(out, "  The last that was printed:")?;
        failure.printed.lines().try_for_each(|line| writeln!(out, "  | {line}"))?;
    }
    Ok(())
}

pub fn does_not_compile(desk: &Desk) -> Result<ExitCode, LabError> {
    let news = style(format!("{} does not compile yet.", desk.lab.file())).red().bold();
    writeln!(io::stdout(), "\n{news}\nStart with the first error above. `{}` helps to read it.", desk.command("hint"))?;
    Ok(ExitCode::FAILURE)
}

fn verdict(failure: Option<&Failure>) -> StyledObject<&'static str> {
    match failure {
        None => style("pass ").green(),
        Some(failure) if failure.is_to_do() => style("to do").yellow(),
        Some(_) => style("FAIL ").red().bold(),
    }
}

/// `text` as a wrapped paragraph, set in from the left.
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
