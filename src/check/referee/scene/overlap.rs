//! Nothing sinks into the fixed world. Nothing sinks into another body, unless it is crushed.

use std::sync::Arc;

use super::SceneFault;
use super::tick::Tick;
use super::tracked::{Arrival, Role, Tracked};
use crate::check::referee::FaultKind;

/// An overlap that gets less by this many metres in a tick is being resolved.
const SHRINKING: f64 = 0.000_1;

/// The overlaps that a body was put into. Each is excused until it has ended.
#[derive(Clone, Default)]
pub struct History {
    pub is_in_level: bool,
    /// Whether that was so in the frame before.
    pub was_in_level: bool,
    pub inside: Vec<Arc<str>>,
}

pub fn judge(tick: &Tick, histories: &mut [super::History], faults: &mut Vec<SceneFault>) {
    for (index, body) in tick.all().filter(|(_, body)| body.role.is_loose()) {
        faults.extend(judge_level(tick, body, &mut histories[index].overlap));
    }
    // Getting out of one overlap may take a body into another.
    let is_escaping = |history: &super::History| history.overlap.was_in_level || !history.overlap.inside.is_empty();
    let escaping: Vec<bool> = histories.iter().map(is_escaping).collect();
    for (index, body) in tick.all().filter(|(_, body)| body.role.is_loose()) {
        let was_inside = std::mem::take(&mut histories[index].overlap.inside);
        for (other_index, other) in obstacles(tick, index) {
            let depth = body.now.guarded.depth_in(&other.now.guarded);
            if depth <= tolerance(body, other) {
                continue;
            }
            let arrival = body.arrival.max(other.arrival);
            if arrival == Arrival::Put || was_inside.contains(other.name()) {
                histories[index].overlap.inside.push(other.name().clone());
                continue;
            }
            let is_crushed = histories[index].crush.is_crushed
                || (other.role.gives_way_to(body.role) && histories[other_index].crush.is_crushed);
            // A platform blinks in whoever is there, and nobody who gets on or off looks out for critters.
            let is_surprised = arrival == Arrival::Appeared && (other.before.is_gone() || body.role.is_critter());
            let is_leaving =
                || arrival == Arrival::Moved && depth < body.before.guarded.depth_in(&other.before.guarded) - SHRINKING;
            if !(is_crushed || is_surprised || escaping[index] || escaping[other_index] || is_leaving()) {
                faults.push(tick.fault(body, Some(other), FaultKind::Sank { depth }));
            }
        }
    }
}

/// The bodies nearby that the one at `index` must stay out of. Of two equals, only the later has the other.
pub fn obstacles<'t>(tick: &'t Tick, index: usize) -> impl Iterator<Item = (usize, &'t Tracked)> {
    let body = tick.body(index);
    tick.near(body, 0.0).filter(move |&(other_index, other)| {
        let passes = other.plan.surface().one_way && tick.passes_one_way(body);
        !passes && body.role.gives_way_to(other.role) && (other_index < index || !other.role.gives_way_to(body.role))
    })
}

/// How far two bodies may overlap, in metres.
pub fn tolerance(body: &Tracked, other: &Tracked) -> f64 {
    if other.role == Role::Walker { body.touch().max(other.touch()) } else { body.touch() }
}

fn judge_level(tick: &Tick, body: &Tracked, history: &mut History) -> Option<SceneFault> {
    history.was_in_level = history.is_in_level;
    let is_unchanged = body.now.pose == body.before.pose && body.now.report.crouched == body.before.report.crouched;
    if is_unchanged && body.arrival == Arrival::Moved {
        return None;
    }
    let depth = body.now.guarded.depth_in(tick.level_for(body));
    let has_sunk = depth > body.touch();
    let centre = body.now.guarded.core().0;
    let is_buried = || tick.boxes.iter().any(|solid| solid.crossing(centre, centre).is_some());
    history.is_in_level = (history.is_in_level || body.arrival == Arrival::Put) && (has_sunk || is_buried());
    (has_sunk && !history.is_in_level).then(|| tick.fault(body, None, FaultKind::Sank { depth }))
}
