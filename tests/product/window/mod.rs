//! The window and screenshots. `.ci/run` installs what these need and runs them.

mod linux;

use serde_json::Value;

use crate::desktop::Desktop;
use crate::network::Hosting;
use crate::support::{Folder, ROOM, feet, frames, has_event};

const FIELD: &str = "character.spawn = [0, 0, 0]\nbox = [{ center = [0, -1, 0], size = [2000, 2, 2000] }]";

fn speed(frame: &Value) -> f64 {
    frame["velocity"][0].as_f64().unwrap().hypot(frame["velocity"][2].as_f64().unwrap())
}

fn on_open_ground() -> Desktop {
    let mut desktop = Desktop::new();
    desktop.folder.write("field.toml", FIELD);
    desktop.open("field.toml");
    desktop
}

#[test]
#[ignore = "needs Xvfb"]
fn holding_w_walks_the_playground_up_to_a_wall() {
    let mut desktop = Desktop::new();
    desktop.open("");
    desktop.xdotool("keydown w");
    desktop.wait_for("a walk", |frame| feet(frame)[2] < -1.0 && speed(frame) == 4.0);
    let stopped = desktop.wait_for("the fountain's wall", |frame| has_event(frame, "wall_rollback"));
    let later = desktop.wait_ticks(30);
    assert!(has_event(&later, "wall_rollback") && feet(&later) == feet(&stopped) && feet(&later)[2] < -5.0);

    desktop.xdotool("keyup w key r");
    assert_eq!(feet(&desktop.wait_for("the respawn", |frame| has_event(frame, "respawned"))), [0.0; 3]);
    desktop.xdotool("key Escape");
    assert_eq!(desktop.wait_for_exit(), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_follow_the_camera_and_shift_runs() {
    let mut desktop = on_open_ground();
    // At 0.005 radians a point, this drag is a quarter turn to the right.
    desktop.xdotool("mousemove 400 400 sleep 0.3 mousedown 1 mousemove 714 400 mouseup 1 keydown Up");
    desktop.wait_for("a walk along +X", |frame| frame["velocity"][0].as_f64().unwrap() > 3.99);
    desktop.xdotool("keydown d");
    let diagonal = desktop.wait_for("a diagonal", |frame| frame["velocity"][2].as_f64().unwrap() > 1.0);
    assert!((speed(&diagonal) - 4.0).abs() < 0.001);
    desktop.xdotool("keydown Shift_L");
    desktop.wait_for("a run", |frame| (speed(frame) - 8.0).abs() < 0.001);
}

#[test]
#[ignore = "needs Xvfb"]
fn z_walks_forward_on_a_french_keyboard() {
    let mut desktop = on_open_ground();
    // xdotool has a keyboard of its own, which takes the layout once it has been used.
    desktop.xdotool("key Control_L");
    desktop.tool("setxkbmap", "fr");
    desktop.xdotool("keydown z");
    desktop.wait_for("a walk", |frame| frame["velocity"][2] == -4.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn losing_the_focus_lets_go_of_the_keys() {
    let mut desktop = on_open_ground();
    desktop.xdotool("keydown w");
    desktop.wait_for("a walk", |frame| speed(frame) > 0.0);
    desktop.xdotool("search --name surefoot windowunmap --sync");
    desktop.wait_for("a stop", |frame| speed(frame) == 0.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn tab_switches_to_a_controller_that_jumps() {
    let mut desktop = on_open_ground();
    desktop.xdotool("key space");
    assert_eq!(feet(&desktop.wait_ticks(30)), [0.0; 3]);
    desktop.xdotool("key Tab keydown space");
    desktop.wait_for("a jump", |frame| feet(frame)[1] > 1.0);
    desktop.wait_for("the landing", |frame| has_event(frame, "landed"));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_panel_turns_a_rule_off() {
    let mut desktop = Desktop::new();
    desktop.folder.write("room.toml", ROOM);
    desktop.open("room.toml");
    desktop.xdotool("keydown w");
    desktop.wait_for("the wall", |frame| has_event(frame, "wall_rollback"));
    desktop.xdotool("mousemove 1070 28 click 1");
    desktop.wait_ticks(30);
    desktop.xdotool("mousemove 940 245");
    desktop.wait_ticks(30);
    desktop.xdotool("click 1");
    desktop.wait_for("a walk through the wall", |frame| feet(frame)[2] < -4.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_click_fires_on_the_level_and_not_on_a_panel() {
    let mut desktop = on_open_ground();
    // The pointer arrives and clicks within one frame.
    for _ in 0..3 {
        desktop.xdotool("mousemove 500 300");
        desktop.wait_ticks(10);
        desktop.xdotool("mousemove 1070 28 mousedown 1 mouseup 1");
        desktop.wait_ticks(20);
    }
    assert!(!desktop.folder.read("trace.jsonl").contains("fired"));
    desktop.xdotool("mousemove 500 300 mousedown 1 mouseup 1");
    desktop.wait_for("a shot", |frame| has_event(frame, "fired"));
}

#[test]
#[ignore = "needs Xvfb"]
fn saving_reloads_in_place_and_a_broken_save_keeps_the_level() {
    let mut desktop = Desktop::new();
    desktop.folder.write("room.toml", ROOM);
    desktop.open("room.toml");
    desktop.xdotool("keydown w");
    let at_the_wall = feet(&desktop.wait_for("the wall", |frame| has_event(frame, "wall_rollback")));

    desktop.folder.write("room.toml", "box = [{ center =");
    assert!(has_event(&desktop.wait_ticks(90), "wall_rollback"));

    // Saved as many editors do it: beside the file, and then moved over it.
    desktop.folder.write("room.new", &ROOM.replace("[0, -0.5, 0]", "[0, 0, 0]"));
    std::fs::rename(desktop.folder.path("room.new"), desktop.folder.path("room.toml")).unwrap();
    let raised = desktop.wait_for("the raised floor", |frame| feet(frame)[1] == 0.5);
    assert_eq!(feet(&raised)[2], at_the_wall[2]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_rewound_and_replayed_walk_is_recorded_as_it_ended_up() {
    let mut desktop = Desktop::new();
    desktop.folder.write("room.toml", ROOM);
    desktop.open("room.toml --record all.rec");
    desktop.xdotool("keydown w");
    desktop.wait_for("the wall", |frame| has_event(frame, "wall_rollback"));
    // Pause, drag the bar to its start, and walk the other way from there.
    desktop.xdotool(
        "keyup w key p sleep 1 mousemove 600 604 sleep 1 mousedown 1 sleep 1 mousemove 10 604 sleep 1 mouseup 1",
    );
    desktop.xdotool("keydown d");
    assert_eq!(feet(&desktop.wait_for("a walk to the right", |frame| feet(frame)[0] > 1.0))[2], 0.0);
    desktop.xdotool("keyup d key k key Escape");
    assert_eq!(desktop.wait_for_exit(), Some(0));

    for file in ["all.rec", "room-clip.rec"] {
        let trace = desktop.folder.run(&format!("replay {file} --check --trace -")).success();
        assert!(!trace.contains("wall_rollback") && feet(frames(&trace).last().unwrap())[0] > 1.0);
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_screenshot_shows_the_levels_colours_and_the_refusal() {
    let folder = Folder::new();
    folder.write("room.toml", &ROOM.replace("size = [20, 3, 1]", "size = [20, 3, 1], color = \"#0000ff\""));
    // The second run replaces the first one's picture.
    folder.run("run room.toml --screenshot shot.png --ticks 1").success();
    folder.run("run room.toml --screenshot shot.png").success();

    let picture = image::open(folder.path("shot.png")).unwrap().into_rgb8();
    let share_of = |channel: usize| {
        let is_pure = |pixel: &&image::Rgb<u8>| (0..3).all(|other| (pixel[other] > 100) == (other == channel));
        picture.pixels().filter(is_pure).count() as f32 / picture.pixels().len() as f32
    };
    assert!(share_of(2) > 0.1, "the blue wall covers {}", share_of(2));
    assert!(share_of(0) > 0.005, "the red refusal covers {}", share_of(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_joins_a_host_rides_its_horse_and_is_told_when_that_host_dies() {
    let (at_host, mut desktop) = (Folder::new(), Desktop::new());
    let paddock = "player = [{ name = 'ann', spawn = [0, 0, 5] }]\nmount = [{ name = 'horse', spawn = [1.5, 0, 5] }]";
    at_host.write("room.toml", &format!("{ROOM}{paddock}"));
    let host = Hosting::start(&mut at_host.command("host room.toml --listen 127.0.0.1:0 --seconds 120"));
    desktop.open(&format!("join {} --name ann --lag 150 --loss 5", host.address));
    desktop.xdotool("key e");
    desktop.wait_for("the saddle", |frame| frame["on"] == "horse");
    desktop.xdotool("keydown w");
    desktop.wait_for("a ride", |frame| frame["bodies"]["horse"]["position"][2].as_f64().unwrap() < 2.0);

    drop(host);
    // The host counts as lost after 5 s. The window then stays, with its message, until it is closed.
    std::thread::sleep(std::time::Duration::from_secs(9));
    desktop.xdotool("keyup w key Escape");
    assert_eq!(desktop.wait_for_exit(), Some(2));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hosts_window_plays_and_its_save_reloads_the_game() {
    let mut desktop = Desktop::new();
    desktop.folder.write("room.toml", ROOM);
    desktop.open("host room.toml --listen 127.0.0.1:0 --record game.rec");
    desktop.xdotool("keydown w");
    desktop.wait_for("the wall", |frame| has_event(frame, "wall_rollback"));
    desktop.folder.write("room.toml", &ROOM.replace("[0, -0.5, 0]", "[0, 0, 0]"));
    desktop.wait_for("the raised floor", |frame| frame["feet"][1] == 0.5);
    desktop.xdotool("keyup w key Escape");
    assert_eq!(desktop.wait_for_exit(), Some(0));
    for file in ["game.rec", "game-2.rec"] {
        assert!(desktop.folder.run(&format!("replay {file} --check --trace -")).success().contains("\"host\":"));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn l_plays_through_a_host_in_the_same_program_and_back() {
    let mut desktop = on_open_ground();
    desktop.xdotool("key l");
    desktop.wait_for("the bot", |frame| frame["bodies"].get("bot").is_some());
    desktop.xdotool("keydown s");
    desktop.wait_for("a walk", |frame| feet(frame)[2] > 2.0);
    desktop.xdotool("keyup s key l");
    assert_eq!(feet(&desktop.wait_for("the game alone", |frame| frame["bodies"].get("bot").is_none())), [0.0; 3]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_click_on_the_advice_stands_a_level_up() {
    let corners: String =
        (0..8).map(|bit| format!("v {} {} {}\n", bit / 4 * 40, bit / 2 % 2 * 40, bit % 2 * 2)).collect();
    let faces = "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n";
    let mut desktop = Desktop::new();
    desktop.folder.write("slab.obj", &(corners + faces));
    desktop.open("slab.obj");
    desktop.wait_for("a stand on its edge", |frame| feet(frame)[1] == 40.0);
    desktop.xdotool("mousemove 40 50 sleep 0.5 click 1");
    desktop.wait_for("a stand on its face", |frame| (feet(frame)[1] - 2.0).abs() < 0.001);
}
