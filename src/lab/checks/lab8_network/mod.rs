//! Lab 8, The network: its checks. Each plays a real host and its clients, on a line in memory.

mod all_functions;
pub mod functions;
mod game;
mod poses;
mod replaying;
mod seats;
mod sending;
mod states;

pub use functions::Functions;

use super::checks;
use crate::lab::{Code, Lab, Task};
use crate::level::ControllerKind;
use crate::net::rules::Between;

pub(super) const LAB: Lab = Lab {
    number: 8,
    title: "The network",
    task: Task::Netcode,
    module: "netcode",
    source_file: "src/net/rules/netcode.rs",
    imports_from: "net::rules",
    shims: Some(functions::shims::PATH),
    controller: ControllerKind::Rapier,
    unwritten,
    hints: include_str!("../../../../labs/lab8/hints.toml"),
    checks: checks! {
        "lost",     Some("inputs_to_send"),   10, sending::lost,       "A lost packet loses no jump";
        "thrift",   Some("inputs_to_send"),    5, sending::thrift,     "What the host has is not sent again";
        "replay",   Some("inputs_to_replay"), 15, replaying::replay,   "After a correction you are back in the present";
        "calm",     Some("inputs_to_replay"),  5, replaying::calm,     "A right prediction is left alone";
        "between",  Some("states_around"),    15, states::between,     "Another player moves evenly between states";
        "ends",     Some("states_around"),     5, states::ends,        "When states stop coming, the picture holds";
        "blend",    Some("interpolate"),      10, poses::blend,        "Another player walks and turns smoothly";
        "ferry",    Some("interpolate"),      10, poses::ferry,        "Cargo keeps its place on a turning ferry";
        "nearest",  Some("settle_seat"),       5, seats::nearest,      "Of two who press at once, the nearer rides";
        "earliest", Some("settle_seat"),      10, seats::earliest,     "An earlier press wins, however far away";
        "game",     None,                     10, all_functions::play, "Two play together on a bad line";
    },
};

fn unwritten(code: &mut Code) {
    code.netcode.inputs_to_send = |inputs, _| Vec::from_iter(inputs.last().copied());
    code.netcode.inputs_to_replay = |_, _, _, _| Some(Vec::new());
    code.netcode.states_around = |ticks, _| Between { from: ticks.len() - 1, to: ticks.len() - 1, fraction: 0.0 };
    code.netcode.settle_seat = |_| None;
}
