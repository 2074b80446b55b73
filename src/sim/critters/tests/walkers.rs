//! What critters do to walkers, and walkers to critters.

use parry3d::math::Vec3;

use super::scene::{PLAYER, Play, bullet, critter};
use crate::sim::Command;
use crate::sim::EventKind::{Detached, Died, Hit, Respawned, Swallowed};

pub const HORSE: &str = "character.riding = 'horse'\n[[mount]]\nname = 'horse'\nspawn = [0, 0, 0]";

pub fn car(seat: &str) -> String {
    let place = "entry = { center = [-2, 1.6, 0], size = [1, 1, 1] }\nfeet = [0, 0.6, 0]\neyes = [0, 1, 0]";
    format!("character.riding = 'car'\n[[vehicle]]\nname = 'car'\nsize = [2, 1, 4]\n[[vehicle.seat]]\n{place}\n{seat}")
}

fn thrown() -> String {
    critter("ball", [3.0, 1.0, 0.0], [-4.0, 0.0, 0.0], "mass = 20")
}

#[test]
fn a_ball_bounces_off_a_walker_and_hurts_only_a_sensitive_one() {
    for (sensitive, health) in [(false, 3), (true, 2)] {
        let mut play = Play::new(&[PLAYER, &format!("character.sensitive = {sensitive}"), &thrown()]);
        play.wait(2.0).assert_velocity("ball", [4.0, 0.0, 0.0]);
        assert_eq!((play.body("player").health, play.body("player").position.x), (Some(health), 0.0));
    }
}

#[test]
fn one_lasting_contact_hurts_once() {
    let ball = critter("ball", [1.0, 1.0, 0.0], [0.0; 3], "bounce = 0");
    let mut play = Play::new(&[PLAYER, "character.sensitive = true", &ball]);
    play.run(2.0, Command::walking(Vec3::X * 2.0)).assert_velocity("ball", [2.0, 0.0, 0.0]);
    assert_eq!(play.count(Hit, "player"), 1);
}

#[test]
fn a_walker_kicks_a_ball_on_any_controller() {
    for controller in ["ray", "sweep", "rapier"] {
        let player = format!("character = {{ spawn = [0, 0, 0], controller = '{controller}' }}");
        let mut play = Play::new(&[&player, &critter("ball", [2.0, 1.0, 0.0], [0.0; 3], "")]);
        let speed = play.run(1.0, Command::walking(Vec3::X * 3.0)).body("ball").velocity.x;
        assert!((speed - 6.0).abs() < 0.3, "{speed} m/s with {controller}");
    }
}

#[test]
fn a_walker_with_a_mass_trades_momentum_with_a_ball_and_with_a_bullet() {
    let shot = bullet("shot", [3.0, 1.0, 0.0], [-80.0, 0.0, 0.0], "targets = ['player']");
    for (thrown, gained) in [(thrown(), 2.0 * 20.0 * -4.0 / 100.0), (shot, -80.0 / 81.0)] {
        let mut play = Play::new(&[PLAYER, "character.mass = 80", &thrown]);
        assert!((0..60).any(|_| play.wait(0.0).body("player").velocity.x != 0.0));
        play.assert_velocity("player", [gained, 0.0, 0.0]);
        assert!(play.wait(1.0).body("player").position.x < -0.05);
    }
}

#[test]
fn a_walker_that_treads_a_ball_into_a_wall_does_not_push_it_through() {
    let wall = "[[box]]\ncenter = [2, 1, 0]\nsize = [0.02, 2, 9]";
    let mut play = Play::new(&[PLAYER, wall, &critter("ball", [1.0, 1.0, 0.0], [0.0; 3], "")]);
    for _ in 0..120 {
        let centre = play.run(0.0, Command::walking(Vec3::X * 3.0)).body("ball").position;
        assert!(centre.x < 1.99 - 0.25 + 1e-3, "{centre}");
    }
}

#[test]
fn a_walker_dies_with_its_last_health_respawns_and_is_followed_no_more() {
    let first = bullet("first", [9.0, 1.0, 0.0], [-9.0, 0.0, 0.0], "targets = ['player']");
    let follower = bullet("follower", [0.0, 1.0, 90.0], [0.0, 0.0, -1.0], "homing = 'player'");
    let mut play = Play::new(&[PLAYER, "character.health = 1", &first, &follower]);
    play.run(0.5, Command::walking(Vec3::X * 2.0)).wait(1.0);
    assert_eq!([Hit, Died, Respawned].map(|kind| play.count(kind, "player")), [1; 3]);
    assert_eq!((play.body("player").position.x, play.body("player").health), (0.0, Some(1)));
    assert_eq!(play.count(Detached, "follower"), 1);
}

#[test]
fn a_basket_swallows_a_walker_only_if_all_of_it_fits() {
    for (radius, swallowed) in [(0.8, 0), (1.2, 1)] {
        let basket = critter("basket", [3.0, 0.9, 0.0], [0.0; 3], &format!("kind = 'basket';radius = {radius}"));
        let mut play = Play::new(&[PLAYER, &basket]);
        assert_eq!(play.run(1.5, Command::walking(Vec3::X * 3.0)).count(Swallowed, "player"), swallowed);
    }
}

#[test]
fn an_arrow_hits_a_rider_and_does_not_stop_the_horse() {
    let arrow = bullet("arrow", [12.0, 2.5, 0.0], [-20.0, 0.0, 0.0], "targets = ['player']");
    let mut play = Play::new(&[PLAYER, "character.mass = 80", HORSE, &arrow]);
    play.run(1.0, Command::walking(Vec3::X * 4.0));
    assert_eq!((play.count(Hit, "player"), play.body("player").on.as_deref()), (1, Some("horse")));
    assert!((play.body("horse").position.x - 4.0).abs() < 1e-3);
}

#[test]
fn only_a_visible_passenger_can_be_hit() {
    for (visible, hits) in [(true, 1), (false, 0)] {
        let arrow = bullet("arrow", [9.0, 2.0, 0.0], [-20.0, 0.0, 0.0], "targets = ['player']");
        let mut play = Play::new(&[PLAYER, &car(&format!("visible = {visible}")), &arrow]);
        assert_eq!(play.wait(1.0).count(Hit, "player"), hits);
    }
}

#[test]
fn a_platform_and_an_item_are_walls() {
    let things = "[[platform]]\nname = 'bat'\nsize = [0.2, 2, 2]\npath = [[0, 5, 0], [9, 5, 0]]\nspeed = 2\n\
                  [[item]]\nname = 'shield'\nsize = [0.2, 2, 2]\nposition = [5, 1, 5]";
    let balls = [critter("a", [1.0, 5.0, 0.0], [0.0; 3], ""), critter("b", [3.0, 1.0, 5.0], [4.0, 0.0, 0.0], "")];
    let mut play = Play::new(&[PLAYER, things, &balls[0], &balls[1]]);
    play.wait(1.0).assert_velocity("a", [4.0, 0.0, 0.0]);
    play.assert_velocity("b", [-4.0, 0.0, 0.0]);
}
