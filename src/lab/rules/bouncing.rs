//! The checks of `bounce`.

use parry3d::math::Vec3;

use super::collision::{Collision, diagnose};
use super::stage::{BLUE, FIRST_QUIZ, RED, SAME_VELOCITY, Stage, any_direction, follow, velocity_of};
use crate::lab::dice::Dice;
use crate::lab::report::Failure;
use crate::lab::scenery::{PASSABLE, block, shown};
use crate::lab::trial::{Run, Trial};

const RADIUS: f32 = 0.3;

/// The two touch in the middle of this tick, which is `LEAD` seconds after the start.
const CONTACT: usize = 30;
const LEAD: f32 = (CONTACT as f32 - 0.5) / 60.0;

pub fn wall(trial: &mut Trial) -> Result<(), Failure> {
    let dice = &mut trial.dice;
    let (mass, bounciness) = (dice.vary(1.0, 0.3, 5.0), bounciness(dice, trial.variation));
    let velocity = Vec3::new(dice.vary(3.0, 2.0, 4.0), dice.vary(2.0, 1.0, 2.0), dice.vary(0.0, -1.5, 1.5));
    let collision = Collision { velocity, normal: Vec3::NEG_X, inverse_masses: [1.0 / mass, 0.0], bounciness };
    let mut stage = Stage::new(dice);
    let touching = Vec3::X * 2.0;
    let keys = format!("mass = {mass}\nbounce = {bounciness}");
    stage.add("red", RADIUS, touching - velocity * LEAD, velocity, &[&keys, RED]);
    stage.scene += &block(stage.middle + touching + Vec3::X * (RADIUS + 0.1), Vec3::new(0.2, 3.6, 3.0), PASSABLE);
    let (question, is_quiz) = (any_collision(dice, collision.inverse_masses), trial.variation >= FIRST_QUIZ);

    let run = play(trial, &stage, &collision, &format!("a ball of {mass} kg hit a wall"))?;
    if !is_quiz {
        return Ok(());
    }
    question.quiz(run.student)?;
    // The engine seldom asks about two that are parting, so no scene can show this.
    let impulse = Collision { velocity: -question.velocity, ..question }.impulse(run.student)?;
    if impulse.length() <= SAME_VELOCITY {
        return Ok(());
    }
    let text = "this bounce went well. But a ball that is already leaving a wall gets an impulse of";
    Err(Failure::new("parting-pulled-back", format!("{text} {}", shown(impulse))))
}

pub fn masses(trial: &mut Trial) -> Result<(), Failure> {
    let dice = &mut trial.dice;
    let (masses, bounciness) =
        ([dice.vary(1.0, 0.3, 5.0), dice.vary(3.0, 0.3, 5.0)], bounciness(dice, trial.variation));
    let normal = Vec3::NEG_X.rotate_y(dice.vary(0.0, -0.7, 0.7)).rotate_z(dice.vary(0.0, -0.2, 0.2));
    let (red, blue) = (Vec3::X * dice.vary(4.0, 3.0, 5.0), Vec3::X * dice.vary(0.0, -2.0, 1.0));
    let collision = Collision { velocity: red - blue, normal, inverse_masses: masses.map(f32::recip), bounciness };
    let mut stage = Stage::new(dice);
    let keys = masses.map(|mass| format!("mass = {mass}\nbounce = {bounciness}"));
    stage.add("red", RADIUS, normal * RADIUS - red * LEAD, red, &[&keys[0], RED]);
    stage.add("blue", RADIUS, -normal * RADIUS - blue * LEAD, blue, &[&keys[1], BLUE]);
    let [light, heavy] = [dice.vary(2.0, 1.0, 20.0), dice.vary(0.1, 0.01, 1.0)];
    let questions = [[light, heavy], [heavy, light], [0.0, light]].map(|inverse| any_collision(dice, inverse));
    let is_quiz = trial.variation >= FIRST_QUIZ;

    // Right only when one of the two is the first of all by name.
    trial.makeshifts.rules.handles = |_, rank, _, _| rank == 0;
    let story = format!("a red ball of {} kg hit a blue one of {} kg", masses[0], masses[1]);
    let run = play(trial, &stage, &collision, &story)?;
    if !is_quiz {
        return Ok(());
    }
    questions.iter().try_for_each(|question| question.quiz(run.student))?;
    let immovable = Collision { inverse_masses: [0.0; 2], ..questions[0] };
    if immovable.impulse(run.student).is_ok_and(|impulse| impulse == Vec3::ZERO) {
        return Ok(());
    }
    let text = "this bounce went well. But when neither body can be moved, your impulse is not zero";
    Err(Failure::new("neither-can-move", text.to_owned()))
}

/// Every other variation loses nothing, and the rest lose some.
fn bounciness(dice: &mut Dice, variation: usize) -> f32 {
    if variation.is_multiple_of(2) { 1.0 } else { dice.vary(0.5, 0.2, 0.8) }
}

/// One that closes along any line, slowly or fast, with any bounciness.
fn any_collision(dice: &mut Dice, inverse_masses: [f32; 2]) -> Collision {
    let (normal, speed) = (any_direction(dice), [0.05, 1.0, 10.0][dice.below(3)]);
    let velocity = (any_direction(dice) - normal * dice.vary(2.0, 1.5, 3.0)) * speed;
    Collision { velocity, normal, inverse_masses, bounciness: dice.below(5) as f32 / 4.0 }
}

/// Judges the bounce as it happens, and then plays on until a wrong one is plain to see.
fn play<'a>(trial: &'a mut Trial, stage: &Stage, collision: &Collision, story: &str) -> Result<Run<'a>, Failure> {
    let mut run = trial.start(&stage.scene);
    follow(&mut run, "red", RADIUS);
    let before = run.simulation.energy();
    run.wait(CONTACT)?;
    let (complaint, after) =
        (collision.complaint(velocity_of(&run, "red") - velocity_of(&run, "blue")), run.simulation.energy());
    run.wait(CONTACT)?;
    let Some(complaint) = complaint else { return Ok(run) };
    let text = format!("{story}, and {complaint}. The energy went from {before:.1} J to {after:.1} J");
    Err(Failure::new(diagnose(run.student), text))
}
