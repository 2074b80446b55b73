//! What a character does to dynamic bodies: it shoves those in its way, and weighs on the one under it.

use parry3d::math::Vec3;

use super::nearby::Hit;
use super::tick::Tick;
use crate::controller::outcome::Push;

/// A character's weight pushes its ground down no faster than this, in m/s, or the two would outrun gravity.
const SINKING_SPEED: f32 = 1.0;

/// A body bears at most this many times its own weight. Rapier's contacts cannot hold a light body still under more.
const MOST_LOAD: f32 = 4.0;

/// A character stops weighing on a body once both have been at rest this long, in seconds. A push on every tick would
/// keep the body awake, and make it creep.
const SETTLING_TIME: f32 = 0.25;

/// Ground that rises or sinks more slowly than this is at rest, in m/s.
const AT_REST: f32 = 0.02;

impl Tick<'_> {
    /// Shoves the obstacle that the character has walked into, if that is dynamic.
    pub fn push(&mut self, hit: &Hit) {
        let body = self.cache.nearby.source(hit.piece).dynamic_body;
        if let Some((body, direction)) = body.zip((-hit.normal).with_y(0.0).try_normalize()) {
            let (point, speed) = (self.state.feet() + hit.point, self.state.velocity().dot(direction));
            let most_impulse = self.settings.push_force * self.seconds;
            self.outcome.add_push(Push { body, point, direction, speed, most_impulse });
        }
    }

    /// Puts the character's weight on its ground, if that is dynamic.
    pub fn press_on_ground(&mut self) {
        let state = &mut *self.state;
        let is_at_rest = state.is_grounded() && state.steering.walk == Vec3::ZERO && state.momentum.y.abs() < AT_REST;
        state.time_at_rest = if is_at_rest { (state.time_at_rest + self.seconds).min(SETTLING_TIME) } else { 0.0 };

        if let Some(ground) = state.ground.filter(|_| state.time_at_rest < SETTLING_TIME)
            && let Some(body) = self.world.queries.colliders.get(ground.collider).and_then(|ground| ground.parent())
            && let Some(bearer) = self.world.queries.bodies.get(body).filter(|bearer| bearer.is_dynamic())
        {
            let point = self.state.feet() + self.resting_point(&ground);
            let weight = self.settings.mass.min(bearer.mass() * MOST_LOAD) * self.settings.gravity;
            let most_impulse = weight * self.seconds;
            self.outcome.add_push(Push { body, point, direction: Vec3::NEG_Y, speed: SINKING_SPEED, most_impulse });
        }
    }
}
