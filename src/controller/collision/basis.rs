//! Which way is up for a character.
//!
//! The mover always works with +Y up. For a character whose up is another, geometry is turned into its *local frame* as
//! it is gathered, and its moves are turned back as they are made.

use parry3d::glamx::Mat3;
use parry3d::math::{Pose, Rotation, Vec3};

use super::Region;
#[cfg(feature = "serde")]
use crate::controller::checked;

/// An entry of a rotation matrix that is this close to 0 or 1 differs from it only by rounding.
const MATRIX_ROUNDING: f32 = 4.0 * f32::EPSILON;

/// The rotation from a character's local frame to the world. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Basis(#[cfg_attr(feature = "serde", serde(deserialize_with = "checked::rotation"))] Rotation);

impl Basis {
    pub fn new(rotation: Rotation) -> Self {
        let rotation = rotation.normalize();
        Self(if rotation.w.abs() < 1.0 { rotation } else { Rotation::IDENTITY })
    }

    /// This basis after the shortest turn that takes its up to the unit vector `up`. That adds no twist.
    pub fn tilted_to(self, up: Vec3) -> Self {
        let tilt = Rotation::from_rotation_arc(self.up().normalize(), up);
        if tilt == Rotation::IDENTITY { self } else { Self::new(tilt * self.0) }
    }

    /// False for most characters, whose local frame is the world's. They skip all the arithmetic.
    #[inline(always)]
    pub fn is_turned(&self) -> bool {
        self.0.w != 1.0
    }

    pub fn rotation(&self) -> Rotation {
        self.0
    }

    pub fn up(&self) -> Vec3 {
        self.to_world(Vec3::Y)
    }

    #[inline(always)]
    pub fn to_world(self, local: Vec3) -> Vec3 {
        self.rotate(local, self.0.w)
    }

    #[inline(always)]
    pub fn to_local(self, world: Vec3) -> Vec3 {
        self.rotate(world, -self.0.w)
    }

    /// Turns `vector` by the quaternion with this `w`. Its negative gives the inverse.
    ///
    /// A call would return its result through memory, which stalls even the characters that are not turned.
    #[inline(always)]
    fn rotate(self, vector: Vec3, w: f32) -> Vec3 {
        let Vec3 { mut x, mut y, mut z } = vector;
        if self.is_turned() {
            std::hint::cold_path();
            let axis = Vec3::new(self.0.x, self.0.y, self.0.z);
            let twice_across = 2.0 * axis.cross(vector);
            Vec3 { x, y, z } = vector + w * twice_across + axis.cross(twice_across);
        }
        Vec3::new(x, y, z)
    }

    /// The pose of something that is at the local `position`, and has this `rotation` in the world.
    pub fn local_pose(&self, position: Vec3, rotation: Rotation) -> Pose {
        Pose::from_parts(position, self.0.inverse() * rotation)
    }

    /// A box along the world's axes that holds a local one.
    #[inline(always)]
    pub fn box_to_world(&self, local: Region) -> Region {
        if self.is_turned() { rotated_box(self.0, local) } else { local }
    }

    /// [`Self::to_local`] as a matrix. That of a quarter turn is exact, so a large floor stays flat in a Z-up world.
    pub fn matrix_to_local(&self) -> Mat3 {
        let exact = |entry: f32| if (entry - entry.round()).abs() < MATRIX_ROUNDING { entry.round() } else { entry };
        Mat3::from_cols_array(&Mat3::from_quat(self.0.inverse()).to_cols_array().map(exact))
    }
}

#[cold]
#[inline(never)]
fn rotated_box(rotation: Rotation, region: Region) -> Region {
    Region::from(region.aabb().transform_by(&Pose::from_parts(Vec3::ZERO, rotation))).padded()
}
