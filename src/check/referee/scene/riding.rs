//! What sits in a seat or a hand keeps its place there, and so does what stands idle on a deck.

use super::SceneFault;
use super::plan::Plan;
use super::support::RAY_GAP;
use super::surroundings::Surroundings;
use super::tick::Tick;
use super::tracked::{Arrival, Report, Role, Tracked};
use crate::check::referee::body::TOUCH;
use crate::check::referee::geometry::{UP, Vector, horizontal, to_f64};
use crate::check::referee::{FaultKind, spacing_at};
use crate::level::{ControllerKind, PLAYER};
use crate::sim::{Mode, TickRate};

/// A neighbour whose velocity is within this of the deck's goes along with the deck, in m/s.
const SAME_VELOCITY: f64 = 0.01;

/// A body that moves less than this on its deck has come to rest, in m/s.
const AT_REST: f64 = 0.001;

#[derive(Clone, Copy, Default)]
pub struct History {
    /// Whether it stood idle and still on a deck during the last tick.
    was_at_rest: bool,
}

pub fn judge(tick: &Tick, histories: &mut [super::History], faults: &mut Vec<SceneFault>) {
    for (index, body) in tick.all() {
        let was_at_rest = std::mem::take(&mut histories[index].riding.was_at_rest);
        if let Some(holder) = body.holder {
            faults.extend(judge_seat(tick, body, tick.body(holder)));
        } else if let Some(deck) = deck_under(tick, body)
            && !(histories[index].crush.is_crushed || histories[index].crush.was_crushed)
            && tick.group(index).all(|(_, member)| is_idle(tick, member))
        {
            let slip = tick.body(deck).carry(foot(body, false)) - foot(body, true);
            let character = body.plan.walker().map(|walker| &walker.character);
            // Two controllers call themselves grounded before they have come all the way down.
            let settles = character.is_some_and(|character| match character.controller {
                ControllerKind::Rapier | ControllerKind::Custom => true,
                ControllerKind::Ray => (0.0..=RAY_GAP).contains(&slip.y),
                ControllerKind::Sweep => false,
            });
            let distance = if settles { horizontal(slip).norm() } else { slip.norm() };
            let coasts = tick.body(deck).plan.surface().grip < 1.0
                || character.is_some_and(|character| character.acceleration.is_some() || character.mass.is_some());
            // A knock shows only from the tick after it.
            let is_critter_near = |other: &Tracked| {
                other.role.is_critter()
                    && other.swept.loosened(other.speed() * tick.seconds + TOUCH).intersects(&body.swept)
            };
            let may_be_knocked = character.is_some_and(|character| character.mass.is_some())
                && tick.earlier.list.iter().chain(&tick.bodies.list).any(is_critter_near);
            histories[index].riding.was_at_rest =
                distance <= AT_REST * tick.seconds + spacing_at(body.now.report.position) && !may_be_knocked;
            if distance > body.touch() && (was_at_rest || !coasts) && !may_be_pushed(tick, histories, index, deck) {
                faults.push(tick.fault(body, Some(tick.body(deck)), FaultKind::Slipped { distance }));
            }
        }
    }
}

fn judge_seat(tick: &Tick, body: &Tracked, holder: &Tracked) -> Option<SceneFault> {
    let place = match (&*body.plan, &*holder.plan, body.now.report.seat) {
        (Plan::Item(item), ..) => item.offset,
        (_, Plan::Walker(mount, _), Some(slot)) => *mount.character.slots.get(slot)?,
        (_, Plan::Vehicle(vehicle), Some(role)) => vehicle.seats.get(role)?.feet,
        _ => return None,
    };
    let distance = (holder.now.pose.to_world(to_f64(place)) - body.now.pose.position).norm();
    let has_left = distance > TOUCH + 2.0 * spacing_at(body.now.report.position);
    has_left.then(|| tick.fault(body, Some(holder), FaultKind::Unseated { distance }))
}

/// The index of the deck that has carried a walker or an item all through the tick.
fn deck_under(tick: &Tick, body: &Tracked) -> Option<usize> {
    let (before, now) = (&body.before.report, &body.now.report);
    let is_walking = |report: &Report| report.grounded && matches!(report.mode, Some(Mode::Ground | Mode::Crushed));
    let stands = body.role == Role::Item || (body.role == Role::Walker && is_walking(before) && is_walking(now));
    let deck = tick.bodies.index_of(now.on.as_ref().filter(|_| stands && before.on == now.on)?)?;
    let is_on_top = || body.before.guarded.depth_in(&tick.body(deck).before.shape) <= body.touch();
    let is_conveyed = body.plan.is_on_sweep() && tick.body(deck).plan.surface().conveyor != [0.0; 2];
    (body.arrival.max(tick.body(deck).arrival) == Arrival::Moved && !is_conveyed && is_on_top()).then_some(deck)
}

/// The point that keeps its place when a deck tilts: the centre of a capsule's lower ball, or the ray controller's feet.
fn foot(body: &Tracked, is_now: bool) -> Vector {
    let state = if is_now { &body.now } else { &body.before };
    if body.plan.walker().is_some_and(|walker| walker.stands_on_a_point()) {
        state.pose.position
    } else {
        state.shape.core().0
    }
}

/// Whether a body is known to have been told to stay where it is.
fn is_idle(tick: &Tick, body: &Tracked) -> bool {
    match &*body.plan {
        Plan::Walker(_, Some(script)) => {
            let hz = tick.seconds.recip().round();
            // After a change of the tick rate, the referee has lost its place in the script.
            let has_one_rate = (tick.frame.time * hz - tick.frame.tick as f64).abs() < 0.5;
            TickRate::new(hz as u32).is_ok_and(|rate| has_one_rate && script.is_idle(tick.frame.tick, rate))
        }
        Plan::Walker(_, None) => {
            **body.name() == *PLAYER
                && tick.command.walk.length() == 0.0
                && !tick.command.jump
                && tick.command.knock.is_none()
                && tick.command.rise == 0.0
        }
        _ => true,
    }
}

/// Whether anything near a body moves against its `deck`. Others who walk on that deck push nobody.
fn may_be_pushed(tick: &Tick, histories: &[super::History], root: usize, deck: usize) -> bool {
    let Surroundings { cluster, obstacles, .. } = Surroundings::of(tick, histories, root);
    let goes_along = |&index: &usize| {
        let other = tick.body(tick.body(index).root);
        let (start, is_aboard) = (other.before.pose.position, other.before.report.on == tick.body(root).now.report.on);
        let drift = (tick.body(deck).carry(start) - start) / tick.seconds - to_f64(other.before.report.velocity);
        let was_inside = !histories[index].overlap.inside.is_empty();
        // Walkers stay upright on a deck that tilts, so two whose feet are at different heights close in on each other.
        let rise = UP * (foot(other, false) - foot(tick.body(root), false)).y;
        let sway = tick.body(deck).carry(start + rise) - tick.body(deck).carry(start) - rise;
        let keeps_its_distance = sway.norm() <= TOUCH;
        other.arrival != Arrival::Put
            && !was_inside
            && keeps_its_distance
            && (is_aboard || horizontal(drift).norm() <= SAME_VELOCITY)
    };
    obstacles.iter().any(|&obstacle| obstacle != Some(deck)) || !cluster.iter().all(goes_along)
}
