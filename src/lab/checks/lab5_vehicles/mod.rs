//! Lab 5, Vehicles: its checks.

mod all_functions;
mod bus;
mod doors;
mod entry;
pub mod functions;
mod seats;
mod taken;

pub use functions::Functions;

use super::checks;
use crate::lab::Lab;
use crate::level::ControllerKind;

pub(super) const LAB: Lab = Lab {
    number: 5,
    title: "Vehicles",
    task: crate::lab::Task::Functions,
    module: "seating",
    source_file: "src/sim/seating.rs",
    imports_from: "sim",
    shims: Some(functions::shims::PATH),
    controller: ControllerKind::Rapier,
    // The placeholders are the problem: everybody is the driver, and sits in the middle.
    unwritten: |_| {},
    hints: include_str!("../../../../labs/lab5/hints.toml"),
    checks: checks! {
        "doors",    Some("role_from_eyes"),  10, doors::doors,        "Each door of a parked bus has its role";
        "askew",    Some("role_from_eyes"),  15, doors::askew,        "The doors turn and tilt with the bus";
        "overlap",  Some("role_from_eyes"),   5, doors::overlap,      "Where doors overlap, the lowest role wins";
        "refusals", Some("try_to_enter"),    15, entry::refusals,     "You get in, unless there is a reason not to";
        "reasons",  Some("try_to_enter"),    10, entry::reasons,      "Of two reasons, you are told the first";
        "taken",    Some("taken_roles"),     15, taken::taken,        "Only its own passengers fill a bus";
        "corner",   Some("place_passenger"), 10, seats::corner,       "You keep your seat round a corner";
        "hill",     Some("place_passenger"), 10, seats::hill,         "Your feet and eyes tilt with the bus";
        "outing",   None,                    10, all_functions::play, "Eight get in, a ninth does not, and off you go";
    },
};
