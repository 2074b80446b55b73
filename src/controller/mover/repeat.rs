//! A fast path for the dearest move: one that tries everything and gets nowhere, as in a corner.
//!
//! The next tick often asks for just the same move among the same colliders. It then gets the same result, to the bit,
//! so the mover can be read without this file.

use super::contact::Contacts;
use super::passive::PassiveMotion;
use super::{Body, Mover, MoverSettings, Report};
use crate::controller::collision::ColliderList;

/// A move that got nowhere: all that it depended on, and all that came of it.
pub struct BlockedMove {
    settings: MoverSettings,
    seconds: f32,
    before: Body,
    colliders: ColliderList,
    after: Body,
    report: Report,
    contacts: Contacts,
}

impl Mover<'_> {
    /// Gives the move the result of the last one, if that was the same and got nowhere. Says whether it did.
    #[inline(always)]
    pub(super) fn try_repeat(&mut self, motion: &PassiveMotion) -> bool {
        self.cache.was_blocked && self.repeat(motion)
    }

    #[inline(never)]
    fn repeat(&mut self, motion: &PassiveMotion) -> bool {
        let Some(last) = self.cache.blocked_move.as_deref() else { return false };
        self.cache.was_blocked = self.is_repeatable(motion)
            && (last.seconds, &last.settings) == (self.seconds, self.settings)
            && has_same_bits(&last.before, self.body)
            && last.colliders.is_current(self.world);
        if self.cache.was_blocked {
            *self.body = last.after;
            self.report = last.report;
            self.cache.contacts.copy_from(&last.contacts);
        }
        self.cache.was_blocked
    }

    /// Keeps the move that has just ended, if it got nowhere. `before` is the body as it started.
    #[inline(always)]
    pub(super) fn remember_if_blocked(&mut self, motion: &PassiveMotion, before: &Body) {
        let is_as_before = (self.body.position, self.body.crouched) == (before.position, before.crouched);
        if is_as_before && !before.crushed && self.is_repeatable(motion) && self.cache.nearby.is_settled() {
            self.remember(before);
        }
    }

    #[inline(never)]
    fn remember(&mut self, &before: &Body) {
        let (settings, seconds, after, report) = (*self.settings, self.seconds, *self.body, self.report);
        let new = |colliders, contacts| BlockedMove { settings, seconds, before, colliders, after, report, contacts };
        // The old lists are filled again, so that a tick allocates nothing.
        let last = self.cache.blocked_move.get_or_insert_with(|| Box::new(new(Default::default(), Default::default())));
        **last = new(std::mem::take(&mut last.colliders), std::mem::take(&mut last.contacts));
        last.contacts.copy_from(&self.cache.contacts);
        self.cache.was_blocked = last.colliders.fill(self.world, &self.cache.nearby);
    }

    /// Whether the move depends on nothing but what a [`BlockedMove`] holds. Off the ground, a landing may follow it, which
    /// needs the primitives that a repeat does not look for.
    fn is_repeatable(&self, motion: &PassiveMotion) -> bool {
        matches!(motion, PassiveMotion::Still)
            && self.is_grounded()
            && !self.has_moved
            && self.ride.is_none()
            && !self.body.crushed
            && !self.is_rising_from_crouch()
            && self.cache.probes.is_none()
            && self.world.riders.is_empty()
            && self.world.neighbours.is_empty()
    }
}

/// `==` takes -0 for 0, and a zero in one of these vectors may have either sign.
fn has_same_bits(a: &Body, b: &Body) -> bool {
    let signs = |body: &Body| {
        let ground = body.ground.map(|ground| [ground.local_normal, ground.footing.point, ground.footing.slope]);
        (body.walk.is_negative_bitmask(), ground.map(|vectors| vectors.map(|vector| vector.is_negative_bitmask())))
    };
    a == b && signs(a) == signs(b)
}
