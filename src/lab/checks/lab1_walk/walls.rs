//! The checks of `keep_or_roll_back`.

use parry3d::math::Vec3;

use super::ROLLBACK;
use super::track::{SPEED, TICK_DISTANCE, Track, between_ticks};
use crate::lab::checks::common::{BARRIER, FLOOR, SAME_PLACE, THICKNESS, format_point};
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
            (0..PUSH).try_for_each(|_| go(&mut run, -forward, "free-move-undone", "you could not back away"))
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
    (0..PUSH).try_for_each(|_| go(&mut run, -inward, "stuck-in-wall", &format!("{started}, and could not leave it")))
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
