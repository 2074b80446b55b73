//! The window's loop: read the keys, run the ticks that are due, draw.

use std::time::Instant;

use egui::Align2;
use kiss3d::event::Key;
use kiss3d::window::Window;

use super::camera::Camera;
use super::coach::Coach;
use super::game::Game;
use super::hud::{self, Notice};
use super::input::Input;
use super::loader::{Loaded, Loader, Source};
use super::panel::Panel;
use super::render::{self, Governor};
use super::screen::Screen;
use super::stage::Stage;
use super::{Options, title};
use crate::level::{ControllerKind, Overrides};
use crate::sim::{Command, script_commands};

/// In metres a second.
const WALKING_SPEED: f32 = 4.0;

/// How many times as fast running is.
const RUNNING: f32 = 2.0;

pub struct App<'a> {
    options: Options<'a>,
    game: Game,
    stage: Stage,
    input: Input,
    loader: Loader,
    governor: Governor,
    coach: Coach,
    speed: f32,
    notice: Option<Notice>,
    shows_cards: bool,
    /// The tick at which the demonstration last began.
    demonstration_start: u64,
}

impl<'a> App<'a> {
    pub fn new(game: Game, mut options: Options<'a>) -> Self {
        let mut warnings = game.level.warnings.clone();
        let stage = Stage::new(&game.level, &mut warnings);
        let mut loader = Loader::new();
        if let Some(path) = options.path.take() {
            loader.watch(Source { path, overrides: options.overrides.clone() }, &game.level.files);
        }
        let mut app = Self {
            options,
            game,
            stage,
            input: Input::default(),
            loader,
            governor: Governor::new(render::is_software()),
            coach: Coach::default(),
            speed: WALKING_SPEED,
            notice: Notice::warnings(&warnings),
            shows_cards: true,
            demonstration_start: 0,
        };
        app.governor.automatic = !app.options.keep_quality;
        if app.options.demonstration.is_some() || app.options.start_script {
            app.play_script();
        }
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
            self.give_advice(seconds);

            self.stage.follow(self.game.moment(), seconds);
            screen.lay_out(|context| self.draw_ui(context, seconds));
            screen.present(|frame| self.stage.draw(frame, self.game.moment(), self.governor.quality()));
            let wanted = (self.options.on_frame)(&self.game.take_frames()).is_continue();
            if !wanted || self.input.closed || self.input.pressed(Key::Escape) {
                return;
            }
        }
    }

    fn obey_keys(&mut self) {
        let Stage { camera, layers, .. } = &mut self.stage;
        camera.turn(self.input.look);
        camera.zoom_by(self.input.zoom());
        camera.first_person ^= self.input.pressed(Key::V);
        layers.slopes ^= self.input.pressed(Key::G);
        layers.probes ^= self.input.pressed(Key::O);
        self.shows_cards ^= self.input.pressed(Key::H);
        if self.input.pressed(Key::R) {
            camera.yaw = self.game.level.scene.character.yaw.to_radians();
        }
        if self.input.pressed(Key::T) {
            self.play_script();
        }
        if self.input.pressed(Key::Tab) && !self.options.ray_only {
            let now = self.game.simulation.controller();
            let next =
                ControllerKind::ALL.iter().copied().cycle().skip_while(|&kind| kind != now).nth(1).unwrap_or(now);
            self.game.simulation.set_controller(next);
            self.notice = Some(Notice::news(format!("Now on the {next} controller")));
        }
    }

    fn give_advice(&mut self, seconds: f32) {
        let simulation = &self.game.simulation;
        if simulation.controller() == ControllerKind::Ray
            && !self.options.ray_only
            && !self.game.is_scripted()
            && let Some(advice) = self.coach.watch(simulation.probes(), self.input.pressed(Key::Space), seconds)
            && self.notice.as_ref().is_none_or(Notice::is_news)
        {
            self.notice = Some(Notice::news(advice.into()));
        }
    }

    fn command(&self) -> Command {
        let speed = if self.input.down(&[Key::LShift, Key::RShift]) { self.speed * RUNNING } else { self.speed };
        let walk = self.options.method.walk_velocity(self.input.directions(), self.stage.camera.yaw, speed);
        Command {
            jump: self.input.pressed(Key::Space),
            jump_held: self.input.down(&[Key::Space]),
            crouch: self.input.down(&[Key::C]),
            respawn: self.input.pressed(Key::R),
            ..Command::walking(walk)
        }
    }

    fn play_script(&mut self) {
        let script = &self.game.level.scene.script;
        if let Some(demonstration) = &self.options.demonstration {
            self.game.play(demonstration.commands.clone().into_iter(), true);
            self.demonstration_start = self.game.simulation.frame().tick;
        } else if script.is_empty() {
            self.notice = Some(Notice::news("This level has no script to play.".into()));
        } else {
            self.game.play(script_commands(script, self.game.simulation.rate()), false);
        }
    }

    fn take_new_level(&mut self, window: &mut Window) {
        // A model's materials and textures are often dropped along with it.
        let dropped = window.dropped_files();
        if let Some(path) = dropped.iter().find(|path| super::loader::is_level(path)).or(dropped.first()) {
            // The other flags were meant for the level that the window opened with.
            let overrides = Overrides { controller: self.options.overrides.controller, ..Overrides::default() };
            self.loader.open(Source { path: path.clone(), overrides });
        }
        let Some(Loaded { source, is_reload, level }) = self.loader.poll() else { return };
        let start = |level| Game::new(level, self.game.simulation.rate(), &self.options.method);
        match level.and_then(|level| start(level).map_err(|error| error.to_string())) {
            Ok(game) => {
                self.loader.watch(source, &game.level.files);
                window.set_title(&title(&game.level));
                self.switch_to(game, is_reload);
            }
            Err(error) => self.notice = Some(Notice::error(format!("{error}\nThe level that was open stays open."))),
        }
    }

    fn switch_to(&mut self, mut game: Game, is_reload: bool) {
        if is_reload {
            game.carry_on_from(&self.game);
        } else {
            self.stage.camera = Camera::behind(game.level.scene.character.yaw);
            self.options.demonstration = None;
            self.governor.start_over();
        }
        self.game = game;
        let mut warnings = self.game.level.warnings.clone();
        self.stage.set_level(&self.game.level, &mut warnings);
        let news = format!("{} {}", if is_reload { "Reloaded" } else { "Opened" }, self.game.level.name);
        self.notice = Notice::warnings(&warnings).or(Some(Notice::news(news)));
    }

    fn draw_ui(&mut self, context: &egui::Context, seconds: f32) {
        let sketch = self.stage.annotate(context, self.game.moment());
        if let Some(demonstration) = self.options.demonstration.as_ref().filter(|_| self.game.is_scripted()) {
            let ticks = self.game.simulation.frame().tick.saturating_sub(self.demonstration_start);
            demonstration.draw_ghost(&sketch, self.game.moment(), ticks as usize);
            let paused = self.game.is_paused();
            hud::card(context, "caption", Align2::CENTER_BOTTOM, 48.0, |ui| demonstration.show_caption(ui, paused));
        }
        if let Some(path) = self.loader.busy_with() {
            self.notice = Some(Notice::news(format!("Loading {}…", path.display())));
        }
        self.notice.take_if(|notice| !notice.show(context, seconds));
        if self.shows_cards {
            self.draw_cards(context);
        }
    }

    fn draw_cards(&mut self, context: &egui::Context) {
        hud::card(context, "status", Align2::LEFT_TOP, 0.0, |ui| {
            hud::status(ui, &self.game, self.governor.frames_a_second());
            if self.stage.layers.probes {
                hud::legend(ui, &self.game);
            }
            if let Some(checklist) = &mut self.options.checklist {
                ui.add_space(hud::MARGIN);
                checklist().show(ui);
            }
        });
        hud::keys(context, self.options.ray_only);
        let Self { game, stage, governor, speed, .. } = self;
        Panel { level: &game.level, simulation: &mut game.simulation, stage, governor, speed }.show(context);
    }
}
