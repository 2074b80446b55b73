//! Lab 3, Platforms: its checks.

mod all_functions;
mod deck;
mod facing;
pub mod functions;
mod order;
mod references;
mod riding;

pub use functions::Functions;
use parry3d::math::Vec3;

use super::checks;
use crate::lab::{Code, Lab};
use crate::level::ControllerKind;

pub(super) const LAB: Lab = Lab {
    number: 3,
    title: "Platforms",
    task: crate::lab::Task::Functions,
    module: "carry",
    source_file: "src/controller/carry.rs",
    imports_from: "controller",
    shims: Some(functions::shims::PATH),
    controller: ControllerKind::Rapier,
    unwritten,
    hints: include_str!("../../../../labs/lab3/hints.toml"),
    checks: checks! {
        "consent",   Some("takes_reference"),  10, references::consent, "You are carried only if both sides agree";
        "events",    Some("reference_events"), 15, references::events,  "A reference is told at its start and its end";
        "ferry",     Some("carried_by"),       10, riding::ferry,       "A ferry and a lift take you along";
        "turntable", Some("carried_by"),       20, riding::turntable,   "You keep your place on a turntable";
        "facing",    Some("turned_by"),        15, facing::facing,      "You turn as the turntable does";
        "order",     Some("moving_order"),     20, order::order,        "Nothing in a stack lags behind";
        "voyage",    None,                     10, all_functions::play, "You board, ride and leave a loaded deck";
    },
};

fn unwritten(code: &mut Code) {
    code.carry.takes_reference = |_, _| false;
    code.carry.carried_by = |_, _, _| Vec3::ZERO;
}
