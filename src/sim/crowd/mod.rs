//! Moves most of a crowd in a few waves, each of walkers too far apart to meet, so that threads can share a wave.
//!
//! The waves are the same with any number of threads, and without the `parallel` feature. So are the bits.

#[cfg(test)]
mod tests;
mod waves;

use std::cell::RefCell;

use parry3d::math::{Pose, Vec3};
use rapier3d::prelude::{ColliderHandle, QueryFilter};

use super::body::{Record, upright};
use super::mover::{Mover, Surroundings};
use super::reference::References;
use super::space::{Space, is_deck};
use super::walker::Walker;
use super::{BodyId, Simulation};
use crate::controller::{Outcome, ray, sweep};
use crate::level::ControllerKind;
use waves::{WAVES, Waves};

/// Fewer walkers than this just take turns. Waking a thread would cost more than it saves.
const SMALLEST_CROWD: usize = 256;

/// A walker in a wave moves no faster than this on the level, in m/s. A higher limit would make for more waves.
const TOP_SPEED: f32 = 8.0;

thread_local! {
    /// In a crowd the neighbours move on every tick, so a cache of one's own saves little and fills the processor's.
    static SHARED_CACHE: RefCell<sweep::Cache> = RefCell::default();
}

/// One walker's place in a wave.
struct Member<'a> {
    id: BodyId,
    walker: &'a mut Walker,
    record: &'a mut Record,
    /// Where its collider is to go, once it has moved.
    moved: Option<(ColliderHandle, Vec3)>,
}

/// What all members of a wave read.
#[derive(Clone, Copy)]
struct Common<'a> {
    space: &'a Space,
    references: &'a References,
    method: &'a dyn ray::Method,
    seconds: f32,
    /// The largest radius that a member may have, and the furthest that it may go, in metres.
    radius: f32,
    leeway: f32,
}

impl Simulation {
    /// Moves the sweep walkers of a crowd to whom nothing happens on this tick, and says of each whether it has been moved.
    pub(super) fn move_crowd(&mut self) -> Vec<bool> {
        let count = self.walkers.len();
        if count < SMALLEST_CROWD {
            return Vec::new();
        }
        let Self { walkers, bodies, space, references, method, .. } = self;
        let (seconds, radius) = (self.rate.seconds_per_tick(), walkers[count / 2].mover.hull().radius);
        let leeway = TOP_SPEED * seconds;

        let mut waves = Waves::new(count, 2.0 * (radius + leeway));
        let mut members: [Vec<Member>; WAVES] = Default::default();
        for ((id, record), walker) in bodies.iter_mut().zip(walkers) {
            // The player may have probes to keep, and what is carried goes further than it walks.
            if id != BodyId::PLAYER
                && references.of(id).is_none()
                && let Some(wave) = waves.join(record.pose.translation)
            {
                members[wave].push(Member { id, walker, record, moved: None });
            }
        }

        let mut has_moved = vec![false; count];
        for wave in &mut members {
            let common = Common { space, references, method: &**method, seconds, radius, leeway };
            for_each(wave, |member| member.moved = member.try_move(&common));
            for (id, (collider, feet)) in wave.iter().filter_map(|member| Some((member.id, member.moved?))) {
                space.put(collider, Pose::from_translation(feet));
                has_moved[id.index()] = true;
            }
        }
        has_moved
    }
}

impl Member<'_> {
    /// Runs the walker's tick. If it goes too far, or there is anything to tell of, that is undone and left for later.
    fn try_move(&mut self, common: &Common) -> Option<(ColliderHandle, Vec3)> {
        let (Common { space, references, method, seconds, .. }, walker) = (*common, &mut *self.walker);
        let (collider, hull) = (self.record.collider?, walker.mover.hull());
        let is_plain = !walker.command.respawn && walker.knock == Vec3::ZERO && hull.radius <= common.radius;
        if !is_plain || walker.mover.kind != ControllerKind::Sweep || !references.followers_of(self.id).is_empty() {
            return None;
        }
        let (before, obstacles) = (walker.mover.state, references.obstacles_of(self.id));
        let around = Surroundings { space, filter: QueryFilter::new().predicate(&obstacles), method, carrier: None };
        let command = walker.command.for_controller();
        let tick = |mover: &mut Mover| mover.tick(&around, &command, seconds, None).unwrap_or_default();
        let stride = SHARED_CACHE.with_borrow_mut(|cache| walker.mover.with_cache(cache, tick));

        let (Outcome { jumped, landed, crushed, .. }, feet) = (stride.outcome, walker.mover.feet());
        let is_eventful = jumped || landed || crushed || walker.mover.hull().top != hull.top;
        let boards = walker.mover.ground(space).is_some_and(|ground| is_deck(ground, space.collider(ground)));
        if is_eventful || boards || (feet - self.record.pose.translation).with_y(0.0).length() > common.leeway {
            walker.mover.state = before;
            return None;
        }
        walker.yaw = walker.yaw_after(&stride);
        (self.record.pose, self.record.velocity) = (upright(feet, walker.yaw), walker.mover.velocity());
        Some((collider, feet))
    }
}

/// Does `work` on each item, in any order: on rayon's threads if the `parallel` feature is on and there are many.
pub(super) fn for_each<T: Send>(items: &mut [T], work: impl Fn(&mut T) + Send + Sync) {
    #[cfg(feature = "parallel")]
    if items.len() >= SMALLEST_CROWD / 4 {
        use rayon::prelude::*;
        return items.par_iter_mut().with_min_len(SMALLEST_CROWD / 16).with_max_len(SMALLEST_CROWD / 4).for_each(work);
    }
    items.iter_mut().for_each(work);
}
