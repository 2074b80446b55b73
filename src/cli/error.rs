//! Why a command stopped.

use std::io;
use std::path::PathBuf;

use super::output::OutputKind;

/// Why no window can be opened, when none can.
pub const NO_WINDOW: &str =
    if cfg!(feature = "view") { "there is no display" } else { "this build has no `view` feature" };

/// Each message has the file, the cause and the remedy. All of these exit with status 2.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Load(#[from] crate::level::LoadError),
    #[error(transparent)]
    Audit(#[from] crate::check::audit::AuditError),
    #[error(transparent)]
    Course(#[from] crate::check::CourseError),
    #[error(transparent)]
    Lab(#[from] crate::lab::LabError),
    #[error(transparent)]
    Sim(#[from] crate::sim::SimError),
    #[cfg(feature = "view")]
    #[error(transparent)]
    View(#[from] crate::view::ViewError),
    #[error(transparent)]
    Host(#[from] crate::net::HostError),
    #[error(transparent)]
    Site(#[from] super::web::SiteError),
    #[error("--name: {0}")]
    HostName(crate::sim::RosterError),
    #[error("{address}: {error}")]
    Join { address: String, error: crate::net::JoinError },
    #[error("{address}: cannot reach this address: {cause}. Give it as the host printed it, such as 192.168.1.20:7777")]
    BadAddress { address: String, cause: io::Error },
    #[error(transparent)]
    Record(#[from] crate::sim::record::RecordError),

    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error(
        "{path}: cannot write it: {cause}. Choose a file in a folder that exists, has room, and that you may write to"
    )]
    CannotWrite { path: PathBuf, cause: io::Error },
    #[error("{path}: cannot make this folder: {cause}. Name another with --out")]
    CannotMakeFolder { path: PathBuf, cause: io::Error },
    #[error(
        "{path}: this file exists and is not a {kind} from surefoot, so it was left alone. Choose another name, or \
         remove it first"
    )]
    WouldOverwrite { path: PathBuf, kind: OutputKind },
    #[error("{0}: a recording needs a file of its own. Name another")]
    RecordingSharesFile(PathBuf),
    #[error("{0}: a scene is a TOML file. End its name in .toml")]
    SceneExtension(PathBuf),
    #[cfg(feature = "view")]
    #[error("{0}: a screenshot is a PNG file. End its name in .png")]
    ScreenshotExtension(PathBuf),

    #[error("{0}: it breaks off before its first tick. Record it again")]
    EmptyRecording(PathBuf),
    #[error("{0}: it is a host's recording, and a scene's script has only one player. Open it in the window instead")]
    SceneFromHost(PathBuf),
    #[error("there is no station {name:?}. Choose from {}", known.join(", "))]
    UnknownStation { name: String, known: Vec<&'static str> },
    #[error(
        "{0}: cannot open a window, as {NO_WINDOW}. Without one, `surefoot run {0}` plays its script, and \
         `--screenshot FILE.png` draws it"
    )]
    NoWindowToPlay(PathBuf),
    #[error("{0}: cannot open a window, as {NO_WINDOW}. Without one, `surefoot replay {0} --check` plays it")]
    NoWindowToReplay(PathBuf),
    #[error(
        "cannot open a window, as {NO_WINDOW}. Without one, `--script SCENE` plays that scene's script in the game"
    )]
    NoWindowToJoin,
    #[cfg(not(feature = "view"))]
    #[error("this build cannot draw. Build it with the `view` feature")]
    CannotDraw,
}

impl Error {
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}
