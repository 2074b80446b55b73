//! A kit's window, on a display of its own.

use std::time::Duration;

use wait_timeout::ChildExt;

use super::{Kit, PATIENCE, Running, file_of, solution, solution_to, starting_with};
use crate::desktop::Desktop;

/// Runs `arguments` until the student's code prints `sign` and the window has the keyboard.
fn open(kit: &Kit, desktop: &Desktop, arguments: &str, sign: &str) -> Running {
    let display = desktop.tool("printenv", "DISPLAY");
    let mut command = kit.command(arguments);
    command.envs(["XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"].map(|name| (name, desktop.folder.path(""))));
    let running = Running::start(command.env("DISPLAY", display.trim()));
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

#[test]
#[ignore = "builds a kit, and needs Xvfb and xdotool"]
fn the_window_runs_a_students_controller_beside_ours_and_plays_their_netcode_through_a_host() {
    let (kit, desktop) = (Kit::solved_through(3), Desktop::new());
    let tells_of = |lab, function, statement| {
        _ = kit.0.write(file_of(lab), &starting_with(&solution_to(lab), function, statement))
    };
    // Only the ghost of the sweep controller calls lab 2.
    tells_of(
        2,
        "is_walkable",
        r#"static SAID: std::sync::Once = std::sync::Once::new(); SAID.call_once(|| println!("ours races"))"#,
    );
    tells_of(
        7,
        "tick",
        r#"if body.velocity.y > 1.0 { println!("in a jump") } else if body.grounded { println!("standing") }"#,
    );
    let window = open(&kit, &desktop, "run -- --lab 7", "ours races");
    window.wait_for("standing");
    desktop.xdotool("key space");
    window.wait_for("in a jump");
    close(window, &desktop);

    tells_of(
        8,
        "inputs_to_send",
        r#"if inputs.iter().any(|it| it.input.jump && it.tick <= acknowledged) { println!("heard") } else if inputs.len() > 60 { println!("joined") }"#,
    );
    let window = open(&kit, &desktop, "run -- --lab 8", "joined");
    desktop.xdotool("key space");
    window.wait_for("heard");
    close(window, &desktop);
}
