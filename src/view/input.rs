//! The state of the keys and the mouse.

use egui::{Key, Pos2};
use parry3d::math::Vec2;

use super::shell::Event;
use super::ui;
use crate::controller::ray::Keys;

/// Radians of turn for each point that the pointer is dragged.
const LOOK_SPEED: f32 = 0.005;

/// A press and release with less pointer movement than this is a click, in points.
const CLICK_TOLERANCE: f32 = 4.0;

/// How much further away each notch takes the camera.
const ZOOM_PER_NOTCH: f32 = 1.12;

/// A key that was repeating and has not repeated for this long counts as released, in seconds.
const REPEAT_TIMEOUT: f32 = 0.6;

/// Whether the panels have the keyboard or the pointer, so that the game must ignore them.
#[derive(Clone, Copy)]
pub struct UiFocus {
    pub typing: bool,
    pub pointer_on_panel: bool,
}

#[derive(Default)]
pub struct Input {
    held: Vec<Key>,
    /// The keys that went down since the last frame, even if they are up again.
    pressed: Vec<Key>,
    /// The same, and those that the keyboard repeated.
    repeated: Vec<Key>,
    /// Seconds since the last repeat, while a key is repeating.
    since_repeat: Option<f32>,
    dragging: bool,
    pointer: Option<Pos2>,
    /// Radians to turn right and down, since the last frame.
    pub look: Vec2,
    notches: f32,
    /// How far the stick is held to the right and forward. Its length is at most 1.
    pub stick: Vec2,
    /// A button went down and came up again with no drag between.
    pub clicked: bool,
    /// How far the pointer has been dragged since the button went down, in points.
    dragged: f32,
}

impl Input {
    /// Reads the events since the last frame, which was `seconds` ago. Returns those that the panels need.
    pub fn read(&mut self, events: &[Event], focus: UiFocus, seconds: f32) -> Vec<egui::Event> {
        self.begin_frame(seconds);
        let mut for_panels = Vec::new();
        for &event in events {
            self.handle(event, focus);
            for_panels.extend(ui::for_egui(event, self.pointer, focus.typing));
        }
        for_panels
    }

    fn begin_frame(&mut self, seconds: f32) {
        self.pressed.clear();
        self.repeated.clear();
        self.clicked = false;
        self.look = Vec2::ZERO;
        self.notches = 0.0;
        // On macOS a window that loses the focus gets no release events. The repeats just stop.
        self.since_repeat = self.since_repeat.map(|since_repeat| since_repeat + seconds.min(REPEAT_TIMEOUT / 4.0));
        if self.since_repeat.is_some_and(|since_repeat| since_repeat > REPEAT_TIMEOUT) {
            self.release_all();
        }
    }

    fn release_all(&mut self) {
        self.held.clear();
        self.stick = Vec2::ZERO;
        self.since_repeat = None;
    }

    fn handle(&mut self, event: Event, focus: UiFocus) {
        match event {
            // While the Command key is down, macOS sends no releases either.
            Event::FocusLost | Event::Key { key: Key::SuperLeft | Key::SuperRight, .. } => self.release_all(),
            Event::Key { key, pressed: false } => {
                self.held.retain(|&held| held != key);
                self.since_repeat = None;
            }
            Event::Key { key, pressed: true } if self.held.contains(&key) => {
                self.repeated.push(key);
                self.since_repeat = Some(0.0);
            }
            Event::Key { key, pressed: true } if !focus.typing => {
                self.held.push(key);
                self.pressed.push(key);
                self.repeated.push(key);
                self.since_repeat = None;
            }
            // Any new key stops the repeats of one that is still held.
            Event::UnnamedKey => self.since_repeat = None,
            Event::Button { pressed, .. } => {
                self.clicked |= !pressed && self.dragging && self.dragged < CLICK_TOLERANCE;
                self.dragging = pressed && !focus.pointer_on_panel;
                self.dragged = 0.0;
            }
            Event::PointerMoved(pointer) => {
                if let Some(before) = self.pointer.replace(pointer).filter(|_| self.dragging) {
                    self.dragged += pointer.distance(before);
                    self.look += Vec2::new(pointer.x - before.x, pointer.y - before.y) * LOOK_SPEED;
                }
            }
            Event::Stick(stick) => self.stick = stick.clamp_length_max(1.0),
            Event::Scroll { notches, .. } if !focus.pointer_on_panel => {
                self.notches += notches;
                // A finger that has pinched does not click as it lifts.
                self.dragged += CLICK_TOLERANCE;
            }
            _ => {}
        }
    }

    pub fn pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
    }

    pub fn repeated(&self, key: Key) -> bool {
        self.repeated.contains(&key)
    }

    /// Whether any of `keys` is down, or was tapped since the last frame.
    pub fn down(&self, keys: &[Key]) -> bool {
        keys.iter().any(|key| self.held.contains(key) || self.pressed.contains(key))
    }

    pub fn directions(&self) -> Keys {
        Keys {
            forward: self.down(&[Key::W, Key::ArrowUp]),
            back: self.down(&[Key::S, Key::ArrowDown]),
            left: self.down(&[Key::A, Key::ArrowLeft]),
            right: self.down(&[Key::D, Key::ArrowRight]),
        }
    }

    /// What to multiply the camera's distance by.
    pub fn zoom(&self) -> f32 {
        ZOOM_PER_NOTCH.powf(-self.notches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const IN_GAME: UiFocus = UiFocus { typing: false, pointer_on_panel: false };
    const W_DOWN: Event = Event::Key { key: Key::W, pressed: true };

    fn still_walking_after(frames: u32, input: &mut Input) -> bool {
        (0..frames).for_each(|_| input.begin_frame(1.0 / 60.0));
        input.directions().forward
    }

    #[test]
    fn a_release_counts_while_a_text_field_has_the_keyboard() {
        let mut input = Input::default();
        input.handle(W_DOWN, IN_GAME);
        assert!(still_walking_after(600, &mut input));
        input.handle(Event::Key { key: Key::W, pressed: false }, UiFocus { typing: true, ..IN_GAME });
        assert!(!still_walking_after(1, &mut input));
    }

    #[test]
    fn a_key_that_stops_repeating_is_let_go() {
        let mut input = Input::default();
        for _ in 0..20 {
            input.handle(W_DOWN, IN_GAME);
            assert!(still_walking_after(5, &mut input));
        }
        assert!(!still_walking_after(60, &mut input));
    }

    #[test]
    fn a_key_stays_down_when_another_takes_over_the_repeats() {
        let mut input = Input::default();
        input.read(&[W_DOWN, W_DOWN, Event::UnnamedKey], IN_GAME, 0.0);
        assert!(still_walking_after(600, &mut input));
    }

    #[test]
    fn a_stick_is_held_until_the_focus_goes_and_is_no_faster_in_a_corner() {
        let mut input = Input::default();
        input.read(&[Event::Stick(Vec2::ONE)], IN_GAME, 0.0);
        input.read(&[], IN_GAME, 10.0);
        assert!(input.stick.abs_diff_eq(Vec2::ONE.normalize(), 1e-6));
        input.read(&[Event::FocusLost], IN_GAME, 0.0);
        assert_eq!(input.stick, Vec2::ZERO);
    }

    #[test]
    fn a_drag_turns_the_camera_and_is_no_click() {
        let button = |pressed| Event::Button { is_primary: true, pressed };
        let drag = |points| {
            let moves = [Pos2::ZERO, Pos2::new(points, 0.0)].map(Event::PointerMoved);
            let mut input = Input::default();
            input.read(&[moves[0], button(true), moves[1], button(false)], IN_GAME, 0.0);
            (input.look.x, input.clicked)
        };
        assert_eq!([drag(100.0), drag(0.0)], [(100.0 * LOOK_SPEED, false), (0.0, true)]);
    }

    #[test]
    fn a_pinch_is_no_click() {
        let button = |pressed| Event::Button { is_primary: true, pressed };
        let mut input = Input::default();
        input.read(
            &[button(true), Event::Scroll { delta: egui::Vec2::ZERO, notches: 0.0 }, button(false)],
            IN_GAME,
            0.0,
        );
        assert!(!input.clicked);
    }
}
