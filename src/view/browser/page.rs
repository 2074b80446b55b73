//! All that the page's JavaScript can call.

use std::error::Error;
use std::fmt::Display;
use std::net::SocketAddr;

use parry3d::math::Vec2;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::address::{self, DEFAULT_SCENE};
use super::canvas::{Canvas, Download};
use super::files::{self, Opened, Upload};
use super::storage::LocalStorage;
use crate::level::{Level, MemoryFiles, Origin, Overrides};
use crate::net::{Client, JoinOptions, MemoryNetwork, MemoryPort, Transport};
use crate::sim::{SimError, TickRate};
use crate::view::app::{App, Config, Start};
use crate::view::game::Game;
use crate::view::gamepad::Gamepad;
use crate::view::shell::{Event, Save, Shell};
use crate::view::ui::Notice;
use crate::view::{backdrop, read_recording};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportError)]
    fn report_error(error: JsValue);
}

/// The app on a canvas.
#[wasm_bindgen]
pub struct Page {
    app: App<'static>,
    canvas: Canvas,
    /// What the user has done since the last frame.
    events: Vec<Event>,
    /// What scenes and dropped levels are opened with.
    overrides: Overrides,
    files: MemoryFiles,
    upload: Upload,
    /// In a game, this port stands for the host. What the client at the address sends to it goes over the WebSocket.
    line: Option<(MemoryPort, SocketAddr)>,
}

/// Starting and drawing.
#[wasm_bindgen]
impl Page {
    /// Starts the graphics, with an empty level. From here on a panic is reported as an error of the page.
    pub async fn start(element: HtmlCanvasElement) -> Result<Page, JsError> {
        std::panic::set_hook(Box::new(|panic| report_error(JsError::new(&panic.to_string()).into())));
        let canvas = Canvas::new(element).await?;
        Ok(Self {
            app: new_app(backdrop()?, TickRate::default(), Config::default(), &canvas)?,
            canvas,
            events: Vec::new(),
            overrides: Overrides::default(),
            files: MemoryFiles::default(),
            upload: Upload::with_room(files::MAX_BYTES),
            line: None,
        })
    }

    /// Follows a canvas of this size in CSS pixels.
    pub fn resize(&mut self, width: f32, height: f32, pixel_ratio: f32) {
        self.canvas.resize(egui::vec2(width, height), pixel_ratio);
    }

    /// Does one frame, `seconds` after the last. A hidden page draws nothing. Returns a file that the user has saved.
    pub fn frame(&mut self, seconds: f32, is_hidden: bool) -> Option<Download> {
        self.canvas.is_hidden = is_hidden;
        let outcome = self.app.frame(seconds.max(0.0), &std::mem::take(&mut self.events), &mut self.canvas);
        if let Some(Err(error)) = outcome.reopen_with.map(|overrides| self.reopen(overrides)) {
            self.app.show_load_error(error);
        }
        self.canvas.download.take()
    }

    /// The time between the display's pictures, in seconds.
    pub fn set_refresh_interval(&mut self, seconds: f32) {
        self.canvas.refresh_interval = Some(seconds);
    }

    /// The whole timeline as a recording, if the user has played. It needs no graphics.
    pub fn rescue(&mut self) -> Option<Download> {
        self.canvas.save(self.app.game_worth_saving()?, Save::WholeRecording).ok()?;
        self.canvas.download.take()
    }

    /// The newest tick, as a line of a trace.
    pub fn trace_line(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(self.app.render_state().latest)?)
    }

    /// The message that is shown over the game.
    pub fn notice(&self) -> Option<String> {
        self.app.notice().map(|notice| notice.text.clone())
    }

    /// The name of the level that is shown.
    pub fn level_name(&self) -> String {
        self.app.level().name.clone()
    }

    /// The name of the player's controller.
    pub fn controller(&self) -> String {
        self.app.render_state().controller().to_string()
    }

    /// Shows an error over the game.
    pub fn show_error(&mut self, text: String) {
        self.app.show_notice(Notice::error(text));
    }
}

/// Input. Positions are in CSS pixels.
#[wasm_bindgen]
impl Page {
    /// `code` is a `KeyboardEvent`'s.
    pub fn key(&mut self, code: &str, pressed: bool) {
        self.events.extend(egui::Key::from_name(code).map(|key| Event::Key { key, pressed }));
    }

    /// The keyboard repeated a key that is held.
    pub fn key_repeated(&mut self, code: &str) {
        self.events.extend(egui::Key::from_name(code).map(Event::KeyRepeated));
    }

    /// A character was typed.
    pub fn text(&mut self, letter: char) {
        self.events.push(Event::Text(letter));
    }

    /// The mouse or a finger is here.
    pub fn pointer_moved(&mut self, x: f32, y: f32) {
        self.events.push(Event::PointerMoved(egui::pos2(x, y)));
    }

    /// A button or a finger went down or up.
    pub fn button(&mut self, is_primary: bool, pressed: bool) {
        self.events.push(Event::Button { is_primary, pressed });
    }

    /// Scrolls a panel by `x` and `y`, or zooms in by `notches` of a wheel.
    pub fn scroll(&mut self, x: f32, y: f32, notches: f32) {
        self.events.push(Event::Scroll { delta: egui::vec2(x, y), notches });
    }

    /// The stick is held this far to the right and forward, each from -1 to 1.
    pub fn stick(&mut self, right: f32, forward: f32) {
        self.events.push(Event::Stick(Vec2::new(right, forward)));
    }

    /// Whether the last frame asked for the pointer to be locked, or to be freed.
    pub fn take_capture_request(&mut self) -> Option<bool> {
        self.canvas.capture_request.take()
    }

    /// The pointer was locked, or is free again.
    pub fn captured(&mut self, is_captured: bool) {
        self.events.push(Event::Captured(is_captured));
    }

    /// The browser did not lock the pointer.
    pub fn capture_refused(&mut self) {
        self.events.push(Event::CaptureRefused);
    }

    /// The mouse moved right and down while the pointer is locked.
    pub fn mouse_moved(&mut self, x: f32, y: f32) {
        self.events.push(Event::MouseMoved(Vec2::new(x, y)));
    }

    /// What is held on the gamepads, in the standard layout: four `axes` of each, and a bit for each of its `buttons`.
    pub fn gamepads(&mut self, axes: &[f32], buttons: &[u16]) {
        let pads = axes.as_chunks().0.iter().zip(buttons).map(|(&[x, y, right_x, right_y], &buttons)| Gamepad {
            left_stick: Vec2::new(x, -y),
            right_stick: Vec2::new(right_x, -right_y),
            buttons,
        });
        self.events.push(Event::Gamepad(pads.reduce(Gamepad::merged)));
    }

    /// Lets go of every key.
    pub fn focus_lost(&mut self) {
        self.events.push(Event::FocusLost);
    }

    /// Without a keyboard, the keys are not listed.
    pub fn set_has_keyboard(&mut self, has_keyboard: bool) {
        self.canvas.has_keyboard = has_keyboard;
    }
}

/// Opening levels. What goes wrong is shown over the game, and `false` is returned.
#[wasm_bindgen]
impl Page {
    /// The names of the built-in scenes.
    pub fn scenes() -> Vec<String> {
        address::scenes()
    }

    /// A name as an address has it.
    pub fn slug(name: &str) -> String {
        address::slug(name)
    }

    /// The titles of the level's signs.
    pub fn signs(&self) -> Vec<String> {
        self.app.level().scene.signs.iter().map(|sign| sign.title.clone()).collect()
    }

    /// Opens what an address names. A name that is wrong is reported, and the default is taken in its place.
    pub fn open_scene(&mut self, scene: Option<String>, controller: Option<String>, plays_script: bool) -> bool {
        let controller = controller.as_deref().map(address::controller).transpose();
        self.overrides.controller = controller.as_ref().ok().copied().flatten();
        let config = || Config { start_script: plays_script, ..Config::default() };
        let open = |page: &mut Self, name: &str| -> Result<(), Box<dyn Error>> {
            Ok(page.show(address::scene(name, &page.overrides)?, TickRate::default(), config())?)
        };
        let opened = open(self, scene.as_deref().unwrap_or(DEFAULT_SCENE));
        let opened = opened.or_else(|error| open(self, DEFAULT_SCENE).and(Err(error)));
        self.report(opened) && self.report(controller)
    }

    /// Teleports to the sign that has this title.
    pub fn go_to_sign(&mut self, title: &str) -> bool {
        let index = address::sign(title, self.app.level()).map_err(|error| error.to_string());
        let went = index.map(|index| self.app.go_to_sign(index));
        self.report(went.and_then(|went| went.then_some(()).ok_or(format!("There is no room to stand at `{title}`."))))
    }

    /// The most bytes that one upload holds.
    pub fn upload_limit() -> f64 {
        files::MAX_BYTES as f64
    }

    /// Starts an upload, and forgets any that was not finished.
    pub fn start_upload(&mut self) {
        self.upload = Upload::with_room(files::MAX_BYTES);
    }

    /// Adds one file of an upload.
    pub fn add_file(&mut self, path: &str, bytes: &[u8]) -> bool {
        let added = self.upload.add(path, bytes);
        self.report(added)
    }

    /// Returns the files that can be opened, with the one that was most likely meant first.
    pub fn finish_upload(&mut self) -> Vec<String> {
        std::mem::replace(&mut self.upload, Upload::with_room(files::MAX_BYTES)).finish(&mut self.files)
    }

    /// Opens a level or a recording that was uploaded. A character is worn, and that gives `false`: the level stays.
    pub fn open_file(&mut self, path: &str) -> bool {
        let opened = self.try_open_file(path);
        opened.map_err(|error| self.app.show_load_error(error)) == Ok(true)
    }
}

/// Playing together.
#[wasm_bindgen]
impl Page {
    /// Starts to join the host at the other end of the page's WebSocket.
    pub fn join(&mut self, name: String, password: String) -> Result<(), JsError> {
        let network = MemoryNetwork::default();
        let (own, host) = (network.port(), network.port());
        let address = own.address();
        let mut client = Client::new(own, host.address(), JoinOptions { name, password, ..JoinOptions::default() });
        client.controller = self.overrides.controller;
        self.show(backdrop()?, TickRate::default(), Config { client: Some(client), ..Config::default() })?;
        self.line = Some((host, address));
        Ok(())
    }

    /// A packet has come from the host.
    pub fn receive(&mut self, packet: &[u8]) {
        if let Some((port, client)) = &mut self.line {
            port.send(*client, packet);
        }
    }

    /// The next packet for the host. After another level is opened, the last ones say goodbye.
    pub fn take_packet(&mut self) -> Option<Vec<u8>> {
        self.line.as_mut()?.0.receive().map(|(_, packet)| packet)
    }

    /// Why the game that was joined is over, if it is.
    pub fn end_of_game(&self) -> Option<String> {
        self.app.end_of_joined_game().map(ToString::to_string)
    }
}

impl Page {
    fn show(&mut self, level: Level, rate: TickRate, config: Config<'static>) -> Result<(), SimError> {
        let mut old = std::mem::replace(&mut self.app, new_app(level, rate, config, &self.canvas)?);
        if let Some(character) = old.take_own_character() {
            self.app.put_on(character);
        }
        Ok(())
    }

    fn try_open_file(&mut self, path: &str) -> Result<bool, Box<dyn Error>> {
        let (level, rate, demonstration) = match files::open(&self.files, path, &self.overrides)? {
            Opened::Character(character) => {
                self.app.wear(character);
                return Ok(false);
            }
            _ if self.app.has_joined() => return Err("Only the host can open another level.".into()),
            Opened::Level(level) => (level.for_window(), TickRate::default(), None),
            Opened::Recording(recording) => {
                read_recording(recording).map(|(level, rate, shown)| (level, rate, Some(shown)))?
            }
        };
        self.show(level, rate, Config { demonstration, ..Config::default() })?;
        Ok(true)
    }

    fn reopen(&mut self, overrides: Overrides) -> Result<(), Box<dyn Error>> {
        let level = self.app.level();
        let level = Origin { overrides, ..level.origin.clone() }.load(&level.name)?;
        Ok(self.app.start_level(level, Start::Opened, &mut self.canvas)?)
    }

    fn report<T>(&mut self, result: Result<T, impl Display>) -> bool {
        result.map_err(|error| self.show_error(error.to_string())).is_ok()
    }
}

fn new_app(level: Level, rate: TickRate, config: Config<'static>, canvas: &Canvas) -> Result<App<'static>, SimError> {
    let config = Config { store: Some(Box::new(LocalStorage)), ..config };
    Ok(App::new(Game::new(level, rate, &config.method)?, canvas.gpu.clone(), config))
}
