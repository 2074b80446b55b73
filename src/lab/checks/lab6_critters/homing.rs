//! The checks of `home`.

use std::f32::consts::PI;

use parry3d::math::Vec3;

use super::scene::{CritterScene, FIRST_DIRECT_QUESTION, RED, follow, random_direction, velocity_of};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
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

/// How many directions are tried for a fault that rounding causes in only some of them.
const DIRECTIONS: usize = 128;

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
    fly(trial, Vec3::X * -3.0, velocity, &questions)?;
    fixed::ask(trial, ask_about_any_turn)
}

fn ask_about_any_turn(student: &Student) -> Result<(), Failure> {
    let rng = &mut Rng::fixed();
    let mut turn = |angle: f32, max_turn| {
        let (ahead, (sin, cos)) = (random_direction(rng), trig::sin_cos(angle));
        Turn { velocity: ahead * 4.0, to_target: (ahead * cos + ahead.any_orthonormal_vector() * sin) * 5.0, max_turn }
    };
    // A bullet that has locked on is asked this on every tick.
    (0..DIRECTIONS).try_for_each(|_| turn(0.0, TURN_IN_A_TICK).ask(student))?;
    let limits = [0.0, 0.005, TURN_IN_A_TICK, 1.0, 2.5, 4.0];
    let angles = [0.3, 1.5, 2.9].into_iter().flat_map(|angle| limits.map(|limit| (angle, limit)));
    let turns: Vec<Turn> = angles.map(|(angle, limit)| turn(angle, limit)).collect();
    turns.iter().try_for_each(|turn| turn.ask(student))?;
    fixed::judge(fixed::TOLERANCE, turn(0.008, TURN_IN_A_TICK).complaint(student))?;

    fixed::at_every_scale("turn-astray", |scale| {
        // One vector is scaled and the other is long, so that their cross product is never tiny.
        let scales = [(scale / 4.0, 16.0), (16.0, scale / 4.0)];
        fixed::first_complaint(turns.iter().flat_map(|&turn| scales.map(|it| (turn, it))), |(turn, (speed, range))| {
            Turn { velocity: turn.velocity * speed, to_target: turn.to_target * range, ..turn }.complaint(student)
        })
    })
}

pub fn behind(trial: &mut Trial) -> Result<(), Failure> {
    let rng = &mut trial.rng;
    let (start, velocity) = (Vec3::X * -1.0, Vec3::NEG_X * rng.vary(2.0, 1.5, 2.2));
    let flying = [random_direction(rng), Vec3::X, Vec3::Y, Vec3::Z][trial.variation % 4] * rng.vary(4.0, 0.5, 40.0);
    fly(trial, start, velocity, &in_line(flying))?;
    fixed::ask(trial, |student| {
        let rng = &mut Rng::fixed();
        let any = (0..DIRECTIONS).map(|_| random_direction(rng) * rng.vary(4.0, 0.5, 40.0));
        let along_axes = Vec3::AXES.into_iter().flat_map(|axis| [axis * 4.0, axis * -4.0]);
        along_axes.chain(any).flat_map(in_line).try_for_each(|turn| turn.ask(student))
    })
}

/// Targets straight behind and dead ahead, and zero vectors. Doubling is exact, so they are exactly in line.
fn in_line(flying: Vec3) -> [Turn; 4] {
    let vectors = [(flying, flying * -2.0), (flying, flying * 2.0), (flying, Vec3::ZERO), (Vec3::ZERO, flying)];
    vectors.map(|(velocity, to_target)| Turn { velocity, to_target, max_turn: 0.5 })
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
        first_fault = first_fault.or_else(|| Some((tick, turn, turn.fault(velocity)?)));
    }
    if let Some((tick, turn, (mistake, text))) = first_fault {
        let failure = Failure::in_scene(turn.diagnose(run.student, mistake), format!("the bullet {text}"));
        return Err(Failure { tick: Some(tick), ..failure });
    }
    questions.iter().filter(|_| asks_directly).try_for_each(|turn| turn.ask(run.student))
}

fn to_target(run: &Run) -> Vec3 {
    let centre = |name| run.simulation.critters().find(|it| it.name == name).map_or(Vec3::ZERO, |it| it.centre);
    centre("target") - centre("bullet")
}

/// One call of `home`.
#[derive(Clone, Copy)]
struct Turn {
    velocity: Vec3,
    to_target: Vec3,
    max_turn: f32,
}

impl Turn {
    /// Calls the student's function directly.
    fn ask(&self, student: &Student) -> Result<(), Failure> {
        let Some((mistake, text)) = self.fault(self.answer(student)?) else { return Ok(()) };
        let text = format!("this flight went well. But {} {text}", self.bullet());
        Err(Failure::direct_question(self.diagnose(student, mistake), text))
    }

    fn complaint(&self, student: &Student) -> Complaint {
        Ok(self.fault(self.answer(student)?).map(|(_, text)| format!("{} {text}", self.bullet())))
    }

    fn answer(&self, student: &Student) -> Result<Vec3, Failure> {
        student.home(self.velocity, self.to_target, self.max_turn)
    }

    fn bullet(&self) -> String {
        let [velocity, to_target] = [self.velocity, self.to_target].map(fixed::point);
        format!("a bullet with a velocity of {velocity} and its target at {to_target}")
    }

    /// The cause of a fault that looks like `mistake`.
    ///
    /// Rounding can take the cosine of two vectors in line past 1. Its `acos` is then NaN, of which `min` makes a full
    /// turn. That looks like a bullet that always turns too far, but this one does stop at a target that is nearby.
    fn diagnose(&self, student: &Student, mistake: &'static str) -> &'static str {
        transcript::mark(DIAGNOSIS);
        let nearby = Self { velocity: Vec3::X, to_target: Vec3::new(1.0, 0.1, 0.0), max_turn: 0.5 };
        let is_dead_ahead = angle(self.velocity, self.to_target) < SAME_DIRECTION;
        let turns_fully = |after| (angle(self.velocity, after) - self.max_turn).abs() < SAME_DIRECTION;
        let is_hidden =
            is_dead_ahead && self.answer(student).is_ok_and(turns_fully) && nearby.complaint(student) == Ok(None);
        if is_hidden { "cosine-past-one" } else { mistake }
    }

    /// The mistake in the answer `after`, and what the bullet did.
    fn fault(&self, after: Vec3) -> Option<(&'static str, String)> {
        let Self { velocity, to_target, max_turn } = *self;
        let (speed, new_speed) = (velocity.length(), after.length());
        if velocity == Vec3::ZERO || to_target == Vec3::ZERO {
            let text = format!("got a velocity of {}, with no way to turn", fixed::point(after));
            return (after.distance(velocity) > SAME_SPEED * speed).then_some(("nowhere-to-turn", text));
        } else if (new_speed - speed).abs() > SAME_SPEED * speed {
            return Some(("speed-changed", format!("went from {speed:.3} m/s to {new_speed:.3} m/s")));
        }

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

fn angle(from: Vec3, to: Vec3) -> f32 {
    from.as_dvec3().angle_between(to.as_dvec3()) as f32
}
