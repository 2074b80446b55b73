//! The checks of `step_is_allowed`.

use super::STEP;
use super::track::{SPEED, TICK_DISTANCE, Track};
use crate::controller::ray::Method;
use crate::lab::checks::common::{BARRIER, FLOOR, PASSABLE, SAME_PLACE, rounded};
use crate::lab::checks::fixed;
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;

pub fn up(trial: &mut Trial) -> Result<(), Failure> {
    walk_stairs(trial, 1.0)?;
    if !takes_the_limit(trial, 1.0) {
        return Err(limit_excluded("step"));
    }
    fixed::ask(trial, |student| ask_near_the_limit(student, 1.0))
}

pub fn down(trial: &mut Trial) -> Result<(), Failure> {
    walk_stairs(trial, -1.0)?;
    // Excluding the limit in both directions is one mistake, which costs only the points of the upward check.
    if !takes_the_limit(trial, -1.0) && takes_the_limit(trial, 1.0) {
        return Err(limit_excluded("drop"));
    }
    fixed::ask(trial, |student| ask_near_the_limit(student, -1.0))
}

/// Asks about steps 5 mm within and beyond low and high limits, and about a cliff. They go up if `sign` is 1.
fn ask_near_the_limit(student: &Student, sign: f32) -> Result<(), Failure> {
    let steps = [(fixed::TINY, 0.003), (0.1, 0.095), (0.1, 0.105), (0.8, 0.795), (0.8, 0.805), (0.8, 50.0)];
    // Some steps start or end just beside a height of zero.
    let starts = [-8.0, 8.0, -fixed::TINY * sign, (fixed::TINY - 0.105) * sign];
    fixed::at_large_scales("step-wrong", |scale| {
        let cases = starts.into_iter().flat_map(|from| steps.map(|step| (from, step)));
        fixed::first_complaint(cases, |(from, (limit, size))| {
            let [from, to, scaled_limit] = [from, from + sign * size, limit].map(|length| length * scale);
            let allows = student.step_is_allowed(from, to, scaled_limit);
            let verb = if allows { "allow" } else { "refuse" };
            let [from, to, shown] = [from, to, scaled_limit].map(fixed::number);
            Ok((allows == (size > limit))
                .then(|| format!("you {verb} a step from {from} to {to}; the limit is {shown}")))
        })
    })
}

/// The controller adds some slack to the limit, so this is asked directly, in numbers that are exact in binary.
fn takes_the_limit(trial: &Trial, sign: f32) -> bool {
    trial.student.step_is_allowed(1.0, 1.0 + sign * 0.25, 0.25)
}

fn limit_excluded(what: &str) -> Failure {
    let text =
        format!("the walk went well, but you refuse a {what} of exactly the limit: 0.25 m, with a limit of 0.25");
    Failure::direct_question("limit-excluded", text)
}

/// Two steps within the limit and one beyond it, all upward if `sign` is 1 and downward if it is -1.
fn walk_stairs(trial: &mut Trial, sign: f32) -> Result<(), Failure> {
    let mut track = Track::new(trial);
    let limit = track.step_height;
    let first = trial.rng.vary(0.15, 0.05, limit / 2.0);
    let second = first + limit - trial.rng.vary(0.05, 0.01, 0.03);
    let excess = trial.rng.vary(0.15, 0.01, if trial.variation % 2 == 1 { 0.02 } else { limit / 2.0 });
    let tops = [(0.0, FLOOR), (first, PASSABLE), (second, PASSABLE), (second + limit + excess, BARRIER)];
    if trial.variation % 4 == 2 {
        // The step that is too large crosses zero, where the heights on its two sides have the same size.
        track.spawn.y = -sign * (second + (limit + excess) / 2.0);
    }
    let barrier = track.floors(0.8, &tops.map(|(top, colour)| (top * sign, colour)));

    let mut run = track.start(trial, STEP);
    for _ in 0..(barrier / TICK_DISTANCE) as usize + 10 {
        let from = run.feet();
        let to = from + track.forward() * TICK_DISTANCE;
        let moved = run.step(track.forward() * SPEED)?.distance(from) > SAME_PLACE;
        if moved != (track.along(to) < barrier) {
            let text = symptom(moved, from.y, track.floor(to).unwrap_or(from.y), limit);
            return Err(Failure::in_scene(diagnose(run.student), text));
        }
    }
    Ok(())
}

fn symptom(moved: bool, from: f32, to: f32, limit: f32) -> String {
    let (size, way) = ((to - from).abs(), if to > from { "up" } else { "down" });
    let [from, to] = [from, to].map(rounded);
    if size <= SAME_PLACE {
        return format!("you refused to walk on level ground, at y = {from:.2}");
    }
    let did = if moved { "stepped" } else { "refused to step" };
    format!("you {did} {way} {size:.2} m, from y = {from:.2} to y = {to:.2}; the limit is {limit:.2}")
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let allows = |from: f32, rise: f32, limit: f32| student.step_is_allowed(from, from + rise, limit);
    let [small, large] = [0.1, 5.0].map(|size| [size, -size].map(|rise| allows(0.0, rise, 0.35)));
    let depends_on_height =
        |rise| [-8.0, -2.5, 8.0].iter().any(|&from| allows(from, rise, 0.35) != allows(0.0, rise, 0.35));
    match (small, large) {
        ([false, false], [true, true]) => "step-inverted",
        _ if [0.1, 5.0, -5.0].into_iter().any(depends_on_height) => "height-not-change",
        _ if small[0] != small[1] || large[0] != large[1] => "step-one-way",
        _ if small != large && allows(0.0, 0.3, 0.1) == allows(0.0, 0.3, 1.0) => "limit-fixed",
        _ => "step-wrong",
    }
}
