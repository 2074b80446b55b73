//! Lab 2, Slide: its checks.
//!
//! The sweep controller needs all five functions at once. So only the last check runs it, and the others move a puppet.

mod approach;
mod course;
mod creases;
pub mod functions;
mod planes;
mod puppet;
mod resting;
mod site;
mod slopes;
mod steps;
#[cfg(all(test, feature = "cli"))]
mod tests;
#[cfg(all(test, feature = "cli"))]
mod yard;

pub use functions::Functions;

use super::{Lab, checks};
use crate::level::ControllerKind;

pub(super) const LAB: Lab = Lab {
    number: 2,
    title: "Slide",
    module: "slide",
    parent: "controller",
    controller: ControllerKind::Sweep,
    // The makeshifts show each problem as they are.
    unwritten: |_| {},
    hints: include_str!("../../../labs/lab2/hints.toml"),
    checks: checks! {
        "wall",       Some("clip_to_plane"),  10, planes::wall,      "You slide along a wall";
        "steep-face", Some("clip_to_plane"),  10, planes::face,      "You slide down a steep face";
        "corner",     Some("clip_to_crease"), 10, creases::corner,   "You come to rest in a corner";
        "chute",      Some("clip_to_crease"), 10, creases::chute,    "You slide down the crease of a chute";
        "corridor",   Some("clip_to_crease"),  5, creases::corridor, "Only parallel walls have no crease";
        "slopes",     Some("is_walkable"),    10, slopes::slopes,    "You climb gentle slopes, and no others";
        "resting",    Some("resting_height"), 15, resting::resting,  "You rest on a slope, and not in it";
        "steps",      Some("can_step"),       10, steps::on_level,   "A step has a limit, up and down";
        "ramp-steps", Some("can_step"),       10, steps::on_ramp,    "A step on a ramp is judged by its own height";
        "course",     None,                   10, course::course,    "The sweep controller finishes a course";
    },
};

/// A point or a height that is asked for directly may be this far off, in metres: far above rounding.
const EXACT: f32 = 0.001;
