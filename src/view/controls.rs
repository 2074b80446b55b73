//! What each key does.

use egui::Key;
use parry3d::math::{Vec2, Vec3};

use super::body_models;
use super::camera::Camera;
use super::game::Game;
use super::input::Input;
use super::render_state::RenderState;
use super::ui::{TIME_SCALES, next_stage};
use super::world_view::WorldView;
use crate::controller::ray::Method;
use crate::level::{Change, ControllerKind};
use crate::sim::{BodyKind, Command, Mode};

/// What running and riding multiply the speed by.
const RUN_FACTOR: f32 = 2.0;
const RIDE_FACTOR: f32 = 1.5;

/// What the keys tell the player to do.
pub fn command(input: &Input, state: RenderState, camera: &Camera, method: &dyn Method, mut speed: f32) -> Command {
    let keys = input.directions();
    let carrier = body_models::fixed_to(state.simulation, state.player).map(|root| root.kind);
    speed *= if input.down(&[Key::ShiftLeft, Key::ShiftRight]) { RUN_FACTOR } else { 1.0 };
    speed *= if carrier.is_some() { RIDE_FACTOR } else { 1.0 };
    let axis = |plus: bool, minus: bool| f32::from(plus) - f32::from(minus);
    let stick = Some(input.stick).filter(|&stick| stick != Vec2::ZERO);
    let (walk, drive) = match (carrier, stick) {
        (Some(BodyKind::Vehicle), Some(stick)) => (Vec3::ZERO, [stick.y, stick.x]),
        (_, Some(stick)) => (Vec3::new(stick.x, 0.0, -stick.y).rotate_y(camera.yaw) * speed, [0.0; 2]),
        (Some(BodyKind::Vehicle), None) => (Vec3::ZERO, [axis(keys.forward, keys.back), axis(keys.right, keys.left)]),
        (_, None) => (method.walk_velocity(keys, camera.yaw, speed), [0.0; 2]),
    };
    let fire = input.pressed(Key::F) || input.clicked;
    // On a ladder, Space lets go.
    let rises = input.down(&[Key::E]) || (state.moved_mode() == Mode::Swim && input.down(&[Key::Space]));
    Command {
        drive,
        rise: axis(rises, input.down(&[Key::C])),
        dash: input.pressed(Key::X),
        jump: input.pressed(Key::Space),
        jump_held: input.down(&[Key::Space]),
        crouch: input.down(&[Key::C]),
        r#use: input.pressed(Key::E),
        fire,
        aim: fire.then(|| camera.aim()),
        put_right: input.pressed(Key::Q),
        respawn: input.pressed(Key::R),
        ..Command::walking(walk)
    }
}

/// The keys that only change how things are shown.
pub fn view_keys(input: &Input, view: &mut WorldView, state: RenderState) {
    let WorldView { camera, layers, .. } = view;
    camera.turn(input.look);
    camera.zoom_by(input.zoom());
    camera.first_person ^= input.pressed(Key::V);
    layers.slopes ^= input.pressed(Key::G);
    layers.solids ^= input.pressed(Key::J);
    layers.probes ^= input.pressed(Key::O);
    if input.pressed(Key::R) {
        camera.yaw = state.character().yaw.to_radians();
    }
}

/// Whether to capture the mouse or to free it, if either is due. M switches the option, `wants_capture`.
pub fn capture_request(input: &mut Input, wants_capture: &mut bool) -> Option<bool> {
    if input.pressed(Key::M) {
        *wants_capture ^= true;
        Some(*wants_capture)
    } else if input.is_captured {
        (input.pressed(Key::Escape) || input.lost_focus).then_some(false)
    } else {
        // The click that captures the mouse does not fire.
        (*wants_capture && std::mem::take(&mut input.clicked)).then_some(true)
    }
}

/// The keys of a game alone. In a game together they only get an explanation.
pub const SOLO_KEYS: [Key; 9] =
    [Key::P, Key::Comma, Key::Period, Key::OpenBracket, Key::CloseBracket, Key::N, Key::B, Key::K, Key::T];

/// The keys of the timeline.
pub fn timeline_keys(input: &Input, view: &mut WorldView, game: &mut Game) {
    view.camera.timeline_is_open = !game.is_live();
    if input.pressed(Key::N) {
        let probes = game.simulation().probes_of(game.render_state().player);
        view.layers.last_probe = next_stage(view.layers.last_probe, probes.len());
    }
    if !game.paused {
        view.layers.last_probe = None;
    }
    if input.pressed(Key::P) {
        game.toggle_pause();
    }
    if input.repeated(Key::Comma) {
        game.seek(game.destination().saturating_sub(1));
    }
    if input.repeated(Key::Period) {
        game.step_forward();
    }
    let mut scales = TIME_SCALES.iter().map(|&(time_scale, _)| time_scale);
    if input.pressed(Key::OpenBracket) {
        game.time_scale = scales.rfind(|&time_scale| time_scale < game.time_scale).unwrap_or(game.time_scale);
    } else if input.pressed(Key::CloseBracket) {
        game.time_scale = scales.find(|&time_scale| time_scale > game.time_scale).unwrap_or(game.time_scale);
    }
}

/// If B was pressed, starts or stops a race against the `racers`. Returns a message for the user.
pub fn race_key(input: &Input, game: &mut Game, racers: &[ControllerKind]) -> Option<String> {
    if !input.pressed(Key::B) || racers.is_empty() {
        return None;
    }
    game.toggle_race(racers);
    game.race.as_ref().map(|_| "A ghost for each controller now follows your keys. R brings them together.".into())
}

/// If Tab was pressed, switches the controller. Returns a message for the user.
pub fn controller_key(input: &Input, game: &mut Game) -> Option<String> {
    let (next, message) = next_controller(input, game.controller())?;
    game.change(Change::Controller(next));
    Some(message)
}

/// If Tab was pressed, the controller after the one that is on `now`, and a message for the user.
pub fn next_controller(input: &Input, now: ControllerKind) -> Option<(ControllerKind, String)> {
    let next = ControllerKind::ALL.iter().copied().cycle().skip_while(|&kind| kind != now).nth(1)?;
    input.pressed(Key::Tab).then(|| (next, format!("Now on the {next} controller")))
}
