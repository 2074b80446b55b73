//! Answers at the edge of what is right: with a made-up bound or tolerance, or with rounding of their own.

use std::f32::consts::PI;

use engine::controller::sweep::Plane;
use parry3d::math::Vec3;

use super::solution::*;
use super::{lab, solved_but};
use crate::{Mistake, assert_names, assert_right};

#[test]
fn made_up_bounds_and_tolerances_are_named() {
    let cases: [(&str, Mistake); _] = [
        ("made-up-bound", |it| {
            it.slide.clip_to_plane = |wish, plane| wish + plane.normal * plane.depth(wish).clamp(-1000.0, 1000.0)
        }),
        ("made-up-tolerance", |it| {
            it.slide.clip_to_plane =
                |wish, plane| if plane.depth(wish).abs() < 0.005 { wish } else { clip_to_plane(wish, plane) }
        }),
        ("made-up-bound", |it| {
            it.slide.clip_to_crease = |wish, a, b| clip_to_crease(wish, a, b).filter(|point| point.length() < 1e6)
        }),
        ("parallel-has-crease", |it| {
            it.slide.clip_to_crease =
                |wish, a, b| (a.normal.cross(b.normal).length() > 1e-5).then(|| crease(wish, a, b))
        }),
        ("cosine-past-one", |it| {
            it.slide.clip_to_crease = |wish, a, b| (a.normal.dot(b.normal).abs() != 1.0).then(|| crease(wish, a, b))
        }),
        ("made-up-bound", |it| it.slide.is_walkable = |normal, cosine| normal.y > 0.1 && is_walkable(normal, cosine)),
        ("slope-limit-wrong", |it| it.slide.is_walkable = |normal, cosine| is_walkable(normal, cosine - 0.002)),
        ("made-up-bound", |it| {
            it.slide.resting_height = |c, r, g, n| resting_height(c, r, g, n).clamp(c.y - 100.0, c.y + 100.0)
        }),
        ("made-up-bound", |it| it.slide.resting_height = |c, r, g, n| c.y + (r - (c - g).dot(n)) / n.y.max(0.01)),
        ("made-up-bound", |it| {
            it.slide.can_step = |f, slope, t, limit| f.distance(t) < 20.0 && can_step(f, slope, t, limit)
        }),
        ("step-limit-wrong", |it| it.slide.can_step = |f, slope, t, limit| can_step(f, slope, t, limit + 0.01)),
    ];
    for (mistake, change) in cases {
        assert_names(lab(), mistake, solved_but(change));
    }
}

#[test]
fn right_answers_at_the_edge_pass() {
    assert_right(
        lab(),
        "clip_to_crease",
        &[
            solved_but(|it| it.slide.clip_to_crease = by_cosines::<100>),
            solved_but(|it| it.slide.clip_to_crease = by_cosines::<500>),
            solved_but(|it| it.slide.clip_to_crease = by_cosines::<10_000>),
            solved_but(|it| it.slide.clip_to_crease = by_angles),
        ],
    );
    assert_right(
        lab(),
        "can_step",
        &[solved_but(|it| it.slide.can_step = |f, slope, t, limit| can_step(f, slope, t, limit + 0.001))],
    );
}

/// Solves two equations in the offsets, which magnifies rounding in a narrow crease.
fn crease(wish: Vec3, first: Plane, second: Plane) -> Vec3 {
    let (cosine, along) = (first.normal.dot(second.normal), first.normal.cross(second.normal).normalize_or_zero());
    let way = first.normal * (first.offset - cosine * second.offset)
        + second.normal * (second.offset - cosine * first.offset);
    way / (1.0 - cosine * cosine).max(1e-12) + along * along.dot(wish)
}

fn by_cosines<const MICRORADIANS: u32>(wish: Vec3, first: Plane, second: Plane) -> Option<Vec3> {
    let is_parallel = first.normal.dot(second.normal).abs() >= (MICRORADIANS as f32 / 1e6).cos();
    (!is_parallel).then(|| crease(wish, first, second))
}

fn by_angles(wish: Vec3, first: Plane, second: Plane) -> Option<Vec3> {
    (0.0001..PI - 0.0001).contains(&first.normal.angle_between(second.normal)).then(|| crease(wish, first, second))
}
