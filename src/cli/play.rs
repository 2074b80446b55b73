//! `surefoot play`: the window, or a tour where there can be none.

use std::process::ExitCode;

use super::{Error, arguments, output, run};
use crate::level::Level;

/// Why no window can be opened, when none can.
pub const NO_WINDOW: &str =
    if cfg!(feature = "view") { "there is no display" } else { "this build has no `view` feature" };

pub fn play(arguments: &arguments::Play) -> Result<ExitCode, Error> {
    let level = match &arguments.level {
        Some(path) => arguments.loading.load(path)?,
        None => Level::playground(&arguments.loading.overrides())?,
    };
    #[cfg(feature = "view")]
    if crate::view::has_display() {
        return super::window::open(level, arguments);
    }

    if let Some(path) = &arguments.level {
        let path = path.display();
        return Err(Error::Other(format!(
            "{path}: cannot open a window, as {NO_WINDOW}. Without one, `surefoot run {path}` plays its script, and \
             `--screenshot FILE.png` draws it"
        )));
    }
    let news = format!("No window, as {NO_WINDOW}: here is a scripted tour of the playground instead.");
    output::announce(arguments.ticking.trace.as_deref(), news)?;
    run::play_script(&level, &arguments.ticking, None)?;
    Ok(ExitCode::SUCCESS)
}
