//! The checks of `interpolate`.

use parry3d::math::{Pose, Rotation, Vec3};

use super::game::{Game, Player, SETTLED, YOU, idle};
use super::states::{first_jerk, watch_a_walk};
use crate::lab::checks::common::{BARRIER, MOVER, SAME_PLACE, THICKNESS, format_point, pose_of};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::net::rules::Sample;

const FERRY: &str = "ferry";
const CRATE: &str = "crate";

/// The crate's place on the ferry, and its side, in metres.
const LASHED_AT: Vec3 = Vec3::new(2.0, 0.4, 0.0);
const SIDE: f32 = 0.55;

/// Two rotations whose axes end up this close are the same: about half a degree. Both usual ways to blend pass.
const SAME_TURN: f32 = 0.01;

/// How a question's two samples are made from the poses that they stand for in the world.
#[derive(Clone, Copy)]
enum Frames {
    World,
    /// Both are on this reference.
    One(Pose),
    /// Each has its own.
    Two(Pose, Pose),
}

pub fn blend(trial: &mut Trial) -> Result<(), Failure> {
    let game = watch_a_walk(trial, 2 * SETTLED + 15, 0..0)?;
    if let Some((tick, text)) = first_jerk(&game, SETTLED + 15) {
        return Err(trial.fail_at(tick, diagnose(&trial.student), text));
    }
    ask(&trial.student, Frames::World)
}

pub fn ferry(trial: &mut Trial) -> Result<(), Failure> {
    let place = trial.rng.place();
    let you = Player::new(YOU, place + Vec3::Z * 8.0, &mut trial.rng, idle);
    let tables = ferry_tables(place, &mut trial.rng);
    let game = Game::play(trial, place, &tables, &[you], 2 * SETTLED);
    game.show_seen(trial, |frame| Some(frame.body(CRATE)?.position + Vec3::Y * (SIDE / 2.0)))?;
    if let Some((tick, text)) = first_stray(&game) {
        return Err(trial.fail_at(tick, diagnose(&trial.student), text));
    }
    let tilted = Pose::from_parts(place, Rotation::from_rotation_x(0.5) * Rotation::from_rotation_y(2.0));
    let far = Pose::from_parts(Vec3::new(300.0, 4.0, -20.0), Rotation::from_rotation_y(-1.0));
    ask(&trial.student, Frames::One(tilted))?;
    ask(&trial.student, Frames::Two(far, tilted))
}

/// A ferry that sails and turns above `place`, with a crate that is lashed to it.
pub fn ferry_tables(place: Vec3, rng: &mut Rng) -> String {
    let (start, spin) = (place + Vec3::Y * THICKNESS, rng.vary(90.0, 60.0, 120.0).round() * rng.sign());
    format!(
        "[[platform]]\nname = {FERRY:?}\nsize = [6, {THICKNESS}, 6]\npath = [{start}, {}]\nspeed = 3\nspin = {spin}\n\
         color = {MOVER:?}\n[[item]]\nname = {CRATE:?}\nheld_by = {FERRY:?}\nsize = {}\noffset = {LASHED_AT}\ncolor = {BARRIER:?}\n",
        start + Vec3::NEG_Z * 18.0,
        Vec3::splat(SIDE)
    )
}

/// The first tick on which the crate was not drawn at its place on the ferry.
pub fn first_stray(game: &Game) -> Option<(u64, String)> {
    game.seen_from(SETTLED).iter().find_map(|frame| {
        let metres = pose_of(frame, CRATE).translation.distance(pose_of(frame, FERRY) * LASHED_AT);
        let text = format!(
            "you drew the crate {metres:.2} m from its place on the ferry. The figure stands where you drew it"
        );
        (metres > 4.0 * SAME_PLACE).then_some((frame.tick, text))
    })
}

/// Each question is built from its answer: the body passes `pose` at `fraction`, at a steady speed and rate of turn.
fn samples(pose: Pose, fraction: f32, frames: Frames, is_flipped: bool) -> [Sample; 2] {
    let at = |time: f32| {
        let turned = Rotation::from_rotation_y(0.6 * time) * pose.rotation;
        Pose::from_parts(pose.translation + Vec3::new(2.0, 0.5, -1.0) * time, turned)
    };
    let (from, mut to) = (at(-fraction), at(1.0 - fraction));
    // A rotation and its negative are the same turn.
    if is_flipped {
        to.rotation = -to.rotation;
    }
    let [first, second] = match frames {
        Frames::World => [Pose::IDENTITY; 2],
        Frames::One(reference) => [reference; 2],
        Frames::Two(first, second) => [first, second],
    };
    [(first, from), (second, to)].map(|(reference, world)| Sample { local: reference.inverse() * world, reference })
}

fn errors(student: &Student, pose: Pose, fraction: f32, frames: Frames, is_flipped: bool) -> Result<[f32; 2], Failure> {
    let [from, to] = samples(pose, fraction, frames, is_flipped);
    let answer = student.interpolate(from, to, fraction)?;
    let off = |axis: Vec3| (answer.rotation * axis).distance(pose.rotation * axis);
    Ok([answer.translation.distance(pose.translation), off(Vec3::X).max(off(Vec3::Z))])
}

/// These questions are the same on every seed.
fn ask(student: &Student, frames: Frames) -> Result<(), Failure> {
    let pose =
        Pose::from_parts(Vec3::new(7.0, -3.0, 11.0), Rotation::from_rotation_y(2.9) * Rotation::from_rotation_z(0.3));
    let far_out = Pose::from_parts(Vec3::new(-3000.0, 1500.0, 2000.0), pose.rotation);
    let fractions = [0.25, 0.0, 0.008, 0.992, 1.0].map(|fraction| (pose, fraction, false));
    for (pose, fraction, is_flipped) in fractions.into_iter().chain([(pose, 0.6, true), (far_out, 0.5, false)]) {
        let [metres, turn] =
            errors(student, pose, fraction, frames, is_flipped).map_err(Failure::into_direct_question)?;
        let what = match frames {
            Frames::World => "on the ground",
            Frames::One(_) => "on a tilted deck",
            Frames::Two(..) => "that steps from one deck to another",
        };
        let lead = format!("the scene went well. But {fraction} of the way between two samples, a body {what}");
        let text = match () {
            () if metres > SAME_PLACE => {
                format!("{lead} is at {}, and you draw it {metres:.2} m off", format_point(pose.translation))
            }
            () if turn > SAME_TURN => format!("{lead} is drawn in the right place, and turned the wrong way"),
            () => continue,
        };
        return Err(Failure::direct_question(diagnose(student), text));
    }
    Ok(())
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let off = |fraction, frames, is_flipped| {
        let [metres, turn] = errors(student, Pose::IDENTITY, fraction, frames, is_flipped).unwrap_or([f32::MAX; 2]);
        (metres > SAME_PLACE, turn > SAME_TURN)
    };
    let shifted = Pose::translation(5.0, 0.0, 0.0);
    let on_shifted = errors(student, Pose::IDENTITY, 0.25, Frames::One(shifted), false);
    let misses_by_the_shift = on_shifted.is_ok_and(|[metres, _]| (metres - shifted.translation.x).abs() < SAME_PLACE);
    let turned = Pose::from_parts(shifted.translation, Rotation::from_rotation_y(1.0));
    match () {
        () if off(0.25, Frames::World, false).0 && !off(0.5, Frames::World, false).0 => "blend-backward",
        () if off(0.25, Frames::World, false).0 && !off(0.0, Frames::World, false).0 => "not-blended",
        () if off(0.25, Frames::World, false).0 => "blend-wrong",
        () if off(0.25, Frames::World, false).1 => "turn-not-blended",
        () if off(0.25, Frames::World, true).1 => "long-way-round",
        () if misses_by_the_shift => "reference-ignored",
        () if off(0.25, Frames::One(turned), false) != (false, false) => "reference-misapplied",
        () if off(0.25, Frames::Two(shifted, turned), false) != (false, false) => "one-reference",
        () => "reference-misapplied",
    }
}
