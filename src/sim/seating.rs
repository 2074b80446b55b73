//! Vehicles: the role from the eyes, the entry chain, who sits where, and placing a passenger.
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
/// Where boxes overlap, the lowest role wins. If no box holds the eyes, there is no role.
///
/// A `Rotation` is glam's `Quat`. To call it by that name, add `use glam::Quat;` at the top. To look up:
/// - <https://docs.rs/parry3d/0.31.1/parry3d/bounding_volume/struct.Aabb.html>
/// - <https://docs.rs/glam/0.33.12/glam/f32/struct.Quat.html>
pub fn role_from_eyes(eyes: Vec3, position: Vec3, rotation: Rotation, entry_boxes: &[Aabb]) -> Option<usize> {
    // <solution>
    let seen_from_the_vehicle = rotation.inverse() * (eyes - position);
    entry_boxes.iter().position(|entry| entry.contains_local_point(seen_from_the_vehicle))
    // </solution>
}

/// The role that a walker gets, or the reason why it stays outside.
///
/// `role` is what [`role_from_eyes`] found, and `taken[n]` says whether role `n` has a passenger. A walker gets
/// the role that it asks for, or none. Of these reasons, give the first that holds:
///
/// 1. `UseRefusal::NoEntryBox`: it asks for no role.
/// 2. `UseRefusal::RoleTaken`: that role has a passenger.
/// 3. `UseRefusal::Locked`: the vehicle is `locked`.
///
/// To look up: <https://doc.rust-lang.org/1.95.0/std/result/index.html>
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

/// For each of the `roles` of the body with the number `vehicle`, whether it has a passenger.
///
/// Only passengers know where they sit. `seats[n]` is `Some((carrier, role))` if body `n` sits in that role of the body
/// `carrier`, which may be any vehicle or mount, and `None` if it sits nowhere.
///
/// To look up: <https://doc.rust-lang.org/1.95.0/std/macro.vec.html>
pub fn taken_roles(vehicle: usize, roles: usize, seats: &[Option<(usize, usize)>]) -> Vec<bool> {
    // <solution>
    (0..roles).map(|role| seats.contains(&Some((vehicle, role)))).collect()
    // </solution>
}

/// Where in the world a passenger's feet and eyes are, given the `feet` and `eyes` of its role.
///
/// Both are measured from the vehicle's origin, in its frame. A `Placement` has two fields, `feet` and `eyes`.
pub fn place_passenger(position: Vec3, rotation: Rotation, feet: Vec3, eyes: Vec3) -> Placement {
    // <solution>
    Placement { feet: position + rotation * feet, eyes: position + rotation * eyes }
    // </solution>
}
