//! Being carried by moving ground.
//!
//! Lengths are in metres and Y is up.

use parry3d::math::{Rotation, Vec3};

/// Whether a character takes a reference to the ground that it stands on, and so is carried by it.
///
/// `offers` is the ground's say in this, and `accepts` is the character's. Either one can refuse.
pub fn takes_reference(offers: bool, accepts: bool) -> bool {
    // <solution>
    offers && accepts
    // </solution>
}

/// How far a point is moved by the platform that it is fixed to.
///
/// The point starts at `arm` from the platform's centre. The platform turns by `turn` about that centre, and the
/// centre moves by `shift`. However large the turn, the point stays as far from the centre as it was.
pub fn carried_by(arm: Vec3, shift: Vec3, turn: Rotation) -> Vec3 {
    // <solution>
    shift + (turn * arm - arm)
    // </solution>
}

/// How far an upright rider is turned by a platform that turns by `turn`.
///
/// The answer is in degrees about +Y, counter-clockwise seen from above, from -180 to 180.
pub fn turned_by(turn: Rotation) -> f32 {
    // <solution>
    let ahead = turn * Vec3::Z;
    ahead.x.atan2(ahead.z).to_degrees()
    // </solution>
}
