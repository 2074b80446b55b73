//! What happened during a tick, and what the character did to dynamic bodies.

use rapier3d::prelude::RigidBodySet;

use super::push::Push;
use crate::controller::mover::Report;

/// The most bodies that a character pushes in one tick.
const MAX_PUSHES: usize = 4;

/// What happened during one tick. [`Cache::contacts`](crate::controller::sweep::Cache::contacts) says what was hit, and where.
///
/// Rapier's controller reports only `jumped` and `landed`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// It started a jump.
    pub jumped: bool,
    /// It came down on something that it can stand on.
    pub landed: bool,
    /// How fast it came down, in m/s relative to what it landed on; zero unless it `landed`.
    pub landing_speed: f32,
    /// It ran into something too steep to stand on, or touched it in the air.
    pub hit_wall: bool,
    /// It ran into a ceiling.
    pub hit_ceiling: bool,
    /// How far a step lifted its feet, in metres. Slopes add nothing, so this is what a camera should smooth.
    pub step_up: f32,
    /// A moving body left it no room. This is true on the first such tick only.
    pub crushed: bool,
    /// How far it turned in its local frame, in degrees about its up: with its ground, or because that frame lost its
    /// twist as it left a gravity volume. Add this to its facing.
    pub turned: f32,
    pushes: [Option<Push>; MAX_PUSHES],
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

    #[inline]
    pub(super) fn of_move(report: Report, jumped: bool) -> Self {
        let Report { landed, landing_speed, hit_wall, hit_ceiling, step_up, crushed, turned } = report;
        let pushes = [None; MAX_PUSHES];
        Self { jumped, landed, landing_speed, hit_wall, hit_ceiling, step_up, crushed, turned, pushes }
    }

    pub(in crate::controller) fn of_flight(jumped: bool, landed: bool) -> Self {
        Self { jumped, landed, ..Self::default() }
    }

    /// Keeps the first push on each body.
    pub(super) fn add_push(&mut self, push: Push) {
        if let Some(slot) = self.pushes.iter_mut().find(|slot| slot.is_none_or(|other| other.body == push.body)) {
            slot.get_or_insert(push);
        }
    }
}
