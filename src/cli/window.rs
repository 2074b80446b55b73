//! The commands' calls into `view`, a feature that not every build has.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use parry3d::math::Vec3;

use super::host::Server;
use super::output::{OutputKind, cannot_write, check_replaceable};
use super::trace::Trace;
use super::{Error, arguments};
use crate::level::Level;
use crate::net::Client;
use crate::sim::record::{self, Recording};
use crate::sim::{Frame, Simulation};
use crate::view::{self, Look, Options, ViewError};

pub fn open(level: Level, arguments: &arguments::Play) -> Result<ExitCode, Error> {
    let options = Options {
        rate: arguments.ticking.hz,
        path: arguments.level.clone().filter(|path| path.is_file()),
        overrides: arguments.loading.overrides(),
        record: arguments.ticking.record_path()?.map(Path::to_owned),
        ..Options::default()
    };
    open_traced(level, options, arguments.ticking.trace.as_deref())
}

pub fn replay(recording: Recording, arguments: &arguments::Replay) -> Result<ExitCode, Error> {
    let (level, rate, shown) = view::read_recording(recording)?;
    open_traced(level, Options { rate, demonstration: Some(shown), ..Options::default() }, arguments.trace.as_deref())
}

/// Plays in the game of a `client` that the host has let in.
pub fn join(client: Client, arguments: &super::join::Arguments) -> Result<ExitCode, Error> {
    let options = Options { client: Some(client), ..Options::default() };
    open_traced(view::backdrop()?, options, arguments.trace.as_deref()).map_err(|error| match error {
        Error::View(ViewError::Join(error)) => arguments.failed(error),
        other => other,
    })
}

/// Runs `server` on a thread of its own, so that a slow picture holds up nobody else, and plays in its game.
pub fn host(server: Server, client: Client, level: Level, arguments: &arguments::Play) -> Result<ExitCode, Error> {
    let server = Mutex::new(server);
    let lock = || server.lock().unwrap_or_else(PoisonError::into_inner);
    std::thread::scope(|scope| {
        let thread = scope.spawn(|| super::host::run(|elapsed| lock().update(elapsed)));
        let options = Options {
            path: arguments.level.clone().filter(|path| path.is_file()),
            overrides: arguments.loading.overrides(),
            client: Some(client),
            remembers_settings: true,
            on_reload: Some(Box::new(|level| lock().reload(level))),
            on_frame: Box::new(
                |_| if thread.is_finished() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) },
            ),
            ..Options::default()
        };
        // The scope waits for the thread, so that must stop even if the window panics.
        let shown = panic::catch_unwind(AssertUnwindSafe(|| view::open(level, options)));
        lock().stop();
        let served = thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        shown.unwrap_or_else(|cause| panic::resume_unwind(cause))?;
        served.map(|()| ExitCode::SUCCESS)
    })
}

fn open_traced(level: Level, options: Options, trace: Option<&Path>) -> Result<ExitCode, Error> {
    let mut trace = trace.map(|path| Trace::create(path, options.record.is_some())).transpose()?;
    let mut traced = Ok(());
    let on_frame = |frames: &[Frame]| {
        if let Some(trace) = &mut trace {
            traced = frames.iter().try_for_each(|frame| trace.write(frame)).and_then(|()| trace.flush());
        }
        if traced.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    view::open(level, Options { on_frame: Box::new(on_frame), remembers_settings: true, ..options })?;
    traced.map(|()| ExitCode::SUCCESS)
}

/// Refuses a screenshot that could not be saved, before any time is spent on it.
pub fn check_screenshot_path(path: &Path) -> Result<(), Error> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(Error::ScreenshotExtension(path.into()));
    }
    check_replaceable(path, OutputKind::Screenshot)
}

pub fn save_screenshot(path: &Path, level: &Level, simulation: &Simulation, look: Option<Vec3>) -> Result<(), Error> {
    let look = look.map(|look| Look::new(look.x, look.y, look.z));
    record::replace(path, &view::screenshot(level, simulation, look)?).map_err(|cause| cannot_write(path, cause))
}
