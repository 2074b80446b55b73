//! Weapons and their shots.

use parry3d::math::Vec3;

use super::scene::{PLAYER, Play, critter, firing};
use super::walkers::{HORSE, car};
use crate::sim::Command;
use crate::sim::EventKind::{Fired, Hit};

const SHOT: &str = "player/shot#1";

#[test]
fn a_shot_leaves_the_eyes_the_way_that_the_walker_faces_and_expires() {
    let mut play = Play::new(&[PLAYER, "character.yaw = 90"]);
    assert!(play.run(0.0, firing()).body(SHOT).position.abs_diff_eq(Vec3::Y * 1.7, 0.01));
    play.wait(2.9).assert_velocity(SHOT, [-40.0, 0.0, 0.0]);
    assert!(!play.wait(0.1).has(SHOT));
    assert_eq!(play.count(Fired, "player"), 1);
}

#[test]
fn an_aim_that_is_no_direction_is_ignored() {
    for (aim, velocity) in
        [(Vec3::Y * 7.0, [0.0, 40.0, 0.0]), (Vec3::ZERO, [0.0, 0.0, -40.0]), (Vec3::NAN, [0.0, 0.0, -40.0])]
    {
        Play::new(&[PLAYER]).run(0.1, Command { aim: Some(aim), ..firing() }).assert_velocity(SHOT, velocity);
    }
}

#[test]
fn a_shot_damages_any_walker_or_critter_unless_the_weapon_names_its_targets() {
    let (guard, ball) = ("[[npc]]\nname = 'it'\nspawn = [0, 0, -9]", critter("it", [0.0, 1.7, -9.0], [0.0; 3], ""));
    for (weapon, other, hits) in [("", guard, 1), ("", &ball, 1), ("character.weapon.targets = []", guard, 0)] {
        assert_eq!(Play::new(&[PLAYER, weapon, other]).run(1.0, firing()).count(Hit, "it"), hits);
    }
}

#[test]
fn a_shot_passes_through_whoever_fired_it_and_what_they_ride_and_hold() {
    let sword = "[[item]]\nname = 'sword'\nsize = [1, 0.1, 1]\nheld_by = 'player'\noffset = [0, 1, 0]";
    for ride in ["", HORSE, &car("weapons = true"), sword] {
        let mut play = Play::new(&[PLAYER, ride]);
        // Straight down, and back up off the floor.
        play.run(0.5, Command { aim: Some(Vec3::NEG_Y), ..firing() }).assert_velocity(SHOT, [0.0, 40.0, 0.0]);
        assert!(play.events.iter().all(|event| event.kind != Hit));
        let travelled = 40.0 * 29.0 / 60.0;
        let eyes = play.simulation.eyes(play.body("player").id).unwrap().y;
        assert!((play.body(SHOT).position.y - (travelled - eyes + 2.0 * 0.05)).abs() < 0.05);
    }
}

#[test]
fn a_role_without_weapons_does_not_fire() {
    assert_eq!(Play::new(&[PLAYER, &car("")]).run(0.5, firing()).count(Fired, "player"), 0);
}

#[test]
fn a_sentry_fires_at_its_own_pace_while_a_target_is_in_range() {
    let archer =
        "[[npc]]\nname = 'archer'\nspawn = [8, 0, 0]\nweapon = { every = 0.5, range = 9, targets = ['player'] }";
    let mut play = Play::new(&[PLAYER, "character.health = 9", archer]);
    assert_eq!([play.wait(1.9).count(Fired, "archer"), play.count(Hit, "player")], [4, 4]);
    assert!((play.body("archer").yaw - 90.0).abs() < 0.01);
    assert_eq!(play.run(0.1, Command::walking(Vec3::X * -40.0)).wait(2.0).count(Fired, "archer"), 4);
}

#[test]
fn a_large_shot_that_starts_in_a_thin_wall_hits_nobody_behind_it() {
    let (weapon, target) = ("character.weapon.radius = 1", "[[npc]]\nname = 'it'\nspawn = [0, 0, -0.7]");
    let wall = "[[box]]\ncenter = [0, 5, -0.35]\nsize = [20, 10, 0.02]";
    for (wall, hits) in [(wall, 0), ("", 1)] {
        assert_eq!(Play::new(&[PLAYER, weapon, target, wall]).run(0.5, firing()).count(Hit, "it"), hits);
    }
}
