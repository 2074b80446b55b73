//! Real kits and graders, built by cargo. They share this crate's build folder, which has their dependencies in it.

mod bank;
mod course;
mod grading;
mod handing_in;
mod mutants;
mod student;
#[cfg(feature = "view")]
mod window;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, fs, thread};

use crate::lab::{LABS, REPOSITORY};
use crate::support::{Folder, Outcome};

const WALK: &str = "src/lab1/walk.rs";

/// The lab that has no expected answer.
const OWN_CONTROLLER: usize = 7;

/// Enough for a cold build on a slow machine.
const PATIENCE: Duration = Duration::from_secs(1200);

fn in_shared_build_folder(mut command: Command) -> Command {
    if env::var_os("CARGO_TARGET_DIR").is_none() {
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap());
    }
    command.env("CARGO_TERM_COLOR", "never");
    command
}

/// A fresh kit.
struct Kit(Folder);

impl Kit {
    fn new() -> Self {
        Self::solved_through(0)
    }

    fn solved_through(lab: usize) -> Self {
        let folder = Folder::new();
        folder.run(&format!("lab new . --solved-through {lab}")).success();
        Self(folder)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path(""));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("SSH_CONNECTION", "none");
        in_shared_build_folder(command)
    }

    fn cargo(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    fn save(&self, source: &str) -> &Self {
        self.0.write(WALK, source);
        self
    }
}

/// The solution to lab 1.
fn solution() -> String {
    solution_to(1)
}

fn solution_to(lab: usize) -> String {
    fs::read_to_string(Path::new(REPOSITORY).join("src").join(LABS[lab - 1].0)).unwrap()
}

/// A lab's file in a kit.
fn file_of(lab: usize) -> &'static str {
    LABS[lab - 1].1
}

/// `source`, with `statement` as the first of `function`.
fn starting_with(source: &str, function: &str, statement: &str) -> String {
    let start = source.find(&format!("pub fn {function}(")).unwrap();
    let (before, body) = source.split_at(start + source[start..].find('{').unwrap() + 1);
    format!("{before} {statement}; {body}")
}

/// A command that goes on running, and ends with the test.
struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    #[track_caller]
    fn wait_for(&self, words: &str) {
        while !self.lines.recv_timeout(PATIENCE).expect(words).contains(words) {}
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
