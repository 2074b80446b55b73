//! `surefoot completions`: a script that lets a shell complete commands and flags.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use super::Error;
use super::arguments::Arguments;

pub const EXAMPLES: &str = "Examples, each a line for the shell's start-up file:
  source <(surefoot completions bash)
  source <(surefoot completions zsh)
  surefoot completions fish | source
  surefoot completions powershell | Out-String | Invoke-Expression";

pub fn completions(shell: Shell) -> Result<ExitCode, Error> {
    // Into memory first, because `generate` panics when it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "surefoot", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
