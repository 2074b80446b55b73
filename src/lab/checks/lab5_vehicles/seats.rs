//! The checks of `place_passenger`.

use std::f32::consts::FRAC_PI_2;

use parry3d::math::{Pose, Rotation, Vec3};

use super::bus::{BUS, Bus, ROLES, seated, seen_and_planned, tilted};
use crate::lab::checks::common::{FLOOR, SAME_PLACE, block, character, floor, format_point, npc};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::sim::{BodyId, Placement};

/// How far the feet may be from their seat in a corner, in metres. The bus leans a little, and tilt has its own check.
const SWAY: f32 = 0.25;

pub fn corner(trial: &mut Trial) -> Result<(), Failure> {
    let (bus, role) = (Bus::askew(&mut trial.rng), ROLES - 1 - trial.rng.below(ROLES - 1));
    let script = format!("script = [{{ seconds = 1, drive = [1, {}] }}]", bus.yaw.signum() * -0.6);
    let riders = passenger(bus, role) + &npc("driver", &seated(BUS, 0));
    let mut run = trial.start(&(floor(bus.position, 40.0) + &bus.table(BUS) + &riders + &script));
    run.wait(45)?;
    let [seen, planned] = seen_and_planned(&run, BodyId::PLAYER, role);
    compare(run.student, "in the corner", &[("feet", seen.feet, planned.feet)], SWAY)
}

/// The bus is let down onto a slope.
pub fn hill(trial: &mut Trial) -> Result<(), Failure> {
    let rng = &mut trial.rng;
    let (place, role) = (rng.place(), ROLES - 1 - rng.below(ROLES));
    let slope = Vec3::new(rng.vary(15.0, 8.0, 15.0) * rng.sign(), 0.0, rng.vary(0.0, -8.0, 8.0));
    let pose = Pose::from_parts(rng.place(), tilted(rng));
    let [feet, eyes] = [0.5, 1.5].map(|y| Vec3::new(rng.vary(1.0, -1.0, 1.0), y, rng.vary(y, -3.0, 3.0)));

    let ground = block(place - Vec3::Y * 0.5, Vec3::new(20.0, 1.0, 20.0), FLOOR) + &format!("rotation = {slope}\n");
    let bus = Bus { position: place + Vec3::Y * 0.7, yaw: 0.0 };
    let mut run = trial.start(&(ground + &bus.table(BUS) + &passenger(bus, role)));
    run.wait(50)?;
    let [seen, planned] = seen_and_planned(&run, BodyId::PLAYER, role);
    compare(
        run.student,
        "on the hill",
        &[("feet", seen.feet, planned.feet), ("eyes", seen.eyes, planned.eyes)],
        SAME_PLACE,
    )?;

    // In the bus, all eyes are straight above their feet.
    let answer = run.student.place_passenger(pose.translation, pose.rotation, feet, eyes)?;
    let seen = |place| pose.inverse_transform_point(place);
    let parts = [("feet", seen(answer.feet), feet), ("eyes", seen(answer.eyes), eyes)];
    compare(run.student, "the hill went well. But in a seat that leans back", &parts, SAME_PLACE)
        .map_err(Failure::into_direct_question)?;
    fixed::ask(trial, |student| fixed::at_every_scale("seat-wrong", |scale| ask_about_any_pose(student, scale)))
}

/// The vehicle rolls right over.
fn ask_about_any_pose(student: &Student, scale: f32) -> Complaint {
    let rng = &mut Rng::fixed();
    fixed::first_complaint((0..360).step_by(15), |roll| {
        let rotation = tilted(rng) * Rotation::from_rotation_z((roll as f32).to_radians());
        let pose = Pose::from_parts(rng.place() / 4.0 * scale, rotation);
        let [feet, eyes] = [(); 2].map(|()| rng.place() / 4.0 * scale);
        let answer = student.place_passenger(pose.translation, rotation, feet, eyes)?;
        fixed::first_complaint([("feet", answer.feet, feet), ("eyes", answer.eyes, eyes)], |(part, given, planned)| {
            let seen = pose.inverse_transform_point(given);
            Ok((seen.distance(planned) > fixed::allowance(SAME_PLACE, scale)).then(|| {
                let [position, planned, seen] = [pose.translation, planned, seen].map(fixed::point);
                format!("as a vehicle at {position} sees things, your {part} belong at {planned} and are at {seen}")
            }))
        })
    })
}

/// A character who starts in a seat. With no spawn, the loader would search the ground for one.
fn passenger(bus: Bus, role: usize) -> String {
    character(&format!("{}\nspawn = {}\nyaw = {}", seated(BUS, role), bus.position, bus.yaw))
}

/// Each of `parts` is a name, its position in the vehicle's frame, and the position that it should have.
fn compare(student: &Student, case: &str, parts: &[(&str, Vec3, Vec3)], allowed: f32) -> Result<(), Failure> {
    let Some(&(part, seen, planned)) = parts.iter().find(|(_, seen, planned)| seen.distance(*planned) > allowed) else {
        return Ok(());
    };
    let text = format!(
        "{case}, your {part} were {:.2} m out. As the vehicle sees things, they belong at {} and were at {}",
        seen.distance(planned),
        format_point(planned),
        format_point(seen)
    );
    Err(Failure::in_scene(diagnose(student), text))
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let (feet, eyes) = (Vec3::new(0.0, 1.0, 2.0), Vec3::new(0.0, 2.0, 2.0));
    let ask = |rotation| student.place_passenger(Vec3::X * 10.0, rotation, feet, eyes).unwrap_or_default();
    let [turned, rolled]: [Placement; 2] =
        [Rotation::from_rotation_y(FRAC_PI_2), Rotation::from_rotation_z(FRAC_PI_2)].map(ask);
    let is = |place: Vec3, x, y, z| place.abs_diff_eq(Vec3::new(x, y, z), 0.01);
    match () {
        () if is(turned.feet, 10.0, 1.0, 2.0) => "seat-not-turned",
        () if is(turned.feet, 8.0, 1.0, 0.0) => "seat-turned-backward",
        () if is(turned.feet, 2.0, 1.0, -10.0) => "turned-about-origin",
        () if !is(turned.feet, 12.0, 1.0, 0.0) => "seat-wrong",
        () if !is(rolled.feet, 9.0, 0.0, 2.0) => "seat-not-tilted",
        () if is(rolled.eyes, 9.0, 1.0, 2.0) => "eyes-upright",
        () => "eyes-wrong",
    }
}
