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
    /// How to fix it.
    pub remedy: String,
}

/// A [`LoadError`] from code that does not know which file it is reading.
#[derive(Clone, Debug)]
pub(super) struct ReadError {
    pub line: Option<usize>,
    pub cause: String,
    pub remedy: String,
}

impl ReadError {
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into(), remedy: remedy.into() }
    }

    /// An error in a mesh file that nobody would repair by hand.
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

/// A sentence that offers the known name which `name` is most likely a misspelling of, and a space; or nothing.
pub(super) fn did_you_mean(name: &str, known: &[&str]) -> String {
    /// The least Jaro-Winkler similarity, from 0 to 1, of a name that is suggested.
    const MIN_SIMILARITY: f64 = 0.7;
    // No key is this long, and comparing takes the product of the lengths.
    let name: String = name.chars().take(64).flat_map(char::to_lowercase).collect();
    let scored = known.iter().map(|known| (strsim::jaro_winkler(&name, known), known));
    let nearest = scored.filter(|(score, _)| *score > MIN_SIMILARITY).max_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, name)| format!("Did you mean {}? ", quoted(name))).unwrap_or_default()
}

/// Quotes text from a file for a message: shortened, and with no control characters that a terminal would act on.
pub(super) fn quoted(text: &str) -> String {
    /// The characters kept at each end. The end of a path is the part that matters.
    const KEPT: usize = 60;
    let shown = if text.chars().nth(2 * KEPT).is_some() {
        let start = text.char_indices().nth(KEPT).map_or(0, |(at, _)| at);
        let end = text.char_indices().nth_back(KEPT - 1).map_or(0, |(at, _)| at);
        format!("`{}…{}`", &text[..start], &text[end..])
    } else {
        format!("`{text}`")
    };
    shown.replace(char::is_control, "\u{fffd}")
}

#[cfg(test)]
#[test]
fn quoted_text_keeps_its_ends_and_loses_its_control_characters() {
    let shown = quoted(&format!("\x1b[2J{}/level.obj", "é".repeat(9999)));
    assert!(shown.starts_with("`\u{fffd}[2Jé") && shown.ends_with("é/level.obj`") && shown.len() < 300, "{shown}");
}
