//! Arguments in, text out: the `surefoot` command.

mod arguments;
mod audit;
mod completions;
mod course;
mod inspect;
mod lab;
mod output;
mod play;
mod progress;
mod replay;
mod run;
mod schema;
mod summary;
mod trace;
#[cfg(feature = "view")]
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Subcommand};

/// Why a command stopped. All of these exit with status 2.
#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Load(#[from] crate::level::LoadError),
    #[error(transparent)]
    Audit(#[from] crate::check::audit::AuditError),
    #[error(transparent)]
    Course(#[from] crate::check::CourseError),
    #[error(transparent)]
    Lab(#[from] crate::lab::LabError),
    #[error(transparent)]
    Sim(#[from] crate::sim::SimError),
    #[cfg(feature = "view")]
    #[error(transparent)]
    View(#[from] crate::view::ViewError),
    #[error(transparent)]
    Record(#[from] crate::sim::record::RecordError),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// The message has the file, the cause and the remedy.
    #[error("{0}")]
    Other(String),
}

impl Error {
    fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match arguments.subcommand.unwrap_or(Subcommand::Play(arguments.play)) {
        Subcommand::Play(arguments) => play::play(&arguments),
        Subcommand::Run(arguments) => run::run(&arguments),
        Subcommand::Replay(arguments) => replay::replay(&arguments),
        Subcommand::Inspect(arguments) => inspect::inspect(&arguments),
        Subcommand::Audit(arguments) => audit::audit(&arguments),
        Subcommand::Lab(command) => lab::lab(&command),
        Subcommand::Schema => schema::schema(),
        Subcommand::Completions { shell } => completions::completions(shell),
        Subcommand::Course(arguments) => course::course(&arguments),
    };
    match result {
        Ok(status) => status,
        // Whoever was reading has seen enough, as with `| head`.
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            tell(format_args!("error: {error}"));
            ExitCode::from(2)
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
