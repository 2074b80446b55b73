//! The check of `place_in_slot`.

use std::f32::consts::FRAC_PI_2;

use parry3d::math::{Rotation, Vec3};

use super::scene::{HORSE, SLOTS, horse, mounted};
use crate::lab::checks::common::{SAME_PLACE, floor, format_point, pose_of};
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
    Ok(())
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
