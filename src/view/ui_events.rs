//! kiss3d's events, as egui wants them.

use egui::{Event, Modifiers, Pos2};
use kiss3d::event::{Action, Key, MouseButton, WindowEvent};
use kiss3d::window::Window;

/// `None` for what the panels have no use for. Of the keys, they need only those that edit a number.
pub fn translate(event: WindowEvent, window: &Window) -> Option<Event> {
    let in_points = |(x, y): (f64, f64)| Pos2::new(x as f32, y as f32) / window.scale_factor() as f32;
    let modifiers = Modifiers::NONE;
    Some(match event {
        WindowEvent::CursorPos(x, y, _) => Event::PointerMoved(in_points((x, y))),
        WindowEvent::MouseButton(MouseButton::Button1, action, _) => Event::PointerButton {
            pos: in_points(window.cursor_pos()?),
            button: egui::PointerButton::Primary,
            pressed: action == Action::Press,
            modifiers,
        },
        WindowEvent::Scroll(x, y, _) => Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: egui::vec2(x as f32, y as f32),
            phase: egui::TouchPhase::Move,
            modifiers,
        },
        WindowEvent::Char(letter) if !letter.is_control() => Event::Text(letter.into()),
        WindowEvent::Key(key, action, _) => {
            let key = editing_key(key)?;
            Event::Key { key, physical_key: None, pressed: action == Action::Press, repeat: false, modifiers }
        }
        _ => return None,
    })
}

fn editing_key(key: Key) -> Option<egui::Key> {
    Some(match key {
        Key::Back => egui::Key::Backspace,
        Key::Delete => egui::Key::Delete,
        Key::Left => egui::Key::ArrowLeft,
        Key::Right => egui::Key::ArrowRight,
        Key::Home => egui::Key::Home,
        Key::End => egui::Key::End,
        Key::Return | Key::NumpadEnter => egui::Key::Enter,
        Key::Escape => egui::Key::Escape,
        _ => return None,
    })
}
