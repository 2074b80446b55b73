//! A plane that limits a move.

use parry3d::math::Vec3;

/// A limit on a move. It allows every `point` for which `normal.dot(point) >= offset`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plane {
    /// A unit vector that points to the allowed side.
    pub normal: Vec3,
    /// How far the plane is from the origin, along `normal`.
    pub offset: f32,
}

impl Plane {
    /// The plane that passes through `point`.
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// How far `point` is on the forbidden side; zero or less if it is allowed.
    pub fn depth(&self, point: Vec3) -> f32 {
        self.offset - self.normal.dot(point)
    }
}
