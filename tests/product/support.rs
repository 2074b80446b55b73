//! Runs the built `surefoot` command in a folder of its own.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A floor with a wall across it, 2 m ahead of the spawn.
pub const ROOM: &str = "format = 1
character.spawn = [0, 0, 0]
box = [{ center = [0, -0.5, 0], size = [20, 1, 20] }, { center = [0, 1.5, -2.5], size = [20, 3, 1] }]
script = [{ seconds = 1, walk = [0, -4] }]
";

pub const THIS_BUILD: &str = env!("CARGO_BIN_EXE_surefoot");

/// A script that starts the Windows build under Wine. `.ci/windows` writes one.
pub fn under_wine() -> Option<PathBuf> {
    std::env::var_os("SUREFOOT_UNDER_WINE").map(PathBuf::from)
}

pub struct Folder(TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: &str) -> &Self {
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command with these space-separated arguments, and with no display on any system.
    pub fn command(&self, arguments: &str) -> Command {
        self.command_of(Path::new(THIS_BUILD), arguments)
    }

    /// The same, for any build of the program.
    pub fn command_of(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("SSH_CONNECTION", "none");
        // The last two are where the window's settings go.
        command.envs(["XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "APPDATA"].map(|name| (name, self.0.path())));
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    /// Standard output, of a command that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn assert_refused(&self, words: &[&str]) {
        assert_eq!(self.status, Some(2), "{self:?}");
        assert!(words.iter().all(|word| self.err.contains(word)), "{words:?} are not all in {self:?}");
    }
}

/// The whole lines of a trace, which may still be growing.
pub fn frames(trace: &str) -> Vec<Value> {
    let whole = trace.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    whole.map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn feet(frame: &Value) -> [f64; 3] {
    [0, 1, 2].map(|axis| frame["feet"][axis].as_f64().unwrap())
}

pub fn has_event(frame: &Value, kind: &str) -> bool {
    frame["events"].as_array().unwrap().iter().any(|event| event["kind"] == kind)
}
