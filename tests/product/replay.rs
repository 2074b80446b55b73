//! Recordings, through the command line.

use crate::support::{Folder, ROOM};

fn recorded() -> Folder {
    let folder = Folder::new();
    folder.write("room.toml", ROOM).run("run room.toml --controller sweep --hz 50 --record room.rec").success();
    folder
}

#[test]
fn a_recording_checks_out_with_its_scene_gone_and_gives_the_same_trace() {
    let folder = recorded();
    let trace = folder.run("run room.toml --controller sweep --hz 50 --trace -").success();
    std::fs::remove_file(folder.path("room.toml")).unwrap();
    assert_eq!(folder.run("replay room.rec --check --trace -").success(), trace);

    folder.run("replay room.rec --scene again.toml").success();
    assert_eq!(folder.run("run again.toml --hz 50 --trace -").success(), trace);
}

#[test]
fn the_first_tick_that_differs_is_named() {
    let folder = recorded();
    // Moving the wall stands in for a controller that has changed: 1.2 m at 0.08 m a tick are 15 ticks.
    let outcome =
        folder.write("room.rec", &folder.read("room.rec").replace("-2.5]", "-2.02]")).run("replay room.rec --check");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.out.contains("tick 16 differs"), "{outcome:?}");
}

#[test]
fn a_recording_that_was_cut_off_says_so_and_passes() {
    let folder = recorded();
    let whole = folder.read("room.rec");
    let verdict = folder.write("room.rec", &whole[..whole.len() - 9]).run("replay room.rec --check").success();
    assert!(verdict.contains("cut off after tick 49"), "{verdict}");
}

#[test]
fn what_is_no_good_recording_is_refused_by_name() {
    let folder = recorded();
    let whole = folder.read("room.rec");
    let refused =
        |text: &str, words: &[&str]| folder.write("bad.rec", text).run("replay bad.rec --check").assert_refused(words);
    refused(ROOM, &["bad.rec", "not a recording"]);
    refused(&whole.replace("\"format\":1", "\"format\":5"), &["format is 5", "newer"]);
    refused(&whole.replace("\"tick\":7,", "\"tick\":9999999999999,"), &["line 9", "tick 7"]);
    refused(&whole.replace("\"tick\":7,", "\"tick\":7"), &["line 9", "damaged"]);
    refused(&format!("{}\n{{\"tick\":86400000}}\n", whole.lines().next().unwrap()), &["line 2", "damaged"]);
    folder.run("run room.toml --trace same --record ./same").assert_refused(&["a file of its own"]);
    folder.run("replay room.rec").assert_refused(&["display", "--check"]);
    folder.run("run room.toml --record room.toml").assert_refused(&["left alone"]);
}

#[test]
#[cfg(any(windows, target_os = "macos"))]
fn a_trace_and_a_recording_whose_names_differ_only_in_case_are_one_file() {
    Folder::new().run("run playground --trace walk --record WALK").assert_refused(&["a file of its own"]);
}

#[test]
fn a_mesh_from_another_folder_may_be_sent_beside_the_recording() {
    let (sender, receiver) = (Folder::new(), Folder::new());
    let floor = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";
    std::fs::create_dir(sender.path("meshes")).unwrap();
    sender.write("meshes/floor.obj", floor).write("s.toml", "mesh = [{ path = 'meshes/floor.obj' }]");
    sender.run("run s.toml --record bug.rec").success();
    receiver.write("bug.rec", &sender.read("bug.rec"));
    drop(sender);
    receiver.run("replay bug.rec --check").assert_refused(&["floor.obj", "beside the recording"]);
    receiver.write("floor.obj", floor).run("replay bug.rec --check").success();
}

/// The file is never regenerated: it stands for every recording that a user has made in this format.
#[test]
fn a_recording_in_format_1_still_opens_whole() {
    let folder = Folder::new();
    folder.write("old.rec", include_str!("../fixtures/format-1.rec")).run("replay old.rec --scene old.toml").success();
    let scene = folder.read("old.toml");
    for key in
        ["walk", "jump", "hold_jump", "crouch", "use", "fire", "aim", "respawn", "controller", "teleport", "setting"]
    {
        assert!(scene.contains(&format!("\n{key} = ")), "{key} was lost");
    }
    assert!(folder.run("run old.toml").success().contains("(12 ticks)"));
}

/// Nor is this one. Its walk goes through a hedge that its name makes scenery.
#[test]
fn a_recording_in_format_3_still_opens_whole() {
    let folder = Folder::new();
    folder.write("garden.obj", include_str!("../fixtures/garden.obj"));
    folder.write("old.rec", include_str!("../fixtures/format-3.rec"));
    assert!(folder.run("replay old.rec --check").success().contains("bit for bit, up to its last tick, 15"));
}
