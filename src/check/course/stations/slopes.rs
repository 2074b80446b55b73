//! Slopes on both sides of the limit.

use super::air::apex;
use super::{NEAR, PACE, air, height, pace, shake, short};
use crate::check::course::run::Span;
use crate::check::course::variation::Tweak::{Lane, Turn};
use crate::check::course::{Measure, Station};
use crate::sim::Frame;

pub const ALL: &[Station] = &[
    Station {
        name: "slope-limit",
        runs: &[&[], &[Lane(1)]],
        rule: |run| {
            let walk = run.entry(1);
            if run.by_lane([44.0, 46.0]) > run.character().max_slope.into() {
                return vec![climb(walk), short(walk, 1.0 - run.radius())];
            }
            // Projecting the wish onto the slope is a fair way to climb, and keeps cos² of it.
            vec![pace(walk, 44_f64.to_radians().sin().powi(2) + PACE)]
        },
    },
    Station {
        name: "tiled-slope",
        runs: &[&[], &[Turn(60.0)]],
        rule: |run| vec![climb(run.whole()), pace(run.entry(1), PACE)],
    },
    Station {
        name: "slope-rest",
        runs: &[&[], &[Lane(1)], &[Lane(2)]],
        rule: |run| vec![shake(run.entry(3)), short(run.whole(), 2.0)],
    },
    Station { name: "slope-slide", runs: &[&[]], rule: |run| vec![height(run.whole(), 0.0)] },
    Station {
        name: "downhill",
        runs: &[&[]],
        rule: |run| {
            let walk = run.entry(1);
            if run.character().max_slope > 40.0 {
                return vec![air(walk), pace(walk, PACE)];
            }
            let stands_on_the_face = |frame: &&Frame| frame.grounded && (-15.0..-0.5).contains(&frame.feet.y);
            vec![walk.growing(|span| Measure::count("steep", span.frames.iter().filter(stands_on_the_face).count()))]
        },
    },
    Station {
        name: "pit",
        runs: &[&[]],
        rule: |run| {
            let wedged_at = run.radius() * (60_f64.to_radians().cos().recip() - 1.0);
            vec![shake(run.entry(1)), height(run.entry(1), wedged_at), apex(run, run.entry(2), run.entry(2).start().y)]
        },
    },
];

/// How far the feet get above the floor.
fn climb(span: Span) -> Measure {
    span.growing(|span| Measure::length("climb", span.max().y, NEAR))
}
