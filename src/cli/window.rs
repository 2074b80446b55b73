//! The commands' way into `view`, which not every build has.

use std::ops::ControlFlow;
use std::path::Path;
use std::process::ExitCode;

use parry3d::math::Vec3;

use super::output::{Trace, cannot_write, check_replaceable};
use super::{Error, arguments};
use crate::level::Level;
use crate::sim::{Frame, Simulation};
use crate::view::{self, Look, Options};

pub fn open(level: Level, arguments: &arguments::Play) -> Result<ExitCode, Error> {
    let mut trace = arguments.ticking.trace.as_deref().map(Trace::create).transpose()?;
    let mut traced = Ok(());
    let on_frame = |frames: &[Frame]| {
        if let Some(trace) = &mut trace {
            traced = frames.iter().try_for_each(|frame| trace.write(frame)).and_then(|()| trace.flush());
        }
        if traced.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let options = Options {
        rate: arguments.ticking.hz,
        path: arguments.level.clone().filter(|path| path.is_file()),
        overrides: arguments.loading.overrides(),
        on_frame: Box::new(on_frame),
        ..Options::default()
    };
    view::open(level, options)?;
    traced.map(|()| ExitCode::SUCCESS)
}

/// Refuses a screenshot that could not be saved, before any time is spent on it.
pub fn check_screenshot_path(path: &Path) -> Result<(), Error> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(Error::Other(format!("{}: a screenshot is a PNG file. End its name in .png", path.display())));
    }
    check_replaceable(path, view::SCREENSHOT_SIGNATURE.as_bytes(), "screenshot")
}

pub fn save_screenshot(path: &Path, level: &Level, simulation: &Simulation, look: Option<Vec3>) -> Result<(), Error> {
    let look = look.map(|look| Look { yaw: look.x, pitch: look.y, distance: look.z });
    std::fs::write(path, view::screenshot(level, simulation, look)?).map_err(|cause| cannot_write(path, &cause))
}
