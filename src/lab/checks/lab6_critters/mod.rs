//! Lab 6, Critters: its checks.

mod all_functions;
mod basket;
mod bouncing;
mod bullet;
mod collision;
pub mod functions;
mod handling;
mod homing;
mod scene;

pub use functions::Functions;
use parry3d::math::Vec3;

use super::checks;
use crate::lab::{Code, Lab};
use crate::level::ControllerKind;
use crate::sim::critters::Effect;

pub(super) const LAB: Lab = Lab {
    number: 6,
    title: "Critters",
    task: crate::lab::Task::Functions,
    module: "rules",
    source_file: "src/sim/critters/rules.rs",
    imports_from: "sim::critters",
    shims: Some(functions::shims::PATH),
    controller: ControllerKind::Rapier,
    unwritten,
    hints: include_str!("../../../../labs/lab6/hints.toml"),
    checks: checks! {
        "once",     Some("handles"),  10, handling::once,      "A contact between equals is handled once";
        "priority", Some("handles"),  10, handling::priority,  "The higher priority handles a contact";
        "wall",     Some("bounce"),   15, bouncing::wall,      "A ball glances off a wall";
        "masses",   Some("bounce"),   20, bouncing::masses,    "Two balls bounce by their masses";
        "basket",   Some("swallows"), 10, basket::basket,      "A basket swallows what is wholly inside it";
        "bullet",   Some("strike"),   10, bullet::bullet,      "A bullet hurts its target, and nothing else";
        "homing",   Some("home"),     10, homing::homing,      "A homing bullet curves onto its target";
        "behind",   Some("home"),      5, homing::behind,      "It copes with a target in line, and with zeros";
        "game",     None,             10, all_functions::play, "A pot and a homing shot score four points";
    },
};

fn unwritten(code: &mut Code) {
    code.rules.handles = |_, _, _, _| false;
    // A ball sticks to a wall. With no impulse at all, it would meet that wall hundreds of times in every tick.
    code.rules.bounce = |velocity, _, inverse_mass, other_inverse_mass, _| {
        if other_inverse_mass == 0.0 && inverse_mass > 0.0 { -velocity / inverse_mass } else { Vec3::ZERO }
    };
    code.rules.strike = |_| Effect::NONE;
}
