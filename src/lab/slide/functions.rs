//! The functions of lab 2: what stands in for each, and which answers the engine cannot go on with.

use parry3d::math::Vec3;

use crate::controller::sweep::Plane;
use crate::lab::code::functions;
use crate::lab::guard::Flaw;

functions! {
    slide in controller::sweep;

    fn clip_to_plane(wish: Vec3, plane: Plane) -> Vec3 {
        // A floor holds the character up, and anything else stops it dead.
        makeshift: if plane.normal == Vec3::Y { wish.with_y(plane.offset) } else { wish * Vec3::Y },
        flaw: |&point| Flaw::of_vector(point),
    }
    fn clip_to_crease(wish: Vec3, first: Plane, second: Plane) -> Option<Vec3> {
        makeshift: None,
        flaw: |point| point.and_then(Flaw::of_vector),
    }
    fn is_walkable(normal: Vec3, max_slope_cosine: f32) -> bool {
        // Only what is level.
        makeshift: normal.abs_diff_eq(Vec3::Y, 0.01),
        flaw: |_| None,
    }
    fn can_step(footing: Vec3, slope: Vec3, tread: Vec3, step_height: f32) -> bool {
        makeshift: (footing.y..footing.y + 0.02).contains(&(tread.y + 0.01)),
        flaw: |_| None,
    }
    fn resting_height(centre: Vec3, radius: f32, ground: Vec3, normal: Vec3) -> f32 {
        // As if the ground were level.
        makeshift: ground.y + radius,
        flaw: |&height| Flaw::of_number(height),
    }
}
