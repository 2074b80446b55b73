//! What the app needs from the platform that it runs on. `desktop` and `browser` are the two shells.

use std::path::PathBuf;
use std::time::Duration;

use parry3d::math::Vec2;

use super::game::Game;
use super::render::Output;
use crate::sim::record::RecordError;

/// A clock, a surface to draw on, and a place to save to.
pub trait Shell {
    /// The time since any fixed instant. It only limits the work of one frame: game time comes from
    /// [`App::frame`](super::app::App::frame).
    fn now(&self) -> Duration;

    /// The state of the panels, as the last [`Shell::lay_out`] left it.
    fn ui(&self) -> &egui::Context;

    /// Whether the pointer is over a panel, or drags something in one.
    fn pointer_is_on_a_panel(&self) -> bool;

    /// Whether the user has keys to press, and not only a touch screen.
    fn has_keyboard(&self) -> bool {
        true
    }

    /// Whether nothing is drawn. The time that a frame takes then says nothing about the graphics.
    fn is_hidden(&self) -> bool {
        false
    }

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
    /// All of it, as a scene with a script.
    Scene,
}

/// Something that the user did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A key, named by its place on a US keyboard, so that WASD is ZQSD on a French one. A key that is held sends
    /// further presses as the keyboard repeats it.
    Key { key: egui::Key, pressed: bool },
    /// A key that has no name in egui was pressed or released.
    UnnamedKey,
    /// A character was typed.
    Text(char),
    /// The pointer moved to this position, in points from the top left.
    PointerMoved(egui::Pos2),
    /// A mouse button was pressed or released.
    Button { is_primary: bool, pressed: bool },
    /// A wheel or a trackpad scrolled: by `delta` for the panels, and by `notches` of a wheel for the zoom.
    Scroll { delta: egui::Vec2, notches: f32 },
    /// A stick is held this far to the right and forward, each from -1 to 1.
    #[cfg_attr(
        not(any(all(feature = "web", target_family = "wasm"), test)),
        expect(dead_code, reason = "only a touch screen has one")
    )]
    Stick(Vec2),
    /// The keyboard went to another window.
    FocusLost,
}
