//! Which ticks matter to a level's designer: some of the referee's faults, and the limits of the ray method.

use std::f32::consts::FRAC_PI_3;

use parry3d::math::Vec3;

use super::feeler::{CLEARANCE, Feeler};
use super::finding::{Kind, Symptom};
use super::gauge::Gauge;
use crate::check::{Fault, FaultKind};
use crate::sim::{Command, EventKind, Frame};

/// Sinking and shaking by less than these cannot be seen, in metres.
const VISIBLE_DEPTH: f64 = 0.02;
const VISIBLE_SHAKE: f64 = 0.002;

/// A player who pushes at a wall expects to slide no more than this far from the wish, in degrees.
const WIDEST_SLIDE: f64 = 45.0;

/// A slope this close to the limit may be taken either way, in degrees.
const SLOPE_DOUBT: f32 = 0.5;

/// What has been seen during one errand.
#[derive(Default)]
pub struct Watch {
    pub symptoms: Vec<Symptom>,
    /// The height gained since the ground was last walkable, in metres.
    steep_climb: f32,
}

impl Watch {
    /// Keeps the worst of each kind.
    pub fn note(&mut self, symptom: Symptom) {
        match self.symptoms.iter_mut().find(|known| known.kind == symptom.kind) {
            Some(known) if known.size < symptom.size => *known = symptom,
            Some(_) => {}
            None => self.symptoms.push(symptom),
        }
    }

    pub fn take_in(&mut self, fault: &Fault, gauge: &Gauge) {
        let (kind, size) = match fault.kind {
            FaultKind::PassedThrough { .. } => (Kind::Through, gauge.height.into()),
            FaultKind::Sank { depth } if depth > VISIBLE_DEPTH => (Kind::Through, depth),
            FaultKind::Jitter { extent, .. } if extent > VISIBLE_SHAKE => (Kind::Jitter, extent),
            FaultKind::Hung { .. } => (Kind::Snag, gauge.height.into()),
            // The ray method stops at every slanted wall and every drop, in any level.
            FaultKind::Stuck { asked, turn, .. } if !gauge.is_ray && turn <= WIDEST_SLIDE => (Kind::Snag, asked),
            _ => return,
        };
        self.note(Symptom { kind, at: fault.feet, size: size as f32, detail: fault.kind.to_string() });
    }

    /// Judges the parts of the body that the ray method leaves unguarded, on a tick that began at `from`.
    pub fn judge_ray(&mut self, from: Vec3, command: &Command, frame: &Frame, feeler: &Feeler, gauge: &Gauge) {
        let at = frame.feet;
        let mut found = |kind, size, detail: &str| self.note(Symptom { kind, at, size, detail: detail.into() });
        let is_refused_ground = |kind| matches!(kind, EventKind::NoGround | EventKind::StepRefused);
        if frame.events.iter().any(|event| is_refused_ground(event.kind)) && goes_on(at, command.walk, feeler, gauge) {
            found(Kind::Snag, gauge.radius, "stopped at a crack that is narrower than the character");
        }
        if at == from {
            return;
        }

        // Level lines, so that the rise of a step is never taken for a crossing.
        let crosses_at = |y: f32| feeler.is_between(from.with_y(y), at.with_y(y));
        let (waist, crown) = (at.y + gauge.height / 2.0, at.y + gauge.height - CLEARANCE);
        if feeler.is_between(at.with_y(waist), at.with_y(crown)) || crosses_at(crown.min(crown + from.y - at.y)) {
            found(Kind::Head, 0.0, "its head went through something above the waist's cylinder");
        }
        let shin = from.y.max(at.y) + gauge.step_height + CLEARANCE;
        if shin < waist && [shin, shin.midpoint(waist)].into_iter().any(crosses_at) {
            found(Kind::Legs, 0.0, "its legs went through something that is too high to step over");
        }

        let slope = feeler.below(at.with_y(waist), gauge.height).map_or(0.0, |ground| ground.slope());
        self.steep_climb = if slope > gauge.max_slope + SLOPE_DOUBT { self.steep_climb + at.y - from.y } else { 0.0 };
        if self.steep_climb > gauge.step_height.max(gauge.radius) {
            let detail = format!("climbed a slope of {slope:.0}°, where the limit is {}°", gauge.max_slope);
            self.note(Symptom { kind: Kind::Steep, at, size: slope, detail });
        }
    }
}

/// Whether there is ground within a step of `feet` on all sides, a radius away, with nothing between.
fn goes_on(feet: Vec3, walk: Vec3, feeler: &Feeler, gauge: &Gauge) -> bool {
    let shin = feet + Vec3::Y * (gauge.step_height + CLEARANCE);
    (0..6).all(|sixth| {
        let ahead = shin + walk.normalize_or_zero().rotate_y(sixth as f32 * FRAC_PI_3) * gauge.radius;
        !feeler.is_between(shin, ahead) && feeler.below(ahead, 2.0 * gauge.step_height).is_some()
    })
}
