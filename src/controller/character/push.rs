//! What a character does to dynamic bodies: it pushes those in its way, and weighs on the one under it.

use parry3d::math::Vec3;
use rapier3d::prelude::{ColliderHandle, RigidBody, RigidBodyHandle};

use super::{Outcome, State, SweepController};
use crate::controller::InputError;
use crate::controller::collision::World;
use crate::controller::mover::{Contact, ContactKind, Report};

/// A character's weight pushes its ground down no faster than this, in m/s, or the two would fall faster than gravity.
const MAX_SINKING_SPEED: f32 = 1.0;

/// A body bears at most this many times its own weight. Rapier's contacts cannot hold a light body still under more.
const MAX_LOAD: f32 = 4.0;

/// A character stops weighing on a body once both have been at rest this long, in seconds. A push on every tick would
/// keep the body awake, and make it creep.
const SETTLING_TIME: f32 = 0.25;

/// Ground that rises or sinks more slowly than this is at rest, in m/s.
const AT_REST: f32 = 0.02;

impl SweepController {
    /// The outcome of a tick, with the pushes that follow from its `contacts`.
    ///
    /// It cannot fail. As a `Result` it is built where the tick returns it, which saves a copy.
    #[inline(always)]
    pub(super) fn outcome(
        &self,
        world: &World,
        contacts: &[Contact],
        state: &mut State,
        seconds: f32,
        report: Report,
        jumped: bool,
    ) -> Result<Outcome, InputError> {
        let is_at_rest = state.is_grounded() && state.body.walk == Vec3::ZERO && state.body.passive.y.abs() < AT_REST;
        state.time_at_rest = if is_at_rest { (state.time_at_rest + seconds).min(SETTLING_TIME) } else { 0.0 };
        if world.queries.bodies.is_empty() {
            return Ok(Outcome::of_move(report, jumped));
        }
        let mut outcome = Outcome::of_move(report, jumped);
        self.add_pushes(world, contacts, state, seconds, &mut outcome);
        Ok(outcome)
    }

    fn add_pushes(&self, world: &World, contacts: &[Contact], state: &State, seconds: f32, outcome: &mut Outcome) {
        let (settings, up) = (self.settings(), state.up());
        for contact in contacts.iter().filter(|contact| contact.kind != ContactKind::Ground) {
            if let Some((body, _)) = dynamic_body(world, contact.collider)
                && let Some(direction) = (-contact.normal).reject_from_normalized(up).try_normalize()
                && contact.velocity.dot(direction) > 0.0
            {
                let (speed, max_impulse) = (contact.velocity.dot(direction), settings.push_force * seconds);
                outcome.add_push(Push { body, point: contact.point, direction, speed, max_impulse });
            }
        }
        if let Some(ground) = state.ground().filter(|_| state.time_at_rest < SETTLING_TIME)
            && let Some((body, bearer)) = dynamic_body(world, ground.collider)
        {
            let point = state.feet() + (up - ground.normal) * settings.radius;
            let max_impulse = settings.mass.min(bearer.mass() * MAX_LOAD) * settings.gravity * seconds;
            outcome.add_push(Push { body, point, direction: -up, speed: MAX_SINKING_SPEED, max_impulse });
        }
    }
}

fn dynamic_body<'a>(world: &World<'a>, collider: ColliderHandle) -> Option<(RigidBodyHandle, &'a RigidBody)> {
    let handle = world.queries.colliders.get(collider)?.parent()?;
    world.queries.bodies.get(handle).filter(|body| body.is_dynamic()).map(|body| (handle, body))
}

/// An impulse that brings one point of a body up to a speed, if the character is strong enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Push {
    pub body: RigidBodyHandle,
    point: Vec3,
    direction: Vec3,
    speed: f32,
    max_impulse: f32,
}

impl Push {
    pub fn apply(&self, body: &mut RigidBody) {
        let mass = body.mass_properties();
        let lever = (self.point - body.center_of_mass()).cross(self.direction);
        let speed_per_impulse = (mass.effective_inv_mass * self.direction).dot(self.direction)
            + (mass.effective_world_inv_inertia * lever).dot(lever);
        let missing_speed = self.speed - body.velocity_at_point(self.point).dot(self.direction);
        if missing_speed > 0.0 && speed_per_impulse > 0.0 {
            let impulse = (missing_speed / speed_per_impulse).min(self.max_impulse);
            body.apply_impulse_at_point(self.direction * impulse, self.point, true);
        }
    }
}
