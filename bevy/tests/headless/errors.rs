//! What the game gets wrong is logged once, with the remedy.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use surefoot_bevy::*;

use crate::game::{DT, Game, assert_near, floor};

#[track_caller]
fn assert_logged_once(game: &Game, words: &[&str]) {
    let log = game.log();
    assert!(log.len() == 1 && words.iter().all(|word| log[0].contains(word)), "{log:?}");
}

#[test]
fn a_character_with_bad_settings_waits_for_good_ones() {
    let (mut game, player) = Game::on_floor((Solid, Character::with(|settings| settings.radius = -1.0)));
    game.input(player).walk = Vec3::X;
    game.ticks(8);
    assert_logged_once(&game, &[&player.to_string(), "`radius` is -1: make it from 0.001 to 1000"]);
    assert!(game.state(player).get().is_none());

    game.get::<Character>(player).radius = 0.3;
    game.ticks(64);
    assert_near(game.feet(player), Vec3::X);
}

#[test]
fn a_bad_change_of_settings_keeps_the_last_good_ones() {
    let (mut game, player) = Game::on_floor(Character::default());
    game.get::<Character>(player).gravity = 2.0;
    game.transform(player).translation.y = 10.0;
    game.ticks(32);
    game.get::<Character>(player).gravity = f32::NAN;
    game.ticks(32);
    assert_near(game.feet(player), Vec3::Y * (10.0 - 2.0 / 2.0));
    assert_logged_once(&game, &["`Character`", "`gravity`"]);
}

#[test]
fn a_character_with_bad_input_still_falls() {
    let faults: [fn(&mut CharacterInput); 4] = [
        |input| input.walk = Vec3::NAN,
        |input| input.rise = 2.0,
        |input| input.root_motion = Some(Vec3::INFINITY),
        |input| input.launch(Vec3::NAN),
    ];
    for fault in faults {
        let mut game = Game::new();
        let player = game.spawn(Character::default());
        for _ in 0..64 {
            fault(&mut game.input(player));
            game.ticks(1);
        }
        assert_near(game.feet(player), Vec3::NEG_Y * Settings::default().gravity / 2.0);
        assert_logged_once(&game, &[&player.to_string(), "`CharacterInput`"]);
    }
}

#[test]
fn a_bad_transform_is_undone() {
    for (mut game, player) in [Game::on_floor(Character::default()), Game::on_floor(Solid)] {
        *game.transform(player) = Transform::from_translation(Vec3::NAN).with_rotation(Quat::NAN);
        game.ticks(4);
        assert_near(game.transform(player).translation, Vec3::ZERO);
        assert_near(*game.transform(player).forward(), Vec3::NEG_Z);
        assert_logged_once(&game, &["`Transform`"]);
        assert!(!game.app().world().entity(player).contains::<RigidBodyDisabled>());
    }
}

#[test]
fn a_bad_surface_or_volume_is_ignored() {
    let mut game = Game::new();
    let belt = game.spawn((floor(), CharacterSurface { conveyor: Vec3::NAN, ..default() }));
    let player = game.spawn(Character::default());
    game.ticks(4);
    assert_logged_once(&game, &[&belt.to_string(), "`conveyor`"]);

    let shape = Collider::compound(vec![(Vec3::ZERO, Quat::IDENTITY, Collider::ball(9.0))]);
    let lake = game.spawn((shape, Transform::default(), CharacterVolume::Water));
    game.ticks(4);
    assert_logged_once(&game, &[&lake.to_string(), "convex"]);
    assert_near(game.feet(player), Vec3::ZERO);
}

#[test]
fn warns_of_a_timestep_that_does_not_match() {
    let rapier = RapierPhysicsPlugin::default().in_fixed_schedule();
    let mut game = Game::with(rapier, TimestepMode::Fixed { dt: 1.0 / 60.0, substeps: 1 });
    game.ticks(4);
    assert_logged_once(&game, &[&format!("TimestepMode::Fixed {{ dt: {DT}, substeps: 1 }}")]);
}

#[test]
fn warns_of_rapier_in_another_schedule() {
    let mut game = Game::with(RapierPhysicsPlugin::default(), TimestepMode::Fixed { dt: DT, substeps: 1 });
    game.ticks(4);
    assert_logged_once(&game, &["in_fixed_schedule()"]);
}

#[test]
fn warns_of_a_parent_that_is_not_at_the_origin() {
    let mut game = Game::new();
    let parent = game.spawn((Transform::default(), children![Character::default()]));
    game.ticks(4);
    assert_eq!(game.log(), [""; 0]);
    game.transform(parent).translation = Vec3::X;
    game.ticks(4);
    assert_logged_once(&game, &["`ChildOf`"]);
}
