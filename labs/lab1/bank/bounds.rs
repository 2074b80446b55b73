//! Answers at the edge of what is right: with a made-up bound or tolerance, or with rounding of their own.

use engine::controller::ray::{Keys, Stance, World};
use glam::Quat;
use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;
use parry3d::query::Ray;

use super::solution::*;
use super::{lab, solved_but};
use crate::{Mistake, assert_names, assert_right};

#[test]
fn made_up_bounds_and_tolerances_are_named() {
    let cases: [(&str, Mistake); _] = [
        ("made-up-bound", |it| it.walk.walk_velocity = |keys, yaw, speed| walk_velocity(keys, yaw, speed.min(100.0))),
        ("made-up-tolerance", |it| it.walk.walk_velocity = |keys, yaw, speed| walk_velocity(keys, yaw, speed.max(0.1))),
        ("camera-wrong", |it| {
            it.walk.walk_velocity = |keys, yaw, speed| walk_velocity(keys, yaw.clamp(-6.3, 6.3), speed)
        }),
        ("ground-missed", |it| it.walk.ground_below = ground_within::<20>),
        ("ground-missed", |it| it.walk.ground_below = ground_within::<10_000>),
        ("ground-missed", |it| it.walk.ground_below = ground_within::<1_000_000>),
        ("made-up-bound", |it| it.walk.ground_below = closest_of_the_first::<100>),
        ("made-up-bound", |it| it.walk.ground_below = closest_of_the_first::<1000>),
        ("made-up-bound", |it| it.walk.step_is_allowed = |from, to, limit| step_is_allowed(from, to, limit.min(1.0))),
        ("step-wrong", |it| it.walk.step_is_allowed = |from, to, limit| step_is_allowed(from, to, limit + 0.01)),
        ("made-up-bound", |it| {
            it.walk.waist_cylinder =
                |body, feet| waist_cylinder(Aabb::new(body.mins, body.maxs.min(Vec3::splat(10.0))), feet)
        }),
        ("made-up-tolerance", |it| {
            it.walk.waist_cylinder =
                |body, feet| waist_cylinder(Aabb::new(body.mins, body.maxs.max(Vec3::splat(0.1))), feet)
        }),
        ("made-up-bound", |it| it.walk.keep_or_roll_back = rolls_back_to_a_depth_of_10),
        ("height-kept", |it| {
            it.walk.keep_or_roll_back =
                |world, before, after| keep_or_roll_back(world, before, after).with_y(before.feet.y)
        }),
    ];
    for (mistake, change) in cases {
        assert_names(lab(), mistake, solved_but(change));
    }
}

#[test]
fn right_answers_at_the_edge_pass() {
    assert_right(lab(), "walk_velocity", &[solved_but(|it| it.walk.walk_velocity = adds_turned_vectors)]);
    assert_right(
        lab(),
        "step_is_allowed",
        &[solved_but(|it| it.walk.step_is_allowed = |from, to, limit| (from - limit..=from + limit).contains(&to))],
    );
}

fn ground_within<const METRES: u32>(world: &World, body: Aabb, feet: Vec3) -> Option<Vec3> {
    ground_below(world, body, feet).filter(|ground| feet.y - ground.y < METRES as f32)
}

fn closest_of_the_first<const HITS: usize>(world: &World, body: Aabb, feet: Vec3) -> Option<Vec3> {
    let hits = world.ray_hits(Ray::new(feet + body.center(), Vec3::NEG_Y)).into_iter().take(HITS);
    hits.min_by(|a, b| a.distance.total_cmp(&b.distance)).map(|hit| hit.point)
}

fn rolls_back_to_a_depth_of_10(world: &World, before: Stance, after: Stance) -> Vec3 {
    let depth = |stance: Stance| world.overlap_depth(stance.waist).min(10.0);
    if depth(after) > depth(before) { before.feet } else { after.feet }
}

/// Like `wrong/rounding-normalised.rs`, but it takes a tiny sum for zero. It also shows that a kit has `glam`.
fn adds_turned_vectors(keys: Keys, camera_yaw: f32, speed: f32) -> Vec3 {
    let ways = [(keys.forward, Vec3::NEG_Z), (keys.left, Vec3::NEG_X), (keys.back, Vec3::Z), (keys.right, Vec3::X)];
    let sum: Vec3 = ways.iter().filter(|way| way.0).map(|way| Quat::from_rotation_y(camera_yaw) * way.1).sum();
    if sum.length() < 0.001 { Vec3::ZERO } else { sum.normalize() * speed }
}
