//! Why a level could not be loaded.

use std::path::{Path, PathBuf};

/// A file that cannot be loaded, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}\n  {remedy}", file.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
#[non_exhaustive]
pub struct LoadError {
    /// The file at fault.
    pub file: PathBuf,
    /// The line at fault, counted from 1, if there is one.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
    /// How to put it right.
    pub remedy: String,
}

/// A [`LoadError`] from code that does not know which file it is reading.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub line: Option<usize>,
    pub cause: String,
    pub remedy: String,
}

impl Fault {
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into(), remedy: remedy.into() }
    }

    /// A fault in a mesh file that nobody would mend by hand.
    pub fn damaged(cause: impl Into<String>) -> Self {
        Self::new(cause, "The file is damaged or incomplete: copy or export it again.")
    }

    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub fn in_file(self, file: &Path) -> LoadError {
        LoadError { file: file.to_owned(), line: self.line, cause: self.cause, remedy: self.remedy }
    }
}

/// Text from a file, made fit for a message: short, and with nothing that a terminal would obey.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST: usize = 120;
    let shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    let ellipsis = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("`{shown}{ellipsis}`")
}
