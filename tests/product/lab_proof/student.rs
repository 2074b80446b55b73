//! What a student does in a kit, short of opening the window.

use std::collections::BTreeSet;

use super::{Kit, Running, WALK, in_shared_build_folder, solution, starting_with};
use crate::support::Outcome;

/// Standard output, without the line breaks that wrapping gave it.
pub fn unwrapped(outcome: &Outcome) -> String {
    outcome.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "builds a kit"]
fn the_stubs_build_without_a_warning_and_are_all_to_do() {
    let kit = Kit::new();
    let lock = kit.0.read("Cargo.lock");
    let outcome = kit.cargo("lab check");
    let line = kit.0.read(WALK).lines().position(|line| line.contains("todo!()")).unwrap() + 1;
    assert_eq!(outcome.status, Some(1), "{outcome:?}");
    assert_eq!(outcome.out.matches("  to do  ").count(), 11, "{outcome:?}");
    assert!(outcome.out.contains(&format!("walk.rs:{line}\n")), "{outcome:?}");
    assert!(!outcome.err.contains("warning") && !outcome.err.contains("panicked"), "{outcome:?}");
    assert!(kit.0.read("Cargo.lock") == lock, "cargo had to change the lock file");

    for stage in 1..=3 {
        assert_eq!(kit.cargo("lab hint").success().matches("Hint ").count(), stage);
    }
    kit.cargo("lab check 99").assert_refused(&["no lab 99"]);
    assert_eq!(Outcome::of(&mut in_shared_build_folder(kit.0.command("lab check 1"))).out, outcome.out);
}

#[test]
#[ignore = "builds a kit"]
fn code_that_goes_astray_fails_only_its_own_checks() {
    let recursion = "fn dive(n: u64) -> u64 { std::hint::black_box(dive(n + 1)) + 1 } dive(0)";
    let hoard = "let mut all = Vec::new(); while from != to { all.push([1_u8; 4096]) } std::hint::black_box(all)";
    let mut source = solution();
    for (function, statement) in [
        ("walk_velocity", r#"if camera_yaw != 0.0 { println!("turned"); panic!("oops") }"#),
        ("ground_below", "if feet.y < -2.0 && feet.x == 0.0 { std::process::exit(0) }"),
        ("step_is_allowed", &format!("if to < from {{ {hoard}; }}")),
        ("waist_cylinder", "while std::hint::black_box(true) {}"),
        ("keep_or_roll_back", &format!("if world.overlap_depth(before.waist) > 0.0 {{ {recursion}; }}")),
    ] {
        source = starting_with(&source, function, statement);
    }
    let outcome = Kit::new().save(&source).cargo("lab check 1");
    let said = unwrapped(&outcome);
    assert_eq!(outcome.status, Some(1), "{outcome:?}");
    for words in [
        "`walk_velocity` panicked at src/lab1/walk.rs:",
        "oops The last that was printed: | turned",
        "`ground_below` ended the whole program",
        "`step_is_allowed` asked for too much memory",
        "`waist_cylinder` never returned",
        "`keep_or_roll_back` overflowed the stack",
        "5 of 11 checks pass",
    ] {
        assert!(said.contains(words), "{words}: {}", outcome.out);
    }
}

#[test]
#[ignore = "builds a kit"]
fn watch_and_hint_outlive_a_compile_error() {
    let kit = Kit::new();
    let watch = Running::start(&mut kit.command("lab watch"));
    watch.wait_for("0 of 11 checks pass");
    kit.save(&starting_with(&solution(), "step_is_allowed", "let half: f32 = 1"));
    watch.wait_for("does not compile");

    let hint = kit.cargo("lab hint");
    assert!(hint.err.contains("mismatched types") && hint.out.contains("first error"), "{hint:?}");
    kit.save(&solution());
    watch.wait_for("11 of 11 checks pass");
}

#[test]
#[ignore = "downloads the crates of other systems"]
fn checking_needs_no_graphics_and_shares_rapier_with_the_window() {
    let kit = Kit::new();
    let crates = |flags: &str| -> BTreeSet<String> {
        let tree = kit.cargo(&format!("tree --locked --prefix none --no-dedupe --format {{p}}{{f}} {flags}"));
        tree.success().lines().map(String::from).collect()
    };
    for system in ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"] {
        let flags = format!("--target {system} --edges normal,no-proc-macro");
        let [window, checks] = [flags.clone(), format!("{flags} --no-default-features")].map(|flags| crates(&flags));
        for graphics in ["kiss3d ", "wgpu ", "winit ", "egui ", "image "] {
            assert!(
                window.iter().any(|it| it.starts_with(graphics)) && !checks.iter().any(|it| it.starts_with(graphics))
            );
        }
        // These few lie between the kit's command line and the system, and nothing large depends on them.
        let small =
            ["surefoot-labs ", "engine ", "rustix ", "linux-raw-sys ", "windows-sys ", "objc2-core-foundation "];
        let twice: Vec<_> =
            checks.difference(&window).filter(|it| !small.iter().any(|name| it.starts_with(name))).collect();
        assert!(
            twice.is_empty(),
            "on {system}, add the window's features of these to labs/kit/manifest.toml: {twice:?}"
        );
    }
}
