//! The window's loop: read the keys, run the ticks that are due, draw.

use std::time::Instant;

use kiss3d::event::Key;
use kiss3d::window::Window;
use parry3d::math::Vec3;

use super::camera::Camera;
use super::coach::Coach;
use super::game::{Game, Trail};
use super::input::Input;
use super::loader::{self, Loaded, Loader, Source};
use super::render::{self, Governor};
use super::saving::{self, Taping};
use super::screen::Screen;
use super::stage::Stage;
use super::trace_clock::TraceClock;
use super::ui::{Cards, Notice, Save, Subjects};
use super::{Options, controls, ghosts, title};
use crate::level::{ControllerKind, Level, Overrides};
use crate::sim::record::{RecordError, Timeline};
use crate::sim::{Command, EventKind, Frame, TickRate, script_commands};

pub struct App<'a> {
    options: Options<'a>,
    game: Game,
    stage: Stage,
    cards: Cards,
    input: Input,
    loader: Loader,
    governor: Governor,
    coach: Coach,
    taping: Option<Taping>,
    trace_clock: TraceClock,
}

impl<'a> App<'a> {
    pub fn new(game: Game, taping: Option<Taping>, mut options: Options<'a>) -> Self {
        let mut warnings = game.level.warnings.clone();
        let stage = Stage::new(&game.level, game.simulation(), &mut warnings);
        let mut loader = Loader::new();
        if let Some(path) = options.path.take() {
            loader.watch(Source { path, overrides: options.overrides.clone() }, &game.level.files);
        }
        let mut governor = Governor::new(render::is_software());
        governor.automatic = !options.keep_quality;
        let (cards, input, coach, trace_clock) =
            (Cards::new(Notice::warnings(&warnings)), Input::default(), Coach::default(), TraceClock::default());
        let mut app = Self { options, game, stage, cards, input, loader, governor, coach, taping, trace_clock };
        app.begin();
        app
    }

    pub fn run(mut self, screen: &mut Screen) {
        let mut last_frame = Instant::now();
        loop {
            let seconds = std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f32();
            self.governor.frame_took(seconds);
            self.input.read(screen, seconds);
            self.obey_keys();
            self.take_new_level(&mut screen.window);
            self.game.advance(seconds, self.command());
            let mut frames = self.game.take_frames();
            self.comment_on(&frames, seconds);
            self.keep_recording();

            self.stage.follow(self.game.moment(), seconds);
            screen.lay_out(|context| self.draw_ui(context, seconds));
            screen.present(|frame| self.stage.draw(frame, self.game.moment(), self.governor.quality()));

            frames.iter_mut().for_each(|frame| self.trace_clock.renumber(frame, self.game.simulation().rate()));
            let wanted = (self.options.on_frame)(&frames).is_continue();
            if !wanted || self.input.closed || self.input.pressed(Key::Escape) {
                return;
            }
        }
    }

    fn begin(&mut self) {
        if let Some(demonstration) = &self.options.demonstration {
            let (commands, ghost) = (demonstration.commands.clone(), demonstration.ghost.clone());
            let trail = Trail {
                leads: demonstration.is_recording,
                size: demonstration.ghost_size,
                ..Trail::new("a right answer", demonstration.first, ghost)
            };
            // A check is opened where it failed, and a recording plays from its start.
            let at = if demonstration.is_recording { demonstration.first } else { commands.len() };
            let mut walks = commands.iter().skip(demonstration.first).map(|command| command.walk);
            let heading = walks.find_map(Vec3::try_normalize).filter(|_| !demonstration.is_puppet);
            heading.into_iter().for_each(|heading| self.stage.camera.watch(heading));
            self.stage.layers.is_puppet = demonstration.is_puppet;
            self.stage.camera.stays_outside = !demonstration.is_recording;
            self.game.load(commands, trail, at);
            self.game.paused = !demonstration.is_recording;
        } else if self.options.start_script {
            self.play_script();
        }
    }

    fn obey_keys(&mut self) {
        controls::look(&self.input, &mut self.stage, &self.game);
        controls::time(&self.input, &mut self.game);
        if !self.options.in_kit {
            controls::controllers(&self.input, &mut self.game).into_iter().for_each(|news| self.say(news));
        }
        self.cards.shown ^= self.input.pressed(Key::H);
        if self.input.pressed(Key::T) {
            self.play_script();
        }
        if self.input.pressed(Key::K) {
            self.save(Save::Recording);
        }
    }

    fn command(&self) -> Command {
        let command =
            controls::command(&self.input, &self.game, &self.stage.camera, &*self.options.method, self.cards.speed);
        if self.stage.layers.is_puppet {
            Command::default()
        } else if self.options.in_kit && self.game.controller() == ControllerKind::Ray {
            Command { respawn: command.respawn, ..Command::walking(command.walk) }
        } else {
            command
        }
    }

    fn say(&mut self, news: String) {
        self.cards.notice = Some(Notice::news(news));
    }

    /// Says why the player was refused, or what would get it further.
    fn comment_on(&mut self, frames: &[Frame], seconds: f32) {
        let events = frames.iter().flat_map(|frame| &frame.events).filter(|event| event.is_players());
        let mut refusals =
            events.filter(|event| matches!(event.kind, EventKind::EntryRefused | EventKind::ExitRefused));
        if let Some(reason) = refusals.next_back().and_then(|event| event.detail.as_ref()) {
            self.say(format!("Refused: {reason}"));
        }
        let simulation = self.game.simulation();
        if simulation.controller() == ControllerKind::Ray
            && !self.options.in_kit
            && self.game.is_live()
            && !self.game.is_scripted()
            && let Some(advice) = self.coach.watch(simulation.probes(), self.input.pressed(Key::Space), seconds)
            && self.cards.notice.as_ref().is_none_or(Notice::is_news)
        {
            self.say(advice.into());
        }
    }

    fn play_script(&mut self) {
        let script = &self.game.level.scene.script;
        if let Some(first) = self.game.given.as_ref().map(|given| given.first) {
            self.game.seek(first);
            self.game.paused = false;
        } else if script.is_empty() {
            self.say("This level has no script to play.".into());
        } else {
            self.game.play(script_commands(script, self.game.simulation().rate()));
        }
    }

    fn save(&mut self, what: Save) {
        let saved = match what {
            Save::Recording => saving::save_clip(&self.game),
            Save::Scene => saving::save_scene(&self.game),
        };
        self.cards.notice = Some(saved.map_or_else(|error| Notice::error(error.to_string()), Notice::lasting));
    }

    fn keep_recording(&mut self) {
        if let Some(Err(error)) = self.taping.as_mut().map(|taping| taping.follow(&mut self.game)) {
            self.stop_taping(&error);
        }
        if self.game.is_live() && self.game.timeline.end() >= Timeline::MOST_TICKS {
            self.start_level(self.game.level.clone(), true, "The timeline was full, and starts again here".into());
        }
    }

    fn stop_taping(&mut self, error: &RecordError) {
        self.taping = None;
        self.cards.notice = Some(Notice::error(format!("{error}\nThe recording has stopped.")));
    }

    fn take_new_level(&mut self, window: &mut Window) {
        // A model's materials and textures are often dropped along with it.
        let dropped = window.dropped_files();
        if let Some(path) = dropped.iter().find(|path| loader::is_level(path)).or(dropped.first()) {
            // The other flags were meant for the level that the window opened with.
            let overrides = Overrides { controller: self.options.overrides.controller, ..Overrides::default() };
            self.loader.open(Source { path: path.clone(), overrides });
        }
        if let Some(path) = self.loader.busy_with() {
            self.say(format!("Loading {}…", path.display()));
        }
        let Some(Loaded { source, is_reload, level }) = self.loader.poll() else { return };
        match level {
            Ok(level) => {
                let news = format!("{} {}", if is_reload { "Reloaded" } else { "Opened" }, level.name);
                if self.start_level(level, is_reload, news) {
                    self.loader.watch(source, &self.game.level.files);
                    window.set_title(&title(&self.game.level));
                }
            }
            Err(error) => self.keep_old_level(&error),
        }
    }

    fn keep_old_level(&mut self, error: &str) {
        self.cards.notice = Some(Notice::error(format!("{error}\nThe level that was open stays open.")));
    }

    /// Starts a new game in `level`, `in_place` of the old one or at its spawn. False if it cannot be played.
    fn start_level(&mut self, level: Level, in_place: bool, mut news: String) -> bool {
        let rate = TickRate::new(self.game.hz()).unwrap_or_default();
        let started = Game::new(level, rate, &self.options.method);
        let Ok(mut game) = started.map_err(|error| self.keep_old_level(&error.to_string())) else { return false };
        if in_place {
            game.carry_on_from(&self.game);
        } else {
            self.stage.camera = Camera::behind(game.level.scene.character.yaw);
            self.governor.start_over();
        }
        (self.game, self.options.demonstration, self.stage.layers.is_puppet) = (game, None, false);
        let mut warnings = self.game.level.warnings.clone();
        self.stage.set_level(&self.game.level, self.game.simulation(), &mut warnings);

        let taped = self.taping.as_mut().map(|taping| taping.start_over(&self.game));
        if let Some(Ok(path)) = &taped {
            news = format!("{news}. The recording goes on in {}", path.display());
        }
        self.cards.notice = Notice::warnings(&warnings).or(Some(Notice::news(news)));
        if let Some(Err(error)) = taped {
            self.stop_taping(&error);
        }
        true
    }

    fn draw_ui(&mut self, context: &egui::Context, seconds: f32) {
        let sketch = self.stage.annotate(context, self.game.moment());
        ghosts::draw(&sketch, &self.game);
        let Self { game, stage, governor, options, .. } = self;
        let demonstration = options.demonstration.as_ref();
        demonstration.iter().for_each(|demonstration| demonstration.draw_waist(&sketch, game));
        let checklist = options.checklist.as_mut().map(|checklist| checklist());
        let subjects = Subjects { game, stage, governor, checklist, demonstration, in_kit: options.in_kit };
        if let Some(what) = self.cards.show(context, subjects, seconds) {
            self.save(what);
        }
    }
}
