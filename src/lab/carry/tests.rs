//! The checks against the bank of solutions, on many seeds. The tests of a real kit repeat this on one.

use parry3d::math::{Rotation, Vec3};

use super::{Functions, LAB};
use crate::controller::carry::solution::*;
use crate::lab::bank::{right, solved_but, wrong};

#[test]
fn right_answers_pass_on_every_seed() {
    let by_hand =
        right!("lab3", carry; "by-hand": takes_reference, reference_events, carried_by, turned_by, moving_order);
    LAB.assert_passed_by(&[by_hand], 4);
}

#[test]
fn each_wrong_solution_is_named_and_costs_only_its_own_checks() {
    LAB.assert_catches(&wrong! {
        "lab3", carry;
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
    });
}

#[test]
fn rarer_mistakes_are_named_too() {
    type Mistake = fn(&mut Functions);
    let cases: [(&str, Mistake); _] = [
        ("never-carried", |it| it.takes_reference = |_, _| false),
        ("both-refuse", |it| it.takes_reference = |offers, accepts| offers == accepts),
        ("events-swapped", |it| it.reference_events = |held, wanted| reference_events(wanted, held)),
        ("start-untold", |it| it.reference_events = |held, wanted| (reference_events(held, wanted).0, None)),
        ("end-untold", |it| it.reference_events = |held, wanted| (None, reference_events(held, wanted).1)),
        ("events-of-strangers", |it| it.reference_events = |_, _| (Some(99), None)),
        ("events-wrong", |it| it.reference_events = |held, wanted| reference_events(held.filter(|&it| it > 0), wanted)),
        ("shift-ignored", |it| it.carried_by = |arm, _, turn| carried_by(arm, Vec3::ZERO, turn)),
        ("lift-forgotten", |it| it.carried_by = |arm, shift, turn| carried_by(arm, shift.with_y(0.0), turn)),
        ("turn-backward", |it| it.carried_by = |arm, shift, turn| carried_by(arm, shift, turn.inverse())),
        ("tilt-ignored", |it| it.carried_by = |arm, shift, turn| carried_by(arm.with_y(0.0), shift, turn)),
        ("carry-wrong", |it| it.carried_by = |arm, shift, turn| carried_by(arm, shift, turn) * 0.98),
        ("turn-mirrored", |it| it.turned_by = |turn| -turned_by(turn)),
        ("turn-wrong", |it| it.turned_by = |turn| turned_by(turn) / 2.0),
        ("large-turn", |it| it.turned_by = |turn| turn.to_scaled_axis().y.to_degrees()),
        ("carriers-last", |it| it.moving_order = |carriers| moving_order(carriers).into_iter().rev().collect()),
        ("body-missing", |it| it.moving_order = |carriers| moving_order(carriers).into_iter().skip(1).collect()),
        ("no-such-body", |it| it.moving_order = |carriers| (0..=carriers.len()).collect()),
    ];
    for (mistake, change) in cases {
        LAB.assert_names(mistake, solved_but(|code| change(&mut code.carry)));
    }
}

#[test]
fn only_a_failure_of_a_direct_question_is_unseen() {
    let is_unseen =
        |turned_by| LAB.failures(solved_but(|code| code.carry.turned_by = turned_by), 1).next().unwrap().1.is_unseen();
    assert!(!is_unseen(|_| 0.0) && is_unseen(|turn| turn.to_scaled_axis().y.to_degrees()));
}

#[test]
fn a_long_answer_is_cut_between_its_numbers() {
    let code = solved_but(|code| code.carry.moving_order = |_| (100..200).collect());
    let (_, failure) = LAB.failures(code, 1).next().unwrap();
    assert!(failure.text.ends_with("110, 111, and so on, but there is no body 100"), "{}", failure.text);
}

#[test]
fn a_failure_is_told_in_the_terms_of_the_world() {
    let code = solved_but(|code| code.carry.moving_order = |carriers| (0..carriers.len()).collect());
    let (_, failure) = LAB.failures(code, 1).next().unwrap();
    assert_eq!(failure.text, "tick 12: crate 2 was 0.13 m behind its place on crate 1, as it moved before that did");
}
