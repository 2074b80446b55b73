//! `surefoot course`: every controller at every station, and the scorecard.

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::json;

use super::{Error, output, progress};
use crate::check::{CourseError, Score, Station};
use crate::level::ControllerKind;

/// The version of the JSON output.
const FORMAT: u32 = 1;

#[derive(clap::Args)]
pub struct Arguments {
    /// Run only these stations, and show everything that they measure
    #[arg(value_name = "STATION")]
    stations: Vec<String>,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

/// One station's line of the scorecard.
struct Row {
    name: &'static str,
    /// What its sign says.
    about: String,
    scores: Vec<(ControllerKind, Score)>,
}

pub fn course(arguments: &Arguments) -> Result<ExitCode, Error> {
    let stations = match arguments.stations.as_slice() {
        [] => Station::all().collect(),
        names => names.iter().map(|name| find(name)).collect::<Result<Vec<_>, _>>()?,
    };
    let bar = progress::bar(stations.len() as u64, "stations");
    let rows: Result<Vec<_>, _> = bar.wrap_iter(stations.into_iter()).map(Row::of).collect();
    bar.finish_and_clear();
    let rows = rows?;

    let text = match (arguments.json, arguments.stations.is_empty()) {
        (true, _) => as_json(&rows),
        (false, true) => scorecard(&rows),
        (false, false) => rows.iter().map(Row::details).collect::<Vec<_>>().join("\n\n"),
    };
    output::ignore_closed_pipe(writeln!(io::stdout(), "{text}"))?;
    Ok(if sweep_passes(&rows) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn find(name: &str) -> Result<&'static Station, Error> {
    Station::all()
        .find(|station| station.name() == name)
        .ok_or_else(|| Error::UnknownStation { name: name.into(), known: Station::all().map(Station::name).collect() })
}

/// The other two controllers are there to be compared with, and are expected to fail some stations.
fn sweep_passes(rows: &[Row]) -> bool {
    rows.iter().flat_map(|row| &row.scores).all(|(kind, score)| *kind != ControllerKind::Sweep || score.passed)
}

fn scorecard(rows: &[Row]) -> String {
    let mut table = vec![vec!["station".to_owned()]];
    table.extend(rows.iter().map(|row| vec![row.name.to_owned()]));
    table.push(vec!["passed".to_owned()]);
    for (column, kind) in ControllerKind::ALL.iter().enumerate() {
        let scores = || rows.iter().map(|row| &row.scores[column].1);
        let cells = scores().map(|score| format!("{} {}", mark(score.passed), score.headline()));
        let total = format!("{} of {}", scores().filter(|score| score.passed).count(), rows.len());
        let cells = [kind.to_string()].into_iter().chain(cells).chain([total]);
        table.iter_mut().zip(cells).for_each(|(line, cell)| line.push(cell));
    }
    format!(
        "{}\n\nA cell is an error and its limit: the first that failed, or else the main one.\n\
         `surefoot course STATION` shows them all. `surefoot play STATION` opens it.",
        aligned(&table)
    )
}

fn as_json(rows: &[Row]) -> String {
    let station = |row: &Row| {
        let scores: serde_json::Map<_, _> =
            row.scores.iter().map(|(kind, score)| (kind.to_string(), json!(score))).collect();
        json!({ "name": row.name, "about": row.about, "scores": scores })
    };
    json!({ "format": FORMAT, "stations": rows.iter().map(station).collect::<Vec<_>>() }).to_string()
}

impl Row {
    fn of(station: &Station) -> Result<Self, CourseError> {
        let about = station.level()?.scene.signs.into_iter().next().unwrap_or_default().text;
        let scores = ControllerKind::ALL.iter().map(|&kind| Ok((kind, station.score(kind)?)));
        Ok(Self { name: station.name(), about, scores: scores.collect::<Result<_, CourseError>>()? })
    }

    /// Every measure of every controller, with the run in which it was worst.
    fn details(&self) -> String {
        let mut table = Vec::new();
        for (kind, score) in &self.scores {
            let mut label = format!("  {kind}");
            for measure in &score.measures {
                let cell = format!("{} {measure}", mark(measure.passed()));
                table.push(vec![std::mem::take(&mut label), cell, measure.run.clone()]);
            }
        }
        format!("{}: {}\n{}", self.name, self.about, aligned(&table))
    }
}

fn mark(passed: bool) -> char {
    if passed { '✓' } else { '✗' }
}

/// Lines of as many cells each, padded into columns.
fn aligned(table: &[Vec<String>]) -> String {
    let width = |column: usize| table.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let padded = |line: &Vec<String>| {
        let cells: Vec<_> = line.iter().enumerate().map(|(column, cell)| format!("{cell:0$}", width(column))).collect();
        cells.join("  ").trim_end().to_owned()
    };
    table.iter().map(padded).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_failure_of_the_sweep_controller_fails_the_command() {
        let mut row = Row::of(find("wall-slide").unwrap()).unwrap();
        assert!(row.scores.iter().any(|(_, score)| !score.passed) && sweep_passes(std::slice::from_ref(&row)));
        row.scores.iter_mut().for_each(|(kind, score)| score.passed = *kind != ControllerKind::Sweep);
        assert!(!sweep_passes(&[row]));
    }
}
