//! Answers at the edge of what is right: with a made-up bound or tolerance, or with rounding of their own.

use parry3d::math::Vec3;

use super::solution::*;
use super::{lab, solved_but};
use crate::{Mistake, assert_names, assert_right};

#[test]
fn made_up_bounds_and_tolerances_are_named() {
    let cases: [(&str, Mistake); _] = [
        ("made-up-bound", |it| {
            it.rules.handles = |own, rank, other, other_rank| score(own, rank) > score(other, other_rank)
        }),
        ("made-up-bound", |it| {
            it.rules.handles = |own, rank, other, other_rank| handles(own.min(1000), rank, other.min(1000), other_rank)
        }),
        ("made-up-bound", |it| {
            it.rules.handles = |own, rank, other, other_rank| handles(own, rank.min(255), other, other_rank.min(255))
        }),
        ("made-up-bound", |it| {
            it.rules.bounce = |v, n, own, other, e| bounce(v, n, own, other, e).clamp_length_max(1e6)
        }),
        ("made-up-tolerance", |it| {
            it.rules.bounce =
                |v, n, own, other, e| if v.dot(n) > -0.01 { Vec3::ZERO } else { bounce(v, n, own, other, e) }
        }),
        ("made-up-tolerance", |it| {
            it.rules.bounce =
                |v, n, own, other, e| if own + other < 0.001 { Vec3::ZERO } else { bounce(v, n, own, other, e) }
        }),
        ("made-up-bound", |it| {
            it.rules.swallows = |basket, offset, radius| offset.length() < 100.0 && swallows(basket, offset, radius)
        }),
        ("swallow-wrong", |it| it.rules.swallows = |basket, offset, radius| swallows(basket + 0.008, offset, radius)),
        ("made-up-bound", |it| {
            it.rules.home = |velocity, to, most| if to.length() > 1000.0 { velocity } else { home(velocity, to, most) }
        }),
        ("made-up-tolerance", |it| {
            it.rules.home = |velocity, to, most| if to.length() < 0.01 { velocity } else { home(velocity, to, most) }
        }),
        ("turn-too-slow", |it| it.rules.home = |velocity, to, most| home(velocity, to, most.min(1.5))),
    ];
    for (mistake, change) in cases {
        assert_names(lab(), mistake, solved_but(change));
    }
}

#[test]
fn right_answers_at_the_edge_pass() {
    assert_right(
        lab(),
        "bounce",
        &[solved_but(|it| {
            it.rules.bounce = |v, n, own, other, e| {
                if own + other < 1e-6 || v.dot(n) > -0.001 { Vec3::ZERO } else { bounce(v, n, own, other, e) }
            }
        })],
    );
    assert_right(lab(), "home", &[solved_but(|it| it.rules.home = by_clamped_cosine)]);
}

/// Mixes both numbers into one, which is right while no rank reaches a million.
fn score(priority: u32, rank: usize) -> i64 {
    i64::from(priority) * 1_000_000 - rank as i64
}

/// `wrong/cosine-past-one.rs`, as its hints would have it mended.
fn by_clamped_cosine(velocity: Vec3, to_target: Vec3, max_turn: f32) -> Vec3 {
    if velocity.length() < 0.001 || to_target.length() < 0.001 {
        return velocity;
    }
    let angle = velocity.normalize().dot(to_target.normalize()).clamp(-1.0, 1.0).acos().min(max_turn);
    let across = velocity.cross(to_target);
    let axis =
        if across.length() > 0.0001 { across.normalize() } else { velocity.normalize().any_orthonormal_vector() };
    velocity.rotate_axis(axis, angle)
}
