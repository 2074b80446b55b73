//! Lab 2, Slide: its checks.
//!
//! The sweep controller needs all five functions at once. So only the last check runs that controller, and the others
//! move a `ScriptedCharacter`.

mod all_functions;
mod approach;
mod creases;
pub mod functions;
mod planes;
mod resting;
mod scene;
mod scripted;
mod slopes;
mod steps;

pub use functions::Functions;

use super::checks;
use crate::lab::Lab;
use crate::level::ControllerKind;

pub(super) const LAB: Lab = Lab {
    number: 2,
    title: "Slide",
    task: crate::lab::Task::Functions,
    module: "slide",
    source_file: "src/controller/slide.rs",
    imports_from: "controller::sweep",
    shims: Some(functions::shims::PATH),
    controller: ControllerKind::Sweep,
    // The default placeholders already show each problem.
    unwritten: |_| {},
    hints: include_str!("../../../../labs/lab2/hints.toml"),
    checks: checks! {
        "wall",       Some("clip_to_plane"),  10, planes::wall,          "You slide along a wall";
        "steep-face", Some("clip_to_plane"),  10, planes::face,          "You slide down a steep face";
        "corner",     Some("clip_to_crease"), 10, creases::corner,       "You come to rest in a corner";
        "chute",      Some("clip_to_crease"), 10, creases::chute,        "You slide down the crease of a chute";
        "corridor",   Some("clip_to_crease"),  5, creases::corridor,     "Only parallel walls have no crease";
        "slopes",     Some("is_walkable"),    10, slopes::slopes,        "You climb gentle slopes, and no others";
        "resting",    Some("resting_height"), 15, resting::resting,      "You rest on a slope, and not in it";
        "steps",      Some("can_step"),       10, steps::on_flat_ground, "A step has a limit, up and down";
        "ramp-steps", Some("can_step"),       10, steps::on_ramp,        "A step on a ramp is judged by its own height";
        "course",     None,                   10, all_functions::play,   "The sweep controller finishes a course";
    },
};

/// A point or a height that is asked for directly may be this far off, in metres: far above rounding.
const EXACT: f32 = 0.001;

/// How many random cases the fixed questions of a check have.
const FIXED_CASES: usize = 32;
