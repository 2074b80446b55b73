//! Runs `labs/bank`, which tests the checks against every answer of every lab's bank, on the engine of a real kit.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{Kit, solution_to};
use crate::lab::{LABS, REPOSITORY, files_in};

const TARGET: &str = "\n[[bin]]\nname = \"bank\"\npath = \"src/bank/main.rs\"\n";

#[test]
#[ignore = "builds a kit"]
fn right_answers_pass_and_wrong_ones_are_named() {
    let kit = Kit::new();
    let mut files = files_in(&Path::new(REPOSITORY).join("labs/bank"));
    for lab in 1..=LABS.len() {
        for (name, text) in files_in(&Path::new(REPOSITORY).join(format!("labs/lab{lab}/bank"))) {
            files.insert(format!("lab{lab}/{}", name.replace("tests.rs", "mod.rs")), text);
        }
        files.insert(format!("lab{lab}/solution.rs"), solution_to(lab));
    }
    let tests: usize = files.values().map(|text| text.matches("#[test]").count()).sum();
    for (name, text) in files {
        let path = kit.0.path("src/bank").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    kit.0.write("Cargo.toml", &(kit.0.read("Cargo.toml") + TARGET));

    // These files are outside the crate, so its own `cargo fmt` does not reach them.
    let roots = ["src/bank/main.rs", "src/bank/mutants.rs"].map(|path| kit.0.path(path));
    let layout = Command::new("rustfmt").args(["--check", "--edition=2024"]).args(roots).output();
    let layout = layout.expect("rustfmt is installed");
    assert!(layout.status.success(), "{}", String::from_utf8_lossy(&[layout.stdout, layout.stderr].concat()));

    let outcome = kit.cargo("test --locked --no-default-features --bin bank");
    assert!(outcome.status == Some(0) && !outcome.err.contains("warning"), "{}\n{}", outcome.err, outcome.out);
    // Counting shows a lab whose tests `labs/bank/main.rs` leaves out.
    assert!(outcome.out.contains(&format!("ok. {tests} passed")), "{tests} tests should run: {}", outcome.out);
}
