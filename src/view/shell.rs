//! What the app needs from the platform that it runs on. `desktop` and `browser` are the two shells.

use std::path::{Path, PathBuf};
use std::time::Duration;

use parry3d::math::Vec2;

use super::game::Game;
use super::gamepad::Gamepad;
use super::render::Output;
use crate::sim::record::{RecordError, clip};

/// A clock, a surface to draw on, and a place to save to.
pub trait Shell {
    /// The time since any fixed instant. It only limits the work of one frame: game time comes from
    /// [`App::frame`](super::app::App::frame).
    fn now(&self) -> Duration;

    /// The state of the panels, as the last [`Shell::lay_out`] left it.
    fn ui(&self) -> &egui::Context;

    /// Asks for the mouse to be captured, or frees it. [`Event::Captured`] or [`Event::CaptureRefused`] answers.
    fn capture_mouse(&mut self, captures: bool);

    /// The time between the display's pictures in seconds, if that is known.
    fn refresh_interval(&self) -> Option<f32>;

    /// Whether the user has keys to press, and not only a touch screen.
    fn has_keyboard(&self) -> bool {
        true
    }

    /// Whether nothing is drawn. The time that a frame takes then says nothing about the graphics.
    fn is_hidden(&self) -> bool;

    /// Runs one egui pass on `events`, in which `fill` lays out the panels and the overlay.
    fn lay_out(&mut self, events: Vec<egui::Event>, fill: impl FnOnce(&egui::Context));

    /// Shows what `draw` draws, under the panels.
    fn present(&mut self, draw: impl FnOnce(Output));

    /// Saves the timeline, and returns a message that tells the user where it went.
    fn save(&mut self, game: &Game, what: Save) -> Result<String, RecordError>;

    /// Brings the running recording up to date, if there is one. An error ends that recording.
    fn record(&mut self, _game: &mut Game) -> Result<(), RecordError> {
        Ok(())
    }

    /// Continues the running recording, if there is one, in a new file for a new game. Returns that file's path.
    fn restart_recording(&mut self, _game: &Game) -> Result<Option<PathBuf>, RecordError> {
        Ok(None)
    }
}

/// The form in which the timeline is saved.
#[derive(Clone, Copy, PartialEq)]
pub enum Save {
    /// The last half minute, as a recording.
    Recording,
    /// All of it, as a recording.
    WholeRecording,
    /// All of it, as a scene with a script.
    Scene,
}

impl Save {
    /// This much of `game`, as a recording for the file at `path`.
    pub fn recording(self, game: &Game, path: &Path) -> Result<Vec<u8>, RecordError> {
        if self == Self::Recording { game.clip(path) } else { clip(path, &game.level, &game.timeline, 0) }
    }
}

/// Something that the user did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A key went down or up. It is named by its place on a US keyboard, so that WASD is ZQSD on a French one.
    Key { key: egui::Key, pressed: bool },
    /// The keyboard repeated a key that is held.
    KeyRepeated(egui::Key),
    /// A character was typed.
    Text(char),
    /// The pointer moved to this position, in points from the top left.
    PointerMoved(egui::Pos2),
    /// The mouse itself moved right and down, by so many of its counts. It does so even when the pointer cannot.
    MouseMoved(Vec2),
    /// The mouse was captured, or is free again.
    Captured(bool),
    /// The system did not let the mouse be captured.
    CaptureRefused,
    /// A mouse button was pressed or released.
    Button { is_primary: bool, pressed: bool },
    /// A wheel or a trackpad scrolled: by `delta` for the panels, and by `notches` of a wheel for the zoom.
    Scroll { delta: egui::Vec2, notches: f32 },
    /// The stick of a touch screen is held this far to the right and forward, each from -1 to 1.
    #[cfg_attr(
        not(any(all(feature = "web", target_family = "wasm"), test)),
        expect(dead_code, reason = "only a touch screen has one")
    )]
    Stick(Vec2),
    /// What is held on the gamepads. `None` while there is none, or another window has the focus.
    Gamepad(Option<Gamepad>),
    /// The keyboard went to another window.
    FocusLost,
}
