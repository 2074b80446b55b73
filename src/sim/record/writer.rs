//! Writes recordings. Every line stands on its own, so a file that a crash cuts off is good up to the cut.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::header::Header;
use super::line::Line;
use super::players::Cast;
use super::{Position, RecordError, Timeline};
use crate::level::Level;
use crate::sim::{Admin, Command, Frame, Input, PlayerId, TickRate};

/// Writes one recording from its first tick to its last.
pub(crate) struct Recorder<W = BufWriter<File>> {
    path: PathBuf,
    file: W,
    /// How many bytes have been written.
    length: u64,
}

impl Recorder {
    /// Starts a recording at `path`, replacing any file there. `note` says what it shows, and may be empty.
    pub fn create(path: &Path, level: &Level, rate: TickRate, note: &str) -> Result<Self, RecordError> {
        Self::with_header(path, &Header::new(level, rate, note, path))
    }

    fn with_header(path: &Path, header: &Header) -> Result<Self, RecordError> {
        let file = File::create(path).map_err(|cause| RecordError::unwritable(path, cause))?;
        Self::start(BufWriter::new(file), path, header)
    }
}

/// The bytes for a file at `path` with the ticks of `timeline` from `first` on. Of earlier ticks it keeps the commands.
pub(crate) fn clip(path: &Path, level: &Level, timeline: &Timeline, first: usize) -> Result<Vec<u8>, RecordError> {
    let mut recorder = Recorder::start(Vec::new(), path, &Header::new(level, timeline.start().rate(), "", path))?;
    let mut tick = 0;
    if first > 0 {
        recorder.write(tick, &Command::default(), None)?;
    }
    for run in timeline.commands()[..first.saturating_sub(1)].chunk_by(|a, b| a == b) {
        tick += run.len() as u64;
        recorder.write(tick, &run[0], None)?;
    }
    (first..=timeline.known()).try_for_each(|tick| recorder.write_from(timeline, tick))?;
    Ok(recorder.file)
}

impl<W: Write> Recorder<W> {
    fn start(file: W, path: &Path, header: &Header) -> Result<Self, RecordError> {
        let mut recorder = Self { path: path.to_owned(), file, length: 0 };
        recorder.write_json(header)?;
        Ok(recorder)
    }

    /// Adds the line for `tick`. The ticks start at 0, whose command is the default.
    pub fn write(&mut self, tick: u64, command: &Command, position: Option<Position>) -> Result<(), RecordError> {
        self.write_json(&Line::new(tick, command, position))
    }

    pub fn flush(&mut self) -> Result<(), RecordError> {
        self.attempt(|file| file.flush())
    }

    fn write_from(&mut self, timeline: &Timeline, tick: usize) -> Result<(), RecordError> {
        let command = tick.checked_sub(1).map(|index| timeline.commands()[index]).unwrap_or_default();
        self.write(tick as u64, &command, Some(timeline.samples()[tick].position))
    }

    fn write_json(&mut self, value: &impl serde::Serialize) -> Result<(), RecordError> {
        self.length += self.attempt(|file| {
            let mut line = serde_json::to_vec(value)?;
            line.push(b'\n');
            file.write_all(&line).map(|()| line.len() as u64)
        })?;
        Ok(())
    }

    fn attempt<T>(&mut self, work: impl FnOnce(&mut W) -> io::Result<T>) -> Result<T, RecordError> {
        work(&mut self.file).map_err(|cause| RecordError::unwritable(&self.path, cause))
    }
}

/// Writes a host's recording, which holds every player.
pub(crate) struct HostRecorder {
    recorder: Recorder,
    cast: Cast,
}

impl HostRecorder {
    /// Starts a recording at `path`, replacing any file there.
    pub fn create(path: &Path, level: &Level, rate: TickRate) -> Result<Self, RecordError> {
        let header = Header::new(level, rate, "", path).hosted();
        Ok(Self { recorder: Recorder::with_header(path, &header)?, cast: Cast::new() })
    }

    /// Adds the line for the `frame` that `admin` and then `inputs` led to.
    pub fn write(&mut self, admin: &[Admin], inputs: &[(PlayerId, Input)], frame: &Frame) -> Result<(), RecordError> {
        let mut line = Line::new(frame.tick, &Command::default(), Some(Position::of(frame)));
        line.players = self.cast.write(admin, inputs);
        self.recorder.write_json(&line)
    }

    pub fn flush(&mut self) -> Result<(), RecordError> {
        self.recorder.flush()
    }
}

/// A recording that follows a timeline, also when that is wound back and played differently.
pub(crate) struct Tape {
    recorder: Recorder,
    /// Where each tick's line starts in the file.
    starts: Vec<u64>,
}

impl Tape {
    pub fn new(recorder: Recorder) -> Self {
        Self { recorder, starts: Vec::new() }
    }

    /// Brings the file up to date with `timeline`, which is as it was the last time up to the tick `unchanged`.
    pub fn follow(&mut self, timeline: &Timeline, unchanged: usize) -> Result<(), RecordError> {
        if let Some(&cut) = self.starts.get(unchanged.saturating_add(1)) {
            self.recorder.attempt(|file| file.seek(SeekFrom::Start(cut)).and_then(|_| file.get_ref().set_len(cut)))?;
            self.recorder.length = cut;
            self.starts.truncate(unchanged + 1);
        }
        for tick in self.starts.len()..=timeline.known() {
            self.starts.push(self.recorder.length);
            self.recorder.write_from(timeline, tick)?;
        }
        self.recorder.flush()
    }
}
