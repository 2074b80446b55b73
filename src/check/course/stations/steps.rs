//! Steps, up and down.

use super::{NEAR, PACE, STILL, air, height, pace, short};
use crate::check::course::run::Run;
use crate::check::course::variation::Tweak::{Hz, Lane, Pace, Size, Slant};
use crate::check::course::{Measure, Station};

/// The height of the scenes' twelve stairs, in metres.
pub const FLIGHT: f64 = 12.0 * 0.18;

/// The fraction of its distance that a character may lose to steps.
const CLIMB_LOSS: f64 = 0.2;

pub const ALL: &[Station] = &[
    Station {
        name: "stairs-up",
        runs: &[&[], &[Hz(30)], &[Hz(240)], &[Hz(500)], &[Slant(45.0)], &[Slant(75.0)], &[Hz(240), Slant(75.0)]],
        rule: |run| vec![pace(run.entry(1), CLIMB_LOSS), height(run.whole(), FLIGHT)],
    },
    Station { name: "stairs-down", runs: &[&[]], rule: |run| vec![air(run.entry(1)), height(run.whole(), 0.0)] },
    Station {
        name: "steep-stairs",
        runs: &[&[], &[Hz(30)], &[Hz(240)], &[Pace(0.5)]],
        rule: |run| vec![pace(run.entry(1), PACE), height(run.whole(), 10.0 * 0.3), air(run.entry(1))],
    },
    Station {
        name: "spiral-stairs",
        runs: &[&[], &[Hz(30)], &[Hz(240)], &[Pace(0.5)], &[Pace(2.0)]],
        rule: |run| {
            vec![Measure::length("miss", run.whole().miss(), NEAR), height(run.whole(), 24.0 * 0.19), air(run.whole())]
        },
    },
    Station { name: "kerb-creep", runs: &[&[]], rule: |run| vec![height(run.whole(), 0.3)] },
    Station {
        name: "step-limit",
        runs: &[&[], &[Pace(0.25)], &[Pace(2.5)], &[Lane(1)], &[Lane(1), Pace(0.25)], &[Lane(1), Pace(2.5)]],
        rule: climbs_only_the_lower,
    },
    Station {
        name: "step-sizes",
        runs: &[&[], &[Size(0.8, 3.0)], &[Lane(1)], &[Lane(1), Size(0.8, 3.0)]],
        rule: climbs_only_the_lower,
    },
    Station {
        name: "risers",
        runs: &[
            &[Pace(0.125)],
            &[Pace(1.5)],
            &[Lane(1), Pace(0.125)],
            &[Lane(1), Pace(1.5)],
            &[Lane(2), Pace(0.125)],
            &[Lane(2), Pace(1.5)],
        ],
        rule: up_and_back,
    },
    Station { name: "box-risers", runs: &[&[Pace(0.125)], &[Pace(1.5)]], rule: up_and_back },
    Station {
        name: "moving-step",
        runs: &[&[Pace(0.125)], &[Pace(1.5)]],
        rule: |run| vec![pace(run.entry(1), CLIMB_LOSS), height(run.whole(), 0.3), air(run.entry(1))],
    },
    Station {
        name: "low-sheet",
        runs: &[&[], &[Pace(0.125)], &[Pace(2.5)]],
        rule: |run| vec![pace(run.entry(1), CLIMB_LOSS), height(run.whole(), 0.0)],
    },
    Station {
        name: "low-ceiling",
        runs: &[&[]],
        rule: |run| {
            let along = run.entry(2);
            vec![Measure::length("wobble", along.spread().with_z(0.0).length(), STILL), pace(along, PACE)]
        },
    },
    Station {
        name: "cliff",
        runs: &[&[]],
        rule: |run| {
            // A ball rolls this far down over an edge before the slope under it is too steep.
            let roll = run.radius() * (1.0 - f64::from(run.character().max_slope).to_radians().cos());
            let on_edge = run.frames.iter().filter(|frame| frame.grounded && frame.feet.y > -2.0);
            let hang = on_edge.map(|frame| -f64::from(frame.feet.y)).fold(0.0, f64::max);
            vec![Measure::length("hang", hang, roll + NEAR), height(run.whole(), -3.0)]
        },
    },
];

fn up_and_back(run: &Run) -> Vec<Measure> {
    let (up, back) = (run.entry(1), run.entry(2));
    vec![pace(up, CLIMB_LOSS), pace(back, CLIMB_LOSS), air(up), air(back)]
}

fn climbs_only_the_lower(run: &Run) -> Vec<Measure> {
    let step = run.by_lane([0.34, 0.37]);
    let error = run.whole().end().y - if step <= run.character().step_height.into() { step } else { 0.0 };
    // Skins grow with the radius, and a controller that does not slide stops up to a stride early.
    let limit = NEAR.max(run.radius() / 10.0);
    vec![Measure::length("height", error, limit), short(run.whole(), 2.0 - 2.0 * run.radius())]
}
