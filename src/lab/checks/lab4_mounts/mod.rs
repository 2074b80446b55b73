//! Lab 4, Mounts: its checks.

mod all_functions;
mod control;
mod dismount;
pub mod functions;
mod groups;
mod scene;
mod shots;
mod slot;

pub use functions::Functions;

use super::checks;
use crate::lab::{Code, Lab};
use crate::level::ControllerKind;

pub(super) const LAB: Lab = Lab {
    number: 4,
    title: "Mounts",
    task: crate::lab::Task::Functions,
    module: "saddle",
    source_file: "src/sim/saddle.rs",
    imports_from: "sim",
    shims: Some(functions::shims::PATH),
    controller: ControllerKind::Rapier,
    unwritten,
    hints: include_str!("../../../../labs/lab4/hints.toml"),
    checks: checks! {
        "slot",     Some("place_in_slot"),   10, slot::slot,          "You keep your slot when the horse turns";
        "rider",    Some("groups"),          10, groups::rider,       "A mare blocks your horse, and you do not";
        "sword",    Some("groups"),          15, groups::sword,       "Nor does the sword in your hand";
        "reins",    Some("pass_control"),    10, control::reins,      "The horse moves as its rider says";
        "trigger",  Some("pass_control"),    10, control::trigger,    "The horse fires only when it is told to";
        "own-shot", Some("spared_by_shot"),   5, shots::own_shot,     "Your shot spares you and your horse";
        "arrows",   Some("spared_by_shot"),  10, shots::arrows,       "Arrows still hit a rider";
        "nearest",  Some("spot_to_get_off"),  5, dismount::nearest,   "You get off at the nearest spot";
        "hazards",  Some("spot_to_get_off"), 15, dismount::hazards,   "But not through a wall or over a cliff";
        "hunt",     None,                    10, all_functions::play, "You mount, ride, fire and get off";
    },
};

fn unwritten(code: &mut Code) {
    code.saddle.place_in_slot = |feet, _, slot| feet + slot;
    // Only the character, body 0, blocks its own horse. A squire who did would push that horse away at the start.
    code.saddle.groups =
        |holders| (0..holders.len()).map(|body| holders[body].filter(|_| body != 0).unwrap_or(body)).collect();
    code.saddle.pass_control = |_, mount| mount;
    code.saddle.spared_by_shot = |_, _| Vec::new();
    code.saddle.spot_to_get_off = |_, spots| spots.first().map(|ahead| ahead.feet);
}
