//! `surefoot play`: the window, or the tour where there is no display.

use std::process::ExitCode;

use super::{Error, arguments, run, tell};
use crate::level::Level;

pub fn play(arguments: &arguments::Play) -> Result<ExitCode, Error> {
    if let Some(path) = &arguments.level {
        return Err(Error::Other(format!("{}: no display. Use `surefoot run`", path.display())));
    }
    tell("There is no display, so here is a scripted tour of the playground.");
    run::play_script(&Level::playground(&arguments.loading.overrides())?, &arguments.ticking, None)?;
    Ok(ExitCode::SUCCESS)
}
