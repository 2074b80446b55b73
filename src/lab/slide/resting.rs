//! The check of `resting_height`.

use parry3d::math::Vec3;

use super::EXACT;
use super::puppet::{Puppet, STRIDE, is_miss};
use super::site::{Site, rising};
use crate::lab::guard::Student;
use crate::lab::report::Failure;
use crate::lab::scenery::PASSABLE;
use crate::lab::transcript::{self, DIAGNOSIS};
use crate::lab::trial::Trial;

const TICKS: usize = 30;

pub fn resting(trial: &mut Trial) -> Result<(), Failure> {
    let dice = &mut trial.dice;
    let (mut site, degrees) = (Site::new(dice, 80.0), dice.vary(45.0, 10.0, 50.0).round());
    site.radius = dice.vary(0.5, 0.2, 0.6);
    let (ramp, normal) = (rising(degrees), rising(degrees) * Vec3::Y);
    // A move that lies in the ramp, of which the function is given only the level part.
    let way = ramp * Vec3::NEG_Z.rotate_y(dice.vary(0.0, -3.1, 3.1)) * STRIDE;
    let middle = site.touched(way * (TICKS / 2) as f32, normal);
    let corner = middle + ramp * Vec3::new(1.5, 0.0, 2.0);
    site.floor(corner.y);
    site.face(middle, ramp, [3.0, 4.0], PASSABLE);
    let far = dice.vary(2.0, 1.0, 4.0);

    let mut puppet = Puppet::start(trial, &site);
    let (student, turn, radius) = (puppet.student, site.turn(), site.radius);
    let ask = |centre, ground| student.resting_height(turn * centre, radius, turn * ground, turn * normal);
    for tick in 1..=TICKS {
        let height = ask(way.with_y(radius), corner - puppet.feet)?;
        puppet.go(way.with_y(height - radius))?;
        let miss = puppet.feet.y - way.y * tick as f32;
        if is_miss(miss.abs(), tick == TICKS) {
            let text = format!("on a ramp of {degrees} degrees, you were {}", in_words(miss));
            return Err(Failure::new(diagnose(student), text));
        }
    }

    for (lift, place) in [(far, "above"), (-far, "below")] {
        let miss = ask(Vec3::Y * (radius + lift), corner)? - radius;
        if miss.abs() > EXACT {
            let text = format!("the walk went well. But a ball that starts {far:.2} m {place} its rest ends");
            return Err(Failure::new(diagnose(student), format!("{text} {}", in_words(miss))));
        }
    }
    Ok(())
}

fn in_words(miss: f32) -> String {
    format!("{:.3} m too {}", miss.abs(), if miss < 0.0 { "low" } else { "high" })
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    // Under these balls, the ground is at a height of -3.
    let ask = |y| student.resting_height(Vec3::new(4.0, y, 0.0), 1.0, Vec3::ZERO, Vec3::new(0.6, 0.8, 0.0));
    let gives = |y, heights: &[f32]| ask(y).is_ok_and(|it| heights.iter().any(|height| (it - height).abs() < EXACT));
    match () {
        () if gives(5.0, &[-2.0, -2.2]) => "sinks-into-slope",
        () if gives(5.0, &[1.0, 1.25]) => "ground-taken-as-level",
        () if gives(5.0, &[-3.0, -2.75]) => "feet-not-centre",
        () if gives(5.0, &[-6.75, 6.75]) => "change-not-height",
        () if gives(5.0, &[0.68, -0.4]) => "moved-along-normal",
        () if gives(5.0, &[-1.75]) != gives(-5.0, &[-1.75]) => "rest-one-way",
        () => "rest-wrong",
    }
}
