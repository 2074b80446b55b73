//! The commands that need no window.

use std::io::Read;
use std::process::Stdio;

use crate::support::{Folder, ROOM, feet, frames, has_event};

#[test]
fn with_no_display_the_bare_command_gives_a_tour() {
    let tour = Folder::new().run("").success();
    for words in ["no display", "step_refused", "no_ground", "wall_rollback", "Walked"] {
        assert!(tour.contains(words), "{words:?} is not in {tour}");
    }
}

#[test]
fn with_no_display_play_points_to_run() {
    for arguments in ["play room.toml", "room.toml"] {
        Folder::new().write("room.toml", ROOM).run(arguments).assert_refused(&["display", "surefoot run room.toml"]);
    }
}

#[test]
fn a_trace_on_standard_output_is_a_line_for_each_tick_and_nothing_else() {
    let trace = frames(&Folder::new().write("room.toml", ROOM).run("run room.toml --hz 100 --trace -").success());
    assert_eq!(trace.len(), 101);
    assert!(has_event(&trace[100], "wall_rollback"));
    assert!((-1.7..-1.65).contains(&feet(&trace[100])[2]));
}

#[test]
fn the_distance_walked_leaves_out_a_teleport_and_nothing_that_others_do() {
    let scene = "character.spawn = [0, 0, 0]
        box = [{ center = [0, -0.5, 0], size = [40, 1, 40] }]
        critter = [{ name = 'spark', position = [9, 5, 9], velocity = [9, 0, 0], range = 0.5, respawn = 0.1 }]
        script = [{ seconds = 1, walk = [0, -4] }, { seconds = 0.1, teleport = [-9, 0, 9] }]";
    let summary = Folder::new().write("field.toml", scene).run("run field.toml").success();
    assert!(summary.contains("spark: respawned") && summary.contains("Walked 4.00 m"), "{summary}");
}

#[test]
fn a_spawn_may_be_negative() {
    let trace = Folder::new().write("room.toml", ROOM).run("run room.toml --spawn -3,0,-1 --trace -").success();
    assert_eq!(feet(&frames(&trace)[0]), [-3.0, 0.0, -1.0]);
}

#[test]
fn a_trace_replaces_an_earlier_trace_and_nothing_else() {
    let folder = Folder::new();
    folder.write("room.toml", ROOM).run("run room.toml --trace out.jsonl").success();
    folder.run("run room.toml --trace out.jsonl --ticks 5").success();
    assert_eq!(frames(&folder.read("out.jsonl")).len(), 6);

    folder.run("run room.toml --trace room.toml").assert_refused(&["room.toml", "left alone"]);
    assert_eq!(folder.read("room.toml"), ROOM);
}

#[test]
#[cfg(feature = "view")]
fn a_screenshot_does_not_replace_somebodys_picture() {
    let folder = Folder::new();
    folder
        .write("bricks.png", "a texture")
        .run("run playground --screenshot bricks.png")
        .assert_refused(&["bricks.png"]);
    assert_eq!(folder.read("bricks.png"), "a texture");
}

#[test]
fn bad_flags_and_files_are_named() {
    let folder = Folder::new();
    folder.write("room.toml", ROOM).write("wall.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.run("run room.toml --hz 5").assert_refused(&["--hz", "10 to 1000"]);
    folder.run("run room.toml --spawn 1,nan,2").assert_refused(&["--spawn"]);
    folder.run("run room.toml --scale 0").assert_refused(&["--scale"]);
    folder.run("run room.toml --trace absent/out.jsonl").assert_refused(&["out.jsonl", "folder"]);
    folder.run("inspect absent.glb").assert_refused(&["absent.glb"]);
    folder.run("run wall.obj").assert_refused(&["wall.obj", "--spawn"]);
}

#[test]
fn the_most_deeply_nested_scene_that_parses_fits_on_the_stack() {
    // The parser allows this many parts in a key, and this many tables inside each other.
    const DEPTH: usize = 80;
    let key = ["a"; DEPTH].join(".");
    let scene = format!("{key} = {}1{}", format!("{{ {key} = ").repeat(DEPTH), " }".repeat(DEPTH));
    Folder::new().write("deep.toml", &scene).run("inspect deep.toml").assert_refused(&["deep.toml", "unknown key"]);
}

#[test]
fn inspect_reports_after_scaling_and_turning() {
    let folder = Folder::new();
    folder.write("floor.obj", "v 0 0 50\nv 800 0 50\nv 0 600 50\nf 1 2 3\n");
    let report = &frames(&folder.run("inspect floor.obj --up z --scale 0.01 --json").success())[0];
    assert_eq!((&report["triangles"], &report["min"]), (&1.into(), &[0.0, 0.5, -6.0].into()));
    assert!((report["area"].as_f64().unwrap() - 8.0 * 6.0 / 2.0).abs() < 0.001);
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let folder = Folder::new();
    let mut command = folder.command("run playground --hz 1000 --trace -");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
