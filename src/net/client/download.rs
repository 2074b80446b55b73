//! A level on its way from the host. It is held in memory, and nothing of it is written to the disk.

use crate::level::{Level, Pack};
use crate::net::JoinError;
use crate::net::error::as_text;
use crate::net::protocol::decode;
use crate::sim::critters::Kind;
use crate::sim::{Simulation, TickRate};

/// Room for a pack's paths and flags, beside its files, in bytes.
const PACK_OVERHEAD: usize = 4 << 20;

pub struct Download {
    pub round: u32,
    rate: TickRate,
    pub size: usize,
    pub bytes: Vec<u8>,
}

impl Download {
    pub fn new(round: u32, rate: TickRate, size: usize) -> Result<Self, JoinError> {
        let download = Self { round, rate, size, bytes: Vec::new() };
        (size <= Pack::MAX_BYTES + PACK_OVERHEAD).then_some(download).ok_or(JoinError::Garbled)
    }

    pub fn add(&mut self, chunk: &[u8]) -> Result<(), JoinError> {
        self.bytes.extend(chunk);
        (self.bytes.len() <= self.size).then_some(()).ok_or(JoinError::Garbled)
    }

    pub fn is_whole(&self) -> bool {
        self.bytes.len() == self.size
    }

    pub fn load(self, kinds: &[Kind]) -> Result<(Level, Simulation), JoinError> {
        let failed = |error: &dyn std::error::Error| JoinError::Level(as_text(&error.to_string()));
        let pack: Pack = decode(&self.bytes).ok_or(JoinError::Garbled)?;
        let mut level = pack.load().map_err(|error| failed(&error))?;
        level.name = as_text(&level.name);
        let simulation = Simulation::with_kinds(&level, self.rate, kinds).map_err(|error| failed(&error))?;
        Ok((level, simulation.without_first_player()))
    }
}
