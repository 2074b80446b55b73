//! Mounts: sitting in a slot, what a chain ignores, passing control, what a shot spares, and getting off.
//!
//! A mount is an ordinary walker with slots. A rider holds a fixed reference to one of them, and stops moving itself.
//!
//! Lengths are in metres and Y is up. Bodies and slots are known by their numbers, which count from 0.

use parry3d::math::{Rotation, Vec3};

use super::{Command, Spot};

/// Where in the world a rider's feet belong.
///
/// The mount's feet are at `feet`, and it is turned by `facing`. `slot` is measured from those feet, as the mount sees
/// it: +X is to its right and +Z is behind it, whichever way it faces.
///
/// A `Rotation` is glam's `Quat`. To call it by that name, add `use glam::Quat;` at the top. To look up:
/// <https://docs.rs/glam/0.33.12/glam/f32/struct.Quat.html>
pub fn place_in_slot(feet: Vec3, facing: Rotation, slot: Vec3) -> Vec3 {
    // <solution>
    feet + facing * slot
    // </solution>
}

/// For each body, the number of the body at the bottom of its chain, which may be itself.
///
/// `holders[n]` is the body that body `n` is fixed to, if there is one. Chains have any length, and no cycles. Bodies
/// with the same answer ignore each other when they move: a sword, its rider, their horse and a second rider.
///
/// To look up: <https://doc.rust-lang.org/1.95.0/std/vec/struct.Vec.html>
pub fn groups(holders: &[Option<usize>]) -> Vec<usize> {
    // <solution>
    let mut bottoms: Vec<usize> = holders.iter().enumerate().map(|(body, holder)| holder.unwrap_or(body)).collect();
    // Each round halves what is left of every chain.
    while bottoms.iter().any(|&below| bottoms[below] != below) {
        bottoms = bottoms.iter().map(|&below| bottoms[below]).collect();
    }
    bottoms
    // </solution>
}

/// The command that a mount obeys while a rider steers it. `rider` and `mount` are what each was told for this tick.
///
/// The fields that are about moving come from the rider, even one who keeps still: `walk`, `drive`, `jump`, `jump_held`
/// and `crouch`. All the others, such as `fire` and `respawn`, stay as the mount had them.
///
/// A `Command` may gain fields, so one cannot be built with `Command { .. }` here. Change the fields of a copy.
pub fn pass_control(rider: Command, mount: Command) -> Command {
    // <solution>
    let mut command = mount;
    (command.walk, command.drive) = (rider.walk, rider.drive);
    (command.jump, command.jump_held, command.crouch) = (rider.jump, rider.jump_held, rider.crouch);
    command
    // </solution>
}

/// The bodies that a shot passes through, in any order: its `shooter`, and what carries it, all the way down its chain.
///
/// `holders` is as for [`groups`]. But a group ignores itself only when it moves: a shot hits everybody else, be that a
/// fellow rider or the rider of another mount. Leave out what the shooter carries, too: the engine adds held items.
pub fn spared_by_shot(shooter: usize, holders: &[Option<usize>]) -> Vec<usize> {
    // <solution>
    std::iter::successors(Some(shooter), |&carried| holders[carried]).collect()
    // </solution>
}

/// Where a rider at `seat` puts its feet when it gets off, or `None` if it must stay on.
///
/// `spots` are in no order, and there may be none. Each has its `feet`, and three `bool`s that must all be true for it
/// to do: `has_ground`, `is_clear` and `is_reachable`. Of those that will do, the nearest to `seat` in a straight line
/// wins. Between equals, take either.
///
/// To look up: `distance` in <https://docs.rs/glam/0.33.12/glam/f32/struct.Vec3.html>
pub fn spot_to_get_off(seat: Vec3, spots: &[Spot]) -> Option<Vec3> {
    // <solution>
    let usable = spots.iter().filter(|spot| spot.has_ground && spot.is_clear && spot.is_reachable);
    usable.map(|spot| spot.feet).min_by(|a, b| a.distance(seat).total_cmp(&b.distance(seat)))
    // </solution>
}
