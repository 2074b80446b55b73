//! A kit's own command line: `cargo lab` and `cargo run`. No student's code is linked into either.

mod hint;
mod print;
mod progress;
mod reset;
mod submit;
mod summary;
mod watch;
#[cfg(feature = "view")]
pub(super) mod window;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{self, ExitCode};

use clap::{Args, Parser};
use parry3d::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::lab::error::exit;
use crate::lab::kit::Kit;
use crate::lab::kit::compile::{Errors, Program, Purpose, compile};
use crate::lab::kit::report::{Failure, Report};
use crate::lab::kit::runner::Job;
use crate::lab::kit::subprocess::{run_check, run_checks};
use crate::lab::{Check, KIT_SEED, Lab, LabError};
use crate::level::{Overrides, Up};

/// Checks your code, and helps when a check fails. `cargo run` opens the window.
#[derive(Parser)]
#[command(name = "cargo lab", bin_name = "cargo lab")]
pub(crate) enum Command {
    /// Run the lab's checks; the exit status is 1 until they all pass
    #[command(after_help = "Example:\n  cargo lab check 1")]
    Check(Which),
    /// Run the checks each time you save
    #[command(after_help = "Example:\n  cargo lab watch")]
    Watch(Which),
    /// Give the next hint for the first check that fails
    #[command(after_help = "Example:\n  cargo lab hint")]
    Hint(WhichCheck),
    /// Play the first check that fails in the window, beside the ghost of a right answer
    #[command(after_help = "Example:\n  cargo lab show 1")]
    Show(WhichCheck),
    /// List the labs, and how far you are with each
    #[command(after_help = "Example:\n  cargo lab list")]
    List,
    /// Check your work, and write one zip to hand in
    #[command(after_help = "Example:\n  cargo lab submit")]
    Submit {
        /// Put only this lab in the zip [default: all of them]
        lab: Option<usize>,
        /// The zip to write. No file is ever overwritten [default: submission.zip, then submission-2.zip]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Start a lab again. Your file is kept under another name
    #[command(after_help = "Example:\n  cargo lab reset 1")]
    Reset {
        /// The lab's number
        lab: usize,
    },
    /// Check every lab that you have started, and print a Markdown table; the exit status is 1 if written code fails
    #[command(after_help = "Example:\n  cargo lab summary")]
    Summary,
}

#[derive(Args)]
pub(crate) struct Which {
    /// The lab's number [default: the first that is not finished]
    lab: Option<usize>,
    /// Play other variations of the checks' scenes
    #[arg(long, value_name = "N", default_value_t = KIT_SEED)]
    seed: u64,
}

#[derive(Args)]
pub(crate) struct WhichCheck {
    #[command(flatten)]
    which: Which,
    /// Take the check of this name, as `cargo lab check` lists it, in place of the first that fails
    #[arg(long, value_name = "NAME")]
    check: Option<String>,
}

/// Opens a level in the window, moved by your code.
#[derive(Parser, Serialize, Deserialize)]
#[command(name = "cargo run --", bin_name = "cargo run --")]
pub(super) struct LevelChoice {
    /// A mesh (.glb, .gltf, .obj, .stl) or a scene (.toml) [default: the lab's own scene]
    pub level: Option<PathBuf>,
    /// The lab's number [default: the first that is not finished]
    #[arg(long, value_name = "N")]
    lab: Option<usize>,
    /// Multiply the mesh's coordinates by this: 0.01 for a file in centimetres
    #[arg(long, value_name = "F", value_parser = finite)]
    scale: Option<f32>,
    /// The axis that points up in the mesh file [default: y]
    #[arg(long, value_parser = ["y", "z"], ignore_case = true)]
    up: Option<String>,
    /// Where the feet start, in metres
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    spawn: Option<[f32; 3]>,
}

impl LevelChoice {
    #[cfg_attr(not(feature = "view"), expect(dead_code, reason = "only the window loads a level"))]
    pub fn overrides(&self) -> Overrides {
        let up = self.up.as_ref().and_then(|axis| axis.parse::<Up>().ok());
        Overrides { scale: self.scale, up, spawn: self.spawn.map(Vec3::from), ..Overrides::default() }
    }
}

fn finite(text: &str) -> Result<f32, &'static str> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or("that is not a number")
}

fn point(text: &str) -> Result<[f32; 3], &'static str> {
    let numbers: Vec<f32> = text.split(',').map(finite).collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| "give three numbers with commas between them")
}

/// Runs `cargo lab`.
pub fn lab() -> ExitCode {
    let current = |which: Which| CurrentLab::open(which.lab, which.seed, Purpose::Checks);
    exit(match Command::parse() {
        Command::Check(which) => current(which).and_then(|current| current.check()),
        Command::Watch(which) => current(which).and_then(|current| watch::watch(&current)),
        Command::Hint(WhichCheck { which, check }) => current(which).and_then(|it| hint::hint(&it, check.as_deref())),
        Command::Show(WhichCheck { which, check }) => current(which).and_then(|it| it.show(check.as_deref())),
        Command::List => Kit::find().and_then(|kit| progress::list(&kit)),
        Command::Submit { lab, out } => Kit::find().and_then(|kit| submit::submit(&kit, lab, out.as_deref())),
        Command::Reset { lab } => Kit::find().and_then(|kit| reset::reset(&kit, Lab::numbered(lab)?)),
        Command::Summary => Kit::find().and_then(|kit| summary::summary(&kit)),
    })
}

/// Runs `cargo run`.
pub fn play() -> ExitCode {
    let level = LevelChoice::parse();
    exit(CurrentLab::open(level.lab, KIT_SEED, Purpose::Window).and_then(|current| current.play(level)))
}

/// Has the kit around the working directory run `command` with its own release of the checks.
#[cfg(feature = "cli")]
pub(crate) fn forward(command: &Command) -> Result<ExitCode, LabError> {
    let kit = Kit::find()?;
    let is_new = matches!(command, Command::Submit { .. } | Command::Reset { .. } | Command::Summary);
    if is_new && kit.config().is_ok_and(|config| config.format == 1) {
        let remedy = "Hand in as its README.md says, or copy your files into a kit from `surefoot lab new`";
        return Err(LabError::file(&kit.root, "this kit is older than that command", remedy));
    }
    let on = |name: &str, Which { lab, seed }: &Which| {
        let arguments = [name.to_owned(), format!("--seed={seed}")];
        arguments.into_iter().chain(lab.map(|number| number.to_string()))
    };
    let named = |check| format!("--check={check}");
    let mut cargo = crate::lab::kit::compile::cargo(&kit);
    cargo.arg("lab");
    match command {
        Command::Check(which) => cargo.args(on("check", which)),
        Command::Watch(which) => cargo.args(on("watch", which)),
        Command::Hint(WhichCheck { which, check }) => cargo.args(on("hint", which)).args(check.iter().map(named)),
        Command::Show(WhichCheck { which, check }) => cargo.args(on("show", which)).args(check.iter().map(named)),
        Command::List => cargo.arg("list"),
        Command::Submit { lab, out } => {
            cargo.arg("submit").args(lab.map(|number| number.to_string()));
            match out {
                // Cargo is started in the kit's root, where a relative path would mean something else.
                Some(out) => cargo.arg("--out").arg(std::path::absolute(out)?),
                None => &mut cargo,
            }
        }
        Command::Reset { lab } => cargo.args(["reset", &lab.to_string()]),
        Command::Summary => cargo.arg("summary"),
    };
    let status = cargo.status().map_err(crate::lab::kit::compile::cannot_start_cargo)?;
    Ok(status.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}

/// The lab that a student is working on.
struct CurrentLab {
    kit: Kit,
    lab: &'static Lab,
    seed: u64,
}

/// What `hint` and `show` are about.
enum Focus {
    DoesNotCompile,
    AllPass,
    Check(&'static Check, Option<Failure>),
}

impl CurrentLab {
    fn open(number: Option<usize>, seed: u64, purpose: Purpose) -> Result<Self, LabError> {
        let kit = Kit::find()?;
        let lab = number.map_or_else(|| progress::current_lab(&kit, purpose), Lab::numbered)?;
        Ok(Self { kit, lab, seed })
    }

    /// Builds the lab and runs its checks. `None` if it does not compile.
    fn run_checks(&self, purpose: Purpose) -> Result<Option<(Program, Report)>, LabError> {
        self.run_checks_with(purpose, Errors::Shown)
    }

    fn run_checks_with(&self, purpose: Purpose, errors: Errors) -> Result<Option<(Program, Report)>, LabError> {
        let Ok(program) = compile(&self.kit, self.lab, purpose, errors)? else { return Ok(None) };
        let report = run_checks(&program, self.lab, self.seed)?;
        self.kit.save_state(&self.lab.name(), &report)?;
        Ok(Some((program, report)))
    }

    /// What to type to run `cargo lab name` on this lab and these variations.
    fn command(&self, name: &str) -> String {
        let seed = if self.seed == KIT_SEED { String::new() } else { format!(" --seed {}", self.seed) };
        format!("cargo lab {name} {}{seed}", self.lab.number)
    }

    fn check(&self) -> Result<ExitCode, LabError> {
        let Some((_, report)) = self.run_checks(Purpose::Checks)? else { return print::does_not_compile(self) };
        print::report(self, &report)?;
        Ok(if report.first_failure(self.lab).is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    /// Runs the checks, and finds the one that is `named`, or else the first that fails.
    fn focus(&self, named: Option<&str>) -> Result<Focus, LabError> {
        let lab = self.lab;
        let known = || Vec::from_iter(lab.checks_and_extras().map(|check| check.id)).join(", ");
        let find =
            |name: &str| lab.check(name).ok_or_else(|| LabError::NoSuchCheck { name: name.to_owned(), known: known() });
        let named = named.map(find).transpose()?;
        let Some((program, report)) = self.run_checks(Purpose::Checks)? else { return Ok(Focus::DoesNotCompile) };
        let mut rows = report.rows(lab).chain(report.extra_rows(lab));
        let row = rows.find(|(check, failure)| named.map_or(failure.is_some(), |named| named.id == check.id));
        Ok(match (row, named) {
            (Some((check, failure)), _) => Focus::Check(check, failure.cloned()),
            // The report has no check beyond full marks until all the others pass.
            (None, Some(check)) => Focus::Check(check, run_check(&program, check, self.seed)?),
            (None, None) => Focus::AllPass,
        })
    }

    /// Brings up to date the results of the labs that this one's window borrows from, and says what it will lack.
    fn check_borrowed_labs(&self) -> Result<(), LabError> {
        for lab in self.lab.borrows() {
            if !progress::is_finished(&self.kit, lab, Purpose::Window)? {
                writeln!(io::stdout(), "{} is not finished, so the ghosts go without its functions.", lab.heading())?;
            }
        }
        Ok(())
    }

    fn play(&self, level: LevelChoice) -> Result<ExitCode, LabError> {
        self.check_borrowed_labs()?;
        let Some((program, _)) = self.run_checks(Purpose::Window)? else { return print::does_not_compile(self) };
        writeln!(io::stdout(), "Opening {}. `cargo run -- --lab N` opens another.", self.lab.heading())?;
        open_window(&program, &Job::Play { kit: self.kit.clone(), level })
    }

    fn show(&self, named: Option<&str>) -> Result<ExitCode, LabError> {
        let (check, failure) = match self.focus(named)? {
            Focus::DoesNotCompile => return print::does_not_compile(self),
            Focus::AllPass => {
                writeln!(
                    io::stdout(),
                    "\nEvery check of lab {} passes, so there is nothing to show.",
                    self.lab.number
                )?;
                return Ok(ExitCode::SUCCESS);
            }
            Focus::Check(check, failure) => (check, failure),
        };
        if let Some(failure) = &failure {
            print::failure(check, failure)?;
        }
        if failure.as_ref().is_some_and(Failure::is_fatal) {
            writeln!(
                io::stdout(),
                "\nThat would stop the window too. `{}` helps to find the cause.",
                self.command("hint")
            )?;
            return Ok(ExitCode::FAILURE);
        }
        writeln!(io::stdout(), "\nOpening the window. Building it takes some minutes the first time.")?;
        self.check_borrowed_labs()?;
        let Ok(program) = compile(&self.kit, self.lab, Purpose::Window, Errors::Shown)? else {
            return print::does_not_compile(self);
        };
        let (kit, check) = (self.kit.clone(), check.id.to_owned());
        open_window(
            &program,
            &Job::Show { kit, check, seed: self.seed, variation: failure.map_or(0, |it| it.variation) },
        )
    }
}

fn open_window(program: &Program, job: &Job) -> Result<ExitCode, LabError> {
    let status = Program::start(process::Command::new(&program.path), job)?.wait()?;
    match status.code() {
        Some(0) => Ok(ExitCode::SUCCESS),
        // The program has printed its own error.
        Some(2) => Ok(ExitCode::from(2)),
        _ => Err(LabError::Window(format!("the window ended early ({status}). `cargo lab check` may say why"))),
    }
}
