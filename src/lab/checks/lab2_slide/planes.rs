//! The checks of `clip_to_plane`.

use parry3d::math::Vec3;

use super::approach::{Approach, random_point, random_rotation};
use super::scene::{SceneBuilder, rising};
use super::scripted::ScriptedCharacter;
use super::{EXACT, FIXED_CASES};
use crate::controller::sweep::Plane;
use crate::lab::checks::common::{BARRIER, format_point};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;

pub fn wall(trial: &mut Trial) -> Result<(), Failure> {
    let rng = &mut trial.rng;
    let side = rng.sign();
    let mut scene = SceneBuilder::new(rng, -25.0 * side);
    let approach = Approach::new(Vec3::NEG_Z, Vec3::X * side, rng.vary(45.0, 30.0, 60.0));
    scene.floor(0.0);
    scene.face(scene.touched(approach.touch(), Vec3::Z).with_y(1.0), rising(90.0), [9.0, 2.0], BARRIER);
    slide(trial, &scene, &approach, Vec3::Z, "wall").map(drop)
}

pub fn face(trial: &mut Trial) -> Result<(), Failure> {
    let rng = &mut trial.rng;
    let (mut scene, degrees) = (SceneBuilder::new(rng, 75.0), rng.vary(55.0, 52.0, 70.0));
    let (approach, normal) = (Approach::falling_on(rising(degrees), degrees), rising(degrees) * Vec3::Y);
    scene.floor(approach.end().y - 0.6);
    scene.face(scene.touched(approach.touch(), normal), rising(degrees), [2.0, 6.0], BARRIER);
    let (right, facing, distance) = (random_point(rng), random_rotation(rng) * Vec3::Z, rng.vary(2.0, 1.5, 3.0));
    let student = slide(trial, &scene, &approach, normal, "steep face")?;

    let plane = Plane::through(right, facing);
    for (wish, side) in [(right - facing * distance, "behind"), (right + facing * distance, "in front of")] {
        let answer = student.clip_to_plane(wish, plane)?;
        if answer.distance(right) > EXACT {
            let text = format!(
                "the slide went well. But {} is {distance:.2} m {side} the plane with the normal {} and the offset \
                 {:.2}, and you clip it to {}. That is {:.3} m from the nearest point, {}",
                format_point(wish),
                format_point(facing),
                plane.offset,
                format_point(answer),
                answer.distance(right),
                format_point(right)
            );
            return Err(Failure::direct_question(diagnose(student), text));
        }
    }
    fixed::ask(trial, |student| fixed::at_every_scale("plane-wrong", |scale| ask_directly(student, scale)))
}

fn ask_directly(student: &Student, scale: f32) -> Complaint {
    let rng = &mut Rng::fixed();
    fixed::first_complaint([-3.0, 3.0, -1.0, 1.0].repeat(FIXED_CASES / 4), |distance| {
        let (right, normal) = (random_point(rng) * scale, random_rotation(rng) * Vec3::Z);
        let (wish, plane) = (right + normal * distance * scale, Plane::through(right, normal));
        let answer = student.clip_to_plane(wish, plane)?;
        Ok((answer.distance(right) > fixed::allowance(EXACT, scale)).then(|| {
            let [normal, wish, right, answer] = [normal, wish, right, answer].map(fixed::point);
            format!(
                "on the plane with the normal {normal} and the offset {}, the nearest point to {wish} is {right}, and \
                 you give {answer}",
                fixed::number(plane.offset)
            )
        }))
    })
}

fn slide<'a>(
    trial: &'a mut Trial,
    scene: &'a SceneBuilder,
    approach: &Approach,
    normal: Vec3,
    obstacle: &str,
) -> Result<&'a Student, Failure> {
    let mut character = ScriptedCharacter::start(trial, scene);
    let student = character.student;
    let clip = |wish, touch| student.clip_to_plane(wish, Plane::through(touch, scene.turn() * normal));
    let miss = approach.play(&mut character, scene.turn(), obstacle, clip)?;
    miss.map_or(Ok(student), |text| Err(Failure::in_scene(diagnose(student), text)))
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let clip = |wish, normal, offset| student.clip_to_plane(wish, Plane { normal, offset }).unwrap_or(Vec3::NAN);
    let is = |answer: Vec3, x, z| answer.abs_diff_eq(Vec3::new(x, 0.0, z), EXACT / 2.0);
    let (into, away) = (Vec3::new(3.0, 0.0, -4.0), Vec3::new(3.0, 0.0, 4.0));
    let slid = clip(into, Vec3::Z, 0.0);
    let fallen = clip(Vec3::NEG_Y, Vec3::new(0.0, 0.6, 0.8), 0.0);
    match () {
        () if is(slid, 0.0, 0.0) => "stops-dead",
        () if is(slid, 5.0, 0.0) => "full-speed",
        () if is(slid, 3.0, -8.0) => "pushed-inward",
        () if is(slid, 0.0, 4.0) || is(slid, 0.0, -4.0) => "push-not-point",
        () if is(slid.with_z(0.0), 3.0, 0.0) && slid.z > EXACT / 2.0 => "overbounce",
        () if !is(slid, 3.0, 0.0) => "plane-wrong",
        () if !is(clip(into, Vec3::Z, -1.0), 3.0, -1.0) => "offset-ignored",
        () if !is(clip(away, Vec3::Z, 0.0), 3.0, 0.0) => "one-sided",
        () if fallen.y == 0.0 || fallen.y == -1.0 => "walls-only",
        () => "plane-wrong",
    }
}
