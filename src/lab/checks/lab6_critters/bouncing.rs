//! The checks of `bounce`.

use parry3d::math::Vec3;

use super::collision::{Collision, diagnose};
use super::scene::{
    BLUE, CritterScene, FIRST_DIRECT_QUESTION, RED, SAME_VELOCITY, follow, random_direction, velocity_of,
};
use crate::lab::checks::common::{PASSABLE, block, format_point};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::trial::{Run, Trial};

const RADIUS: f32 = 0.3;

/// The two touch in the middle of this tick, which is `LEAD` seconds after the start.
const CONTACT: usize = 30;
const LEAD: f32 = (CONTACT as f32 - 0.5) / 60.0;

/// The inverse mass of a loaded lorry, which is heavy and yet can be moved.
const HEAVY: f32 = 1.0 / 32_768.0;

pub fn wall(trial: &mut Trial) -> Result<(), Failure> {
    let rng = &mut trial.rng;
    let (mass, bounciness) = (rng.vary(1.0, 0.3, 5.0), bounciness(rng, trial.variation));
    let velocity = Vec3::new(rng.vary(3.0, 2.0, 4.0), rng.vary(2.0, 1.0, 2.0), rng.vary(0.0, -1.5, 1.5));
    let collision = Collision { velocity, normal: Vec3::NEG_X, inverse_masses: [1.0 / mass, 0.0], bounciness };
    let mut scene = CritterScene::new(rng);
    let touching = Vec3::X * 2.0;
    let keys = format!("mass = {mass}\nbounce = {bounciness}");
    scene.add("red", RADIUS, touching - velocity * LEAD, velocity, &[&keys, RED]);
    scene.toml += &block(scene.middle + touching + Vec3::X * (RADIUS + 0.1), Vec3::new(0.2, 3.6, 3.0), PASSABLE);
    let (question, asks_directly) =
        (random_collision(rng, collision.inverse_masses), trial.variation >= FIRST_DIRECT_QUESTION);

    let run = play(trial, &scene, &collision, &format!("a ball of {mass} kg hit a wall"))?;
    if !asks_directly {
        return Ok(());
    }
    question.ask_directly(run.student)?;
    // The engine seldom asks about two that are parting, so no scene can show this.
    let impulse = Collision { velocity: -question.velocity, ..question }.impulse(run.student)?;
    if impulse.length() <= SAME_VELOCITY {
        return fixed::ask(trial, |student| {
            let collisions = fixed_collisions(&[[3.0, 0.0], [0.2, 0.0]]);
            fixed::at_every_scale("bounce-wrong", |speed| ask_scaled(student, &collisions, speed, 1.0))?;
            fixed::judge("parting-pulled-back", ask_about_slow_partings(student, &collisions))
        });
    }
    let text = "this bounce went well. But a ball that is already leaving a wall gets an impulse of";
    Err(Failure::direct_question("parting-pulled-back", format!("{text} {}", format_point(impulse))))
}

pub fn masses(trial: &mut Trial) -> Result<(), Failure> {
    let rng = &mut trial.rng;
    let (masses, bounciness) = ([rng.vary(1.0, 0.3, 5.0), rng.vary(3.0, 0.3, 5.0)], bounciness(rng, trial.variation));
    let normal = Vec3::NEG_X.rotate_y(rng.vary(0.0, -0.7, 0.7)).rotate_z(rng.vary(0.0, -0.2, 0.2));
    let (red, blue) = (Vec3::X * rng.vary(4.0, 3.0, 5.0), Vec3::X * rng.vary(0.0, -2.0, 1.0));
    let collision = Collision { velocity: red - blue, normal, inverse_masses: masses.map(f32::recip), bounciness };
    let mut scene = CritterScene::new(rng);
    let keys = masses.map(|mass| format!("mass = {mass}\nbounce = {bounciness}"));
    scene.add("red", RADIUS, normal * RADIUS - red * LEAD, red, &[&keys[0], RED]);
    scene.add("blue", RADIUS, -normal * RADIUS - blue * LEAD, blue, &[&keys[1], BLUE]);
    let [light, heavy] = [rng.vary(2.0, 1.0, 20.0), rng.vary(0.1, 0.01, 1.0)];
    let questions = [[light, heavy], [heavy, light], [0.0, light]].map(|inverse| random_collision(rng, inverse));
    let asks_directly = trial.variation >= FIRST_DIRECT_QUESTION;

    // A placeholder that is right only if one of the two balls has rank 0.
    trial.placeholders.rules.handles = |_, rank, _, _| rank == 0;
    let case = format!("a red ball of {} kg hit a blue one of {} kg", masses[0], masses[1]);
    let run = play(trial, &scene, &collision, &case)?;
    if !asks_directly {
        return Ok(());
    }
    questions.iter().try_for_each(|question| question.ask_directly(run.student))?;
    let immovable = Collision { inverse_masses: [0.0; 2], ..questions[0] };
    if immovable.impulse(run.student).is_ok_and(|impulse| impulse == Vec3::ZERO) {
        return fixed::ask(trial, |student| {
            let collisions = fixed_collisions(&[[20.0, 0.01], [0.01, 20.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]);
            fixed::at_large_scales("bounce-wrong", |lightness| ask_scaled(student, &collisions, 1.0, lightness))?;
            fixed::judge(fixed::TOLERANCE, ask_scaled(student, &collisions, 1.0, HEAVY))
        });
    }
    let text = "this bounce went well. But when neither body can be moved, your impulse is not zero";
    Err(Failure::direct_question("neither-can-move", text.to_owned()))
}

/// For each pair of `inverse_masses`, collisions at the speeds that a scene can have, and with every bounciness.
fn fixed_collisions(inverse_masses: &[[f32; 2]]) -> Vec<Collision> {
    let (rng, mut collisions) = (&mut Rng::fixed(), Vec::new());
    for &inverse_masses in inverse_masses {
        for closing in [1.0, 40.0] {
            for bounciness in [0.0, 0.008, 0.5, 0.992, 1.0] {
                let normal = random_direction(rng);
                let velocity = (normal.any_orthonormal_vector() * rng.vary(0.0, -3.0, 3.0) - normal) * closing;
                collisions.push(Collision { velocity, normal, inverse_masses, bounciness });
            }
        }
    }
    collisions
}

fn ask_scaled(student: &Student, collisions: &[Collision], speed: f32, lightness: f32) -> Complaint {
    fixed::first_complaint(collisions, |collision| collision.ask_scaled(student, speed, lightness))
}

fn ask_about_slow_partings(student: &Student, collisions: &[Collision]) -> Complaint {
    fixed::first_complaint(collisions, |collision| {
        let velocity = collision.normal * fixed::SMALL;
        let impulse = Collision { velocity, ..*collision }.impulse(student)?;
        Ok((impulse.length() > SAME_VELOCITY * fixed::SMALL).then(|| {
            let (speed, impulse) = (fixed::number(fixed::SMALL), fixed::point(impulse));
            format!("a ball that is leaving a wall at {speed} m/s gets an impulse of {impulse}")
        }))
    })
}

/// Every second variation is perfectly elastic, and the others lose some energy.
fn bounciness(rng: &mut Rng, variation: usize) -> f32 {
    if variation.is_multiple_of(2) { 1.0 } else { rng.vary(0.5, 0.2, 0.8) }
}

/// A collision in a random direction, slow or fast, with a random bounciness.
fn random_collision(rng: &mut Rng, inverse_masses: [f32; 2]) -> Collision {
    let (normal, speed) = (random_direction(rng), [0.05, 1.0, 10.0][rng.below(3)]);
    let velocity = (random_direction(rng) - normal * rng.vary(2.0, 1.5, 3.0)) * speed;
    Collision { velocity, normal, inverse_masses, bounciness: rng.below(5) as f32 / 4.0 }
}

/// Judges the bounce as it happens, and then plays on until a wrong bounce is easy to see.
fn play<'a>(trial: &'a mut Trial, scene: &CritterScene, collision: &Collision, case: &str) -> Result<Run<'a>, Failure> {
    let mut run = trial.start(&scene.toml);
    follow(&mut run, "red", RADIUS);
    let before = run.simulation.energy();
    run.wait(CONTACT)?;
    let (complaint, after) =
        (collision.complaint(velocity_of(&run, "red") - velocity_of(&run, "blue")), run.simulation.energy());
    run.wait(CONTACT)?;
    let Some(complaint) = complaint else { return Ok(run) };
    let text = format!("{case}, and {complaint}. The energy went from {before:.1} J to {after:.1} J");
    Err(Failure::in_scene(diagnose(run.student), text))
}
