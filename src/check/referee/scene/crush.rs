//! What has no room gets one `crushed` event, and stays where it is until there is room.
//!
//! A walker's mode says whether it is crushed. Any other body counts as crushed from its event, for as long as another
//! body is inside it, or touches it while it lies still. A mount and its riders are crushed together.

use super::surroundings::Surroundings;
use super::tick::Tick;
use super::tracked::{Arrival, Role, Tracked};
use super::{SceneFault, overlap};
use crate::check::referee::FaultKind;
use crate::check::referee::geometry::{Vector, nearest_on_segment};
use crate::sim::EventKind;

/// An overlap under this is rounding, and leaves a body room, in metres.
const ROOM: f64 = 0.000_1;

/// A way out is plain if it is within 57° of the normals of all obstacles. This is the cosine of that angle. A wall
/// that pushes a body up a slope of 24° is at this limit.
const PLAIN_WAY_OUT: f64 = 0.545;

/// The steps of the search for that way.
const ITERATIONS: usize = 64;

#[derive(Clone, Copy, Default)]
pub struct History {
    /// Whether the body's group is crushed, in this frame and in the one before.
    pub is_crushed: bool,
    pub was_crushed: bool,
    /// Whether the body has had its event for this crush.
    is_announced: bool,
    /// Whether the frame before called it crushed although it had room.
    had_room: bool,
}

pub fn judge(tick: &Tick, histories: &mut [super::History], faults: &mut Vec<SceneFault>) {
    for (body, history) in tick.bodies.list.iter().zip(&mut *histories) {
        let last = if body.arrival == Arrival::Moved { history.crush } else { History::default() };
        history.crush = History { was_crushed: last.is_crushed, ..last };
    }
    for (root, body) in tick.all().filter(|&(index, body)| body.root == index && body.role.is_loose()) {
        let has_event = tick
            .frame
            .events
            .iter()
            .filter(|event| event.kind == EventKind::Crushed)
            .any(|event| tick.bodies.named(&event.who).is_some_and(|member| member.root == root));
        if has_event || body.now.says_crushed() || histories[root].crush.was_crushed {
            judge_group(tick, root, has_event, histories, faults);
        }
    }
}

fn judge_group(
    tick: &Tick,
    root: usize,
    has_event: bool,
    histories: &mut [super::History],
    faults: &mut Vec<SceneFault>,
) {
    let (body, last) = (tick.body(root), histories[root].crush);
    let parts: Vec<&Tracked> = tick.group(root).map(|(_, part)| part).filter(|part| part.role.is_loose()).collect();
    let mut neighbours = Vec::new();
    for &part in &parts {
        neighbours.extend(tick.near(part, part.touch()).map(|(index, other)| (part, index, other)));
    }
    let is_inside = |part: &Tracked, other: &Tracked| part.now.shape.depth_in(&other.now.shape) > ROOM;
    let is_touching =
        |part: &Tracked, other: &Tracked| !part.now.shape.touches(&other.now.shape, part.touch()).is_empty();
    let is_pressed = neighbours.iter().any(|&(part, _, other)| is_inside(part, other));
    // The body that has been deep inside this one in both frames. A ball that is freed may take a few ticks to get out.
    let pin = neighbours.iter().find(|&&(part, _, other)| {
        let depths =
            [part.before.guarded.depth_in(&other.before.guarded), part.now.guarded.depth_in(&other.now.guarded)];
        let is_leaving = part.role.is_critter() && depths[1] < part.before.guarded.depth_in(&other.now.guarded) - ROOM;
        last.was_crushed
            && !is_leaving
            && part.role.gives_way_to(other.role)
            && other.arrival == Arrival::Moved
            && depths.into_iter().all(|depth| depth > overlap::tolerance(part, other))
    });
    let pin = pin.map(|&(_, _, other)| other);

    let (moved, says_crushed) = (body.travel(), body.now.says_crushed());
    let has_own_mode = body.role == Role::Walker && parts.len() == 1;
    let lies_still = moved <= body.touch() && neighbours.iter().any(|&(part, _, other)| is_touching(part, other));
    let is_crushed = says_crushed || has_event || (!has_own_mode && last.was_crushed && (is_pressed || lies_still));
    let goes_on = last.was_crushed && is_crushed && (pin.is_some() || (says_crushed && !has_event));
    let is_buried = || parts.iter().any(|part| part.now.shape.depth_in(tick.level) > ROOM);
    let leans_on_the_crushed = || {
        let is_crushed = |index: usize, other: &Tracked| histories[index].crush.is_crushed || other.now.says_crushed();
        neighbours.iter().any(|&(part, index, other)| is_crushed(index, other) && is_touching(part, other))
    };
    let has_room = says_crushed && !is_pressed && !is_buried() && !leans_on_the_crushed();

    if goes_on && moved > body.touch() {
        faults.push(tick.fault(body, pin, FaultKind::MovedWhileCrushed { moved }));
    }
    if goes_on && has_room && last.had_room {
        faults.push(tick.fault(body, None, FaultKind::NotFreed));
    }
    if says_crushed && !last.was_crushed && !has_event && body.arrival == Arrival::Moved {
        faults.push(tick.fault(body, None, FaultKind::CrushMiscounted { events: 0 }));
    }
    if has_event && !last.was_crushed && is_in_the_open(tick, histories, root) {
        faults.push(tick.fault(body, None, FaultKind::FalselyCrushed));
    }
    for (index, member) in tick.group(root) {
        let history = &mut histories[index].crush;
        let own =
            tick.frame.events.iter().filter(|event| event.kind == EventKind::Crushed && event.who == *member.name());
        let (new, old) = (own.count(), usize::from(history.is_announced && goes_on));
        if new + old > 1 {
            faults.push(tick.fault(member, pin, FaultKind::CrushMiscounted { events: new + old }));
        }
        *history = History { is_crushed, is_announced: new + old > 0, had_room: has_room, ..*history };
    }
}

/// Whether the group, and all that it would have to push, could plainly have moved away from every obstacle at once.
fn is_in_the_open(tick: &Tick, histories: &[super::History], root: usize) -> bool {
    let Surroundings { cluster, obstacles, normals } = Surroundings::of(tick, histories, root);
    // What turns up inside a body may crush it anywhere.
    let is_sudden =
        |index: usize| tick.body(index).arrival != Arrival::Moved || !histories[index].overlap.inside.is_empty();
    let is_trapped = |index: usize| {
        let body = tick.body(index);
        let is_inside = |(_, other): (usize, &Tracked)| {
            body.role.gives_way_to(other.role)
                && body.before.shape.depth_in(&other.before.shape) > overlap::tolerance(body, other)
        };
        histories[index].overlap.is_in_level || tick.near(body, 0.0).any(is_inside)
    };
    !cluster.iter().chain(obstacles.iter().flatten()).any(|&index| is_sudden(index))
        && !cluster.iter().any(|&index| is_trapped(index))
        && has_plain_way_out(&normals)
}

/// The best way out points at the point of the normals' convex hull that is nearest to the origin. Gilbert's algorithm
/// finds that.
fn has_plain_way_out(normals: &[Vector]) -> bool {
    let Some(&(mut nearest)) = normals.first() else { return true };
    for _ in 0..ITERATIONS {
        let worst = normals.iter().min_by(|a, b| a.dot(&nearest).total_cmp(&b.dot(&nearest))).unwrap_or(&nearest);
        if worst.dot(&nearest) > PLAIN_WAY_OUT * nearest.norm() {
            return true;
        }
        nearest = nearest_on_segment(nearest, *worst, Vector::zeros());
    }
    false
}
