//! Mounts: sitting in a slot, passing control, what a chain ignores and what it does not, and getting off.
//!
//! A mount is an ordinary walker with slots. A rider holds a fixed reference to one of them, and stops moving itself.
//!
//! Lengths are in metres and Y is up. Bodies and slots are known by their numbers, which count from 0.

use parry3d::math::{Rotation, Vec3};

use super::{Command, Spot};

/// Where in the world a rider's feet belong.
///
/// The mount's feet are at `feet`, and it is turned by `facing`. `slot` is measured from those feet, and turns too.
pub fn place_in_slot(feet: Vec3, facing: Rotation, slot: Vec3) -> Vec3 {
    // <solution>
    feet + facing * slot
    // </solution>
}

/// The command that a mount obeys while a rider steers it.
///
/// All that is about moving comes from the rider: `walk`, `drive`, `jump`, `jump_held` and `crouch`. The rest stays as
/// the mount had it, so that a rider who gets off or fires does not make the mount do so.
pub fn pass_control(rider: Command, mount: Command) -> Command {
    // <solution>
    let mut command = mount;
    (command.walk, command.drive) = (rider.walk, rider.drive);
    (command.jump, command.jump_held, command.crouch) = (rider.jump, rider.jump_held, rider.crouch);
    command
    // </solution>
}

/// For each body, the number of the body at the bottom of its chain, which may be itself.
///
/// `holders[n]` is the body that body `n` is fixed to, if there is one. Chains have any length, and no cycles. Bodies
/// with the same answer ignore each other when they move: a sword, its rider, their horse and a second rider.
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

/// The bodies that a shot passes through, in any order: its `shooter`, and what carries it, all the way down its chain.
///
/// `holders` is as for [`groups`]. But a group ignores itself only when it moves: a shot hits everybody else, be that a
/// fellow rider or the rider of another mount.
pub fn spared_by_shot(shooter: usize, holders: &[Option<usize>]) -> Vec<usize> {
    // <solution>
    std::iter::successors(Some(shooter), |&carried| holders[carried]).collect()
    // </solution>
}

/// Where a rider at `seat` puts its feet when it gets off, or `None` if it must stay on.
///
/// A spot will do only if it has ground, is clear and can be reached. Of those, the nearest to `seat` wins.
pub fn spot_to_get_off(seat: Vec3, spots: &[Spot]) -> Option<Vec3> {
    // <solution>
    let usable = spots.iter().filter(|spot| spot.has_ground && spot.is_clear && spot.is_reachable);
    usable.map(|spot| spot.feet).min_by(|a, b| a.distance(seat).total_cmp(&b.distance(seat)))
    // </solution>
}
