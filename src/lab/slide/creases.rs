//! The checks of `clip_to_crease`.

use parry3d::math::{Rotation, Vec3};

use super::EXACT;
use super::approach::{Approach, any_turn, somewhere};
use super::puppet::Puppet;
use super::site::{Site, rising, sides};
use crate::controller::sweep::Plane;
use crate::lab::guard::Student;
use crate::lab::report::Failure;
use crate::lab::scenery::{BARRIER, CLOSE, shown};
use crate::lab::transcript::{self, DIAGNOSIS};
use crate::lab::trial::Trial;

/// How far rounding turns a normal, in radians: well under any limit that the task allows.
const ROUNDING: f32 = 0.000_002;

/// The angle of the narrowest crease that is asked for, in degrees: a little over any such limit.
const NARROW: f32 = 0.8;

pub fn corner(trial: &mut Trial) -> Result<(), Failure> {
    let dice = &mut trial.dice;
    let (mut site, opening) = (Site::new(dice, 60.0), dice.vary(20.0, 20.0, 140.0).round());
    let (approach, raised) = (Approach::new(Vec3::NEG_Z, Vec3::Y, 0.0), 90.0 - opening / 2.0);
    let walls = sides(rising(90.0), raised);
    let crease = approach.touch() + Vec3::NEG_Z * (site.radius / raised.to_radians().cos());
    site.floor(0.0);
    site.trough(crease.with_y(0.4), walls, [2.8, 0.8], BARRIER);
    slide(trial, &site, &approach, walls, &format!("corner of {opening} degrees")).map(drop)
}

pub fn chute(trial: &mut Trial) -> Result<(), Failure> {
    let dice = &mut trial.dice;
    let (mut site, degrees, raised) = (Site::new(dice, 35.0), dice.vary(55.0, 52.0, 65.0), dice.vary(30.0, 20.0, 40.0));
    let (bed, approach) = (rising(degrees), Approach::falling_on(rising(degrees), degrees));
    let crease = approach.touch() + (Vec3::Y - bed * Vec3::Y / raised.to_radians().cos()) * site.radius;
    site.floor(approach.end().y - 0.6);
    site.trough(crease, sides(bed, raised), [1.0, 6.0], BARRIER);
    let (right, turn, apart) = (somewhere(dice), any_turn(dice), dice.vary(60.0, 20.0, 160.0));
    let student = slide(trial, &site, &approach, sides(bed, raised), "chute")?;

    // From all round the crease: behind both planes, behind one, and behind neither.
    let planes = [0.0, apart].map(|degrees| Plane::through(right, turn * Vec3::Z.rotate_y(degrees.to_radians())));
    for aside in [Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z, Vec3::X] {
        if let Some(text) = misclipped(student, right + turn * aside * 2.0, planes, right)? {
            return Err(Failure::new(diagnose(student), format!("the slide went well. But {text}")));
        }
    }
    Ok(())
}

pub fn corridor(trial: &mut Trial) -> Result<(), Failure> {
    let dice = &mut trial.dice;
    let (mut site, right) = (Site::new(dice, 20.0), somewhere(dice));
    let rounding = dice.vary(0.0, -1.0, 1.0) * ROUNDING;
    site.floor(0.0);
    for wall in sides(rising(90.0), 90.0) {
        site.face(site.touched(Vec3::NEG_Z, wall * Vec3::Y).with_y(0.4), wall, [5.0, 0.8], BARRIER);
    }
    let mut puppet = Puppet::start(trial, &site);
    let (student, turn) = (puppet.student, site.turn());
    puppet.go_to(Vec3::NEG_Z, 20)?;

    let first = Plane { normal: turn * Vec3::X, offset: -CLOSE };
    for (facing, words) in [(Vec3::NEG_X, "face each other"), (Vec3::X, "face the same way")] {
        let second = Plane { normal: turn * facing.rotate_y(rounding), offset: -2.0 * CLOSE };
        if let Some(point) = student.clip_to_crease(turn * Vec3::new(0.03, 0.0, -0.04), first, second)? {
            puppet.go(turn.inverse() * point)?;
            let text = format!("two parallel walls {words}, and you found a crease {:.2} m away", point.length());
            return Err(Failure::new("parallel-has-crease", text));
        }
        puppet.go_to(puppet.feet + Vec3::NEG_Z * 0.05, 1)?;
    }
    for degrees in [NARROW, 180.0 - NARROW] {
        let planes = [first.normal, first.normal.rotate_y(degrees.to_radians())].map(|it| Plane::through(right, it));
        if let Some(text) = misclipped(student, right + turn * Vec3::new(0.3, 0.0, 0.4), planes, right)? {
            let text = format!("planes that are {NARROW} degrees from parallel do have a crease. But {text}");
            return Err(Failure::new("narrow-crease", text));
        }
    }
    Ok(())
}

fn slide<'a>(
    trial: &'a mut Trial,
    site: &'a Site,
    approach: &Approach,
    mut faces: [Rotation; 2],
    obstacle: &str,
) -> Result<&'a Student, Failure> {
    trial.dice.shuffle(&mut faces);
    let mut puppet = Puppet::start(trial, site);
    let student = puppet.student;
    let clip = |wish, touch| {
        let [first, second] = faces.map(|face| Plane::through(touch, site.turn() * face * Vec3::Y));
        let refused = || Failure::new("crease-refused", format!("you found no crease in the {obstacle}"));
        student.clip_to_crease(wish, first, second)?.ok_or_else(refused)
    };
    let miss = approach.play(&mut puppet, site.turn(), obstacle, clip)?;
    miss.map_or(Ok(student), |text| Err(Failure::new(diagnose(student), text)))
}

/// What is amiss, if `wish` is not clipped to `right`. A narrow crease magnifies rounding, so this allows [`CLOSE`].
fn misclipped(student: &Student, wish: Vec3, planes: [Plane; 2], right: Vec3) -> Result<Option<String>, Failure> {
    let answer = student.clip_to_crease(wish, planes[0], planes[1])?;
    let [first, second] = planes.map(|plane| shown(plane.normal));
    Ok(answer.is_none_or(|point| point.distance(right) > CLOSE).then(|| {
        format!(
            "with the normals {first} and {second}, the point of a crease that is nearest to the wish {} is {}, and you \
             give {}",
            shown(wish),
            shown(right),
            answer.map_or("None".to_owned(), shown)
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
