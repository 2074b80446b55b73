//! Lab 5, Vehicles: its checks.

pub mod functions;

pub use functions::Functions;

use super::{Code, Lab, checks};
use crate::level::ControllerKind;

pub(super) const LAB: Lab = Lab {
    number: 5,
    title: "Vehicles",
    module: "seating",
    parent: "sim",
    controller: ControllerKind::Rapier,
    unwritten,
    hints: include_str!("../../../labs/lab5/hints.toml"),
    checks: checks! {},
};

fn unwritten(code: &mut Code) {
    let _ = code;
}
