//! Nothing passes through the fixed world or another body between two frames, and no shot hits through a wall.

use super::plan::shooter_of;
use super::shape::Shape;
use super::tick::Tick;
use super::tracked::{Arrival, Role, State, Tracked};
use super::{History, SceneFault, overlap};
use crate::check::referee::geometry::{Vector, nearest_on_segment, to_f32};
use crate::check::referee::passage::find_way;
use crate::check::referee::{FaultKind, PUSHED_DETOUR};
use crate::sim::EventKind;

/// The search for a way round has at most this many cells across.
const CELLS: f64 = 24.0;

pub fn judge(tick: &Tick, histories: &[History], faults: &mut Vec<SceneFault>) {
    for (index, body) in tick.all().filter(|(_, body)| body.role.is_loose() && body.arrival == Arrival::Moved) {
        let (history, (start, radius), (end, _)) =
            (&histories[index], body.before.guarded.core(), body.now.guarded.core());
        let mut judge_line = |start: Vector, obstacle: &Shape, other: Option<&Tracked>| {
            let Some(at) = obstacle.crossing(start, end) else { return };
            let speeds = body.speed() + other.map_or(0.0, Tracked::speed) + tick.gravity * tick.seconds;
            let range = PUSHED_DETOUR * (end - start).norm() + speeds * tick.seconds + 2.0 * tick.longest_push;
            if !has_way(start, end, radius, range, |from, to| obstacle.crossing(from, to).is_none()) {
                faults.push(tick.fault(body, other, FaultKind::PassedThrough { at: to_f32(at) }));
            }
        };
        if start != end && (!history.overlap.was_in_level || is_fired_in_the_open(tick, body)) {
            judge_line(start, tick.level_for(body), None);
        }
        for (other_index, other) in overlap::obstacles(tick, index).filter(|(_, other)| other.arrival == Arrival::Moved)
        {
            // This is the move as the other body sees it. A slower passage shows as an overlap.
            let start = other.carry(start);
            let is_crushed = |history: &History| history.crush.is_crushed || history.crush.was_crushed;
            if (end - start).norm() > radius
                && !(is_crushed(history) || is_crushed(&histories[other_index]))
                && body.before.guarded.depth_in(&other.before.guarded) <= overlap::tolerance(body, other)
            {
                judge_line(start, &other.now.guarded, Some(other));
            }
        }
    }

    for event in tick.frame.events.iter().filter(|event| event.kind == EventKind::Hit) {
        let shot = event.other.as_deref().and_then(|name| tick.earlier.named(name));
        if let Some((victim, shot)) = tick.bodies.named(&event.who).zip(shot)
            && victim.arrival == Arrival::Moved
            && ![&victim.before, &victim.now].into_iter().any(|state| can_hit(tick, shot, victim, state))
        {
            faults.push(tick.fault(victim, Some(shot), FaultKind::HitThroughWall));
        }
    }
}

/// Whether `body` is a shot whose centre began outside the level, however far a wall was inside its radius.
fn is_fired_in_the_open(tick: &Tick, body: &Tracked) -> bool {
    tick.bodies.named(shooter_of(body.name())).is_some_and(|shooter| {
        shooter.role == Role::Walker && shooter.plan.walker().is_some_and(|walker| !walker.stands_on_a_point())
    })
}

/// Whether a critter, from where the last frame had it, has a way to the `victim` in this `state`.
fn can_hit(tick: &Tick, shot: &Tracked, victim: &Tracked, state: &State) -> bool {
    let Shape::Capsule { start, end, radius } = state.shape else { return true };
    let (muzzle, calibre) = shot.now.shape.core();
    let is_platform = |body: &&Tracked| body.role == Role::Platform && !body.before.is_gone() && !body.now.is_gone();
    // One who is crushed may fire from inside a platform.
    let is_outside = |platform: &&Tracked| platform.before.shape.crossing(muzzle, muzzle).is_none();
    let platforms = || tick.bodies.list.iter().filter(is_platform).filter(is_outside);
    let is_open = |from: Vector, to: Vector| {
        let blocks = |state: &State| state.shape.crossing(from, to).is_some();
        tick.level.crossing(from, to).is_none() && !platforms().any(|wall| blocks(&wall.before) && blocks(&wall.now))
    };
    // A part of the victim that sticks out of the wall can be hit.
    let mut walls = platforms().map(|platform| &platform.now.shape).chain([tick.level]);
    let flight = PUSHED_DETOUR * (shot.speed() + tick.gravity * tick.seconds) * tick.seconds + 2.0 * tick.longest_push;
    let range = flight + victim.travel() + calibre + 2.0 * radius + (end - start).norm();
    let target = nearest_on_segment(start, end, muzzle);
    is_open(muzzle, target)
        || walls.any(|wall| state.shape.depth_in(wall) > victim.touch())
        || has_way(muzzle, target, calibre, range.max((target - muzzle).norm()), is_open)
}

/// Whether a ball of this `radius` may have gone from `start` to `end` by a way that is no longer than `range`.
fn has_way(start: Vector, end: Vector, radius: f64, range: f64, is_open: impl Fn(Vector, Vector) -> bool) -> bool {
    let cell = radius.max(range / CELLS);
    find_way(start, end, cell, is_open, |place| (place - start).norm() + (end - place).norm() <= range + 2.0 * cell)
}
