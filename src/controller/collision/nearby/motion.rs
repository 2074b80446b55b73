//! How a collider moved during the tick.

use parry3d::math::{Pose, Rotation, Vec3};
use rapier3d::prelude::{Collider, RigidBody};

use crate::controller::collision::Basis;
use crate::controller::collision::geometry::F32x4;
use crate::controller::error::MAX_PASSIVE_SPEED;

/// A translation and a rotation, both at a constant rate, that end at the collider's present pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// How far the pivot went.
    pub shift: Vec3,
    /// The axis of the turn, as long as its angle in radians.
    pub turn: Vec3,
    /// From the collider's origin to the pivot, at the end.
    pivot: Vec3,
}

impl Motion {
    /// From the velocity of the collider's body; `None` if it has none.
    pub fn of_body(body: &RigidBody, collider: &Collider, seconds: f32) -> Option<Self> {
        let (shift, turn) = (body.linvel() * seconds, body.angvel() * seconds);
        let moves = !body.is_fixed() && (shift != Vec3::ZERO || turn != Vec3::ZERO);
        let is_sane = shift.length() <= MAX_PASSIVE_SPEED * seconds && turn.is_finite();
        (moves && is_sane).then(|| Self { shift, turn, pivot: body.center_of_mass() - collider.translation() })
    }

    /// From two poses of the collider; `None` if they are the same.
    #[inline]
    pub fn between(before: &Pose, after: &Pose) -> Option<Self> {
        let shift = after.translation - before.translation;
        if before.rotation == after.rotation {
            return (shift != Vec3::ZERO).then_some(Self { shift, turn: Vec3::ZERO, pivot: Vec3::ZERO });
        }
        let turn = (after.rotation * before.rotation.inverse()).normalize();
        let shortest = if turn.w < 0.0 { -turn } else { turn };
        Some(Self { shift, turn: shortest.to_scaled_axis(), pivot: Vec3::ZERO })
    }

    /// The motion of a whole tick, at the rate at which this one is made in `duration` of a tick.
    pub(super) fn over(self, duration: f32) -> Self {
        Self { shift: self.shift / duration, turn: self.turn / duration, ..self }
    }

    /// The same motion, in a character's local frame.
    pub fn to_local(self, basis: Basis) -> Self {
        Self { shift: basis.to_local(self.shift), turn: basis.to_local(self.turn), pivot: basis.to_local(self.pivot) }
    }

    /// The first `fraction` of the turn.
    pub fn turn_after(&self, fraction: f32) -> Rotation {
        Rotation::from_scaled_axis(self.turn * fraction)
    }

    /// Undoes the last `fraction` of the motion. Gives the offset of the collider's origin, and a rotation about that origin.
    pub fn undone(&self, fraction: f32) -> (Vec3, Rotation) {
        let turn = self.turn_after(-fraction);
        (self.pivot - turn * self.pivot - self.shift * fraction, turn)
    }

    /// About how far the point at `arm` from the collider's origin went.
    pub fn travel_at(&self, arm: Vec3) -> Vec3 {
        self.shift + self.turn.cross(arm - self.pivot)
    }

    /// No point within `size` of the collider's origin went further than this.
    pub fn max_travel(&self, size: f32) -> f32 {
        self.shift.length() + self.turn.length().min(2.0) * (size + self.pivot.length())
    }
}

/// `a == b`, which every tick asks several times. Glam's own is a call, and has a branch for each number.
#[inline(always)]
pub fn is_same_pose(a: &Pose, b: &Pose) -> bool {
    let translation = |pose: &Pose| F32x4::from_vec3(pose.translation, 0.0);
    let rotation = |pose: &Pose| F32x4::new(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
    (translation(a).equals(translation(b)) & rotation(a).equals(rotation(b))).all()
}
