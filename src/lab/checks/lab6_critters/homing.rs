//! The checks of `home`.

use std::f32::consts::PI;

use parry3d::math::Vec3;

use super::scene::{CritterScene, FIRST_DIRECT_QUESTION, RED, follow, random_direction, velocity_of};
use crate::lab::checks::common::format_point;
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::{Run, Trial};
use crate::sim::Command;
use crate::trig;

const RADIUS: f32 = 0.1;

/// The engine's `max_turn`, in radians.
const TURN_IN_A_TICK: f32 = PI / 60.0;

/// Two directions this close are the same, in radians. `acos` in `f32` can be out by a third of this.
const SAME_DIRECTION: f32 = 0.002;

/// Two speeds are the same if they differ by less than this fraction.
const SAME_SPEED: f32 = 0.001;

pub fn homing(trial: &mut Trial) -> Result<(), Failure> {
    let rng = &mut trial.rng;
    let velocity = Vec3::Y.rotate_x(rng.vary(0.0, -1.4, 1.4)) * rng.vary(4.0, 3.0, 4.5);
    // The first bullet must turn by more than `max_turn`, and the second by less.
    let questions = [(rng.vary(2.0, 1.2, 2.9), 1.0), (rng.vary(0.3, 0.1, 0.6), 0.8)].map(|(angle, max_turn)| {
        let ahead = random_direction(rng);
        let (sin, cos) = trig::sin_cos(angle);
        let to_target = (ahead * cos + ahead.any_orthonormal_vector() * sin) * rng.vary(5.0, 0.2, 30.0);
        Turn { velocity: ahead * rng.vary(4.0, 0.5, 40.0), to_target, max_turn }
    });
    fly(trial, Vec3::X * -3.0, velocity, &questions)
}

pub fn behind(trial: &mut Trial) -> Result<(), Failure> {
    let rng = &mut trial.rng;
    let (start, velocity) = (Vec3::X * -1.0, Vec3::NEG_X * rng.vary(2.0, 1.5, 2.2));
    let flying = [random_direction(rng), Vec3::X, Vec3::Y, Vec3::Z][trial.variation % 4] * rng.vary(4.0, 0.5, 40.0);
    // Doubling is exact, so these targets are exactly in line.
    let questions = [(flying, flying * -2.0), (flying, flying * 2.0), (flying, Vec3::ZERO), (Vec3::ZERO, flying)];
    fly(trial, start, velocity, &questions.map(|(velocity, to_target)| Turn { velocity, to_target, max_turn: 0.5 }))
}

/// Judges each tick of a flight, which goes on until a wrong one is easy to see. Then asks `questions` directly.
fn fly(trial: &mut Trial, start: Vec3, mut velocity: Vec3, questions: &[Turn]) -> Result<(), Failure> {
    let mut scene = CritterScene::new(&mut trial.rng);
    scene.add("bullet", RADIUS, start, velocity, &["kind = 'bullet'", "homing = 'target'"]);
    scene.add("target", 0.4, Vec3::X * 3.0, Vec3::ZERO, &["fixed = true", RED]);
    let asks_directly = trial.variation >= FIRST_DIRECT_QUESTION;
    let mut run = trial.start(&scene.toml);
    follow(&mut run, "bullet", RADIUS);

    let mut first_fault = None;
    for tick in 1..=60 {
        let turn = Turn { velocity, to_target: to_target(&run), max_turn: TURN_IN_A_TICK };
        run.tick(Command::default())?;
        velocity = velocity_of(&run, "bullet");
        let at_this_tick =
            |(mistake, text)| Failure { tick: Some(tick), ..Failure::in_scene(mistake, format!("the bullet {text}")) };
        first_fault = first_fault.or_else(|| turn.fault(velocity).map(at_this_tick));
    }
    first_fault.map_or(Ok(()), Err)?;

    for turn @ &Turn { velocity, to_target, max_turn } in questions.iter().filter(|_| asks_directly) {
        if let Some((mistake, text)) = turn.fault(run.student.home(velocity, to_target, max_turn)?) {
            let [velocity, to_target] = [velocity, to_target].map(format_point);
            let bullet = format!("a bullet with a velocity of {velocity} and its target at {to_target}");
            return Err(Failure::direct_question(mistake, format!("this flight went well. But {bullet} {text}")));
        }
    }
    Ok(())
}

fn to_target(run: &Run) -> Vec3 {
    let centre = |name| run.simulation.critters().find(|it| it.name == name).map_or(Vec3::ZERO, |it| it.centre);
    centre("target") - centre("bullet")
}

/// One call of `home`.
struct Turn {
    velocity: Vec3,
    to_target: Vec3,
    max_turn: f32,
}

impl Turn {
    /// The mistake in the answer `after`, and what the bullet did.
    fn fault(&self, after: Vec3) -> Option<(&'static str, String)> {
        let Self { velocity, to_target, max_turn } = *self;
        let (speed, new_speed) = (velocity.length(), after.length());
        if velocity == Vec3::ZERO || to_target == Vec3::ZERO {
            let text = format!("got a velocity of {}, with no way to turn", format_point(after));
            return (after.distance(velocity) > SAME_SPEED * speed).then_some(("nowhere-to-turn", text));
        } else if (new_speed - speed).abs() > SAME_SPEED * speed {
            return Some(("speed-changed", format!("went from {speed:.3} m/s to {new_speed:.3} m/s")));
        }

        let angle = |from: Vec3, to: Vec3| from.as_dvec3().angle_between(to.as_dvec3()) as f32;
        let (off, turned, left) = (angle(velocity, to_target), angle(velocity, after), angle(after, to_target));
        let exceeds = |angle: f32, limit: f32| angle > limit + SAME_DIRECTION;
        let is_on_target = !exceeds(left, 0.0);
        let mistake = match () {
            () if exceeds(turned, max_turn) && is_on_target => "homing-snaps",
            () if exceeds(turned, max_turn) => "turn-too-fast",
            () if is_on_target || !exceeds(left + max_turn, off) => return None,
            () if exceeds(turned, off) => "homing-overshoots",
            () if !exceeds(PI, off) => "target-behind",
            () if exceeds(turned + left, off) => "turn-astray",
            () => "turn-too-slow",
        };
        let [off, turned, left, most] = [off, turned, left, max_turn].map(f32::to_degrees);
        let text = format!(
            "was {off:.1} degrees off its target, turned by {turned:.1}, and was then {left:.1} off. It may turn by {most:.1}"
        );
        Some((mistake, text))
    }
}
