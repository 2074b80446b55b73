//! The checks of `role_from_eyes`.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use parry3d::bounding_volume::Aabb;
use parry3d::math::{Pose, Rotation, Vec3};

use super::bus::{BUMPER, Bus, ROLES, describe, door, press_use, tilted};
use crate::lab::checks::common::format_point;
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::{Run, Trial};

/// How far inside or outside a box the eyes of a question are, in metres.
const MARGIN: f32 = 0.03;

pub fn doors(trial: &mut Trial) -> Result<(), Failure> {
    let bus = Bus::parked(&mut trial.rng);
    visit(trial, bus, bus.pose())?;
    fixed::ask(trial, |student| {
        fixed::at_large_scales("role-wrong", |scale| ask_about_vehicles(student, |_| Rotation::IDENTITY, scale))?;
        fixed::judge(fixed::TOLERANCE, ask_beside_the_origin(student))
    })
}

pub fn askew(trial: &mut Trial) -> Result<(), Failure> {
    let bus = Bus::askew(&mut trial.rng);
    let rotation = tilted(&mut trial.rng);
    visit(trial, bus, Pose::from_parts(bus.position, rotation))?;
    fixed::ask(trial, |student| {
        fixed::at_large_scales("role-wrong", |scale| ask_about_vehicles(student, tilted, scale))
    })
}

/// The box of role 5 is as long as the right side of the bus, and so holds those of roles 1, 3 and 7.
pub fn overlap(trial: &mut Trial) -> Result<(), Failure> {
    let (at, wanted) = [(1, 1), (7, 5), (3, 3)][trial.variation % 3];
    let long_door = "seat = [{}, {}, {}, {}, {}, { entry = { center = [1.9, 1.5, 0.6], size = [1.8, 1.8, 5.4] } }]";
    let mut run = Bus::parked(&mut trial.rng).start(trial, door(at), long_door);
    expect(&mut run, Some(wanted), &format!("in the boxes of both role {} and role {}", at.min(5), at.max(5)))?;
    fixed::ask(trial, |student| fixed::judge("role-wrong", ask_about_every_overlap(student)))
}

/// The eyes are just inside a box, and either they or the vehicle are just beside the origin.
fn ask_beside_the_origin(student: &Student) -> Complaint {
    let (way, entry) = (Vec3::X * fixed::TINY, Aabb::new(Vec3::new(fixed::TINY / 2.0, -1.0, -1.0), Vec3::ONE));
    fixed::first_complaint([(way, Vec3::ZERO), (Vec3::ZERO, -way)], |(eyes, position)| {
        let answer = student.role_from_eyes(eyes, position, Rotation::IDENTITY, &[entry])?;
        let [eyes, position] = [eyes, position].map(fixed::point);
        Ok(answer
            .is_none()
            .then(|| format!("eyes at {eyes} are 4 mm inside a box of a vehicle at {position}, and you find no role")))
    })
}

/// The eyes are in two boxes. That of the higher role is first the larger of the two, and then the smaller.
fn ask_about_every_overlap(student: &Student) -> Complaint {
    let pairs = (0..ROLES).flat_map(|high| (0..high).map(move |low| (low, high)));
    fixed::first_complaint(pairs.flat_map(|pair| [(pair, 2.0), (pair, 0.5)]), |((low, high), size)| {
        let mut boxes = [Aabb::from_half_extents(Vec3::X * 9.0, Vec3::ONE); ROLES];
        boxes[low] = Aabb::from_half_extents(Vec3::X * 2.5, Vec3::ONE);
        boxes[high] = Aabb::from_half_extents(Vec3::X * 2.0, Vec3::splat(size));
        let answer = student.role_from_eyes(Vec3::X * 2.0, Vec3::ZERO, Rotation::IDENTITY, &boxes)?;
        Ok((answer != Some(low))
            .then(|| format!("for eyes in the boxes of roles {low} and {high}, you give {answer:?}")))
    })
}

/// Asks about every box of several vehicles, each of which `turn` gives a rotation.
fn ask_about_vehicles(student: &Student, turn: fn(&mut Rng) -> Rotation, scale: f32) -> Complaint {
    let rng = &mut Rng::fixed();
    fixed::first_complaint([ROLES, 1, 5, ROLES], |count| {
        let pose = Pose::from_parts(rng.place() * scale, turn(rng));
        let boxes: Vec<Aabb> =
            boxes_in_a_row(rng, count).iter().map(|entry| entry.scaled(Vec3::splat(scale))).collect();
        fixed::first_complaint(0..count, |asked| ask_around_box(student, pose, &boxes, asked, MARGIN / 3.0 * scale))
    })
}

/// Asks about eyes that are `margin` inside and outside each side of one box, and that far inside each corner.
fn ask_around_box(student: &Student, pose: Pose, boxes: &[Aabb], asked: usize, margin: f32) -> Complaint {
    let (entry, sides) = (boxes[asked], Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]));
    let corners = Aabb::new(Vec3::NEG_ONE, Vec3::ONE).vertices().map(|corner| (corner, -margin, Some(asked)));
    let places = sides.flat_map(|side| [(side, -margin, Some(asked)), (side, margin, None)]).chain(corners);
    fixed::first_complaint(places, |(side, margin, wanted)| {
        let eyes = entry.center() + side * (entry.half_extents() + margin);
        let answer = student.role_from_eyes(pose.transform_point(eyes), pose.translation, pose.rotation, boxes)?;
        Ok((answer != wanted).then(|| {
            let [roof, from, to, eyes] = [pose.transform_vector(Vec3::Y), entry.mins, entry.maxs, eyes].map(format_point);
            format!(
                "another vehicle, whose roof points along {roof}, has box {asked} from {from} to {to}. For eyes that it \
                 sees at {eyes} you gave {answer:?}"
            )
        }))
    })
}

/// Presses use at one door, or at none. Then asks directly about a vehicle that has `pose` and other boxes.
fn visit(trial: &mut Trial, bus: Bus, pose: Pose) -> Result<(), Failure> {
    let variation = trial.variation;
    let role = Some((variation + 3) % (ROLES + 1)).filter(|&role| role < ROLES);
    let count = ROLES - trial.rng.below(ROLES);
    let boxes = boxes_in_a_row(&mut trial.rng, count);
    let asked = trial.rng.below(boxes.len());
    let mut run = bus.start(trial, role.map_or(BUMPER, door), "");
    let place = role.map_or("in no box".to_owned(), |role| format!("in the box of role {role}"));
    let turn = if bus.yaw == 0.0 { String::new() } else { format!(", on a bus that is turned by {} degrees", bus.yaw) };
    expect(&mut run, role, &(place + &turn))?;
    // Direct questions wait until every case has been played, so that a mistake that the window can show comes first.
    if variation <= ROLES {
        return Ok(());
    }

    let Some(text) = ask_around_box(run.student, pose, &boxes, asked, MARGIN)? else { return Ok(()) };
    Err(Failure::direct_question(diagnose(run.student), format!("that went well. But {text}")))
}

fn expect(run: &mut Run, role: Option<usize>, place: &str) -> Result<(), Failure> {
    let outcome = press_use(run)?;
    if outcome.as_ref().ok() == role.as_ref() {
        return Ok(());
    }
    Err(Failure::in_scene(diagnose(run.student), format!("your eyes were {place}, and you {}", describe(&outcome))))
}

/// Boxes that do not touch.
fn boxes_in_a_row(rng: &mut Rng, count: usize) -> Vec<Aabb> {
    let entry = |place: usize| {
        let centre = Vec3::new(rng.vary(2.0, -3.0, 3.0), rng.vary(1.5, 0.5, 3.0), 2.0 * place as f32 - 6.0);
        Aabb::from_half_extents(centre, Vec3::from_array([0.5; 3].map(|usual| rng.vary(usual, 0.2, 0.9))))
    };
    let mut boxes: Vec<Aabb> = (0..count).map(entry).collect();
    rng.shuffle(&mut boxes);
    boxes
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let (right, away, still) = (Vec3::X * 2.0, Vec3::X * 10.0, Rotation::IDENTITY);
    let [entry, wide] =
        [(right, 0.5), (right + Vec3::Z, 1.5)].map(|(at, half)| Aabb::from_half_extents(at, Vec3::splat(half)));
    let ask = |eyes, position, rotation, boxes: &[Aabb]| {
        student.role_from_eyes(eyes, position, rotation, boxes).unwrap_or_default()
    };
    let finds = |eyes, position, rotation| ask(eyes, position, rotation, &[entry]).is_some();
    let [quarter, eighth] = [FRAC_PI_2, FRAC_PI_4].map(Rotation::from_rotation_y);
    match () {
        () if !finds(right, Vec3::ZERO, still) => "door-missed",
        () if finds(-right, Vec3::ZERO, still) => "door-anywhere",
        () if finds(right + Vec3::Y, Vec3::ZERO, still) => "height-ignored",
        () if !finds(away + right, away, still) => "position-ignored",
        () if finds(right, Vec3::ZERO, quarter) => "world-axes",
        () if finds(Vec3::Z * 2.0, Vec3::ZERO, quarter) => "door-turned-backward",
        () if !finds(away - Vec3::Z * 2.0, away, quarter) => "turned-before-shift",
        () if finds(Vec3::new(1.85, 0.0, -1.85), Vec3::ZERO, eighth) => "box-grown",
        () if !finds(Vec3::Y * 2.0, Vec3::ZERO, Rotation::from_rotation_z(FRAC_PI_2)) => "door-not-tilted",
        () if ask(right, Vec3::ZERO, still, &[entry, entry]) == Some(1) => "last-box-wins",
        () if ask(right, Vec3::ZERO, still, &[wide, entry]) == Some(1) => "nearest-box-wins",
        () => "role-wrong",
    }
}
