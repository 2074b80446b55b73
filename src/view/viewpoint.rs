//! The camera's pose and its projection.

use parry3d::glamx::{Mat4, Rot3, Vec3, Vec4};

/// The tangent of half the vertical field of view, which is 55°.
const HALF_HEIGHT: f32 = 0.52;

/// Nothing nearer than this is drawn, in metres.
pub const NEAR: f32 = 0.02;

/// Where the picture is taken from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewpoint {
    pub eye: Vec3,
    pub rotation: Rot3,
}

impl Viewpoint {
    /// Projects a position that is relative to the eye. Depth runs from 1 at the near plane to 0 at infinity.
    pub fn clip_from_relative(&self, aspect: f32) -> Mat4 {
        let lens = Mat4::from_cols(Vec4::X / (HALF_HEIGHT * aspect), Vec4::Y / HALF_HEIGHT, -Vec4::W, Vec4::Z * NEAR);
        lens * Mat4::from_quat(self.rotation.inverse())
    }

    /// Whether a ball lies wholly behind the eye.
    pub fn is_behind(&self, centre: Vec3, radius: f32) -> bool {
        (centre - self.eye).dot(self.rotation * Vec3::Z) > radius
    }

    /// From the middle of the picture to its right edge and to its top, and from the eye to its middle.
    pub fn screen_axes(&self, aspect: f32) -> [Vec3; 3] {
        [Vec3::X * HALF_HEIGHT * aspect, Vec3::Y * HALF_HEIGHT, Vec3::NEG_Z].map(|axis| self.rotation * axis)
    }
}
