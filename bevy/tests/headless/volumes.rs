//! Ladders, water, gravity and triggers.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use surefoot_bevy::*;

use crate::game::{Game, assert_near, block};

#[test]
fn climbs_a_ladder_at_its_climb_speed() {
    let (mut game, player) = Game::on_floor(Character::default());
    game.spawn(block([0.3, 0.0, -2.0], [3.0, 6.0, 2.0]));
    game.spawn((block([0.1, 0.0, -0.4], [0.3, 6.0, 0.4]), CharacterVolume::Ladder));
    game.input(player).rise = 1.0;
    game.ticks(4);
    let start = game.feet(player);
    game.ticks(64);
    assert_near(game.feet(player) - start, Vec3::Y * Settings::default().climb_speed);
    assert_eq!(game.heard::<ModeChanged>(), [ModeChanged { character: player, from: Mode::Ground, to: Mode::Ladder }]);
}

#[test]
fn swims_at_its_swim_speed() {
    let mut game = Game::new();
    let lake = game.spawn((block([-20.0, -9.0, -20.0], [20.0, 0.0, 20.0]), CharacterVolume::Water));
    let player = game.spawn((Character::default(), Transform::from_xyz(0.0, -2.0, 0.0)));
    game.input(player).walk = Vec3::X * 9.0;
    game.ticks(192);
    let state = game.state(player);
    assert_eq!((state.mode(), state.volumes().collect()), (Mode::Swim, vec![lake]));
    assert_near(state.velocity().with_y(0.0), Vec3::X * Settings::default().swim_speed);
}

#[test]
fn a_trigger_that_is_crossed_in_one_tick_is_entered_and_left() {
    let (mut game, character) = Game::on_floor(Character::default());
    let volume = game.spawn((block([1.0, 0.0, -9.0], [1.01, 3.0, 9.0]), CharacterVolume::Trigger));
    game.input(character).walk = Vec3::X * 128.0;
    game.ticks(1);
    assert_eq!(game.heard::<VolumeEntered>(), [VolumeEntered { character, volume }]);
    assert_eq!(game.heard::<VolumeLeft>(), [VolumeLeft { character, volume }]);
}

#[test]
fn a_volume_that_is_despawned_is_left() {
    let (mut game, character) = Game::on_floor(Character::default());
    let volume = game.spawn((Collider::ball(2.0), Transform::default(), CharacterVolume::Trigger));
    game.ticks(8);
    assert_eq!(game.heard::<VolumeEntered>(), [VolumeEntered { character, volume }]);
    assert_eq!(game.heard::<VolumeLeft>(), []);
    game.app().world_mut().despawn(volume);
    game.ticks(8);
    assert_eq!(game.heard::<VolumeLeft>(), [VolumeLeft { character, volume }]);
    assert_eq!(game.state(character).volumes().count(), 0);
}

#[test]
fn walks_round_a_planet() {
    let (mut game, radius, speed) = (Game::new(), 5.0, 4.0);
    game.spawn((Collider::ball(radius), Transform::default()));
    game.spawn((Collider::ball(4.0 * radius), Transform::default(), CharacterVolume::GravityToward(Vec3::ZERO)));
    let player = game.spawn((Character::default(), Transform::from_xyz(0.0, radius, 0.0)));
    game.ticks(1);
    for _ in 0..192 {
        game.input(player).walk = game.transform(player).forward() * speed;
        game.ticks(1);
    }
    let up = Quat::from_rotation_x(-3.0 * speed / radius) * Vec3::Y;
    assert!(game.feet(player).distance(up * radius) < 0.05, "{} is not {}", game.feet(player), up * radius);
    let transform = *game.transform(player);
    assert_near(*transform.up(), transform.translation.normalize());
    assert!(game.state(player).is_grounded());
}
