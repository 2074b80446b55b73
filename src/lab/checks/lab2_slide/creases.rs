//! The checks of `clip_to_crease`.

use parry3d::math::{Rotation, Vec3};

use super::EXACT;
use super::approach::{Approach, random_point, random_rotation};
use super::scene::{SceneBuilder, rising, sides};
use super::scripted::ScriptedCharacter;
use crate::controller::sweep::Plane;
use crate::lab::checks::common::{BARRIER, SAME_PLACE, format_point};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::trig;

/// How far rounding turns a normal, in radians: well under any limit that the task allows.
const ROUNDING: f32 = 0.000_002;

/// The angle of the narrowest crease that is asked for, in degrees: a little over any such limit.
const NARROW: f32 = 0.8;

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
        if let Some(text) = clip_error(student, right + turn * aside * 2.0, planes, right)? {
            return Err(Failure::direct_question(diagnose(student), format!("the slide went well. But {text}")));
        }
    }
    Ok(())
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

    let first = Plane { normal: turn * Vec3::X, offset: -SAME_PLACE };
    for (facing, words) in [(Vec3::NEG_X, "face each other"), (Vec3::X, "face the same way")] {
        let second = Plane { normal: turn * facing.rotate_y(rounding), offset: -2.0 * SAME_PLACE };
        if let Some(point) = student.clip_to_crease(turn * Vec3::new(0.03, 0.0, -0.04), first, second)? {
            character.go(turn.inverse() * point)?;
            let text = format!("two parallel walls {words}, and you found a crease {:.2} m away", point.length());
            return Err(Failure::in_scene("parallel-has-crease", text));
        }
        character.go_to(character.feet + Vec3::NEG_Z * 0.05, 1)?;
    }
    for degrees in [NARROW, 180.0 - NARROW] {
        let planes = [first.normal, first.normal.rotate_y(degrees.to_radians())].map(|it| Plane::through(right, it));
        if let Some(text) = clip_error(student, right + turn * Vec3::new(0.3, 0.0, 0.4), planes, right)? {
            let text = format!("planes that are {NARROW} degrees from parallel do have a crease. But {text}");
            return Err(Failure::direct_question("narrow-crease", text));
        }
    }
    Ok(())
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

/// Describes the error, if `wish` is not clipped to `right`.
///
/// A narrow crease magnifies rounding, so the tolerance is [`SAME_PLACE`] and not [`EXACT`].
fn clip_error(student: &Student, wish: Vec3, planes: [Plane; 2], right: Vec3) -> Result<Option<String>, Failure> {
    let answer = student.clip_to_crease(wish, planes[0], planes[1])?;
    let [first, second] = planes.map(|plane| format_point(plane.normal));
    Ok(answer.is_none_or(|point| point.distance(right) > SAME_PLACE).then(|| {
        format!(
            "with the normals {first} and {second}, the point of a crease that is nearest to the wish {} is {}, and you \
             give {}",
            format_point(wish),
            format_point(right),
            answer.map_or("None".to_owned(), format_point)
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
