//! Jumping and falling.

use super::{NEAR, PACE, height};
use crate::check::course::run::{Run, Span};
use crate::check::course::variation::Tweak::Hz;
use crate::check::course::{Measure, Station};

pub const ALL: &[Station] = &[
    Station {
        name: "jump-height",
        runs: &[&[], &[Hz(30)], &[Hz(240)]],
        rule: |run| {
            let jump = run.entry(1);
            let grounded_in_air =
                jump.frames.iter().filter(|frame| frame.grounded && f64::from(frame.feet.y) > 2.0 * NEAR);
            vec![apex(run, jump, jump.start().y), Measure::count("float", grounded_in_air.count())]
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
        name: "long-fall",
        runs: &[&[]],
        rule: |run| {
            let landing = run.frames.iter().find(|frame| frame.grounded).map_or(0.0, |frame| frame.time);
            let free_fall = (2.0 * run.spawn().y / run.gravity()).sqrt();
            vec![height(run.whole(), 0.0), Measure::fraction("time", landing, free_fall, PACE)]
        },
    },
];

/// How far the top of a jump from the height `floor` is from `v² / 2g` above it.
pub fn apex(run: &Run, jump: Span, floor: f64) -> Measure {
    let expected = f64::from(run.character().jump_speed).powi(2) / (2.0 * run.gravity());
    Measure::length("apex", jump.max().y - floor - expected, NEAR)
}
