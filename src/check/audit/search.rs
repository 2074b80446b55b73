//! A breadth-first search from the spawn, until no task finds new ground.

use std::sync::atomic::{AtomicUsize, Ordering};

use parry3d::math::Vec3;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::bot::{Bot, BotRun, WalkResult};
use super::finding::{Incident, Incidents};
use super::graph::{Spot, SpotGraph};
use super::rider::Aboard;
use super::task::{AXES, Action, Aim, Ride, Task, headings};
use super::world::BotWorld;
use super::{AuditError, traps};
use crate::level::Rng;

/// The most spots that are explored in one wave. The results of a whole wave are held in memory.
const WAVE: usize = 4096;

/// A wave is split into about this many batches, each with a fresh bot. The split does not depend on the number of
/// threads.
pub const BATCHES: usize = 64;

/// How many random headings are walked from a spot, besides the axes. The ray controller needs more, as it cannot slide.
const HEADINGS: u32 = 4;
const RAY_HEADINGS: u32 = 12;

/// The fraction of spots that get a jump although nothing is in the way, for ledges overhead.
const IDLE_JUMPS: f32 = 0.125;

/// A spot that seems to be in a trap gets this many more rounds, each of this many headings.
const ESCAPE_ROUNDS: u8 = 4;
const ESCAPE_HEADINGS: u32 = 8;

/// An escape sprints at this many times the speed of a run, as in the window, after up to this many seconds of run-up.
const SPRINT: f32 = 2.0;
const ESCAPE_RUN_UP: f32 = 0.25;

pub struct Search<'a> {
    world: &'a BotWorld,
    pub graph: SpotGraph,
    pub incidents: Incidents,
    pub ticks: u64,
    /// How many rounds have been run, at all spots together.
    rounds: AtomicUsize,
}

impl<'a> Search<'a> {
    pub fn run(world: &'a BotWorld, progress: &(dyn Fn(usize, usize) + Sync)) -> Result<Self, AuditError> {
        let (graph, incidents) = (SpotGraph::new(world.params), Incidents::new(&world.params));
        let mut search = Self { world, graph, incidents, ticks: 0, rounds: AtomicUsize::new(0) };
        let mut bot = Bot::new(world);
        if let Some(spawn) = world.level.spawn {
            let on_a_deck = Task::riding(spawn, Vec3::ZERO, Ride { tick: 0, aim: Aim::Stay, jump: false });
            let ride = world.platforms.may_pass(spawn).then(|| bot.run(on_a_deck)).filter(|run| run.aboard.is_some());
            search.add_run(None, ride.unwrap_or_else(|| bot.run(Task::standing_at(spawn))));
        }
        if search.graph.spots.is_empty() {
            return Err(AuditError::NoGround(world.level.name.clone()));
        }

        let mut explored = 0;
        loop {
            let known = search.graph.spots.len().min(world.options.most_spots);
            let mut wave: Vec<usize> = (explored..known).take(WAVE).collect();
            explored += wave.len();
            if wave.is_empty() {
                wave = search.spots_to_escape_from();
            }
            if wave.is_empty() {
                return Ok(search);
            }
            let planned = *search.rounds.get_mut() + wave.len() + known - explored;
            search.run_wave(&wave, &|done| progress(done, planned));
        }
    }

    fn spots_to_escape_from(&self) -> Vec<usize> {
        let is_worth_retrying =
            |spot: &Spot| spot.is_on_a_border && spot.aboard.is_none() && spot.rounds <= ESCAPE_ROUNDS;
        let stranded = traps::stranded(&self.graph).into_iter();
        stranded.filter(|&spot| is_worth_retrying(&self.graph.spots[spot])).take(WAVE).collect()
    }

    fn run_wave(&mut self, wave: &[usize], progress: &(dyn Fn(usize) + Sync)) {
        let batches: Vec<&[usize]> = wave.chunks(wave.len().div_ceil(BATCHES)).collect();
        let run_batch = |batch: &&[usize]| {
            let mut bot = Bot::new(self.world);
            let runs: Vec<_> = batch.iter().map(|&spot| (spot, self.run_round(&mut bot, spot))).collect();
            progress(self.rounds.fetch_add(batch.len(), Ordering::Relaxed) + batch.len());
            (runs, bot.ticks())
        };
        // `collect` keeps the order of the batches, whichever thread ran each.
        let reports: Vec<_> = batches.par_iter().map(run_batch).collect();
        for (runs, ticks) in reports {
            self.ticks += ticks;
            for (spot, runs) in runs {
                self.graph.spots[spot].rounds += 1;
                for run in runs {
                    self.add_run(Some(spot), run);
                }
            }
        }
    }

    fn add_run(&mut self, origin: Option<usize>, run: BotRun) {
        self.graph.add(origin, &run);
        for symptom in run.symptoms {
            self.incidents.add(Incident { symptom, task: run.task });
        }
    }

    /// Walks in every heading from a spot, and jumps or crawls where walking is not enough.
    fn run_round(&self, bot: &mut Bot, spot: usize) -> Vec<BotRun> {
        let (Spot { feet: start, aboard, rounds, .. }, params) = (&self.graph.spots[spot], &self.world.params);
        let (mut rng, is_escape) = (rng_for(self.world.options.seed, spot, *rounds), *rounds > 0);
        if let Some(aboard) = *aboard {
            return self.run_round_aboard(bot, aboard, &mut rng);
        }
        let headings: Vec<_> = match (is_escape, params.is_ray) {
            (true, _) => headings(ESCAPE_HEADINGS, &mut rng).collect(),
            (false, true) => headings(RAY_HEADINGS, &mut rng).chain(AXES).collect(),
            (false, false) => headings(HEADINGS, &mut rng).chain(AXES).collect(),
        };
        let mut jumps_anyway = rng.next_f32() < IDLE_JUMPS;

        let mut runs = Vec::new();
        for heading in headings {
            let task = Task { start: *start, walk: heading * params.speed, action: Action::Walk };
            let walked = bot.run(task);
            let WalkResult { was_blocked, dropped } = walked.walk;
            if params.can_jump && is_escape {
                let run_up = SPRINT * params.run_up + ESCAPE_RUN_UP * rng.next_f32();
                let speed = if rng.next_f32() < 0.5 { SPRINT } else { 1.0 };
                runs.push(bot.run(Task { walk: task.walk * speed, action: Action::Jump { run_up }, ..task }));
            } else if params.can_jump && (was_blocked || dropped || std::mem::take(&mut jumps_anyway)) {
                runs.push(bot.run(Task { action: Action::Jump { run_up: params.run_up }, ..task }));
            }
            if params.can_crouch && was_blocked && bot.could_crawl(&task) {
                runs.push(bot.run(Task { action: Action::Crawl, ..task }));
            }
            runs.push(walked);
        }
        for (deck, tick) in self.world.platforms.boardings(*start, params).into_iter().filter(|_| !is_escape) {
            runs.extend(self.board(bot, *start, deck, tick));
        }
        runs
    }

    /// Rides on from a spot on a platform, walks and jumps in every heading, and boards any other platform nearby.
    fn run_round_aboard(&self, bot: &mut Bot, Aboard { berth, feet, tick }: Aboard, rng: &mut Rng) -> Vec<BotRun> {
        let BotWorld { params, platforms, moving, .. } = self.world;
        let task = |walk: Vec3, aim, jump| Task::riding(feet, walk, Ride { tick, aim, jump });
        let mut runs = vec![bot.run(task(Vec3::ZERO, Aim::Stay, false))];
        for heading in headings(HEADINGS, rng).chain(AXES) {
            let walked = bot.run(task(heading * params.speed, Aim::Heading, false));
            if params.can_jump && (walked.walk.was_blocked || walked.walk.dropped) {
                runs.push(bot.run(task(heading * params.speed, Aim::Heading, true)));
            }
            runs.push(walked);
        }
        for deck in platforms.near(feet, tick, &moving.start, params).into_iter().filter(|&deck| deck != berth.deck) {
            runs.extend(self.board(bot, feet, deck, tick));
        }
        runs
    }

    /// Walks from `start` onto a `deck` that is near on this `tick` or, if that fails, jumps.
    fn board(&self, bot: &mut Bot, start: Vec3, deck: usize, tick: u64) -> Vec<BotRun> {
        let task = |jump| Task::riding(start, Vec3::ZERO, Ride { tick, aim: Aim::Deck(deck), jump });
        let mut runs = vec![bot.run(task(false))];
        if self.world.params.can_jump && runs[0].aboard.is_none_or(|aboard| aboard.berth.deck != deck) {
            runs.push(bot.run(task(true)));
        }
        runs
    }
}

/// Each round at each spot has a generator of its own, so the order in which spots are worked on changes nothing.
fn rng_for(seed: u64, spot: usize, round: u8) -> Rng {
    Rng(xxh3_64_with_seed(&((spot as u64) << 8 | u64::from(round)).to_le_bytes(), seed))
}
