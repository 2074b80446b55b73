//! Arguments in, text out: the `surefoot` command.

mod arguments;
mod audit;
mod completions;
mod course;
mod error;
mod host;
mod inspect;
mod invitation;
mod join;
mod lab;
mod output;
mod play;
mod progress;
mod replay;
mod run;
mod schema;
mod summary;
mod trace;
mod web;
#[cfg(feature = "view")]
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Subcommand};
use error::Error;

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match arguments.subcommand.unwrap_or(Subcommand::Play(arguments.play)) {
        Subcommand::Play(arguments) => play::play(&arguments),
        Subcommand::Host(arguments) => host::host(&arguments),
        Subcommand::Join(arguments) => join::join(&arguments),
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
        // The reader closed the pipe, as with `| head`.
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            print_to_stderr(format_args!("error: {error}"));
            ExitCode::from(2)
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
fn print_to_stderr(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
