//! The functions of lab 2: what stands in for each, and which answers the engine cannot go on with.

use parry3d::math::Vec3;

use crate::controller::sweep::Plane;
use crate::lab::code::functions;
use crate::lab::guard::Flaw;

/// A height at which the controller never looks for ground, in metres from the feet.
const OUT_OF_REACH: f32 = -1000.0;

/// The makeshifts take a height or a part of a normal that is under this for none.
const SLIGHT: f32 = 0.001;

/// The share of a move that a slope gives back. One that took all of a fall would count as holding the character up.
const NUDGE: f32 = 0.01;

functions! {
    slide in controller;

    fn clip_to_plane(wish: Vec3, plane: Plane) -> Vec3 {
        // A floor holds the character up, a wall lets it fall, and it sticks to anything else.
        makeshift: match plane.normal {
            Vec3::Y => wish.with_y(plane.offset),
            normal if normal.y.abs() < SLIGHT => wish * Vec3::Y,
            normal => normal * wish.length() * NUDGE,
        },
        flaw: |&point| Flaw::of_vector(point),
    }
    fn clip_to_crease(wish: Vec3, first: Plane, second: Plane) -> Option<Vec3> {
        makeshift: None,
        flaw: |point| point.and_then(Flaw::of_vector),
    }
    fn is_walkable(normal: Vec3, max_slope_cosine: f32) -> bool {
        makeshift: is_level(normal),
        flaw: |_| None,
    }
    fn resting_height(centre: Vec3, radius: f32, ground: Vec3, normal: Vec3) -> f32 {
        // The ball falls through any slope, so that the feet never follow one.
        makeshift: if is_level(normal) { ground.y + radius } else { OUT_OF_REACH },
        flaw: |&height| Flaw::of_number(height),
    }
    fn can_step(footing: Vec3, slope: Vec3, tread: Vec3, step_height: f32) -> bool {
        makeshift: (footing.y - SLIGHT..footing.y + SLIGHT).contains(&tread.y),
        flaw: |_| None,
    }
}

fn is_level(normal: Vec3) -> bool {
    normal.abs_diff_eq(Vec3::Y, SLIGHT)
}
