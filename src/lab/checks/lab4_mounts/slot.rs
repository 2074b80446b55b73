//! The check of `place_in_slot`.

use std::f32::consts::FRAC_PI_2;

use parry3d::math::{Pose, Rotation, Vec3};

use super::scene::{HORSE, SLOTS, horse, mounted};
use crate::lab::checks::common::{SAME_PLACE, floor, format_point, pose_of};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::sim::Command;

/// A ride straight ahead and then round a corner, far back on the horse.
pub fn slot(trial: &mut Trial) -> Result<(), Failure> {
    let rng = &mut trial.rng;
    let slot = Vec3::new(rng.vary(0.0, -0.3, 0.3), rng.vary(0.75, 0.6, 1.2), rng.vary(0.7, 0.4, 0.8));
    let (place, corner) = (rng.place(), rng.vary(90.0, 40.0, 170.0).round() * rng.sign());
    let mut run = trial.start(&(floor(place, 20.0) + &mounted(place) + &horse(HORSE, place, [slot, SLOTS[0]], "")));
    for heading in [0.0, corner] {
        run.play(Command::walking(Vec3::NEG_Z.rotate_y(f32::to_radians(heading)) * 4.0), 20)?;
        let seen = pose_of(&run.simulation.frame(), HORSE).inverse_transform_point(run.feet());
        if seen.distance(slot) > SAME_PLACE {
            let did =
                if heading == 0.0 { "gone straight ahead".to_owned() } else { format!("turned by {heading} degrees") };
            let text = format!(
                "the horse has {did}. As it sees things, your slot is at {} and you are at {}",
                format_point(slot),
                format_point(seen)
            );
            return Err(Failure::in_scene(diagnose(run.student), text));
        }
    }
    fixed::ask(trial, |student| fixed::at_every_scale("slot-wrong", |scale| ask_at_every_heading(student, scale)))
}

fn ask_at_every_heading(student: &Student, scale: f32) -> Complaint {
    fixed::first_complaint((-360..=360).step_by(15), |heading| {
        let mount = Pose::new(Vec3::new(1.0, -1.0, 1.5) * scale, Vec3::Y * (heading as f32).to_radians());
        fixed::first_complaint([1.0, -1.0], |side| {
            let slot = Vec3::new(0.5, 1.2, 0.8) * side * scale;
            let seen = mount.inverse_transform_point(student.place_in_slot(mount.translation, mount.rotation, slot)?);
            Ok((seen.distance(slot) > fixed::allowance(SAME_PLACE, scale)).then(|| {
                let [feet, slot, seen] = [mount.translation, slot, seen].map(fixed::point);
                format!(
                    "a mount at {feet} has turned by {heading} degrees. It sees the slot at {slot}, and you at {seen}"
                )
            }))
        })
    })
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let answer = student.place_in_slot(Vec3::X * 10.0, Rotation::from_rotation_y(FRAC_PI_2), Vec3::new(0.0, 1.0, 2.0));
    let is = |x, z| answer.as_ref().is_ok_and(|it| it.abs_diff_eq(Vec3::new(x, 1.0, z), 0.01));
    match () {
        () if is(10.0, 2.0) => "slot-not-turned",
        () if is(8.0, 0.0) => "slot-turned-backward",
        () if is(2.0, -10.0) => "turned-about-origin",
        () if is(2.0, 0.0) => "feet-forgotten",
        () => "slot-wrong",
    }
}
