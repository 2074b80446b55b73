//! The functions of lab 5: what stands in for each, and which answers the engine cannot go on with.

use parry3d::bounding_volume::Aabb;
use parry3d::math::{Rotation, Vec3};

use crate::lab::code::functions;
use crate::lab::guard::Flaw;
use crate::sim::{Placement, UseRefusal};

functions! {
    seating in sim;

    fn role_from_eyes(eyes: Vec3, position: Vec3, rotation: Rotation, entry_boxes: &[Aabb]) -> Option<usize> {
        // Every door is the driver's.
        makeshift: (!entry_boxes.is_empty()).then_some(0),
        flaw: |role| unknown(*role, entry_boxes.len()),
    }
    fn try_to_enter(role: Option<usize>, taken: &[bool], locked: bool) -> Result<usize, UseRefusal> {
        makeshift: role.ok_or(UseRefusal::NoEntryBox),
        flaw: |role| unknown(role.ok(), taken.len()),
    }
    fn taken_roles(vehicle: usize, roles: usize, seats: &[Option<(usize, usize)>]) -> Vec<bool> {
        makeshift: vec![false; roles],
        flaw: |taken| Flaw::unless(taken.len() == roles, "wrong-length", &format!("but the vehicle has {roles} roles")),
    }
    fn place_passenger(position: Vec3, rotation: Rotation, feet: Vec3, eyes: Vec3) -> Placement {
        // In the middle of the vehicle, at the right height.
        makeshift: Placement { feet: position + Vec3::Y * feet.y, eyes: position + Vec3::Y * eyes.y },
        flaw: |place| {
            let size = place.feet.length() + place.eyes.length();
            let is_possible = size <= 8.0 * (position.length() + feet.length() + eyes.length()) + 10.0;
            Flaw::of_number(size).or_else(|| Flaw::unless(is_possible, "seat-wrong", "which is far from the vehicle"))
        },
    }
}

fn unknown(role: Option<usize>, roles: usize) -> Option<Flaw> {
    Flaw::unless(role? < roles, "no-such-role", &format!("but the vehicle has {roles} roles, which count from 0"))
}
