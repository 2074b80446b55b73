//! The results of a lab's checks.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::lab::{Check, Lab};

/// What sort of failure it is, which decides what help a student is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FailureKind {
    /// The function is not written yet.
    ToDo,
    /// Something went wrong in the check's scene, so the window can show it.
    InScene,
    /// The scene went well, and a direct call of the function then gave a wrong answer. The window has nothing to show.
    DirectQuestion,
    /// The whole process hung or ended, which no guard can catch.
    Fatal,
}

/// Why a check did not pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub kind: FailureKind,
    /// The key of the mistake's hints in `hints.toml`.
    pub mistake: String,
    /// What happened, in the world's terms. Students read it through `Display`, which adds the tick.
    pub text: String,
    /// The tick of the scene at which it happened, if there is one.
    pub tick: Option<usize>,
    /// The variation in which it happened.
    pub variation: usize,
    /// The last lines that the student's code printed.
    pub printed: String,
}

impl Failure {
    fn new(kind: FailureKind, mistake: &str, text: String) -> Self {
        Self { kind, mistake: mistake.to_owned(), text, tick: None, variation: 0, printed: String::new() }
    }

    pub fn to_do(function: &str, text: String) -> Self {
        Self::new(FailureKind::ToDo, &format!("write-{function}"), text)
    }

    pub fn in_scene(mistake: &str, text: String) -> Self {
        Self::new(FailureKind::InScene, mistake, text)
    }

    pub fn direct_question(mistake: &str, text: String) -> Self {
        Self::new(FailureKind::DirectQuestion, mistake, text)
    }

    pub fn fatal(mistake: &str, text: String) -> Self {
        Self::new(FailureKind::Fatal, mistake, text)
    }

    /// The same failure, for one that a check found by a direct call after its scene went well.
    pub fn into_direct_question(self) -> Self {
        Self { kind: FailureKind::DirectQuestion, ..self }
    }

    pub fn is_to_do(&self) -> bool {
        self.kind == FailureKind::ToDo
    }

    pub fn is_fatal(&self) -> bool {
        self.kind == FailureKind::Fatal
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The scene of a direct question went well, so its tick says nothing.
        if let Some(tick) = self.tick.filter(|_| self.kind != FailureKind::DirectQuestion) {
            write!(f, "tick {tick}: ")?;
        }
        f.write_str(&self.text)
    }
}

/// The results of one run of a lab's checks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    /// Which version of the student's file was checked.
    pub stamp: String,
    /// One for each check, in order. `None` is a pass.
    pub failures: Vec<Option<Failure>>,
    /// The same for the checks beyond full marks. It is empty until all the others pass.
    pub extras: Vec<Option<Failure>>,
}

impl Report {
    pub fn rows<'a>(&'a self, lab: &Lab) -> impl Iterator<Item = (&'static Check, Option<&'a Failure>)> + use<'a> {
        lab.checks.iter().zip(self.failures.iter().map(Option::as_ref))
    }

    pub fn extra_rows<'a>(
        &'a self,
        lab: &Lab,
    ) -> impl Iterator<Item = (&'static Check, Option<&'a Failure>)> + use<'a> {
        lab.extras().iter().zip(self.extras.iter().map(Option::as_ref))
    }

    /// How many of the checks beyond full marks pass.
    pub fn extras_passed(&self) -> usize {
        self.extras.iter().filter(|failure| failure.is_none()).count()
    }

    pub fn first_failure(&self, lab: &Lab) -> Option<(&'static Check, &Failure)> {
        self.rows(lab).find_map(|(check, failure)| Some((check, failure?)))
    }

    pub fn points(&self, lab: &Lab) -> u32 {
        self.rows(lab).filter(|(_, failure)| failure.is_none()).map(|(check, _)| check.points).sum()
    }
}

/// `text` without control characters, which a terminal would obey.
pub fn printable(text: &str) -> String {
    text.chars().filter(|&letter| letter == '\n' || !letter.is_control()).collect()
}
