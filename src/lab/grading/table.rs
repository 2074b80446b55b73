//! The class's marks as a CSV file. It is written row by row, so a batch that is stopped keeps what it has.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::marks::Marks;
use crate::lab::{Lab, LabError};

pub struct Table {
    path: PathBuf,
    header: Vec<String>,
    /// Opened for the first row, so that an earlier table outlives a batch that never starts.
    writer: Option<csv::Writer<File>>,
}

impl Table {
    /// Refuses a path that holds anything but a table with the same columns.
    pub fn new(path: &Path, labs: &[Lab]) -> Result<Self, LabError> {
        let checks = labs.iter().flat_map(|lab| lab.checks.iter().map(|check| format!("{}.{}", lab.name(), check.id)));
        let [before, after] = [&["member", "submission", "score", "max_score"][..], &["seed", "note"]]
            .map(|names| names.iter().map(|name| name.to_string()));
        let header: Vec<String> = before.chain(labs.iter().map(Lab::name)).chain(checks).chain(after).collect();

        let failed = |cause| unwritable(path, cause);
        let ours = format!("{}\n", header.join(","));
        let file = fs::OpenOptions::new().read(true).append(true).create(true).open(path).map_err(failed)?;
        let mut start = Vec::new();
        if path.is_file() {
            file.take(ours.len() as u64).read_to_end(&mut start).map_err(failed)?;
        }
        if !start.is_empty() && start != ours.as_bytes() {
            let cause = "this file exists and is not a table of these marks, so it was left alone";
            return Err(LabError::file(path, cause, "Choose another name, or remove it first"));
        }
        Ok(Self { path: path.to_owned(), header, writer: None })
    }

    pub fn add(&mut self, marks: &Marks) -> Result<(), LabError> {
        self.write(marks).map_err(|cause| unwritable(&self.path, cause))
    }

    fn write(&mut self, marks: &Marks) -> csv::Result<()> {
        let writer = match &mut self.writer {
            Some(writer) => writer,
            none => {
                let writer = none.insert(csv::Writer::from_path(&self.path)?);
                writer.write_record(&self.header)?;
                writer
            }
        };
        let (name, team) = (&marks.submission.name, &marks.submission.team);
        for member in if team.is_empty() { std::slice::from_ref(name) } else { team } {
            let numbers =
                [marks.score(), marks.max_score()].into_iter().chain(marks.lab_scores()).chain(marks.points());
            let row = [as_text(member), as_text(name)].into_iter().chain(numbers.map(|number| number.to_string()));
            writer.write_record(row.chain([marks.seed.to_string(), as_text(&marks.note())]))?;
        }
        Ok(writer.flush()?)
    }
}

/// On Windows, a spreadsheet locks the file that it shows.
fn unwritable(path: &Path, cause: impl Display) -> LabError {
    let remedy = "Close it if a spreadsheet has it open, or choose a folder that has room and that you may write to";
    LabError::file(path, format!("cannot write it: {cause}"), remedy)
}

/// `cell`, such that a spreadsheet does not take it for a formula.
fn as_text(cell: &str) -> String {
    let cell: String = cell.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}
