//! The check of all five functions together: a cue ball pots another, while a homing bullet finds its target.

use parry3d::math::Vec3;

use super::scene::{BLUE, CritterScene, RED, SAME_VELOCITY, follow, health_of, velocity_of};
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::Trial;

const RADIUS: f32 = 0.25;

pub fn play(trial: &mut Trial) -> Result<(), Failure> {
    trial.rng.ignore_seed();
    let rng = &mut trial.rng;
    let (way, mass) = (Vec3::X * rng.sign(), format!("mass = {}", rng.vary(2.0, 0.3, 5.0)));
    let (mut scene, low, high) = (CritterScene::new(rng), Vec3::NEG_Y * 0.5, Vec3::Y);
    // The red ball starts with its centre in the basket, and the rest of it must be knocked in.
    scene.add("basket", 1.0, low + way * 1.75, Vec3::ZERO, &["kind = 'basket'"]);
    scene.add("ball", RADIUS, low + way * 0.9, Vec3::ZERO, &[&mass, "score = 3", RED]);
    scene.add("cue", RADIUS, low - way * 2.0, way * rng.vary(4.0, 3.0, 5.0), &[&mass, BLUE]);
    let launch = (Vec3::Y + way).rotate_x(rng.vary(0.0, -1.0, 1.0)) * 3.0;
    scene.add(
        "bullet",
        0.1,
        high - way * 2.0,
        launch,
        &["kind = 'bullet'", "homing = 'target'", "targets = ['target']"],
    );
    scene.add("target", RADIUS, high + way * 2.0, Vec3::ZERO, &["fixed = true", "score = 1", RED]);
    let mut run = trial.start(&scene.toml);
    follow(&mut run, "cue", RADIUS);
    run.wait(80)?;

    let is_there = |name| health_of(&run, name) > 0;
    let what = match () {
        () if is_there("ball") => "the red ball was not potted",
        () if !is_there("cue") => "the blue cue ball went into the basket too",
        () if velocity_of(&run, "cue").length() > SAME_VELOCITY => "the blue cue ball did not stop dead",
        () if is_there("target") => "the homing bullet did not destroy its target",
        () if is_there("bullet") => "the bullet outlived its target",
        () => return Ok(()),
    };
    Err(Failure::in_scene("game", format!("{what}. The score is {} of 4", run.simulation.score())))
}
