//! Ground and walls that move. Each scene has one platform, named `deck`.

use parry3d::glamx::DVec3;

use super::{NEAR, PACE, STILL, air, pace, shake};
use crate::check::course::run::Span;
use crate::check::course::variation::Tweak::{self, Hz};
use crate::check::course::{Measure, Station};
use crate::sim::{EventKind, Frame};

const RATES: &[&[Tweak]] = &[&[], &[Hz(30)], &[Hz(240)]];

/// Half the thickness of the pushing wall, in metres.
const HALF_WALL: f64 = 0.2;

/// Landing this far from the take-off is not noticed, in metres: about one slow tick of the deck's travel.
const LANDING: f64 = 0.15;

pub const ALL: &[Station] = &[
    Station { name: "lift", runs: RATES, rule: |run| vec![slip(run.entry(1)), air(run.entry(1))] },
    Station {
        name: "shuttle",
        runs: RATES,
        rule: |run| {
            let walk = run.entry(2);
            vec![slip(run.entry(1)), Measure::fraction("pace", displacement_on_deck(walk).z, walk.wished().z, PACE)]
        },
    },
    Station { name: "turntable", runs: RATES, rule: |run| vec![slip(run.entry(1))] },
    Station {
        name: "platform-jump",
        runs: RATES,
        rule: |run| {
            let jump = run.entry(1);
            vec![
                super::air::apex(run, jump, jump.start().y),
                Measure::length("miss", displacement_on_deck(jump).length(), LANDING),
            ]
        },
    },
    Station {
        name: "pushing-wall",
        runs: RATES,
        rule: |run| {
            let gap = -on_deck(&run.entry(1).frames[0]).z - HALF_WALL - run.radius();
            vec![slip(run.entry(1)), Measure::length("gap", gap, NEAR)]
        },
    },
    Station {
        name: "crusher",
        runs: RATES,
        rule: |run| {
            let crushes =
                run.frames.iter().flat_map(|frame| &frame.events).filter(|event| event.kind == EventKind::Crushed);
            vec![shake(run.entry(0)), Measure::count("events", crushes.count().abs_diff(1)), pace(run.entry(1), PACE)]
        },
    },
];

/// Where the feet are, in the platform's own frame.
fn on_deck(frame: &Frame) -> DVec3 {
    frame.body("deck").map_or(DVec3::NAN, |deck| (deck.rotation.inverse() * (frame.feet - deck.position)).as_dvec3())
}

fn displacement_on_deck(span: Span) -> DVec3 {
    on_deck(&span.frames[span.frames.len() - 1]) - on_deck(&span.frames[0])
}

/// How far the feet stray from their place on the platform.
fn slip(span: Span) -> Measure {
    let strays = span.frames.iter().map(|frame| on_deck(frame).distance(on_deck(&span.frames[0])));
    Measure::length("slip", strays.max_by(f64::total_cmp).unwrap_or(f64::NAN), STILL)
}
