//! Phase 1 as a step of its own, which characters make together before any of them ticks.
//!
//! The tick that follows makes what is left of its first move: the walk, and a jump if one starts.

use std::ops::Range;

use parry3d::math::Vec3;

use super::Mover;
use super::passive::PassiveMotion;
use super::ride::Deck;
#[cfg(feature = "serde")]
use crate::controller::checked;
use crate::controller::collision::tolerance::ROUNDING;
use crate::controller::pushing::{PassiveMove, Room};

/// What a carry hands on to the tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Carried {
    /// How far the capsule was to go, and how far it went.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::vector"))]
    pub wish: Vec3,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::vector"))]
    pub shift: Vec3,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::number"))]
    turned: f32,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::timer"))]
    landing_speed: Option<f32>,
    pub was_crushed: bool,
}

impl Mover<'_> {
    /// Takes the capsule along with `deck` or, in the air, by `flight`, while moving bodies go through the tick.
    ///
    /// A crushed capsule only looks for room.
    pub(in crate::controller) fn carry(&mut self, deck: Option<Deck>, flight: Vec3) -> PassiveMove {
        let (start, was_crushed, is_airborne) = (self.body.position, self.body.crushed, self.body.deck().is_none());
        if !is_airborne {
            self.set_carried_velocity(Vec3::ZERO);
            self.ride = deck.and_then(|deck| self.ride_on(&deck));
        }
        let motion = if was_crushed {
            PassiveMotion::Still
        } else if is_airborne {
            PassiveMotion::Flight(flight)
        } else {
            self.deck_path()
        };
        self.find_nearby(motion.whole());
        let failed = if was_crushed {
            self.try_uncrush();
            None
        } else {
            self.move_passively(&motion)
        };
        let room = match &failed {
            Some(failed) if !self.is_pinned(failed) => Room::Squeezed,
            _ if self.body.crushed => Room::Crushed,
            _ => Room::Free,
        };

        let (wish, shift) = (motion.whole(), self.body.position.since(&start));
        let landing_speed = if is_airborne && room == Room::Free { self.land_on_neighbour() } else { None };
        self.body.carried = Some(Carried {
            wish: if landing_speed.is_some() { self.body.passive * self.seconds } else { wish },
            shift,
            turned: self.report.turned,
            landing_speed,
            was_crushed,
        });
        self.body.bounds = self.cache.nearby.bounds();
        PassiveMove {
            wish: self.to_world(wish),
            shift: self.to_world(shift),
            deck: self.ride.filter(|_| wish != Vec3::ZERO).map(|ride| ride.collider),
            duration: failed.map_or(1.0, |failed| failed.start),
            room,
            is_airborne,
            ..PassiveMove::default()
        }
    }

    /// Goes on with a tick whose phase 1 has been made.
    pub(super) fn resume(&mut self, carried: Carried) {
        self.carried = Some(carried);
        self.has_moved = true;
        self.report.turned = carried.turned;
        self.report.crushed = self.body.crushed && !carried.was_crushed;
        self.report.landed = carried.landing_speed.is_some();
        self.report.landing_speed = carried.landing_speed.unwrap_or(0.0);
    }

    /// The part of a flight by `offset` that the carry has not made.
    pub(super) fn rest_of_flight(&self, offset: Vec3) -> PassiveMotion {
        PassiveMotion::Flight(self.carried.map_or(offset, |carried| offset - carried.wish))
    }

    /// Whether anything but a neighbour comes into the capsule where it has stopped, in the `failed` substep or by the
    /// end of the tick.
    fn is_pinned(&mut self, failed: &Range<f32>) -> bool {
        self.world.neighbours.is_empty()
            || self.is_lifted_by_its_legs()
            || [failed.end, 1.0].into_iter().any(|time| self.is_pressed_at(time))
    }

    /// Whether a moving body that is no neighbour is inside the capsule after this fraction of the tick.
    fn is_pressed_at(&mut self, time: f32) -> bool {
        let mut hits = std::mem::take(&mut self.cache.touches);
        hits.clear();
        self.time_left = 1.0 - time;
        self.ensure_cached_along(Vec3::ZERO);
        self.time_left = 0.0;
        self.cache.nearby.list_hits(&self.capsule(Vec3::ZERO), ROUNDING / 2.0, &mut hits);
        let mut inside = hits.iter().map(|hit| self.cache.nearby.collider_of(hit.primitive));
        let is_pressed =
            inside.any(|collider| collider.motion.is_some() && self.world.neighbour(collider.handle).is_none());
        self.cache.touches = hits;
        is_pressed
    }

    /// Lands on another's head, and returns the speed of that. The tick could not: it does not see how the other moves.
    fn land_on_neighbour(&mut self) -> Option<f32> {
        if self.world.neighbours.is_empty() {
            return None;
        }
        let (before, speed) = (*self.body, self.land(false));
        let Some(under) = self.ground().and_then(|ground| self.world.neighbour(ground.collider)) else {
            *self.body = before;
            return None;
        };
        self.body.passive = self.to_local(under.after.translation - under.before.translation) / self.seconds;
        speed.map(|speed| speed.max(0.0))
    }
}
