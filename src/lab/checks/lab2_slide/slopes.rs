//! The check of `is_walkable`.

use parry3d::math::Vec3;

use super::scene::{SceneBuilder, rising};
use super::scripted::ScriptedCharacter;
use crate::lab::checks::common::{BARRIER, PASSABLE};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::trig;

/// The nearest that a slope comes to the limit, in degrees. Either answer is right for the limit itself.
const NEAREST: f32 = 0.25;

pub fn slopes(trial: &mut Trial) -> Result<(), Failure> {
    let (is_gentle, has_questions) = (trial.variation.is_multiple_of(2), trial.variation >= 4);
    let mut scene = SceneBuilder::new(&mut trial.rng, 70.0);
    scene.max_slope = trial.rng.vary(45.0, 20.0, 70.0).round();
    let limit = scene.max_slope;
    let degrees = limit + trial.rng.vary(15.0, 2.0, 15.0).round() * if is_gentle { -1.0 } else { 1.0 };
    let (foot, uphill) = (Vec3::NEG_Z * 0.75, rising(degrees) * Vec3::NEG_Z);
    let middle = scene.touched(foot, rising(degrees) * Vec3::Y) + uphill;
    scene.floor(0.0);
    scene.face(middle, rising(degrees), [2.0, 3.0], if is_gentle { PASSABLE } else { BARRIER });

    let mut character = ScriptedCharacter::start(trial, &scene);
    let student = character.student;
    // Rounding may leave a turned normal longer than 1, which the controller never passes on.
    let normal = |degrees| (scene.turn() * rising(degrees) * Vec3::Y).clamp(Vec3::NEG_ONE, Vec3::ONE);
    let ask = |degrees| student.is_walkable(normal(degrees), trig::cos(limit.to_radians()));
    let failure = |text: String| Failure::in_scene(diagnose(student), format!("{text}; the limit is {limit} degrees"));
    character.go_to(foot, 15)?;
    let climbs = ask(degrees)?;
    character.go_to(if climbs { foot + uphill * 1.25 } else { foot }, 25)?;
    if climbs != is_gentle {
        let verb = if climbs { "walked up" } else { "stopped at" };
        return Err(failure(format!("you {verb} a slope of {degrees} degrees")));
    }

    if has_questions {
        let gentle = [0.0, limit - NEAREST, NEAREST - limit].map(|degrees| (degrees, true));
        let steep = [limit + NEAREST, -limit - NEAREST, 90.0, 170.0, 180.0].map(|degrees| (degrees, false));
        for (degrees, is_gentle) in gentle.into_iter().chain(steep) {
            if ask(degrees)? != is_gentle {
                let verb = if is_gentle { "cannot" } else { "can" };
                let text = format!("the walk went well. But you {verb} stand on a slope of {} degrees", degrees.abs());
                return Err(failure(text).into_direct_question());
            }
        }
    }
    fixed::ask(trial, |student| {
        fixed::judge("slope-limit-wrong", ask_either_side(student, [20.0, 70.0], NEAREST))?;
        fixed::judge(fixed::BOUND, ask_either_side(student, [3.0, 87.5], 2.0))?;
        fixed::judge(fixed::BOUND, ask_either_side(student, [89.0, 89.5], 0.4))
    })
}

/// Asks about slopes that are `margin` degrees under and over each of `limits`, and that face every way.
fn ask_either_side(student: &Student, limits: [f32; 2], margin: f32) -> Complaint {
    let slopes = limits.into_iter().flat_map(|limit| [(limit, limit - margin), (limit, limit + margin)]);
    fixed::first_complaint(slopes, |(limit, degrees)| {
        fixed::first_complaint((0..360).step_by(15), |heading| {
            let normal = (rising(degrees) * Vec3::Y).rotate_y((heading as f32).to_radians());
            let stands = student.is_walkable(normal, trig::cos(limit.to_radians()))?;
            let verb = if stands { "can" } else { "cannot" };
            Ok((stands == (degrees > limit))
                .then(|| format!("you {verb} stand on a slope of {degrees} degrees; the limit is {limit} degrees")))
        })
    })
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let walks =
        |degrees, limit: f32| student.is_walkable(rising(degrees) * Vec3::Y, trig::cos(limit.to_radians())) == Ok(true);
    match () {
        () if !walks(10.0, 45.0) && walks(80.0, 45.0) => "cosine-reversed",
        () if walks(10.0, 45.0) == walks(80.0, 45.0) => "slope-unseen",
        () if walks(170.0, 45.0) => "ceiling-walkable",
        () if walks(40.0, 30.0) && !walks(40.0, 60.0) => "angle-against-cosine",
        () if walks(40.0, 20.0) == walks(40.0, 70.0) => "slope-limit-fixed",
        () => "slope-limit-wrong",
    }
}
