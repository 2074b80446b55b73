//! The class's marks as a CSV file. It is replaced whole after each submission, so a batch that stops loses nothing.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::marks::Marks;
use super::roster::Roster;
use super::sheet::Sheet;
use super::submission::Submission;
use super::{flags, merge};
use crate::lab::{LABS, Lab, LabError};
use crate::level::text;

pub const MEMBER: &str = "member";
pub const SUBMISSION: &str = "submission";
pub const SCORE: &str = "score";
pub const MAX_SCORE: &str = "max_score";
pub const SEED: &str = "seed";
pub const NOTE: &str = "note";
// These come after the released columns, and only once there is something to put in them.
pub const STUDENT_ID: &str = "student_id";
pub const UPLOADER_ID: &str = "uploader_id";
pub const ROSTER_NAME: &str = "roster_name";
pub const ROSTER_ID: &str = "roster_id";
pub const FLAGS: &str = "flags";

const FIRST_COLUMNS: [&str; 4] = [MEMBER, SUBMISSION, SCORE, MAX_SCORE];

pub fn check_columns(lab: &Lab) -> impl Iterator<Item = String> {
    lab.checks.iter().map(|check| format!("{}.{}", lab.name(), check.id))
}

/// The labs that `row` has a mark for.
pub fn labs_in(sheet: &Sheet, row: usize) -> BTreeSet<usize> {
    LABS.iter().filter(|lab| !sheet.get(row, &lab.name()).is_empty()).map(|lab| lab.number).collect()
}

/// The columns in which the instructor has written something of their own in `row`.
pub fn own_cells(sheet: &Sheet, row: usize) -> Vec<usize> {
    let later = [SEED, NOTE, STUDENT_ID, UPLOADER_ID, ROSTER_NAME, ROSTER_ID, FLAGS];
    let mut ours: Vec<String> = FIRST_COLUMNS.into_iter().chain(later).map(String::from).collect();
    ours.extend(LABS.iter().flat_map(|lab| check_columns(lab).chain([lab.name()])));
    let is_own = |column: &usize| !ours.contains(&sheet.header[*column].trim().to_lowercase());
    (0..sheet.header.len()).filter(|&column| !sheet.rows[row][column].trim().is_empty()).filter(is_own).collect()
}

enum Output {
    /// No table was asked for. One is kept all the same, for its warnings.
    Nowhere,
    /// A file, by a path that is no link.
    File(PathBuf),
    /// A pipe or a terminal, which gets the table once, at the end.
    Stream(PathBuf, File),
}

pub struct Table {
    output: Output,
    sheet: Sheet,
    /// The names of the submissions that are graded in this run.
    batch: BTreeSet<String>,
}

impl Table {
    /// Refuses a path that cannot be written, or that holds anything but a table of marks.
    pub fn open(path: Option<&Path>, labs: &[&Lab], submissions: &[Submission]) -> Result<Self, LabError> {
        let marks = labs.iter().map(|lab| lab.name()).chain(labs.iter().flat_map(|lab| check_columns(lab)));
        let header = FIRST_COLUMNS.map(String::from).into_iter().chain(marks).chain([SEED, NOTE].map(String::from));
        let output = match path {
            Some(path) => Output::open(path).map_err(|cause| unwritable(path, cause))?,
            None => Output::Nowhere,
        };
        let batch = submissions.iter().map(|submission| merge::submission_key(&submission.name)).collect();
        let mut table = Self { output, sheet: Sheet::new(header.collect()), batch };
        table.load()?;
        Ok(table)
    }

    /// Merges `marks` into the table, and says which earlier marks that changed.
    pub fn add(&mut self, marks: &Marks) -> Result<Vec<String>, LabError> {
        self.load()?;
        let changes = merge::merge(&mut self.sheet, marks, &self.batch);
        flags::flag_repeats(&mut self.sheet);
        self.save()?;
        Ok(changes)
    }

    /// Matches the table with `roster`, and returns the flags of all rows.
    pub fn finish(&mut self, roster: Option<&Roster>) -> Result<Vec<String>, LabError> {
        if let Some(roster) = roster {
            self.load()?;
            roster.apply(&mut self.sheet);
            flags::flag_repeats(&mut self.sheet);
            self.save()?;
        }
        if let Output::Stream(path, stream) = &mut self.output {
            let written = self.sheet.to_bytes().and_then(|bytes| Ok(stream.write_all(&bytes)?));
            written.map_err(|cause| unwritable(path, cause))?;
        }
        Ok(flags::all(&self.sheet))
    }

    /// Reads the file again before each change, since somebody may have saved it during a long batch.
    fn load(&mut self) -> Result<(), LabError> {
        let Output::File(path) = &self.output else { return Ok(()) };
        let bytes = match fs::read(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(()),
            bytes => bytes.map_err(|cause| unwritable(path, cause))?,
        };
        let text = text::decode(&bytes);
        if text.trim().is_empty() {
            return Ok(());
        }
        let has = |row: &[String], name: &str| row.iter().any(|cell| cell.trim().eq_ignore_ascii_case(name));
        let sheet = Sheet::parse(&text, &|row| FIRST_COLUMNS.iter().all(|name| has(row, name)));
        self.sheet = sheet.ok_or_else(|| {
            let cause = "this file exists and is not a CSV table with the columns member, submission, score and \
                         max_score, so it was left alone";
            LabError::file(path, cause, "Choose another name, or remove it first")
        })?;
        Ok(())
    }

    fn save(&self) -> Result<(), LabError> {
        let Output::File(path) = &self.output else { return Ok(()) };
        let replace = || -> io::Result<()> {
            let mut new = beside(path)?;
            new.write_all(&self.sheet.to_bytes()?)?;
            if let Ok(old) = fs::metadata(path) {
                // Some shared folders have no permissions to set.
                let _ = new.as_file().set_permissions(old.permissions());
            }
            new.as_file().sync_all()?;
            Ok(new.persist(path).map(drop)?)
        };
        replace().map_err(|cause| unwritable(path, cause))
    }
}

impl Output {
    fn open(path: &Path) -> io::Result<Self> {
        let file = File::options().append(true).create(true).open(path)?;
        if !path.is_file() {
            return Ok(Self::Stream(path.to_owned(), file));
        }
        let path = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
        beside(&path)?;
        Ok(Self::File(path))
    }
}

/// A temporary file in the folder of `path`, which can therefore take its place in one step.
fn beside(path: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(Path::new(".").join(path).with_file_name(""))
}

/// On Windows, a spreadsheet locks the file that it shows.
fn unwritable(path: &Path, cause: impl Display) -> LabError {
    let remedy = "Close it if a spreadsheet has it open, or choose a folder that has room and that you may write to";
    LabError::file(path, format!("cannot write it: {cause}"), remedy)
}
