//! Jumping and falling.

use parry3d::glamx::DVec3;

use super::{NEAR, PACE, height, short};
use crate::check::course::run::{Run, Span};
use crate::check::course::variation::Tweak::{Ahead, Hz, Pace};
use crate::check::course::{Measure, Station};
use crate::sim::Frame;

/// A jump up a slope must take the feet this far from it, in metres: enough to see, and to clear a kerb.
const CLEAR_OF_A_SLOPE: f64 = 0.3;

/// How far the ceiling is above the head, in metres.
const HEADROOM: f64 = 0.5;

/// The fraction by which the time of a short flight may be off: about two slow ticks.
const SHORT_FLIGHT: f64 = 0.2;

pub const ALL: &[Station] = &[
    Station {
        name: "jump-height",
        runs: &[&[], &[Hz(30)], &[Hz(240)]],
        rule: |run| {
            let jump = run.entry(1);
            let floats = |frame: &&Frame| frame.grounded && f64::from(frame.feet.y) > 2.0 * NEAR;
            let float = jump.growing(|span| Measure::count("float", span.frames.iter().filter(floats).count()));
            vec![apex(run, jump, jump.start().y), float]
        },
    },
    Station {
        name: "head-bump",
        runs: &[&[], &[Hz(30)], &[Hz(240)]],
        rule: |run| {
            let (jump, speed, gravity) = (run.entry(1), f64::from(run.character().jump_speed), run.gravity());
            let up = (speed - (speed * speed - 2.0 * gravity * HEADROOM).sqrt()) / gravity;
            let down = (2.0 * HEADROOM / gravity).sqrt();
            let flight = jump.ticks_in_the_air() as f64 / f64::from(run.variation.rate.hz());
            let top = jump.first_move(|moved, _| moved.y <= 0.0);
            vec![
                Measure::length("apex", jump.max().y - HEADROOM, NEAR).at(top),
                Measure::fraction("time", flight, up + down, SHORT_FLIGHT).at(top),
            ]
        },
    },
    Station { name: "late-jump", runs: &[&[]], rule: |run| vec![apex(run, run.entry(2), run.entry(2).start().y)] },
    Station {
        name: "early-jump",
        runs: &[&[]],
        // The bounce must start from the floor, and the script's last entry starts after the landing.
        rule: |run| vec![apex(run, run.entry(2), run.whole().end().y), height(run.whole(), 0.0)],
    },
    Station {
        name: "uphill-jump",
        runs: &[&[], &[Hz(30)], &[Hz(240)], &[Pace(0.5)]],
        rule: |run| {
            let (jump, gradient) = (run.entry(1), 35_f64.to_radians().tan());
            let over_slope = |feet: DVec3| feet.y + feet.z * gradient;
            let highest = jump.frames.iter().map(|frame| over_slope(frame.feet.as_dvec3())).fold(f64::MIN, f64::max);
            let missing = (CLEAR_OF_A_SLOPE - highest + over_slope(jump.start())).max(0.0);
            vec![Measure::length("short", missing, NEAR).at(&jump.frames[1])]
        },
    },
    Station {
        name: "ledge-edge",
        runs: &[&[], &[Hz(30)], &[Hz(240)], &[Ahead(0.5)], &[Ahead(0.5), Hz(30)], &[Ahead(1.5)], &[Ahead(1.5), Hz(30)]],
        rule: |run| {
            // A ball lands on an edge that is up to this far above its lowest point, and then walks up onto it.
            let roll = run.radius() * (1.0 - f64::from(run.character().max_slope).to_radians().cos());
            let highest = f64::from(run.character().jump_speed).powi(2) / (2.0 * run.gravity()) + roll;
            vec![Measure::length("climb", (run.whole().max().y - highest).max(0.0), NEAR), short(run.whole(), 4.5)]
        },
    },
    Station {
        name: "long-fall",
        runs: &[&[]],
        rule: |run| {
            let landing = run.frames.iter().find(|frame| frame.grounded);
            let free_fall = (2.0 * run.spawn().y / run.gravity()).sqrt();
            let time = Measure::fraction("time", landing.map_or(0.0, |frame| frame.time), free_fall, PACE);
            vec![height(run.whole(), 0.0), time.at(landing.unwrap_or(run.whole().last_frame()))]
        },
    },
];

/// How far the top of a jump from the height `floor` is from `v² / 2g` above it.
pub fn apex(run: &Run, jump: Span, floor: f64) -> Measure {
    let expected = f64::from(run.character().jump_speed).powi(2) / (2.0 * run.gravity());
    let top = jump.first_move(|moved, _| moved.y < 0.0);
    Measure::length("apex", jump.max().y - floor - expected, NEAR).at(top)
}
