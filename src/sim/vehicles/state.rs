//! Everything but its pose that a vehicle keeps from tick to tick.

use parry3d::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::sim::snapshot::check::{Damage, is_number, is_velocity, require};
use crate::sim::world::World;
use crate::sim::{BodyId, BodyKind};

/// A velocity, and a spin in radians a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Twist {
    pub linear: Vec3,
    pub angular: Vec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WheelState {
    pub is_down: bool,
    /// The length of its spring, in metres.
    pub suspension: f32,
    /// How far it has turned about its axle, and by how much during the last step, in radians.
    pub angle: f32,
    pub spin: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// It has no room, and stays where it is.
    pub crushed: bool,
}

impl VehicleState {
    /// Puts it at rest in the world, even on a deck that moves.
    pub fn stop(&mut self) {
        self.velocity = Twist::default();
        self.carried = self.carried.map(|(deck, _)| (deck, Twist::default()));
    }

    /// For the state of the vehicle `id` that was read from a snapshot.
    pub fn check(&self, world: &World, id: BodyId) -> Result<(), Damage> {
        let mut twists = [self.velocity].into_iter().chain(self.carried.map(|(_, twist)| twist));
        let mut numbers =
            self.wheels.iter().flat_map(|wheel| [wheel.suspension, wheel.angle, wheel.spin]).chain([self.steering]);
        let is_valid =
            twists.all(|twist| is_velocity(twist.linear) && is_velocity(twist.angular)) && numbers.all(is_number);
        require(is_valid, Damage::Number(id))?;

        let is_platform = |deck| world.bodies.get(deck).is_some_and(|record| record.kind == BodyKind::Platform);
        require(self.deck.into_iter().chain(self.carried.map(|(deck, _)| deck)).all(is_platform), Damage::Reference(id))
    }
}
