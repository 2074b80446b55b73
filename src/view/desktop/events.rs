//! Translates winit's events for the app.

use egui::Key;
use parry3d::math::Vec2;
use winit::event::{DeviceEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

use crate::view::shell::Event;

/// How many points of a trackpad's scroll count as one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 25.0;

/// How a key came to be reported as down.
#[derive(Clone, Copy)]
enum Press {
    New,
    Repeat,
    /// It was down already when the window got the focus.
    BeforeFocus,
}

#[derive(Default)]
pub struct Events {
    pub translated: Vec<Event>,
    /// X11 reports each move of a confined mouse twice.
    pub motion_comes_twice: bool,
    /// The keys that went down in another window. X11 reports the first repeat of such a key as a new press.
    foreign: Vec<KeyCode>,
    modifiers: ModifiersState,
}

impl Events {
    pub fn window_event(&mut self, event: WindowEvent, pixels_per_point: f32) {
        match event {
            WindowEvent::Focused(false) => {
                self.foreign.clear();
                self.modifiers = ModifiersState::empty();
                self.translated.push(Event::FocusLost);
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                // While the Command key is down, macOS sends no releases.
                if self.modifiers.super_key() {
                    self.translated.push(Event::FocusLost);
                }
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let PhysicalKey::Code(code) = event.physical_key else { return };
                match (event.state.is_pressed(), is_synthetic, event.repeat) {
                    (false, ..) => self.release(code),
                    (true, true, _) => self.press(code, Press::BeforeFocus, ""),
                    (true, false, repeat) => {
                        let press = if repeat { Press::Repeat } else { Press::New };
                        self.press(code, press, event.text.as_deref().unwrap_or_default());
                    }
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                let pixels = egui::pos2(position.x as f32, position.y as f32);
                self.translated.push(Event::PointerMoved(pixels / pixels_per_point));
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let is_primary = button == MouseButton::Left;
                self.translated.push(Event::Button { is_primary, pressed: state.is_pressed() });
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let delta = match delta {
                    MouseScrollDelta::LineDelta(x, y) => egui::vec2(x, y) * POINTS_PER_NOTCH,
                    MouseScrollDelta::PixelDelta(by) => egui::vec2(by.x as f32, by.y as f32) / pixels_per_point,
                };
                self.translated.push(Event::Scroll { delta, notches: delta.y / POINTS_PER_NOTCH });
            }
            _ => {}
        }
    }

    pub fn device_event(&mut self, event: DeviceEvent) {
        match event {
            DeviceEvent::MouseMotion { delta: (x, y) } => {
                let share = if self.motion_comes_twice { 0.5 } else { 1.0 };
                self.translated.push(Event::MouseMoved(Vec2::new(x as f32, y as f32) * share));
            }
            // winit asks X11 which keys are down a little after the focus has come, so it may list one that was pressed
            // in this window. The keyboard's own event, which a repeat does not have, shows that.
            DeviceEvent::Key(key) => self.foreign.retain(|&code| key.physical_key != code),
            _ => {}
        }
    }

    fn press(&mut self, code: KeyCode, press: Press, text: &str) {
        // Shortcuts such as Alt+Tab are the system's.
        let is_shortcut = !(self.modifiers - ModifiersState::SHIFT).is_empty();
        let key = egui_key(code);
        match press {
            Press::BeforeFocus => return self.foreign.push(code),
            _ if is_shortcut || self.foreign.contains(&code) => return,
            Press::New => self.translated.extend(key.map(|key| Event::Key { key, pressed: true })),
            Press::Repeat => self.translated.extend(key.map(Event::KeyRepeated)),
        }
        self.translated.extend(text.chars().map(Event::Text));
    }

    fn release(&mut self, code: KeyCode) {
        self.foreign.retain(|&foreign| foreign != code);
        self.translated.extend(egui_key(code).map(|key| Event::Key { key, pressed: false }));
    }
}

/// Both libraries name keys as the web does.
fn egui_key(code: KeyCode) -> Option<Key> {
    Key::from_name(&format!("{code:?}"))
}

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, ElementState, RawKeyEvent};

    use super::*;

    const TAB: Event = Event::Key { key: Key::Tab, pressed: true };

    #[test]
    fn keys_that_are_matched_by_name_are_found() {
        use KeyCode as K;
        let theirs = [K::KeyW, K::ArrowUp, K::Space, K::Comma, K::BracketLeft, K::ShiftRight, K::Enter, K::Backspace];
        let ours = ["W", "Up", "Space", "Comma", "OpenBracket", "ShiftRight", "Enter", "Backspace"];
        assert_eq!(theirs.map(|code| egui_key(code).map(Key::name)), ours.map(Some));
    }

    #[test]
    fn the_pointer_is_in_points_on_a_high_density_screen() {
        let mut events = Events::default();
        events.window_event(WindowEvent::CursorMoved { device_id: DeviceId::dummy(), position: (200, 60).into() }, 2.0);
        assert_eq!(events.translated, [Event::PointerMoved(egui::pos2(100.0, 30.0))]);
    }

    #[test]
    fn a_key_from_another_window_does_nothing_until_it_is_pressed_again() {
        let mut events = Events::default();
        for press in [Press::BeforeFocus, Press::New, Press::Repeat] {
            events.press(KeyCode::Tab, press, "\t");
        }
        assert_eq!(events.translated, []);
        events.release(KeyCode::Tab);
        events.press(KeyCode::Tab, Press::New, "");
        assert_eq!(events.translated.last(), Some(&TAB));
    }

    #[test]
    fn a_key_that_is_pressed_just_after_the_focus_comes_counts() {
        let mut events = Events::default();
        events.press(KeyCode::Tab, Press::BeforeFocus, "");
        let raw = RawKeyEvent { physical_key: KeyCode::Tab.into(), state: ElementState::Pressed };
        events.device_event(DeviceEvent::Key(raw));
        events.press(KeyCode::Tab, Press::New, "");
        assert_eq!(events.translated, [TAB]);
    }

    #[test]
    fn alt_tab_is_not_the_games_and_shift_tab_is() {
        let mut events = Events::default();
        for modifiers in [ModifiersState::ALT, ModifiersState::CONTROL, ModifiersState::SHIFT] {
            events.window_event(WindowEvent::ModifiersChanged(modifiers.into()), 1.0);
            events.press(KeyCode::Tab, Press::New, "");
        }
        assert_eq!(events.translated, [TAB]);
    }
}
