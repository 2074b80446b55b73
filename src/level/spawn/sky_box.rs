//! Finds the level inside a sky box: a box, six slabs or a sphere around everything else, facing either way.
//!
//! A hall is such a box too, but what is in a hall stands on its floor.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Vec3;

use super::SolidQuery;
use super::surroundings::{SAME_HEIGHT, SpotTester};
use crate::level::Character;

/// A corner of the box is this far out along every axis, as a fraction of the way from the middle of the level.
const CORNER: f32 = 0.8;
/// A vertex of the sphere is within this fraction of its radius.
const ROUND: f32 = 0.03;

/// The level without its sky box, if it has one.
pub fn contents<'a>(query: &SolidQuery<'a>, character: &Character) -> Option<SolidQuery<'a>> {
    let (query, bounds) = (query.with_new_budget(), query.bounds);
    let is_outermost = |vertex: &Vec3| {
        let place = (*vertex - bounds.center()) / bounds.half_extents();
        place.abs().min_element() >= CORNER || (place.length() - 1.0).abs() <= ROUND
    };
    let (mut inner, mut floor_height) = (Aabb::new_invalid(), bounds.mins.y);
    query.for_each_triangle(|triangle| {
        let aabb = triangle.local_aabb();
        if !triangle.vertices().iter().all(is_outermost) {
            inner.merge(&aabb);
        } else if aabb.extents().y < SAME_HEIGHT && aabb.maxs.y < bounds.center().y {
            floor_height = floor_height.max(aabb.maxs.y);
        }
    });
    if inner.mins.y > inner.maxs.y || inner.mins.y < floor_height + character.height {
        return None;
    }
    let has_lid = !query.column(inner.center().with_y(inner.maxs.y), -SAME_HEIGHT, f32::INFINITY).is_empty();
    let has_walls =
        SpotTester::new(&query, character).is_walled(inner.center().with_y(inner.mins.y - character.height));
    (has_lid && has_walls).then(|| query.cropped(inner))
}
