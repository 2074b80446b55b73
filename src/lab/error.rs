//! Why a lab's command stopped. A failed check is not an error.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Why a lab's command stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// The course has no lab of this number.
    #[error("there is no lab {number}. The last one is lab {last}")]
    NoSuchLab {
        /// The number that was asked for.
        number: usize,
        /// The number of the last lab.
        last: usize,
    },
    /// A file is missing, damaged or in the way.
    #[error("{}: {cause}. {remedy}", path.display())]
    File {
        /// Which file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
        /// What to do.
        remedy: &'static str,
    },
    /// Cargo could not be started, or could not build the parts that hold no student's code.
    #[error("{0}. Check that `cargo --version` works, and that the first build can reach the network")]
    Cargo(String),
    /// A level could not be loaded or shown.
    #[error("{0}")]
    Window(String),
    /// A pipe or a temporary file failed.
    #[error("cannot write the output or a temporary file: {0}")]
    Io(#[from] io::Error),
}

impl LabError {
    pub(super) fn file(path: &Path, cause: impl ToString, remedy: &'static str) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string(), remedy }
    }

    pub(super) fn exists(path: &Path) -> Self {
        Self::file(path, "this file exists, so it was left alone", "Choose another name, or remove it first")
    }

    pub(super) fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::file(path, format!("cannot write it: {cause}"), "Choose a folder that has room and that you may write to")
    }
}

/// Turns the result of one of a kit's programs into an exit status, as the `surefoot` command does.
pub(super) fn exit(result: Result<ExitCode, LabError>) -> ExitCode {
    match result {
        Ok(status) => status,
        Err(LabError::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::FAILURE,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
    }
}
