//! The checks of lab 3 against its bank of answers. `labs/bank/main.rs` says how this is built.

mod bounds;
mod solution;

use engine::lab::proof::FailureKind::{DirectQuestion, InScene};
use parry3d::math::{Rotation, Vec3};

use crate::{Mistake, assert_catches, assert_kind, assert_names, assert_pass, first_failure, lab, right, wrong};
use solution::*;

lab!(3, carry: takes_reference, reference_events, carried_by, turned_by, moving_order);

#[test]
fn right_answers_pass_on_every_seed() {
    let by_hand = right!(carry; "by-hand": takes_reference, reference_events, carried_by, turned_by, moving_order);
    assert_pass(lab(), &[solved(), by_hand], 3);
}

#[test]
fn each_wrong_solution_is_named_and_costs_only_its_own_checks() {
    assert_catches(
        lab(),
        &wrong! {
            carry;
            "offer-ignored": takes_reference,
            "refusal-ignored": takes_reference,
            "events-every-tick": reference_events,
            "transfer-missed": reference_events,
            "turn-ignored": carried_by,
            "tangent-drift": carried_by,
            "place-not-move": carried_by,
            "shift-turned": carried_by,
            "turn-unsigned": turned_by,
            "turn-in-radians": turned_by,
            "tilt-as-turn": turned_by,
            "lag-by-one-tick": moving_order,
            "chain-too-long": moving_order,
            "body-twice": moving_order,
            "made-up-bound": moving_order,
        },
    );
}

#[test]
fn rarer_mistakes_are_named_too() {
    let cases: [(&str, Mistake); _] = [
        ("never-carried", |it| it.carry.takes_reference = |_, _| false),
        ("both-refuse", |it| it.carry.takes_reference = |offers, accepts| offers == accepts),
        ("events-swapped", |it| it.carry.reference_events = |held, wanted| reference_events(wanted, held)),
        ("start-untold", |it| it.carry.reference_events = |held, wanted| (reference_events(held, wanted).0, None)),
        ("end-untold", |it| it.carry.reference_events = |held, wanted| (None, reference_events(held, wanted).1)),
        ("events-of-strangers", |it| it.carry.reference_events = |_, _| (Some(99), None)),
        ("events-wrong", |it| {
            it.carry.reference_events = |held, wanted| reference_events(held.filter(|&it| it > 0), wanted)
        }),
        ("shift-ignored", |it| it.carry.carried_by = |arm, _, turn| carried_by(arm, Vec3::ZERO, turn)),
        ("lift-forgotten", |it| it.carry.carried_by = |arm, shift, turn| carried_by(arm, shift.with_y(0.0), turn)),
        ("turn-backward", |it| it.carry.carried_by = |arm, shift, turn| carried_by(arm, shift, turn.inverse())),
        ("tilt-ignored", |it| it.carry.carried_by = |arm, shift, turn| carried_by(arm.with_y(0.0), shift, turn)),
        ("carry-wrong", |it| it.carry.carried_by = |arm, shift, turn| carried_by(arm, shift, turn) * 0.98),
        ("turn-mirrored", |it| it.carry.turned_by = |turn| -turned_by(turn)),
        ("turn-wrong", |it| it.carry.turned_by = |turn| turned_by(turn) / 2.0),
        ("large-turn", |it| it.carry.turned_by = |turn| turn.to_scaled_axis().y.to_degrees()),
        ("carriers-last", |it| it.carry.moving_order = |carriers| moving_order(carriers).into_iter().rev().collect()),
        ("body-missing", |it| it.carry.moving_order = |carriers| moving_order(carriers).into_iter().skip(1).collect()),
        ("no-such-body", |it| it.carry.moving_order = |carriers| (0..=carriers.len()).collect()),
    ];
    for (mistake, change) in cases {
        assert_names(lab(), mistake, solved_but(change));
    }
}

#[test]
fn a_wrong_answer_to_a_direct_question_is_not_offered_for_the_window() {
    let turning = |turned_by| solved_but(|code| code.carry.turned_by = turned_by);
    assert_kind(lab(), turning(|_| 0.0), "the deck turned", InScene);
    assert_kind(lab(), turning(|turn| turn.to_scaled_axis().y.to_degrees()), "one turn of", DirectQuestion);
    let no_lift = solved_but(|it| it.carry.carried_by = |arm, shift, turn| carried_by(arm, shift.with_y(0.0), turn));
    assert_kind(lab(), no_lift, "when a lift rises", DirectQuestion);
}

#[test]
fn a_long_answer_is_cut_between_its_numbers() {
    let code = solved_but(|code| code.carry.moving_order = |_| (100..200).collect());
    let failure = first_failure(lab(), code);
    assert!(failure.text.ends_with("110, 111, and so on, but there is no body 100"), "{}", failure.text);
}

#[test]
fn a_failure_is_told_in_the_terms_of_the_world() {
    let code = solved_but(|code| code.carry.moving_order = |carriers| (0..carriers.len()).collect());
    let failure = first_failure(lab(), code);
    assert_eq!(
        failure.to_string(),
        "tick 12: crate 2 was 0.13 m behind its place on crate 1, as it moved before that did"
    );
}
