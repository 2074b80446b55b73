//! Keys and the mouse. kiss3d names keys by their place on a US keyboard, so WASD is ZQSD on a French one.

use kiss3d::event::{Action, Key, WindowEvent};
use parry3d::math::Vec2;

use super::screen::Screen;
use crate::controller::ray::Keys;

/// Radians of turn for each point that the pointer is dragged.
const LOOK_SPEED: f32 = 0.005;

/// A hand that clicks moves the pointer less than this, in points.
const TREMOR: f32 = 4.0;

/// kiss3d reports one notch of a wheel as this much, and a trackpad in pixels.
const NOTCH: f64 = 10.0;

/// How many points of a trackpad's scroll count as one notch.
const POINTS_PER_NOTCH: f64 = 25.0;

/// How much further away each notch takes the camera.
const ZOOM_PER_NOTCH: f32 = 1.12;

/// A key that was repeating and has been silent for this long is no longer held, in seconds.
const SILENCE: f32 = 0.6;

/// Who else wants the events.
#[derive(Clone, Copy)]
struct Claims {
    typing: bool,
    pointer_on_panel: bool,
    pixels_per_point: f64,
}

#[derive(Default)]
pub struct Input {
    held: Vec<Key>,
    /// The keys that went down since the last frame, even if they are up again.
    pressed: Vec<Key>,
    /// The same, and those that the keyboard repeated.
    repeated: Vec<Key>,
    /// For how long the key that is repeating has not done so.
    silence: Option<f32>,
    dragging: bool,
    pointer: Option<Vec2>,
    /// Radians to turn right and down, since the last frame.
    pub look: Vec2,
    notches: f32,
    /// The window was told to close.
    pub closed: bool,
    /// A button went down and came up again with no drag between.
    pub clicked: bool,
    /// How far the pointer has been dragged since the button went down, in points.
    dragged: f32,
}

impl Input {
    /// Reads the events since the last frame, which was `seconds` ago.
    pub fn read(&mut self, screen: &mut Screen, seconds: f32) {
        let claims = Claims {
            typing: screen.ui().text_edit_focused(),
            pointer_on_panel: screen.pointer_is_on_a_panel(),
            pixels_per_point: screen.window.scale_factor(),
        };
        self.begin_frame(seconds);
        screen.events().into_iter().for_each(|event| self.handle(event, claims));
    }

    fn begin_frame(&mut self, seconds: f32) {
        self.pressed.clear();
        self.repeated.clear();
        self.clicked = false;
        (self.look, self.notches) = (Vec2::ZERO, 0.0);
        // On macOS a window that loses the focus hears of no release; it only stops hearing repeats.
        self.silence = self.silence.map(|silence| silence + seconds.min(SILENCE / 4.0));
        if self.silence.is_some_and(|silence| silence > SILENCE) {
            self.release_all();
        }
    }

    fn release_all(&mut self) {
        self.held.clear();
        self.silence = None;
    }

    fn handle(&mut self, event: WindowEvent, claims: Claims) {
        match event {
            WindowEvent::Close => self.closed = true,
            // While the Command key is down, macOS sends no releases either.
            WindowEvent::Focus(false) | WindowEvent::Key(Key::LWin | Key::RWin, ..) => self.release_all(),
            WindowEvent::Key(key, Action::Release, _) => {
                self.held.retain(|&held| held != key);
                self.silence = None;
            }
            WindowEvent::Key(key, Action::Press, _) if self.held.contains(&key) => {
                self.repeated.push(key);
                self.silence = Some(0.0);
            }
            WindowEvent::Key(key, Action::Press, _) if !claims.typing => {
                self.held.push(key);
                self.pressed.push(key);
                self.repeated.push(key);
                self.silence = None;
            }
            WindowEvent::MouseButton(_, action, _) => {
                self.clicked |= action == Action::Release && self.dragging && self.dragged < TREMOR;
                (self.dragging, self.dragged) = (action == Action::Press && !claims.pointer_on_panel, 0.0);
            }
            WindowEvent::CursorPos(x, y, _) => {
                let pointer = Vec2::new(x as f32, y as f32) / claims.pixels_per_point as f32;
                if let Some(before) = self.pointer.replace(pointer).filter(|_| self.dragging) {
                    self.dragged += pointer.distance(before);
                    self.look += (pointer - before) * LOOK_SPEED;
                }
            }
            WindowEvent::Scroll(_, amount, _) if !claims.pointer_on_panel => {
                let per_notch = if amount % NOTCH == 0.0 { NOTCH } else { POINTS_PER_NOTCH * claims.pixels_per_point };
                self.notches += (amount / per_notch) as f32;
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
            forward: self.down(&[Key::W, Key::Up]),
            back: self.down(&[Key::S, Key::Down]),
            left: self.down(&[Key::A, Key::Left]),
            right: self.down(&[Key::D, Key::Right]),
        }
    }

    /// What to multiply the camera's distance by.
    pub fn zoom(&self) -> f32 {
        ZOOM_PER_NOTCH.powf(-self.notches)
    }
}

#[cfg(test)]
mod tests {
    use kiss3d::event::{Modifiers, MouseButton};

    use super::*;

    const FREE: Claims = Claims { typing: false, pointer_on_panel: false, pixels_per_point: 1.0 };

    fn w(action: Action) -> WindowEvent {
        WindowEvent::Key(Key::W, action, Modifiers::empty())
    }

    fn still_walking_after(frames: u32, input: &mut Input) -> bool {
        (0..frames).for_each(|_| input.begin_frame(1.0 / 60.0));
        input.directions().forward
    }

    #[test]
    fn a_release_counts_while_a_text_field_has_the_keyboard() {
        let mut input = Input::default();
        input.handle(w(Action::Press), FREE);
        assert!(still_walking_after(600, &mut input));
        input.handle(w(Action::Release), Claims { typing: true, ..FREE });
        assert!(!still_walking_after(1, &mut input));
    }

    #[test]
    fn a_key_that_stops_repeating_is_let_go() {
        let mut input = Input::default();
        for _ in 0..20 {
            input.handle(w(Action::Press), FREE);
            assert!(still_walking_after(5, &mut input));
        }
        assert!(!still_walking_after(60, &mut input));
    }

    #[test]
    fn a_drag_turns_as_far_on_a_high_density_screen() {
        let turn = |pixels_per_point: f64| {
            let (mut input, none) = (Input::default(), Modifiers::empty());
            let events = [
                WindowEvent::CursorPos(0.0, 0.0, none),
                WindowEvent::MouseButton(MouseButton::Button1, Action::Press, none),
                WindowEvent::CursorPos(100.0 * pixels_per_point, 0.0, none),
            ];
            events.into_iter().for_each(|event| input.handle(event, Claims { pixels_per_point, ..FREE }));
            input.look.x
        };
        assert_eq!([turn(1.0), turn(2.0)], [100.0 * LOOK_SPEED; 2]);
    }
}
