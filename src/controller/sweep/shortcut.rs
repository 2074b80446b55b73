//! The two commonest ticks, in which nothing is met: a stroll over open ground, and a flight through open air.
//!
//! Each guesses where the tick ends and checks that once. If the guess is wrong, nothing has changed, and the tick goes
//! through all its phases. They would have come to the same place, so the controller can be read without this file.

use parry3d::math::Vec3;

use super::geometry::Capsule;
use super::ride::Drift;
use super::tick::Tick;
use super::tolerance::TOUCH;
use crate::controller::Probe;

impl Tick<'_> {
    /// Makes the tick's whole move if it is short, and nothing is in the way or on the move. Says whether it did.
    pub fn take_shortcut(&mut self, drift: &Drift) -> bool {
        let step = self.state.steering.walk * self.seconds;
        let length = step.length();
        let is_simple = length <= self.measures().longest_stride && self.cache.nearby.movers().next().is_none();
        match *drift {
            Drift::Still if is_simple => self.stroll(step, length),
            Drift::Flight(flight) if is_simple => self.fly_freely(flight, step, length),
            _ => false,
        }
    }

    /// Steps onto a face of the same ground, if one follows on with no step and there is room on it.
    fn stroll(&mut self, step: Vec3, length: f32) -> bool {
        let Some(ground) = self.state.ground.as_ref().filter(|ground| !ground.wedged) else { return false };
        let rise = length * self.controller.max_gradient + TOUCH;
        let (ball, axis) = (self.ball_at(step, rise, -rise), self.capsule(Vec3::ZERO).length);
        let Some(tread) = self.cache.nearby.open_ground(&ball, axis, ground.collider, self.controller) else {
            return false;
        };
        let spot = self.spot_on(&tread, ground);
        self.note(|feet| Probe::Sweep { from: feet, to: feet + step });
        self.state.position.shift(spot.feet);
        self.state.ground = spot.ground;
        true
    }

    /// Flies and steers, if nothing comes within touch on the way.
    fn fly_freely(&mut self, flight: Vec3, step: Vec3, length: f32) -> bool {
        let Capsule { bottom, length: axis, radius } = self.capsule(Vec3::Y * flight.y.min(0.0));
        let aside = length + flight.with_y(0.0).length();
        let whole_way = Capsule { bottom, length: axis + flight.y.abs(), radius: radius + aside };
        let is_clear =
            flight.length() <= self.measures().longest_piece && self.cache.nearby.is_clear(&whole_way, -TOUCH);
        if is_clear {
            self.state.position.shift(flight);
            if step != Vec3::ZERO {
                self.note(|feet| Probe::Sweep { from: feet, to: feet + step });
            }
            self.state.position.shift(step);
        }
        is_clear
    }
}
