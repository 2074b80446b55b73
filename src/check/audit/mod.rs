//! The level audit: bots go over all the ground that they can reach, and what goes wrong is grouped by fault.
//!
//! A [`bot`] runs short [`task`]s from a spot. Wherever the bot comes to rest is a new spot in the [`graph`], and the
//! [`search`] goes on until there are no new spots. A task depends on nothing that came before it, so tasks can run
//! on any thread, and one task is all that a recording needs. A place on one of the [`platforms`], at a moment of its
//! cycle, is a spot too.
//!
//! [`holes`], [`traps`] and [`snags`] measure what the bots met, and [`wording`] puts it in an author's words.

mod accepted;
mod bot;
mod coverage;
mod draw;
mod finding;
mod graph;
mod holes;
mod params;
mod platforms;
mod query;
mod search;
mod snags;
mod symptoms;
mod task;
mod traps;
mod volumes;
mod wording;
mod world;

use std::num::NonZero;
use std::path::Path;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::level::{ControllerKind, Level, LoadError};
use crate::sim::record::{RecordError, Recorder};
use crate::sim::{SimError, TickRate};
pub(crate) use accepted::{AcceptedFile, Comparison, Entry};
use bot::Bot;
pub(crate) use coverage::Coverage;
pub(crate) use draw::colour_of;
pub(crate) use finding::Finding;
use graph::SpotGraph;
use search::Search;
use task::Action;
pub(crate) use wording::place;
use world::BotWorld;

/// How an audit is run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub rate: TickRate,
    pub seed: u64,
    /// The search stops after this many spots.
    pub most_spots: usize,
    /// Changes how long the audit takes, and nothing else.
    pub threads: NonZero<usize>,
}

/// Why a level cannot be audited.
#[derive(Debug, thiserror::Error)]
pub(crate) enum AuditError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Sim(#[from] SimError),
    #[error(
        "{0}: there is no fixed ground or platform under the spawn to start from. Give another place with --spawn X,Y,Z"
    )]
    NoGround(String),
    #[error("cannot start the audit's threads: {0}. Ask for fewer with --threads")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// A finished audit.
pub(crate) struct Audit {
    /// Worst first.
    pub findings: Vec<Finding>,
    pub coverage: Coverage,
    /// How many ticks the bots ran.
    pub ticks: u64,
    world: BotWorld,
    graph: SpotGraph,
    thread_pool: ThreadPool,
}

impl Audit {
    /// Audits `level`, telling `progress` how many spots are done and how many are known.
    pub fn run(level: Level, options: Options, progress: &(dyn Fn(usize, usize) + Sync)) -> Result<Self, AuditError> {
        let world = BotWorld::new(level, options)?;
        // More threads than batches would have nothing to do.
        let thread_pool = ThreadPoolBuilder::new().num_threads(options.threads.get().min(search::BATCHES)).build()?;
        let Search { graph, mut incidents, falls, ticks, .. } =
            thread_pool.install(|| Search::run(&world, progress))?;
        incidents.retain(|symptom| !snags::is_harmless(symptom, &graph, &world.params));
        let (clusters, coverage) = thread_pool.join(
            || [falls.into_holes(&world), traps::find(&graph, &world), incidents.into_clusters()].concat(),
            || Coverage::of(&world, &graph),
        );
        Ok(Self { findings: Finding::list(clusters, &world.params), coverage, ticks, world, graph, thread_pool })
    }

    /// Compares the findings with those that are accepted.
    pub fn compare(&self, accepted: &[Entry]) -> Comparison {
        Comparison::new(accepted, &self.findings, self.world.params.radius)
    }

    /// The controller that the bots had.
    pub fn controller(&self) -> ControllerKind {
        self.world.level.scene.character.controller
    }

    /// The level from above, as a PNG file.
    pub fn map(&self) -> std::io::Result<Vec<u8>> {
        self.thread_pool.install(|| draw::map::draw(self))
    }

    /// A picture of each of the `findings`, as PNG files.
    pub fn pictures(&self, findings: &[&Finding]) -> std::io::Result<Vec<Vec<u8>>> {
        let picture = |finding: &&Finding| {
            let ticks = Bot::record_incident(&self.world, &finding.incidents.worst);
            draw::picture::draw(self, finding, &Vec::from_iter(ticks.iter().map(|(_, position)| position.feet)))
        };
        self.thread_pool.install(|| findings.par_iter().map(picture).collect())
    }

    /// Writes a recording that shows `finding`, replacing any file at `path`.
    pub fn record(&self, finding: &Finding, path: &Path) -> Result<(), RecordError> {
        let is_a_ride = matches!(finding.incidents.worst.task.action, Action::Ride(_));
        let level = if is_a_ride { &self.world.moving.level } else { &self.world.level };
        let mut recorder = Recorder::create(path, level, self.world.options.rate, &finding.to_string())?;
        for (tick, (command, position)) in (0..).zip(Bot::record_incident(&self.world, &finding.incidents.worst)) {
            recorder.write(tick, &command, Some(position))?;
        }
        recorder.flush()
    }
}
