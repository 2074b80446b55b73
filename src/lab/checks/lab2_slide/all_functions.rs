//! The check of all five functions together, in the real sweep controller: down a chute, along a wall, up a ramp and
//! over stairs, to something that must stop the walk.

use std::ops::RangeInclusive;

use parry3d::math::{Rotation, Vec3};

use super::scene::{SceneBuilder, rising, sides};
use crate::check::Referee;
use crate::lab::checks::common::{BARRIER, FLOOR, PASSABLE, SAME_PLACE};
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::trial::Trial;
use crate::sim::Command;
use crate::trig;

const SLIDING_TICKS: usize = 35;
const WALKING_TICKS: usize = 100;

/// In metres a second.
const SPEED: f32 = 6.0;

/// How far ahead the last obstacle is, in metres.
const END: f32 = 7.8;

/// The referee is slow, so it watches only this many variations: one for each last obstacle.
const REFEREED: usize = 3;

const WIDTH: f32 = 3.0;

pub fn play(trial: &mut Trial) -> Result<(), Failure> {
    trial.rng.ignore_seed();
    let rng = &mut trial.rng;
    let (mut scene, side) = (SceneBuilder::new(rng, 120.0), rng.sign());
    scene.floor(0.0);
    chute(&mut scene);
    let wall = Rotation::from_rotation_y(side * 55_f32.to_radians()) * rising(90.0);
    scene.face(Vec3::new(-0.1 * side, 0.5, -1.65), wall, [1.2, 1.0], BARRIER);
    let end_height = ramp_and_stairs(&mut scene, rng);
    let (obstacle, stop) = last_obstacle(&mut scene, rng, trial.variation, Vec3::new(0.35 * side, end_height, -END));

    let is_refereed = trial.variation < REFEREED;
    let mut run = trial.start(&scene.to_toml("sweep"));
    let mut referee = is_refereed.then(|| Referee::new(&run.replay.level, &run.simulation.frame()));
    let fail = |text| Err(Failure::in_scene("course", text));
    let ahead = scene.turn() * Vec3::NEG_Z;
    let progress = |feet: Vec3| (feet - scene.origin).dot(ahead);
    for tick in 1..=SLIDING_TICKS + WALKING_TICKS {
        let command = Command::walking(if tick > SLIDING_TICKS { ahead * SPEED } else { Vec3::ZERO });
        let frame = run.tick(command)?;
        if let Some(fault) = referee.as_mut().and_then(|referee| referee.judge(&command, &frame).pop()) {
            return fail(format!("the character broke a rule of motion: {}", fault.kind));
        }
        if tick >= SLIDING_TICKS && !frame.grounded {
            let text = if tick == SLIDING_TICKS { "did not slide down the chute to" } else { "did not keep to" };
            return fail(format!("you {text} the ground"));
        }
        if progress(frame.feet) > stop.end() + SAME_PLACE {
            return fail(format!("the {obstacle} did not stop you"));
        }
    }
    match stop.start() - progress(run.feet()) {
        short if short > SAME_PLACE => {
            fail(format!("walking straight on, you ended {short:.2} m short of the {obstacle}"))
        }
        _ => Ok(()),
    }
}

/// A chute that comes down to the origin from behind, with the character in it.
fn chute(scene: &mut SceneBuilder) {
    let bed = rising(-60.0);
    scene.trough(bed * Vec3::Z * 0.7, sides(bed, 30.0), [0.9, 2.2], BARRIER);
    scene.start = bed * Vec3::new(0.0, 1.25 * scene.radius, 0.9) - Vec3::Y * scene.radius;
}

/// A ramp, one step up and two down. Returns the height at which they end.
fn ramp_and_stairs(scene: &mut SceneBuilder, rng: &mut Rng) -> f32 {
    let (top, rise) = (rng.vary(0.5, 0.45, 0.6), scene.step_height * rng.vary(0.8, 0.5, 0.9));
    let (foot, crest) = (Vec3::NEG_Z * 2.6, Vec3::new(0.0, top, -3.8));
    let ramp = rising(trig::atan2(top, foot.z - crest.z).to_degrees());
    scene.face(foot.midpoint(crest), ramp, [WIDTH, foot.distance(crest)], PASSABLE);

    let mut edge = crest.z;
    for (height, length) in [(top, 0.7), (top + rise, 0.7), (top, 0.7), (top - rise, 3.0)] {
        let (middle, size) = (Vec3::new(0.0, height, edge - length / 2.0), Vec3::new(WIDTH, height + 0.1, length));
        scene.block(middle, Rotation::IDENTITY, size, if height < top { FLOOR } else { PASSABLE });
        edge -= length;
    }
    top - rise
}

/// Builds the last obstacle at `foot`. Returns its name, and how far ahead the feet may come to rest.
fn last_obstacle(
    scene: &mut SceneBuilder,
    rng: &mut Rng,
    variation: usize,
    foot: Vec3,
) -> (&'static str, RangeInclusive<f32>) {
    let within_touch = END - scene.radius..=END;
    match variation % 3 {
        0 => {
            let raised = rng.vary(60.0, 48.0, 62.0);
            scene.trough(foot + Vec3::Y * 0.5, sides(rising(90.0), raised), [1.4, 1.0], BARRIER);
            let seat = END - scene.radius / trig::cos(raised.to_radians());
            ("corner", seat..=seat)
        }
        1 => {
            let slope = rising(scene.max_slope + 5.0);
            scene.face(foot.with_x(0.0) + slope * Vec3::NEG_Z * 0.8, slope, [WIDTH, 1.6], BARRIER);
            ("steep slope", within_touch)
        }
        _ => {
            let size = Vec3::new(WIDTH, scene.step_height + 0.05, 1.0);
            scene.block(foot.with_x(0.0) + Vec3::new(0.0, size.y, -0.5), Rotation::IDENTITY, size, BARRIER);
            ("high step", within_touch)
        }
    }
}
