//! Detects what matters to a level's designer: some of the referee's faults, and the limits of the ray method.

use std::f32::consts::FRAC_PI_3;

use parry3d::math::Vec3;

use super::finding::{Kind, Symptom};
use super::params::BotParams;
use super::query::{CLEARANCE, LevelQuery};
use crate::check::{Fault, FaultKind, SceneFault};
use crate::sim::{Command, EventKind, Frame};

/// Sinking and shaking by less than these cannot be seen, in metres.
const VISIBLE_DEPTH: f64 = 0.02;
const VISIBLE_SHAKE: f64 = 0.002;

/// A player who pushes at a wall expects to slide no more than this far from the wish, in degrees.
const WIDEST_SLIDE: f64 = 45.0;

/// A slope this close to the limit may be taken either way, in degrees.
const SLOPE_TOLERANCE: f32 = 0.5;

/// Collects the symptoms of one task.
#[derive(Default)]
pub struct SymptomDetector {
    pub symptoms: Vec<Symptom>,
    /// The height gained since the ground was last walkable, in metres.
    steep_climb: f32,
}

impl SymptomDetector {
    /// Keeps the worst of each kind.
    pub fn record(&mut self, symptom: Symptom) {
        match self.symptoms.iter_mut().find(|known| known.kind == symptom.kind) {
            Some(known) if known.size < symptom.size => *known = symptom,
            Some(_) => {}
            None => self.symptoms.push(symptom),
        }
    }

    pub fn record_fault(&mut self, fault: &Fault, params: &BotParams) {
        self.record_kind(fault.kind, fault.feet, || fault.kind.to_string(), params);
    }

    pub fn record_scene_fault(&mut self, fault: &SceneFault, params: &BotParams) {
        self.record_kind(fault.kind, fault.position, || fault.what(), params);
    }

    fn record_kind(&mut self, fault: FaultKind, at: Vec3, detail: impl Fn() -> String, params: &BotParams) {
        let (kind, size) = match fault {
            FaultKind::PassedThrough { .. } => (Kind::Through, params.height.into()),
            FaultKind::Sank { depth } if depth > VISIBLE_DEPTH => (Kind::Through, depth),
            FaultKind::Jitter { extent, .. } if extent > VISIBLE_SHAKE => (Kind::Jitter, extent),
            FaultKind::Hung { .. } => (Kind::Snag, params.height.into()),
            // The ray method stops at every slanted wall and every drop, in any level.
            FaultKind::Stuck { asked, turn, .. } if !params.is_ray && turn <= WIDEST_SLIDE => (Kind::Snag, asked),
            _ => return,
        };
        self.record(Symptom { kind, at, size: size as f32, detail: detail() });
    }

    /// Judges the parts of the body that the ray method leaves unguarded, on a tick that began at `from`.
    pub fn judge_ray(&mut self, from: Vec3, command: &Command, frame: &Frame, query: &LevelQuery, params: &BotParams) {
        let at = frame.feet;
        let mut found = |kind, size, detail: &str| self.record(Symptom { kind, at, size, detail: detail.into() });
        let is_refused_ground = |kind| matches!(kind, EventKind::NoGround | EventKind::StepRefused);
        if frame.events.iter().any(|event| is_refused_ground(event.kind))
            && has_ground_around(at, command.walk, query, params)
        {
            found(Kind::Snag, params.radius, "stopped at a crack that is narrower than the character");
        }
        if at == from {
            return;
        }

        // The rays are horizontal, so that the rise of a step is never taken for a crossing.
        let crosses_at = |y: f32| query.is_blocked(from.with_y(y), at.with_y(y));
        let (waist, crown) = (at.y + params.height / 2.0, at.y + params.height - CLEARANCE);
        if query.is_blocked(at.with_y(waist), at.with_y(crown)) || crosses_at(crown.min(crown + from.y - at.y)) {
            found(Kind::Head, 0.0, "its head went through something above the waist's cylinder");
        }
        let shin = from.y.max(at.y) + params.step_height + CLEARANCE;
        if shin < waist && [shin, shin.midpoint(waist)].into_iter().any(crosses_at) {
            found(Kind::Legs, 0.0, "its legs went through something that is too high to step over");
        }

        let slope = query.below(at.with_y(waist), params.height).map_or(0.0, |ground| ground.slope());
        self.steep_climb =
            if slope > params.max_slope + SLOPE_TOLERANCE { self.steep_climb + at.y - from.y } else { 0.0 };
        if self.steep_climb > params.step_height.max(params.radius) {
            let detail = format!("climbed a slope of {slope:.0}°, where the limit is {}°", params.max_slope);
            self.record(Symptom { kind: Kind::Steep, at, size: slope, detail });
        }
    }
}

/// Whether there is ground within a step of `feet` on all sides, a radius away, with nothing between.
fn has_ground_around(feet: Vec3, walk: Vec3, query: &LevelQuery, params: &BotParams) -> bool {
    let shin = feet + Vec3::Y * (params.step_height + CLEARANCE);
    (0..6).all(|sixth| {
        let ahead = shin + walk.normalize_or_zero().rotate_y(sixth as f32 * FRAC_PI_3) * params.radius;
        !query.is_blocked(shin, ahead) && query.below(ahead, 2.0 * params.step_height).is_some()
    })
}
