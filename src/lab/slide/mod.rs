//! Lab 2, Slide: its checks.

pub mod functions;

pub use functions::Functions;

use super::{Code, Lab, checks};
use crate::level::ControllerKind;

pub(super) const LAB: Lab = Lab {
    number: 2,
    title: "Slide",
    module: "slide",
    parent: "controller::sweep",
    controller: ControllerKind::Sweep,
    unwritten,
    hints: include_str!("../../../labs/lab2/hints.toml"),
    checks: checks! {},
};

fn unwritten(code: &mut Code) {
    let _ = code;
}
