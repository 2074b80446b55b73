//! The check of `waist_cylinder`.

use parry3d::math::Vec3;
use parry3d::shape::Cylinder;

use super::WAIST;
use super::track::{SPEED, Track, body};
use crate::controller::Probe;
use crate::controller::ray::{Method, Settings, Waist};
use crate::lab::checks::common::{FLOOR, SAME_PLACE, THICKNESS, format_point};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::Trial;

/// Where the waist starts and ends, as fractions of the character's height.
const WAIST_SPAN: [f32; 2] = [0.375, 0.625];

const TICKS: usize = 30;

pub fn waist(trial: &mut Trial) -> Result<(), Failure> {
    let mut track = Track::new(trial);
    track.slab([-1.0, 3.0], [-THICKNESS, 0.0], FLOOR);
    let mut run = track.start(trial, WAIST);
    for _ in 0..TICKS {
        run.step(track.forward() * SPEED)?;
    }
    let feet = run.feet();
    let [low, high] = WAIST_SPAN.map(|fraction| fraction * track.height);
    let shape = Cylinder { half_height: (high - low) / 2.0, radius: track.radius };
    let right = *run.replay.right_waist.insert(Waist { centre: feet + Vec3::Y * low.midpoint(high), shape });

    let wrong = run.simulation.probes().iter().find_map(|probe| match *probe {
        Probe::Waist(waist) => judge(waist, right, feet, &track),
        _ => None,
    });
    wrong.map_or(Ok(()), Err)?;
    fixed::ask(trial, |student| {
        fixed::at_every_scale("waist-size", |scale| {
            fixed::first_complaint([(0.2, 2.6), (0.5, 1.0), (1.5, 0.5)], |size| ask_directly(student, size, scale))
        })
    })
}

fn ask_directly(student: &Student, (radius, height): (f32, f32), scale: f32) -> Complaint {
    let (feet, radius, height) = (Vec3::new(1.0, -1.0, 1.5) * scale, radius * scale, height * scale);
    let Waist { centre, shape } = student.waist_cylinder(body(radius, height), feet);
    student.first_fault().map_or(Ok(()), Err)?;
    let ends = [-1.0, 1.0].map(|side| centre + Vec3::Y * side * shape.half_height);
    let misses = ends.into_iter().zip(WAIST_SPAN).map(|(end, span)| end.distance(feet + Vec3::Y * span * height));
    // Each end may be out by the errors of the centre and of the height together.
    let miss = misses.fold(0.0, f32::max).max(2.0 * (shape.radius - radius).abs());
    Ok((miss > fixed::allowance(2.0 * SAME_PLACE, scale)).then(|| {
        let [width, height, radius, half_height] =
            [2.0 * radius, height, shape.radius, shape.half_height].map(fixed::number);
        format!(
            "for a character {width} m wide and {height} m tall at {}, your cylinder has its centre at {}, a radius of \
             {radius} m and a half height of {half_height} m",
            fixed::point(feet),
            fixed::point(centre)
        )
    }))
}

fn judge(waist: Waist, right: Waist, feet: Vec3, track: &Track) -> Option<Failure> {
    let near = |a: f32, b: f32| (a - b).abs() <= SAME_PLACE;
    let (Cylinder { half_height, radius }, wanted) = (waist.shape, right.shape);
    let (middle, usual) = (waist.centre.y - feet.y, Settings::default());
    let is_beside = (waist.centre - feet).with_y(0.0).length() > SAME_PLACE;
    let mistake = match () {
        () if is_beside => "waist-left-behind",
        () if near(radius, wanted.half_height) && !near(radius, half_height) && near(half_height, wanted.radius) => {
            "waist-swapped"
        }
        () if !near(radius, wanted.radius) && near(radius, usual.radius) && near(half_height, usual.height / 8.0) => {
            "waist-fixed"
        }
        () if near(radius, 2.0 * wanted.radius) => "full-width-as-radius",
        () if near(half_height, 2.0 * wanted.half_height) => "full-height-as-half",
        () if middle - half_height <= SAME_PLACE && middle + half_height >= 0.0 => "waist-touches-floor",
        () if !near(radius, wanted.radius) || !near(half_height, wanted.half_height) => "waist-size",
        () if !near(waist.centre.y, right.centre.y) => "waist-place",
        () => return None,
    };
    if is_beside {
        let text = format!(
            "your feet were at {}, but your cylinder was at {}",
            format_point(feet),
            format_point(waist.centre)
        );
        return Some(Failure::in_scene(mistake, text));
    }
    let extent = |Waist { centre, shape }: Waist| {
        let [low, high] = [-1.0, 1.0].map(|side| centre.y - feet.y + side * shape.half_height);
        format!("{:.2} m wide, from {low:.2} to {high:.2} m above the feet", 2.0 * shape.radius)
    };
    let body = format!("on a character {:.2} m wide and {:.2} m tall", 2.0 * track.radius, track.height);
    let text = format!("{body}, your cylinder was {}; it should be {}", extent(waist), extent(right));
    Some(Failure::in_scene(mistake, text))
}
