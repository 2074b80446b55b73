//! `surefoot play`: the window, or a tour where there can be none.

use std::process::ExitCode;

use super::error::NO_WINDOW;
use super::{Error, arguments, output, run};

pub fn play(arguments: &arguments::Play) -> Result<ExitCode, Error> {
    let level = arguments.load()?;
    #[cfg(feature = "view")]
    if crate::view::has_display() {
        return super::window::open(level, arguments);
    }

    if let Some(path) = &arguments.level {
        return Err(Error::NoWindowToPlay(path.clone()));
    }
    let notice = format!("No window, as {NO_WINDOW}: here is a scripted tour of the playground instead.");
    output::print_report(arguments.ticking.trace.as_deref(), notice)?;
    run::play_script(&level, &arguments.ticking, None, false)?;
    Ok(ExitCode::SUCCESS)
}
