//! What happened during a tick, and what the character did to dynamic bodies.

use parry3d::math::Vec3;
use rapier3d::prelude::{RigidBody, RigidBodyHandle, RigidBodySet};

/// The most bodies that a character pushes in one tick.
const MOST_PUSHES: usize = 4;

/// What happened during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// It started a jump.
    pub jumped: bool,
    /// It came down on something that it can stand on.
    pub landed: bool,
    /// A moving body left it no room. This is true on the first such tick only.
    pub crushed: bool,
    /// How far its ground turned it, in degrees about +Y. Add this to its facing.
    pub turned: f32,
    pushes: [Option<Push>; MOST_PUSHES],
}

impl Outcome {
    /// Pushes the dynamic bodies that the character walked into, and weighs down the one that it stands on.
    ///
    /// If you never call this, dynamic bodies are solid to the character but do not feel it.
    pub fn push_bodies(&self, bodies: &mut RigidBodySet) {
        for push in self.pushes.iter().flatten() {
            if let Some(body) = bodies.get_mut(push.body) {
                push.apply(body);
            }
        }
    }

    pub(super) fn of_flight(jumped: bool, landed: bool) -> Self {
        Self { jumped, landed, ..Self::default() }
    }

    /// Keeps the first push on each body.
    pub(super) fn add_push(&mut self, push: Push) {
        if let Some(slot) = self.pushes.iter_mut().find(|slot| slot.is_none_or(|other| other.body == push.body)) {
            slot.get_or_insert(push);
        }
    }
}

/// A shove that brings one point of a body up to a speed, if the character is strong enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Push {
    pub body: RigidBodyHandle,
    pub point: Vec3,
    pub direction: Vec3,
    pub speed: f32,
    pub most_impulse: f32,
}

impl Push {
    fn apply(&self, body: &mut RigidBody) {
        let mass = body.mass_properties();
        let lever = (self.point - body.center_of_mass()).cross(self.direction);
        let speed_per_impulse = (mass.effective_inv_mass * self.direction).dot(self.direction)
            + (mass.effective_world_inv_inertia * lever).dot(lever);
        let lacking = self.speed - body.velocity_at_point(self.point).dot(self.direction);
        if lacking > 0.0 && speed_per_impulse > 0.0 {
            let impulse = (lacking / speed_per_impulse).min(self.most_impulse);
            body.apply_impulse_at_point(self.direction * impulse, self.point, true);
        }
    }
}
