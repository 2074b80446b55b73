//! Lab 4, Mounts: its checks.

pub mod functions;

pub use functions::Functions;

use super::{Code, Lab, checks};
use crate::level::ControllerKind;

pub(super) const LAB: Lab = Lab {
    number: 4,
    title: "Mounts",
    module: "saddle",
    parent: "sim",
    controller: ControllerKind::Rapier,
    unwritten,
    hints: include_str!("../../../labs/lab4/hints.toml"),
    checks: checks! {},
};

fn unwritten(code: &mut Code) {
    code.saddle.pass_control = |_, mount| mount;
    code.saddle.groups = |holders| (0..holders.len()).collect();
}
