//! The other ways of moving: abilities, surfaces and volumes.

use super::air::apex;
use super::{NEAR, PACE, STILL, air, bob, faults, height, short};
use crate::check::course::run::{Run, Span};
use crate::check::course::variation::Tweak::{self, Hz, Lane, Pace, Size, Turn};
use crate::check::course::{Measure, Station};
use crate::sim::EventKind;

const RATES: &[&[Tweak]] = &[&[], &[Hz(30)], &[Hz(240)]];

const RATES_AND_SIZES: &[&[Tweak]] = &[&[], &[Hz(30)], &[Hz(240)], &[Size(0.15, 1.0)], &[Size(0.5, 2.4)]];

const THREE_LANES: &[&[Tweak]] =
    &[&[], &[Hz(30)], &[Hz(240)], &[Lane(1)], &[Lane(1), Hz(30)], &[Lane(2)], &[Lane(2), Hz(30)]];

/// Steering changes the velocity once a tick, so at 30 Hz a slide is short by up to this fraction.
const SLIDE: f64 = 0.04;

pub const ALL: &[Station] = &[
    // The top comes during the last entry, whose jump must do nothing.
    Station { name: "air-jump", runs: RATES, rule: |run| vec![apex(run, run.entry(3), run.entry(2).start().y)] },
    Station {
        name: "dash",
        runs: THREE_LANES,
        rule: |run| {
            let full = f64::from(run.character().dash_speed * run.character().dash_time);
            let length = run.by_lane([full, full, 2.0 - run.radius()]);
            let miss = Measure::length("miss", run.whole().end().z + length, NEAR);
            vec![miss, height(run.whole(), run.by_lane([0.0, 0.3, 0.0]))]
        },
    },
    Station { name: "knock", runs: RATES, rule: |run| vec![slide(run, run.entry(1), 10.0, 1.0), air(run.entry(1))] },
    Station {
        name: "ladder",
        runs: &[&[], &[Hz(30)], &[Hz(240)], &[Size(0.15, 1.0)], &[Size(0.5, 2.4)], &[Turn(10.0)]],
        rule: |run| vec![height(run.whole(), 4.0), short(run.whole(), 2.5), modes(run, 2)],
    },
    Station {
        name: "ladder-down",
        runs: RATES_AND_SIZES,
        rule: |run| vec![height(run.whole(), 0.0), bob(run.entry(2)), modes(run, 2)],
    },
    Station {
        name: "deck-ladder",
        runs: RATES,
        rule: |run| {
            let on_cabin = run.whole().end() - run.whole().end_of("cabin");
            let drift = Measure::length("drift", on_cabin.x, NEAR);
            vec![Measure::length("height", on_cabin.y - 1.5, NEAR), drift, modes(run, 2), faults(run)]
        },
    },
    Station {
        name: "beach",
        runs: RATES_AND_SIZES,
        rule: |run| {
            // The waist is wet and the eyes are dry, with the surface between 0.5 and 0.9 of the way up.
            let tall = f64::from(run.character().height);
            let depth = Measure::length("depth", -0.2 - run.entry(3).end().y - 0.7 * tall, 0.2 * tall);
            vec![depth, bob(run.entry(3)), short(run.whole(), 22.0), height(run.whole(), 0.0), modes(run, 2)]
        },
    },
    Station {
        name: "mantle",
        runs: THREE_LANES,
        rule: |run| vec![height(run.whole(), run.by_lane([2.2, 0.0, 0.0])), short(run.whole(), 1.0 - run.radius())],
    },
    Station {
        name: "wall-jump",
        runs: RATES,
        rule: |run| {
            let (slide, jump) = (run.entry(1), run.entry(2));
            let push = Measure::fraction("push", jump.displacement().z, 4.0 * 0.8, PACE);
            vec![Measure::fraction("slide", slide.displacement().y, -2.0, PACE), apex(run, jump, jump.start().y), push]
        },
    },
    Station { name: "ice", runs: RATES, rule: |run| vec![slide(run, run.entry(2), 4.0, 0.1)] },
    Station {
        name: "conveyor",
        runs: RATES,
        rule: |run| {
            let ride = Measure::fraction("pace", run.entry(1).displacement().z, -2.0 * 2.0, PACE);
            let jump = Measure::fraction("jump", run.entry(3).displacement().z, -2.0 * 1.5, PACE);
            vec![ride, Measure::length("drift", run.entry(2).displacement().z, STILL), jump]
        },
    },
    Station {
        name: "one-way",
        runs: &[&[], &[Hz(30)], &[Hz(240)], &[Lane(1)], &[Size(0.5, 2.4)]],
        rule: |run| {
            let miss = Measure::length("miss", run.entry(1).miss(), NEAR);
            vec![height(run.whole(), run.by_lane([1.0, 0.0])), miss, apex(run, run.entry(2), 0.0)]
        },
    },
    Station {
        name: "trigger",
        runs: &[&[], &[Hz(240)], &[Pace(0.1)], &[Pace(20.0), Hz(30)]],
        rule: |run| {
            let wrong = [EventKind::Entered, EventKind::Left].map(|kind| run.count_events(kind).abs_diff(1));
            vec![Measure::count("events", wrong.iter().sum())]
        },
    },
    Station {
        name: "planet",
        runs: RATES_AND_SIZES,
        rule: |run| {
            let lap = run.entry(1);
            let miss = Measure::length("lap", lap.displacement().length(), PACE * lap.wished().length());
            vec![Measure::length("short", (4.0 + lap.min().y).max(0.0), NEAR), miss, air(lap)]
        },
    },
    Station {
        name: "z-up",
        runs: RATES_AND_SIZES,
        rule: |run| {
            let (walk, jump) = (run.entry(1), run.entry(2));
            let top = f64::from(run.character().jump_speed).powi(2) / (2.0 * run.gravity());
            vec![
                Measure::length("height", walk.end().z - 0.3, NEAR),
                Measure::fraction("pace", walk.displacement().y, walk.wished().length(), PACE),
                Measure::length("apex", jump.spread().z - top, NEAR),
            ]
        },
    },
];

/// How far a slide from `speed` to rest is from `v² / 2a`, on ground with this `grip`.
fn slide(run: &Run, span: Span, speed: f64, grip: f64) -> Measure {
    let braking = grip * f64::from(run.character().acceleration.unwrap_or_default());
    Measure::fraction("slide", -span.displacement().z, speed * speed / (2.0 * braking), SLIDE)
}

/// How far the number of changes of mode is from `expected`.
fn modes(run: &Run, expected: usize) -> Measure {
    let changes = run.frames.windows(2).filter(|pair| pair[0].mode != pair[1].mode).count();
    Measure::count("modes", changes.abs_diff(expected))
}
