//! Why a recording cannot be read or written, and what to do about it.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use super::header::{NEWEST, SOLO};
use crate::level::{LoadError, ParseChoiceError};
use crate::sim::RateError;

#[derive(Debug)]
pub(crate) struct RecordError {
    file: PathBuf,
    line: Option<u64>,
    cause: Box<Cause>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("there is no such file")]
    Missing,
    #[error("it is not a file")]
    NotAFile,
    #[error("{0}")]
    Unreadable(io::Error),
    #[error("it is not a recording")]
    NotARecording,
    #[error("its format is {0}, and this version reads formats {SOLO} to {NEWEST}")]
    Format(serde_json::Value),
    #[error("its level cannot be loaded: {}: {}", .0.file.display(), .0.cause)]
    Level(LoadError),
    #[error("{0}")]
    Damaged(Damage),
    #[error("cannot write it: {0}")]
    Unwritable(io::Error),
    #[error("this file exists, so it was left alone")]
    Exists,
    #[error("the tick rate changes at tick {0}, and a script has only one")]
    RateChanges(usize),
    #[error("{0}")]
    Scene(toml::de::Error),
}

/// What is wrong with one line of a recording.
#[derive(Debug, thiserror::Error)]
pub(super) enum Damage {
    #[error("it breaks off before its first tick")]
    NoTicks,
    #[error("the line has no end")]
    EndlessLine,
    #[error("tick {found} comes where tick {expected} should")]
    OutOfOrder { found: u64, expected: u64 },
    #[error("it names a player who is not in the game")]
    NoSuchPlayer,
    #[error("a player joins a game that is full")]
    TooManyPlayers,
    // Each line is parsed on its own, so the parser always says line 1.
    #[error("{}", .0.to_string().replace(" at line 1", " at"))]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Rate(#[from] RateError),
    #[error(transparent)]
    Choice(#[from] ParseChoiceError),
}

impl Cause {
    fn remedy(&self) -> &'static str {
        match self {
            Self::Missing | Self::NotAFile | Self::Unreadable(_) => "Give the path of a recording.",
            Self::NotARecording => "Make one with --record FILE.",
            Self::Format(_) => "Open it with a newer surefoot.",
            Self::Level(_) => "Put the level's meshes back where they were, or beside the recording.",
            Self::Damaged(_) => "The file is damaged: copy or record it again.",
            Self::Unwritable(_) => "Choose a new file in a folder that exists, has room, and that you may write to.",
            Self::Exists => "Choose another name, or remove it first.",
            Self::RateChanges(_) => "Record it again at one rate.",
            Self::Scene(_) => "Check the recording's scene.",
        }
    }
}

impl RecordError {
    pub(super) fn new(file: &Path, cause: Cause) -> Self {
        Self { file: file.to_owned(), line: None, cause: Box::new(cause) }
    }

    pub(super) fn damaged(file: &Path, line: u64, damage: Damage) -> Self {
        Self { line: Some(line), ..Self::new(file, Cause::Damaged(damage)) }
    }

    pub fn unwritable(file: &Path, cause: io::Error) -> Self {
        Self::new(file, Cause::Unwritable(cause))
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        // The cause may quote the file, which must not reach a terminal with its control characters.
        write!(f, ": {}\n  {}", self.cause.to_string().replace(char::is_control, " "), self.cause.remedy())
    }
}

impl std::error::Error for RecordError {}
