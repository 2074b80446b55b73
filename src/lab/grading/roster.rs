//! The list of a class, and who on it each row of a table is.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::flags::{self, Flag};
use super::person;
use super::platform::without_group;
use super::sheet::Sheet;
use super::table::{MEMBER, ROSTER_ID, ROSTER_NAME, SCORE, STUDENT_ID, SUBMISSION, UPLOADER_ID, own_cells};
use crate::lab::LabError;
use crate::level::text;

const MAX_BYTES: u64 = 16 << 20;

// The headers of a gradebook's columns, as `person::key` gives them. In each list, the first that has a value counts.
const FULL_NAME: &[&str] = &["student", "fullname", "studentname", "name"];
const FIRST_NAME: &[&str] = &["firstname", "givenname"];
const LAST_NAME: &[&str] = &["lastname", "surname", "familyname"];
/// The number that the platform puts in the names of files.
const PLATFORM_ID: &[&str] = &["id", "identifier"];
const OTHER_IDS: &[&str] =
    &["sisuserid", "idnumber", "studentid", "studentnumber", "sisloginid", "username", "emailaddress", "email"];

/// The names in a Canvas gradebook that are no student's.
const NOT_STUDENTS: [&str; 3] = ["pointspossible", "studenttest", "teststudent"];

#[derive(Debug, PartialEq)]
struct Student {
    name: String,
    platform_id: String,
    /// The school's numbers, logins and addresses.
    ids: Vec<String>,
}

impl Student {
    fn id(&self) -> &str {
        self.ids.first().unwrap_or(&self.platform_id)
    }

    fn shown(&self) -> &str {
        if self.name.is_empty() { self.id() } else { &self.name }
    }
}

pub struct Roster {
    students: Vec<Student>,
    /// The students that each key of a name, a number or an address may mean.
    index: BTreeMap<String, BTreeSet<usize>>,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self, LabError> {
        let remedy = "Give a CSV file with columns such as Name, ID and Email, or a list with one student on each line";
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|cause| LabError::file(path, cause, remedy))? as u64 > MAX_BYTES {
            return Err(LabError::file(path, "it is larger than 16 MiB", remedy));
        }
        Self::parse(&text::decode(&bytes)).map_err(|cause| LabError::file(path, cause, remedy))
    }

    pub fn parse(text: &str) -> Result<Self, &'static str> {
        if text.contains('\0') {
            return Err("it is not text. A workbook must be saved as CSV first");
        }
        let known = [FULL_NAME, FIRST_NAME, LAST_NAME, PLATFORM_ID, OTHER_IDS].concat();
        let is_header = |row: &[String]| row.iter().any(|cell| known.contains(&person::key(cell).as_str()));
        let listed = match Sheet::parse(text, &is_header) {
            Some(sheet) => sheet.rows.iter().map(|row| from_columns(&sheet.header, row)).collect(),
            None => text.lines().map(from_line).collect::<Result<Vec<_>, _>>()?,
        };

        let mut roster = Self { students: Vec::new(), index: BTreeMap::new() };
        for student in listed {
            let key = person::key(student.shown());
            let is_repeat = roster.named(student.shown()).iter().any(|&other| roster.students[other] == student);
            if !key.contains(char::is_alphanumeric) || NOT_STUDENTS.contains(&key.as_str()) || is_repeat {
                continue;
            }
            let logins = student.ids.iter().filter_map(|id| Some(id.split_once('@')?.0));
            let ids = student.ids.iter().map(String::as_str).chain(logins).chain([student.platform_id.as_str()]);
            for key in person::keys(&student.name).into_iter().chain(ids.map(person::key)).filter(|it| !it.is_empty()) {
                roster.index.entry(key).or_default().insert(roster.students.len());
            }
            roster.students.push(student);
        }
        if roster.students.is_empty() { Err("it lists no student") } else { Ok(roster) }
    }

    /// Says who each row is, flags those who are nobody on the roster, and adds a row for each student without one.
    pub fn apply(&self, sheet: &mut Sheet) {
        let (mut rows_of, mut uploads) = (BTreeMap::new(), BTreeMap::new());
        let (waiting, marked): (Vec<usize>, Vec<usize>) =
            (0..sheet.rows.len()).partition(|&row| sheet.get(row, SUBMISSION).is_empty());
        for row in marked {
            let uploader = self.uploader_of(sheet, row);
            uploads.extend(uploader.map(|student| (student, sheet.get(row, SUBMISSION).to_owned())));
            let fitting = self.fitting(sheet, row, uploader);
            flags::lower(sheet, row, &[Flag::NotOnRoster, Flag::SeveralOnRoster]);
            self.label(sheet, row, only(&fitting));
            match only(&fitting) {
                Some(student) => drop(rows_of.insert(student, row)),
                None if fitting.is_empty() => Flag::NotOnRoster.raise(sheet, row, ""),
                None => Flag::SeveralOnRoster.raise(sheet, row, ""),
            }
        }

        // These rows are from an earlier run with a roster, or are the instructor's own.
        let (mut stale, mut waiting_row_of) = (Vec::new(), BTreeMap::new());
        for row in waiting {
            let is_its = |student: &&usize| self.students[**student].id() == sheet.get(row, ROSTER_ID);
            let named = self.named(sheet.get(row, ROSTER_NAME));
            let Some(&student) = named.iter().find(is_its) else { continue };
            match rows_of.get(&student) {
                Some(&marked) if move_own_cells(sheet, row, marked) => stale.push(row),
                Some(_) => flags::lower(sheet, row, &[Flag::NoSubmission, Flag::NotInOwnTeam]),
                None => drop(waiting_row_of.insert(student, row)),
            }
        }
        for student in (0..self.students.len()).filter(|student| !rows_of.contains_key(student)) {
            let row = waiting_row_of.get(&student).copied().unwrap_or_else(|| sheet.add_row());
            sheet.set(row, MEMBER, self.students[student].shown());
            self.label(sheet, row, Some(student));
            flags::lower(sheet, row, &[Flag::NoSubmission, Flag::NotInOwnTeam]);
            match uploads.get(&student) {
                Some(submission) => Flag::NotInOwnTeam.raise(sheet, row, submission),
                None => Flag::NoSubmission.raise(sheet, row, ""),
            }
        }
        sheet.remove_rows(&stale);
    }

    fn label(&self, sheet: &mut Sheet, row: usize, student: Option<usize>) {
        let student = student.map(|student| &self.students[student]);
        if let Some(student) = student.filter(|student| !student.platform_id.is_empty()) {
            sheet.set_id(row, STUDENT_ID, &student.platform_id);
        }
        sheet.set(row, ROSTER_NAME, student.map_or("", Student::shown));
        sheet.set_id(row, ROSTER_ID, student.map_or("", Student::id));
    }

    /// The students whom `text` may mean. In `Name <address>` or `Name (123)`, the address or number decides.
    fn named(&self, text: &str) -> BTreeSet<usize> {
        let (ids, name) = ids_and_name(text);
        let keys = [text].into_iter().chain(ids).chain([name.as_str()]).map(person::key);
        keys.filter_map(|key| self.index.get(&key)).next().cloned().unwrap_or_default()
    }

    /// The students whom `row` may be. Where its member's name does not say, the upload may.
    fn fitting(&self, sheet: &Sheet, row: usize, uploader: Option<usize>) -> BTreeSet<usize> {
        let named = self.named(sheet.get(row, MEMBER));
        let is_uploader = sheet.get(row, STUDENT_ID) == sheet.get(row, UPLOADER_ID);
        match uploader {
            Some(uploader) if named.contains(&uploader) || named.is_empty() && is_uploader => [uploader].into(),
            // A folder or a zip may be named after its student.
            _ if named.is_empty() => self.named(sheet.get(row, MEMBER).trim_end_matches(".zip")),
            _ => named,
        }
    }

    /// Who uploaded the submission of `row`. Moodle's numbers are in no gradebook, so the name counts too.
    fn uploader_of(&self, sheet: &Sheet, row: usize) -> Option<usize> {
        let id = Some(sheet.get(row, UPLOADER_ID)).filter(|id| !id.is_empty())?;
        let name = sheet.get(row, SUBMISSION).strip_suffix(id).unwrap_or_default();
        let named = without_group(name).find_map(|name| self.index.get(&person::key(name)));
        let mut numbered = self.named(id);
        numbered
            .retain(|student| self.students[*student].platform_id == id && named.is_none_or(|it| it.contains(student)));
        only(&numbered).or_else(|| only(named?))
    }
}

fn only(students: &BTreeSet<usize>) -> Option<usize> {
    students.first().copied().filter(|_| students.len() == 1)
}

/// Copies what the instructor wrote in the row `from`, and says whether there was room for all of it.
fn move_own_cells(sheet: &mut Sheet, from: usize, to: usize) -> bool {
    let columns = own_cells(sheet, from);
    let is_free = |&column: &usize| sheet.rows[to][column].trim().is_empty();
    let has_room = columns.iter().all(is_free) && sheet.get(from, SCORE).is_empty();
    for column in columns.into_iter().filter(|_| has_room) {
        sheet.rows[to][column] = sheet.rows[from][column].clone();
    }
    has_room
}

fn from_columns(header: &[String], row: &[String]) -> Student {
    let values = |names: &[&str]| -> Vec<String> {
        let cells = names.iter().filter_map(|name| Some(&row[header.iter().position(|it| person::key(it) == *name)?]));
        cells.map(|cell| cell.trim().trim_start_matches('\'').to_owned()).filter(|cell| !cell.is_empty()).collect()
    };
    let first = |names: &[&str]| values(names).into_iter().next().unwrap_or_default();
    let name = match (first(FIRST_NAME), first(LAST_NAME)) {
        (given, family) if given.is_empty() && family.is_empty() => first(FULL_NAME),
        // Beside a first name, a column called Name has the family name.
        (given, family) if family.is_empty() => format!("{given} {}", first(&["name"])),
        (given, family) => format!("{given} {family}"),
    };
    // Moodle's grading worksheet has `Participant 123`.
    let platform_id = first(PLATFORM_ID).split_whitespace().last().unwrap_or_default().to_owned();
    Student { name: name.trim().to_owned(), platform_id, ids: values(OTHER_IDS) }
}

fn from_line(line: &str) -> Result<Student, &'static str> {
    let (ids, name) = ids_and_name(line);
    if line.split([',', ';', '\t']).filter(|cell| !cell.trim().is_empty() && ids_and_name(cell).0.is_empty()).count()
        > 3
    {
        return Err("it has several columns, and none is called Name, First name, Student, ID or Email");
    }
    Ok(Student { name, platform_id: String::new(), ids: ids.into_iter().map(String::from).collect() })
}

/// The words of `text` that have a digit or an `@`, and the others.
fn ids_and_name(text: &str) -> (Vec<&str>, String) {
    let words = text.split(|letter: char| letter.is_whitespace() || ",;<>()\"".contains(letter));
    let is_id = |word: &&str| word.contains(|letter: char| letter == '@' || letter.is_ascii_digit());
    let (ids, name): (Vec<_>, Vec<_>) = words.filter(|word| !word.is_empty()).partition(is_id);
    (ids, name.join(" "))
}
