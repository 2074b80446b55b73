//! Great speeds, great distances, bad starts and rough ground.

use parry3d::glamx::DVec3;

use super::steps::FLIGHT;
use super::{NEAR, PACE, STILL, bob, height, pace, short};
use crate::check::FaultKind;
use crate::check::course::run::Run;
use crate::check::course::variation::Tweak::{Ahead, Hz, Lane, Pace, Size, Wander};
use crate::check::course::{Measure, Station};

/// In an enclosed place, a character covers at least this fraction of what it is asked to.
const MIN_PROGRESS: f64 = 0.15;

/// A position is right to within this at 99 km, where neighbouring positions are 8 mm apart, in metres.
const FAR_OUT: f64 = 0.01;

pub const ALL: &[Station] = &[
    Station {
        name: "thin-wall",
        runs: &[&[], &[Lane(1)]],
        rule: |run| {
            let depth = (run.radius() - 2.0 - run.whole().min().z).max(0.0);
            vec![Measure::length("depth", depth, STILL), short(run.whole(), 2.0 - 2.0 * run.radius())]
        },
    },
    Station { name: "in-wall", runs: &[&[]], rule: |run| comes_out_at(run, -0.15) },
    Station { name: "in-box", runs: &[&[]], rule: |run| comes_out_at(run, 0.1) },
    Station {
        name: "far-stairs",
        runs: &[&[]],
        rule: |run| {
            let on_top = run.entry(2);
            vec![height(on_top, FLIGHT), bob(on_top), pace(on_top, PACE)]
        },
    },
    Station {
        name: "far-creep",
        runs: &[&[Hz(1000)], &[Ahead(94_000.0)], &[Ahead(94_000.0), Hz(1000), Pace(20.0)]],
        rule: |run| vec![Measure::length("miss", run.entry(1).miss(), FAR_OUT)],
    },
    Station { name: "pocket", runs: &[&[], &[Hz(30)], &[Hz(240)]], rule: |run| vec![short(run.whole(), 4.0)] },
    Station {
        name: "bowl",
        runs: &[&[], &[Hz(20)], &[Wander(1)]],
        rule: |run| {
            let stalls = run.count_faults(|fault| matches!(fault, FaultKind::Stuck { .. } | FaultKind::Hung { .. }));
            vec![Measure::count("stalls", stalls), idle(run)]
        },
    },
    Station {
        name: "rubble",
        runs: &[&[], &[Wander(1)], &[Wander(2), Hz(30)], &[Wander(3), Size(0.15, 1.2)]],
        rule: |run| vec![Measure::count("faults", run.faults.len()), idle(run)],
    },
];

/// The character ends against the face of a box at `z`, on the floor.
fn comes_out_at(run: &Run, z: f64) -> Vec<Measure> {
    vec![Measure::length("gap", run.whole().end().distance(DVec3::Z * (z + run.radius())), NEAR)]
}

/// The fraction of the wished distance that is not covered.
fn idle(run: &Run) -> Measure {
    let wished: f64 = run.whole().wished_moves().map(DVec3::length).sum();
    Measure::fraction("idle", run.whole().path().min(wished), wished, 1.0 - MIN_PROGRESS)
}
