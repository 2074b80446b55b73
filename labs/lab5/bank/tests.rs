//! The checks of lab 5 against its bank of answers. `labs/bank/main.rs` says how this is built.

mod bounds;
mod solution;

use engine::lab::Code;
use engine::sim::{Placement, UseRefusal};
use parry3d::bounding_volume::Aabb;
use parry3d::math::{Rotation, Vec3};

use crate::{Mistake, assert_catches, assert_names, assert_pass, first_failure, lab, right, wrong};
use solution::*;

lab!(5, seating: role_from_eyes, try_to_enter, taken_roles, place_passenger);

#[test]
fn right_answers_pass_on_every_seed() {
    let by_hand = right!(seating; "by-hand": role_from_eyes, try_to_enter, taken_roles, place_passenger);
    assert_pass(lab(), &[solved(), by_hand], 3);
}

#[test]
fn each_wrong_solution_is_named_and_costs_only_its_own_checks() {
    assert_catches(
        lab(),
        &wrong! {
            seating;
            "world-axes": role_from_eyes,
            "door-turned-backward": role_from_eyes,
            "turned-before-shift": role_from_eyes,
            "box-grown": role_from_eyes,
            "last-box-wins": role_from_eyes,
            "seat-given-twice": try_to_enter,
            "lock-ignored": try_to_enter,
            "refusals-out-of-order": try_to_enter,
            "other-vehicle": taken_roles,
            "taken-overwritten": taken_roles,
            "made-up-bound": taken_roles,
            "seat-not-turned": place_passenger,
            "seat-not-tilted": place_passenger,
            "eyes-upright": place_passenger,
        },
    );
}

#[test]
fn rarer_mistakes_are_named_too() {
    let cases: [(&str, Mistake); _] = [
        ("door-missed", |it| it.seating.role_from_eyes = |_, _, _, _| None),
        ("door-anywhere", |it| {
            it.seating.role_from_eyes = |eyes, at, turn, boxes| role_from_eyes(eyes, at, turn, boxes).or(Some(0))
        }),
        ("height-ignored", |it| {
            it.seating.role_from_eyes = |eyes, at, turn, boxes| role_from_eyes(eyes, at, turn, &endless(boxes))
        }),
        ("position-ignored", |it| {
            it.seating.role_from_eyes = |eyes, _, turn, boxes| role_from_eyes(eyes, Vec3::ZERO, turn, boxes)
        }),
        ("door-not-tilted", |it| {
            it.seating.role_from_eyes = |eyes, at, turn, boxes| role_from_eyes(eyes, at, heading(turn), boxes)
        }),
        ("nearest-box-wins", |it| it.seating.role_from_eyes = nearest_box),
        ("role-wrong", |it| {
            it.seating.role_from_eyes = |eyes, at, turn, boxes| role_from_eyes(eyes, at, turn, boxes).map(|_| 0)
        }),
        ("no-such-role", |it| it.seating.role_from_eyes = |_, _, _, boxes| Some(boxes.len())),
        ("no-door-needed", |it| {
            it.seating.try_to_enter = |role, taken, locked| try_to_enter(role.or(Some(0)), taken, locked)
        }),
        ("other-role", |it| {
            it.seating.try_to_enter = |role, taken, locked| try_to_enter(role, taken, locked).map(|_| 0)
        }),
        ("refused-for-nothing", |it| {
            it.seating.try_to_enter = |role, taken, locked| try_to_enter(role, taken, !locked)
        }),
        ("wrong-reason", |it| {
            it.seating.try_to_enter =
                |role, taken, locked| try_to_enter(role, taken, locked).or(Err(UseRefusal::Locked))
        }),
        ("passenger-missed", |it| it.seating.taken_roles = Code::default().seating.taken_roles),
        ("body-for-role", |it| {
            it.seating.taken_roles =
                |_, roles, seats| (0..roles).map(|role| matches!(seats.get(role), Some(Some(_)))).collect()
        }),
        ("taken-wrong", |it| it.seating.taken_roles = |_, roles, _| vec![true; roles]),
        ("wrong-length", |it| it.seating.taken_roles = |_, _, seats| seats.iter().map(Option::is_some).collect()),
        ("seat-turned-backward", |it| {
            it.seating.place_passenger = |at, turn, feet, eyes| place_passenger(at, turn.inverse(), feet, eyes)
        }),
        ("turned-about-origin", |it| {
            it.seating.place_passenger = |at, turn, feet, eyes| place_passenger(turn * at, turn, feet, eyes)
        }),
        ("seat-wrong", |it| {
            it.seating.place_passenger = |_, turn, feet, eyes| place_passenger(Vec3::ZERO, turn, feet, eyes)
        }),
        ("eyes-wrong", |it| {
            it.seating.place_passenger = |at, turn, feet, eyes| place_passenger(at, turn, feet, feet.with_y(eyes.y))
        }),
    ];
    for (mistake, change) in cases {
        assert_names(lab(), mistake, solved_but(change));
    }
}

fn endless(boxes: &[Aabb]) -> Vec<Aabb> {
    boxes.iter().map(|entry| Aabb::new(entry.mins.with_y(f32::MIN), entry.maxs.with_y(f32::MAX))).collect()
}

fn heading(rotation: Rotation) -> Rotation {
    Rotation::from_xyzw(0.0, rotation.y, 0.0, rotation.w).normalize()
}

fn nearest_box(eyes: Vec3, position: Vec3, rotation: Rotation, boxes: &[Aabb]) -> Option<usize> {
    let holds = |&role: &usize| role_from_eyes(eyes, position, rotation, &boxes[role..=role]).is_some();
    (0..boxes.len())
        .filter(holds)
        .min_by_key(|&role| (position + rotation * boxes[role].center()).distance(eyes).to_bits())
}

#[test]
fn a_failure_is_told_in_the_terms_of_the_world() {
    let code = solved_but(|code| code.seating.try_to_enter = |role, taken, _| try_to_enter(role, taken, false));
    let failure = first_failure(lab(), code);
    assert_eq!(failure.to_string(), "tick 11: role 0 was free and the bus was locked. You got role 0");
}
