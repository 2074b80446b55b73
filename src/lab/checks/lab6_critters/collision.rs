//! Judges a bounce by what it must keep and how fast the two must part, and names what went wrong in one.
//!
//! The two get opposite impulses, so momentum is kept whatever `bounce` answers.

use parry3d::math::Vec3;

use super::scene::SAME_VELOCITY;
use crate::lab::checks::common::{format_point, rounded};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::transcript::{self, DIAGNOSIS};

/// A sphere and another body, at the moment that they touch.
#[derive(Clone, Copy)]
pub struct Collision {
    /// The sphere's velocity relative to the other body.
    pub velocity: Vec3,
    pub normal: Vec3,
    pub inverse_masses: [f32; 2],
    pub bounciness: f32,
}

impl Collision {
    /// Describes the error, if `after` is not the right relative velocity after the bounce.
    pub fn complaint(&self, after: Vec3) -> Option<String> {
        let Self { velocity, normal, bounciness, .. } = *self;
        let [closing, parting] = [-velocity, after].map(|velocity| velocity.dot(normal));
        let sideways = (after - velocity).reject_from(normal).length();
        if sideways > SAME_VELOCITY {
            Some(format!("their sliding past each other changed by {sideways:.2} m/s, though both are smooth"))
        } else if (parting - bounciness * closing).abs() > SAME_VELOCITY {
            let parting = rounded(parting);
            Some(format!(
                "they closed at {closing:.2} m/s and parted at {parting:.2} m/s, with a bounciness of {bounciness}"
            ))
        } else {
            None
        }
    }

    pub fn impulse(&self, student: &Student) -> Result<Vec3, Failure> {
        let [own, other] = self.inverse_masses;
        student.bounce(self.velocity, self.normal, own, other, self.bounciness)
    }

    /// Calls the student's function directly. The engine calls it again while two bodies still close, which can hide a
    /// weak bounce.
    pub fn ask_directly(&self, student: &Student) -> Result<(), Failure> {
        let (impulse, [own, other]) = (self.impulse(student)?, self.inverse_masses);
        let (sphere, body) = (self.velocity + impulse * own, -impulse * other);
        let Some(complaint) = self.complaint(sphere - body) else { return Ok(()) };
        let text = format!(
            "this bounce went well. But for a velocity of {}, a normal of {} and inverse masses of {own} and {other}, {complaint}",
            format_point(self.velocity),
            format_point(self.normal)
        );
        Err(Failure::direct_question(diagnose(student), text))
    }

    /// Asks about this collision with its velocity times `speed`, and its inverse masses times `lightness`.
    pub fn ask_scaled(&self, student: &Student, speed: f32, lightness: f32) -> Complaint {
        let inverse_masses @ [own, other] = self.inverse_masses.map(|it| it * lightness);
        let scaled = Self { velocity: self.velocity * speed, inverse_masses, ..*self };
        let impulse = scaled.impulse(student)?;
        let (sphere, body) = (scaled.velocity + impulse * own, -impulse * other);
        Ok(self.complaint((sphere - body) / speed).map(|_| {
            let [velocity, normal, after] = [scaled.velocity, self.normal, sphere - body].map(fixed::point);
            format!(
                "with a normal of {normal}, inverse masses of {own} and {other} and a bounciness of {}, your impulse \
                 takes a velocity of {velocity} to {after}",
                self.bounciness
            )
        }))
    }
}

pub fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    // A ball comes down at 2 m/s, while it slides along at some speed.
    let answer = |sliding, inverse_masses, bounciness| {
        let collision =
            Collision { velocity: Vec3::new(sliding, -2.0, 0.0), normal: Vec3::Y, inverse_masses, bounciness };
        collision.impulse(student).unwrap_or(Vec3::NAN)
    };
    let (plain, glancing) = (answer(0.0, [1.0, 0.0], 1.0).y, answer(3.0, [1.0, 0.0], 1.0));
    let (heavy, on_a_ball) = (answer(0.0, [0.5, 0.0], 1.0).y, answer(0.0, [1.0, 1.0], 1.0).y);
    let dull = answer(0.0, [1.0, 0.0], 0.5).y;
    let is = |answer: f32, value: f32| (answer - value).abs() < SAME_VELOCITY;
    match () {
        () if is(plain, 0.0) => "no-bounce",
        () if plain < 0.0 => "impulse-backward",
        () if is(glancing.x, 3.0) => "velocity-not-impulse",
        () if !is(glancing.x, 0.0) => "whole-velocity-reversed",
        () if !is(glancing.y, plain) => "speed-not-closing",
        () if is(heavy, plain) => "masses-ignored",
        () if heavy < plain => "mass-inverted",
        () if is(on_a_ball, plain) => "other-mass-ignored",
        () if is(plain, 4.0) && is(dull, 4.0) => "bounciness-ignored",
        () if plain < 3.99 || dull < 2.99 => "energy-lost",
        () if plain > 4.01 || dull > 3.01 => "energy-gained",
        () => "bounce-wrong",
    }
}
