//! What came of a lab's checks.

use serde::{Deserialize, Serialize};

use super::{Check, Lab};

/// How the name of a mistake starts when the function is not written yet. The function's name follows.
pub const TO_DO: &str = "write-";

/// Mistakes that end the whole process, so that no guard can catch them.
pub const HANG: &str = "hang";
pub const OVERFLOW: &str = "stack-overflow";
pub const MEMORY: &str = "out-of-memory";
pub const CRASH: &str = "crash";

/// Why a check did not pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// The name of its hints.
    pub mistake: String,
    /// What happened, in the world's terms.
    pub text: String,
    /// The variation in which it happened.
    pub variation: usize,
    /// The last lines that the student's code printed.
    pub printed: String,
}

impl Failure {
    pub fn new(mistake: &str, text: String) -> Self {
        Self { mistake: mistake.to_owned(), text, variation: 0, printed: String::new() }
    }

    pub fn is_to_do(&self) -> bool {
        self.mistake.starts_with(TO_DO)
    }

    /// Whether the window would show nothing amiss. A check that goes on to direct questions says that its scene went well.
    pub fn is_unseen(&self) -> bool {
        self.text.contains(" went well")
    }

    pub fn is_fatal(&self) -> bool {
        [HANG, OVERFLOW, MEMORY, CRASH].contains(&self.mistake.as_str())
    }
}

/// The results of one run of a lab's checks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    /// Which version of the student's file was checked.
    pub stamp: String,
    /// One for each check, in order. `None` is a pass.
    pub failures: Vec<Option<Failure>>,
}

impl Report {
    pub fn rows<'a>(&'a self, lab: &Lab) -> impl Iterator<Item = (&'static Check, Option<&'a Failure>)> + use<'a> {
        lab.checks.iter().zip(self.failures.iter().map(Option::as_ref))
    }

    pub fn first_failure(&self, lab: &Lab) -> Option<(&'static Check, &Failure)> {
        self.rows(lab).find_map(|(check, failure)| Some((check, failure?)))
    }

    pub fn points(&self, lab: &Lab) -> u32 {
        self.rows(lab).filter(|(_, failure)| failure.is_none()).map(|(check, _)| check.points).sum()
    }
}

/// `text` without the characters that would steer a terminal.
pub fn printable(text: &str) -> String {
    text.chars().filter(|&letter| letter == '\n' || !letter.is_control()).collect()
}
