//! Everything but its pose that a vehicle keeps from tick to tick.

use parry3d::math::Vec3;

use crate::sim::BodyId;

/// A velocity, and a spin in radians a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Twist {
    pub linear: Vec3,
    pub angular: Vec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WheelState {
    pub is_down: bool,
    /// The length of its spring, in metres.
    pub suspension: f32,
    /// How far it has turned about its axle, and by how much during the last step, in radians.
    pub angle: f32,
    pub spin: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct VehicleState {
    /// Of its centre of mass.
    pub velocity: Twist,
    /// The angle of the front wheels, in radians to the left.
    pub steering: f32,
    pub wheels: [WheelState; 4],
    /// The platform that its wheels found during the last step, which carries it during the next.
    pub deck: Option<BodyId>,
    /// The platform that carried it during the last step, and how.
    pub carried: Option<(BodyId, Twist)>,
}
