//! The functions of lab 2: the placeholder of each, and which answers the engine cannot go on with.

use parry3d::math::Vec3;

use crate::controller::sweep::Plane;
use crate::lab::kit::code::functions;
use crate::lab::kit::guard::BadAnswer;

/// A height at which the controller never looks for ground, in metres from the feet.
const OUT_OF_REACH: f32 = -1000.0;

/// The placeholders treat a height, or a component of a normal, that is under this as zero.
const NEGLIGIBLE: f32 = 0.001;

/// The fraction of a move that bounces off a slope. A slope that stopped a fall completely would count as ground.
const REBOUND: f32 = 0.01;

functions! {
    slide in controller;

    fn clip_to_plane(wish: Vec3, plane: Plane) -> Vec3 {
        // A floor holds the character up, a wall lets it fall or shoves it, and it sticks to anything else.
        placeholder: match plane.normal {
            Vec3::Y => wish.with_y(plane.offset),
            normal if normal.y.abs() < NEGLIGIBLE => wish * Vec3::Y + normal * plane.offset.max(0.0),
            normal => normal * wish.length() * REBOUND,
        },
        validate: |&point| BadAnswer::of_vector(point),
    }
    fn clip_to_crease(wish: Vec3, first: Plane, second: Plane) -> Option<Vec3> {
        placeholder: None,
        validate: |point| point.and_then(BadAnswer::of_vector),
    }
    fn is_walkable(normal: Vec3, max_slope_cosine: f32) -> bool {
        placeholder: is_horizontal(normal),
        validate: |_| None,
    }
    fn resting_height(centre: Vec3, radius: f32, ground: Vec3, normal: Vec3) -> f32 {
        // The ball falls through any slope, so that the feet never follow one.
        placeholder: if is_horizontal(normal) { ground.y + radius } else { OUT_OF_REACH },
        validate: |&height| BadAnswer::of_number(height),
    }
    fn can_step(footing: Vec3, slope: Vec3, tread: Vec3, step_height: f32) -> bool {
        placeholder: (footing.y - NEGLIGIBLE..footing.y + NEGLIGIBLE).contains(&tread.y),
        validate: |_| None,
    }
}

fn is_horizontal(normal: Vec3) -> bool {
    normal.abs_diff_eq(Vec3::Y, NEGLIGIBLE)
}
