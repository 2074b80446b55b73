//! Nobody stands on nothing, and nothing hangs in the air.

use super::SceneFault;
use super::plan::Plan;
use super::shape::{Shape, Touch};
use super::tick::Tick;
use super::tracked::{Arrival, Role, Tracked};
use crate::check::referee::FaultKind;
use crate::check::referee::body::CharacterShape;
use crate::check::referee::geometry::{UP, Vector, horizontal, to_turn};
use crate::level::ControllerKind;
use crate::sim::Mode;

/// A contact may be this far above the equator of a capsule's lower ball and still hold it, as the Y of its normal.
const EQUATOR: f64 = -0.02;

/// The ray controller stands on what is this close to its feet, in metres.
pub const RAY_GAP: f64 = 0.01;

/// Two steep contacts whose horizontal directions have a cosine under this may be a wedge.
const SAME_SIDE: f64 = 0.99;

/// A contact is toward the edge that a walker is on if their horizontal directions have a cosine above this: 60°.
const BEHIND: f64 = 0.5;

/// A body hangs if it stays within `HANG_SPACE` for as long as it takes to fall `HANG_DROP`, both in metres.
const HANG_SPACE: f64 = 0.002;
const HANG_DROP: f64 = 1.0;

#[derive(Clone, Copy, Default)]
pub struct History {
    /// What was wrong with the ground that the frame before claimed. What it stood on may have moved after it did.
    false_ground: Option<FaultKind>,
    /// Where it has hung, and for how many seconds.
    rest: (Vector, f64),
    /// Whether it has ever moved. A scene may leave an item in mid-air.
    has_moved: bool,
}

pub fn judge(tick: &Tick, histories: &mut [super::History], faults: &mut Vec<SceneFault>) {
    for (index, body) in tick.all().filter(|&(index, body)| body.root == index && body.role.is_loose()) {
        let super::History { crush, support: history, .. } = &mut histories[index];
        let walker = body.plan.walker().filter(|_| body.now.report.grounded && !crush.is_crushed);
        let fault = walker.and_then(|walker| judge_ground(tick, body, walker));
        if let Some((before, now)) = std::mem::replace(&mut history.false_ground, fault).zip(fault)
            && !is_climbing(before, now)
        {
            faults.push(tick.fault(body, None, now));
        }

        history.has_moved |= body.arrival == Arrival::Moved && body.now.pose != body.before.pose;
        history.rest.1 += tick.seconds;
        let falls = match &*body.plan {
            Plan::Walker(walker, _) => {
                !walker.stands_on_a_point() && !matches!(body.now.report.mode, Some(Mode::Ladder | Mode::Swim))
            }
            Plan::Critter { falls, .. } => *falls,
            _ => body.role != Role::Item || history.has_moved,
        };
        let is_at_rest = (body.now.pose.position - history.rest.0).norm() <= HANG_SPACE;
        let (seconds, is_in_the_air) = (history.rest.1, falls && !body.now.report.grounded && !crush.is_crushed);
        let is_due = seconds >= (2.0 * HANG_DROP / tick.gravity).sqrt();
        // A ball whose hops keep time with the ticks is at one height in every frame.
        let has_bounced =
            body.role == Role::Ball && body.before.report.velocity.y < 0.0 && body.now.report.velocity.y > 0.0;
        let hangs = is_at_rest && !has_bounced && is_in_the_air && !is_held_up(tick, index);
        if hangs && is_due {
            faults.push(tick.fault(body, None, FaultKind::Hung { seconds }));
        }
        if !hangs || is_due {
            history.rest = (body.now.pose.position, 0.0);
        }
    }
}

/// Whether a walker is on its way up over an edge. That is a step even with a gap at its foot, as from a ferry to a quay.
fn is_climbing(before: FaultKind, now: FaultKind) -> bool {
    let slope = |kind| if let FaultKind::FalselyGrounded { slope } = kind { slope } else { None };
    slope(before).zip(slope(now)).is_some_and(|(before, now)| now < before)
}

/// Whether anything touches a part of the group.
fn is_held_up(tick: &Tick, root: usize) -> bool {
    let mut parts = tick.group(root).map(|(_, part)| part).filter(|part| part.role.is_loose());
    parts.any(|part| !touches(tick, part, &part.now.shape, part.touch()).is_empty())
}

fn judge_ground(tick: &Tick, body: &Tracked, walker: &CharacterShape) -> Option<FaultKind> {
    let nothing = Some(FaultKind::FalselyGrounded { slope: None });
    if walker.stands_on_a_point() {
        let feet = Shape::ball(body.now.pose.position, 0.0);
        return nothing.filter(|_| touches(tick, body, &feet, RAY_GAP + body.touch()).is_empty());
    }
    // From here on, normals are in the walker's local frame.
    let basis = to_turn(body.now.report.basis);
    let touches = |tick, body, shape: &Shape, reach| -> Vec<Touch> {
        let local = |touch: Touch| Touch { normal: basis.inverse_transform_vector(&touch.normal), ..touch };
        touches(tick, body, shape, reach).into_iter().map(local).collect()
    };
    // A mount and its riders are one shape, which may come to rest on a rider.
    let parts = tick.group(body.root).map(|(_, part)| part).filter(|part| part.role.is_loose());
    let below: Vec<Touch> = parts.flat_map(|part| touches(tick, body, &part.now.shape, body.touch())).collect();
    let Some(flattest) =
        below.iter().max_by(|a, b| a.normal.y.total_cmp(&b.normal.y)).filter(|touch| touch.normal.y >= EQUATOR)
    else {
        return nothing;
    };
    // Rapier's controller does not claim that its ground is walkable.
    if flattest.normal.y >= walker.perhaps_walkable || walker.character.controller != ControllerKind::Sweep {
        return None;
    }

    // A steep contact is ground only in a wedge, or as the edge of a step that has more ground at its foot.
    let outward = horizontal(flattest.normal).normalize();
    let is_wedged = below.iter().any(|touch| touch.normal.dot(&outward) < SAME_SIDE * horizontal(touch.normal).norm());
    let beside = body.now.shape.core().0 + basis * outward * walker.radius;
    let probe = Shape::Capsule { start: beside - basis * UP * walker.step_height, end: beside, radius: walker.radius };
    let is_below = |touch: &Touch| touch.normal.y > -EQUATOR;
    // Near the rim of a box, the probe's one touch is with its side. The top of the probe still finds that rim, but also
    // the edge itself, which is steep and behind it.
    let is_rim = |touch: &Touch| {
        let is_behind = touch.normal.dot(&outward) > BEHIND * horizontal(touch.normal).norm();
        touch.normal.y >= walker.surely_walkable || (is_below(touch) && !is_behind)
    };
    let has_foot = || {
        touches(tick, body, &probe, walker.radius).iter().any(is_below)
            || touches(tick, body, &Shape::ball(beside, walker.radius), walker.radius).iter().any(is_rim)
    };
    let slope = Some(flattest.normal.y.acos().to_degrees());
    // A body that it stands on may have moved after it did.
    let is_shifting = |(_, other): (usize, &Tracked)| {
        other.role != Role::Platform && (other.displacement() - body.displacement()).norm() > body.touch()
    };
    (!is_wedged && !has_foot() && !tick.near(body, body.touch()).any(is_shifting))
        .then_some(FaultKind::FalselyGrounded { slope })
}

/// All that is within `reach` of a `shape` at the place of `body`. Platforms move first in a tick, but any other
/// body may have been nearer when this one moved.
fn touches(tick: &Tick, body: &Tracked, shape: &Shape, reach: f64) -> Vec<Touch> {
    let mut touches = shape.touches(tick.level, reach);
    let region = shape.bounds().loosened(reach + tick.longest_push);
    for (_, other) in tick.within(region, body) {
        let lag = if other.role == Role::Platform { 0.0 } else { other.travel() + tick.longest_push };
        touches.extend(shape.touches(&other.now.shape, reach + lag));
    }
    touches
}
