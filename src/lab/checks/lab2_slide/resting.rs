//! The check of `resting_height`.

use parry3d::math::{Rotation, Vec3};

use super::approach::random_point;
use super::scene::{SceneBuilder, rising};
use super::scripted::{ScriptedCharacter, TICK_DISTANCE, is_miss};
use super::{EXACT, FIXED_CASES};
use crate::lab::checks::common::PASSABLE;
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;

const TICKS: usize = 30;

pub fn resting(trial: &mut Trial) -> Result<(), Failure> {
    let rng = &mut trial.rng;
    let (mut scene, degrees) = (SceneBuilder::new(rng, 80.0), rng.vary(45.0, 10.0, 50.0).round());
    scene.radius = rng.vary(0.5, 0.2, 0.6);
    let (ramp, normal) = (rising(degrees), rising(degrees) * Vec3::Y);
    // A move along the ramp. The function is given only its horizontal part.
    let way = ramp * Vec3::NEG_Z.rotate_y(rng.vary(0.0, -3.1, 3.1)) * TICK_DISTANCE;
    let middle = scene.touched(way * (TICKS / 2) as f32, normal);
    let corner = middle + ramp * Vec3::new(1.5, 0.0, 2.0);
    scene.floor(corner.y);
    scene.face(middle, ramp, [3.0, 4.0], PASSABLE);
    let far = rng.vary(2.0, 1.0, 4.0);

    let mut character = ScriptedCharacter::start(trial, &scene);
    let (student, turn, radius) = (character.student, scene.turn(), scene.radius);
    let ask = |centre, ground| student.resting_height(turn * centre, radius, turn * ground, turn * normal);
    for tick in 1..=TICKS {
        let height = ask(way.with_y(radius), corner - character.feet)?;
        character.go(way.with_y(height - radius))?;
        let miss = character.feet.y - way.y * tick as f32;
        if is_miss(miss.abs(), tick == TICKS) {
            let text = format!("on a ramp of {degrees} degrees, you were {}", describe(miss));
            return Err(Failure::in_scene(diagnose(student), text));
        }
    }

    for (lift, place) in [(far, "above"), (-far, "below")] {
        let miss = ask(Vec3::Y * (radius + lift), corner)? - radius;
        if miss.abs() > EXACT {
            let text = format!("the walk went well. But a ball that starts {far:.2} m {place} its rest ends");
            return Err(Failure::direct_question(diagnose(student), format!("{text} {}", describe(miss))));
        }
    }
    fixed::ask(trial, |student| {
        fixed::at_every_scale("rest-wrong", |scale| ask_directly(student, [0.0, 10.0, 50.0], scale))?;
        fixed::judge(fixed::BOUND, ask_directly(student, [70.0, 85.0, 89.7], 1.0))
    })
}

/// Lifts or lowers a ball that rests on a slope, for each of `slopes`, in degrees.
fn ask_directly(student: &Student, slopes: [f32; 3], scale: f32) -> Complaint {
    let rng = &mut Rng::fixed();
    fixed::first_complaint(slopes.into_iter().cycle().take(FIXED_CASES), |degrees| {
        let ramp = Rotation::from_rotation_y(rng.vary(0.0, -3.1, 3.1)) * rising(degrees);
        let (ground, normal, radius) = (random_point(rng) * scale, ramp * Vec3::Y, rng.vary(1.0, 0.1, 1.5) * scale);
        let rest = ground + ramp * (random_point(rng) * scale).with_y(radius);
        let centre = rest + Vec3::Y * rng.sign() * rng.vary(1.0, 1.0, 4.0) * scale;
        let height = student.resting_height(centre, radius, ground, normal)?;
        // A steep slope magnifies rounding.
        let allowed = fixed::allowance(if degrees > 60.0 { 20.0 * EXACT } else { EXACT }, scale);
        Ok(((height - rest.y).abs() > allowed).then(|| {
            let [centre, ground, normal] = [centre, ground, normal].map(fixed::point);
            let [radius, right, height] = [radius, rest.y, height].map(fixed::number);
            format!(
                "on ground through {ground} with the normal {normal}, a ball of radius {radius} at {centre} rests at a \
                 height of {right}, and you give {height}"
            )
        }))
    })
}

fn describe(miss: f32) -> String {
    format!("{:.3} m too {}", miss.abs(), if miss < 0.0 { "low" } else { "high" })
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    // Under these balls, the ground is at a height of -3.
    let ask = |y| student.resting_height(Vec3::new(4.0, y, 0.0), 1.0, Vec3::ZERO, Vec3::new(0.6, 0.8, 0.0));
    let gives = |y, heights: &[f32]| ask(y).is_ok_and(|it| heights.iter().any(|height| (it - height).abs() < EXACT));
    match () {
        () if gives(5.0, &[-2.0, -2.2]) => "sinks-into-slope",
        () if gives(5.0, &[1.0, 1.25]) => "ground-taken-as-level",
        () if gives(5.0, &[-3.0, -2.75]) => "feet-not-centre",
        () if gives(5.0, &[-6.75, 6.75]) => "change-not-height",
        () if gives(5.0, &[0.68, -0.4]) => "moved-along-normal",
        () if gives(5.0, &[-1.75]) != gives(-5.0, &[-1.75]) => "rest-one-way",
        () => "rest-wrong",
    }
}
