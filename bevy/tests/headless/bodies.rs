//! Platforms, dynamic bodies and solid characters.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use surefoot_bevy::*;

use crate::game::{DT, Game, assert_near, block, floor};

#[test]
fn a_smoothed_platform_carries_and_is_drawn_with_its_rider() {
    let mut game = Game::new();
    let ferry = game.spawn((floor(), RigidBody::KinematicVelocityBased, Velocity::zero(), Smoothed::default()));
    let player = game.spawn(Character::default());
    game.ticks(1);
    game.get::<Velocity>(ferry).linear = Vec3::new(3.0, 1.0, 0.0);
    for _ in 0..32 {
        for ticks in [0.25, 1.75] {
            game.frame(ticks);
            let deck = game.transform(ferry).translation + Vec3::Y * 0.5;
            assert_near(game.transform(player).translation, deck);
        }
    }
    assert_near(game.feet(player), [3.0, 1.0, 0.0]);
    assert_eq!(game.state(player).ground(), Some(ferry));
}

#[test]
fn a_platform_with_children_moves_in_every_tick_of_a_frame() {
    let mut game = Game::new();
    let body = (RigidBody::KinematicPositionBased, Smoothed::default());
    let ferry = game.spawn((body, children![floor()]));
    let player = game.spawn(Character::default());
    game.ticks(1);
    let sail = move |mut transforms: Query<&mut Transform>| transforms.get_mut(ferry).unwrap().translation.x += DT;
    game.app().add_systems(FixedUpdate, sail.before(PhysicsSet::SyncBackend));
    (0..16).for_each(|_| game.frame(4.0));
    assert_near(game.feet(player), Vec3::X);
}

#[test]
fn pushes_a_crate_with_its_push_force() {
    let (mut game, player) = Game::on_floor(Character::default());
    let (mass, force) = (1600.0, Settings::default().push_force);
    let floating = (RigidBody::Dynamic, GravityScale(0.0), LockedAxes::ROTATION_LOCKED, Velocity::zero());
    let cargo = game.spawn((block([0.3, 0.1, -1.0], [2.3, 2.0, 1.0]), floating, ColliderMassProperties::Mass(mass)));
    game.input(player).walk = Vec3::X * 4.0;
    game.ticks(64);
    assert_near(game.get::<Velocity>(cargo).linear, Vec3::X * force / mass);
}

#[test]
fn does_not_collide_with_its_own_colliders() {
    let shield = || children![block([0.0, 0.5, -0.5], [0.4, 1.5, 0.5])];
    let plain = Game::on_floor((Character::default(), Collider::ball(0.5), shield()));
    for (mut game, player) in [plain, Game::on_floor((Solid, shield()))] {
        game.input(player).walk = Vec3::X * 3.0;
        game.ticks(64);
        assert_near(game.feet(player), Vec3::X * 3.0);
    }
}

#[test]
fn solid_characters_stop_at_each_other() {
    let (mut game, left) = Game::on_floor(Solid);
    let right = game.spawn((Solid, Transform::from_xyz(2.0, 0.0, 0.0)));
    game.input(left).walk = Vec3::X * 2.0;
    game.input(right).walk = Vec3::NEG_X * 2.0;
    game.ticks(64);
    assert_near(game.feet(right) - game.feet(left), Vec3::X * 2.0 * Settings::default().radius);
    assert!(game.heard::<ContactStarted>().iter().any(|hit| (hit.character, hit.other) == (left, right)));

    let stop = game.feet(left);
    game.app().world_mut().despawn(right);
    game.ticks(64);
    assert_near(game.feet(left), stop + Vec3::X * 2.0);
}

#[test]
fn solid_characters_keep_their_places_on_a_fast_platform() {
    let mut game = Game::new();
    let ferry = game.spawn((floor(), RigidBody::KinematicVelocityBased, Velocity::zero()));
    let riders = [0.0, 0.6].map(|x| (game.spawn((Solid, Transform::from_xyz(x, 0.0, 0.0))), x));
    game.ticks(1);
    game.get::<Velocity>(ferry).linear = Vec3::X * 15.0;
    game.ticks(64);
    for (rider, x) in riders {
        assert_near(game.feet(rider), Vec3::X * (15.0 + x));
    }
}

#[test]
fn a_solid_collider_crouches_too() {
    let (mut game, player) = Game::on_floor((Solid, Character::with(|settings| settings.crouch_height = Some(1.0))));
    for (crouch, height) in [(true, 1.0), (false, 1.8)] {
        game.input(player).crouch = crouch;
        game.ticks(2);
        assert_near(game.get::<Collider>(player).raw.compute_local_aabb().maxs, [0.3, height, 0.3]);
    }
}
