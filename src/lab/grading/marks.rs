//! One submission's marks, as a line of text and in Gradescope's format.

use serde_json::{Value, json};

use super::submission::Submission;
use crate::lab::kit::report::Report;
use crate::lab::{Check, Lab};

pub struct Marks {
    pub submission: Submission,
    /// For each lab, the results of its checks or why they could not be run.
    pub results: Vec<(&'static Lab, Result<Report, String>)>,
    pub seed: u64,
}

impl Marks {
    pub fn score(&self) -> u32 {
        self.lab_scores().sum()
    }

    pub fn lab_scores(&self) -> impl Iterator<Item = u32> {
        self.results.iter().map(|(lab, result)| result.as_ref().map_or(0, |report| report.points(lab)))
    }

    pub fn max_score(&self) -> u32 {
        self.results.iter().map(|(lab, _)| lab.points()).sum()
    }

    /// The points of every check of every lab, in order.
    pub fn points(&self) -> impl Iterator<Item = u32> {
        self.results.iter().flat_map(|(lab, result)| {
            let passed = |index: usize| result.as_ref().is_ok_and(|report| report.failures[index].is_none());
            lab.checks.iter().enumerate().map(move |(index, check)| if passed(index) { check.points } else { 0 })
        })
    }

    /// For each lab that lost marks, its number and where it first lost them.
    pub fn losses(&self) -> impl Iterator<Item = (usize, String)> {
        self.results.iter().filter_map(|(lab, result)| {
            let reason = match result {
                Ok(report) => report.first_failure(lab).map(|(check, it)| format!("{}: {it}", check.id))?,
                Err(reason) => reason.lines().next().unwrap_or_default().to_owned(),
            };
            Some((lab.number, format!("lab {}: {reason}", lab.number)))
        })
    }

    /// The losses, and anything odd about the submission, on one line.
    fn note(&self) -> String {
        let losses = self.losses().map(|(_, loss)| loss);
        losses.chain(self.submission.notes.iter().cloned()).collect::<Vec<_>>().join("; ").replace('\n', " ")
    }

    pub fn summary(&self) -> String {
        let Submission { name, team, .. } = &self.submission;
        let team = if team.is_empty() { String::new() } else { format!(" ({})", team.join("; ")) };
        let line = format!("{:>3}/{}  {name}{team}  {}", self.score(), self.max_score(), self.note());
        line.trim_end().replace('\n', " ")
    }

    pub fn for_gradescope(&self) -> Value {
        let tests = self.results.iter().flat_map(|(lab, result)| {
            lab.checks.iter().enumerate().map(move |(index, check)| test(lab, index, check, result))
        });
        let reasons = self.results.iter().filter_map(|(_, result)| result.as_ref().err());
        let answers = self.results.iter().filter_map(|(lab, _)| {
            let answer = self.submission.answer(lab)?;
            Some(format!("\nThe answer to the closing question of lab {}:\n{answer}", lab.number))
        });
        let output: Vec<String> = self.submission.notes.iter().chain(reasons).cloned().chain(answers).collect();
        json!({
            "score": self.score(),
            "output": output.join("\n"),
            "output_format": "text",
            "test_output_format": "text",
            "tests": tests.collect::<Vec<_>>(),
            "extra_data": { "format": 1, "submission": self.submission.name, "team": self.submission.team },
        })
    }
}

fn test(lab: &Lab, index: usize, check: &Check, result: &Result<Report, String>) -> Value {
    let complaint = match result {
        Ok(report) => report.failures[index].as_ref().map(|failure| {
            let hint = lab.hints_for(&failure.mistake).into_iter().next().unwrap_or_default();
            let lead = if failure.is_to_do() { "to do: " } else { "" };
            format!("{lead}{failure}\nHint: {hint}")
        }),
        Err(reason) => Some(format!("Not run: {}", reason.lines().next().unwrap_or_default())),
    };
    json!({
        "name": format!("{}: {}", lab.title, check.title),
        "number": format!("{}.{:02}", lab.number, index + 1),
        "score": if complaint.is_none() { check.points } else { 0 },
        "max_score": check.points,
        "status": if complaint.is_none() { "passed" } else { "failed" },
        "output": complaint.unwrap_or_default(),
        "visibility": "visible",
    })
}
