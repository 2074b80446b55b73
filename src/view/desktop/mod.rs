//! The desktop shell: kiss3d's window, the clock, the threads that load levels, and the files.

mod events;
mod film;
mod loader;
mod saving;
mod screen;
mod screenshot;

use std::path::PathBuf;
use std::time::Duration;

use super::app::{App, Config, Start};
use super::game::Game;
use super::render::Output;
use super::shell::{Save, Shell};
use super::ui::Notice;
use super::{OnReload, Options, ViewError};
use crate::level::{Level, Overrides, is_level};
use crate::net::JoinError;
use crate::sim::record::RecordError;
pub use film::{Film, Shot};
use loader::{Loaded, Loader, Source};
use saving::RunningRecording;
use screen::Screen;
pub use screenshot::{Look, SCREENSHOT_SIGNATURE, screenshot};

/// Whether there is a screen to open a window on.
pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(any(windows, target_os = "macos")) {
        !is_set("SSH_CONNECTION")
    } else {
        ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    }
}

/// Opens `level` in a window, and returns when that is closed. Call it on the main thread.
///
/// ```no_run
/// use std::ops::ControlFlow;
///
/// use surefoot::level::{Level, Overrides};
/// use surefoot::view::{self, Options};
///
/// let mut options = Options::default();
/// options.on_frame = Box::new(|frames| {
///     let has_fallen = frames.iter().any(|frame| frame.feet.y < -10.0);
///     if has_fallen { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
/// });
/// view::open(Level::playground(&Overrides::default())?, options)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn open(level: Level, options: Options) -> Result<(), ViewError> {
    let Options { rate, path, overrides, record, mut on_frame, client, on_reload, .. } = options;
    let Options { start_script, keep_quality, method, lesson, checklist, demonstration, .. } = options;

    // A recording or a check is shown in the level that it was made in.
    let game = Game::new(if demonstration.is_some() { level } else { level.for_window() }, rate, &method)?;
    let screen = Screen::open(&title(&game.level))?;
    let recording = record.map(|path| RunningRecording::start(path, &game)).transpose();
    let recording = recording.map_err(|error| ViewError::Record(error.to_string()))?;
    // The other flags were meant only for the level that the window opens with.
    let overrides_for_drops = Overrides { controller: overrides.controller, ..Overrides::default() };
    let mut loader = Loader::new();
    if let Some(path) = path {
        loader.watch(Source { path, overrides }, &game.level.files);
    }

    // The app is declared last so that it is dropped first: closing the window closes the graphics device.
    let mut desktop =
        Desktop { screen, recording, loader, overrides_for_drops, on_reload, level_name: game.level.name.clone() };
    let config = Config { start_script, keep_quality, method, lesson, checklist, demonstration, client };
    let mut app = App::new(game, desktop.screen.gpu(), config);
    let mut last_frame = desktop.now();
    loop {
        let now = desktop.now();
        let seconds = (now - last_frame).as_secs_f32();
        last_frame = now;

        let events = desktop.screen.poll_events();
        desktop.load_levels(&mut app);
        let outcome = app.frame(seconds, &events, &mut desktop);
        desktop.update_title(app.level());
        if on_frame(&outcome.ticks).is_break() || outcome.quit || desktop.screen.close_requested {
            let failure = app.end_of_joined_game().filter(|&end| *end != JoinError::Ended);
            return failure.map_or(Ok(()), |error| Err(ViewError::Join(error.clone())));
        }
    }
}

fn title(level: &Level) -> String {
    format!("surefoot: {}", level.name)
}

struct Desktop<'a> {
    screen: Screen,
    recording: Option<RunningRecording>,
    loader: Loader,
    /// What a level that is dropped on the window is loaded with.
    overrides_for_drops: Overrides,
    on_reload: Option<OnReload<'a>>,
    /// As in the title.
    level_name: String,
}

impl Desktop<'_> {
    fn update_title(&mut self, level: &Level) {
        if self.level_name != level.name {
            self.level_name.clone_from(&level.name);
            self.screen.window.set_title(&title(level));
        }
    }

    /// Starts to load a level that was dropped or saved, and gives the app one that has finished loading.
    fn load_levels(&mut self, app: &mut App) {
        // A model's materials and textures are often dropped along with it.
        let dropped = self.screen.window.dropped_files();
        if let Some(path) = dropped.iter().find(|path| is_level(path)).or(dropped.first()) {
            if app.has_joined() && self.on_reload.is_none() {
                return app.show_notice(Notice::info("Only the host can open another level."));
            }
            self.loader.open(Source { path: path.clone(), overrides: self.overrides_for_drops.clone() });
        }
        if let Some(path) = self.loader.busy_with() {
            app.show_notice(Notice::info(format!("Loading {}…", path.display())));
        }
        let Some(Loaded { source, is_reload, level }) = self.loader.poll() else { return };
        let start = if is_reload { Start::Reloaded } else { Start::Opened };
        let level = match level {
            Ok(level) => level.for_window(),
            Err(error) => return app.show_load_error(error),
        };
        let files = level.files.clone();
        let started = match &mut self.on_reload {
            Some(reload) => reload(&level).map_err(|error| error.to_string()),
            None => app.start_level(level, start, self).map_err(|error| error.to_string()),
        };
        match started {
            Ok(()) => self.loader.watch(source, &files),
            Err(error) => app.show_load_error(error),
        }
    }
}

impl Shell for Desktop<'_> {
    fn now(&self) -> Duration {
        self.screen.age()
    }

    fn ui(&self) -> &egui::Context {
        self.screen.ui()
    }

    fn pointer_is_on_a_panel(&self) -> bool {
        self.screen.pointer_is_on_a_panel()
    }

    fn lay_out(&mut self, events: Vec<egui::Event>, fill: impl FnOnce(&egui::Context)) {
        self.screen.lay_out(events, fill);
    }

    fn present(&mut self, draw: impl FnOnce(Output)) {
        self.screen.present(draw);
    }

    fn save(&mut self, game: &Game, what: Save) -> Result<String, RecordError> {
        match what {
            Save::Recording => saving::save_clip(game),
            Save::Scene => saving::save_scene(game),
        }
    }

    fn record(&mut self, game: &mut Game) -> Result<(), RecordError> {
        let Some(recording) = &mut self.recording else { return Ok(()) };
        recording.update(game).inspect_err(|_| self.recording = None)
    }

    fn restart_recording(&mut self, game: &Game) -> Result<Option<PathBuf>, RecordError> {
        let Some(recording) = &mut self.recording else { return Ok(None) };
        recording.restart(game).map(Some).inspect_err(|_| self.recording = None)
    }
}
