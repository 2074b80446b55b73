//! Platforms that push bodies, or leave them no room. The one that does it is named `deck`.

use super::platforms::{RATES, slip};
use super::{NEAR, PACE, crushes, faults};
use crate::check::course::run::Run;
use crate::check::course::{Measure, Station};

/// Half the thickness of a lift, in metres.
const HALF_DECK: f64 = 0.1;

pub const ALL: &[Station] = &[
    Station {
        name: "ball-press",
        runs: RATES,
        rule: |run| vec![depth(0.25 - run.least("ball", |at| at.y)), crushes(run, 1), faults(run)],
    },
    Station {
        name: "car-ram",
        runs: RATES,
        // The car is 2 m wide, and the wall is at Z = -10.
        rule: |run| {
            vec![Measure::length("gap", run.least("car", |at| at.z) + 9.0, 2.0 * NEAR), crushes(run, 1), faults(run)]
        },
    },
    Station {
        name: "crate-lift",
        runs: RATES,
        // The crate is 1 m high, and the roof is at Y = 4.
        rule: |run| {
            vec![
                depth(0.5 - run.least("crate", |at| 4.0 - at.y)),
                ends_on_the_lift(run, "crate", 0.5),
                crushes(run, 1),
                faults(run),
            ]
        },
    },
    Station { name: "horse-lift", runs: RATES, rule: |run| vec![ends_on_the_lift(run, "horse", 0.0), faults(run)] },
    Station {
        name: "blink-in",
        runs: RATES,
        rule: |run| {
            let away = run.entry(1);
            let pace = Measure::fraction("pace", away.displacement().x, away.wished().x, PACE);
            vec![depth(-run.whole().min().y), pace, faults(run)]
        },
    },
    Station { name: "two-in-a-row", runs: RATES, rule: |run| vec![slip(run.entry(1)), crushes(run, 0), faults(run)] },
];

/// How far a body got into the fixed world. Less than nothing is nothing.
fn depth(depth: f64) -> Measure {
    Measure::length("depth", if depth < 0.0 { 0.0 } else { depth }, NEAR)
}

/// How far a body ends from its place on top of the lift. Its position is `above` its lowest point.
fn ends_on_the_lift(run: &Run, name: &str, above: f64) -> Measure {
    let [body, deck] = [name, "deck"].map(|name| run.whole().end_of(name).y);
    Measure::length("height", body - above - deck - HALF_DECK, NEAR)
}
