//! Vehicles: the role from the eyes, the entry chain, and placing a passenger.
//!
//! A vehicle has up to eight roles, numbered from 0. Each has an entry box, and a place for feet and for eyes.
//!
//! Lengths are in metres and Y is up. Boxes and places are in the vehicle's own frame, whose origin is at `position` in
//! the world, and which is turned by `rotation`. A vehicle can tilt as well as turn.

use parry3d::bounding_volume::Aabb;
use parry3d::math::{Rotation, Vec3};

use super::{Placement, UseRefusal};

/// The role whose entry box holds `eyes`, which are in the world. `entry_boxes[n]` is the box of role `n`.
///
/// Where boxes overlap, the lowest role wins.
pub fn role_from_eyes(eyes: Vec3, position: Vec3, rotation: Rotation, entry_boxes: &[Aabb]) -> Option<usize> {
    // <solution>
    let seen_from_the_vehicle = rotation.inverse() * (eyes - position);
    entry_boxes.iter().position(|entry| entry.contains_local_point(seen_from_the_vehicle))
    // </solution>
}

/// The role that a walker gets, or the reason why it stays outside.
///
/// `role` is what [`role_from_eyes`] found, and `taken[n]` says whether role `n` has a passenger. The reasons, first
/// one first: [`UseRefusal::NoEntryBox`], [`UseRefusal::RoleTaken`], [`UseRefusal::Locked`].
pub fn try_to_enter(role: Option<usize>, taken: &[bool], locked: bool) -> Result<usize, UseRefusal> {
    // <solution>
    match role {
        None => Err(UseRefusal::NoEntryBox),
        Some(role) if taken[role] => Err(UseRefusal::RoleTaken),
        Some(_) if locked => Err(UseRefusal::Locked),
        Some(role) => Ok(role),
    }
    // </solution>
}

/// Where in the world a passenger's feet and eyes are, given the `feet` and `eyes` of its role.
pub fn place_passenger(position: Vec3, rotation: Rotation, feet: Vec3, eyes: Vec3) -> Placement {
    // <solution>
    Placement { feet: position + rotation * feet, eyes: position + rotation * eyes }
    // </solution>
}
