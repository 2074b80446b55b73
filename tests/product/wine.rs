//! The Linux build together with the Windows build, which runs under Wine. `.ci/windows` runs these.

use std::path::PathBuf;

use crate::network::Hosting;
use crate::support::{Folder, Outcome, THIS_BUILD, feet, frames, under_wine};

const FLOOR: &str = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

/// A build of the program, and the drive that it finds this machine's files on.
struct System {
    program: PathBuf,
    drive: &'static str,
}

impl System {
    fn linux() -> Self {
        Self { program: THIS_BUILD.into(), drive: "" }
    }

    fn windows() -> Self {
        Self { program: under_wine().expect("`.ci/windows` names the Windows build"), drive: "Z:" }
    }

    #[track_caller]
    fn run(&self, folder: &Folder, arguments: &str) -> String {
        Outcome::of(&mut folder.command_of(&self.program, arguments)).success()
    }
}

/// `guest` walks into a wall in a level that only `host` has, and then replays the host's recording.
fn play(host: &System, guest: &System) {
    let (at_host, art, at_guest) = (Folder::new(), Folder::new(), Folder::new());
    let floor = art.write("floor.obj", FLOOR).path("floor.obj");
    let scene = format!(
        "character.spawn = [0, 0, 0]
        player = [{{ name = 'ann', spawn = [1, 0, 0] }}]
        box = [{{ center = [0, 1.5, -2.5], size = [20, 3, 1] }}]
        mesh = [{{ path = '{}{}' }}]",
        host.drive,
        floor.display()
    );
    let flags = "--listen 127.0.0.1:0 --password sesame --wait-for 1 --seconds 60 --trace host.jsonl --record game.rec";
    at_host.write("room.toml", &scene);
    let hosting = Hosting::start(&mut at_host.command_of(&host.program, &format!("host room.toml {flags}")));

    at_guest.write("walk.toml", "script = [{ seconds = 3, walk = [0, -4] }]");
    let flags = "--password sesame --name ann --script walk.toml --trace ann.jsonl";
    guest.run(&at_guest, &format!("join {} {flags}", hosting.address));
    drop(hosting);
    let [x, y, z] = feet(frames(&at_guest.read("ann.jsonl")).last().unwrap());
    assert!(x == 1.0 && y.abs() < 0.05 && (z + 1.7).abs() < 0.1, "{x}, {y}, {z}");

    drop(art);
    at_guest.write("game.rec", &at_host.read("game.rec")).write("floor.obj", FLOOR);
    let replayed = frames(&guest.run(&at_guest, "replay game.rec --check --trace -"));
    // The host was stopped in mid-game, so its two files may end at different ticks.
    assert!(replayed[..180] == frames(&at_host.read("host.jsonl"))[..180]);
}

#[test]
#[ignore = "needs Wine"]
fn linux_joins_a_windows_host() {
    play(&System::windows(), &System::linux());
}

#[test]
#[ignore = "needs Wine"]
fn windows_joins_a_linux_host() {
    play(&System::linux(), &System::windows());
}

#[test]
#[ignore = "needs Wine"]
fn a_recording_of_the_playground_replays_bit_for_bit_on_the_other_system() {
    for (maker, checker) in [(System::linux(), System::windows()), (System::windows(), System::linux())] {
        let folder = Folder::new();
        let trace = maker.run(&folder, "run playground --record tour.rec --trace -");
        assert!(checker.run(&folder, "replay tour.rec --check --trace -") == trace);
    }
}

#[test]
#[ignore = "needs Wine"]
fn both_systems_write_the_same_kit() {
    let folder = Folder::new();
    System::linux().run(&folder, "lab new linux");
    System::windows().run(&folder, "lab new windows");
    assert!(crate::lab::files_in(&folder.path("linux")) == crate::lab::files_in(&folder.path("windows")));
}
