//! The checks of `clip_to_crease`.

use std::f32::consts::PI;

use parry3d::math::{Rotation, Vec3};

use super::approach::{Approach, random_point, random_rotation};
use super::scene::{SceneBuilder, rising, sides};
use super::scripted::ScriptedCharacter;
use super::{EXACT, FIXED_CASES};
use crate::controller::sweep::Plane;
use crate::lab::checks::common::{BARRIER, SAME_PLACE};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::trig;

/// How far rounding turns a normal, in radians: well under any limit that the task allows.
const ROUNDING: f32 = 0.000_002;

/// The widest angle at which planes must count as parallel, in radians: half of the least limit that the task allows.
const NEARLY_PARALLEL: f32 = 0.000_05;

/// The angle of the narrowest crease that is asked for, in degrees: a little over any such limit.
const NARROW: f32 = 0.8;

/// A narrow crease magnifies the rounding of a right answer, which may then be this far off, in metres.
const NARROW_ALLOWANCE: f32 = 0.05;

pub fn corner(trial: &mut Trial) -> Result<(), Failure> {
    let rng = &mut trial.rng;
    let (mut scene, opening) = (SceneBuilder::new(rng, 60.0), rng.vary(20.0, 20.0, 140.0).round());
    let (approach, raised) = (Approach::new(Vec3::NEG_Z, Vec3::Y, 0.0), 90.0 - opening / 2.0);
    let walls = sides(rising(90.0), raised);
    let crease = approach.touch() + Vec3::NEG_Z * (scene.radius / trig::cos(raised.to_radians()));
    scene.floor(0.0);
    scene.trough(crease.with_y(0.4), walls, [2.8, 0.8], BARRIER);
    slide(trial, &scene, &approach, walls, &format!("corner of {opening} degrees")).map(drop)
}

pub fn chute(trial: &mut Trial) -> Result<(), Failure> {
    let rng = &mut trial.rng;
    let (mut scene, degrees, raised) =
        (SceneBuilder::new(rng, 35.0), rng.vary(55.0, 52.0, 65.0), rng.vary(30.0, 20.0, 40.0));
    let (bed, approach) = (rising(degrees), Approach::falling_on(rising(degrees), degrees));
    let crease = approach.touch() + (Vec3::Y - bed * Vec3::Y / trig::cos(raised.to_radians())) * scene.radius;
    scene.floor(approach.end().y - 0.6);
    scene.trough(crease, sides(bed, raised), [1.0, 6.0], BARRIER);
    let (right, turn, apart) = (random_point(rng), random_rotation(rng), rng.vary(60.0, 20.0, 160.0));
    let student = slide(trial, &scene, &approach, sides(bed, raised), "chute")?;

    // From all round the crease: behind both planes, behind one, and behind neither.
    let planes = [0.0, apart].map(|degrees| Plane::through(right, turn * Vec3::Z.rotate_y(degrees.to_radians())));
    for aside in [Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z, Vec3::X] {
        if let Some(text) = clip_error(student, right + turn * aside * 2.0, planes, right, SAME_PLACE)? {
            return Err(Failure::direct_question(diagnose(student), format!("the slide went well. But {text}")));
        }
    }
    fixed::ask(trial, |student| {
        fixed::judge("crease-wrong", ask_about_creases(student, 1.0))?;
        fixed::judge(fixed::TOLERANCE, ask_about_creases(student, fixed::SMALL))?;
        // This crease goes through the origin, so that an answer that clips until the depths are tiny still ends.
        let planes = [Vec3::X, Vec3::new(-0.6, 0.0, 0.8)].map(|normal| Plane { normal, offset: 0.0 });
        fixed::at_large_scales("crease-wrong", |scale| {
            clip_error(student, Vec3::new(-1.0, 2.0, -3.0) * scale, planes, Vec3::Y * 2.0 * scale, SAME_PLACE * scale)
        })
    })
}

fn ask_about_creases(student: &Student, scale: f32) -> Complaint {
    let rng = &mut Rng::fixed();
    fixed::first_complaint([20_f32, 60.0, 90.0, 160.0].repeat(FIXED_CASES / 4), |apart| {
        let (right, turn) = (random_point(rng) * scale, random_rotation(rng));
        let planes = [0.0, apart].map(|degrees| Plane::through(right, turn * Vec3::Z.rotate_y(degrees.to_radians())));
        let wish = right + turn * Vec3::X.rotate_y(rng.vary(0.0, -3.1, 3.1)) * 2.0 * scale;
        clip_error(student, wish, planes, right, fixed::allowance(SAME_PLACE, scale))
    })
}

pub fn corridor(trial: &mut Trial) -> Result<(), Failure> {
    let rng = &mut trial.rng;
    let (mut scene, right) = (SceneBuilder::new(rng, 20.0), random_point(rng));
    let rounding = rng.vary(0.0, -1.0, 1.0) * ROUNDING;
    scene.floor(0.0);
    for wall in sides(rising(90.0), 90.0) {
        scene.face(scene.touched(Vec3::NEG_Z, wall * Vec3::Y).with_y(0.4), wall, [5.0, 0.8], BARRIER);
    }
    let mut character = ScriptedCharacter::start(trial, &scene);
    let (student, turn) = (character.student, scene.turn());
    character.go_to(Vec3::NEG_Z, 20)?;

    for (facing, words) in FACINGS {
        if let Some(point) = parallel_crease(student, parallel_normals(scene.heading, facing, rounding))? {
            character.go(turn.inverse() * point)?;
            let text = format!("two parallel walls {words}, and you found a crease {:.2} m away", point.length());
            return Err(Failure::in_scene(diagnose_parallel(student), text));
        }
        character.go_to(character.feet + Vec3::NEG_Z * 0.05, 1)?;
    }
    if let Some(text) = narrow_error(student, turn, right)? {
        return Err(Failure::direct_question("narrow-crease", text));
    }
    fixed::ask(trial, ask_at_every_heading)
}

/// The second wall's normal when the first's is +X, and what the two walls then do.
const FACINGS: [(Vec3, &str); 2] = [(Vec3::NEG_X, "face each other"), (Vec3::X, "face the same way")];

fn ask_at_every_heading(student: &Student) -> Result<(), Failure> {
    let rng = &mut Rng::fixed();
    for heading in (-180..180).step_by(3).map(|degrees| degrees as f32) {
        for (facing, words) in FACINGS {
            for angle in [0.0, ROUNDING, -NEARLY_PARALLEL] {
                if parallel_crease(student, parallel_normals(heading, facing, angle))?.is_some() {
                    let text = format!("two walls {words}, to within {} radians, and you find a crease", angle.abs());
                    return fixed::judge(diagnose_parallel(student), Ok(Some(text)));
                }
            }
        }
        let turn = Rotation::from_rotation_y(heading.to_radians());
        if let Some(text) = narrow_error(student, turn, random_point(rng))? {
            return Err(Failure::direct_question("narrow-crease", text));
        }
    }
    Ok(())
}

/// Two normals that are `angle` radians from parallel, at about `heading` degrees.
///
/// In `f32`, the cosine of the least limit that the task allows is 1, and rounding can leave the dot product of two
/// parallel normals under that. So the heading is moved on to where it does not, and an answer may compare cosines.
fn parallel_normals(heading: f32, facing: Vec3, angle: f32) -> [Vec3; 2] {
    let at = |step: u16| {
        let turn = Rotation::from_rotation_y((heading + 0.01 * f32::from(step)).to_radians());
        [turn * Vec3::X, turn * facing.rotate_y(angle)]
    };
    let is_fair = |[first, second]: &[Vec3; 2]| {
        let between = first.angle_between(*second);
        first.dot(*second).abs() >= 1.0 && between.min(PI - between) < ROUNDING
    };
    (0..=u16::MAX).map(at).find(is_fair).expect("rounding errs upward at about every second heading")
}

fn parallel_crease(student: &Student, [first, second]: [Vec3; 2]) -> Result<Option<Vec3>, Failure> {
    let wish = first * 0.03 + Vec3::Y.cross(first) * 0.04;
    let planes = [(first, -SAME_PLACE), (second, -2.0 * SAME_PLACE)].map(|(normal, offset)| Plane { normal, offset });
    student.clip_to_crease(wish, planes[0], planes[1])
}

fn diagnose_parallel(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let refuses = |x: f32, z: f32| parallel_crease(student, [Vec3::X, Vec3::new(x, 0.0, z)]) == Ok(None);
    let refuses_a_cosine_of_one = refuses(1.0, NEARLY_PARALLEL) && refuses(-1.0, NEARLY_PARALLEL);
    if refuses_a_cosine_of_one && !refuses(1_f32.next_up(), 0.0) { "cosine-past-one" } else { "parallel-has-crease" }
}

/// Describes the error, if planes that are [`NARROW`] from parallel are not given their crease through `right`.
fn narrow_error(student: &Student, turn: Rotation, right: Vec3) -> Complaint {
    fixed::first_complaint([NARROW, 180.0 - NARROW], |degrees| {
        let planes = [0.0, degrees].map(|it| Plane::through(right, (turn * Vec3::X).rotate_y(it.to_radians())));
        let error = clip_error(student, right + turn * Vec3::new(0.3, 0.0, 0.4), planes, right, NARROW_ALLOWANCE)?;
        Ok(error.map(|text| format!("planes that are {NARROW} degrees from parallel do have a crease. But {text}")))
    })
}

fn slide<'a>(
    trial: &'a mut Trial,
    scene: &'a SceneBuilder,
    approach: &Approach,
    mut faces: [Rotation; 2],
    obstacle: &str,
) -> Result<&'a Student, Failure> {
    trial.rng.shuffle(&mut faces);
    let mut character = ScriptedCharacter::start(trial, scene);
    let student = character.student;
    let clip = |wish, touch| {
        let [first, second] = faces.map(|face| Plane::through(touch, scene.turn() * face * Vec3::Y));
        let refused = || Failure::in_scene("crease-refused", format!("you found no crease in the {obstacle}"));
        student.clip_to_crease(wish, first, second)?.ok_or_else(refused)
    };
    let miss = approach.play(&mut character, scene.turn(), obstacle, clip)?;
    miss.map_or(Ok(student), |text| Err(Failure::in_scene(diagnose(student), text)))
}

/// Describes the error, if `wish` is not clipped to within `allowed` metres of `right`.
fn clip_error(student: &Student, wish: Vec3, planes: [Plane; 2], right: Vec3, allowed: f32) -> Complaint {
    let answer = student.clip_to_crease(wish, planes[0], planes[1])?;
    let [first, second] = planes.map(|plane| fixed::point(plane.normal));
    Ok(answer.is_none_or(|point| point.distance(right) > allowed).then(|| {
        format!(
            "with the normals {first} and {second}, the point of a crease that is nearest to the wish {} is {}, and you \
             give {}",
            fixed::point(wish),
            fixed::point(right),
            answer.map_or("None".to_owned(), fixed::point)
        )
    }))
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    // The crease of these is upright, and goes through `point`.
    let clip = |wish, point| {
        let [first, second] = [Vec3::X, Vec3::new(-0.6, 0.0, 0.8)].map(|normal| Plane::through(point, normal));
        student.clip_to_crease(wish, first, second).ok().flatten().unwrap_or(Vec3::NAN)
    };
    let is = |answer: Vec3, x, y, z| answer.abs_diff_eq(Vec3::new(x, y, z), EXACT);
    let behind = Vec3::new(-1.0, 2.0, -3.0);
    let slid = clip(behind, Vec3::ZERO);
    match () {
        () if is(slid, -1.44, 2.0, -1.08) || is(slid, 0.0, 2.0, -1.56) => "one-after-the-other",
        () if is(slid, -1.08, 2.0, -1.56) => "pushes-added",
        () if is(slid, 0.0, 0.0, 0.0) => "stuck-in-crease",
        () if !is(slid.with_y(0.0), 0.0, 0.0, 0.0) => "off-the-crease",
        () if !is(slid, 0.0, 2.0, 0.0) => "wrong-speed-in-crease",
        () if !is(clip(behind, Vec3::ONE), 1.0, 2.0, 1.0) => "crease-offsets-ignored",
        () if !is(clip(Vec3::new(1.0, 2.0, 3.0), Vec3::ZERO), 0.0, 2.0, 0.0) => "crease-one-sided",
        () => "crease-wrong",
    }
}
