//! A gamepad's state, and the key that each of its buttons stands for.

use egui::Key;
use parry3d::math::Vec2;

/// A stick that is pushed this far counts as pushed all the way, since a worn one does not reach 1 in every direction.
const FULL_TRAVEL: f32 = 0.95;

/// The buttons by their place, in the order of the web's "standard gamepad".
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Back,
    Start,
    LeftStick,
    RightStick,
    Up,
    Down,
    Left,
    Right,
}

/// Each button, its key, and its name on an Xbox pad. Up and down zoom.
const BINDINGS: [(Button, Key, &str); 14] = [
    (Button::South, Key::Space, "A"),
    (Button::East, Key::C, "B"),
    (Button::West, Key::E, "X"),
    (Button::North, Key::Tab, "Y"),
    (Button::LeftBumper, Key::Q, "LB"),
    (Button::RightBumper, Key::X, "RB"),
    (Button::LeftTrigger, Key::ShiftLeft, "LT"),
    (Button::RightTrigger, Key::F, "RT"),
    (Button::Back, Key::R, "Back"),
    (Button::Start, Key::P, "Start"),
    (Button::LeftStick, Key::ShiftLeft, "LS"),
    (Button::RightStick, Key::V, "RS"),
    (Button::Left, Key::Comma, "left"),
    (Button::Right, Key::Period, "right"),
];

/// What is held on a gamepad.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gamepad {
    /// How far each stick is pushed to the right and forward, from -1 to 1.
    pub left_stick: Vec2,
    pub right_stick: Vec2,
    /// One bit for each [`Button`].
    pub buttons: u16,
}

impl Gamepad {
    pub fn is_down(self, button: Button) -> bool {
        self.buttons & (1 << button as u16) != 0
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn with(self, button: Button, is_down: bool) -> Self {
        Self { buttons: self.buttons | (u16::from(is_down) << button as u16), ..self }
    }

    /// Two gamepads as one, so that the player can pick up either.
    pub fn merged(self, other: Self) -> Self {
        let longer = |a: Vec2, b: Vec2| if b.length() > a.length() { b } else { a };
        Self {
            left_stick: longer(self.left_stick, other.left_stick),
            right_stick: longer(self.right_stick, other.right_stick),
            buttons: self.buttons | other.buttons,
        }
    }

    /// The keys that the buttons which are down stand for.
    pub fn keys(self) -> impl Iterator<Item = Key> {
        BINDINGS.into_iter().filter(move |&(button, ..)| self.is_down(button)).map(|(_, key, _)| key)
    }
}

/// The name of the button that stands for `key`.
pub fn button_name(key: Key) -> Option<&'static str> {
    BINDINGS.into_iter().find(|&(_, bound, _)| bound == key).map(|(.., name)| name)
}

/// A round dead zone. The rest of the stick's travel is stretched from 0 to 1, so that the slowest walk is not lost.
pub fn past_dead_zone(stick: Vec2, dead_zone: f32) -> Vec2 {
    let (direction, length) = stick.normalize_and_length();
    direction * ((length - dead_zone) / (FULL_TRAVEL - dead_zone)).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dead_zone_is_round_keeps_the_direction_and_has_no_jump_at_its_edge() {
        let direction = Vec2::new(0.6, -0.8);
        for (pushed, expected) in [(0.0, 0.0), (0.15, 0.0), (0.158, 0.01), (0.55, 0.5), (0.95, 1.0), (1.4, 1.0)] {
            assert!(past_dead_zone(direction * pushed, 0.15).abs_diff_eq(direction * expected, 1e-5), "{pushed}");
        }
        assert_eq!(past_dead_zone(Vec2::NAN, 0.15), Vec2::ZERO);
    }

    #[test]
    fn a_gamepad_that_lies_idle_does_not_disturb_another() {
        let idle = Gamepad { left_stick: Vec2::splat(0.05), ..Gamepad::default() };
        let used = Gamepad { left_stick: Vec2::NEG_Y, ..Gamepad::default() }.with(Button::South, true);
        assert_eq!([idle.merged(used), used.merged(idle)], [used; 2]);
    }
}
