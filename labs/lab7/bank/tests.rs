//! The checks of lab 7 against whole controllers. `labs/bank/main.rs` says how this is built.

#[path = "right/push-out.rs"]
mod push_out;
mod solution;
mod stages;

use engine::controller::custom::*;
use engine::lab::{Code, Lab};
use parry3d::math::Vec3;

use crate::{SEEDS, assert_pass, first_failure, seeds};

fn lab() -> &'static Lab {
    Lab::numbered(7).unwrap()
}

/// The code of the controller `tick`. Its settings may be changed before each tick, and its body after it.
macro_rules! controller {
    ($tick:expr $(, settings: $before:expr)? $(, body: $after:expr)?) => {{
        let mut code = Code::default();
        code.controller.tick = |body, memory, command, settings, world, seconds| {
            let settings = &mut { *settings };
            $(($before as fn(&mut Settings))(settings);)?
            $tick(body, memory.get(), command, settings, world, seconds);
            $(($after as fn(&mut Body))(body);)?
        };
        code
    }};
}

/// `code` fails just these `stations`, on every seed.
#[track_caller]
fn assert_fails(code: Code, stations: &str) {
    for seed in seeds(SEEDS - 1) {
        let failed: Vec<_> = lab().failures(code, seed).map(|(check, _)| check.id).collect();
        assert_eq!(failed.join(" "), stations, "seed {seed}");
    }
}

#[test]
fn differently_built_controllers_get_full_marks_on_every_seed() {
    assert_pass(
        lab(),
        &[controller!(solution::tick), controller!(push_out::tick), controller!(stages::tick::<7>)],
        SEEDS,
    );
}

#[test]
fn each_stage_of_the_handout_earns_its_stations_and_keeps_the_earlier_ones() {
    let after_5 = "stairs-up stairs-down step-limit lift shuttle turntable";
    let after_4 = format!("jump-height head-bump late-jump early-jump {after_5}");
    assert_fails(
        controller!(stages::tick::<1>),
        &format!("wall-slide wall-seams corners in-wall slope-limit slope-rest slope-slide downhill {after_4}"),
    );
    assert_fails(
        controller!(stages::tick::<2>),
        &format!("corners in-wall slope-limit slope-slide downhill {after_4}"),
    );
    assert_fails(controller!(stages::tick::<3>), &format!("slope-limit slope-slide downhill {after_4}"));
    assert_fails(controller!(stages::tick::<4>), &after_4);
    assert_fails(controller!(stages::tick::<5>), after_5);
    assert_fails(controller!(stages::tick::<6>), "lift shuttle turntable");
}

#[test]
fn a_number_that_is_written_in_or_left_out_costs_its_own_stations_on_every_seed() {
    assert_fails(controller!(solution::tick, settings: |it| it.max_slope = 45.0), "slope-limit downhill");
    assert_fails(controller!(solution::tick, settings: |it| it.step_height = 0.35), "step-limit");
    assert_fails(
        controller!(solution::tick, settings: |it| it.gravity = 9.81),
        "long-fall jump-height late-jump early-jump",
    );
    assert_fails(controller!(solution::tick, settings: |it| it.jump_speed = 5.0), "jump-height late-jump early-jump");
    assert_fails(controller!(solution::tick, settings: |it| it.coyote_time = 0.0), "late-jump");
    assert_fails(controller!(solution::tick, settings: |it| it.jump_buffer = 0.0), "early-jump");
    assert_fails(controller!(solution::tick, body: |it| it.velocity.y = it.velocity.y.max(-100.0)), "long-fall");
}

#[test]
fn a_jump_must_end_at_a_ceiling_and_must_not_start_again_in_the_air() {
    let sticks = controller!(|body: &mut Body, memory, command, settings: &Settings, world, seconds| {
        let speed = body.velocity.y - settings.gravity * seconds;
        solution::tick(body, memory, command, settings, world, seconds);
        body.velocity.y = if speed > 0.0 && !body.grounded { speed } else { body.velocity.y };
    });
    assert_fails(sticks, "head-bump");
    let jumps_again = controller!(|body: &mut Body, memory, command: &Command, settings: &Settings, world, seconds| {
        if command.jump && body.velocity.y > 0.0 {
            body.velocity.y = settings.jump_speed;
        }
        solution::tick(body, memory, command, settings, world, seconds);
    });
    assert_fails(jumps_again, "jump-height");
}

#[test]
fn the_referee_names_what_no_rule_measures() {
    let cases = [
        ("falsely-grounded", controller!(solution::tick, body: |it| it.grounded = true)),
        ("hung", Code::default()),
        ("still-falling", controller!(solution::tick, body: |it| it.velocity.y -= if it.grounded { 1.0 } else { 0.0 })),
        ("gained-speed", controller!(solution::tick, body: |it| it.feet += it.velocity.with_y(0.0) * 0.01)),
        ("sank", controller!(solution::tick, body: |it| it.feet.y -= if it.grounded { 0.02 } else { 0.0 })),
        ("flung", controller!(solution::tick, body: |it| it.feet.y -= 1.0)),
        ("not-a-number", controller!(solution::tick, body: |it| it.velocity = Vec3::NAN)),
    ];
    for (mistake, code) in cases {
        let found = lab().failures(code, 1).map(|(_, failure)| failure.mistake).any(|named| named == mistake);
        assert!(found && lab().hints_for(mistake).len() == 3, "{mistake}");
    }
}

#[test]
fn a_failure_has_the_tick_on_which_it_began() {
    // The walk starts on tick 31, and the ground falls away under it a metre later.
    let (_, failure) =
        lab().failures(controller!(stages::tick::<3>), 1).find(|(check, _)| check.id == "downhill").unwrap();
    assert_eq!(
        failure.to_string(),
        "tick 38: you left the ground. In all, you were not grounded on 112 ticks. The run: 60 Hz."
    );
    assert_eq!(first_failure(lab(), controller!(stages::tick::<1>)).mistake, "wall-slide");
}
