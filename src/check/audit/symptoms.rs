//! Detects what matters to a level's author: some of the referee's faults, and the limits of the ray method.

use std::f32::consts::FRAC_PI_3;

use parry3d::math::Vec3;
use parry3d::shape::Capsule;

use super::finding::{Cause, Span, Symptom};
use super::params::BotParams;
use super::query::{CLEARANCE, slope_of};
use super::snags;
use super::world::BotWorld;
use crate::check::{Fault, FaultKind, SceneFault};
use crate::sim::{Command, EventKind, Frame};

/// Sinking and shaking by less than these cannot be seen, in metres.
const VISIBLE_DEPTH: f64 = 0.02;
const VISIBLE_SHAKE: f64 = 0.002;

/// A slope this close to the limit may be taken either way, in degrees.
const SLOPE_TOLERANCE: f32 = 0.5;

/// Collects the symptoms of one task.
#[derive(Default)]
pub struct SymptomDetector {
    pub symptoms: Vec<Symptom>,
    /// Where the referee last saw the bot stuck, with a clear way ahead.
    stuck_at: Option<Vec3>,
    /// The height gained since the ground was last walkable, in metres.
    steep_climb: f32,
}

impl SymptomDetector {
    /// Keeps the worst of each kind.
    pub fn record(&mut self, symptom: Symptom) {
        match self.symptoms.iter_mut().find(|known| known.kind() == symptom.kind()) {
            Some(known) if symptom.is_worse_than(known) => *known = symptom,
            Some(_) => {}
            None => self.symptoms.push(symptom),
        }
    }

    pub fn has_hung(&self) -> bool {
        self.symptoms.iter().any(|symptom| matches!(symptom.cause, Cause::Wedged { .. }))
    }

    /// Whether the bot is still where the referee saw it stuck. A stop of a tick or two is not worth a finding.
    pub fn is_stuck_at(&self, feet: Vec3) -> bool {
        self.stuck_at.is_some_and(|stuck_at| stuck_at.distance(feet) <= CLEARANCE)
    }

    pub fn record_fault(&mut self, fault: &Fault, world: &BotWorld) {
        self.record_kind(fault.kind, fault.feet, None, world);
    }

    pub fn record_scene_fault(&mut self, fault: &SceneFault, world: &BotWorld) {
        self.record_kind(fault.kind, fault.position, fault.other.as_deref(), world);
    }

    fn record_kind(&mut self, fault: FaultKind, at: Vec3, platform: Option<&str>, world: &BotWorld) {
        let platform = platform.map(String::from);
        let cause = match fault {
            FaultKind::PassedThrough { .. } => Cause::PassedThrough { platform },
            FaultKind::Sank { depth } if depth > VISIBLE_DEPTH => Cause::Sank { platform, depth: depth as f32 },
            FaultKind::Jitter { extent, .. } if extent > VISIBLE_SHAKE => {
                let corner = snags::corner(at, world).map(|[a, b]| a.angle_between(-b).to_degrees());
                Cause::Jitter { extent: extent as f32, corner }
            }
            FaultKind::Hung { .. } => {
                Cause::Wedged { slopes: snags::corner(at, world).map(|faces| faces.map(slope_of)) }
            }
            FaultKind::Stuck { turn, .. } if turn <= snags::WIDEST_SLIDE.into() => return self.stuck_at = Some(at),
            _ => return,
        };
        self.record(Symptom { at, cause });
    }

    /// Judges the parts of the body that the ray method leaves unguarded, on a tick that began at `from`.
    pub fn judge_ray(&mut self, from: Vec3, command: &Command, frame: &Frame, world: &BotWorld) {
        let (BotWorld { params, query, .. }, at) = (world, frame.feet);
        let is_refused_ground = |kind| matches!(kind, EventKind::NoGround | EventKind::StepRefused);
        if frame.events.iter().any(|event| is_refused_ground(event.kind))
            && let Some(width) = crack(at, command.walk.normalize_or_zero(), world)
        {
            self.record(Symptom { at, cause: Cause::Crack(width) });
        }
        if at == from {
            return;
        }

        // The rays are horizontal, so that the rise of a step is never taken for a crossing.
        let crossing_at = |y: f32| {
            let (direction, length) = (at - from).with_y(0.0).normalize_and_length();
            (length > 0.0).then(|| query.obstacle(from.with_y(y), direction, length))?
        };
        // The point of an obstacle that is nearest to the waist, straight above or below a place where it was crossed.
        let end_of = |crossed: Vec3| {
            let waist = Capsule::new_y(0.0, 0.0);
            let contacts = query.contacts_of(&waist, crossed.with_y(at.y + params.height / 2.0), params.height / 2.0);
            let in_line = contacts.iter().filter(|near| (near.point - crossed).with_y(0.0).length() <= CLEARANCE);
            let on_its_side = in_line
                .filter(|near| (near.point.y - at.y > params.height / 2.0) == (crossed.y - at.y > params.height / 2.0));
            let end = on_its_side.min_by(|a, b| a.gap.total_cmp(&b.gap)).map_or(crossed, |near| near.point);
            Span(end.with_y(at.y), end)
        };
        let (waist, crown) = (at.y + params.height / 2.0, at.y + params.height - CLEARANCE);
        let overhead = query.obstacle(at.with_y(waist), Vec3::Y, crown - waist);
        if let Some(hit) = overhead.or_else(|| crossing_at(crown.min(crown + from.y - at.y))) {
            self.record(Symptom { at, cause: Cause::Lintel(end_of(hit.point)) });
        }
        let shin = from.y.max(at.y) + params.step_height + CLEARANCE;
        if shin < waist
            && let Some(hit) = [shin, shin.midpoint(waist)].into_iter().find_map(crossing_at)
        {
            self.record(Symptom { at, cause: Cause::Fence(end_of(hit.point)) });
        }

        let slope = query.below(at.with_y(waist), params.height).map_or(0.0, |ground| slope_of(ground.normal));
        self.steep_climb =
            if slope > params.max_slope + SLOPE_TOLERANCE { self.steep_climb + at.y - from.y } else { 0.0 };
        if self.steep_climb > params.step_height.max(params.radius) {
            self.record(Symptom { at, cause: Cause::SteepClimb { slope } });
        }
    }
}

/// The width of the crack ahead, if there is ground within a step of `feet` on all sides, a radius away.
fn crack(feet: Vec3, heading: Vec3, BotWorld { params, query, .. }: &BotWorld) -> Option<Span> {
    /// A crack is measured in steps of this many radii.
    const PITCH: f32 = 0.01;
    let BotParams { radius, step_height, .. } = *params;
    let shin = feet + Vec3::Y * (step_height + CLEARANCE);
    let has_ground = |point: Vec3| query.below(point, 2.0 * step_height).is_some();
    let mut around = (0..6).map(|sixth| shin + heading.rotate_y(sixth as f32 * FRAC_PI_3) * radius);
    if !around.all(|ahead| !query.is_blocked(shin, ahead) && has_ground(ahead)) {
        return None;
    }
    let steps = || (0..=(2.0 / PITCH) as u32).map(|step| step as f32 * PITCH * radius);
    let inside = steps().map(|distance| shin + heading * distance).find(|&point| !has_ground(point))?;
    let reach = |way: Vec3| {
        steps().find(|&distance| has_ground(inside + way * distance)).unwrap_or(2.0 * radius) - PITCH * radius / 2.0
    };
    Some(Span::across(inside.with_y(feet.y), reach)[0])
}
