//! Input, messages and surfaces.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use surefoot_bevy::*;

use crate::game::{DT, Game, assert_near, block, floor};

#[test]
fn walks_at_the_wished_speed_at_any_frame_rate() {
    for ticks_per_frame in [0.25, 1.0, 4.0] {
        let (mut game, player) = Game::on_floor(Character::default());
        game.input(player).walk = Vec3::new(3.0, 0.0, -4.0);
        for _ in 0..(64.0 / ticks_per_frame) as u32 {
            game.frame(ticks_per_frame);
        }
        assert_near(game.feet(player), [3.0, 0.0, -4.0]);
        assert_near(game.state(player).velocity(), [3.0, 0.0, -4.0]);
        assert_eq!(game.log(), [""; 0]);
    }
}

#[test]
fn a_wall_is_reported_once_with_its_entity() {
    let (mut game, player) = Game::on_floor(Character::default());
    let [ground] = game.heard::<ContactStarted>()[..] else { panic!("not one contact") };
    assert_eq!((Some(ground.other), ground.contact.kind), (game.state(player).ground(), ContactKind::Ground));

    let wall = game.spawn(block([2.0, 0.0, -9.0], [3.0, 3.0, 9.0]));
    game.input(player).walk = Vec3::X * 4.0;
    game.ticks(64);
    let [hit] = game.heard::<ContactStarted>()[..] else { panic!("not one contact") };
    assert_eq!((hit.character, hit.other, hit.contact.kind), (player, wall, ContactKind::Wall));
    assert_near(hit.contact.normal, Vec3::NEG_X);
    assert_near(game.feet(player), Vec3::X * (2.0 - Settings::default().radius));
    assert!(game.state(player).contacts().iter().any(|&(entity, _)| entity == wall));
}

#[test]
fn a_jump_pressed_between_ticks_happens_once() {
    // With a jump to spare, a press that is repeated would show.
    let (mut game, player) = Game::on_floor(Character::with(|settings| settings.air_jumps = 1));
    let Settings { jump_speed, gravity, .. } = Settings::default();
    game.input(player).press_jump();
    (0..3).for_each(|_| game.frame(0.25));
    assert_eq!(game.heard::<Jumped>(), []);

    game.frame(8.25);
    let seconds = 9.0 * DT;
    assert_near(game.feet(player), Vec3::Y * (jump_speed * seconds - gravity * seconds * seconds / 2.0));
    game.ticks(80);
    assert_eq!(game.heard::<Jumped>(), [Jumped { character: player }]);
    let [landing] = game.heard::<Landed>()[..] else { panic!("not one landing") };
    assert!((landing.speed - jump_speed).abs() < 0.01, "{landing:?}");
    let modes: Vec<_> = game.heard::<ModeChanged>().iter().map(|change| (change.from, change.to)).collect();
    assert_eq!(modes, [(Mode::Ground, Mode::Air), (Mode::Air, Mode::Ground)]);
}

#[test]
fn a_dash_happens_once_and_goes_the_way_that_it_faces() {
    let dasher = Character::with(|settings| {
        settings.dash_speed = 8.0;
        settings.dash_time = 0.25;
    });
    let (mut game, player) = Game::on_floor((dasher, Transform::default().looking_to(Vec3::X, Vec3::Y)));
    game.input(player).press_dash();
    game.frame(0.5);
    (0..8).for_each(|_| game.frame(8.0));
    assert_near(game.feet(player), Vec3::X * 8.0 * 0.25);
}

#[test]
fn a_knock_and_a_launch_happen_once() {
    let (mut game, player) = Game::on_floor(Character::default());
    let fallen = Settings::default().gravity * 8.0 * DT;
    game.input(player).add_velocity(Vec3::Y * 4.0);
    game.input(player).launch(Vec3::new(3.0, 2.0, 0.0));
    game.frame(8.0);
    assert_near(game.state(player).velocity(), [3.0, 6.0 - fallen, 0.0]);
    game.input(player).set_velocity(Vec3::ZERO);
    game.frame(8.0);
    assert_near(game.state(player).velocity(), Vec3::NEG_Y * fallen);
}

#[test]
fn root_motion_is_in_its_own_axes_and_replaces_the_walk() {
    let (mut game, player) = Game::on_floor(Character::default());
    game.transform(player).rotate_local_y(FRAC_PI_2);
    game.input(player).walk = Vec3::Z;
    game.input(player).root_motion = Some(Vec3::NEG_Z * 2.0);
    game.ticks(64);
    assert_near(game.feet(player), Vec3::NEG_X * 2.0);
    assert_eq!(game.state(player).mode(), Mode::Custom);
}

#[test]
fn grip_scales_the_acceleration_and_a_conveyor_carries() {
    let mut game = Game::new();
    game.spawn((floor(), CharacterSurface { grip: 0.1, conveyor: Vec3::Z * 2.0, ..default() }));
    let player = game.spawn(Character::with(|settings| settings.acceleration = Some(20.0)));
    game.input(player).walk = Vec3::X * 9.0;
    game.ticks(64);
    assert_near(game.state(player).velocity(), [20.0 * 0.1, 0.0, 2.0]);
}

#[test]
fn jumps_through_a_one_way_floor_and_stands_on_it() {
    let (mut game, player) = Game::on_floor(Character::with(|settings| settings.jump_speed = 8.0));
    let shelf =
        game.spawn((block([-2.0, 2.0, -2.0], [2.0, 2.1, 2.0]), CharacterSurface { one_way: true, ..default() }));
    game.input(player).press_jump();
    game.ticks(128);
    assert_near(game.feet(player), Vec3::Y * 2.1);
    assert_eq!(game.state(player).ground(), Some(shelf));
}

#[test]
fn passes_what_is_ignored_or_in_another_group() {
    let (mut game, player) = Game::on_floor((Solid, CollisionGroups::new(Group::GROUP_1, Group::GROUP_1)));
    game.spawn((block([1.0, 0.0, -9.0], [2.0, 3.0, 9.0]), ControllerIgnored));
    game.spawn((block([3.0, 0.0, -9.0], [4.0, 3.0, 9.0]), CollisionGroups::new(Group::GROUP_2, Group::ALL)));
    game.input(player).walk = Vec3::X * 5.0;
    game.ticks(64);
    assert_near(game.feet(player), Vec3::X * 5.0);
}

#[test]
fn pauses_with_rapier() {
    let (mut game, player) = Game::on_floor(Character::default());
    let world = game.app().world_mut();
    world.query::<&mut RapierConfiguration>().single_mut(world).unwrap().physics_pipeline_active = false;
    game.input(player).walk = Vec3::X;
    game.ticks(8);
    assert_near(game.feet(player), Vec3::ZERO);
    assert_eq!(game.log(), [""; 0]);
}
