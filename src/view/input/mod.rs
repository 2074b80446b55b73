//! The state of the keys, the mouse and the gamepad.

#[cfg(test)]
mod tests;

use egui::{Key, Pos2};
use parry3d::math::Vec2;

use super::gamepad::{Button, Gamepad, past_dead_zone};
use super::preferences::Preferences;
use super::shell::Event;
use super::ui;
use crate::controller::ray::Keys;

/// Radians of turn for each point that the pointer is dragged, and for each count of a captured mouse.
const DRAG_SPEED: f32 = 0.005;
const MOUSE_SPEED: f32 = 0.0025;

/// How fast a stick that is pushed all the way turns the camera sideways and up, in radians a second.
const STICK_SPEED: Vec2 = Vec2::new(3.0, 2.0);

/// How fast the gamepad zooms, in notches a second.
const ZOOM_SPEED: f32 = 8.0;

/// The most time that a stick acts for in one frame, in seconds, so that a stall does not spin the camera.
const LONGEST_FRAME: f32 = 0.25;

/// A press and release with less pointer movement than this is a click, in points.
const CLICK_TOLERANCE: f32 = 4.0;

/// How much further away each notch takes the camera.
const ZOOM_PER_NOTCH: f32 = 1.12;

/// Whether the panels have the keyboard or the pointer, so that the game must ignore them.
#[derive(Clone, Copy)]
pub struct UiFocus<'a> {
    pub typing: bool,
    /// Asked for each event, since the pointer can reach a panel and press within one frame.
    pub is_on_a_panel: &'a dyn Fn(Pos2) -> bool,
}

#[derive(Default)]
pub struct Input {
    held: Vec<Key>,
    /// The keys that went down since the last frame, even if they are up again.
    pressed: Vec<Key>,
    /// The keys that the keyboard repeated since the last frame.
    repeated: Vec<Key>,
    dragging: bool,
    pointer: Option<Pos2>,
    /// Radians to turn right and down, since the last frame.
    pub look: Vec2,
    notches: f32,
    /// How far a stick is held to the right and forward. Its length is at most 1.
    pub stick: Vec2,
    touch_stick: Vec2,
    gamepad: Option<Gamepad>,
    /// Whether the gamepad was used more recently than the keyboard.
    pub uses_gamepad: bool,
    /// Whether the level was clicked on, with no drag.
    pub clicked: bool,
    /// How far the pointer has been dragged since the button went down, in points.
    dragged: f32,
    /// Whether the mouse is captured: it then has no pointer, and every move of it looks around.
    pub is_captured: bool,
    /// Whether the focus went to another window since the last frame.
    pub lost_focus: bool,
}

impl Input {
    /// Reads the events since the last frame, which was `seconds` ago. Returns those that the panels need.
    pub fn read(
        &mut self,
        events: &[Event],
        focus: UiFocus,
        preferences: &Preferences,
        seconds: f32,
    ) -> Vec<egui::Event> {
        self.pressed.clear();
        self.repeated.clear();
        self.clicked = false;
        self.lost_focus = false;
        self.look = Vec2::ZERO;
        self.notches = 0.0;

        let mut for_panels = Vec::new();
        for &event in events {
            if !self.is_captured {
                for_panels.extend(ui::for_egui(event, self.pointer, focus.typing));
            }
            self.handle(event, focus);
        }
        self.look *= preferences.mouse_sensitivity;
        self.follow_sticks(preferences, seconds.min(LONGEST_FRAME));
        if preferences.invert_look {
            self.look.y = -self.look.y;
        }
        for_panels
    }

    fn handle(&mut self, event: Event, focus: UiFocus) {
        let is_on_a_panel = !self.is_captured && self.pointer.is_some_and(focus.is_on_a_panel);
        match event {
            Event::FocusLost => {
                self.lost_focus = true;
                self.held.clear();
                self.touch_stick = Vec2::ZERO;
                self.gamepad = None;
                self.dragging = false;
            }
            Event::Key { key, pressed: false } => self.held.retain(|&held| held != key),
            Event::Key { key, pressed: true } if !focus.typing => {
                self.held.push(key);
                self.pressed.push(key);
                self.uses_gamepad = false;
            }
            // A key that went down in another window, or in a text field, is not held here.
            Event::KeyRepeated(key) if self.held.contains(&key) => self.repeated.push(key),
            Event::Captured(is_captured) => {
                self.is_captured = is_captured;
                self.dragging = false;
            }
            Event::MouseMoved(counts) if self.is_captured => self.look += counts * MOUSE_SPEED,
            Event::Button { pressed, .. } if self.is_captured => self.clicked |= pressed,
            Event::Button { pressed, .. } => {
                self.clicked |= !pressed && self.dragging && self.dragged < CLICK_TOLERANCE;
                self.dragging = pressed && !is_on_a_panel;
                self.dragged = 0.0;
            }
            Event::PointerMoved(pointer) => {
                if let Some(before) = self.pointer.replace(pointer).filter(|_| self.dragging) {
                    self.dragged += pointer.distance(before);
                    self.look += Vec2::new(pointer.x - before.x, pointer.y - before.y) * DRAG_SPEED;
                }
            }
            Event::Scroll { notches, .. } if !is_on_a_panel => {
                self.notches += notches;
                // A finger that has pinched does not click as it lifts.
                self.dragged += CLICK_TOLERANCE;
            }
            Event::Stick(stick) => self.touch_stick = stick.clamp_length_max(1.0),
            Event::Gamepad(gamepad) => {
                // Buttons that are down when the gamepad or the focus comes were not pressed in this window.
                if let Some((before, now)) = std::mem::replace(&mut self.gamepad, gamepad).zip(gamepad) {
                    let new = Gamepad { buttons: now.buttons & !before.buttons, ..now };
                    self.pressed.extend(new.keys());
                    self.uses_gamepad |= new.buttons != 0;
                }
            }
            _ => {}
        }
    }

    fn follow_sticks(&mut self, preferences: &Preferences, seconds: f32) {
        let gamepad = self.gamepad.unwrap_or_default();
        let [walk, look] =
            [gamepad.left_stick, gamepad.right_stick].map(|it| past_dead_zone(it, preferences.dead_zone));
        self.uses_gamepad = self.gamepad.is_some() && (self.uses_gamepad || walk != Vec2::ZERO || look != Vec2::ZERO);
        self.stick = (self.touch_stick + walk).clamp_length_max(1.0);
        // The turn grows with the square of the push, which leaves more of the travel for fine aiming.
        let turn = Vec2::new(look.x, -look.y) * look.length();
        self.look += turn * STICK_SPEED * preferences.gamepad_sensitivity * seconds;
        let zoom = f32::from(gamepad.is_down(Button::Up)) - f32::from(gamepad.is_down(Button::Down));
        self.notches += zoom * ZOOM_SPEED * seconds;
    }

    pub fn pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
    }

    /// Whether `key` was pressed, or the keyboard repeated it.
    pub fn repeated(&self, key: Key) -> bool {
        self.pressed(key) || self.repeated.contains(&key)
    }

    /// Whether any of `keys` is down, or was tapped since the last frame.
    pub fn down(&self, keys: &[Key]) -> bool {
        let held = self.held.iter().copied().chain(self.gamepad.unwrap_or_default().keys());
        held.chain(self.pressed.iter().copied()).any(|key| keys.contains(&key))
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
