//! The check of `turned_by`.

use parry3d::math::{Rotation, Vec3};

use super::deck::{Deck, TICKS};
use crate::lab::guard::Student;
use crate::lab::report::Failure;
use crate::lab::scenery::{BARRIER, wrapped};
use crate::lab::transcript::{self, DIAGNOSIS};
use crate::lab::trial::Trial;

/// Two headings this close are the same, in degrees. It allows for half a second of rounding in `acos`.
const SAME_HEADING: f32 = 0.5;

/// The tilt that is asked about, in degrees.
const TILT: f32 = 3.0;

pub fn facing(trial: &mut Trial) -> Result<(), Failure> {
    let side = [1.0, -1.0][trial.variation % 2];
    let deck = Deck { spin: trial.dice.vary(120.0, 90.0, 240.0).round() * side, ..Deck::new(&mut trial.dice) };
    let large_turn = trial.dice.vary(150.0, 95.0, 175.0).round() * side;
    // It holds a lamp ahead of it, so that its ghost shows which way it should face.
    let lamp = format!(
        "[[item]]\nname = \"lamp\"\nheld_by = \"player\"\nsize = [0.3, 0.3, 0.3]\noffset = [0, 1, -1.2]\ncolor = {BARRIER:?}"
    );
    let mut run = trial.start(&(deck.scene(Vec3::ZERO, "") + &lamp));
    run.follow("lamp", [0.2, 0.4]);
    run.wait(TICKS / 2)?;
    let (yaw, wanted) = (run.simulation.frame().yaw, deck.spin / 2.0);
    if wrapped(yaw - wanted).abs() > SAME_HEADING {
        let text = format!("the deck turned {}, and you turned {}", in_words(wanted), in_words(yaw));
        return Err(Failure::new(diagnose(run.student), text));
    }

    // Large turns wait until both ways have been ridden. The last is the one before it, made the long way round.
    let turns = if trial.variation < 2 { &[][..] } else { &[0.0, large_turn, large_turn - 360.0 * side] };
    for &given in turns {
        let answer = trial.student.turned_by(Rotation::from_rotation_y(given.to_radians()))?;
        if (answer - wrapped(given)).abs() > SAME_HEADING {
            let text = format!(
                "the ride went well. But for one turn of {given} degrees you gave {answer:.0}, and not {}",
                wrapped(given)
            );
            return Err(Failure::new("large-turn", text));
        }
    }
    for axis in [Vec3::X, Vec3::Z].into_iter().filter(|_| !turns.is_empty()) {
        let answer = trial.student.turned_by(Rotation::from_axis_angle(axis, TILT.to_radians()))?;
        if answer.abs() > SAME_HEADING {
            let text =
                format!("the ride went well. But a deck that only tilts by {TILT} degrees turns you by {answer:.1}");
            return Err(Failure::new("tilt-as-turn", text));
        }
    }
    Ok(())
}

fn in_words(degrees: f32) -> String {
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
