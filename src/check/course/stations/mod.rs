//! Every station and its rule. To add one, write its scene in `scenes/course` and an entry in one of these tables.
//!
//! Scenes are walked toward -Z. A rule gets its expected values from the scene's measurements and the character's
//! settings, and always measures something that a character which never moves gets wrong.

mod air;
mod company;
mod extremes;
mod moves;
mod platforms;
mod slopes;
mod squeezes;
mod steps;
mod walls;

use super::run::{Run, Span};
use super::{Measure, Station};
use crate::sim::EventKind;

pub const ALL: [&[Station]; 9] = [
    walls::ALL,
    steps::ALL,
    slopes::ALL,
    air::ALL,
    platforms::ALL,
    squeezes::ALL,
    company::ALL,
    moves::ALL,
    extremes::ALL,
];

/// A position is right to within this, in metres. It leaves room for a controller that keeps a skin of 1 cm around itself.
const NEAR: f64 = 0.03;

/// What should be still may move by this much, in metres: too little to see.
const STILL: f64 = 0.002;

/// The fraction by which a speed or a distance may be off.
const PACE: f64 = 0.02;

/// How far the feet end from the height `expected`.
fn height(span: Span, expected: f64) -> Measure {
    Measure::length("height", span.end().y - expected, NEAR).at(span.last_frame())
}

/// How much the feet move up and down.
fn bob(span: Span) -> Measure {
    span.growing(|span| Measure::length("bob", span.spread().y, STILL))
}

/// How far the feet move when they should not.
fn shake(span: Span) -> Measure {
    span.growing(|span| Measure::length("shake", span.path(), STILL))
}

/// The fraction of the wished forward distance that is lost or gained.
fn pace(span: Span, limit: f64) -> Measure {
    let first_off = span.first_move(|moved, wished| (moved.z / wished.z - 1.0).abs() > limit);
    Measure::fraction("pace", span.displacement().z, span.wished().z, limit).at(first_off)
}

/// How far the feet stop before they are `distance` forward of the origin. Going farther costs nothing.
fn short(span: Span, distance: f64) -> Measure {
    Measure::length("short", (distance + span.min().z).max(0.0), NEAR).at(span.last_frame())
}

/// How far the number of `crushed` events, of all bodies together, is from `expected`.
fn crushes(run: &Run, expected: usize) -> Measure {
    Measure::count("events", run.count_events(EventKind::Crushed).abs_diff(expected))
}

/// The number of faults that the scene referee finds, in any body.
fn faults(run: &Run) -> Measure {
    Measure::count("faults", run.scene_faults)
}

/// The number of ticks on which the character is not grounded.
fn air(span: Span) -> Measure {
    span.growing(|span| Measure::count("air", span.ticks_in_the_air()))
}
