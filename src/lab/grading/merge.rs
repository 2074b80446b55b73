//! Puts one submission's marks into a table, and leaves everybody else's as they are.

use std::collections::{BTreeMap, BTreeSet};

use super::marks::Marks;
use super::person;
use super::platform::Upload;
use super::sheet::Sheet;
use super::submission::Submission;
use super::table::{MAX_SCORE, MEMBER, NOTE, SCORE, SEED, STUDENT_ID, SUBMISSION, UPLOADER_ID};
use super::table::{check_columns, labs_in, own_cells};
use crate::lab::LABS;
use crate::level::paths::folded;
use crate::level::text;

/// What tells a submission's name from others, also after a spreadsheet has saved it.
pub fn submission_key(name: &str) -> String {
    let key = folded(name.trim()).replace(char::is_control, " ");
    if person::is_number(&key) { person::key(&key) } else { key }
}

/// What a row of the table is about.
struct Row {
    index: usize,
    member: String,
    submission: String,
    /// The key of the uploader's label, where a released table has a platform's whole file name.
    upload: Option<String>,
    /// Whether the submission's name stands in for a member's.
    is_unnamed: bool,
    ids: Vec<String>,
    labs: BTreeSet<usize>,
}

impl Row {
    fn read(sheet: &Sheet, index: usize) -> Self {
        let (member, submission) = (sheet.get(index, MEMBER), sheet.get(index, SUBMISSION));
        let ids = [STUDENT_ID, UPLOADER_ID].map(|column| person::key(sheet.get(index, column)));
        Self {
            index,
            member: person::key(member),
            submission: submission_key(submission),
            upload: Upload::parse(submission).map(|upload| submission_key(&upload.uploader.label())),
            is_unnamed: member == submission || submission == format!("{member}_{}", sheet.get(index, UPLOADER_ID)),
            ids: ids.into_iter().filter(|id| !id.is_empty()).collect(),
            labs: labs_in(sheet, index),
        }
    }
}

/// Merges `marks` into `sheet`, and says which earlier scores changed. `batch` has the keys of this run's submissions.
pub fn merge(sheet: &mut Sheet, marks: &Marks, batch: &BTreeSet<String>) -> Vec<String> {
    let submission = &marks.submission;
    let rows: Vec<Row> = (0..sheet.rows.len()).map(|index| Row::read(sheet, index)).collect();
    let earlier = earlier_rows(&rows, submission, batch);
    let name = unused_name(&rows, &earlier, &submission.name);
    let labs: BTreeSet<usize> = marks.results.iter().map(|(lab, _)| lab.number).collect();
    let unnamed = earlier.iter().find(|row| row.is_unnamed).map(|row| row.index);

    let (mut taken, mut changes) = (Vec::new(), Vec::new());
    for member in submission.members() {
        let (key, id) = (person::key(member), submission.student_id(member).filter(|id| !id.is_empty()));
        let is_free = |row: &&Row| !taken.contains(&row.index);
        // A row with only other labs, or with none from a roster, can take these marks and lose nothing.
        let has_room = |row: &&Row| {
            let is_same = person::keys(sheet.get(row.index, MEMBER)).contains(&key)
                || id.is_some_and(|id| person::key(sheet.get(row.index, STUDENT_ID)) == person::key(id));
            row.labs.is_disjoint(&labs) && is_same
        };
        let own = earlier.iter().copied().filter(is_free).find(|row| row.member == key);
        let found = own.or_else(|| rows.iter().filter(is_free).find(has_room)).map(|row| row.index);
        let row = match (found, unnamed) {
            (Some(row), _) => row,
            (None, Some(row)) if !taken.contains(&row) => row,
            (None, Some(row)) => {
                sheet.rows.push(sheet.rows[row].clone());
                sheet.set(sheet.rows.len() - 1, STUDENT_ID, "");
                sheet.rows.len() - 1
            }
            (None, None) => sheet.add_row(),
        };
        taken.push(row);

        let before = score(sheet, row);
        let was_marked = !labs_in(sheet, row).is_disjoint(&labs);
        let source = sheet.get(row, SUBMISSION).to_owned();
        sheet.set(row, MEMBER, member);
        sheet.set(row, SUBMISSION, &name);
        write(sheet, row, member, marks);
        if was_marked && before != score(sheet, row) {
            changes.push(format!("{member} had {before} for {source}, and now has {}", score(sheet, row)));
        }
    }

    let mut emptied = Vec::new();
    for row in earlier.iter().filter(|row| !taken.contains(&row.index) && !row.labs.is_disjoint(&labs)) {
        let (member, before) = (sheet.get(row.index, MEMBER), score(sheet, row.index));
        changes.push(format!("{member} had {before}, and is no longer in the team of {}", submission.name));
        clear(sheet, row.index, marks);
        if row.labs.is_subset(&labs) && own_cells(sheet, row.index).is_empty() {
            emptied.push(row.index);
        }
    }
    sheet.remove_rows(&emptied);
    changes
}

/// The rows that an earlier version of `submission` was given.
fn earlier_rows<'a>(rows: &'a [Row], submission: &Submission, batch: &BTreeSet<String>) -> Vec<&'a Row> {
    let key = submission_key(&submission.name);
    let ids: Vec<String> = submission.uploaders.iter().map(|uploader| person::key(&uploader.id)).collect();
    let is_uploaded = |row: &&Row| !ids.is_empty() && (row.submission == key || row.upload.as_ref() == Some(&key));
    if rows.iter().any(|row| is_uploaded(&row)) {
        return rows.iter().filter(is_uploaded).collect();
    }

    // What is graded in this run keeps its own rows.
    let is_open =
        |row: &&Row| !row.submission.is_empty() && (row.submission == key || !batch.contains(&row.submission));
    let mut groups: BTreeMap<&str, Vec<&Row>> = BTreeMap::new();
    for row in rows.iter().filter(is_open) {
        groups.entry(&row.submission).or_default().push(row);
    }
    let team: BTreeSet<String> = submission.members().into_iter().map(person::key).collect();
    // Two teams may both call their zip `submission.zip`, so the name alone does not make it the same work.
    let is_same_file = |rows: &&Vec<&Row>| {
        let has_name = |row: &Row| row.submission.strip_prefix(&key).is_some_and(|it| it.is_empty() || is_counter(it));
        rows.iter().any(|row| has_name(row) && team.contains(&row.member))
    };
    let was_unnamed = |rows: &&Vec<&Row>| rows.iter().all(|row| row.submission == key && row.is_unnamed);
    // Two students may have the same name, which the platform's numbers show.
    let is_same_team = |rows: &&Vec<&Row>| {
        let known: Vec<&String> = rows.iter().flat_map(|row| &row.ids).collect();
        let is_namesake = !ids.is_empty() && !known.is_empty() && !known.iter().any(|id| ids.contains(id));
        let members: BTreeSet<String> = rows.iter().map(|row| row.member.clone()).collect();
        members == team && !submission.team.is_empty() && !is_namesake
    };
    let found = groups.values().find(is_same_file).or_else(|| groups.values().find(was_unnamed));
    found.or_else(|| groups.values().find(is_same_team)).cloned().unwrap_or_default()
}

/// `name`, with a number after it if another team's submission has that name.
fn unused_name(rows: &[Row], own: &[&Row], name: &str) -> String {
    let others = rows.iter().filter(|row| own.iter().all(|own| own.index != row.index));
    let taken: BTreeSet<&str> = others.map(|row| row.submission.as_str()).collect();
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
    names.find(|name| !taken.contains(submission_key(name).as_str())).unwrap_or_default()
}

fn is_counter(text: &str) -> bool {
    text.strip_prefix(" (").and_then(|rest| rest.strip_suffix(')')).is_some_and(person::is_number)
}

fn score(sheet: &Sheet, row: usize) -> String {
    format!("{}/{}", sheet.get(row, SCORE), sheet.get(row, MAX_SCORE))
}

fn write(sheet: &mut Sheet, row: usize, member: &str, marks: &Marks) {
    let is_graded = |number: usize| marks.results.iter().any(|(lab, _)| lab.number == number);
    let has_other_labs = !labs_in(sheet, row).into_iter().all(is_graded);
    let is_other_seed = has_other_labs && sheet.get(row, SEED) != marks.seed.to_string();
    let mut notes = notes_on_other_labs(sheet.get(row, NOTE), marks);
    notes.extend(marks.losses());
    if is_other_seed {
        notes.extend(
            marks.results.iter().map(|(lab, _)| (lab.number, format!("lab {}: seed {}", lab.number, marks.seed))),
        );
    } else {
        sheet.set(row, SEED, &marks.seed.to_string());
    }
    notes.sort_by_key(|(lab, _)| *lab);
    let notes: Vec<String> = notes.into_iter().map(|(_, note)| note).chain(marks.submission.notes.clone()).collect();
    sheet.set(row, NOTE, &notes.join("; "));

    for ((lab, _), score) in marks.results.iter().zip(marks.lab_scores()) {
        sheet.set(row, &lab.name(), &score.to_string());
    }
    for (column, points) in marks.results.iter().flat_map(|(lab, _)| check_columns(lab)).zip(marks.points()) {
        sheet.set(row, &column, &points.to_string());
    }
    add_up(sheet, row);

    let (student, uploader) = (marks.submission.student_id(member), marks.submission.uploaders.first());
    if let Some(uploader) = uploader {
        // An upload for another assignment says nothing new about a member who did not make it.
        if let Some(id) = student {
            sheet.set_id(row, STUDENT_ID, id);
        }
        sheet.set_id(row, UPLOADER_ID, &uploader.id);
    }
}

/// Takes the labs of `marks` out of `row`.
fn clear(sheet: &mut Sheet, row: usize, marks: &Marks) {
    for column in marks.results.iter().flat_map(|(lab, _)| check_columns(lab).chain([lab.name()])) {
        sheet.set(row, &column, "");
    }
    let notes = notes_on_other_labs(sheet.get(row, NOTE), marks).into_iter().map(|(_, note)| note);
    let notes: Vec<String> = notes.chain([format!("no longer in the team of {}", marks.submission.name)]).collect();
    sheet.set(row, NOTE, &notes.join("; "));
    add_up(sheet, row);
}

/// Makes the score the sum of the labs that have a number, and the most that could be scored the sum of their points.
fn add_up(sheet: &mut Sheet, row: usize) {
    let marks = LABS.iter().filter_map(|lab| Some((text::number(sheet.get(row, &lab.name()))?, lab.points())));
    let (score, most) = marks.fold((0.0, 0), |(score, most), (mark, points)| (score + mark, most + points));
    // A spreadsheet that writes decimal commas would take a decimal point for text.
    let has_comma = LABS.iter().any(|lab| sheet.get(row, &lab.name()).contains(','));
    let [score, most] = [score.to_string().replace('.', if has_comma { "," } else { "." }), most.to_string()];
    let is_empty = most == "0";
    sheet.set(row, SCORE, if is_empty { "" } else { &score });
    sheet.set(row, MAX_SCORE, if is_empty { "" } else { &most });
}

/// The parts of an earlier `note` that are about other labs than those of `marks`, each with its lab's number.
fn notes_on_other_labs(note: &str, marks: &Marks) -> Vec<(usize, String)> {
    let (mut parts, mut about) = (Vec::new(), None);
    for part in note.split("; ") {
        let number = part.strip_prefix("lab ").and_then(|rest| rest.split_once(": ")?.0.parse().ok());
        about = number.or(about);
        let is_kept = |number: &usize| marks.results.iter().all(|(lab, _)| lab.number != *number);
        if let Some(number) = about.filter(is_kept).filter(|_| !marks.submission.notes.iter().any(|it| it == part)) {
            parts.push((number, part.to_owned()));
        }
    }
    parts
}
