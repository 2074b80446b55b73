//! Gamepads on Windows and macOS, through gilrs.

use gilrs::{Axis, Button as Theirs, Gilrs, GilrsBuilder};
use parry3d::math::Vec2;

use crate::view::gamepad::{Button, Gamepad};

const BUTTONS: [(Theirs, Button); 16] = [
    (Theirs::South, Button::South),
    (Theirs::East, Button::East),
    (Theirs::West, Button::West),
    (Theirs::North, Button::North),
    (Theirs::LeftTrigger, Button::LeftBumper),
    (Theirs::RightTrigger, Button::RightBumper),
    (Theirs::LeftTrigger2, Button::LeftTrigger),
    (Theirs::RightTrigger2, Button::RightTrigger),
    (Theirs::Select, Button::Back),
    (Theirs::Start, Button::Start),
    (Theirs::LeftThumb, Button::LeftStick),
    (Theirs::RightThumb, Button::RightStick),
    (Theirs::DPadUp, Button::Up),
    (Theirs::DPadDown, Button::Down),
    (Theirs::DPadLeft, Button::Left),
    (Theirs::DPadRight, Button::Right),
];

/// `None` where the system has no support for gamepads.
pub struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn new() -> Self {
        Self(GilrsBuilder::new().with_force_feedback(false).build().ok())
    }

    pub fn poll(&mut self) -> Option<Gamepad> {
        let gilrs = self.0.as_mut()?;
        // Reading the events brings each gamepad's state up to date.
        while gilrs.next_event().is_some() {}
        gilrs.gamepads().map(|(_, pad)| state_of(pad)).reduce(Gamepad::merged)
    }
}

fn state_of(pad: gilrs::Gamepad) -> Gamepad {
    let sticks = Gamepad {
        left_stick: Vec2::new(pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY)),
        right_stick: Vec2::new(pad.value(Axis::RightStickX), pad.value(Axis::RightStickY)),
        buttons: 0,
    };
    BUTTONS.into_iter().fold(sticks, |state, (theirs, ours)| state.with(ours, pad.is_pressed(theirs)))
}
