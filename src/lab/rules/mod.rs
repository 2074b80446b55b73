//! Lab 6, Critters: its checks.

pub mod functions;

pub use functions::Functions;

use super::{Code, Lab, checks};
use crate::level::ControllerKind;

pub(super) const LAB: Lab = Lab {
    number: 6,
    title: "Critters",
    module: "rules",
    parent: "sim::critters",
    controller: ControllerKind::Rapier,
    unwritten,
    hints: include_str!("../../../labs/lab6/hints.toml"),
    checks: checks! {},
};

fn unwritten(code: &mut Code) {
    let _ = code;
}
