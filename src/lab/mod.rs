//! The teaching kit. `docs/kit.md` says how the parts fit together.
//!
//! | Module | Its job |
//! | --- | --- |
//! | `checks` | The checks, in one folder for each lab. |
//! | `kit` | Writes a kit, builds a student's code, and runs checks on that code. |
//! | `student` | The commands that a student types, and a kit's window. |
//! | `grading` | Submissions in, marks out. |
//!
//! All of this but `kit::make` is also compiled into every kit, whose small programs are the reason that it is
//! public. [`Lab`], [`Check`] and [`proof`] are public only for the tests in `labs/bank`.

// The shims in a kit's engine are re-exported from here. With `trig`, a student and a grader get the same cases on any system.
#[cfg_attr(not(test), deny(clippy::disallowed_methods))]
pub(crate) mod checks;
mod error;
pub mod grading;
pub(crate) mod kit;
pub mod student;

use checks::LABS;
pub use error::LabError;
/// The path under which the grader was first released.
pub use grading as grade;
pub use kit::code::Code;
use kit::report::Failure;
use kit::trial::Trial;
pub use kit::{proof, runner};

use crate::level::ControllerKind;

/// The seed of the variations that students see.
const KIT_SEED: u64 = 1;

/// One lab of the course.
pub struct Lab {
    pub number: usize,
    pub title: &'static str,
    task: Task,
    /// The module that students write, which is also its field in [`Code`].
    module: &'static str,
    /// The file of this crate that the students' file is made from.
    source_file: &'static str,
    /// The module whose public names the students' file may use through `super`. Submissions depend on those names.
    imports_from: &'static str,
    /// The path of the module that replaces `source_file` in a kit's engine, if the engine calls that file directly.
    shims: Option<&'static str>,
    /// The controller of every walker in the lab's window.
    controller: ControllerKind,
    /// Changes the placeholders so that, while a function is unwritten, the window shows the problem that it solves.
    unwritten: fn(&mut Code),
    /// In the order in which students should pass them.
    pub checks: &'static [Check],
    /// The text of the lab's `hints.toml`.
    hints: &'static str,
}

/// What kind of thing a lab's students write.
enum Task {
    /// Some pure functions of the engine.
    Functions,
    /// The same, for the network. The window plays through a host, over a slow line.
    Netcode,
    /// A whole controller, which keeps a memory of its own.
    Controller {
        /// Checks that are worth no points. They are run once all the others pass, and feed a leaderboard.
        extras: &'static [Check],
    },
}

/// One rule that students' code must keep.
pub struct Check {
    /// The check's name in files and in the columns of a table of marks.
    pub id: &'static str,
    title: &'static str,
    /// The one function that the check calls, or `None` if it calls them all.
    pub function: Option<&'static str>,
    /// The stage of the handout after which it should pass, in a lab that has one function.
    stage: Option<&'static str>,
    points: u32,
    /// Plays one variation of the check's scene.
    play: fn(&mut Trial) -> Result<(), Failure>,
}

impl Check {
    /// The part of the student's work that it is about.
    fn topic(&self) -> &'static str {
        self.stage.or(self.function).unwrap_or("all together")
    }
}

impl Lab {
    pub fn numbered(number: usize) -> Result<&'static Self, LabError> {
        LABS.iter().find(|lab| lab.number == number).ok_or(LabError::NoSuchLab { number, last: LABS.len() })
    }

    /// The name of the lab's program in a kit, and of its folder, scene and handout there.
    pub fn name(&self) -> String {
        format!("lab{}", self.number)
    }

    /// The file that students write, from the root of a kit.
    fn file(&self) -> String {
        format!("src/{}/{}.rs", self.name(), self.module)
    }

    fn heading(&self) -> String {
        format!("Lab {}: {}", self.number, self.title)
    }

    /// The names of the functions that students write, in order.
    pub fn functions(&self) -> Vec<&'static str> {
        let mut functions: Vec<_> = self.checks.iter().filter_map(|check| check.function).collect();
        functions.dedup();
        functions
    }

    /// What the window calls in place of the functions that are not written yet.
    pub fn window_placeholders(&self) -> Code {
        let mut code = Code::PLACEHOLDER;
        (self.unwritten)(&mut code);
        code
    }

    /// The checks beyond full marks.
    pub fn extras(&self) -> &'static [Check] {
        if let Task::Controller { extras } = self.task { extras } else { &[] }
    }

    /// The labs whose functions the window's ghosts run on. Each is built into this lab's program once it passes.
    fn borrows(&self) -> &'static [Self] {
        if let Task::Controller { .. } = self.task { &LABS[1..3] } else { &[] }
    }

    fn checks_and_extras(&self) -> impl Iterator<Item = &'static Check> + use<> {
        self.checks.iter().chain(self.extras())
    }

    /// The check or the extra that has this `id`.
    fn check(&self, id: &str) -> Option<&'static Check> {
        self.checks_and_extras().find(|check| check.id == id)
    }

    fn points(&self) -> u32 {
        self.checks.iter().map(|check| check.points).sum()
    }
}
