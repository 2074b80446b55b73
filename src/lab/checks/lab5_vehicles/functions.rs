//! The functions of lab 5: the placeholder of each, and which answers the engine cannot go on with.

use parry3d::bounding_volume::Aabb;
use parry3d::math::{Rotation, Vec3};

use crate::lab::kit::code::functions;
use crate::lab::kit::guard::BadAnswer;
use crate::sim::{Placement, UseRefusal};

functions! {
    seating in sim;

    fn role_from_eyes(eyes: Vec3, position: Vec3, rotation: Rotation, entry_boxes: &[Aabb]) -> Option<usize> {
        // Every door is the driver's.
        placeholder: (!entry_boxes.is_empty()).then_some(0),
        validate: |role| unknown(*role, entry_boxes.len()),
    }
    fn try_to_enter(role: Option<usize>, taken: &[bool], locked: bool) -> Result<usize, UseRefusal> {
        placeholder: role.ok_or(UseRefusal::NoEntryBox),
        validate: |role| unknown(role.ok(), taken.len()),
    }
    fn taken_roles(vehicle: usize, roles: usize, seats: &[Option<(usize, usize)>]) -> Vec<bool> {
        placeholder: vec![false; roles],
        validate: |taken| BadAnswer::unless(taken.len() == roles, "wrong-length", &format!("but the vehicle has {roles} roles")),
    }
    fn place_passenger(position: Vec3, rotation: Rotation, feet: Vec3, eyes: Vec3) -> Placement {
        // In the middle of the vehicle, at the right height.
        placeholder: Placement { feet: position + Vec3::Y * feet.y, eyes: position + Vec3::Y * eyes.y },
        validate: |place| {
            let size = place.feet.length() + place.eyes.length();
            let is_possible = size <= 8.0 * (position.length() + feet.length() + eyes.length()) + 10.0;
            BadAnswer::of_number(size).or_else(|| BadAnswer::unless(is_possible, "seat-wrong", "which is far from the vehicle"))
        },
    }
}

fn unknown(role: Option<usize>, roles: usize) -> Option<BadAnswer> {
    BadAnswer::unless(role? < roles, "no-such-role", &format!("but the vehicle has {roles} roles, which count from 0"))
}
