//! The `main` of a lab's program, which is the only one that holds students' code. It does one job, and ends.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{self, ExitCode};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde::{Deserialize, Serialize};

use super::report::Failure;
use super::{Kit, memory, transcript};
use crate::lab::error::exit;
use crate::lab::student::LevelChoice;
use crate::lab::{Code, Lab, LabError};

/// The variable that holds [`Kit::stamp`] while a lab's program is compiled.
pub(in crate::lab) const STAMP_VARIABLE: &str = "LAB_STAMP";

/// The program's two arguments: print its [`identity`], or do the [`Job`] on its standard input.
pub(in crate::lab) const IDENTIFY: &str = "identify";
pub(in crate::lab) const WORK: &str = "work";

/// The exit status of a check that used more than [`MEMORY_LIMIT`].
pub(in crate::lab) const TOO_MUCH_MEMORY: i32 = 86;

/// The most memory that a check may use, in bytes: low enough for two at once in Gradescope's 768 MB.
pub(super) const MEMORY_LIMIT: u64 = 256 * memory::MIB;

/// A check that still runs after this long has lost the parent process that should have stopped it.
const ORPHANED: Duration = Duration::from_secs(60);

#[derive(Serialize, Deserialize)]
pub(in crate::lab) enum Job {
    Check { check: String, seed: u64, answer_file: PathBuf, token: u64 },
    Play { kit: Kit, level: LevelChoice },
    Show { kit: Kit, check: String, seed: u64, variation: usize },
}

/// What a check writes when it has run to its end.
#[derive(Serialize, Deserialize)]
pub(in crate::lab) struct Answer {
    /// The token of the job, which was read before any student's code ran. It shows that this program wrote the answer.
    pub token: u64,
    pub failure: Option<Failure>,
}

/// Runs the program of lab `number`, which was compiled from the file that `stamp` stands for.
pub fn main(number: usize, code: Code, stamp: Option<&str>) -> ExitCode {
    let stamp = stamp.unwrap_or_default();
    exit(Lab::numbered(number).and_then(|lab| {
        match env::args_os().nth(1).unwrap_or_default().to_str() {
            Some(IDENTIFY) => io::stdout().write_all(&identity(stamp, cfg!(feature = "view")))?,
            Some(WORK) => work(lab, code, stamp, serde_json::from_reader(io::stdin()).map_err(io::Error::from)?)?,
            _ => writeln!(io::stdout(), "This program is started for you, by `cargo run` and `cargo lab check`.")?,
        }
        Ok(ExitCode::SUCCESS)
    }))
}

pub(in crate::lab) fn identity(stamp: &str, has_window: bool) -> Vec<u8> {
    format!("{stamp} {has_window}\n").into_bytes()
}

#[cfg_attr(not(feature = "view"), expect(unused_variables, reason = "only the window needs the stamp"))]
fn work(lab: &'static Lab, code: Code, stamp: &str, job: Job) -> Result<(), LabError> {
    let named = |id: &str| lab.checks.iter().find(|check| check.id == id).ok_or(io::Error::other("no such check"));
    match job {
        Job::Check { check, seed, answer_file, token } => {
            thread::spawn(enforce_limits);
            transcript::begin();
            let failure = lab.first_failure(named(&check)?, code, seed);
            Ok(fs::write(answer_file, serde_json::to_vec(&Answer { token, failure }).map_err(io::Error::from)?)?)
        }
        #[cfg(feature = "view")]
        Job::Play { kit, level } => crate::lab::student::window::play(&kit, lab, code, stamp, &level),
        #[cfg(feature = "view")]
        Job::Show { kit, check, seed, variation } => {
            crate::lab::student::window::show(&kit, lab, code, stamp, (named(&check)?, seed, variation))
        }
        #[cfg(not(feature = "view"))]
        _ => Err(LabError::Window("this program was built without the window".to_owned())),
    }
}

fn enforce_limits() {
    let start = Instant::now();
    while start.elapsed() < ORPHANED {
        if resident_kib().is_some_and(|used| used * 1024 > MEMORY_LIMIT) {
            process::exit(TOO_MUCH_MEMORY);
        }
        thread::sleep(Duration::from_millis(20));
    }
    process::exit(1);
}

/// The memory that this process uses. Only Linux reports it; on other systems only the time is limited.
fn resident_kib() -> Option<u64> {
    memory::kib(&fs::read_to_string("/proc/self/status").ok()?, "VmRSS:")
}
