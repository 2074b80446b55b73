//! The level audit: bots go over all the ground that they can reach, and what goes wrong is grouped by place.
//!
//! A [`bot`] runs short [`errand`]s from a spot. Wherever it comes to stand is a new spot in the [`atlas`], and the
//! [`search`] goes on until there are no more. An errand depends on nothing that came before it, so errands can run
//! on any core, and one of them is all that a recording needs.

mod atlas;
mod bot;
mod coverage;
mod crew;
mod errand;
mod feeler;
mod finding;
mod gauge;
mod map;
mod near_miss;
mod platforms;
mod search;
mod site;
mod traps;
mod void;
mod watch;

use std::num::NonZero;
use std::path::Path;

use crate::level::{ControllerKind, Level, LoadError};
use crate::sim::record::{RecordError, Recorder};
use crate::sim::{SimError, TickRate};
use atlas::Atlas;
use bot::Bot;
pub(crate) use coverage::Coverage;
pub(crate) use finding::Finding;
use search::Search;
use site::Site;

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
    #[error("{0}: there is no fixed ground under the spawn to start from. Give another place with --spawn X,Y,Z")]
    NoGround(String),
}

/// A finished audit.
pub(crate) struct Audit {
    /// Worst first.
    pub findings: Vec<Finding>,
    pub coverage: Coverage,
    /// How many ticks the bots ran.
    pub ticks: u64,
    site: Site,
    atlas: Atlas,
}

impl Audit {
    /// Audits `level`, telling `progress` how many spots are done and how many are known.
    pub fn run(level: Level, options: Options, progress: &(dyn Fn(usize, usize) + Sync)) -> Result<Self, AuditError> {
        let site = Site::new(level, options)?;
        let Search { atlas, mut incidents, ticks, .. } = Search::run(&site, progress)?;
        traps::incidents(&atlas, &site.gauge).into_iter().for_each(|incident| incidents.add(incident));
        Ok(Self { findings: incidents.into_findings(), coverage: Coverage::of(&site, &atlas), ticks, site, atlas })
    }

    /// The controller that the bots had.
    pub fn controller(&self) -> ControllerKind {
        self.site.level.scene.character.controller
    }

    /// The level from above, as a PNG file.
    pub fn map(&self) -> std::io::Result<Vec<u8>> {
        map::draw(self)
    }

    /// Writes a recording that shows `finding`, replacing any file at `path`.
    pub fn record(&self, finding: &Finding, path: &Path) -> Result<(), RecordError> {
        let mut recorder = Recorder::create(path, &self.site.level, self.site.options.rate, &finding.to_string())?;
        for (tick, (command, position)) in (0..).zip(Bot::demonstrate(&self.site, &finding.worst)) {
            recorder.write(tick, &command, Some(position))?;
        }
        recorder.flush()
    }
}
