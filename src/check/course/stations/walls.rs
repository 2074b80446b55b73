//! Horizontal floors and vertical walls.

use super::{NEAR, PACE, STILL, air, bob, pace, shake, short};
use crate::check::course::run::Span;
use crate::check::course::variation::Tweak::{Hz, Lane, Pace, Turn};
use crate::check::course::{Measure, Station};

/// The fraction of its distance that a character may lose to a doorway's sill.
const SILL_LOSS: f64 = 0.05;

pub const ALL: &[Station] = &[
    Station {
        name: "flat-floor",
        runs: &[&[], &[Hz(30)]],
        rule: |run| vec![bob(run.entry(1)), snag(run.entry(1)), air(run.entry(1))],
    },
    Station {
        name: "floor-seams",
        runs: &[&[]],
        rule: |run| vec![bob(run.entry(1)), pace(run.entry(1), PACE), air(run.entry(1))],
    },
    Station {
        name: "wall-seams",
        runs: &[&[]],
        rule: |run| {
            vec![snag(run.entry(2)), run.entry(2).growing(|span| Measure::length("wobble", span.spread().x, STILL))]
        },
    },
    Station {
        name: "wall-slide",
        // 45°, 5° and 85° from the wall.
        runs: &[&[], &[Turn(40.0)], &[Turn(-40.0)]],
        rule: |run| vec![pace(run.entry(2), PACE), Measure::length("cling", run.entry(3).miss(), NEAR)],
    },
    Station {
        name: "wall-end",
        runs: &[&[], &[Pace(2.5)], &[Hz(20), Pace(5.0)], &[Pace(240.0)]],
        // At worst the whole walk is projected onto the wall, 30° off the wish.
        rule: |run| vec![short(run.whole(), -run.whole().wished().z * 30_f64.to_radians().cos().powi(2))],
    },
    Station {
        name: "corners",
        runs: &[&[], &[Lane(1)], &[Lane(2)], &[Lane(3)]],
        rule: |run| {
            let half_angle = run.by_lane([90.0, 20.0, 60.0, 135.0]).to_radians() / 2.0;
            let from_walls = (5.0 + run.entry(2).end().z) * half_angle.sin();
            vec![shake(run.entry(2)), Measure::length("gap", from_walls - run.radius(), NEAR)]
        },
    },
    Station { name: "doorway", runs: &[&[]], rule: |run| vec![pace(run.entry(1), SILL_LOSS)] },
    Station {
        name: "crawlway",
        runs: &[&[]],
        rule: |run| {
            let from_beam = 2.0 + run.entry(1).end().z - run.radius();
            vec![Measure::length("gap", from_beam, NEAR), pace(run.entry(2), PACE), pace(run.entry(3), PACE)]
        },
    },
];

/// The most that any one tick differs from the wished speed forward.
fn snag(span: Span) -> Measure {
    span.growing(|span| {
        let fractions = span.moves().zip(span.wished_moves()).map(|(moved, wished)| (moved.z / wished.z - 1.0).abs());
        Measure::fraction("snag", 1.0 + fractions.fold(0.0, f64::max), 1.0, PACE)
    })
}
