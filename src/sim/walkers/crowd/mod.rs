//! Moves most of a crowd in a few waves, each of walkers too far apart to meet, so that threads can share a wave.
//!
//! The walkers have a fixed order. A wave takes each one that has no earlier walker near it still waiting for its turn.
//! So the waves are the same with any number of threads, and without the `parallel` feature. So are the bits.

mod grid;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::hint::black_box;

use parry3d::math::{Pose, Vec3};
use rapier3d::prelude::ColliderHandle;

use super::motor::MotorState;
use super::{Control, Walker, Walkers};
use crate::controller::mover::Hull;
use crate::controller::tolerance::TOUCH;
use crate::controller::{Mode, Neighbour, Outcome, sweep};
use crate::sim::world::World;
use crate::sim::world::bodies::{BodyRecord, is_upright, upright};
use crate::sim::world::references::References;
use crate::sim::world::space::{self, WithoutWalkers, is_deck};
use crate::sim::{BodyId, threads};
use grid::{Disc, Grid};

/// Fewer walkers than this just take turns. Waking a thread would cost more than it saves.
const SMALLEST_CROWD: usize = 256;

/// A walker in a wave moves no faster than this horizontally, in m/s. A higher limit would make for more waves.
const TOP_SPEED: f32 = 8.0;

/// A walker sees those that it may come this near to, in metres. That includes all that it can touch.
const NEAR: f32 = 4.0 * TOUCH;

/// Only a pile needs more waves than this. The rest of it then takes turns.
const MAX_WAVES: usize = 16;

/// The [`Disc::turn`] of a walker that is in no wave, or has had its turn.
const NOT_WAITING: u32 = 0;

thread_local! {
    /// A cache for each walker would cost more misses of the processor's cache than it saved.
    static SCRATCH: RefCell<(sweep::Cache, Vec<Neighbour>)> = RefCell::default();
}

/// A walker that is to move in a wave.
struct Member<'a> {
    walker: &'a mut Walker,
    record: &'a mut BodyRecord,
    /// Its index among the walkers, and in the grid.
    index: usize,
    progress: Progress,
}

#[derive(Clone, Copy)]
enum Progress {
    Waiting,
    /// Its feet are now here.
    Moved(Vec3),
    /// It is to take its turn after the waves.
    Deferred,
}

/// What all members of a wave read.
struct Wave<'a> {
    scenery: WithoutWalkers<'a>,
    grid: &'a Grid,
    references: &'a References,
    probed: &'a [BodyId],
    /// A collider with the shape of every typical disc.
    model: ColliderHandle,
    seconds: f32,
    /// The furthest that a member may go, in metres.
    max_travel: f32,
}

impl Walkers {
    /// Moves the sweep walkers of a crowd that cause no event on this tick. Returns whether each has moved.
    pub fn move_crowd(&mut self, world: &mut World) -> Vec<bool> {
        let (count, seconds) = (self.scene_count, world.seconds());
        if count < SMALLEST_CROWD {
            return Vec::new();
        }
        let World { bodies, space, references, .. } = world;
        let model = &self.list[count / 2];
        let (typical, model) = (model.motor.collider_hull(), collider_of(&bodies[model.id]));
        let discs = threads::map(&self.list, |walker| disc_of(walker, &bodies[walker.id], references, typical));
        let mut waiting = Vec::with_capacity(count);
        for (index, (walker, record)) in self.list[..count].iter_mut().zip(bodies.records_mut()).enumerate() {
            if discs[index].turn != NOT_WAITING {
                waiting.push(Member { walker, record, index, progress: Progress::Waiting });
            }
        }

        let max_travel = TOP_SPEED * seconds;
        let (mut grid, mut has_moved) = (Grid::new(discs, 2.0 * max_travel + NEAR), vec![false; count]);
        let (scenery, probed) = (space.without_walkers(), &self.probed);
        for _ in 0..MAX_WAVES {
            let wave = Wave { scenery, grid: &grid, references, probed, model, seconds, max_travel };
            threads::for_each_chunk(&mut waiting, |members| wave.run(members));
            waiting.retain(|&Member { index, progress, .. }| {
                match progress {
                    Progress::Waiting => return true,
                    Progress::Moved(feet) => {
                        grid.discs[index].feet = feet;
                        has_moved[index] = true;
                    }
                    Progress::Deferred => {}
                }
                grid.discs[index].turn = NOT_WAITING;
                false
            });
        }
        for (disc, _) in grid.discs.iter().zip(&has_moved).filter(|&(_, &has_moved)| has_moved) {
            space.set_pose(disc.collider, Pose::from_translation(disc.feet));
        }
        has_moved
    }
}

/// A different number for each walker, in no pattern. In the order of their ids, a queue would need a wave for each.
fn turn_of(id: BodyId) -> u32 {
    (id.index() as u32 + 1).wrapping_mul(0x9e37_79b1)
}

fn disc_of(walker: &Walker, record: &BodyRecord, references: &References, typical: Hull) -> Disc {
    // Players move as they do when they are predicted alone, and what is carried goes further than it walks.
    let is_member = walker.control == Control::Script && references.of(walker.id).is_none();
    let (hull, is_upright) = (walker.motor.collider_hull(), is_upright(&record.pose));
    Disc {
        collider: collider_of(record),
        feet: record.pose.translation,
        radius: if is_upright { hull.radius } else { hull.top },
        is_typical: is_member && is_upright && hull == typical,
        turn: if is_member { turn_of(walker.id) } else { NOT_WAITING },
        next: 0,
    }
}

fn collider_of(record: &BodyRecord) -> ColliderHandle {
    record.collider.unwrap_or_else(ColliderHandle::invalid)
}

impl Member<'_> {
    /// Reads from all over its data at once, so that the processor waits for memory once, and not for each part in turn.
    #[inline(always)]
    fn fetch(&self) {
        let Walker { id, command, knock, faced, motor, .. } = &*self.walker;
        black_box((
            *id,
            command.walk.x,
            knock.x,
            faced.is_some(),
            self.record.pose.translation.x,
            self.record.velocity.x,
        ));
        if let MotorState::Sweep(state) = &motor.state {
            black_box((
                state.feet().x,
                state.ground().map(|ground| ground.normal.y),
                state.mode(),
                state.is_crouched(),
            ));
        }
    }
}

impl Wave<'_> {
    /// Moves those of `members` whose turn it is.
    fn run(&self, members: &mut [Member]) {
        let world = sweep::World::new(self.scenery.queries()).carrying_only(&space::offers_reference);
        let world = self.scenery.space.tags.add_to(world);
        SCRATCH.with_borrow_mut(|(cache, neighbours)| {
            for member in members {
                member.fetch();
                if self.list_neighbours(member.index, neighbours) {
                    member.progress = self.try_move(member, &world.with_neighbours(neighbours), cache);
                }
            }
        });
    }

    /// Lists the walkers that a member can meet. False if it must wait, because one of them may move first.
    fn list_neighbours(&self, index: usize, neighbours: &mut Vec<Neighbour>) -> bool {
        let (own, mut is_next) = (&self.grid.discs[index], true);
        neighbours.clear();
        self.grid.visit_around(index, |other| {
            if !own.is_near(other, 2.0 * self.max_travel + NEAR) {
                return;
            }
            is_next &= other.turn < own.turn;
            if is_next && own.is_near(other, self.max_travel + NEAR) {
                neighbours.extend(self.neighbour(other));
            }
        });
        is_next
    }

    /// The collider of a disc, where that is now. `None` if it is not solid.
    fn neighbour(&self, &Disc { collider, feet, is_typical, .. }: &Disc) -> Option<Neighbour> {
        let (alike, pose) = if is_typical {
            (self.model, Pose::from_translation(feet))
        } else {
            let own = self.scenery.space.get(collider).filter(|own| own.is_enabled())?;
            (collider, Pose::from_parts(feet, own.position().rotation))
        };
        Some(Neighbour { collider, alike, before: pose, after: pose, duration: 1.0 })
    }

    /// Runs a member's tick. If it goes too far, climbs or causes an event, that is undone.
    fn try_move(&self, member: &mut Member, world: &sweep::World, cache: &mut sweep::Cache) -> Progress {
        let walker = &mut *member.walker;
        let command = walker.controller_command();
        let MotorState::Sweep(state) = &mut walker.motor.state else { return Progress::Deferred };
        let is_plain = !walker.command.respawn && walker.knock == Vec3::ZERO && !state.basis().is_turned();
        if !is_plain || !self.references.followers_of(walker.id).is_empty() {
            return Progress::Deferred;
        }
        let before = *state;
        cache.set_probing(self.probed.contains(&walker.id));
        let outcome =
            walker.motor.controllers.sweep.tick(world, cache, state, &command, self.seconds).unwrap_or_default();

        let (Outcome { jumped, landed, crushed, .. }, feet) = (outcome, state.feet());
        let is_eventful =
            jumped || landed || crushed || state.is_crouched() != before.is_crouched() || state.basis().is_turned();
        let ground = state.deck().and_then(|deck| Some((deck.collider, self.scenery.space.get(deck.collider)?)));
        let boards = ground.is_some_and(|(handle, collider)| is_deck(handle, collider));
        // These look for a ledge, and so further than its neighbours reach.
        let climbs = [before.mode(), state.mode()].iter().any(|mode| matches!(mode, Mode::Mantle | Mode::Ladder));
        if is_eventful || boards || climbs || (feet - before.feet()).with_y(0.0).length() > self.max_travel {
            *state = before;
            return Progress::Deferred;
        }
        member.record.velocity = state.velocity();
        walker.probes.extend(cache.probes());
        member.record.pose.translation = feet;
        // Trigonometry is slow, and most walk on as they did.
        let facing = |walker: &Walker, record: &BodyRecord| (walker.command.walk, walker.yaw, record.pose.rotation);
        if outcome.turned != 0.0 || walker.faced != Some(facing(walker, member.record)) {
            walker.yaw = walker.yaw_after(&outcome);
            member.record.pose = upright(feet, walker.yaw);
            walker.faced = Some(facing(walker, member.record));
        }
        Progress::Moved(feet)
    }
}
