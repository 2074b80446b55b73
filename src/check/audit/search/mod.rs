//! The search from the spawn, until no task finds new ground.
//!
//! Cheap tasks come first. Bots walk wherever they can. They then jump, climb and ride, but only toward ground that
//! walking has not reached. Last, they try everything from the spots that still have no known way out.

mod open_ground;
mod rounds;
mod targets;

use std::collections::HashSet;

use parry3d::math::Vec3;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::bot::{Bot, BotRun, Drops};
use super::finding::{Incident, Incidents};
use super::graph::SpotGraph;
use super::holes::Falls;
use super::task::{Aim, Ride, Task};
use super::world::BotWorld;
use super::{AuditError, traps};
use crate::level::Rng;
use rounds::{Attempt, Round};

/// The most spots that are explored in one wave. The results of a whole wave are held in memory.
const WAVE: usize = 4096;

/// A wave of leaps, or of escapes, starts with this many spots. It is small because one success may make the rest needless.
const SMALL_WAVE: usize = 32;

/// A wave is split into at most this many batches, each with a fresh bot. The split does not depend on the number of
/// threads.
pub const BATCHES: usize = 64;

/// A batch has at least this many spots, so that it is worth a bot.
const SMALLEST_BATCH: usize = 8;

/// A spot that seems to be in a trap gets this many rounds of escapes, if it is at a border.
const ESCAPE_ROUNDS: u8 = 4;

/// What the spots of a wave are to try.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Walk,
    Leap,
    Escape,
}

pub struct Search<'a> {
    world: &'a BotWorld,
    pub graph: SpotGraph,
    pub incidents: Incidents,
    pub falls: Falls,
    pub ticks: u64,
    /// The leaps that need not be made again.
    attempts: HashSet<Attempt>,
    drops: Drops,
    /// For each spot, whether it had no known way out when this wave of escapes began.
    is_stranded: Vec<bool>,
}

impl<'a> Search<'a> {
    pub fn run(world: &'a BotWorld, progress: &dyn Fn(usize, usize)) -> Result<Self, AuditError> {
        let mut search = Self::at_the_spawn(world)?;
        let (mut walked, mut leaps, mut leap_wave) = (0, Vec::new(), SMALL_WAVE);
        let (mut stranded, mut escape_wave) = (usize::MAX, SMALL_WAVE);
        let (mut rounds, mut is_shuffled) = (0, false);
        loop {
            let known = search.graph.spots.len().min(world.options.most_spots);
            // Each spot has a round of walks and one of leaps.
            progress(rounds / 2, (rounds + 2 * (known - walked) + leaps.len()) / 2);
            if walked < known {
                let wave: Vec<usize> = (walked..known).take(WAVE).collect();
                search.run_wave(&wave, Stage::Walk);
                walked += wave.len();
                rounds += wave.len();
                leaps.extend(wave);
                is_shuffled = false;
            } else if !leaps.is_empty() {
                if !std::mem::replace(&mut is_shuffled, true) {
                    leaps.sort_by_key(|&spot| scatter(spot));
                }
                let wave = leaps.split_off(leaps.len().saturating_sub(leap_wave));
                search.run_wave(&wave, Stage::Leap);
                rounds += wave.len();
                leap_wave = next_size(leap_wave, search.graph.spots.len() > known + leap_wave / 8);
            } else {
                let mut wave = search.spots_to_escape_from();
                let left = search.is_stranded.iter().filter(|&&is_stranded| is_stranded).count();
                escape_wave = next_size(escape_wave, left + escape_wave < stranded);
                stranded = left;
                wave.truncate(escape_wave);
                if wave.is_empty() {
                    return Ok(search);
                }
                search.run_wave(&wave, Stage::Escape);
                rounds += wave.len();
            }
        }
    }

    fn at_the_spawn(world: &'a BotWorld) -> Result<Self, AuditError> {
        let mut search = Self {
            world,
            graph: SpotGraph::new(world.params),
            incidents: Incidents::new(&world.params),
            falls: Falls::new(&world.params),
            ticks: 0,
            attempts: HashSet::new(),
            drops: Drops::new(),
            is_stranded: Vec::new(),
        };
        let mut bot = Bot::new(world);
        if let Some(spawn) = world.level.spawn {
            let on_a_deck = Task::riding(spawn, Vec3::ZERO, Ride { tick: 0, aim: Aim::Stay, jump: false });
            let ride = world.platforms.may_pass(spawn).then(|| bot.run(on_a_deck)).filter(|run| run.aboard.is_some());
            search.add_run(None, ride.unwrap_or_else(|| bot.run(Task::standing_at(spawn))));
        }
        if search.graph.spots.is_empty() {
            return Err(AuditError::NoGround(world.level.name.clone()));
        }
        Ok(search)
    }

    /// The stranded spots that have something left to try, those that have tried least first.
    fn spots_to_escape_from(&mut self) -> Vec<usize> {
        let spots = &self.graph.spots;
        self.is_stranded = traps::stranded(&self.graph);
        // A ride needs a way out only if it is the way out of fixed ground.
        let ashore = (0..spots.len()).filter(|&spot| self.is_stranded[spot] && spots[spot].aboard.is_none());
        let matters = traps::reachable(spots.len(), ashore.collect(), |spot| &spots[spot].next);
        let rounds_for = |spot: usize| if spots[spot].borders.is_empty() { 1 } else { ESCAPE_ROUNDS };
        let mut wave: Vec<usize> =
            (0..spots.len()).filter(|&spot| matters[spot] && spots[spot].escapes < rounds_for(spot)).collect();
        wave.sort_by_key(|&spot| (spots[spot].escapes, spots[spot].borders.is_empty(), scatter(spot)));
        wave
    }

    fn run_wave(&mut self, wave: &[usize], stage: Stage) {
        let run_batch = |batch: &[usize]| {
            let mut bot =
                if stage == Stage::Walk { Bot::skipping(self.world, &self.drops) } else { Bot::new(self.world) };
            let run_round = |&spot: &usize| {
                let rng = rng_for(self.world.options.seed, spot, stage as u8 + self.graph.spots[spot].escapes);
                (spot, Round::run(self, &mut bot, spot, stage, rng))
            };
            let rounds: Vec<_> = batch.iter().map(run_round).collect();
            (rounds, bot.ticks(), bot.drops)
        };
        // `collect` keeps the order of the batches, whichever thread ran each.
        let reports: Vec<_> =
            wave.par_chunks(wave.len().div_ceil(BATCHES).max(SMALLEST_BATCH)).map(run_batch).collect();
        for (rounds, ticks, drops) in reports {
            self.ticks += ticks;
            self.drops.extend(drops);
            for (spot, (runs, attempts)) in rounds {
                runs.into_iter().for_each(|run| self.add_run(Some(spot), run));
                self.attempts.extend(attempts);
                self.graph.spots[spot].is_explored = true;
                self.graph.spots[spot].escapes += u8::from(stage == Stage::Escape);
            }
        }
    }

    fn add_run(&mut self, origin: Option<usize>, run: BotRun) {
        self.graph.add(origin, &run);
        if let Some(brink) = run.brink {
            self.falls.add(brink, run.task);
        }
        for symptom in run.symptoms {
            self.incidents.add(Incident { symptom, task: run.task });
        }
    }
}

/// Waves grow for as long as they find little.
fn next_size(size: usize, was_fruitful: bool) -> usize {
    if was_fruitful { SMALL_WAVE } else { (2 * size).min(WAVE) }
}

/// Orders spots so that a wave has some from everywhere.
fn scatter(spot: usize) -> u64 {
    /// 2⁶⁴ over the golden ratio.
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    (spot as u64).wrapping_mul(GOLDEN)
}

/// Each round at each spot has a generator of its own, so the order in which spots are worked on changes nothing.
fn rng_for(seed: u64, spot: usize, round: u8) -> Rng {
    Rng(xxh3_64_with_seed(&((spot as u64) << 8 | u64::from(round)).to_le_bytes(), seed))
}
