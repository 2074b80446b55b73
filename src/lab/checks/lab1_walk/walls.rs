//! The checks of `keep_or_roll_back`.

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;
use parry3d::shape::Cylinder;

use super::ROLLBACK;
use super::track::{SPEED, TICK_DISTANCE, Track, between_ticks, world_of};
use crate::controller::ray::{Method, Stance, Waist, World};
use crate::lab::checks::common::{BARRIER, FLOOR, SAME_PLACE, THICKNESS, format_point};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::{Run, Trial};

/// How many ticks each push lasts. After more, the window's camera would be inside the wall with the character.
const PUSH: usize = 3;

/// The speed of a slow push, in metres a second. Each tick moves under a millimetre, and all add up to 8 cm.
const CREEP_SPEED: f32 = 0.048;
const CREEP_TICKS: usize = 100;

pub fn wall(trial: &mut Trial) -> Result<(), Failure> {
    let mut track = Track::new(trial);
    let room = between_ticks(trial.rng.vary(1.5, 0.8, 2.0));
    let mut run = start_before_wall(trial, &mut track, room);
    let forward = track.forward();

    for _ in 0..(room / TICK_DISTANCE) as usize {
        go(&mut run, forward, "free-move-undone", "your move was undone in the open, with no wall near you")?;
    }
    let moves = (0..PUSH).map(|_| moved(&mut run, forward)).collect::<Result<Vec<_>, _>>()?;
    let depth = track.along(run.feet()) - room;
    match moves.iter().filter(|&&moved| moved).count() {
        0 => {
            creep(&mut run, &track, room)?;
            (0..PUSH).try_for_each(|_| go(&mut run, -forward, "free-move-undone", "you could not back away"))?;
            fixed::ask(trial, ask_in_the_open)
        }
        1 => Err(Failure::in_scene("rollback-too-late", format!("you stopped only when {depth:.3} m inside the wall"))),
        _ => Err(Failure::in_scene("no-rollback", format!("you walked {depth:.3} m into the wall, and kept going"))),
    }
}

/// Finds a tolerance that lets the character a little deeper on every tick.
fn creep(run: &mut Run, track: &Track, room: f32) -> Result<(), Failure> {
    for _ in 0..CREEP_TICKS {
        run.step(track.forward() * CREEP_SPEED)?;
    }
    match track.along(run.feet()) - room {
        depth if depth > SAME_PLACE => {
            let text =
                format!("the wall stopped you at a walk, but at {CREEP_SPEED} m/s you crept {depth:.3} m into it");
            Err(Failure::in_scene("rollback-leaks", text))
        }
        _ => Ok(()),
    }
}

pub fn escape(trial: &mut Trial) -> Result<(), Failure> {
    let mut track = Track::new(trial);
    let depth = trial.rng.vary(0.2, 2.2 * TICK_DISTANCE, track.radius - 0.02);
    let mut run = start_before_wall(trial, &mut track, -depth);
    let (inward, started) = (track.forward(), format!("you started {depth:.2} m inside a wall"));

    go(&mut run, -inward, "stuck-in-wall", &format!("{started}, and could not walk out of it"))?;
    for _ in 0..PUSH {
        let text = format!("{started}, and could not walk along it, which takes you no deeper");
        go(&mut run, inward.cross(Vec3::Y), "stuck-along-wall", &text)?;
    }
    for _ in 0..PUSH {
        if moved(&mut run, inward)? {
            return Err(Failure::in_scene("deeper-allowed", format!("{started}, and were let further into it")));
        }
    }
    (0..PUSH)
        .try_for_each(|_| go(&mut run, -inward, "stuck-in-wall", &format!("{started}, and could not leave it")))?;
    fixed::ask(trial, |student| {
        // Barely in the wall, and then with the centre in it.
        for x in [-0.48, 0.5] {
            let (from, deeper) = (Vec3::new(x, 1.0, 2.0), Vec3::X * 0.01);
            fixed::at_large_scales("stuck-in-wall", |scale| ask_directly(student, from, -deeper, true, scale))?;
            fixed::at_large_scales("deeper-allowed", |scale| ask_directly(student, from, deeper, false, scale))?;
        }
        Ok(())
    })
}

/// The floor of a scene is level, and its wall is met head on. These moves also go along the wall, and up or down.
fn ask_in_the_open(student: &Student) -> Result<(), Failure> {
    let from = Vec3::new(-0.6, 1.0, 2.0);
    for (mistake, aside) in [("not-the-feet", Vec3::Z), ("height-kept", Vec3::Y), ("height-kept", Vec3::NEG_Y)] {
        fixed::at_large_scales(mistake, |scale| {
            fixed::first_complaint([(0.05, true), (0.2, false)], |(toward, is_kept)| {
                ask_directly(student, from, Vec3::X * toward + aside * 0.2, is_kept, scale)
            })
        })?;
    }
    Ok(())
}

/// Asks about a move of a character with a radius of 0.5, by a wall that begins where x is 0.
fn ask_directly(student: &Student, from: Vec3, motion: Vec3, is_kept: bool, scale: f32) -> Complaint {
    let physics = world_of([Aabb::new(Vec3::new(0.0, -8.0, -8.0) * scale, Vec3::splat(8.0) * scale)]);
    let [before, after] = [from, from + motion].map(|feet| Stance {
        feet: feet * scale,
        waist: Waist { centre: (feet + Vec3::Y) * scale, shape: Cylinder::new(0.25 * scale, 0.5 * scale) },
    });
    let answer = student.keep_or_roll_back(&World::new(physics.query_pipeline()), before, after);
    student.first_fault().map_or(Ok(()), Err)?;
    let (right, way) = if is_kept { (after.feet, "no deeper into") } else { (before.feet, "deeper into") };
    Ok((answer.distance(right) > SAME_PLACE * scale).then(|| {
        let [from, to, answer] = [before.feet, after.feet, answer].map(fixed::point);
        format!("a move from {from} to {to} goes {way} a wall, and your feet end up at {answer}")
    }))
}

/// Starts with `room` metres between the character's side and a wall.
fn start_before_wall<'a>(trial: &'a mut Trial, track: &mut Track, room: f32) -> Run<'a> {
    let face = room + track.radius;
    track.slab([-1.5, face + 1.5], [-THICKNESS, 0.0], FLOOR);
    track.slab([face, face + 1.0], [0.0, track.height], BARRIER);
    track.start(trial, ROLLBACK)
}

/// Makes a move that must be kept.
fn go(run: &mut Run, direction: Vec3, mistake: &str, if_undone: &str) -> Result<(), Failure> {
    if moved(run, direction)? { Ok(()) } else { Err(Failure::in_scene(mistake, if_undone.to_owned())) }
}

/// Tries one tick's move, and says whether it was kept. The check fails if the move was neither kept nor undone.
fn moved(run: &mut Run, direction: Vec3) -> Result<bool, Failure> {
    let from = run.feet();
    let (to, feet) = (from + direction * TICK_DISTANCE, run.step(direction * SPEED)?);
    if feet.distance(from).min(feet.distance(to)) <= SAME_PLACE {
        return Ok(feet.distance(to) <= SAME_PLACE);
    }
    let (from, to, feet) = (format_point(from), format_point(to), format_point(feet));
    Err(Failure::in_scene("not-the-feet", format!("moving from {from} to {to}, your feet ended up at {feet}")))
}
