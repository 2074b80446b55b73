//! Moves most of a crowd in a few waves, each of walkers too far apart to meet, so that threads can share a wave.
//!
//! The waves are the same with any number of threads, and without the `parallel` feature. So are the bits.

#[cfg(test)]
mod tests;
mod waves;

use std::cell::RefCell;

use parry3d::math::{Pose, Vec3};
use rapier3d::prelude::{ColliderHandle, QueryFilter};

use super::motor::{Motor, Surroundings};
use super::{Control, Walker, Walkers};
use crate::controller::{Outcome, ray, sweep};
use crate::level::ControllerKind;
use crate::sim::BodyId;
use crate::sim::world::World;
use crate::sim::world::bodies::{BodyRecord, upright};
use crate::sim::world::references::References;
use crate::sim::world::space::{Space, is_deck};
use waves::{WAVES, Waves};

/// Fewer walkers than this just take turns. Waking a thread would cost more than it saves.
const SMALLEST_CROWD: usize = 256;

/// A walker in a wave moves no faster than this horizontally, in m/s. A higher limit would make for more waves.
const TOP_SPEED: f32 = 8.0;

thread_local! {
    /// In a crowd the neighbours move on every tick, so a cache for each walker saves little and costs CPU cache misses.
    static SHARED_CACHE: RefCell<sweep::Cache> = RefCell::default();
}

/// One walker's place in a wave.
struct Member<'a> {
    id: BodyId,
    walker: &'a mut Walker,
    record: &'a mut BodyRecord,
    /// Where its collider is to go, once it has moved.
    moved: Option<(ColliderHandle, Vec3)>,
}

/// What all members of a wave read.
#[derive(Clone, Copy)]
struct WaveContext<'a> {
    space: &'a Space,
    references: &'a References,
    method: &'a dyn ray::Method,
    probed: &'a [BodyId],
    seconds: f32,
    /// The largest radius that a member may have, and the furthest that it may go, in metres.
    radius: f32,
    max_travel: f32,
}

impl Walkers {
    /// Moves the sweep walkers of a crowd that cause no event on this tick. Returns whether each has moved.
    pub fn move_crowd(&mut self, world: &mut World) -> Vec<bool> {
        let count = self.scene_count;
        if count < SMALLEST_CROWD {
            return Vec::new();
        }
        let (seconds, radius) = (world.seconds(), self.list[count / 2].motor.hull().radius);
        let World { bodies, space, references, .. } = world;
        let max_travel = TOP_SPEED * seconds;

        let mut waves = Waves::new(count, 2.0 * (radius + max_travel));
        let mut members: [Vec<Member>; WAVES] = Default::default();
        for (record, walker) in bodies.records_mut().iter_mut().zip(&mut self.list[..count]) {
            let id = walker.id;
            // Players move as they do when they are predicted alone, and what is carried goes further than it walks.
            if walker.control == Control::Script
                && references.of(id).is_none()
                && !walker.motor.basis().is_turned()
                && let Some(wave) = waves.join(record.pose.translation)
            {
                members[wave].push(Member { id, walker, record, moved: None });
            }
        }

        let mut has_moved = vec![false; count];
        for wave in &mut members {
            let context = WaveContext {
                space,
                references,
                method: &*self.method,
                probed: &self.probed,
                seconds,
                radius,
                max_travel,
            };
            for_each(wave, |member| member.moved = member.try_move(&context));
            for (id, (collider, feet)) in wave.iter().filter_map(|member| Some((member.id, member.moved?))) {
                space.set_pose(collider, Pose::from_translation(feet));
                has_moved[id.index()] = true;
            }
        }
        has_moved
    }
}

impl Member<'_> {
    /// Runs the walker's tick. If it goes too far, or causes an event, that is undone and left for later.
    fn try_move(&mut self, context: &WaveContext) -> Option<(ColliderHandle, Vec3)> {
        let (WaveContext { space, references, method, seconds, .. }, walker) = (*context, &mut *self.walker);
        let (collider, hull) = (self.record.collider?, walker.motor.hull());
        let is_plain = !walker.command.respawn && walker.knock == Vec3::ZERO && hull.radius <= context.radius;
        if !is_plain || walker.motor.kind != ControllerKind::Sweep || !references.followers_of(self.id).is_empty() {
            return None;
        }
        let (before, obstacles) = (walker.motor.state, references.obstacles_of(self.id));
        let filter = QueryFilter::new().predicate(&obstacles);
        let around = Surroundings { space, filter, method, carrier: None, riders: &[] };
        let command = walker.controller_command();
        let probes = context.probed.contains(&self.id).then_some(&mut walker.probes);
        let run = |motor: &mut Motor| motor.tick(&around, &command, seconds, probes).unwrap_or_default();
        let tick = SHARED_CACHE.with_borrow_mut(|cache| walker.motor.with_cache(cache, run));

        let (Outcome { jumped, landed, crushed, .. }, feet) = (tick.outcome, walker.motor.feet());
        let is_eventful =
            jumped || landed || crushed || walker.motor.hull().top != hull.top || walker.motor.basis().is_turned();
        let boards = walker
            .motor
            .ground(space, filter)
            .is_some_and(|ground| space.get(ground).is_some_and(|collider| is_deck(ground, collider)));
        if is_eventful || boards || (feet - self.record.pose.translation).with_y(0.0).length() > context.max_travel {
            walker.motor.state = before;
            return None;
        }
        walker.yaw = walker.yaw_after(&tick);
        self.record.pose = upright(feet, walker.yaw);
        self.record.velocity = walker.motor.velocity();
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
