use parry3d::math::Vec3;
use rapier3d::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::rig::*;
use super::walls::tiles;
use crate::controller::rapier::RapierController;
use crate::controller::sweep::{Cache, State, World};
use crate::controller::{Command, Settings, ray};

/// `value` after a trip through a text format and a binary one.
fn reloaded<T: Serialize + DeserializeOwned>(value: &T) -> T {
    let from_text: T = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
    let bytes = postcard::to_allocvec(&from_text).unwrap();
    assert_eq!(bytes, postcard::to_allocvec(value).unwrap(), "the text lost bits");
    postcard::from_bytes(&bytes).unwrap()
}

/// Hills with a step, a wall and a turntable on them.
fn busy_rig() -> Rig {
    let hills = tiles(0.5, [40, 40], |u, w| Vec3::new(u - 10.0, u.sin() * w.cos() * 0.1, w - 10.0));
    let settings = Settings { acceleration: Some(30.0), crouch_height: Some(1.0), ..Settings::default() };
    let mut rig =
        PLAIN.rig_with(settings, [0.0; 3], &[hills, block([-1.0, 1.0], [0.0, 0.3]), block([3.0, 4.0], [0.0, 3.0])]);
    let turntable = RigidBodyBuilder::kinematic_velocity_based().angvel(Vec3::Y).translation(Vec3::new(0.0, 0.2, 5.0));
    rig.physics.insert(turntable, ColliderBuilder::cuboid(2.0, 0.2, 2.0));
    rig.place([0.0, 1.0, 0.0]);
    rig
}

fn command(tick: u16) -> Command {
    let walk = heading(4.0, f32::from(tick) * 1.2);
    Command { jump: tick % 130 == 9, crouch: tick % 200 > 150, ..Command::walking(walk) }
}

#[test]
fn a_character_that_is_saved_and_loaded_on_every_tick_moves_the_same_to_the_bit() {
    let (mut plain, mut saved) = (busy_rig(), busy_rig());
    for tick in 0..600 {
        saved.state = reloaded(&saved.state);
        saved.cache = Cache::default();
        assert_eq!(plain.tick(command(tick)).outcome, saved.tick(reloaded(&command(tick))).outcome);
        assert_eq!(postcard::to_allocvec(&plain.state), postcard::to_allocvec(&saved.state), "tick {tick}");
    }
}

#[test]
fn one_who_is_saved_in_a_crawlway_is_loaded_there() {
    let settings = Settings { crouch_height: Some(1.0), ..Settings::default() };
    let crawlway = [floor(), block([1.0, 10.0], [1.2, 9.0])];
    let mut saved = PLAIN.rig_with(settings, [0.0; 3], &crawlway);
    saved.hold(2.0, Command { crouch: true, ..Command::walking(Vec3::X * 2.5) });

    let mut loaded = PLAIN.rig_with(reloaded(&settings), [0.0; 3], &crawlway);
    loaded.state = reloaded(&saved.state);
    assert_eq!(loaded.wait(1.0).end(), saved.feet());
    assert!(loaded.state.is_crouched() && loaded.feet().x > 4.9);
}

#[test]
fn the_other_controllers_are_saved_too() {
    let rig = busy_rig();
    let (queries, controller) = (rig.physics.query_pipeline(), RapierController::new(Settings::default()).unwrap());
    let mut state = controller.spawn(queries, Vec3::Y).unwrap();
    for tick in 0..60 {
        controller.tick(queries, &mut state, &command(tick), 1.0 / 60.0).unwrap();
        assert_eq!(reloaded(&state), state);
    }
    let (settings, world) = (ray::Settings { radius: 0.2, ..ray::Settings::default() }, ray::World::new(queries));
    let state = ray::RayController::new(&settings, &world).unwrap().spawn(Vec3::Y).unwrap();
    assert_eq!((reloaded(&settings), reloaded(&state)), (settings, state));
}

#[test]
fn settings_and_commands_are_checked_when_read_and_may_leave_fields_out() {
    let error = |text| serde_json::from_str::<Settings>(text).unwrap_err().to_string();
    assert!(error(r#"{"radius": 2}"#).contains("`height` is 1.8: make it from 4 to 2000"));
    assert!(error(r#"{"raduis": 2}"#).contains("unknown field `raduis`"));
    assert_eq!(
        serde_json::from_str::<Settings>(r#"{"mass": 9}"#).unwrap(),
        Settings { mass: 9.0, ..Settings::default() }
    );
    assert!(serde_json::from_str::<Command>(r#"{"walk": [1e9, 0, 0]}"#).unwrap_err().to_string().contains("`walk`"));
    assert!(serde_json::from_str::<ray::Settings>(r#"{"radius": -1}"#).unwrap_err().to_string().contains("`radius`"));
}

#[test]
fn a_damaged_state_is_refused_or_does_no_harm() {
    let mut rig = busy_rig();
    rig.walk(1.2, Vec3::Z * 4.0);
    let (bytes, world) = (postcard::to_allocvec(&rig.state).unwrap(), World::new(rig.physics.query_pipeline()));
    let mut refused = 0;
    for number in [f32::NAN, f32::INFINITY, -f32::MAX, 9e8, 3e3, -1.0, 1e-30, 0.0] {
        for offset in 0..bytes.len() - 3 {
            let mut damaged = bytes.clone();
            damaged[offset..offset + 4].copy_from_slice(&number.to_le_bytes());
            let Ok(mut state) = postcard::from_bytes::<State>(&damaged) else {
                refused += 1;
                continue;
            };
            for tick in 8..11 {
                rig.controller.tick(&world, &mut rig.cache, &mut state, &command(tick), 1.0 / 60.0).unwrap();
            }
            assert!(state.feet().is_finite() && state.velocity().is_finite(), "{number} at {offset}: {state:?}");
        }
    }
    assert!(refused > 3 * bytes.len() / 4 - 30, "only {refused} were refused");
}
