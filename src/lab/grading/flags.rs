//! The column of a table that says which rows an instructor must look at.

use std::collections::{BTreeMap, BTreeSet};

use super::person;
use super::sheet::Sheet;
use super::table::{FLAGS, MEMBER, ROSTER_ID, ROSTER_NAME, SUBMISSION, labs_in};

/// How many of somebody's submissions a flag names. A whole class may leave the same example in `lab.toml`.
const MAX_REPEATS: usize = 4;

#[derive(Clone, Copy)]
pub enum Flag {
    TwoTeams,
    HandedInTwice,
    NotOnRoster,
    SeveralOnRoster,
    NoSubmission,
    NotInOwnTeam,
}

impl Flag {
    /// How the flag starts in a table.
    fn words(self) -> &'static str {
        match self {
            Self::TwoTeams => "in two teams: also in ",
            Self::HandedInTwice => "handed in twice: also as ",
            Self::NotOnRoster => "not on the roster",
            Self::SeveralOnRoster => "fits several students on the roster",
            Self::NoSubmission => "no submission",
            Self::NotInOwnTeam => "is not named in the lab.toml of their own upload, ",
        }
    }

    /// Adds the flag to `row`, with `detail` after it.
    pub fn raise(self, sheet: &mut Sheet, row: usize, detail: &str) {
        let flag = format!("{}{}", self.words(), detail.replace(';', ","));
        let flags: Vec<&str> = parts(sheet.get(row, FLAGS)).chain([flag.as_str()]).collect();
        sheet.set(row, FLAGS, &flags.join("; "));
    }
}

/// Takes `flags` off `row`.
pub fn lower(sheet: &mut Sheet, row: usize, flags: &[Flag]) {
    let is_kept = |part: &&str| !flags.iter().any(|flag| part.starts_with(flag.words()));
    let kept = parts(sheet.get(row, FLAGS)).filter(is_kept).collect::<Vec<_>>().join("; ");
    sheet.set(row, FLAGS, &kept);
}

fn parts(cell: &str) -> impl Iterator<Item = &str> {
    cell.split("; ").filter(|part| !part.is_empty())
}

/// Each flag of the table, after its member's name.
pub fn all(sheet: &Sheet) -> Vec<String> {
    let of = |row| parts(sheet.get(row, FLAGS)).map(move |flag| format!("{}: {flag}", sheet.get(row, MEMBER)));
    (0..sheet.rows.len()).flat_map(of).collect()
}

/// Flags everyone who has two marks for the same lab.
pub fn flag_repeats(sheet: &mut Sheet) {
    let mut rows_of: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    let mut teams: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for row in 0..sheet.rows.len() {
        let submission = sheet.get(row, SUBMISSION).to_owned();
        if submission.is_empty() {
            continue;
        }
        lower(sheet, row, &[Flag::TwoTeams, Flag::HandedInTwice, Flag::NoSubmission, Flag::NotInOwnTeam]);
        let who = match [ROSTER_NAME, ROSTER_ID].map(|column| sheet.get(row, column)) {
            ["", ""] => person::key_in_any_order(sheet.get(row, MEMBER)),
            [name, id] => format!("{} {id}", person::key_in_any_order(name)),
        };
        teams.entry(submission).or_default().insert(who.clone());
        rows_of.entry(who).or_default().push(row);
    }
    for rows in rows_of.values().filter(|rows| rows.len() > 1) {
        for (&row, &other) in rows.iter().flat_map(|row| rows.iter().take(MAX_REPEATS).map(move |other| (row, other))) {
            if row != other && !labs_in(sheet, row).is_disjoint(&labs_in(sheet, other)) {
                let [own, other] = [row, other].map(|row| sheet.get(row, SUBMISSION).to_owned());
                let flag = if teams[&own] == teams[&other] { Flag::HandedInTwice } else { Flag::TwoTeams };
                flag.raise(sheet, row, &other);
            }
        }
    }
}
