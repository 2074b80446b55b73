//! The real window on a display of its own, worked with real key presses.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Folder, Outcome, THIS_BUILD, frames, under_wine};

/// Only a broken window takes this long, however busy the machine is.
const PATIENCE: Duration = Duration::from_secs(60);

/// A process that ends with the test.
pub struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[track_caller]
pub fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

pub struct Desktop {
    surefoot: Option<Running>,
    _server: Running,
    display: String,
    /// How many lines of the trace have been waited past.
    seen: usize,
    pub folder: Folder,
}

impl Desktop {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = Running(server.stdout(Stdio::piped()).spawn().expect("Xvfb is not installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { surefoot: None, _server: server, display: format!(":{}", number.trim()), seen: 0, folder: Folder::new() }
    }

    /// Opens the window, and waits until it ticks. It is that of the Windows build, if one is named.
    pub fn open(&mut self, arguments: &str) {
        self.launch(arguments, &[]);
        // The tests point at places on the screen, and Wine leaves room for a title bar.
        self.xdotool("search --name surefoot windowmove 0 0 windowfocus --sync");
    }

    /// The same with more `variables` in its environment, and wherever the window lands.
    pub fn launch(&mut self, arguments: &str, variables: &[(&str, String)]) {
        self.folder.write("trace.jsonl", "");
        self.seen = 0;
        let program = under_wine().unwrap_or(THIS_BUILD.into());
        let mut command = self.folder.command_of(&program, &format!("{arguments} --trace trace.jsonl"));
        command.env("DISPLAY", &self.display).env_remove("SSH_CONNECTION").envs(variables.iter().cloned());
        self.surefoot = Some(Running(command.spawn().unwrap()));
        self.wait_for("the first tick", |frame| frame["tick"].as_u64() > Some(0) && frame.get("feet").is_some());
    }

    /// Starts another program on this display.
    pub fn start(&self, program: &str, arguments: &str) -> Running {
        let mut command = self.folder.command_of(program.as_ref(), arguments);
        command.env("DISPLAY", &self.display).stdout(Stdio::null()).stderr(Stdio::null());
        Running(command.spawn().unwrap_or_else(|_| panic!("{program} is not installed")))
    }

    pub fn tool(&self, program: &str, arguments: &str) -> String {
        Outcome::of(Command::new(program).args(arguments.split_whitespace()).env("DISPLAY", &self.display)).success()
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        self.tool("xdotool", arguments)
    }

    /// The next tick that `wanted` holds for.
    #[track_caller]
    pub fn wait_for(&mut self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let trace = self.folder.read("trace.jsonl");
            for frame in frames(&trace.split_inclusive('\n').skip(self.seen).collect::<String>()) {
                self.seen += 1;
                if wanted(&frame) {
                    return frame;
                }
            }
            assert_eq!(self.exit_status(), None, "the window closed before {what}");
            assert!(Instant::now() < deadline, "waited in vain for {what}; the last tick: {:?}", trace.lines().last());
            std::thread::sleep(Duration::from_millis(30));
        }
    }

    /// The tick that is `ticks` after the newest one.
    pub fn wait_ticks(&mut self, ticks: u64) -> Value {
        let newest = frames(&self.folder.read("trace.jsonl")).last().unwrap()["tick"].as_u64().unwrap();
        self.wait_for("time to pass", |frame| frame["tick"] == newest + ticks)
    }

    pub fn wait_for_exit(&mut self) -> Option<i32> {
        let deadline = Instant::now() + PATIENCE;
        while self.exit_status().is_none() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(30));
        }
        self.exit_status()?.code()
    }

    fn exit_status(&mut self) -> Option<std::process::ExitStatus> {
        self.surefoot.as_mut()?.0.try_wait().unwrap()
    }
}
