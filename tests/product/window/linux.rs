//! Tests of the window that lean on Linux: on X11's focus and raw motion, on Wayland, on Mesa and on XDG's folders.

use super::{FIELD, on_open_ground, speed};
use crate::desktop::{Desktop, wait_until};
use crate::support::{Folder, Outcome, feet, frames, has_event};

const SETTINGS: &str = "surefoot/settings.toml";

#[test]
#[ignore = "needs the X11 libraries"]
fn a_display_that_is_not_there_is_an_error_and_no_panic() {
    let folder = Folder::new();
    let absent = folder.path("no-such-display");
    Outcome::of(folder.command("play playground").env("WAYLAND_DISPLAY", absent)).assert_refused(&["display"]);
}

#[test]
#[ignore = "needs Xvfb and xev"]
fn keys_that_went_down_in_another_window_do_nothing_here() {
    let mut desktop = on_open_ground();
    let _other = desktop.start("xev", "-name other -geometry 50x50+1200+0");
    for key in ["Escape", "Tab", "w"] {
        desktop.xdotool(&format!("search --sync --onlyvisible --name other windowfocus --sync keydown {key}"));
        desktop.xdotool("search --name surefoot windowfocus --sync");
        // Long enough for the keyboard to repeat the key.
        desktop.wait_ticks(90);
        desktop.xdotool(&format!("keyup {key}"));
    }
    // The controller after the ray would jump.
    desktop.xdotool("keydown space");
    desktop.wait_ticks(60);
    assert!(frames(&desktop.folder.read("trace.jsonl")).iter().all(|frame| feet(frame) == [0.0; 3]));

    // A key that follows the focus at once is this window's.
    desktop.xdotool("search --name other windowfocus --sync sleep 0.5 search --name surefoot windowfocus keydown d");
    desktop.wait_for("a walk", |frame| feet(frame)[0] > 0.0);
}

#[test]
#[ignore = "needs Xvfb, xev and weston"]
fn on_wayland_losing_the_focus_lets_go_of_the_keys() {
    let mut desktop = Desktop::new();
    let _weston = desktop.start("weston", "--no-config --use-pixman --socket=wayland --width=1200 --height=700");
    let _other = desktop.start("xev", "-name other -geometry 50x50+1220+0");
    wait_until("weston", || desktop.folder.path("wayland").exists());
    // Weston gets the focus first. If it gets it later, it takes the keyboard from our window and may not give it back.
    desktop.xdotool("search --sync --onlyvisible --class weston windowfocus --sync");
    desktop.folder.write("field.toml", FIELD);
    desktop.launch("field.toml", &[("WAYLAND_DISPLAY", "wayland".into())]);
    desktop.wait_ticks(60);

    // Once D is up nothing repeats, so only the loss of the focus can tell that W is no longer held.
    desktop.xdotool("keydown w keydown d");
    desktop.wait_for("a diagonal", |frame| frame["velocity"][0].as_f64() > Some(1.0));
    desktop.xdotool("keyup d");
    desktop.wait_for("a walk ahead", |frame| frame["velocity"][2] == -4.0);
    desktop.xdotool("search --sync --onlyvisible --name other windowfocus --sync keyup w");
    desktop.wait_for("a stop", |frame| speed(frame) == 0.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_captured_mouse_looks_past_the_windows_edge_and_the_option_is_remembered() {
    let mut desktop = on_open_ground();
    desktop.xdotool("mousemove 1000 400 key m");
    desktop.wait_ticks(30);
    // At 0.0025 radians a count, this is a quarter turn to the right.
    desktop.xdotool("mousemove_relative 314 0 mousemove_relative 314 0 keydown w");
    desktop.wait_for("a walk along +X", |frame| frame["velocity"][0].as_f64() > Some(3.99));
    // The first Escape only frees the mouse.
    desktop.xdotool("keyup w key Escape");
    desktop.wait_ticks(30);
    desktop.xdotool("key Escape");
    assert_eq!(desktop.wait_for_exit(), Some(0));

    let settings = desktop.folder.read(SETTINGS).replace("mouse_sensitivity = 1.0", "mouse_sensitivity = 2");
    desktop.folder.write(SETTINGS, &settings);
    desktop.open("field.toml");
    desktop.xdotool("mousemove 500 300 click 1");
    desktop.wait_ticks(30);
    assert!(!desktop.folder.read("trace.jsonl").contains("fired"), "the click that captures fired");
    desktop.xdotool("mousemove_relative -- -314 0 keydown w");
    desktop.wait_for("a walk along -X", |frame| frame["velocity"][0].as_f64() < Some(-3.99));
    desktop.xdotool("click 1");
    desktop.wait_for("a shot", |frame| has_event(frame, "fired"));
}

#[test]
#[ignore = "needs Xvfb"]
fn damaged_settings_are_left_as_they_are() {
    let mut desktop = Desktop::new();
    std::fs::create_dir(desktop.folder.path("surefoot")).unwrap();
    desktop.folder.write(SETTINGS, "invert_look = yes");
    desktop.open("");
    desktop.xdotool("key i");
    desktop.wait_ticks(30);
    assert_eq!(desktop.folder.read(SETTINGS), "invert_look = yes");
}

#[test]
#[ignore = "needs Xvfb, Mesa's software renderer and a C compiler"]
fn a_lost_device_is_replaced_and_if_none_works_the_timeline_is_saved() {
    let mut desktop = Desktop::new();
    let path = |name| desktop.folder.path(name).display().to_string();
    let (driver, manifest) = (path("driver.so"), path("driver.json"));
    desktop.folder.write("driver.c", include_str!("failing_driver.c"));
    desktop.tool("cc", &format!("-shared -fPIC -Wall -Wextra -Werror -o {driver} {} -ldl", path("driver.c")));
    let description = serde_json::json!({
        "file_format_version": "1.0.0",
        "ICD": { "library_path": driver, "api_version": "1.3.0" },
    });
    desktop.folder.write("driver.json", &description.to_string());
    desktop.folder.write("field.toml", FIELD);
    desktop.launch("field.toml", &[("VK_ICD_FILENAMES", manifest)]);
    desktop.xdotool("search --name surefoot windowfocus --sync keydown d");
    desktop.wait_for("a walk", |frame| feet(frame)[0] > 1.0);

    desktop.folder.write("lose-once", "");
    wait_until("the loss", || !desktop.folder.path("lose-once").exists());
    desktop.wait_ticks(60);
    desktop.xdotool("keyup d keydown s");
    let after = desktop.wait_for("a walk on from there", |frame| feet(frame)[2] > 1.0);
    assert!(feet(&after)[0] > 1.0);

    // Only a window that draws again can lose its device again.
    desktop.folder.write("lose-always", "");
    assert_eq!(desktop.wait_for_exit(), Some(2));
    let saved = frames(&desktop.folder.run("replay field-clip.rec --check --trace -").success());
    assert!(feet(&saved[0]) == [0.0; 3] && feet(saved.last().unwrap())[2] > 1.0);
}
