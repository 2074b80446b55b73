//! Has cargo build a lab's program, and takes a copy that no later build can replace or lock.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use serde::Deserialize;
use tempfile::TempDir;

use super::report::printable;
use super::runner::{self, STAMP_VARIABLE};
use super::{Kit, memory};
use crate::lab::{Lab, LabError};

/// The longest that the compiler may take over a submission, which can make it loop.
const COMPILE_LIMIT: Duration = Duration::from_secs(60);

/// How much of the compiler's output is read, in bytes, and how many lines of that are kept.
const MAX_LOG_BYTES: u64 = 1 << 20;
const MAX_LOG_LINES: usize = 40;

/// The memory to allow for each compiler that cargo runs, in bytes.
const COMPILER_MEMORY: u64 = 512 * memory::MIB;

/// How many times to build when other builds keep replacing the program before it is copied.
const ATTEMPTS: usize = 4;

/// The prefix of the folder that holds a program's copy.
const COPY_PREFIX: &str = "running-";

/// A copy of this age was left behind by a Ctrl+C.
const ABANDONED: Duration = Duration::from_secs(3600);

/// What a program is built for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Checks,
    /// The checks and the window.
    Window,
}

/// Where cargo's progress and errors go.
#[derive(Clone, Copy, PartialEq)]
pub enum Errors {
    /// To the terminal.
    Shown,
    /// Into the [`CompileError`].
    Kept,
    /// Into the [`CompileError`], and the compiler has a time limit.
    Graded,
}

/// A lab's program, with the student's code in it.
pub struct Program {
    pub path: PathBuf,
    pub stamp: String,
    /// Holds the program, and whatever its checks write.
    pub folder: TempDir,
}

/// The compiler's errors; empty if they went to the terminal.
pub struct CompileError(pub String);

/// The cargo that started this process, or else the one on the path.
pub fn cargo(kit: &Kit) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(&kit.root).envs(kit.target.iter().map(|folder| ("CARGO_TARGET_DIR", folder)));
    let jobs = memory::at_once(COMPILER_MEMORY);
    if jobs < memory::processors() && env::var_os("CARGO_BUILD_JOBS").is_none() {
        command.env("CARGO_BUILD_JOBS", jobs.to_string());
    }
    command
}

pub fn cannot_start_cargo(cause: io::Error) -> LabError {
    LabError::Cargo(format!("cannot start cargo: {cause}"))
}

pub fn compile(
    kit: &Kit,
    lab: &Lab,
    purpose: Purpose,
    errors: Errors,
) -> Result<Result<Program, CompileError>, LabError> {
    if let Some(error) = encoding_error(kit, lab) {
        if errors == Errors::Shown {
            writeln!(io::stderr(), "{error}")?;
        }
        return Ok(Err(CompileError(error)));
    }
    let mut last_error = String::new();
    for _ in 0..ATTEMPTS {
        let stamp = kit.stamp(lab)?;
        let built = match build(kit, lab, purpose, errors, &stamp)? {
            Ok(built) => built,
            Err(error) => return Ok(Err(error)),
        };
        match take_copy(&built, stamp, purpose) {
            Ok(program) => return Ok(Ok(program)),
            Err(cause) => last_error = format!("cannot start {}: {cause}", built.display()),
        }
    }
    Err(LabError::Cargo(last_error))
}

/// What to say about a lab's file that is not UTF-8. The compiler's own error names no remedy.
pub fn encoding_error(kit: &Kit, lab: &Lab) -> Option<String> {
    let bytes = fs::read(kit.root.join(lab.file())).ok()?;
    let is_wrong = |line: &[u8]| str::from_utf8(line).is_err() || line.contains(&0);
    let line = bytes.split(|&byte| byte == b'\n').position(is_wrong)? + 1;
    Some(format!(
        "error: {}:{line}: this line is not in UTF-8, the only encoding that Rust reads. Save the file again as UTF-8: \
         in Notepad, under Save As; in Visual Studio Code, with Change File Encoding.",
        lab.file()
    ))
}

fn build(
    kit: &Kit,
    lab: &Lab,
    purpose: Purpose,
    errors: Errors,
    stamp: &str,
) -> Result<Result<PathBuf, CompileError>, LabError> {
    let mut log = tempfile::tempfile()?;
    let mut command = cargo(kit);
    command.args(["build", "--message-format=json-render-diagnostics", "--bin", &lab.name()]);
    // The program reads this variable as it is compiled, so cargo goes by what the file says and not by its date.
    command.env(STAMP_VARIABLE, stamp).stdin(Stdio::null()).stdout(Stdio::piped());
    if purpose != Purpose::Window {
        command.arg("--no-default-features");
    }
    if errors != Errors::Shown {
        command.args(["--quiet", "--color=never"]).stderr(log.try_clone()?);
    }
    #[cfg(unix)]
    if errors == Errors::Graded {
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
    }

    let mut child = command.spawn().map_err(cannot_start_cargo)?;
    let limit = if errors == Errors::Graded { COMPILE_LIMIT } else { Duration::MAX };
    let Ok(program) = await_program(&mut child, limit) else {
        stop_with_its_children(&mut child)?;
        return Ok(Err(CompileError(format!("error: the compiler was stopped after {} s", limit.as_secs()))));
    };
    match (child.wait()?.success(), program) {
        (true, Some(program)) => Ok(Ok(program)),
        _ => Ok(Err(CompileError(first_errors(&mut log)?))),
    }
}

/// The program that cargo reports, or an error if cargo prints nothing for longer than `limit`.
fn await_program(cargo: &mut Child, limit: Duration) -> Result<Option<PathBuf>, RecvTimeoutError> {
    #[derive(Deserialize)]
    struct Artifact {
        executable: PathBuf,
    }
    let (sender, lines) = mpsc::channel();
    if let Some(output) = cargo.stdout.take() {
        thread::spawn(move || BufReader::new(output).lines().map_while(Result::ok).try_for_each(|it| sender.send(it)));
    }
    // Before its first line, cargo may be waiting for another build, which is no fault of the submission.
    let (mut program, mut timeout) = (None, Duration::MAX);
    loop {
        match lines.recv_timeout(std::mem::replace(&mut timeout, limit)) {
            Ok(line) => program = serde_json::from_str(&line).map(|it: Artifact| it.executable).ok().or(program),
            Err(RecvTimeoutError::Disconnected) => return Ok(program),
            Err(error) => return Err(error),
        }
    }
}

fn stop_with_its_children(cargo: &mut Child) -> io::Result<()> {
    let id = cargo.id().to_string();
    let stopped = if cfg!(windows) {
        Command::new("taskkill").args(["/F", "/T", "/PID", &id]).output()
    } else {
        Command::new("sh").args(["-c", r#"kill -s KILL -- "-$0""#, &id]).output()
    };
    if !stopped.is_ok_and(|output| output.status.success()) {
        cargo.kill()?;
    }
    cargo.wait().map(drop)
}

fn first_errors(log: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    log.rewind()?;
    log.take(MAX_LOG_BYTES).read_to_end(&mut bytes)?;
    let text = printable(&String::from_utf8_lossy(&bytes));
    let lines = text.lines().skip_while(|line| !line.starts_with("error")).take(MAX_LOG_LINES);
    Ok(lines.map(|line| line.chars().take(200).collect::<String>()).collect::<Vec<_>>().join("\n"))
}

fn take_copy(built: &Path, stamp: String, purpose: Purpose) -> io::Result<Program> {
    let beside = built.parent().unwrap_or(built);
    remove_abandoned_copies(beside);
    // Beside the original, since some systems let nothing in their temporary folder run.
    let folder = tempfile::Builder::new().prefix(COPY_PREFIX).tempdir_in(beside)?;
    let path = folder.path().join(built.file_name().unwrap_or_default());
    fs::copy(built, &path)?;
    if Command::new(&path).arg(runner::IDENTIFY).output()?.stdout
        != runner::identity(&stamp, purpose == Purpose::Window)
    {
        return Err(io::Error::other("another build keeps replacing it"));
    }
    Ok(Program { path, stamp, folder })
}

/// A window that still runs from an old copy is safe: Unix keeps the open file, and Windows refuses to delete it.
fn remove_abandoned_copies(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(COPY_PREFIX) && age().is_some_and(|age| age > ABANDONED) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
