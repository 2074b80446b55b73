//! A kit's window, on a display of its own.

use std::time::Duration;

use wait_timeout::ChildExt;

use super::{Kit, PATIENCE, Running, solution, starting_with};
use crate::desktop::Desktop;

/// Runs `arguments` until the student's code prints `sign` and the window has the keyboard.
fn open(kit: &Kit, desktop: &Desktop, arguments: &str, sign: &str) -> Running {
    let display = desktop.tool("printenv", "DISPLAY");
    let mut command = kit.command(arguments);
    let running = Running::start(command.env("DISPLAY", display.trim()).env("XDG_RUNTIME_DIR", kit.0.path("")));
    running.wait_for(sign);
    desktop.tool("timeout", &format!("{} xdotool search --sync --onlyvisible --name surefoot", PATIENCE.as_secs()));
    desktop.xdotool("search --name surefoot windowfocus --sync");
    running
}

fn close(mut window: Running, desktop: &Desktop) {
    desktop.xdotool("key Escape");
    let status = window.child.wait_timeout(Duration::from_secs(60)).unwrap();
    assert_eq!(status.and_then(|status| status.code()), Some(0));
}

#[test]
#[ignore = "builds a kit, and needs Xvfb and xdotool"]
fn the_window_outlives_stubs_panics_and_hangs_and_shows_a_failed_check() {
    let (kit, desktop) = (Kit::new(), Desktop::new());
    let build = kit.cargo("build --locked");
    assert!(build.status == Some(0) && !build.err.contains("warning"), "{build:?}");
    kit.cargo("run").assert_refused(&["no display", "cargo lab check"]);
    kit.cargo("run -- missing.glb").assert_refused(&["missing.glb"]);

    let keys = r#"println!("{keys:?}"); if keys.forward { panic!("oops") } if keys.left { return Vec3::NAN }"#;
    let source = starting_with(&kit.0.read(super::WALK), "walk_velocity", keys);
    kit.save(&starting_with(&source, "step_is_allowed", "loop {}"));
    let window = open(&kit, &desktop, "run", "forward: false");
    for (key, field) in [("w", "forward"), ("a", "left"), ("s", "back")] {
        desktop.xdotool(&format!("key Tab keydown {key}"));
        window.wait_for(&format!("{field}: true"));
        desktop.xdotool(&format!("keyup {key}"));
        window.wait_for(&format!("{field}: false"));
    }
    assert_eq!(kit.cargo("lab hint").status, Some(0), "checking works while the window is open");
    close(window, &desktop);

    kit.save(&starting_with(
        &solution(),
        "step_is_allowed",
        r#"if to > from + 0.4 { println!("too high"); return true }"#,
    ));
    let window = open(&kit, &desktop, "lab show 1", "Opening the window");
    // Once as the check is played to find its bad tick, and once as the window reaches that tick.
    (0..2).for_each(|_| window.wait_for("too high"));
    close(window, &desktop);
}
