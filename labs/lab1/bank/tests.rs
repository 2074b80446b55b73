//! The checks of lab 1 against its bank of answers. `labs/bank/main.rs` says how this is built.

mod bounds;
mod solution;

use engine::controller::ray::{Keys, Stance, Waist, World};
use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;
use parry3d::query::Ray;
use parry3d::shape::Cylinder;

use crate::{Mistake, assert_catches, assert_names, assert_pass, lab, right, wrong};
use solution::*;

lab!(1, walk: walk_velocity, ground_below, step_is_allowed, waist_cylinder, keep_or_roll_back);

#[test]
fn right_answers_pass_on_every_seed() {
    let by_hand =
        right!(walk; "by-hand": walk_velocity, ground_below, step_is_allowed, waist_cylinder, keep_or_roll_back);
    assert_pass(lab(), &[solved(), by_hand], 3);
}

#[test]
fn each_wrong_solution_is_named_and_costs_only_its_own_checks() {
    assert_catches(
        lab(),
        &wrong! {
            walk;
            "fast-diagonal": walk_velocity,
            "not-a-number": walk_velocity,
            "wrong-axes": walk_velocity,
            "camera-ignored": walk_velocity,
            "camera-mirrored": walk_velocity,
            "rounding-normalised": walk_velocity,
            "ray-from-the-feet": ground_below,
            "ray-from-the-head": ground_below,
            "ray-left-behind": ground_below,
            "ray-off-centre": ground_below,
            "farthest-hit": ground_below,
            "unsorted-hit": ground_below,
            "ground-invented": ground_below,
            "ground-missed": ground_below,
            "step-one-way": step_is_allowed,
            "height-not-change": step_is_allowed,
            "limit-fixed": step_is_allowed,
            "full-height-as-half": waist_cylinder,
            "waist-swapped": waist_cylinder,
            "waist-touches-floor": waist_cylinder,
            "waist-fixed": waist_cylinder,
            "no-rollback": keep_or_roll_back,
            "rollback-leaks": keep_or_roll_back,
            "stuck-in-wall": keep_or_roll_back,
            "free-move-undone": keep_or_roll_back,
            "height-kept": keep_or_roll_back,
        },
    );
}

#[test]
fn rarer_mistakes_are_named_too() {
    let cases: [(&str, Mistake); _] = [
        ("standing-still", |it| it.walk.walk_velocity = |_, _, _| Vec3::ZERO),
        ("wrong-speed", |it| it.walk.walk_velocity = |keys, yaw, _| walk_velocity(keys, yaw, 4.0)),
        ("not-level", |it| it.walk.walk_velocity = |keys, yaw, speed| walk_velocity(keys, 0.0, speed).rotate_x(yaw)),
        ("keys-do-not-cancel", |it| {
            it.walk.walk_velocity =
                |keys, yaw, speed| walk_velocity(Keys { back: keys.back && !keys.forward, ..keys }, yaw, speed)
        }),
        ("camera-in-degrees", |it| {
            it.walk.walk_velocity = |keys, yaw, speed| walk_velocity(keys, yaw.to_radians(), speed)
        }),
        ("camera-wrong", |it| it.walk.walk_velocity = |keys, yaw, speed| walk_velocity(keys, yaw / 2.0, speed)),
        ("no-ray", |it| it.walk.ground_below = |_, _, feet| Some(feet)),
        ("ray-not-down", |it| {
            it.walk.ground_below = |world, _, feet| world.ray_hits(Ray::new(feet, Vec3::Y)).first().map(|hit| hit.point)
        }),
        ("not-a-hit", |it| it.walk.ground_below = |world, body, feet| Some(ground_below(world, body, feet)? + Vec3::Y)),
        ("ground-missed", |it| {
            it.walk.ground_below = |world, body, feet| ground_below(world, body, feet).filter(|at| at.y > -1000.0)
        }),
        ("unsorted-hit", |it| {
            it.walk.ground_below = |world, body, feet| {
                world.ray_hits(Ray::new(feet + body.center(), Vec3::NEG_Y)).last().map(|hit| hit.point)
            }
        }),
        ("height-not-change", |it| it.walk.step_is_allowed = |_, to, limit| to.abs() <= limit),
        ("step-inverted", |it| it.walk.step_is_allowed = |from, to, limit| !step_is_allowed(from, to, limit)),
        ("limit-excluded", |it| {
            it.walk.step_is_allowed = |from, to, limit| step_is_allowed(from, to, limit.next_down())
        }),
        ("step-wrong", |it| it.walk.step_is_allowed = |from, to, limit| step_is_allowed(from, to, limit * 1.1)),
        ("waist-left-behind", |it| it.walk.waist_cylinder = |body, _| waist_cylinder(body, Vec3::ZERO)),
        ("full-width-as-radius", |it| {
            it.walk.waist_cylinder = |body, feet| waist_cylinder(body.scaled(Vec3::new(2.0, 1.0, 2.0)), feet)
        }),
        ("waist-size", |it| {
            it.walk.waist_cylinder = |body, feet| waist_cylinder(body.scaled(Vec3::new(0.9, 1.0, 0.9)), feet)
        }),
        ("waist-place", |it| it.walk.waist_cylinder = |body, feet| waist_cylinder(body, feet + Vec3::Y * 0.1)),
        ("not-the-feet", |it| it.walk.keep_or_roll_back = |_, _, after| after.waist.centre),
        ("rollback-too-late", |it| {
            it.walk.keep_or_roll_back =
                |world, before, after| if world.overlap_depth(before.waist) > 0.0 { before.feet } else { after.feet }
        }),
        ("deeper-allowed", |it| {
            it.walk.keep_or_roll_back = |world, before, after| match world.overlap_depth(before.waist) {
                0.0 => keep_or_roll_back(world, before, after),
                _ => after.feet,
            }
        }),
        ("stuck-along-wall", |it| {
            it.walk.keep_or_roll_back = |world, before, after| match world.overlap_depth(after.waist) {
                depth if depth == 0.0 || depth < world.overlap_depth(before.waist) => after.feet,
                _ => before.feet,
            }
        }),
    ];
    for (mistake, change) in cases {
        assert_names(lab(), mistake, solved_but(change));
    }
}
