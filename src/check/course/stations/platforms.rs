//! Ground and walls that move. Each scene has one platform, named `deck`.

use parry3d::glamx::DVec3;
use parry3d::math::Vec3;

use super::{NEAR, PACE, STILL, air, crushes, pace, shake};
use crate::check::course::run::Span;
use crate::check::course::variation::Tweak::{self, Hz};
use crate::check::course::{Measure, Station};
use crate::sim::Frame;

pub const RATES: &[&[Tweak]] = &[&[], &[Hz(30)], &[Hz(240)]];

/// Half the thickness of the pushing wall, in metres.
const HALF_WALL: f64 = 0.2;

/// Landing this far from the take-off is not noticed, in metres: about one slow tick of the deck's travel.
pub const LANDING: f64 = 0.15;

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
        rule: |run| vec![shake(run.entry(0)), crushes(run, 1), pace(run.entry(1), PACE)],
    },
];

/// Where the feet are, in the platform's own frame.
fn on_deck(frame: &Frame) -> DVec3 {
    in_frame_of_deck(frame, frame.feet)
}

fn in_frame_of_deck(frame: &Frame, point: Vec3) -> DVec3 {
    frame.body("deck").map_or(DVec3::NAN, |deck| (deck.rotation.inverse() * (point - deck.position)).as_dvec3())
}

pub fn displacement_on_deck(span: Span) -> DVec3 {
    on_deck(&span.frames[span.frames.len() - 1]) - on_deck(&span.frames[0])
}

/// How far the feet stray from their place on the platform.
pub fn slip(span: Span) -> Measure {
    straying(span, on_deck)
}

/// The same for another body.
pub fn slip_of(name: &str, span: Span) -> Measure {
    straying(span, |frame| in_frame_of_deck(frame, frame.body(name).map_or(Vec3::NAN, |body| body.position)))
}

fn straying(span: Span, place: impl Fn(&Frame) -> DVec3) -> Measure {
    span.growing(|span| {
        let strays = span.frames.iter().map(|frame| place(frame).distance(place(&span.frames[0])));
        Measure::length("slip", strays.max_by(f64::total_cmp).unwrap_or(f64::NAN), STILL)
    })
}
