use super::*;

/// A panel covers all that is right of x = 500.
const IN_GAME: UiFocus = UiFocus { typing: false, is_on_a_panel: &|pointer| pointer.x > 500.0 };
const W_DOWN: Event = Event::Key { key: Key::W, pressed: true };
const PRESS: Event = Event::Button { is_primary: true, pressed: true };
const RELEASE: Event = Event::Button { is_primary: true, pressed: false };
const FRAME: f32 = 0.1;

fn pointer_at(x: f32) -> Event {
    Event::PointerMoved(Pos2::new(x, 0.0))
}

fn read(input: &mut Input, events: &[Event]) -> Vec<egui::Event> {
    input.read(events, IN_GAME, &Preferences::default(), FRAME)
}

fn after(events: &[Event]) -> Input {
    let mut input = Input::default();
    read(&mut input, events);
    input
}

fn holding(button: Button) -> Event {
    Event::Gamepad(Some(Gamepad::default().with(button, true)))
}

#[test]
fn a_release_counts_while_a_text_field_has_the_keyboard() {
    let mut input = after(&[W_DOWN]);
    read(&mut input, &[]);
    assert!(input.directions().forward);
    let release = Event::Key { key: Key::W, pressed: false };
    input.read(&[release], UiFocus { typing: true, ..IN_GAME }, &Preferences::default(), FRAME);
    assert!(!input.directions().forward);
}

#[test]
fn losing_the_focus_lets_go_of_keys_sticks_and_the_drag() {
    let mut input = after(&[W_DOWN, Event::Stick(Vec2::ONE), holding(Button::East), pointer_at(0.0), PRESS]);
    read(&mut input, &[]);
    assert!(input.directions().forward && input.down(&[Key::C]));
    assert!(input.stick.abs_diff_eq(Vec2::ONE.normalize(), 1e-6));
    read(&mut input, &[Event::FocusLost, pointer_at(50.0)]);
    assert!(!input.down(&[Key::W, Key::C]));
    assert_eq!([input.stick, input.look], [Vec2::ZERO; 2]);
}

#[test]
fn only_a_key_that_was_pressed_here_repeats() {
    let mut input = after(&[W_DOWN]);
    read(&mut input, &[Event::KeyRepeated(Key::W), Event::KeyRepeated(Key::Escape)]);
    assert!(input.repeated(Key::W) && !input.pressed(Key::W));
    assert!(!input.repeated(Key::Escape) && !input.down(&[Key::Escape]));
}

#[test]
fn a_drag_turns_the_camera_and_is_no_click() {
    let drags = [100.0, 0.0].map(|points| after(&[pointer_at(0.0), PRESS, pointer_at(points), RELEASE]));
    assert_eq!(drags.map(|input| (input.look.x, input.clicked)), [(100.0 * DRAG_SPEED, false), (0.0, true)]);
}

#[test]
fn a_pinch_is_no_click() {
    assert!(!after(&[PRESS, Event::Scroll { delta: egui::Vec2::ZERO, notches: 0.0 }, RELEASE]).clicked);
}

#[test]
fn a_click_or_a_scroll_that_reaches_a_panel_within_one_frame_is_the_panels() {
    let scroll = Event::Scroll { delta: egui::Vec2::ZERO, notches: 1.0 };
    let mut input = after(&[pointer_at(0.0)]);
    read(&mut input, &[pointer_at(600.0), PRESS, RELEASE, scroll]);
    assert!(!input.clicked && input.zoom() == 1.0);
    read(&mut input, &[pointer_at(0.0), PRESS, RELEASE, scroll]);
    assert!(input.clicked && input.zoom() < 1.0);
}

#[test]
fn a_captured_mouse_looks_with_no_button_and_cannot_reach_a_panel() {
    let moved = Event::MouseMoved(Vec2::new(40.0, 0.0));
    let mut input = after(&[moved, pointer_at(600.0), Event::Captured(true)]);
    assert_eq!(input.look, Vec2::ZERO);
    let for_panels = read(&mut input, &[PRESS, moved, pointer_at(640.0), RELEASE]);
    assert!(input.clicked && for_panels.is_empty());
    assert_eq!(input.look.x, 40.0 * MOUSE_SPEED);
}

#[test]
fn sensitivity_scales_each_device_and_inversion_turns_only_up_and_down() {
    let mut preferences = Preferences::default();
    preferences.mouse_sensitivity = 2.0;
    preferences.gamepad_sensitivity = 0.5;
    preferences.invert_look = true;
    let mouse = [Event::Captured(true), Event::MouseMoved(Vec2::ONE)];
    let drag = [pointer_at(0.0), PRESS, Event::PointerMoved(Pos2::new(9.0, 9.0))];
    let stick = [Event::Gamepad(Some(Gamepad { right_stick: Vec2::new(0.6, -0.8), ..Gamepad::default() }))];
    for (events, factor) in [(&mouse[..], 2.0), (&drag, 2.0), (&stick, 0.5)] {
        let (usual, mut input) = (after(events).look, Input::default());
        input.read(events, IN_GAME, &preferences, FRAME);
        assert!(usual.min_element() > 0.0 && input.look.abs_diff_eq(usual * Vec2::new(factor, -factor), 1e-6));
    }
}

#[test]
fn a_gamepad_walks_as_far_as_it_is_pushed_and_stops_when_it_is_unplugged() {
    let pushed = |forward| Event::Gamepad(Some(Gamepad { left_stick: Vec2::Y * forward, ..Gamepad::default() }));
    let mut input = after(&[pushed(0.1)]);
    assert!(input.stick == Vec2::ZERO && !input.uses_gamepad);
    read(&mut input, &[pushed(0.55)]);
    assert!(input.stick.abs_diff_eq(Vec2::Y / 2.0, 1e-6) && input.uses_gamepad);
    read(&mut input, &[Event::Gamepad(None)]);
    assert!(input.stick == Vec2::ZERO && !input.uses_gamepad);
}

#[test]
fn a_button_is_pressed_once_and_not_at_all_if_it_went_down_in_another_window() {
    let mut input = after(&[holding(Button::North)]);
    assert!(!input.pressed(Key::Tab));
    read(&mut input, &[holding(Button::South)]);
    assert!(input.pressed(Key::Space));
    read(&mut input, &[holding(Button::South)]);
    assert!(input.down(&[Key::Space]) && !input.pressed(Key::Space));
}
