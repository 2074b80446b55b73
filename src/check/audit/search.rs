//! Spreads out from the spawn until no errand finds new ground.

use std::sync::atomic::{AtomicUsize, Ordering};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::atlas::{Atlas, Spot};
use super::bot::{Bot, Outing};
use super::errand::{AXES, Errand, Gait, headings};
use super::finding::{Incident, Incidents};
use super::site::Site;
use super::{AuditError, crew, traps};
use crate::level::Rng;

/// The most spots whose outings are held at once.
const WAVE: usize = 4096;

/// A wave is cut into about this many shifts, each with a fresh bot. The cut does not depend on the number of cores.
const SHIFTS: usize = 64;

/// How many random headings are walked from a spot, besides the axes. The ray controller needs more, as it cannot slide.
const HEADINGS: u32 = 4;
const RAY_HEADINGS: u32 = 12;

/// The share of spots that get a jump although nothing is in the way, for ledges overhead.
const IDLE_JUMPS: f32 = 0.125;

/// A spot that seems to be in a trap gets this many more rounds, each of this many headings.
const ESCAPE_ROUNDS: u8 = 4;
const ESCAPE_HEADINGS: u32 = 8;

/// An escape sprints at this many times the speed of a run, as in the window, after up to this many seconds of run-up.
const SPRINT: f32 = 2.0;
const ESCAPE_RUN_UP: f32 = 0.25;

pub struct Search<'a> {
    site: &'a Site,
    pub atlas: Atlas,
    pub incidents: Incidents,
    pub ticks: u64,
    /// How many rounds have been run, at all spots together.
    rounds: AtomicUsize,
}

impl<'a> Search<'a> {
    pub fn run(site: &'a Site, progress: &(dyn Fn(usize, usize) + Sync)) -> Result<Self, AuditError> {
        let (atlas, incidents) = (Atlas::new(site.gauge), Incidents::new(&site.gauge));
        let mut search = Self { site, atlas, incidents, ticks: 0, rounds: AtomicUsize::new(0) };
        let mut bot = Bot::new(site);
        for &start in site.level.spawn.iter().chain(&site.platforms.landings) {
            search.take_in(None, bot.run(Errand::standing_at(start)));
        }
        if search.atlas.spots.is_empty() {
            return Err(AuditError::NoGround(site.level.name.clone()));
        }

        let mut explored = 0;
        loop {
            let known = search.atlas.spots.len().min(site.options.most_spots);
            let mut wave: Vec<usize> = (explored..known).take(WAVE).collect();
            explored += wave.len();
            if wave.is_empty() {
                wave = search.spots_to_escape_from();
            }
            if wave.is_empty() {
                return Ok(search);
            }
            let planned = *search.rounds.get_mut() + wave.len() + known - explored;
            search.work_on(&wave, &|done| progress(done, planned));
        }
    }

    fn spots_to_escape_from(&mut self) -> Vec<usize> {
        for spot in traps::stranded(&self.atlas) {
            let spot = &mut self.atlas.spots[spot];
            spot.is_way_out = self.site.platforms.pass(spot.feet);
        }
        let has_hope = |spot: &Spot| spot.is_on_a_border && spot.rounds <= ESCAPE_ROUNDS;
        let stranded = traps::stranded(&self.atlas).into_iter();
        stranded.filter(|&spot| has_hope(&self.atlas.spots[spot])).take(WAVE).collect()
    }

    fn work_on(&mut self, wave: &[usize], progress: &(dyn Fn(usize) + Sync)) {
        let shifts: Vec<&[usize]> = wave.chunks(wave.len().div_ceil(SHIFTS)).collect();
        let reports = crew::map(&shifts, self.site.options.threads, |shift| {
            let mut bot = Bot::new(self.site);
            let outings: Vec<_> = shift.iter().map(|&spot| (spot, self.round(&mut bot, spot))).collect();
            progress(self.rounds.fetch_add(shift.len(), Ordering::Relaxed) + shift.len());
            (outings, bot.ticks())
        });
        for (outings, ticks) in reports {
            self.ticks += ticks;
            for (spot, outings) in outings {
                self.atlas.spots[spot].rounds += 1;
                outings.into_iter().for_each(|outing| self.take_in(Some(spot), outing));
            }
        }
    }

    fn take_in(&mut self, origin: Option<usize>, outing: Outing) {
        self.atlas.add(origin, &outing);
        for symptom in outing.symptoms {
            self.incidents.add(Incident { symptom, errand: outing.errand });
        }
    }

    /// Walks every way from a spot, and jumps or crawls where that is not enough.
    fn round(&self, bot: &mut Bot, spot: usize) -> Vec<Outing> {
        let (Spot { feet: start, rounds, .. }, gauge) = (&self.atlas.spots[spot], &self.site.gauge);
        let (mut rng, is_escape) = (rng_for(self.site.options.seed, spot, *rounds), *rounds > 0);
        let headings: Vec<_> = match (is_escape, gauge.is_ray) {
            (true, _) => headings(ESCAPE_HEADINGS, &mut rng).collect(),
            (false, true) => headings(RAY_HEADINGS, &mut rng).chain(AXES).collect(),
            (false, false) => headings(HEADINGS, &mut rng).chain(AXES).collect(),
        };
        let mut jumps_anyway = rng.next_f32() < IDLE_JUMPS;

        let mut outings = Vec::new();
        for heading in headings {
            let errand = Errand { start: *start, walk: heading * gauge.speed, gait: Gait::Walk };
            let walk = bot.run(errand);
            if gauge.can_jump && is_escape {
                let run_up = SPRINT * gauge.run_up + ESCAPE_RUN_UP * rng.next_f32();
                let speed = if rng.next_f32() < 0.5 { SPRINT } else { 1.0 };
                outings.push(bot.run(Errand { walk: errand.walk * speed, gait: Gait::Jump { run_up }, ..errand }));
            } else if gauge.can_jump && (walk.was_hindered || walk.dropped || std::mem::take(&mut jumps_anyway)) {
                outings.push(bot.run(Errand { gait: Gait::Jump { run_up: gauge.run_up }, ..errand }));
            }
            if gauge.can_crouch && walk.was_hindered && bot.could_crawl(&errand) {
                outings.push(bot.run(Errand { gait: Gait::Crawl, ..errand }));
            }
            outings.push(walk);
        }
        outings
    }
}

/// Each round at each spot has a generator of its own, so the order in which spots are worked on changes nothing.
fn rng_for(seed: u64, spot: usize, round: u8) -> Rng {
    Rng(xxh3_64_with_seed(&((spot as u64) << 8 | u64::from(round)).to_le_bytes(), seed))
}
