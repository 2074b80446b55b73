//! A bot's walk into the next cell, and what it makes of whatever stops it.

use parry3d::math::Vec3;

use super::{Bot, WalkResult, teleport};
use crate::check::audit::finding::Symptom;
use crate::check::audit::params::LONGEST_RUN_UP;
use crate::check::audit::snags;
use crate::check::audit::task::Stance;
use crate::check::audit::world::BotWorld;
use crate::sim::{Command, Mode, Simulation};

/// A bot pushes at an obstacle for up to this many seconds, which shows jitter.
const LEAN: f32 = 0.3;

/// A bot that has not moved for longer than this many seconds has stalled. The referee needs no longer to judge that.
pub const STALL: f32 = 0.034;

/// A swimmer is taken to make at least this fraction of a run, so that a walk in water comes to an end.
const SLOWEST_SWIM: f32 = 0.05;

/// A bot that makes less than these fractions of its wished speed is blocked, or is stopped.
const BLOCKED: f32 = 0.7;
const STOPPED: f32 = 0.25;

/// A wall is squarely in the way if the heading is within 20° of its normal: the cosine of that angle.
const SQUARE_ON: f32 = 0.94;

/// The length of the walk that tests a gap, in radii, and how much of that shows that there is a way through.
const INTO_A_GAP: f32 = 8.0;
const THROUGH_A_GAP: f32 = 3.0;

impl Bot<'_> {
    pub(super) fn walk(&mut self, walk: Vec3) -> WalkResult {
        let BotWorld { params, query, .. } = self.world;
        let (start, heading, command) = (self.frame.feet, walk.normalize(), Command::walking(walk));
        let world_heading = self.frame.basis * heading;
        let length = params.walk_length(start, world_heading);
        let has_arrived = |bot: &Self| (bot.frame.feet - start).dot(world_heading) >= length;
        let is_swimming = self.frame.mode == Mode::Swim;
        let speed = if is_swimming { params.swim_speed.max(SLOWEST_SWIM * params.speed) } else { params.speed };
        let pace = |bot: &Self| bot.velocity.dot(heading) / speed;

        let ground = (params.run_up > 0.0).then(|| query.below(start + Vec3::Y * params.radius, params.height));
        let grip = ground.flatten().map_or(1.0, |ground| ground.surface.grip);
        let run_up = if grip > 0.0 { (params.run_up / grip).min(LONGEST_RUN_UP) } else { 0.0 };
        let is_over = |bot: &Self| bot.is_off_the_ground() || bot.has_stalled() || bot.is_walled(heading);
        self.hold(command, length / speed + run_up, |bot| has_arrived(bot) || is_over(bot));

        let was_blocked = !self.is_off_the_ground() && !has_arrived(self) && pace(self) < BLOCKED;
        if was_blocked && !params.is_ray {
            // A slide along a wall, at a steady speed and into another cell, has nothing more to show.
            let has_slid_on = |bot: &Self| {
                params.is_sweep && bot.steady_ticks > 0 && params.cell_of(bot.frame.feet) != params.cell_of(start)
            };
            self.hold(command, LEAN, |bot| is_over(bot) || has_slid_on(bot));
            let is_stopped = self.is_at_rest() && pace(self) < STOPPED && !self.is_walled(heading);
            if is_stopped && self.footstep().stance == Stance::Upright {
                self.examine_obstacle(walk);
            }
        }
        let dropped = self.is_off_the_ground();
        self.follow_ladder(command);
        WalkResult { was_blocked, dropped }
    }

    /// Whether the bot has come to a stop with a wall squarely before its waist.
    fn is_walled(&self, heading: Vec3) -> bool {
        let BotWorld { params, query, .. } = self.world;
        let waist = self.frame.feet + Vec3::Y * params.height / 2.0;
        let wall = || query.obstacle(waist, heading, params.radius / SQUARE_ON);
        self.still_ticks > 0 && !self.is_turned() && wall().is_some_and(|wall| -wall.normal.dot(heading) > SQUARE_ON)
    }

    /// Records a snag if what has stopped the bot looks as if it was meant to let it pass.
    fn examine_obstacle(&mut self, walk: Vec3) {
        let (world, heading) = (self.world, walk.normalize());
        let params = &world.params;
        // The referee gives a character that has inertia the time to turn round, before it calls it stuck.
        if params.run_up > 0.0 && snags::may_go_on(self.frame.feet, heading, world) {
            self.hold(Command::walking(walk), 2.0 * params.run_up + STALL, |bot| bot.still_ticks == 0);
        }
        let at = self.frame.feet;
        let snag = snags::high_step(at, heading, world).or_else(|| self.tight_gap(walk));
        let stuck = || self.detector.is_stuck_at(at).then(|| snags::catch(at, heading, world))?;
        if let Some(snag) = snag.or_else(stuck) {
            self.detector.record(snag);
        }
    }

    /// The gap ahead, if a slightly smaller character walks through it and this one does not.
    fn tight_gap(&mut self, walk: Vec3) -> Option<Symptom> {
        let (world, at, heading) = (self.world, self.frame.feet, walk.normalize());
        let BotWorld { params, start, slim_start, .. } = world;
        let (ticks, patience) =
            (self.ticks_in(INTO_A_GAP * params.radius / params.speed + params.run_up), self.ticks_in(STALL));
        let path_of = |simulation: &mut Simulation| {
            simulation.step(&teleport(at));
            let mut path = vec![at];
            for tick in 1..=ticks {
                simulation.step(&Command::walking(walk));
                path.push(simulation.feet());
                if tick > patience
                    && path[(tick - patience) as usize].distance(simulation.feet()) < super::STILL * STALL
                {
                    break;
                }
            }
            path
        };
        let radii_gained = |path: &[Vec3]| (path[path.len() - 1] - at).dot(heading) / params.radius;
        let path = path_of(self.slim_simulation.get_or_insert_with(|| slim_start.clone()));
        let only_slim_passes = radii_gained(&path) > THROUGH_A_GAP && radii_gained(&path_of(&mut start.clone())) < 1.0;
        only_slim_passes.then(|| snags::tight_gap(at, &path, world))?
    }
}
