//! Lab 1, Walk: its checks, and how students' functions take the place of the ray controller's own.

mod all_functions;
mod functions;
mod ground;
mod keys;
mod steps;
mod track;
mod waist;
mod walls;

pub use functions::Functions;

use super::checks;
use crate::lab::Lab;
use crate::level::ControllerKind;

const KEYS: &str = "walk_velocity";
const GROUND: &str = "ground_below";
const STEP: &str = "step_is_allowed";
const WAIST: &str = "waist_cylinder";
const ROLLBACK: &str = "keep_or_roll_back";

pub(super) const LAB: Lab = Lab {
    number: 1,
    title: "Walk",
    task: crate::lab::Task::Functions,
    module: "walk",
    source_file: "src/controller/ray/walk.rs",
    imports_from: "controller::ray",
    shims: None,
    controller: ControllerKind::Ray,
    // The ray controller is given its functions as a `Method`, which has its own answers for unwritten ones.
    unwritten: |_| {},
    hints: include_str!("../../../../labs/lab1/hints.toml"),
    checks: checks! {
        "keys",    Some(KEYS),     10, keys::keys,          "The keys move you at the right speed";
        "camera",  Some(KEYS),     10, keys::camera,        "Forward is where the camera looks";
        "ground",  Some(GROUND),   10, ground::uneven,      "You stand on the ground as it rises and falls";
        "bridge",  Some(GROUND),   10, ground::bridge,      "You go under a beam and over a bridge";
        "edge",    Some(GROUND),    5, ground::edge,        "Far ground counts, and no ground stops you";
        "step-up", Some(STEP),     10, steps::up,           "You climb low steps and refuse high ones";
        "drop",    Some(STEP),     10, steps::down,         "You take small drops and refuse deep ones";
        "waist",   Some(WAIST),    15, waist::waist,        "The cylinder fits the waist of any character";
        "wall",    Some(ROLLBACK), 10, walls::wall,         "A wall stops you";
        "escape",  Some(ROLLBACK),  5, walls::escape,       "You can leave a wall that you start in";
        "course",  None,            5, all_functions::play, "You walk a whole course";
    },
};
