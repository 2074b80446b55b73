//! What a solid collider is like underfoot.

use parry3d::math::Vec3;

/// What a solid collider is like underfoot. Start from the default, which is plain ground, and change fields.
///
/// [`World::with_surfaces`](super::World::with_surfaces) says which collider has which.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Multiplies the acceleration of a character that stands on it. Ice has about 0.1.
    pub grip: f32,
    /// The velocity of the surface itself, in the world, in m/s. Its vertical part is ignored: it follows the slope.
    pub conveyor: Vec3,
    /// Whether it is solid only to feet that come from above.
    pub one_way: bool,
}

impl Default for Surface {
    fn default() -> Self {
        Self { grip: 1.0, conveyor: Vec3::ZERO, one_way: false }
    }
}
