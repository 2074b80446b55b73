//! The checks of `carried_by`.

use std::f32::consts::{FRAC_PI_2, PI};

use parry3d::math::{Pose, Rotation, Vec3};

use super::deck::{Deck, TICKS, is_slip, place_on_deck};
use crate::lab::checks::common::{SAME_PLACE, format_point};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::{Run, Trial};
use crate::sim::Command;

pub fn ferry(trial: &mut Trial) -> Result<(), Failure> {
    let mut deck = Deck::sailing(&mut trial.rng);
    // The controller would hide a missing rise, by standing on the deck anyway. So that is asked about afterwards.
    deck.velocity.y = trial.rng.vary(0.0, -0.5, 0.5);
    let run = ride(trial, &deck)?;
    let motion = run.student.carried_by(Vec3::X, Vec3::Y * 0.5, Rotation::IDENTITY)?;
    if motion.abs_diff_eq(Vec3::Y * 0.5, SAME_PLACE) {
        return fixed::ask(trial, |student| fixed::at_every_scale("carry-wrong", |scale| ask(student, &[0.0], scale)));
    }
    Err(Failure::direct_question(
        diagnose(run.student),
        format!("when a lift rises by 0.50 m, you move its rider by {}", format_point(motion)),
    ))
}

pub fn turntable(trial: &mut Trial) -> Result<(), Failure> {
    let deck = if trial.variation < 4 { Deck::new(&mut trial.rng) } else { Deck::sailing(&mut trial.rng) };
    let deck = Deck { spin: trial.rng.vary(240.0, 120.0, 240.0).round() * trial.rng.sign(), ..deck };
    let run = ride(trial, &deck)?;
    // No platform tilts, but a bus does, and carries those on its roof.
    let motion = run.student.carried_by(Vec3::Y, Vec3::ZERO, Rotation::from_rotation_x(FRAC_PI_2))?;
    if motion.abs_diff_eq(Vec3::Z - Vec3::Y, SAME_PLACE) {
        return fixed::ask(trial, |student| {
            fixed::at_every_scale("carry-wrong", |scale| ask(student, &[0.1, 1.0], scale))?;
            fixed::judge(fixed::BOUND, ask(student, &[2.0, 3.1, 4.5], 1.0))?;
            fixed::judge(fixed::TOLERANCE, ask(student, &[fixed::SMALL], 4.0))
        });
    }
    let text = "the ride went well. But a quarter turn about +X takes the point at +Y to +Z, and you move it by";
    Err(Failure::direct_question("tilt-ignored", format!("{text} {}", format_point(motion))))
}

/// Asks about platforms that move, and turn by each of `angles` about several axes, in radians.
fn ask(student: &Student, angles: &[f32], scale: f32) -> Complaint {
    let rng = &mut Rng::fixed();
    fixed::first_complaint(angles.repeat(16), |angle| {
        let [axis, arm, shift] = [1.0, 2.0 * scale, 1.5 * scale]
            .map(|length| Vec3::X.rotate_z(rng.vary(0.0, -1.5, 1.5)).rotate_y(rng.vary(0.0, -3.1, 3.1)) * length);
        let moved = Pose::new(shift, axis * angle);
        let motion = student.carried_by(arm, shift, moved.rotation)?;
        // The point keeps its place, as the platform sees it.
        let slip = moved.inverse_transform_point(arm + motion).distance(arm);
        Ok((slip > fixed::allowance(SAME_PLACE, scale)).then(|| {
            let [shift, axis, arm] = [shift, axis, arm].map(fixed::point);
            let [angle, slip] = [angle, slip].map(fixed::number);
            format!("with a shift of {shift} and {angle} radians about {axis}, the point at {arm} slips by {slip} m")
        }))
    })
}

/// Stands still on `deck`, away from its middle.
fn ride<'a>(trial: &'a mut Trial, deck: &Deck) -> Result<Run<'a>, Failure> {
    let from_middle = Vec3::X.rotate_y(trial.rng.vary(0.0, -3.1, 3.1)) * trial.rng.vary(2.0, 1.5, 2.5);
    let mut run = trial.start(&deck.scene(from_middle, ""));
    let start = place_on_deck(&run.simulation.frame()).with_y(0.0);
    for _ in 0..TICKS {
        let frame = run.tick(Command::default())?;
        let now = place_on_deck(&frame).with_y(0.0);
        if is_slip(now.distance(start), &frame) {
            let [slip, from, to] = [now.distance(start), start.length(), now.length()];
            let text = format!(
                "standing still, you slid {slip:.2} m over the deck. You were {from:.2} m from its middle, and are now {to:.2} m"
            );
            return Err(Failure::in_scene(diagnose(run.student), text));
        }
    }
    Ok(run)
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let gives = |arm, shift, turn, motion: Vec3| {
        student.carried_by(arm, shift, turn).is_ok_and(|it| it.abs_diff_eq(motion, 0.01))
    };
    let (still, quarter, shift) = (Rotation::IDENTITY, Rotation::from_rotation_y(FRAC_PI_2), Vec3::new(1.0, 2.0, 3.0));
    let turns_to = |x: f32, z: f32| gives(Vec3::X * 2.0, Vec3::ZERO, quarter, Vec3::new(x, 0.0, z));
    match () {
        () if gives(Vec3::X, Vec3::ZERO, still, Vec3::X) => "place-not-move",
        () if gives(Vec3::ZERO, shift, still, Vec3::ZERO) => "shift-ignored",
        () if gives(Vec3::ZERO, shift, still, shift.with_y(0.0)) => "lift-forgotten",
        () if gives(Vec3::ZERO, shift, quarter, Vec3::new(3.0, 2.0, -1.0)) => "shift-turned",
        () if turns_to(0.0, 0.0) => "turn-ignored",
        () if turns_to(-2.0, 2.0) || turns_to(2.0, 2.0) => "turn-backward",
        () if turns_to(0.0, -PI) || turns_to(0.0, -2.0 * 2_f32.sqrt()) => "tangent-drift",
        () => "carry-wrong",
    }
}
