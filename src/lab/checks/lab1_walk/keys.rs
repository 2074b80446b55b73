//! The checks of `walk_velocity`.

use std::f32::consts::SQRT_2;

use parry3d::math::Vec3;

use super::KEYS;
use super::track::Track;
use crate::controller::ray::{Keys, Method};
use crate::lab::checks::common::{FLOOR, THICKNESS, format_point, wrap_degrees};
use crate::lab::checks::fixed;
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::{Trial, VARIATIONS};
use crate::trig;

/// Every set of keys, and its direction in degrees to the left of the camera. The simplest come first.
const BEARINGS: [(&str, Option<f32>); VARIATIONS] = [
    ("W", Some(0.0)),
    ("D", Some(-90.0)),
    ("S", Some(180.0)),
    ("A", Some(90.0)),
    ("WD", Some(-45.0)),
    ("WA", Some(45.0)),
    ("SD", Some(-135.0)),
    ("SA", Some(135.0)),
    ("", None),
    ("WS", None),
    ("AD", None),
    ("WASD", None),
    ("WAD", Some(0.0)),
    ("WSD", Some(-90.0)),
    ("ASD", Some(180.0)),
    ("WAS", Some(90.0)),
];

/// Speeds this close are the same, in metres a second; and so are bearings, in degrees.
const SAME_SPEED: f32 = 0.01;
const SAME_BEARING: f32 = 0.5;

/// The highest speed of a scene, in metres a second.
const FASTEST: f32 = 6.0;

/// Long enough for a wrong move to separate visibly from the ghost.
const TICKS: usize = 30;

pub fn keys(trial: &mut Trial) -> Result<(), Failure> {
    hold_keys(trial, 0.0)?;
    fixed::ask(trial, |student| {
        ask_all_keys(student, 0.0)?;
        fixed::at_every_scale("wrong-speed", |scale| {
            let (keys, speed) = (Keys { forward: true, right: true, ..Keys::default() }, 2.0 * scale);
            let went = student.walk_velocity(keys, 0.0, speed).length();
            let is_wrong = (went - speed).abs() > fixed::allowance(SAME_SPEED, scale);
            let [went, speed] = [went, speed].map(fixed::number);
            Ok(is_wrong.then(|| format!("holding W+D, you move at {went} m/s when the speed is {speed}")))
        })
    })
}

pub fn camera(trial: &mut Trial) -> Result<(), Failure> {
    let side = trial.rng.sign();
    let yaw = trial.rng.vary(60.0, 15.0, 165.0).round() * side;
    hold_keys(trial, yaw)?;
    // Whether turned vectors cancel exactly depends on the yaw. A camera can also go round more than once.
    let mut yaws = (-720..=720).step_by(7).map(|yaw| yaw as f32).chain([1.1 * SAME_BEARING]);
    fixed::ask(trial, |student| yaws.try_for_each(|yaw| ask_all_keys(student, yaw)))
}

fn ask_all_keys(student: &Student, yaw: f32) -> Result<(), Failure> {
    for (held, bearing) in BEARINGS {
        let velocity = student.walk_velocity(keys_of(held), yaw.to_radians(), FASTEST);
        student.first_fault().map_or(Ok(()), Err)?;
        if let Some((mistake, what)) = wrong_velocity(student, (held, bearing), yaw, FASTEST, velocity) {
            return fixed::judge(mistake, Ok(Some(format!("{}, {what}", holding(held)))));
        }
    }
    Ok(())
}

fn keys_of(held: &str) -> Keys {
    let [forward, back, left, right] = ['W', 'S', 'A', 'D'].map(|key| held.contains(key));
    Keys { forward, back, left, right }
}

fn holding(held: &str) -> String {
    match held.chars().map(String::from).collect::<Vec<_>>().join("+") {
        keys if keys.is_empty() => "with no key held".to_owned(),
        keys => format!("holding {keys}"),
    }
}

fn hold_keys(trial: &mut Trial, yaw: f32) -> Result<(), Failure> {
    let (held, bearing) = BEARINGS[trial.variation];
    let speed = trial.rng.vary(4.0, 2.0, FASTEST);
    let mut track = Track::new(trial);
    track.camera = yaw;
    track.width = 12.0;
    track.slab([-6.0, 6.0], [-THICKNESS, 0.0], FLOOR);

    let mut run = track.start(trial, KEYS);
    let velocity = run.student.walk_velocity(keys_of(held), yaw.to_radians(), speed);
    // The speed is clamped, because the controller would cut a huge move into very many substeps.
    let played = velocity.clamp_length_max(4.0 * speed);
    let holding = holding(held);
    for _ in 0..TICKS {
        run.step(played).map_err(|fault| {
            if fault.is_to_do() { fault } else { Failure { text: format!("{holding}, {}", fault.text), ..fault } }
        })?;
    }
    let wrong = wrong_velocity(run.student, (held, bearing), yaw, speed, velocity);
    wrong.map_or(Ok(()), |(mistake, what)| Err(Failure::in_scene(mistake, format!("{holding}, {what}"))))
}

fn wrong_velocity(
    student: &Student,
    (held, bearing): (&str, Option<f32>),
    yaw: f32,
    speed: f32,
    velocity: Vec3,
) -> Option<(&'static str, String)> {
    match bearing {
        Some(bearing) => wrong_speed(velocity, speed).or_else(|| wrong_way(velocity, bearing, yaw)),
        None if velocity.length() <= SAME_SPEED => None,
        None => {
            transcript::mark(DIAGNOSIS);
            let cancels_unturned = student.walk_velocity(keys_of(held), 0.0, speed).length() <= SAME_SPEED;
            let text = format!("you moved at {:.2} m/s; you should stand", velocity.length());
            Some(if cancels_unturned && wrong_speed(velocity, speed).is_none() {
                ("rounding-normalised", format!("{text}. You do at a yaw of 0, and this was {yaw} degrees"))
            } else {
                ("keys-do-not-cancel", text)
            })
        }
    }
}

fn wrong_speed(velocity: Vec3, speed: f32) -> Option<(&'static str, String)> {
    if velocity.y.abs() > SAME_SPEED {
        return Some(("not-level", format!("your velocity was {}, which is not level", format_point(velocity))));
    }
    let is = |length: f32| (velocity.length() - length).abs() <= SAME_SPEED;
    let mistake = match () {
        () if is(speed) => return None,
        () if is(0.0) => "standing-still",
        () if is(speed * SQRT_2) => "fast-diagonal",
        () => "wrong-speed",
    };
    Some((mistake, format!("you moved at {:.2} m/s; the speed is {speed:.2}", velocity.length())))
}

fn wrong_way(velocity: Vec3, bearing: f32, yaw: f32) -> Option<(&'static str, String)> {
    let went = trig::atan2(-velocity.x, -velocity.z).to_degrees();
    let went_as_if = |yaw: f32| wrap_degrees(went - yaw - bearing).abs() <= SAME_BEARING;
    let mistake = match () {
        () if went_as_if(yaw) => return None,
        () if yaw == 0.0 => "wrong-axes",
        () if went_as_if(0.0) => "camera-ignored",
        () if went_as_if(-yaw) => "camera-mirrored",
        () if went_as_if(yaw.to_radians()) || went_as_if(yaw.to_degrees()) => "camera-in-degrees",
        () => "camera-wrong",
    };
    let camera = if yaw == 0.0 { "looking along -Z".to_owned() } else { format!("turned {}", describe(yaw)) };
    let (went, wanted) = (describe(went - yaw), describe(bearing));
    let velocity = format_point(velocity);
    Some((
        mistake,
        format!(
            "with the camera {camera}, you went {went} as it sees it; you should go {wanted}. Your velocity was {velocity}"
        ),
    ))
}

fn describe(degrees_left: f32) -> String {
    match wrap_degrees(degrees_left).round() as i32 {
        0 => "straight ahead".to_owned(),
        180 | -180 => "straight back".to_owned(),
        left @ 1.. => format!("{left} degrees left"),
        right => format!("{} degrees right", -right),
    }
}
