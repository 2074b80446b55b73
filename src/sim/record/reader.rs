//! Reads a recording, a tick at a time.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use super::error::{Cause, Damage};
use super::header::{Header, NEWEST, SOLO};
use super::line::Line;
use super::players::Cast;
use super::{PlayersTick, Position, RecordError, Timeline};
use crate::level::{AssetSource, Level};
use crate::sim::{Command, SimError, Simulation, TickRate};

/// Room for the largest scene with every character escaped, in bytes.
const MAX_LINE_LENGTH: u64 = 128 << 20;

/// 24 hours at the fastest rate.
const LAST_TICK: u64 = 86_400_000;

/// Only a timeline makes a lead-up, and it never holds this many ticks.
const MAX_LEAD_UP: u64 = 2 * Timeline::MOST_TICKS as u64;

/// One tick of a recording.
#[derive(Clone, Debug)]
pub(crate) struct Tick {
    pub number: u64,
    /// What led to it; nothing for tick 0.
    pub command: Command,
    /// Left out for the ticks that only lead up to the part worth seeing.
    pub position: Option<Position>,
    /// What a host's players did. At tick 0, only who was there.
    pub players: PlayersTick,
}

impl Tick {
    /// Brings `simulation` from the tick before to this one.
    pub fn play(&self, simulation: &mut Simulation) {
        if self.number == 0 {
            self.players.administer(simulation);
        } else {
            self.players.play(simulation, &self.command);
        }
    }
}

/// A recording whose level has been loaded.
pub(crate) struct Recording {
    pub level: Level,
    pub rate: TickRate,
    pub note: String,
    /// The meshes that are not as they were.
    pub changed_meshes: Vec<String>,
    pub ticks: Ticks,
}

impl Recording {
    pub fn open(path: &Path) -> Result<Self, RecordError> {
        Self::open_from(&AssetSource::Disk, path)
    }

    /// The meshes of its level are looked for in the same `source`.
    pub fn open_from(source: &AssetSource, path: &Path) -> Result<Self, RecordError> {
        let mut ticks = Ticks::open(source, path)?;
        let header = ticks.header()?;
        ticks.cast = header.is_hosted().then(Cast::new);
        let rate = header.rate().map_err(|error| ticks.damaged(error))?;
        let origin = header.origin(source, path).map_err(|error| ticks.damaged(error))?;
        let level = origin.load(&header.name).map_err(|error| RecordError::new(path, Cause::Level(error)))?;
        // A mesh that is named by a path from the root has another name once the level has moved.
        let now = &level.origin.meshes;
        let changed = origin.meshes.iter().filter(|&(name, hash)| match now.get(name) {
            Some(now) => now != hash,
            None => !now.values().any(|now| now == hash),
        });
        let changed_meshes = changed.map(|(name, _)| name.replace(char::is_control, " ")).collect();
        Ok(Self { level, rate, note: header.note.replace(char::is_control, " "), changed_meshes, ticks })
    }

    /// Whether a host made it.
    pub fn is_hosted(&self) -> bool {
        self.ticks.cast.is_some()
    }

    /// The simulation that its ticks are played on.
    pub fn simulation(&self) -> Result<Simulation, SimError> {
        let simulation = Simulation::new(&self.level, self.rate)?;
        Ok(if self.is_hosted() { simulation.without_first_player() } else { simulation })
    }
}

/// The ticks of a recording, in order. It ends after an error.
pub(crate) struct Ticks {
    path: PathBuf,
    file: Box<dyn BufRead>,
    text: Vec<u8>,
    line_number: u64,
    next_number: u64,
    /// The tick that the last line read leads up to.
    ahead: Option<Tick>,
    /// The players, in a host's recording.
    cast: Option<Cast>,
    ended: bool,
    /// Whether the file stopped in the middle of a line, as it does after a crash.
    pub was_cut_off: bool,
}

impl Ticks {
    fn open(source: &AssetSource, path: &Path) -> Result<Self, RecordError> {
        let fail = |cause| RecordError::new(path, cause);
        // Asked before opening, because opening a pipe waits for a writer.
        if !source.is_file(path) {
            return Err(fail(if source.exists(path) { Cause::NotAFile } else { Cause::Missing }));
        }
        let file: Box<dyn BufRead> = match source.held(path) {
            Some(bytes) => Box::new(Cursor::new(bytes.to_vec())),
            None => Box::new(BufReader::new(File::open(path).map_err(|cause| fail(Cause::Unreadable(cause)))?)),
        };
        let (path, text) = (path.to_owned(), Vec::new());
        Ok(Self {
            path,
            file,
            text,
            line_number: 0,
            next_number: 0,
            ahead: None,
            cast: None,
            ended: false,
            was_cut_off: false,
        })
    }

    fn header(&mut self) -> Result<Header, RecordError> {
        self.read_line()?;
        let text = self.text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.text);
        let json = match serde_json::from_slice::<serde_json::Value>(text) {
            Ok(json) if json["surefoot"] == "recording" => json,
            Err(_) if text.starts_with(super::SIGNATURE.as_bytes()) => {
                return Err(self.damaged(Damage::NoTicks));
            }
            _ => return Err(RecordError::new(&self.path, Cause::NotARecording)),
        };
        if !(SOLO..=NEWEST).any(|format| json["format"] == format) {
            return Err(RecordError::new(&self.path, Cause::Format(json["format"].clone())));
        }
        serde_json::from_value(json).map_err(|cause| self.damaged(cause))
    }

    fn read_line(&mut self) -> Result<(), RecordError> {
        self.text.clear();
        self.line_number += 1;
        match self.file.by_ref().take(MAX_LINE_LENGTH).read_until(b'\n', &mut self.text) {
            Ok(length) if length as u64 == MAX_LINE_LENGTH => Err(self.damaged(Damage::EndlessLine)),
            Ok(_) => Ok(()),
            Err(cause) => Err(self.damaged(cause)),
        }
    }

    /// The last tick of the next line.
    fn read_ahead(&mut self) -> Result<Option<Tick>, RecordError> {
        self.read_line()?;
        while self.text.ends_with(b"\n") && self.text.trim_ascii().is_empty() {
            self.read_line()?;
        }
        let line: Line = match serde_json::from_slice(&self.text) {
            Ok(line) => line,
            Err(_) if !self.text.ends_with(b"\n") => {
                self.was_cut_off = !self.text.is_empty();
                return Ok(None);
            }
            Err(cause) => return Err(self.damaged(cause)),
        };
        let (command, position) = (line.command().map_err(|cause| self.damaged(cause))?, line.position());
        // Only the lead-up, which has no positions, may cover several ticks with one line.
        let last = if position.is_some() || self.cast.is_some() { self.next_number } else { MAX_LEAD_UP };
        if !(self.next_number..=last.min(LAST_TICK)).contains(&line.tick) {
            return Err(self.damaged(Damage::OutOfOrder { found: line.tick, expected: self.next_number }));
        }
        let players = self.cast.as_mut().map(|cast| cast.read(&line.players)).transpose();
        let players = players.map_err(|cause| self.damaged(cause))?.unwrap_or_default();
        Ok(Some(Tick { number: line.tick, command, position, players }))
    }

    fn damaged(&self, damage: impl Into<Damage>) -> RecordError {
        RecordError::damaged(&self.path, self.line_number, damage.into())
    }
}

impl Iterator for Ticks {
    type Item = Result<Tick, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.ended && self.ahead.as_ref().is_none_or(|ahead| ahead.number < self.next_number) {
            let read = self.read_ahead();
            self.ended = !matches!(read, Ok(Some(_)));
            match read {
                Ok(ahead) => self.ahead = ahead,
                Err(error) => return Some(Err(error)),
            }
        }
        let tick = Tick { number: self.next_number, ..self.ahead.clone().filter(|_| !self.ended)? };
        self.next_number += 1;
        Some(Ok(tick))
    }
}
