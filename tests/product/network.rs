//! `surefoot host` and `surefoot join`, over loopback and in real time.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::support::{Folder, ROOM, feet, frames, has_event};

/// A host that ends with the test.
pub struct Hosting {
    process: Child,
    pub address: String,
    /// The line that it printed for the others to type.
    command: String,
}

impl Hosting {
    /// Runs `command`, which must have `--listen 127.0.0.1:0`.
    pub fn start(command: &mut Command) -> Self {
        let mut process = command.env_remove("CARGO").stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let address = lines.next().unwrap().strip_prefix("Listening on ").unwrap().to_owned();
        let command = lines.nth(1).unwrap().trim().into();
        Self { process, address, command }
    }

    pub fn in_folder(folder: &Folder, arguments: &str) -> Self {
        Self::start(&mut folder.command(&format!("host {arguments} --listen 127.0.0.1:0")))
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Only its script is read, so it does not matter that the rest is wrong.
const WALK: &str = "mesh = [{ path = 'nowhere.obj', colour = 1 }]
script = [{ seconds = 0.5 }, { seconds = 1, walk = [0, -4] }, { seconds = 0.5, teleport = [9, 0, 0] }]";

#[test]
fn the_printed_command_joins_a_level_that_the_player_lacks_and_the_game_replays() {
    let (at_host, at_player) = (Folder::new(), Folder::new());
    at_host.write("room.toml", &format!("{ROOM}player = [{{ name = 'ann', spawn = [1, 0, 0] }}]"));
    let flags = "--wait-for 1 --seconds 4 --password sesame --trace host.jsonl --record game.rec";
    let mut host = Hosting::in_folder(&at_host, &format!("room.toml {flags}"));
    assert_eq!(host.command, format!("surefoot join {} --password sesame", host.address));

    at_player.write("walk.toml", WALK);
    let join = host.command.strip_prefix("surefoot").unwrap();
    at_player.run(&format!("{join} --name ann --script walk.toml --lag 100 --trace ann.jsonl")).success();
    let predicted = frames(&at_player.read("ann.jsonl"));
    let [x, _, z] = feet(predicted.last().unwrap());
    assert!(x == 1.0 && (z + 1.7).abs() < 0.1 && predicted.last().unwrap()["tick"] == 120, "{x}, {z}");
    assert_eq!(std::fs::read_dir(at_player.path("")).unwrap().count(), 2);

    assert!(host.process.wait().unwrap().success());
    let trace = at_host.read("host.jsonl");
    let decided = frames(&trace);
    assert!(
        decided.len() == 241 && decided[0].get("feet").is_none() && decided[0]["bodies"]["ann"]["mode"] == "ground"
    );
    assert!(has_event(&decided[1], "joined") && decided.iter().any(|frame| has_event(frame, "quit")));
    assert_eq!(at_host.run("replay game.rec --check --trace -").success(), trace);
    at_host.run("replay game.rec --scene game.toml").assert_refused(&["game.rec", "host's recording"]);
    let stranger = at_host.read("game.rec").replace("\"players\":{\"ann\"", "\"players\":{\"eve\"");
    at_host
        .write("bad.rec", &stranger)
        .run("replay bad.rec --check")
        .assert_refused(&["bad.rec, line", "not in the game"]);
}

#[test]
fn what_cannot_be_hosted_or_joined_is_refused_with_the_reason() {
    let folder = Folder::new();
    folder.write("walk.toml", WALK).write("bad.toml", "script = [{ secs = 1 }]");
    let host = Hosting::in_folder(&folder, "playground --password sesame --seconds 60");
    let join = |flags: &str| folder.run(&format!("join {} {flags}", host.address));
    join("--script walk.toml --password guess").assert_refused(&[&host.address, "password is wrong"]);
    join("--script walk.toml --password sesame --name horse").assert_refused(&["`horse` is taken"]);
    join("--script bad.toml").assert_refused(&["bad.toml, line 1", "seconds"]);
    join("--password sesame").assert_refused(&["window", "--script"]);
    join("--loss 101").assert_refused(&["0 to 100"]);
    folder.run("join 127.0.0.1 --script walk.toml").assert_refused(&["127.0.0.1", "such as"]);
    folder.run(&format!("host --listen {}", host.address)).assert_refused(&["cannot listen", "another port"]);
    folder.run("host --listen 127.0.0.1:0 --trace walk.toml").assert_refused(&["left alone"]);
    folder.run("host --seconds -1").assert_refused(&["above 0"]);
}
