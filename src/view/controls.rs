//! What each key does.

use egui::Key;
use parry3d::math::Vec3;

use super::body_models;
use super::camera::Camera;
use super::game::Game;
use super::input::Input;
use super::ui::{TIME_SCALES, next_stage};
use super::world_view::WorldView;
use crate::controller::ray::Method;
use crate::level::{Change, ControllerKind};
use crate::sim::{BodyId, BodyKind, Command};

/// What running and riding multiply the speed by.
const RUN_FACTOR: f32 = 2.0;
const RIDE_FACTOR: f32 = 1.5;

/// What the keys tell the player to do.
pub fn command(input: &Input, game: &Game, camera: &Camera, method: &dyn Method, mut speed: f32) -> Command {
    let keys = input.directions();
    let carrier = body_models::fixed_to(game.simulation(), BodyId::PLAYER).map(|root| root.kind);
    speed *= if input.down(&[Key::ShiftLeft, Key::ShiftRight]) { RUN_FACTOR } else { 1.0 };
    speed *= if carrier.is_some() { RIDE_FACTOR } else { 1.0 };
    let axis = |plus: bool, minus: bool| f32::from(plus) - f32::from(minus);
    let (walk, drive) = match carrier {
        Some(BodyKind::Vehicle) => (Vec3::ZERO, [axis(keys.forward, keys.back), axis(keys.right, keys.left)]),
        _ => (method.walk_velocity(keys, camera.yaw, speed), [0.0; 2]),
    };
    let fire = input.pressed(Key::F) || input.clicked;
    Command {
        drive,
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
pub fn view_keys(input: &Input, view: &mut WorldView, game: &Game) {
    let WorldView { camera, layers, .. } = view;
    camera.turn(input.look);
    camera.zoom_by(input.zoom());
    camera.timeline_is_open = !game.is_live();
    camera.first_person ^= input.pressed(Key::V);
    layers.slopes ^= input.pressed(Key::G);
    layers.probes ^= input.pressed(Key::O);
    if input.pressed(Key::R) {
        camera.yaw = game.level.scene.character.yaw.to_radians();
    }
    if input.pressed(Key::N) {
        layers.last_probe = next_stage(layers.last_probe, game.simulation().probes().len());
    }
    if !game.paused {
        layers.last_probe = None;
    }
}

/// The keys of the timeline.
pub fn timeline_keys(input: &Input, game: &mut Game) {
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

/// The keys that switch the controller and start a race. Returns a message for the user.
pub fn controller_keys(input: &Input, game: &mut Game) -> Option<String> {
    if input.pressed(Key::B) {
        game.toggle_race();
        return game
            .race
            .as_ref()
            .map(|_| "All three controllers now follow your keys. R brings them together.".into());
    }
    let now = game.controller();
    let next = ControllerKind::ALL.iter().copied().cycle().skip_while(|&kind| kind != now).nth(1)?;
    input.pressed(Key::Tab).then(|| {
        game.change(Change::Controller(next));
        format!("Now on the {next} controller")
    })
}
