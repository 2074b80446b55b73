//! Translates kiss3d's events for the app.

use egui::Key;
use kiss3d::event::{self as kiss, Action, MouseButton, WindowEvent};

use crate::view::shell::Event;

/// kiss3d reports one notch of a wheel as this amount, and a trackpad's scroll in pixels.
const NOTCH: f64 = 10.0;

/// How many points of a trackpad's scroll count as one notch.
const POINTS_PER_NOTCH: f64 = 25.0;

/// `None` for an event that the app does not need.
pub fn translate(event: WindowEvent, pixels_per_point: f64) -> Option<Event> {
    Some(match event {
        WindowEvent::Focus(false) => Event::FocusLost,
        WindowEvent::Key(key, action, _) => {
            egui_key(key).map_or(Event::UnnamedKey, |key| Event::Key { key, pressed: action == Action::Press })
        }
        WindowEvent::Char(letter) => Event::Text(letter),
        WindowEvent::CursorPos(x, y, _) => {
            Event::PointerMoved(egui::pos2(x as f32, y as f32) / pixels_per_point as f32)
        }
        WindowEvent::MouseButton(button, action, _) => {
            Event::Button { is_primary: button == MouseButton::Button1, pressed: action == Action::Press }
        }
        WindowEvent::Scroll(x, y, _) => {
            let per_notch = if y % NOTCH == 0.0 { NOTCH } else { POINTS_PER_NOTCH * pixels_per_point };
            Event::Scroll { delta: egui::vec2(x as f32, y as f32), notches: (y / per_notch) as f32 }
        }
        _ => return None,
    })
}

fn egui_key(key: kiss::Key) -> Option<Key> {
    Some(match key {
        kiss::Key::Back => Key::Backspace,
        kiss::Key::LBracket => Key::OpenBracket,
        kiss::Key::RBracket => Key::CloseBracket,
        kiss::Key::LShift => Key::ShiftLeft,
        kiss::Key::RShift => Key::ShiftRight,
        kiss::Key::LWin => Key::SuperLeft,
        kiss::Key::RWin => Key::SuperRight,
        // The letters, the arrows and most other keys have the same name in both libraries.
        _ => Key::from_name(&format!("{key:?}"))?,
    })
}

#[cfg(test)]
mod tests {
    use kiss3d::event::Modifiers;

    use super::*;

    #[test]
    fn keys_that_are_matched_by_name_are_found() {
        use kiss::Key as K;
        let theirs = [K::W, K::Up, K::Left, K::Space, K::Tab, K::Comma, K::Period, K::Return, K::Escape, K::Delete];
        let names = theirs.map(|key| egui_key(key).map(Key::name));
        let expected = ["W", "Up", "Left", "Space", "Tab", "Comma", "Period", "Enter", "Escape", "Delete"];
        assert_eq!(names, expected.map(Some));
    }

    #[test]
    fn the_pointer_is_in_points_on_a_high_density_screen() {
        let moved = translate(WindowEvent::CursorPos(200.0, 60.0, Modifiers::empty()), 2.0);
        assert_eq!(moved, Some(Event::PointerMoved(egui::pos2(100.0, 30.0))));
    }
}
