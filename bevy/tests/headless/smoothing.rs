//! The `Transform`: what it shows, and what writing to it does.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use surefoot_bevy::*;

use crate::game::{DT, Game, assert_near, block, floor};

#[test]
fn the_transform_lies_between_the_last_two_ticks() {
    let (mut game, player) = Game::on_floor((Character::default(), Transform::from_scale(Vec3::splat(2.0))));
    game.input(player).walk = Vec3::X * 8.0;
    game.ticks(1);
    for quarter in 1..=12 {
        game.frame(0.25);
        assert_near(game.get::<GlobalTransform>(player).translation(), Vec3::X * 8.0 * DT * quarter as f32 / 4.0);
    }
    assert_eq!(game.transform(player).scale, Vec3::splat(2.0));
}

#[test]
fn a_change_of_up_is_smoothed() {
    let mut game = Game::new();
    let player = game.spawn(Character::default());
    game.ticks(1);
    game.spawn((Collider::ball(20.0), Transform::default(), CharacterVolume::GravityAlong(Vec3::NEG_X)));
    game.frame(1.5);
    assert_near(*game.transform(player).up(), Vec3::X.midpoint(Vec3::Y).normalize());
}

#[test]
fn a_teleport_has_no_smear_and_crosses_no_trigger() {
    for is_solid in [false, true] {
        let (mut game, player) = Game::on_floor(Character::default());
        if is_solid {
            game.app().world_mut().entity_mut(player).insert(Solid);
        }
        game.spawn((block([4.0, 0.0, -9.0], [5.0, 3.0, 9.0]), CharacterVolume::Trigger));
        game.frame(1.25);
        game.transform(player).translation = Vec3::X * 10.0;
        for _ in 0..10 {
            game.frame(0.25);
            assert_near(game.transform(player).translation, Vec3::X * 10.0);
        }
        assert_near(game.feet(player), Vec3::X * 10.0);
        assert_eq!(game.heard::<VolumeEntered>(), []);
    }
}

#[test]
fn a_teleport_before_or_after_the_tick_has_no_smear() {
    let teleport = |mut transform: Single<&mut Transform, With<Character>>| transform.translation.x = 10.0;
    for system in [teleport.before(PhysicsSet::SyncBackend), teleport.after(CharacterTick)] {
        let (mut game, player) = Game::on_floor(Solid);
        game.app().add_systems(FixedUpdate, system.run_if(run_once));
        for _ in 0..2 {
            game.frame(1.25);
            assert_near(game.transform(player).translation, Vec3::X * 10.0);
        }
        assert_near(game.feet(player), Vec3::X * 10.0);
    }
}

#[test]
fn the_facing_is_the_games_turns_plus_the_grounds() {
    let mut game = Game::new();
    let turntable = game.spawn((floor(), RigidBody::KinematicVelocityBased, Velocity::zero()));
    let player = game.spawn(Solid);
    game.ticks(1);
    game.get::<Velocity>(turntable).angular = Vec3::Y;
    game.ticks(1);
    let frames = 65;
    for _ in 0..frames {
        game.transform(player).rotate_local_y(FRAC_PI_2 / frames as f32);
        game.frame(0.5);
    }
    let angle = FRAC_PI_2 + frames as f32 * 0.5 * DT;
    assert_near(*game.transform(player).forward(), Quat::from_rotation_y(angle) * Vec3::NEG_Z);
}
