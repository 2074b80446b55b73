//! Translates the shell's events for egui.

use egui::{Key, Modifiers, Pos2};

use crate::view::shell::Event;

/// The only keys that the panels need: those that edit a number.
const EDITING_KEYS: [Key; 8] =
    [Key::Backspace, Key::Delete, Key::ArrowLeft, Key::ArrowRight, Key::Home, Key::End, Key::Enter, Key::Escape];

/// `None` for an event that the panels do not need. They get keys only while the user is `typing` in a field.
pub fn for_egui(event: Event, pointer: Option<Pos2>, typing: bool) -> Option<egui::Event> {
    let modifiers = Modifiers::NONE;
    Some(match event {
        Event::PointerMoved(position) => egui::Event::PointerMoved(position),
        Event::Button { is_primary: true, pressed } => {
            egui::Event::PointerButton { pos: pointer?, button: egui::PointerButton::Primary, pressed, modifiers }
        }
        Event::Scroll { delta, .. } => egui::Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta,
            phase: egui::TouchPhase::Move,
            modifiers,
        },
        Event::Text(letter) if typing && !letter.is_control() => egui::Event::Text(letter.into()),
        Event::Key { key, pressed } if typing && EDITING_KEYS.contains(&key) => {
            egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
        }
        Event::KeyRepeated(key) => return for_egui(Event::Key { key, pressed: true }, pointer, typing),
        Event::Captured(true) => egui::Event::PointerGone,
        _ => return None,
    })
}

/// Whether a press at `pointer` is for the panels. While a menu is open any press is, since that closes the menu.
pub fn is_on_a_panel(context: &egui::Context, pointer: Pos2) -> bool {
    let layer = context.layer_id_at(pointer);
    layer.is_some_and(|layer| layer.order != egui::Order::Background) || egui::Popup::is_any_open(context)
}
