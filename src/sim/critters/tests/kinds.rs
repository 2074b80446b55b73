//! The rules of balls, baskets and bullets, and of a user's kinds.

use parry3d::math::Vec3;

use super::scene::{AWAY, Play, bullet, critter};
use crate::level::Level;
use crate::sim::EventKind::{Attached, Detached, Died, Hit, Respawned, Swallowed};
use crate::sim::critters::{Effect, Fate, Kind, rules};
use crate::sim::{Hold, Simulation, TickRate};

const STILL: [f32; 3] = [0.0; 3];

fn basket() -> String {
    critter("basket", [0.0, 5.0, 0.0], [1.0, 0.0, 0.0], "kind = 'basket';radius = 1")
}

#[test]
fn two_balls_bounce_by_their_masses() {
    let (light, heavy) =
        (critter("a", [-2.0, 5.0, 0.0], [5.0, 0.0, 0.0], ""), critter("b", [0.0, 5.0, 0.0], STILL, "mass = 4"));
    let mut play = Play::new(&[AWAY, &light, &heavy]);
    play.wait(1.0).assert_velocity("a", [5.0 * (1.0 - 4.0) / 5.0, 0.0, 0.0]);
    play.assert_velocity("b", [5.0 * 2.0 / 5.0, 0.0, 0.0]);
}

#[test]
fn contacts_at_the_same_moment_go_by_name() {
    for (left, right, side) in [("a", "b", 1.0), ("b", "a", -1.0)] {
        let (left, right) = (critter(left, [-0.3, 5.0, 0.0], STILL, ""), critter(right, [0.3, 5.0, 0.0], STILL, ""));
        let mut play = Play::new(&[AWAY, &right, &left, &critter("cue", [0.0, 5.0, 2.0], [0.0, 0.0, -4.0], "")]);
        // The first to be hit gets all of the speed along the line of centres, which is at 0.8 to the cue's.
        play.wait(1.0).assert_velocity("a", (Vec3::new(-0.6 * side, 0.0, -0.8) * 4.0 * 0.8).into());
    }
}

#[test]
fn a_basket_swallows_what_is_wholly_inside_at_any_speed_and_never_moves() {
    for speed in [3.0, 1000.0] {
        let ball = |name, z| critter(name, [-2.0, 5.0, z], [speed, 0.0, 0.0], "score = 2");
        let shot = bullet("shot", [-2.0, 5.9, 0.0], [speed, 0.0, 0.0], "targets = ['basket']");
        let mut play = Play::new(&[AWAY, &basket(), &ball("in", 0.74), &ball("by", -0.76), &shot]);
        play.wait(2.0).assert_velocity("by", [speed, 0.0, 0.0]);
        assert_eq!(
            ["in", "by", "shot"].map(|name| (play.count(Swallowed, name), play.has(name))),
            [(1, false), (0, true), (1, false)]
        );
        assert_eq!((play.body("basket").position, play.simulation.score()), (Vec3::Y * 5.0, 2));
    }
}

#[test]
fn a_basket_swallows_what_starts_inside_but_nothing_larger_than_itself() {
    let mut play = Play::new(&[AWAY, &basket(), &critter("small", [0.0, 5.0, 0.0], STILL, "")]);
    assert!(!play.wait(0.02).has("small"));
    let mut play = Play::new(&[AWAY, &basket(), &critter("large", [0.0, 5.0, 0.0], STILL, "radius = 1.1")]);
    assert_eq!(play.wait(1.0).body("large").position, Vec3::Y * 5.0);
}

#[test]
fn a_bullet_hits_only_the_first_thing_in_its_way() {
    let (near, far) = (critter("z", [3.0, 5.0, 0.0], STILL, "health = 2"), critter("a", [5.0, 5.0, 0.0], STILL, ""));
    let shot = bullet("shot", [0.0, 5.0, 0.0], [1000.0, 0.0, 0.0], "targets = ['a', 'z']");
    let mut play = Play::new(&[AWAY, &near, &far, &shot]);
    assert!(!play.wait(0.1).has("shot"));
    assert_eq!([play.body("z").health, play.body("a").health], [Some(1), Some(1)]);

    let pane = "[[box]]\ncenter = [2, 5, 0]\nsize = [0.001, 2, 2]";
    let mut play = Play::new(&[AWAY, &near, &far, &shot, pane]);
    play.wait(0.1).assert_velocity("shot", [-1000.0, 0.0, 0.0]);
    assert_eq!(play.count(Hit, "z"), 0);
}

#[test]
fn a_bullet_trades_momentum_with_what_is_not_its_target() {
    let mut play = Play::new(&[
        AWAY,
        &critter("ball", [3.0, 5.0, 0.0], STILL, ""),
        &bullet("shot", [0.0, 5.0, 0.0], [500.0, 0.0, 0.0], ""),
    ]);
    play.wait(0.1).assert_velocity("ball", [500.0, 0.0, 0.0]);
    play.assert_velocity("shot", STILL);
}

#[test]
fn a_bullet_can_hit_a_bullet_whatever_their_names() {
    for (hunter, prey) in [("a", "b"), ("b", "a")] {
        let first = bullet(hunter, [0.0, 5.0, 0.0], [9.0, 0.0, 0.0], &format!("targets = ['{prey}']"));
        let mut play = Play::new(&[AWAY, &first, &bullet(prey, [3.0, 5.0, 0.0], STILL, "")]);
        assert_eq!((play.wait(1.0).count(Hit, prey), play.simulation.critters().count()), (1, 0));
    }
}

#[test]
fn a_critter_dies_with_its_last_health_and_the_next_bullet_flies_on() {
    let shot = |name, x| bullet(name, [x, 5.0, 0.0], [500.0, 0.0, 0.0], "targets = ['ball']");
    let ball = critter("ball", [0.0, 5.0, 0.0], STILL, "health = 2");
    let mut play = Play::new(&[AWAY, &ball, &shot("a", -1.0), &shot("b", -2.0), &shot("c", -3.0)]);
    play.wait(0.1).assert_velocity("c", [500.0, 0.0, 0.0]);
    assert_eq!((play.count(Hit, "ball"), play.count(Died, "ball"), play.has("ball")), (2, 1, false));
}

#[test]
fn a_homing_bullet_turns_half_a_circle_in_a_second_and_keeps_its_speed() {
    let shot = bullet("shot", [0.0, 5.0, 0.0], [0.0, 0.0, -8.0], "homing = 'far'");
    let mut play = Play::new(&[AWAY, &critter("far", [9000.0, 5.0, 9000.0], STILL, ""), &shot]);
    let reference = play.simulation.reference(play.body("shot").id).unwrap();
    assert_eq!((reference.to, reference.hold), (play.body("far").id, Hold::Homing));
    play.wait(0.5).assert_velocity("shot", [8.0, 0.0, 0.0]);
    assert!(rules::home(Vec3::X, Vec3::NEG_X, 0.5).angle_between(Vec3::X) > 0.499);
}

#[test]
fn a_homing_bullet_flies_straight_on_when_its_target_dies() {
    let slow = bullet("slow", [-20.0, 5.0, 0.0], [5.0, 0.0, 0.0], "homing = 'ball';targets = ['ball']");
    let fast = bullet("fast", [0.0, 5.0, 3.0], [0.0, 0.0, -9.0], "targets = ['ball']");
    let mut play = Play::new(&[AWAY, &critter("ball", [0.0, 5.0, 0.0], STILL, ""), &slow, &fast]);
    play.wait(8.0).assert_velocity("slow", [5.0, 0.0, 0.0]);
    assert_eq!([play.count(Attached, "slow"), play.count(Detached, "slow")], [1, 1]);
}

#[test]
fn what_falls_out_of_the_scene_or_strays_dies_for_no_points_and_may_come_back() {
    let stray = critter("stray", [0.0, 5.0, 0.0], [2.0, 0.0, 0.0], "range = 7;respawn = 1;score = 1");
    let mut play = Play::new(&[AWAY, "[[critter]]\nname = 'lost'\nposition = [200, 0, 0]", &stray]);
    let fall = (2.0 * 51.0 / 9.81_f64).sqrt();
    assert!(play.wait(fall - 0.05).has("lost"));
    assert!(!play.wait(0.1).has("lost") && !play.wait(0.5).has("stray"));
    assert!(play.wait(1.0).body("stray").position.x < 1.0);
    assert_eq!([play.count(Died, "lost"), play.count(Respawned, "stray"), play.simulation.score() as usize], [1, 1, 0]);
}

#[test]
fn a_users_rule_handles_only_what_it_outranks() {
    let kinds = [Kind::new("fire", Kind::BULLET - 1, |_| Effect::NONE.to_other(Fate::Hurt))];
    let fire = critter("fire", [0.0, 5.0, 0.0], STILL, "kind = 'fire';fixed = true;radius = 1");
    let (ball, shot) = (
        critter("ball", [-2.0, 5.0, 0.0], [3.0, 0.0, 0.0], "health = 9"),
        bullet("shot", [0.0, 5.0, 9.0], [0.0, 0.0, -3.0], ""),
    );
    let mut play = Play::with_kinds(&[AWAY, &fire, &ball, &shot], &kinds);
    play.wait(3.0).assert_velocity("ball", [3.0, 0.0, 0.0]);
    play.assert_velocity("shot", [0.0, 0.0, 3.0]);
    assert_eq!(play.body("ball").health, Some(8));
}

#[test]
fn a_kind_above_walls_decides_about_them() {
    let ghost = Kind::new("ghost", Kind::WALL + 1, |_| Effect::NONE);
    let egg = Kind::new("egg", Kind::WALL + 1, |_| Effect::BOUNCE.to_own(Fate::Hurt));
    let falling = |kind, x| critter(kind, [x, 1.0, 0.0], [0.0, -4.0, 0.0], &format!("kind = '{kind}';health = 2"));
    let mut play = Play::with_kinds(&[AWAY, &falling("ghost", 0.0), &falling("egg", 3.0)], &[ghost, egg]);
    play.wait(1.0).assert_velocity("ghost", [0.0, -4.0, 0.0]);
    play.assert_velocity("egg", [0.0, 4.0, 0.0]);
    assert_eq!(play.body("egg").health, Some(1));
}

#[test]
fn a_bad_critter_is_an_error_that_names_the_key_and_its_line() {
    let bad = ["mass = 0", "radius = 0", "health = 0", "bounce = 1.5", "targets = ['nobody']", "homing = 'nobody'"];
    for line in bad.into_iter().chain(["homing = 'ball'", "kind = 'bal'", "velocity = [2000, 2000, 0]"]) {
        let level = Level::from_toml("scene", &format!("{AWAY}\n[[critter]]\nname = 'ball'\n{line}"));
        let error = match level {
            Ok(level) => Simulation::new(&level, TickRate::default()).expect_err(line).to_string(),
            Err(error) => error.to_string(),
        };
        let key = line.split(' ').next().unwrap();
        assert!(error.contains(&format!("`{key}`")) && error.contains("line 4"), "{error}");
    }
}
