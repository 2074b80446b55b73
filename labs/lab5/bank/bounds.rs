//! Answers at the edge of what is right: with a made-up bound or tolerance, or with rounding of their own.

use parry3d::bounding_volume::Aabb;
use parry3d::math::{Pose, Rotation, Vec3};

use super::solution::*;
use super::{lab, solved_but};
use crate::{Mistake, assert_names, assert_right};

#[test]
fn made_up_bounds_and_tolerances_are_named() {
    let cases: [(&str, Mistake); _] = [
        ("made-up-bound", |it| {
            it.seating.role_from_eyes =
                |eyes, at, turn, boxes| role_from_eyes(eyes, at, turn, boxes).filter(|_| eyes.distance(at) < 20.0)
        }),
        ("role-wrong", |it| {
            it.seating.role_from_eyes = |eyes, at, turn, boxes| with_margin(0.02, eyes, at, turn, boxes)
        }),
        ("made-up-bound", |it| {
            it.seating.taken_roles =
                |vehicle, roles, seats| taken_roles(vehicle, roles, &seats[..seats.len().min(1000)])
        }),
        ("made-up-bound", |it| {
            it.seating.taken_roles = |vehicle, roles, seats| taken_roles(usize::from(vehicle as u8), roles, seats)
        }),
        ("wrong-length", |it| it.seating.taken_roles = |vehicle, _, seats| taken_roles(vehicle, 8, seats)),
        ("made-up-bound", |it| {
            it.seating.place_passenger =
                |at, turn, feet, eyes| place_passenger(at, turn, feet.clamp_length_max(10.0), eyes)
        }),
    ];
    for (mistake, change) in cases {
        assert_names(lab(), mistake, solved_but(change));
    }
}

#[test]
fn right_answers_at_the_edge_pass() {
    assert_right(
        lab(),
        "role_from_eyes",
        &[solved_but(|it| {
            it.seating.role_from_eyes = |eyes, at, turn, boxes| with_margin(0.001, eyes, at, turn, boxes)
        })],
    );
    assert_right(
        lab(),
        "try_to_enter",
        &[solved_but(|it| {
            it.seating.try_to_enter =
                |role, taken, locked| try_to_enter(Some(role.unwrap_or(99)).filter(|&it| it != 99), taken, locked)
        })],
    );
}

fn with_margin(margin: f32, eyes: Vec3, position: Vec3, rotation: Rotation, boxes: &[Aabb]) -> Option<usize> {
    let local = Pose::from_parts(position, rotation).inverse() * eyes;
    boxes.iter().position(|entry| Aabb::new(entry.mins - margin, entry.maxs + margin).contains_local_point(local))
}
