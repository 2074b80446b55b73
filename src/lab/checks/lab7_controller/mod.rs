//! Lab 7, Your own controller: its checks. Each is a station of the obstacle course, and has that station's name.
//!
//! No answer is the expected one. A check asks only what the station's rule and the referee ask of any controller.

pub mod functions;
mod judge;
mod runs;

pub use functions::Functions;
#[cfg(feature = "cli")]
pub use runs::path_of_sweep;

use crate::lab::{Check, Lab, Task};
use crate::level::ControllerKind;

const FALL: &str = "1 fall and land";
const SLIDE: &str = "2 slide";
const CORNERS: &str = "3 corners";
const SLOPES: &str = "4 slopes";
const JUMP: &str = "5 jump";
const STEPS: &str = "6 steps";
const PLATFORM: &str = "7 a platform";

pub(super) const LAB: Lab = Lab {
    number: 7,
    title: "Your own controller",
    task: Task::Controller { extras: EXTRAS },
    module: "controller",
    source_file: "src/controller/custom/controller.rs",
    imports_from: "controller::custom",
    shims: Some(functions::shims::PATH),
    controller: ControllerKind::Custom,
    // The placeholder does nothing at all.
    unwritten: |_| {},
    hints: include_str!("../../../../labs/lab7/hints.toml"),
    checks: &[
        graded("long-fall", FALL, 5, "You fall on time, and land on a thin floor"),
        graded("flat-floor", FALL, 5, "You walk evenly over a floor"),
        graded("floor-seams", FALL, 5, "You stay grounded from tile to tile"),
        graded("thin-wall", SLIDE, 5, "A thin wall stops you at any speed"),
        graded("wall-slide", SLIDE, 5, "You slide along a wall"),
        graded("wall-seams", SLIDE, 5, "You slide along panels without a snag"),
        graded("corners", CORNERS, 10, "You come to rest in any corner"),
        graded("in-wall", CORNERS, 5, "You come out of a wall that you start in"),
        graded("slope-limit", SLOPES, 5, "You climb gentle slopes, and no others"),
        graded("slope-rest", SLOPES, 5, "You stand still on a slope"),
        graded("slope-slide", SLOPES, 5, "You slide off a steep face"),
        graded("downhill", SLOPES, 5, "You run downhill without hopping"),
        graded("jump-height", JUMP, 3, "A jump is equally high at any tick rate"),
        graded("head-bump", JUMP, 2, "A ceiling ends a jump"),
        graded("late-jump", JUMP, 3, "A jump just after an edge counts"),
        graded("early-jump", JUMP, 2, "A jump just before landing counts"),
        graded("stairs-up", STEPS, 5, "You walk up stairs"),
        graded("stairs-down", STEPS, 5, "You keep to the stairs going down"),
        graded("step-limit", STEPS, 5, "You climb low steps, and no others"),
        graded("lift", PLATFORM, 4, "You keep your feet on a lift"),
        graded("shuttle", PLATFORM, 3, "You ride a shuttle, and walk on it"),
        graded("turntable", PLATFORM, 3, "You keep your place on a turntable"),
    ],
};

/// The other stations that need no more than one capsule that walks and jumps, with the easier ones first.
const EXTRAS: &[Check] = &[
    extra("wall-end", "You slide round the end of a wall"),
    extra("in-box", "You come out of a box that you start in"),
    extra("pushing-wall", "A wall shoves you along"),
    extra("step-sizes", "The step limit holds for a child and a giant"),
    extra("ledge-edge", "An edge throws you no higher"),
    extra("tiled-slope", "The edges in a steep slope are no steps"),
    extra("far-stairs", "You climb stairs far from the origin"),
    extra("pocket", "You find the way out of a pocket"),
    extra("bowl", "You never stall in a bowl"),
    extra("low-ceiling", "A step with no headroom is a wall"),
    extra("kerb-creep", "You creep up a kerb"),
    extra("platform-jump", "You land where you took off on a deck"),
    extra("uphill-jump", "You jump while running uphill"),
    extra("pit", "You rest and jump in a steep pit"),
    extra("cliff", "You do not hang from an edge"),
    extra("doorway", "You take a sill under a lintel"),
    extra("far-creep", "You creep far from the origin"),
    extra("low-sheet", "You step over a sheet that has no top"),
    extra("steep-stairs", "You climb steep, open stairs"),
    extra("spiral-stairs", "You climb spiral stairs"),
    extra("box-risers", "You take a step that leans"),
    extra("risers", "You take leaning and bevelled steps"),
    extra("moving-step", "You take a step whose tread moves"),
    extra("rubble", "The referee finds no fault in rubble"),
];

const fn graded(id: &'static str, stage: &'static str, points: u32, title: &'static str) -> Check {
    Check { id, title, function: Some("tick"), stage: Some(stage), points, play: judge::play }
}

const fn extra(id: &'static str, title: &'static str) -> Check {
    graded(id, "beyond", 0, title)
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn the_handout_says_how_the_other_controllers_do_beyond_full_marks() {
        let [sweep, rapier] = [ControllerKind::Sweep, ControllerKind::Rapier].map(|controller| {
            EXTRAS.iter().filter(|it| runs::station(it.id).score(controller).unwrap().passed).count()
        });
        let claim = format!("Our sweep controller passes all {sweep}, and Rapier's passes {rapier}.");
        assert!(sweep == EXTRAS.len() && include_str!("../../../../labs/lab7/lab7.md").contains(&claim), "{claim}");
    }

    #[test]
    fn the_stations_that_earn_points_have_runs_and_hints_of_their_own() {
        assert!(LAB.checks.iter().all(|check| runs::is_graded(check.id) && !LAB.hints_for(check.id).is_empty()));
        assert!(!EXTRAS.iter().any(|check| runs::is_graded(check.id)));
    }
}
