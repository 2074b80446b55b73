//! The path of one foot through a cycle. On the ground it moves back at one speed, so that it does not skate.

use std::f64::consts::PI;

use parry3d::glamx::{DQuat, DVec3};

use super::ease;
use super::pose::turn;
use crate::sketch::v;

/// How much of the ground's speed a foot has as it leaves the ground, and as it comes down.
const FOLLOW_THROUGH: f64 = 0.35;

#[derive(Clone, Copy)]
pub struct Step {
    /// How far the body goes in one cycle, in metres.
    pub stride: f64,
    /// The fraction of the cycle for which the foot is on the ground.
    pub duty: f64,
    /// How high it swings, in metres.
    pub lift: f64,
    /// How far the toe is up as it lands, and the heel as it leaves, in degrees.
    pub roll: [f64; 2],
    /// How far the toe is before the ankle, and the heel behind it, in metres.
    pub sole: [f64; 2],
}

impl Step {
    /// The place and the turn of an ankle that is at `rest` in mid-stance. The foot lands at phase 0.
    pub fn ankle(&self, rest: DVec3, phase: f64) -> (DVec3, DQuat) {
        let phase = phase.rem_euclid(1.0);
        let (place, pitch) = if phase <= self.duty {
            self.stance(rest, phase / self.duty)
        } else {
            self.swing(rest, (phase - self.duty) / (1.0 - self.duty))
        };
        (place, turn(pitch, 0.0, 0.0))
    }

    /// It rolls over its heel, lies flat, and rolls over its toe.
    fn stance(&self, rest: DVec3, t: f64) -> (DVec3, f64) {
        let pitch = self.roll[0] * (1.0 - ease(0.0, 0.2, t)) - self.roll[1] * ease(0.55, 1.3, t) / ease(0.55, 1.3, 1.0);
        let to_pivot = v(0.0, -rest.y, if pitch > 0.0 { self.sole[1] } else { -self.sole[0] });
        let flat = rest + DVec3::Z * self.stride * self.duty * (t - 0.5);
        (flat + to_pivot - turn(pitch, 0.0, 0.0) * to_pivot, pitch)
    }

    fn swing(&self, rest: DVec3, t: f64) -> (DVec3, f64) {
        let [(from, leaving), (to, landing)] = [1.0, 0.0].map(|t| self.stance(rest, t));
        let backward = FOLLOW_THROUGH * self.stride * (1.0 - self.duty) * t * (1.0 - t) * (1.0 - 2.0 * t);
        let height = self.lift * (PI * t.powf(0.75)).sin();
        let flick = -self.roll[1] * 0.5 * (PI * t.sqrt()).sin();
        let pitch = leaving + (landing - leaving) * ease(0.2, 1.0, t) + flick;
        (from.lerp(to, ease(0.0, 1.0, t)) + v(0.0, height, backward), pitch)
    }
}
