//! The app does one frame when a shell asks: it reads the input, runs the ticks that are due, and draws.

use std::fmt::Display;
use std::sync::Arc;

use egui::Key;
use parry3d::math::Vec3;

use super::camera::Camera;
use super::game::{Game, Trail};
use super::input::{Input, UiFocus};
use super::preferences::{Remembered, Store};
use super::ray_hints::RayHints;
use super::render::{AutoQuality, Gpu};
use super::render_state::RenderState;
use super::shell::{Event, Save, Shell};
use super::together::{News, Together};
use super::trace_clock::TraceClock;
use super::ui::{self, CardData, Cards, Device, Notice};
use super::world_view::WorldView;
use super::{Checklist, Demonstration, Lesson, controls, ghosts};
use crate::controller::ray::{Method, Standard};
use crate::level::{ControllerKind, Level, Overrides, OwnCharacter};
use crate::net::{Client, JoinError};
use crate::sim::record::{RecordError, Timeline};
use crate::sim::{Command, EventKind, Frame, SimError, TickRate, script_commands};

/// The part of [`Options`](super::Options) that is the same on every shell. The fields are explained there.
pub struct Config<'a> {
    pub start_script: bool,
    pub keep_quality: bool,
    pub method: Arc<dyn Method>,
    pub lesson: Option<Lesson>,
    pub checklist: Option<Box<dyn FnMut() -> Checklist + 'a>>,
    pub demonstration: Option<Demonstration>,
    pub client: Option<Client>,
    /// Where the user's preferences are remembered.
    pub store: Option<Box<dyn Store>>,
}

impl Default for Config<'_> {
    fn default() -> Self {
        Self {
            start_script: false,
            keep_quality: false,
            method: Arc::new(Standard),
            lesson: None,
            checklist: None,
            demonstration: None,
            client: None,
            store: None,
        }
    }
}

/// What a frame gives back to the shell.
pub struct FrameOutcome {
    /// The ticks that the frame played, numbered as for a trace.
    pub ticks: Vec<Frame>,
    /// Whether the user asked to quit.
    pub quit: bool,
    /// What the user asked to have the level loaded again with.
    pub reopen_with: Option<Overrides>,
}

/// Why a new game starts. In all but an opened level, the character stays where it was.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Opened,
    Reloaded,
    TimelineFull,
}

pub struct App<'a> {
    config: Config<'a>,
    /// The game alone. It stands still while there is a game together.
    game: Game,
    together: Option<Together>,
    view: WorldView,
    cards: Cards,
    input: Input,
    auto_quality: AutoQuality,
    hints: RayHints,
    trace_clock: TraceClock,
}

impl<'a> App<'a> {
    pub fn new(game: Game, gpu: Gpu, mut config: Config<'a>) -> Self {
        let (preferences, damage) = Remembered::load(config.store.take());
        let mut auto_quality = AutoQuality::new(gpu.is_software);
        auto_quality.automatic = !config.keep_quality && preferences.now.preset().is_none();
        auto_quality.preset = preferences.now.preset().unwrap_or(auto_quality.preset);
        let mut warnings = Vec::new();
        let mut app = Self {
            view: WorldView::new(gpu, &game.level, game.simulation(), &mut warnings),
            cards: Cards::new(Notice::warnings(&game.level.warnings, &warnings), preferences),
            together: config.client.take().map(Together::new),
            input: Input::default(),
            hints: RayHints::default(),
            trace_clock: TraceClock::default(),
            config,
            game,
            auto_quality,
        };
        app.start_lesson();
        app.start_playback();
        if let Some(damage) = damage {
            let earlier = app.cards.notice.take().map(|notice| format!("\n\n{}", notice.text));
            app.show_notice(Notice::error(damage + &earlier.unwrap_or_default()));
        }
        app
    }

    /// Does one frame, `seconds` after the last one. `events` are those that came in between.
    pub fn frame(&mut self, seconds: f32, events: &[Event], shell: &mut impl Shell) -> FrameOutcome {
        if !shell.is_hidden() {
            self.auto_quality.record_frame(seconds, shell.refresh_interval());
        }
        let typing = shell.has_keyboard() && shell.ui().text_edit_focused();
        let focus = UiFocus { typing, is_on_a_panel: &|pointer| ui::is_on_a_panel(shell.ui(), pointer) };
        let ui_events = self.input.read(events, focus, &self.cards.preferences.now, seconds);
        // With the mouse captured, Escape only frees it.
        let quit = self.input.pressed(Key::Escape) && !self.input.is_captured;
        self.handle_capture(events, shell);
        self.handle_keys(shell);

        let ticks = self.advance(seconds, shell);
        self.show_hints(&ticks, seconds);

        self.view.update(render_state(&self.game, &self.together), seconds);
        self.cards.device = self.device(shell);
        let mut save = None;
        shell.lay_out(ui_events, |context| save = self.lay_out(context, seconds));
        if let Some(what) = save {
            self.save(what, shell);
        }
        self.remember_preferences(shell);
        let state = render_state(&self.game, &self.together);
        shell.present(|output| self.view.draw(output, state, self.auto_quality.quality()));
        FrameOutcome { ticks, quit, reopen_with: self.cards.placement.request.take() }
    }

    /// Goes on with the same game and the same view on another graphics device.
    #[cfg(not(target_family = "wasm"))]
    pub fn change_gpu(&mut self, gpu: Gpu) {
        let RenderState { level, simulation, .. } = self.render_state();
        let view = WorldView::new(gpu, level, simulation, &mut Vec::new());
        let old = std::mem::replace(&mut self.view, view);
        self.view.camera = old.camera;
        self.view.layers = old.layers;
        if let Some(character) = old.own_character {
            self.put_on(character);
        }
    }

    /// Draws the player with a model of the user's, in this level and the next.
    pub fn wear(&mut self, character: OwnCharacter) {
        let message =
            format!("You are now {}. To keep it, name it as the `mesh` of a scene's [character].", character.name);
        let notice = Notice::warnings(&character.warnings, &[]).unwrap_or(Notice::success(message));
        self.put_on(character);
        self.show_notice(notice);
    }

    /// The same, with no message.
    pub fn put_on(&mut self, character: OwnCharacter) {
        self.view.own_character = Some(character);
        self.show_level(None);
    }

    #[cfg(all(feature = "web", target_family = "wasm"))]
    pub fn take_own_character(&mut self) -> Option<OwnCharacter> {
        self.view.own_character.take()
    }

    /// The game alone, if its timeline has something that the user did and that a recording can hold.
    pub fn game_worth_saving(&self) -> Option<&Game> {
        let was_played = self.game.timeline.commands().iter().any(|&command| command != Command::default());
        Some(&self.game)
            .filter(|game| was_played && !game.is_spectating() && game.controller() != ControllerKind::Custom)
    }

    pub fn level(&self) -> &Level {
        self.render_state().level
    }

    /// What is drawn.
    pub fn render_state(&self) -> RenderState<'_> {
        render_state(&self.game, &self.together)
    }

    /// Teleports to the level's sign of this `index`, and shows its text. False if there is no room to stand there.
    #[cfg(all(feature = "web", target_family = "wasm"))]
    pub fn go_to_sign(&mut self, index: usize) -> bool {
        let sign = &self.game.level.scene.signs[index];
        let text = super::signs::text_for(sign, self.game.controller());
        self.show_notice(Notice::success(format!("{}\n{text}", sign.title)));
        super::signs::go_to(index, &mut self.game, &mut self.view.camera)
    }

    #[cfg(all(feature = "web", target_family = "wasm"))]
    pub fn notice(&self) -> Option<&Notice> {
        self.cards.notice.as_ref()
    }

    /// Whether the level is a host's, and not the window's to change.
    pub fn has_joined(&self) -> bool {
        self.together.as_ref().is_some_and(|together| !together.is_practice())
    }

    /// Why the game that was joined is over, if it is.
    pub fn end_of_joined_game(&self) -> Option<&JoinError> {
        self.together.as_ref().filter(|_| self.has_joined())?.end.as_ref()
    }

    /// Runs the ticks that are due, and returns them, numbered as for a trace.
    fn advance(&mut self, seconds: f32, shell: &mut impl Shell) -> Vec<Frame> {
        let (command, has_joined) = (self.command(), self.has_joined());
        let mut ticks = match self.together.as_mut().map(|together| together.advance(seconds, command.input())) {
            Some(News { ticks, has_new_level, yaw, notice }) => {
                if let Some(yaw) = yaw.filter(|_| has_joined) {
                    self.view.camera = Camera::behind(yaw);
                }
                if has_new_level {
                    self.show_level(has_joined.then(|| format!("The host's level is {}", self.level().name)));
                }
                self.cards.notice = notice.or(self.cards.notice.take());
                ticks
            }
            None => {
                self.game.advance(seconds, command, &|| shell.now());
                let ticks = self.game.take_frames();
                self.record(shell);
                ticks
            }
        };
        // A joined player's ticks keep the host's numbers.
        for tick in ticks.iter_mut().filter(|_| !has_joined) {
            self.trace_clock.renumber(tick, self.game.simulation().rate());
        }
        ticks
    }

    /// Uploads the level that is to be drawn, and shows its warnings or else `message`.
    fn show_level(&mut self, message: Option<String>) {
        let (RenderState { level, simulation, .. }, mut warnings) =
            (render_state(&self.game, &self.together), Vec::new());
        self.view.set_level(level, simulation, &mut warnings);
        if let Some(message) = message {
            self.cards.notice = Some(Notice::warnings(&level.warnings, &warnings).unwrap_or(Notice::info(message)));
        }
    }

    /// Goes from the game alone to one with a host and a bot in this program, or back.
    fn toggle_practice(&mut self) {
        if self.together.take().is_some() {
            return self.show_level(Some("Playing alone again".into()));
        }
        match Together::practice(self.game.render_state()) {
            Ok(together) => {
                self.together = Some(together);
                self.show_notice(Notice::info("You now play through a host in this program, over a bad line."));
            }
            Err(error) => self.show_notice(Notice::error(error.to_string())),
        }
    }

    /// Starts a new game in `level`. If that level cannot be played, the old game goes on.
    pub fn start_level(&mut self, level: Level, start: Start, shell: &mut impl Shell) -> Result<(), SimError> {
        let rate = TickRate::new(self.game.hz()).unwrap_or_default();
        let mut game = Game::new(level, rate, &self.config.method)?;
        if start == Start::Opened {
            self.view.camera = Camera::behind(game.level.scene.character.yaw);
            self.auto_quality.reset();
        } else {
            game.continue_from(&self.game);
        }
        self.together = None;
        self.game = game;
        self.config.demonstration = None;
        self.view.layers.bypasses_controller = false;

        let mut message = match start {
            Start::Opened => format!("Opened {}", self.level().name),
            Start::Reloaded => format!("Reloaded {}", self.level().name),
            Start::TimelineFull => "The timeline was full, and starts again here".to_owned(),
        };
        let recording = shell.restart_recording(&self.game);
        if let Ok(Some(path)) = &recording {
            message = format!("{message}. The recording goes on in {}", path.display());
        }
        self.show_level(Some(message));
        if let Err(error) = recording {
            self.show_notice(recording_stopped(&error));
        }
        self.start_lesson();
        Ok(())
    }

    /// Shows `notice` in place of the one that is shown.
    pub fn show_notice(&mut self, notice: Notice) {
        self.cards.notice = Some(notice);
    }

    /// Says why a level was not opened.
    pub fn show_load_error(&mut self, error: impl Display) {
        self.show_notice(Notice::error(format!("{error}\nThe level that was open stays open.")));
    }

    /// Starts the race or the practice that a lab asks for.
    fn start_lesson(&mut self) {
        let Some(Lesson { racers, practice }) = self.config.lesson.clone() else { return };
        if !racers.is_empty() {
            self.game.toggle_race(&racers);
        }
        if let Some((conditions, techniques)) = practice {
            self.toggle_practice();
            if let Some(Together { client, .. }) = &mut self.together {
                client.conditions = conditions;
                client.techniques = techniques;
            }
        }
    }

    fn is_restricted(&self) -> bool {
        self.config.lesson.is_some()
    }

    /// Loads the demonstration or starts the script, if the config asks for either.
    fn start_playback(&mut self) {
        if let Some(ticks) = self.config.demonstration.as_mut().and_then(|shown| shown.players.take()) {
            self.game.spectate(ticks);
        } else if let Some(demonstration) = &self.config.demonstration {
            let commands = demonstration.commands.clone();
            let trail = Trail {
                is_recording: demonstration.is_recording,
                size: demonstration.ghost_size,
                ..Trail::new(demonstration.ghost_label, demonstration.first, demonstration.ghost.clone())
            };
            // A check is opened where it failed, and a recording plays from its start.
            let failed_at = demonstration.pause_at.unwrap_or(commands.len());
            let at = if demonstration.is_recording { demonstration.first } else { failed_at };
            let mut walks = commands.iter().skip(demonstration.first).map(|command| command.walk);
            if let Some(heading) = walks.find_map(Vec3::try_normalize).filter(|_| !demonstration.bypasses_controller) {
                self.view.camera.look_over_shoulder(heading);
            }
            self.view.layers.bypasses_controller = demonstration.bypasses_controller;
            self.view.camera.stays_third_person = !demonstration.is_recording;
            self.game.load(commands, trail, at);
            self.game.paused = !demonstration.is_recording;
        } else if self.config.start_script {
            self.play_script();
        }
    }

    fn handle_capture(&mut self, events: &[Event], shell: &mut impl Shell) {
        if events.contains(&Event::CaptureRefused) {
            self.show_notice(Notice::info("The mouse was not captured. Click again, or drag to look around."));
        }
        let wants_capture = &mut self.cards.preferences.now.capture_mouse;
        // A finger cannot be captured.
        if shell.has_keyboard()
            && let Some(captures) = controls::capture_request(&mut self.input, wants_capture)
        {
            shell.capture_mouse(captures);
        }
    }

    fn device(&self, shell: &impl Shell) -> Device {
        if self.input.uses_gamepad {
            Device::Gamepad
        } else if !shell.has_keyboard() {
            Device::Touch
        } else if self.input.is_captured {
            Device::CapturedMouse
        } else if self.cards.preferences.now.capture_mouse {
            Device::MouseToCapture
        } else {
            Device::Keyboard
        }
    }

    fn remember_preferences(&mut self, shell: &impl Shell) {
        let AutoQuality { automatic, preset, .. } = self.auto_quality;
        self.cards.preferences.now.set_preset((!automatic).then_some(preset));
        // A slider is saved when it is let go.
        if !shell.ui().egui_is_using_pointer()
            && let Err(error) = self.cards.preferences.save_if_changed()
        {
            self.show_notice(Notice::error(error));
        }
    }

    fn handle_keys(&mut self, shell: &mut impl Shell) {
        controls::view_keys(&self.input, &mut self.view, render_state(&self.game, &self.together));
        self.cards.shown ^= self.input.pressed(Key::H);
        self.cards.preferences.now.show_more ^= self.input.pressed(Key::I) && !self.is_restricted();
        let may_practise = !(self.is_restricted() || self.has_joined() || self.game.is_spectating());
        if self.input.pressed(Key::L) && may_practise {
            self.toggle_practice();
        }
        let message = if self.together.is_some() { self.together_keys() } else { self.solo_keys(shell) };
        if let Some(message) = message {
            self.show_notice(Notice::info(message));
        }
    }

    /// Returns a message for the user.
    fn solo_keys(&mut self, shell: &mut impl Shell) -> Option<String> {
        controls::timeline_keys(&self.input, &mut self.view, &mut self.game);
        if self.input.pressed(Key::T) {
            self.play_script();
        }
        if self.game.is_spectating() {
            let name = self.input.pressed(Key::Tab).then(|| self.game.follow_next())??;
            return Some(format!("Following {name}"));
        }
        if self.input.pressed(Key::K) {
            self.save(Save::Recording, shell);
        }
        match &self.config.lesson {
            Some(lesson) => controls::race_key(&self.input, &mut self.game, &lesson.racers),
            None => controls::race_key(&self.input, &mut self.game, ControllerKind::ALL)
                .or_else(|| controls::controller_key(&self.input, &mut self.game)),
        }
    }

    /// Returns a message for the user.
    fn together_keys(&mut self) -> Option<String> {
        let together = self.together.as_mut().filter(|together| together.end.is_none())?;
        self.view.camera.timeline_is_open = false;
        self.view.layers.last_probe = None;
        if controls::SOLO_KEYS.iter().any(|&key| self.input.pressed(key)) {
            return Some("Pausing and rewinding are for a game alone, or for the host's recording afterwards.".into());
        }
        let now = together.client.controller.or(together.render_state().map(|state| state.controller()))?;
        let (next, message) = controls::next_controller(&self.input, now).filter(|_| self.config.lesson.is_none())?;
        together.client.controller = Some(next);
        Some(message)
    }

    fn command(&self) -> Command {
        let state = render_state(&self.game, &self.together);
        let command = controls::command(&self.input, state, &self.view.camera, &*self.config.method, self.cards.speed);
        if self.view.layers.bypasses_controller {
            Command::default()
        } else if self.is_restricted() && self.game.controller() == ControllerKind::Ray {
            Command { respawn: command.respawn, ..Command::walking(command.walk) }
        } else {
            command
        }
    }

    /// Says why the player could not get in or out, or which controller would do what the ray controller cannot.
    fn show_hints(&mut self, ticks: &[Frame], seconds: f32) {
        let state = render_state(&self.game, &self.together);
        let Some(player) = state.simulation.body(state.player) else { return };
        let events = ticks.iter().flat_map(|frame| &frame.events).filter(|event| event.who == player.name);
        let mut refusals =
            events.filter(|event| matches!(event.kind, EventKind::EntryRefused | EventKind::ExitRefused));
        if let Some(reason) = refusals.next_back().and_then(|event| event.detail.as_ref()) {
            self.cards.notice = Some(Notice::info(format!("Refused: {reason}")));
        }
        let is_at_the_keys = self.together.is_some() || (self.game.is_live() && !self.game.is_scripted());
        if state.controller() == ControllerKind::Ray
            && !self.is_restricted()
            && is_at_the_keys
            && let Some(limit) =
                self.hints.update(state.simulation.probes_of(player.id), self.input.pressed(Key::Space), seconds)
            && self.cards.notice.as_ref().is_none_or(Notice::is_info)
        {
            self.show_notice(Notice::info(limit.hint()));
        }
    }

    fn play_script(&mut self) {
        let script = &self.game.level.scene.script;
        if let Some(first) = self.game.demo_trail.as_ref().map(|demo_trail| demo_trail.first) {
            self.game.seek(first);
            self.game.paused = false;
        } else if script.is_empty() {
            self.show_notice(Notice::info("This level has no script to play."));
        } else {
            self.game.play(script_commands(script, self.game.simulation().rate()));
        }
    }

    fn save(&mut self, what: Save, shell: &mut impl Shell) {
        if self.game.controller() == ControllerKind::Custom {
            return self.show_notice(Notice::info("A run cannot be saved, since only this kit has your controller."));
        }
        self.show_notice(match shell.save(&self.game, what) {
            Ok(message) => Notice::success(message),
            Err(error) => Notice::error(error.to_string()),
        });
    }

    /// Updates the running recording, and starts a new timeline when this one is full.
    fn record(&mut self, shell: &mut impl Shell) {
        if let Err(error) = shell.record(&mut self.game) {
            self.show_notice(recording_stopped(&error));
        }
        if self.game.is_live()
            && self.game.timeline.end() >= Timeline::MOST_TICKS
            && let Err(error) = self.start_level(self.level().clone(), Start::TimelineFull, shell)
        {
            self.show_load_error(error);
        }
    }

    /// Lays out the overlay and the panels. Returns what a save button asked for.
    fn lay_out(&mut self, context: &egui::Context, seconds: f32) -> Option<Save> {
        let painter = self.view.draw_overlay(context, render_state(&self.game, &self.together));
        let checklist = self.config.checklist.as_mut().map(|it| it());
        if let Some(together) = &mut self.together {
            let shows_ghost = self.view.layers.probes && !self.view.camera.first_person;
            if let Some((state, feet)) =
                together.render_state().filter(|_| shows_ghost).zip(together.client.confirmed_feet())
            {
                ghosts::draw_confirmed(&painter, state, feet);
            }
            self.cards.show_together(context, together, (&self.view, &self.auto_quality), checklist, seconds);
            return None;
        }
        ghosts::draw(&painter, &self.game);
        self.view.ghosts = ghosts::figures(&self.game);
        let Self { game, view, auto_quality, config, .. } = self;
        let demonstration = config.demonstration.as_ref();
        if let Some(demonstration) = demonstration {
            demonstration.draw_waist(&painter, game);
        }
        let data = CardData { game, view, auto_quality, checklist, demonstration, lesson: config.lesson.as_ref() };
        self.cards.show(context, data, seconds)
    }
}

/// What is drawn: the game together, once its level has arrived, and otherwise the game alone.
fn render_state<'a>(game: &'a Game, together: &'a Option<Together>) -> RenderState<'a> {
    together.as_ref().and_then(Together::render_state).unwrap_or_else(|| game.render_state())
}

fn recording_stopped(error: &RecordError) -> Notice {
    Notice::error(format!("{error}\nThe recording has stopped."))
}
