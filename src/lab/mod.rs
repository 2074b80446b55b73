//! The teaching kit: stubs, checks, hints and grading. `docs/kit.md` says how the parts fit together.
//!
//! All of this but `make` is also compiled into every kit, whose small programs are the reason that it is public.

#[cfg(all(test, feature = "cli"))]
mod bank;
pub(crate) mod carry;
mod cast;
mod code;
mod compile;
mod dice;
mod error;
mod examine;
mod ghosts;
pub mod grade;
mod guard;
mod hints;
mod kit;
#[cfg(feature = "cli")]
pub(crate) mod make;
mod report;
pub(crate) mod rules;
pub mod runner;
pub(crate) mod saddle;
mod scenery;
pub(crate) mod seating;
pub(crate) mod slide;
pub mod student;
mod transcript;
mod trial;
mod walk;
#[cfg(feature = "view")]
mod window;

pub use code::Code;
pub use error::LabError;
use report::Failure;
use trial::Trial;

use crate::level::ControllerKind;

/// Every lab, in the order of the course.
const LABS: &[Lab] = &[walk::LAB, slide::LAB, carry::LAB, saddle::LAB, seating::LAB, rules::LAB];

/// The seed of the variations that students see.
const KIT_SEED: u64 = 1;

/// One lab of the course.
struct Lab {
    number: usize,
    title: &'static str,
    /// The module that students write, which is also its field in [`Code`].
    module: &'static str,
    /// The module that holds it, whose public names it may use through `super`.
    parent: &'static str,
    /// What moves every walker in its window.
    controller: ControllerKind,
    /// Changes the makeshifts to what its window shows while a function is unwritten: the problem that it solves.
    unwritten: fn(&mut Code),
    /// In the order in which students should pass them.
    checks: &'static [Check],
    /// The text of its `hints.toml`.
    hints: &'static str,
}

/// One rule that students' code must keep.
struct Check {
    /// Its name in files and in the columns of a table of marks.
    id: &'static str,
    title: &'static str,
    /// The one function that it calls, or `None` if it calls them all.
    function: Option<&'static str>,
    points: u32,
    /// Plays one variation of its scene.
    play: fn(&mut Trial) -> Result<(), Failure>,
}

/// A lab's table of checks: on each line the id, the function, the points, how it is played, and the title.
macro_rules! checks {
    ($($id:literal, $function:expr, $points:literal, $play:path, $title:literal;)*) => {
        &[$(crate::lab::Check { id: $id, title: $title, function: $function, points: $points, play: $play }),*]
    };
}
use checks;

impl Lab {
    fn numbered(number: usize) -> Result<&'static Self, LabError> {
        LABS.iter().find(|lab| lab.number == number).ok_or(LabError::NoSuchLab { number, last: LABS.len() })
    }

    /// The name of its program in a kit, and of its folder, scene and handout there.
    fn name(&self) -> String {
        format!("lab{}", self.number)
    }

    /// The file that students write, from the root of a kit.
    fn file(&self) -> String {
        format!("src/{}/{}.rs", self.name(), self.module)
    }

    /// The same file among the crate's own sources.
    fn source_file(&self) -> String {
        format!("src/{}/{}.rs", self.parent.replace("::", "/"), self.module)
    }

    fn heading(&self) -> String {
        format!("Lab {}: {}", self.number, self.title)
    }

    fn functions(&self) -> Vec<&'static str> {
        let mut functions: Vec<_> = self.checks.iter().filter_map(|check| check.function).collect();
        functions.dedup();
        functions
    }

    fn points(&self) -> u32 {
        self.checks.iter().map(|check| check.points).sum()
    }
}
