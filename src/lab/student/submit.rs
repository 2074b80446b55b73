//! `cargo lab submit`: one zip to hand in, which the grader's own reader has read back.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use console::style;

use super::print::indented;
use super::summary::Standing;
use crate::lab::grading::{Reader, SUBMISSION_STEM, Submission};
use crate::lab::kit::compile::{Errors, encoding_error};
use crate::lab::kit::report::printable;
use crate::lab::kit::{CONFIG_FILE, Kit, answers, archive};
use crate::lab::{LABS, Lab, LabError};
use crate::level::text;

/// The contents of files, by their paths from the root of the kit.
type Files = Vec<(String, Vec<u8>)>;

pub fn submit(kit: &Kit, lab: Option<usize>, out: Option<&Path>) -> Result<ExitCode, LabError> {
    let labs = lab.map(Lab::numbered).transpose()?.map_or(LABS, std::slice::from_ref);
    let path = out.map_or_else(|| Ok(unused_name(&kit.root)), checked_name)?;
    let files = read_files(kit, labs)?;
    let zip = archive::zipped(files.iter().map(|(name, bytes)| (name, bytes)))?;
    let submission = read_back(kit, labs, &files, &zip)?;
    let standings = labs.iter().map(|lab| Ok((lab, Standing::of(kit, lab, Errors::Kept)?)));
    let standings: Vec<_> = standings.collect::<Result<_, LabError>>()?;
    if read_files(kit, labs)? != files {
        return Err(LabError::file(&kit.root, "a file changed while it was checked", "Run `cargo lab submit` again"));
    }
    archive::write_new(&path, &zip)?;

    let mut out = io::stdout().lock();
    let names: Vec<_> = files.iter().map(|(name, _)| name.as_str()).collect();
    writeln!(out, "\nThe zip holds:\n{}\n", indented(&names.join(", ")))?;
    for (lab, standing) in &standings {
        let (state, points) = (standing.word(lab), standing.points(lab));
        let answered = if submission.answer(lab).is_some() { "   question answered" } else { "" };
        writeln!(out, "  {:<28} {state:<17} {points:>3} of {} points{answered}", lab.heading(), lab.points())?;
    }
    let points: u32 = standings.iter().map(|(lab, standing)| standing.points(lab)).sum();
    writeln!(out, "\n{points} of {} points.", labs.iter().map(Lab::points).sum::<u32>())?;
    if !submission.team.is_empty() {
        writeln!(out, "The marks go to: {}.", printable(&submission.team.join("; ")))?;
    }
    for warning in warnings(kit, &standings, &submission) {
        writeln!(out, "\n{}\n{}", style("Warning:").yellow().bold(), indented(&warning))?;
    }
    writeln!(out, "\nWrote {}. Nothing is sent: upload that file as your instructor asks.", path.display())?;
    Ok(ExitCode::SUCCESS)
}

fn checked_name(path: &Path) -> Result<PathBuf, LabError> {
    if path.symlink_metadata().is_ok() {
        Err(LabError::exists(path))
    } else if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        Err(LabError::file(path, "the grader would not take this for a zip", "End its name in .zip"))
    } else {
        Ok(path.to_owned())
    }
}

/// A name in `folder` with a higher number than any earlier zip there, so that the number says which is the latest.
fn unused_name(folder: &Path) -> PathBuf {
    let number = |entry: fs::DirEntry| match entry.file_name().to_str()?.strip_prefix(SUBMISSION_STEM)? {
        ".zip" => Some(1),
        rest => rest.strip_prefix('-')?.strip_suffix(".zip")?.parse::<u32>().ok(),
    };
    match fs::read_dir(folder).into_iter().flatten().flatten().filter_map(number).max() {
        Some(last) => folder.join(format!("{SUBMISSION_STEM}-{}.zip", u64::from(last) + 1)),
        None => folder.join(format!("{SUBMISSION_STEM}.zip")),
    }
}

fn read_files(kit: &Kit, labs: &[Lab]) -> Result<Files, LabError> {
    let names = [CONFIG_FILE.to_owned()].into_iter().chain(labs.iter().map(Lab::file));
    let mut files = Files::new();
    for name in names.chain(labs.iter().map(answers::file)) {
        let path = kit.root.join(&name);
        match fs::read(&path) {
            Ok(bytes) => files.push((name, bytes)),
            Err(cause) if cause.kind() == ErrorKind::NotFound => {}
            Err(cause) => return Err(LabError::file(&path, cause, "Make it a file that you may read")),
        }
    }
    Ok(files)
}

/// `zip` as the grader sees it. It is an error if the grader would not find each lab's file as it is in `files`.
fn read_back(kit: &Kit, labs: &[Lab], files: &Files, zip: &[u8]) -> Result<Submission, LabError> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join(format!("{SUBMISSION_STEM}.zip"));
    fs::write(&path, zip)?;
    let submission = Reader::of(kit)?.one(&path);
    for lab in labs {
        let Some((name, bytes)) = files.iter().find(|(name, _)| *name == lab.file()) else { continue };
        let cause = match submission.source(lab) {
            Ok(source) if source == text::decode(bytes) => continue,
            Ok(_) => "the grader would read something else".to_owned(),
            Err(reason) => format!("the grader would refuse it: {reason}"),
        };
        return Err(LabError::file(&kit.root.join(name), cause, "No zip was written. Mend the file, and try again"));
    }
    Ok(submission)
}

fn warnings(kit: &Kit, standings: &[(&Lab, Standing)], submission: &Submission) -> Vec<String> {
    let mut warnings = Vec::new();
    if submission.team.is_empty() {
        warnings.push(format!("The team is empty. Put your names in {CONFIG_FILE}, and submit again."));
    }
    if standings.iter().all(|(_, standing)| matches!(standing, Standing::NotStarted)) {
        warnings.push("The zip holds no code of yours. Is this the right folder, and are your files saved?".to_owned());
    }
    let mut unanswered = Vec::new();
    for (lab, standing) in standings {
        let (file, number) = (lab.file(), lab.number);
        match standing {
            Standing::NotStarted => continue,
            Standing::Missing => {
                warnings.push(format!("{file} is missing. `cargo lab reset {number}` writes a new one."));
                continue;
            }
            Standing::DoesNotCompile if encoding_error(kit, lab).is_some() => warnings.push(format!(
                "{file} is not in UTF-8, so it was not checked here. The grader reads it all the same. To see your \
                 points, save it as UTF-8."
            )),
            Standing::DoesNotCompile => {
                warnings.push(format!("{file} does not compile, so it gets 0. `cargo lab check {number}` says why."));
            }
            Standing::Checked(_) => {}
        }
        if submission.answer(lab).is_none() {
            unanswered.push(answers::file(lab));
        }
    }
    if !unanswered.is_empty() {
        warnings.push(format!("The closing question is not answered in {}.", unanswered.join(", ")));
    }
    warnings
}
