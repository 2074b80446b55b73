//! The desktop shell: the window, the gamepads, the clock, the threads that load levels, and the files.

mod events;
mod film;
mod gamepads;
mod graphics;
mod loader;
mod panels;
mod saving;
mod screen;
mod screenshot;
mod settings_file;
mod watcher;
mod window;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::app::{App, Config, FrameOutcome, Start};
use super::game::Game;
use super::preferences::Store;
use super::render::Output;
use super::shell::{Event, Save, Shell};
use super::ui::{Notice, hud};
use super::{OnReload, Options, ViewError};
use crate::level::{Level, Overrides, is_level};
use crate::net::JoinError;
use crate::sim::record::RecordError;
pub use film::{Film, Shot};
use gamepads::Gamepads;
use graphics::Graphics;
use loader::{Content, Loaded, Loader, Source};
use saving::RunningRecording;
pub use screenshot::{Look, SCREENSHOT_SIGNATURE, screenshot};
use settings_file::SettingsFile;
use window::Window;

/// How often in a row the graphics are started again before the window gives up, and how long it waits before each
/// try. A driver takes a second or two to reset its card.
const RESTARTS: u32 = 5;
const RESTART_PAUSE: Duration = Duration::from_millis(600);

/// Graphics that have worked for this long have recovered, and get all their restarts back.
const RECOVERED: Duration = Duration::from_secs(30);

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
    let Options { start_script, keep_quality, method, lesson, checklist, demonstration, remembers_settings, .. } =
        options;

    // A recording or a check is shown in the level that it was made in.
    let game = Game::new(if demonstration.is_some() { level } else { level.for_window() }, rate, &method)?;
    let window = Window::open(&title(&game.level))?;
    let graphics = Graphics::open(&window.handle)?;
    let recording = record.map(|path| RunningRecording::start(path, &game)).transpose();
    let recording = recording.map_err(|error| ViewError::Record(error.to_string()))?;
    // The other flags were meant only for the level that the window opens with.
    let overrides_for_drops = Overrides { controller: overrides.controller, ..Overrides::default() };
    let mut loader = Loader::default();
    if let Some(path) = path {
        loader.watch(Source { path, overrides }, &game.level.files);
    }

    // The app is declared last so that it is dropped first, before the graphics device.
    let mut desktop = Desktop {
        graphics: Some(graphics),
        restarts: (0, Instant::now()),
        window,
        gamepads: Gamepads::new(),
        opened: Instant::now(),
        recording,
        loader,
        overrides_for_drops,
        on_reload,
        level_name: game.level.name.clone(),
    };
    let store = remembers_settings.then(SettingsFile::of_user).flatten().map(|file| Box::new(file) as Box<dyn Store>);
    let config = Config { start_script, keep_quality, method, lesson, checklist, demonstration, client, store };
    let mut app = App::new(game, panels::gpu(), config);
    let mut last_frame = desktop.now();
    loop {
        let now = desktop.now();
        let seconds = (now - last_frame).as_secs_f32();
        last_frame = now;

        let outcome = desktop.unless_graphics_fail(|desktop| desktop.frame(&mut app, seconds));
        let is_over = outcome.is_some_and(|outcome| on_frame(&outcome.ticks).is_break() || outcome.quit);
        if is_over || desktop.window.close_requested {
            let failure = app.end_of_joined_game().filter(|&end| *end != JoinError::Ended);
            return failure.map_or(Ok(()), |error| Err(ViewError::Join(error.clone())));
        }
        if let Some(cause) = desktop.graphics().failure.get().cloned() {
            desktop.restart_graphics(&mut app, &cause)?;
        }
    }
}

fn title(level: &Level) -> String {
    format!("surefoot: {}", level.name)
}

struct Desktop<'a> {
    /// `None` only within [`Desktop::restart_graphics`]: a window can have one surface at a time.
    graphics: Option<Graphics>,
    /// How often in a row the graphics were started again, and when that last was.
    restarts: (u32, Instant),
    window: Window,
    gamepads: Gamepads,
    opened: Instant,
    recording: Option<RunningRecording>,
    loader: Loader,
    /// What a level that is dropped on the window is loaded with.
    overrides_for_drops: Overrides,
    on_reload: Option<OnReload<'a>>,
    /// As in the title.
    level_name: String,
}

impl Desktop<'_> {
    fn frame(&mut self, app: &mut App, seconds: f32) -> FrameOutcome {
        let mut events = self.window.poll_events();
        events.push(Event::Gamepad(self.gamepads.poll().filter(|_| self.window.has_focus)));
        self.load_levels(app);
        let mut outcome = app.frame(seconds, &events, self);
        if let Some(overrides) = outcome.reopen_with.take() {
            self.loader.open(Source { path: app.level().origin.path.clone(), overrides });
        }
        self.update_title(app.level());
        outcome
    }

    fn graphics(&self) -> &Graphics {
        self.graphics.as_ref().expect("the graphics are open")
    }

    fn graphics_mut(&mut self) -> &mut Graphics {
        self.graphics.as_mut().expect("the graphics are open")
    }

    /// wgpu and egui panic when they fill a buffer on a device that has just been lost. Other panics pass through.
    fn unless_graphics_fail<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let failure = Arc::clone(&self.graphics().failure);
        match panic::catch_unwind(AssertUnwindSafe(|| work(self))) {
            Err(cause) if failure.get().is_none() => panic::resume_unwind(cause),
            done => done.ok(),
        }
    }

    /// Moves the game to a new graphics device. If none can be had, saves the timeline.
    fn restart_graphics(&mut self, app: &mut App, cause: &str) -> Result<(), ViewError> {
        // Whatever closing a broken device does, the timeline must get past it.
        _ = screen::panic_as_error(|| drop(self.graphics.take()));
        let (earlier, last) = self.restarts;
        for count in if last.elapsed() > RECOVERED { 1 } else { earlier + 1 }..=RESTARTS {
            std::thread::sleep(RESTART_PAUSE);
            self.restarts = (count, Instant::now());
            if let Ok(graphics) = Graphics::open(&self.window.handle) {
                self.graphics = Some(graphics);
                self.unless_graphics_fail(|_| app.change_gpu(panels::gpu()));
                app.show_notice(Notice::success(
                    "The graphics failed, and were started again. Nothing was lost.".into(),
                ));
                return Ok(());
            }
        }
        let mut message = format!("the graphics failed, and did not start again: {cause}\nCheck the graphics driver.");
        match app.game_worth_saving().map(|game| saving::save_recording(game, Save::WholeRecording)) {
            Some(Ok(saved)) => message += &format!("\nThe timeline is not lost. {saved}"),
            Some(Err(error)) => message += &format!("\nThe timeline was not saved: {error}"),
            None => {}
        }
        Err(ViewError::GraphicsLost(message))
    }

    fn update_title(&mut self, level: &Level) {
        if self.level_name != level.name {
            self.level_name.clone_from(&level.name);
            self.window.handle.set_title(&title(level));
        }
    }

    /// Starts to load a level that was dropped or saved, and gives the app one that has finished loading.
    fn load_levels(&mut self, app: &mut App) {
        // A model's materials and textures are often dropped along with it.
        let dropped = std::mem::take(&mut self.window.dropped_files);
        if let Some(path) = dropped.iter().find(|path| is_level(path)).or(dropped.first()) {
            self.loader.open(Source { path: path.clone(), overrides: self.overrides_for_drops.clone() });
        }
        if let Some(path) = self.loader.busy_with() {
            app.show_notice(Notice::info(format!("Loading {}…", path.display())));
        }
        let Some(Loaded { source, is_reload, content }) = self.loader.poll() else { return };
        let start = if is_reload { Start::Reloaded } else { Start::Opened };
        let level = match content {
            Ok(Content::Character(character)) => return app.wear(character),
            _ if app.has_joined() && self.on_reload.is_none() => {
                return app.show_notice(Notice::info("Only the host can open another level."));
            }
            Ok(Content::Level(level)) => level.for_window(),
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
        self.opened.elapsed()
    }

    fn ui(&self) -> &egui::Context {
        self.graphics().panels.ui()
    }

    fn capture_mouse(&mut self, captures: bool) {
        self.window.capture_mouse(captures);
    }

    fn refresh_interval(&self) -> Option<f32> {
        self.window.refresh_interval
    }

    fn is_hidden(&self) -> bool {
        self.graphics().is_hidden
    }

    fn lay_out(&mut self, events: Vec<egui::Event>, fill: impl FnOnce(&egui::Context)) {
        let size = self.graphics_mut().follow_window();
        let input = hud::raw_input(size, self.window.handle.scale_factor() as f32, self.now(), events);
        self.graphics_mut().panels.lay_out(input, fill);
    }

    fn present(&mut self, draw: impl FnOnce(Output)) {
        self.graphics_mut().present(draw);
    }

    fn save(&mut self, game: &Game, what: Save) -> Result<String, RecordError> {
        match what {
            Save::Recording | Save::WholeRecording => saving::save_recording(game, what),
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
