//! Other walkers on a deck, mounts, and shots.

use super::platforms::{LANDING, RATES, displacement_on_deck, slip, slip_of};
use super::{NEAR, PACE, air, crushes, faults, pace, short};
use crate::check::course::variation::Tweak::{Hz, Pace, Turn};
use crate::check::course::{Measure, Station};
use crate::sim::EventKind;

pub const ALL: &[Station] = &[
    Station {
        name: "head-stack",
        runs: RATES,
        rule: |run| vec![slip(run.entry(1)), slip_of("other", run.entry(1)), crushes(run, 0), faults(run)],
    },
    Station {
        name: "fast-deck",
        runs: RATES,
        rule: |run| {
            let miss = Measure::length("miss", displacement_on_deck(run.entry(1)).length(), LANDING);
            vec![slip_of("other", run.whole()), slip(run.entry(2)), miss, faults(run)]
        },
    },
    Station {
        name: "deck-exit",
        runs: RATES,
        rule: |run| {
            // The two radii, and the 0.1 m that a rider leaves.
            let apart = run.whole().end().distance(run.whole().end_of("horse"));
            vec![
                Measure::length("gap", apart - 1.0, NEAR),
                air(run.entry(1)),
                slip_of("horse", run.whole()),
                faults(run),
            ]
        },
    },
    Station {
        name: "lift-crouch",
        runs: RATES,
        rule: |run| {
            let [under, out] = [0, 2].map(|entry| {
                let walk = run.entry(entry);
                Measure::fraction("pace", displacement_on_deck(walk).z, walk.wished().z, PACE)
            });
            vec![crushes(run, 0), slip(run.entry(1)), under, out, faults(run)]
        },
    },
    Station {
        name: "lift-sill",
        runs: RATES,
        rule: |run| {
            // The lift ends 4 m below the floor. On the floor's edge, a ball is up to 0.1 m lower than on top of it.
            let end = run.whole().end().y;
            let from_the_floor = (end.abs() - 0.1).max(0.0);
            vec![Measure::length("height", from_the_floor.min((end + 4.0).abs()), NEAR), crushes(run, 0), faults(run)]
        },
    },
    Station {
        name: "stair-exit",
        runs: &[&[], &[Turn(20.0)], &[Turn(40.0)], &[Hz(30), Turn(-30.0)], &[Hz(240), Pace(0.5)]],
        rule: |run| {
            let refusals = Measure::count("refusals", run.count_events(EventKind::ExitRefused));
            vec![refusals, air(run.entry(1)), short(run.whole(), 1.5), faults(run)]
        },
    },
    Station { name: "rider-roof", runs: RATES, rule: |run| vec![pace(run.entry(1), PACE), faults(run)] },
    Station {
        name: "wall-shot",
        runs: RATES,
        rule: |run| {
            let shots = Measure::count("events", run.count_events(EventKind::Fired).abs_diff(1));
            vec![Measure::count("hits", run.count_events(EventKind::Hit)), shots, short(run.whole(), 0.6), faults(run)]
        },
    },
];
