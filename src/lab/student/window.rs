//! The window of a kit: a level or a failed check, moved by the student's code, with the lab's checklist.

use std::fs;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::LevelChoice;
use crate::lab::kit::Kit;
use crate::lab::kit::dispatch::Dispatch;
use crate::lab::kit::ghosts::Ghosts;
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::{Failure, Report};
use crate::lab::{Check, Code, KIT_SEED, Lab, LabError};
use crate::level::{Level, Overrides};
use crate::view::{self, Checklist, Demonstration, Options, Progress, Task};

/// How often the checklist looks at the disk.
const REFRESH: Duration = Duration::from_millis(400);

pub fn play(kit: &Kit, lab: &'static Lab, code: Code, stamp: &str, choice: &LevelChoice) -> Result<(), LabError> {
    let path = choice.level.clone().unwrap_or_else(|| kit.root.join(format!("scenes/{}.toml", lab.name())));
    let overrides = Overrides { controller: Some(lab.controller), ..choice.overrides() };
    let level = Level::load(&path, &overrides).map_err(|error| LabError::Window(error.to_string()))?;

    let report = kit.load_state::<Report>(&lab.name());
    let rows = report.iter().flat_map(|report| report.rows(lab));
    let fatal = rows.filter(|(_, failure)| failure.is_some_and(Failure::is_fatal));
    let student = Student::new(code, fatal.filter_map(|(check, _)| check.function).collect());
    let placeholders = lab.window_placeholders();
    let _installed =
        Dispatch { student: Arc::clone(&student), student_functions: lab.functions(), placeholders }.install();

    let options = Options { path: Some(path), overrides, method: student.clone(), ..Options::default() };
    open(level, options, ChecklistSource { kit, lab, stamp, student: Some(student) })
}

/// Shows one variation of a check, under a seed, up to the tick at which it fails.
pub fn show(
    kit: &Kit,
    lab: &'static Lab,
    code: Code,
    stamp: &str,
    which: (&Check, u64, usize),
) -> Result<(), LabError> {
    let (check, seed, variation) = which;
    let (Some(replay), Some(failure)) = lab.try_variation(check, code, seed, variation) else {
        return Err(LabError::Window("the check passed this time, so your code does not always do the same".into()));
    };
    let _installed = replay.dispatch.install();
    let ghosts = fs::read(kit.root.join(Ghosts::file(lab))).ok().filter(|_| seed == KIT_SEED);
    let ghosts = ghosts.and_then(|bytes| serde_json::from_slice::<Ghosts>(&bytes).ok());
    let demonstration = Demonstration {
        commands: replay.commands,
        ghost: ghosts.and_then(|ghosts| ghosts.path(check.id, variation)).unwrap_or_default(),
        ghost_size: replay.subject.map(|subject| subject.size),
        ghost_waist: replay.right_waist,
        bypasses_controller: replay.bypasses_controller,
        caption: format!("{}\n{failure}", check.title),
        ..Demonstration::default()
    };
    let overrides = Overrides { controller: Some(lab.controller), ..Overrides::default() };
    let options =
        Options { overrides, method: replay.method, demonstration: Some(demonstration), ..Options::default() };
    open(replay.level, options, ChecklistSource { kit, lab, stamp, student: None })
}

fn open<'a>(level: Level, options: Options<'a>, source: ChecklistSource<'a>) -> Result<(), LabError> {
    if !view::has_display() {
        let advice = "`cargo lab check` and `cargo lab hint` need none";
        return Err(LabError::Window(format!("cannot open a window, as there is no display. {advice}")));
    }
    let (mut checklist, mut made) = (source.checklist(), Instant::now());
    let refreshed = move || {
        if made.elapsed() > REFRESH {
            checklist = source.checklist();
            made = Instant::now();
        }
        checklist.clone()
    };
    let options = Options { checklist: Some(Box::new(refreshed)), is_restricted: true, ..options };
    view::open(level, options).map_err(|error| LabError::Window(error.to_string()))
}

/// What the checklist is made from.
struct ChecklistSource<'a> {
    kit: &'a Kit,
    lab: &'static Lab,
    /// The version of the student's file that this window runs.
    stamp: &'a str,
    /// `None` while a check is shown, which has a caption of its own.
    student: Option<Arc<Student>>,
}

impl ChecklistSource<'_> {
    fn checklist(&self) -> Checklist {
        let on_disk = self.kit.stamp(self.lab).unwrap_or_default();
        let report = self.kit.load_state::<Report>(&self.lab.name()).filter(|report| report.stamp == on_disk);
        let is_current = on_disk == self.stamp;

        let mut groups: Vec<_> = self.lab.checks.iter().map(|check| check.function).collect();
        groups.dedup();
        let task = |function: Option<&str>| {
            let failure = report.as_ref().map(|report| {
                report.rows(self.lab).filter(|(check, _)| check.function == function).find_map(|(_, failure)| failure)
            });
            let progress = match failure {
                None => Progress::Unchecked,
                Some(None) => Progress::Passed,
                Some(Some(failure)) if failure.is_to_do() => Progress::ToDo,
                Some(Some(_)) => Progress::Failed,
            };
            Task { name: function.unwrap_or("all together").to_owned(), progress }
        };
        let advice = match &report {
            Some(report) if is_current => self.advice(report),
            _ => "Your file has changed. To see the change here, close the window and start it again.".to_owned(),
        };
        Checklist { title: self.lab.heading(), tasks: groups.into_iter().map(task).collect(), advice }
    }

    fn advice(&self, report: &Report) -> String {
        let Some(student) = &self.student else { return String::new() };
        let live = self.lab.functions().into_iter().filter_map(|it| student.fault_of(it)).find(|it| !it.is_to_do());
        let fatal = report.failures.iter().flatten().find(|failure| failure.is_fatal());
        match (live, fatal, report.first_failure(self.lab)) {
            (Some(fault), ..) => format!("{fault}\nThe window goes on without that answer."),
            (_, Some(failure), _) => format!("{failure}\nThe window goes on without it."),
            (.., Some((_, failure))) if failure.is_to_do() => format!("Next: {failure}"),
            (.., Some((check, _))) => {
                format!("Not yet: {}.\n`cargo lab check {}` says what happened.", check.title, self.lab.number)
            }
            (.., None) => "Every check passes.".to_owned(),
        }
    }
}
