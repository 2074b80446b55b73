//! Platforms: taking and dropping a reference, being carried, and who moves before whom.
//!
//! A platform runs no code for those on it. Each rider holds a reference to the platform, and follows it.
//!
//! Lengths are in metres and Y is up. Bodies are known by their numbers, which count from 0.

use parry3d::math::{Rotation, Vec3};

/// Whether a character takes a reference to the ground that it stands on, and so is carried by it.
///
/// `offers` is the ground's say in this: a deck offers, and ice does not. `accepts` is the character's: a skater lets
/// any deck go by underneath. Either one can refuse.
pub fn takes_reference(offers: bool, accepts: bool) -> bool {
    // <solution>
    offers && accepts
    // </solution>
}

/// What there is to tell when a body's reference goes from `held` to `wanted`, where `None` is no reference.
///
/// The answer is a pair: the body that it lets go of, if any, and then the body that it takes hold of, if any. Events
/// come only at the start and the end of a reference, so one that goes on has nothing to tell.
pub fn reference_events(held: Option<usize>, wanted: Option<usize>) -> (Option<usize>, Option<usize>) {
    // <solution>
    if held == wanted { (None, None) } else { (held, wanted) }
    // </solution>
}

/// How far a point is moved in one tick by the platform that it is on: its new place less its old one.
///
/// The point starts at `arm` from the platform's centre. The platform turns by `turn` about that centre, and the
/// centre moves by `shift`. Both vectors are along the world's axes. However large the turn, and about whatever axis,
/// the point keeps its place on the platform.
///
/// A `Rotation` is glam's `Quat`. To call it by that name, add `use glam::Quat;` at the top. To look up:
/// <https://docs.rs/glam/0.33.12/glam/f32/struct.Quat.html>
pub fn carried_by(arm: Vec3, shift: Vec3, turn: Rotation) -> Vec3 {
    // <solution>
    shift + (turn * arm - arm)
    // </solution>
}

/// How far an upright rider is turned by a platform that turns by `turn`.
///
/// The answer is in degrees about +Y, counter-clockwise seen from above, from -180 to 180. `turn` may also tilt by a few
/// degrees, which turns nobody.
///
/// To look up: `atan2` and `to_degrees` in <https://doc.rust-lang.org/1.95.0/std/primitive.f32.html>
pub fn turned_by(turn: Rotation) -> f32 {
    // <solution>
    let ahead = turn * Vec3::Z;
    // This is `ahead.x.atan2(ahead.z)`, with the same bits on every machine.
    parry3d::glamx::vec2(ahead.z, ahead.x).to_angle().to_degrees()
    // </solution>
}

/// The number of every body, once each, in an order in which whatever carries comes before what it carries.
///
/// `carriers[n]` is the body that carries body `n`, if any does. Chains have any length, and no cycles. Most lists have
/// many right orders, and any will do.
///
/// To look up: <https://doc.rust-lang.org/1.95.0/std/vec/struct.Vec.html>
pub fn moving_order(carriers: &[Option<usize>]) -> Vec<usize> {
    // <solution>
    let mut order = Vec::with_capacity(carriers.len());
    let mut is_listed = vec![false; carriers.len()];
    for body in 0..carriers.len() {
        let chain_starts = order.len();
        let mut next = Some(body);
        while let Some(link) = next.filter(|&link| !is_listed[link]) {
            is_listed[link] = true;
            order.push(link);
            next = carriers[link];
        }
        order[chain_starts..].reverse();
    }
    order
    // </solution>
}
