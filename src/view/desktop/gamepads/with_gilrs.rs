//! Gamepads on Windows and macOS, through gilrs.

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, Button as Theirs, Filter, Gilrs, GilrsBuilder};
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
        // The default filters would add a dead zone to the user's own.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        Self(builder.with_force_feedback(false).build().ok())
    }

    pub fn poll(&mut self) -> Option<Gamepad> {
        let gilrs = self.0.as_mut()?;
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
        }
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
