//! What each key does.

use egui::Key;
use parry3d::math::Vec3;

use super::camera::Camera;
use super::cast;
use super::game::Game;
use super::input::Input;
use super::stage::Stage;
use super::ui::{PACES, next_stage};
use crate::controller::ray::Method;
use crate::level::{Change, ControllerKind};
use crate::sim::{BodyId, BodyKind, Command};

/// How many times as fast running is, and riding.
const RUNNING: f32 = 2.0;
const RIDING: f32 = 1.5;

/// What the keys tell the player to do.
pub fn command(input: &Input, game: &Game, camera: &Camera, method: &dyn Method, mut speed: f32) -> Command {
    let keys = input.directions();
    let carrier = cast::fixed_to(game.simulation(), BodyId::PLAYER).map(|root| root.kind);
    speed *= if input.down(&[Key::ShiftLeft, Key::ShiftRight]) { RUNNING } else { 1.0 };
    speed *= if carrier.is_some() { RIDING } else { 1.0 };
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
pub fn view_keys(input: &Input, stage: &mut Stage, game: &Game) {
    let Stage { camera, layers, .. } = stage;
    camera.turn(input.look);
    camera.zoom_by(input.zoom());
    camera.makes_room = !game.is_live();
    camera.first_person ^= input.pressed(Key::V);
    layers.slopes ^= input.pressed(Key::G);
    layers.probes ^= input.pressed(Key::O);
    if input.pressed(Key::R) {
        camera.yaw = game.level.scene.character.yaw.to_radians();
    }
    if input.pressed(Key::N) {
        layers.stage = next_stage(layers.stage, game.simulation().probes().len());
    }
    layers.stage.take_if(|_| !game.paused);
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
    let mut paces = PACES.iter().map(|&(pace, _)| pace);
    if input.pressed(Key::OpenBracket) {
        game.pace = paces.rfind(|&pace| pace < game.pace).unwrap_or(game.pace);
    } else if input.pressed(Key::CloseBracket) {
        game.pace = paces.find(|&pace| pace > game.pace).unwrap_or(game.pace);
    }
}

/// The keys that bring in the other controllers. Says what they did.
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
