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
use crate::lab::{self, Check, Code, KIT_SEED, LABS, Lab, LabError};
use crate::level::{ControllerKind, Level, Overrides};
use crate::net::{Conditions, Techniques};
use crate::view::{self, Checklist, Demonstration, Lesson, Options, Progress, Task};

/// How often the checklist looks at the disk.
const REFRESH: Duration = Duration::from_millis(400);

/// The round trip that the lab on the network starts with.
const LAG: Duration = Duration::from_millis(200);

/// The lab whose functions the sweep controller cannot run without.
const SWEEP_LAB: usize = 2;

pub fn play(kit: &Kit, lab: &'static Lab, code: Code, stamp: &str, choice: &LevelChoice) -> Result<(), LabError> {
    let path = choice.level.clone().unwrap_or_else(|| kit.root.join(format!("scenes/{}.toml", lab.name())));
    let overrides = Overrides { controller: Some(lab.controller), ..choice.overrides() };
    let level = Level::load(&path, &overrides).map_err(|error| LabError::Window(error.to_string()))?;

    let report = kit.load_state::<Report>(&lab.name());
    let rows = report.iter().flat_map(|report| report.rows(lab));
    let fatal = rows.filter(|(_, failure)| failure.is_some_and(Failure::is_fatal));
    let student = Student::new(code, fatal.filter_map(|(check, _)| check.function).collect());
    let (placeholders, student_functions) = (lab.window_placeholders(), lab.functions());
    let _installed =
        with_borrowed(Dispatch { student: Arc::clone(&student), student_functions, placeholders }).install();

    let mut lesson = Lesson { racers: racers(lab), ..Lesson::default() };
    lesson.racers.extend(code.borrowed.contains(&SWEEP_LAB).then_some(ControllerKind::Sweep));
    if let lab::Task::Netcode = lab.task {
        let mut rows = report.iter().flat_map(|report| report.rows(lab));
        // Until a correction can be replayed, a prediction is only pulled back all the time.
        let prediction =
            !rows.any(|(check, it)| check.function == Some("inputs_to_replay") && it.is_some_and(Failure::is_to_do));
        let conditions = Conditions { lag: LAG, ..Conditions::default() };
        lesson.practice = Some((conditions, Techniques { prediction, ..Techniques::default() }));
    }
    let (path, lesson) = (Some(path), Some(lesson));
    let options = Options { path, overrides, lesson, method: student.clone(), ..Options::default() };
    open(level, options, ChecklistSource { kit, lab, stamp, student: Some(student) })
}

/// Shows one variation of a check, under a seed, paused at the tick at which it fails.
pub fn show(
    kit: &Kit,
    lab: &'static Lab,
    code: Code,
    stamp: &str,
    which: (&Check, u64, usize),
) -> Result<(), LabError> {
    let (check, seed, variation) = which;
    let (Some(replay), failure) = lab.try_variation(check, code, seed, variation) else {
        return Err(LabError::Window("this check has no scene to show".into()));
    };
    let _installed = with_borrowed(replay.dispatch).install();
    let ghosts = fs::read(kit.root.join(Ghosts::file(lab))).ok().filter(|_| seed == KIT_SEED);
    let ghosts = ghosts.and_then(|bytes| serde_json::from_slice::<Ghosts>(&bytes).ok());
    let racers = racers(lab);
    let demonstration = Demonstration {
        commands: replay.commands,
        pause_at: replay.pause_at.or(failure.is_none().then_some(0)),
        ghost: ghosts.and_then(|ghosts| ghosts.path(check.id, variation)).unwrap_or_default(),
        ghost_label: if racers.is_empty() { "a right answer" } else { "sweep" },
        ghost_size: replay.subject.map(|subject| subject.size),
        ghost_waist: replay.right_waist,
        bypasses_controller: replay.bypasses_controller,
        is_failure: failure.is_some(),
        caption: format!(
            "{}\n{}",
            check.title,
            failure.map_or("This run passes. P plays it.".to_owned(), |it| it.to_string())
        ),
        ..Demonstration::default()
    };
    let options = Options {
        rate: replay.rate,
        overrides: Overrides { controller: Some(lab.controller), ..Overrides::default() },
        method: replay.method,
        demonstration: Some(demonstration),
        lesson: Some(Lesson { racers, ..Lesson::default() }),
        ..Options::default()
    };
    open(replay.level, options, ChecklistSource { kit, lab, stamp, student: None })
}

/// The controllers that race a student's own in any kit.
fn racers(lab: &Lab) -> Vec<ControllerKind> {
    Vec::from_iter((lab.controller == ControllerKind::Custom).then_some(ControllerKind::Rapier))
}

/// `dispatch`, with the student's functions of the finished labs that this program has.
fn with_borrowed(mut dispatch: Dispatch) -> Dispatch {
    let labs = LABS.iter().filter(|lab| dispatch.student.code.borrowed.contains(&lab.number));
    dispatch.student_functions.extend(labs.flat_map(Lab::functions));
    dispatch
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
    let options = Options { checklist: Some(Box::new(refreshed)), remembers_settings: true, ..options };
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
        let report = self.kit.last_report(self.lab);

        let mut groups: Vec<_> = self.lab.checks.iter().map(Check::topic).collect();
        groups.dedup();
        let task = |topic: &str| {
            let failure = report.as_ref().map(|report| {
                report.rows(self.lab).filter(|(check, _)| check.topic() == topic).find_map(|(_, failure)| failure)
            });
            let progress = match failure {
                None => Progress::Unchecked,
                Some(None) => Progress::Passed,
                Some(Some(failure)) if failure.is_to_do() => Progress::ToDo,
                Some(Some(_)) => Progress::Failed,
            };
            Task { name: topic.to_owned(), progress }
        };
        let advice = match &report {
            Some(report) if report.stamp == self.stamp => self.advice(report),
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
