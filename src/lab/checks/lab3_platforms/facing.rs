//! The check of `turned_by`.

use parry3d::math::{Rotation, Vec3};

use super::deck::{Deck, TICKS};
use crate::lab::checks::common::{BARRIER, wrap_degrees};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;

/// Two headings this close are the same, in degrees. It allows for the rounding of `acos`, summed over 30 ticks.
const SAME_HEADING: f32 = 0.5;

/// The tilt that is asked about, in degrees.
const TILT: f32 = 3.0;

pub fn facing(trial: &mut Trial) -> Result<(), Failure> {
    let side = [1.0, -1.0][trial.variation % 2];
    let deck = Deck { spin: trial.rng.vary(120.0, 90.0, 240.0).round() * side, ..Deck::new(&mut trial.rng) };
    let large_turn = trial.rng.vary(150.0, 95.0, 175.0).round() * side;
    // The character holds a lamp in front of it, so that the lamp's ghost shows which way it should face.
    let lamp = format!(
        "[[item]]\nname = \"lamp\"\nheld_by = \"player\"\nsize = [0.3, 0.3, 0.3]\noffset = [0, 1, -1.2]\ncolor = {BARRIER:?}"
    );
    let mut run = trial.start(&(deck.scene(Vec3::ZERO, "") + &lamp));
    run.follow("lamp", [0.2, 0.4]);
    run.wait(TICKS / 2)?;
    let (yaw, wanted) = (run.simulation.frame().yaw, deck.spin / 2.0);
    if wrap_degrees(yaw - wanted).abs() > SAME_HEADING {
        let text = format!("the deck turned {}, and you turned {}", describe(wanted), describe(yaw));
        return Err(Failure::in_scene(diagnose(run.student), text));
    }

    // Large turns are asked about once a scene has turned each way. The last is the same rotation, the long way round.
    let turns = if trial.variation < 2 { &[][..] } else { &[0.0, large_turn, large_turn - 360.0 * side] };
    for &given in turns {
        let answer = trial.student.turned_by(Rotation::from_rotation_y(given.to_radians()))?;
        if (answer - wrap_degrees(given)).abs() > SAME_HEADING {
            let text = format!(
                "the ride went well. But for one turn of {given} degrees you gave {answer:.0}, and not {}",
                wrap_degrees(given)
            );
            return Err(Failure::direct_question("large-turn", text));
        }
    }
    for axis in [Vec3::X, Vec3::Z].into_iter().filter(|_| !turns.is_empty()) {
        let answer = trial.student.turned_by(Rotation::from_axis_angle(axis, TILT.to_radians()))?;
        if answer.abs() > SAME_HEADING {
            let text =
                format!("the ride went well. But a deck that only tilts by {TILT} degrees turns you by {answer:.1}");
            return Err(Failure::direct_question("tilt-as-turn", text));
        }
    }
    fixed::ask(trial, |student| {
        let every_turn = (-359..360).filter(|degrees| degrees % 180 != 0).map(|degrees| degrees as f32);
        let upright = Rotation::IDENTITY;
        fixed::judge("large-turn", fixed::first_complaint(every_turn, |it| ask(student, it, upright, SAME_HEADING)))?;
        fixed::judge(fixed::TOLERANCE, fixed::first_complaint([0.3, -0.3], |it| ask(student, it, upright, 0.15)))?;
        let tilts = [Vec3::X, Vec3::NEG_Z].map(|axis| Rotation::from_axis_angle(axis, TILT.to_radians()));
        let turns = tilts.into_iter().flat_map(|tilt| [5.0, -40.0, 120.0].map(|degrees| (degrees, tilt)));
        fixed::judge("tilt-as-turn", fixed::first_complaint(turns, |(it, tilt)| ask(student, it, tilt, SAME_HEADING)))
    })
}

/// Asks about a turn by `degrees` with a `tilt`. The answer may be off by `allowed` degrees.
fn ask(student: &Student, degrees: f32, tilt: Rotation, allowed: f32) -> Complaint {
    let answer = student.turned_by(Rotation::from_rotation_y(degrees.to_radians()) * tilt)?;
    let tilted = if tilt == Rotation::IDENTITY { "" } else { " that also tilts" };
    Ok(((answer - wrap_degrees(degrees)).abs() > allowed)
        .then(|| format!("for one turn of {degrees} degrees{tilted}, you give {answer:.1}")))
}

fn describe(degrees: f32) -> String {
    format!("{:.1} degrees {}", degrees.abs(), if degrees < 0.0 { "right" } else { "left" })
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let answers = [30_f32, -30.0].map(|degrees| student.turned_by(Rotation::from_rotation_y(degrees.to_radians())));
    let [left, right] = answers.map(Result::unwrap_or_default);
    let is = |answer: f32, degrees: f32| (answer - degrees).abs() < 0.05;
    match () {
        () if is(left.abs(), 30_f32.to_radians()) => "turn-in-radians",
        () if is(left, -30.0) && is(right, 30.0) => "turn-mirrored",
        () if is(left, 30.0) && is(right, 30.0) => "turn-unsigned",
        () => "turn-wrong",
    }
}
