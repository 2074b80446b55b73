//! The class's answers to the closing questions, as one page of text.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use super::submission::Submission;
use crate::lab::kit::report::printable;
use crate::lab::{Lab, LabError};
use crate::level::text;

const TITLE: &str = "# Answers to the closing questions";

/// Adds the answers that the page at `path` lacks to its end. An instructor's own remarks on it therefore stay.
pub fn write(path: &Path, labs: &[&Lab], submissions: &[Submission]) -> Result<(), LabError> {
    let failed = |cause| LabError::unwritable(path, cause);
    let bytes = if path.is_file() { fs::read(path).map_err(failed)? } else { Vec::new() };
    let page = text::decode(&bytes).replace("\r\n", "\n");
    let is_ours = page.starts_with(TITLE) && str::from_utf8(&bytes).is_ok();
    if !bytes.is_empty() && !is_ours {
        let cause = "this file exists and is not a page of answers in UTF-8, so it was left alone";
        return Err(LabError::file(path, cause, "Choose another name, or remove it first"));
    }

    let mut added = if is_ours { String::new() } else { format!("{TITLE}\n") };
    for lab in labs {
        for submission in
            submissions.iter().filter(|submission| submission.source(lab).is_ok() || submission.answer(lab).is_some())
        {
            let team =
                if submission.team.is_empty() { String::new() } else { format!(" ({})", submission.team.join("; ")) };
            let heading = printable(&format!("## Lab {}: {}{team}", lab.number, submission.name)).replace('\n', " ");
            // Indented, so that nothing in an answer passes for a heading.
            let lines = submission.answer(lab).unwrap_or("(no answer)").lines();
            let answer: String = lines.map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect();
            let section = format!("\n{heading}\n\n{answer}");
            if !page.contains(&section) {
                added += &section;
            }
        }
    }
    File::options()
        .append(true)
        .create(true)
        .open(path)
        .and_then(|mut it| it.write_all(added.as_bytes()))
        .map_err(failed)
}
