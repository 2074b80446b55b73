//! What the audit prints: text for people, or JSON.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::Arguments;
use crate::check::audit::{Audit, Comparison, Entry, Finding, place};

/// The version of what `--json` prints. Keys are added to it, and none is changed.
const FORMAT: u32 = 1;

/// A fraction from this up is printed as 100%.
const FULL_COVERAGE: f64 = 0.995;

/// The files that an audit wrote.
#[derive(Default)]
pub struct Files {
    pub map: PathBuf,
    pub page: PathBuf,
    /// In the order of the findings.
    pub recordings: Vec<Option<PathBuf>>,
}

pub struct Report<'a> {
    pub audit: &'a Audit,
    pub arguments: &'a Arguments,
    pub comparison: Comparison,
    /// How many findings `--accept-new` has added to the file.
    pub added: usize,
    pub files: Files,
}

/// `sentence` with a capital and a full stop.
pub fn in_full(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

impl Report<'_> {
    /// The indices of the findings, with those that are accepted last.
    pub fn new_first(&self) -> Vec<usize> {
        let mut indices = Vec::from_iter(0..self.audit.findings.len());
        indices.sort_by_key(|&index| self.comparison.accepted[index].is_some());
        indices
    }

    /// How much the bots walked.
    pub fn coverage(&self) -> String {
        let coverage = &self.audit.coverage;
        let rest = match coverage.complete {
            false => ". They stopped at the limit of --spots, with ground still ahead",
            true if coverage.share < FULL_COVERAGE => ". They found no way to the rest",
            true => "",
        };
        format!(
            "bots with the {} controller walked {:.0} m², {:.0}% of the ground that has room to stand{rest}",
            self.audit.controller(),
            coverage.walked_area,
            coverage.share * 100.0,
        )
    }

    /// How many findings there are.
    pub fn verdict(&self) -> String {
        let (new, all) = (self.comparison.count_new(), self.audit.findings.len());
        let count = if new == 0 { "No".into() } else { new.to_string() };
        let noun = if new == 1 { "finding" } else { "findings" };
        match self.arguments.accepted {
            Some(_) if all > 0 => format!("{count} new {noun}, and {} accepted", all - new),
            _ => format!("{count} {noun}"),
        }
    }

    /// A sentence for each accepted finding that was not found again.
    pub fn gone(&self) -> impl Iterator<Item = String> {
        let file = self.arguments.accepted.clone().unwrap_or_default();
        let fate = if self.audit.coverage.complete {
            "has gone. Its entry can be deleted"
        } else {
            "was not found in the part that was walked"
        };
        self.comparison.gone.iter().map(move |Entry { kind, position, line, .. }| {
            format!("{}, line {line}: the accepted {kind} at {} {fate}.", file.display(), place(*position, ","))
        })
    }

    pub fn as_text(&self) -> String {
        let mut lines = vec![format!("{}: {}.", self.arguments.level.display(), self.coverage())];
        for index in self.new_first() {
            let finding = &self.audit.findings[index];
            if self.comparison.accepted[index].is_some() {
                lines.push(format!("{:>3}. (accepted) {finding}.", index + 1));
                continue;
            }
            lines.push(format!("{:>3}. {finding}.", index + 1));
            lines.push(format!("     {}", in_full(&finding.advice.remedy)));
            lines.extend(self.files.recordings[index].iter().map(|path| format!("     {}", path.display())));
        }
        lines.extend(self.gone());
        if let Some(file) = self.arguments.accepted.as_ref().filter(|_| self.added > 0) {
            lines.push(format!("Added {} to {}.", self.added, file.display()));
        }
        let hint = match self.comparison.count_new() {
            0 => "",
            1 => "; `surefoot replay FILE` shows it",
            _ => "; `surefoot replay FILE` shows one",
        };
        lines.push(format!("{}{hint}. The map is {}", self.verdict(), self.files.map.display()));
        lines.push(format!("The report is {}", self.files.page.display()));
        lines.join("\n")
    }

    pub fn as_json(&self) -> Value {
        let Self { audit, arguments, comparison, files, .. } = self;
        let finding = |(index, finding): (usize, &Finding)| {
            json!({
                "number": index + 1,
                "kind": finding.kind,
                "position": finding.at.to_array(),
                "min": finding.bounds.mins.to_array(),
                "max": finding.bounds.maxs.to_array(),
                "count": finding.incidents.count,
                "detail": finding.advice.detail,
                "remedy": finding.advice.remedy,
                "accepted": comparison.accepted[index].is_some(),
                "recording": files.recordings[index].as_ref().map(|path| path.to_string_lossy()),
            })
        };
        let gone = |Entry { kind, position, line, note, .. }: &Entry| json!({ "kind": kind, "position": position.to_array(), "line": line, "note": note });
        json!({
            "format": FORMAT,
            "level": arguments.level.to_string_lossy(),
            "controller": audit.controller().to_string(),
            "hz": arguments.hz.hz(),
            "seed": arguments.seed,
            "ticks": audit.ticks,
            "coverage": audit.coverage,
            "map": files.map.to_string_lossy(),
            "page": files.page.to_string_lossy(),
            "findings": Vec::from_iter(audit.findings.iter().enumerate().map(finding)),
            "gone": Vec::from_iter(comparison.gone.iter().map(gone)),
        })
    }
}
