//! The playground's game, played on every controller.

use parry3d::math::Vec3;

use super::scene::{Play, firing};
use crate::level::{ControllerKind, Level, Overrides};
use crate::sim::EventKind::{Fired, Hit, Respawned, Swallowed};
use crate::sim::{Command, Simulation, TickRate};

fn on_every_controller(feet: [f32; 3], game: impl Fn(&mut Play)) {
    let level = Level::playground(&Overrides::default()).unwrap();
    for &controller in ControllerKind::ALL {
        let mut simulation = Simulation::new(&level, TickRate::default()).unwrap();
        simulation.set_controller(controller);
        simulation.teleport(feet).unwrap();
        game(&mut Play::of(simulation));
    }
}

#[test]
fn a_ball_that_is_knocked_into_the_basket_scores_and_comes_back() {
    on_every_controller([32.0, 0.0, -13.0], |play| {
        let start = play.body("ball 1").position;
        play.run(0.6, Command::walking(Vec3::X * 4.0)).run(0.6, Command::walking(Vec3::X * -4.0)).wait(3.0);
        assert_eq!((play.count(Swallowed, "ball 1"), play.simulation.score()), (1, 3));
        assert!(play.body("ball 1").position.abs_diff_eq(start, 1e-3));
    });
}

#[test]
fn a_target_that_is_shot_scores_and_comes_back() {
    on_every_controller([32.0, 0.0, -6.0], |play| {
        play.run(0.2, Command::walking(Vec3::X * 4.0)).run(4.0, firing()).run(0.5, firing());
        assert_eq!([play.count(Hit, "target 1"), play.count(Respawned, "target 1")], [2, 1]);
        assert_eq!(play.simulation.score(), 2);
    });
}

#[test]
fn the_keepers_shot_follows_a_player_who_steps_aside() {
    on_every_controller([40.0, 0.0, -4.5], |play| {
        play.wait(0.1).run(0.3, Command::walking(Vec3::NEG_X * 4.0)).wait(2.0);
        assert_eq!([play.count(Fired, "keeper"), play.count(Hit, "player")], [1, 1]);
    });
}

#[test]
fn the_archer_hits_a_rider_who_goes_past_and_does_not_stop_the_horse() {
    on_every_controller([-4.6, 0.0, -43.0], |play| {
        play.run(0.1, Command { r#use: true, ..Command::default() });
        play.run(4.0, Command::walking(Vec3::NEG_Z * 5.0)).run(1.0, Command::walking(Vec3::X * 6.0));
        assert_eq!(play.count(Fired, "archer"), 0);
        let start = play.body("horse").position;
        play.run(3.0, Command::walking(Vec3::X * 6.0));
        assert_eq!((play.count(Hit, "player"), play.body("player").on.as_deref()), (2, Some("horse")));
        assert!((play.body("horse").position.x - start.x - 18.0).abs() < 0.3);
    });
}
