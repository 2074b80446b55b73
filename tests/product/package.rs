//! The crate as `cargo package` makes it, in the hands of a stranger. The dependencies are not built again.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use toml::Table;

use crate::lab::{REPOSITORY, files_in};
use crate::support::{Folder, Outcome};

const PACKAGE: &str = concat!("surefoot-", env!("CARGO_PKG_VERSION"));

/// The folders of the crate.
const PARTS: [&str; 9] = ["benches", "docs", "examples", "labs", "meshes", "scenes", "shaders", "src", "tests"];

/// The most that crates.io takes, in bytes.
const LARGEST_PACKAGE: u64 = 10_000_000;

/// Cargo would take another copy of this crate for the one that it has built already, unless their profiles differ.
/// This one is also the quickest to build.
const OWN_PROFILE: &str = "--config profile.dev.package.surefoot.opt-level=0 \
                           --config profile.dev.package.surefoot.incremental=false";

/// What cargo prints, run in `place`. It builds in this crate's build folder, but puts what it makes in `folder`.
#[track_caller]
fn cargo(folder: &Folder, place: &Path, arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments.split_whitespace()).current_dir(place).env("CARGO_TARGET_DIR", folder.path("target"));
    command.env("CARGO_BUILD_BUILD_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap());
    Outcome::of(&mut command).success()
}

/// Packages the crate, and unpacks it in `folder`.
fn unpacked(folder: &Folder) -> PathBuf {
    let mut package = Command::new(env!("CARGO"));
    package.args(["package", "--locked", "--no-verify", "--allow-dirty", "--target-dir"]).arg(folder.path("target"));
    Outcome::of(package.current_dir(REPOSITORY)).success();
    let archive = folder.path(&format!("target/package/{PACKAGE}.crate"));
    assert!(fs::metadata(&archive).unwrap().len() < LARGEST_PACKAGE);
    // With `m` the files are dated now, so no build of an earlier package passes for theirs.
    Outcome::of(Command::new("tar").arg("-xmf").arg(archive).current_dir(folder.path(""))).success();
    folder.path(PACKAGE)
}

#[test]
#[ignore = "asks the registry"]
fn the_package_holds_every_file_that_the_build_the_tests_and_the_docs_read() {
    let folder = Folder::new();
    let package = unpacked(&folder);
    for part in PARTS {
        let packed = files_in(&package.join(part));
        for (path, text) in files_in(&Path::new(REPOSITORY).join(part)) {
            assert!(packed.get(&path) == Some(&text), "{part}/{path} is not in the package");
        }
    }
}

#[test]
#[ignore = "builds the crate again"]
fn the_command_installed_from_the_package_writes_the_same_kit() {
    let folder = Folder::new();
    let package = unpacked(&folder);
    let install = "install --debug --locked --root .";
    cargo(&folder, &folder.path(""), &format!("{install} --path {PACKAGE} {OWN_PROFILE}"));
    fs::remove_dir_all(package).unwrap();

    let mut installed = Command::new(folder.path("bin/surefoot"));
    Outcome::of(installed.args(["lab", "new", "theirs"]).current_dir(folder.path(""))).success();
    folder.run("lab new ours").success();
    let (theirs, ours) = (files_in(&folder.path("theirs")), files_in(&folder.path("ours")));
    assert_eq!(theirs.keys().collect::<Vec<_>>(), ours.keys().collect::<Vec<_>>());
    for (path, text) in &ours {
        assert_eq!(&theirs[path], text, "{path}");
    }
    cargo(&folder, &folder.path("theirs"), "tree --locked");
}

#[test]
#[ignore = "checks the crate again"]
fn a_game_that_takes_the_controllers_alone_gets_no_graphics() {
    let folder = Folder::new();
    let (package, game) = (unpacked(&folder), folder.path("game"));
    fs::create_dir_all(game.join("src")).unwrap();
    fs::copy(package.join("examples/own_world.rs"), game.join("src/main.rs")).unwrap();
    // With our versions and our profile, the dependencies are those that clippy has checked.
    fs::copy(package.join("Cargo.lock"), game.join("Cargo.lock")).unwrap();
    let ours: Table = folder.read(&format!("{PACKAGE}/Cargo.toml")).parse().unwrap();
    let (path, profile) = (format!("../{PACKAGE}"), ours["profile"].clone());
    let manifest = toml::toml! {
        profile = profile
        package = { name = "game", edition = "2024" }
        dependencies = { surefoot = { path = path, default-features = false } }
    };
    folder.write("game/Cargo.toml", &manifest.to_string());
    cargo(&folder, &game, "check");

    let tree = cargo(&folder, &game, "tree --prefix none");
    let crates: HashSet<&str> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(crates.contains("rapier3d"), "{tree}");
    let optional = ["clap", "egui", "image", "kiss3d", "png", "toml", "wgpu", "winit"];
    assert_eq!(optional.iter().find(|name| crates.contains(**name)), None);
}

#[test]
fn every_file_of_the_crate_and_of_a_kit_has_a_name_that_windows_and_macos_take() {
    let folder = Folder::new();
    folder.run("lab new kit").success();
    for root in PARTS.map(|part| Path::new(REPOSITORY).join(part)).into_iter().chain([folder.path("kit")]) {
        let mut in_any_case = HashSet::new();
        for path in files_in(&root).into_keys().map(|path| path.to_lowercase()) {
            let is_plain = path.chars().all(|letter| letter.is_ascii_alphanumeric() || "./-_".contains(letter));
            let stems = path.split('/').filter_map(|name| name.split('.').next());
            let mut devices = stems.map(|stem| stem.trim_end_matches(|letter: char| letter.is_ascii_digit()));
            let is_device = devices.any(|stem| ["aux", "com", "con", "lpt", "nul", "prn"].contains(&stem));
            assert!(is_plain && !is_device && in_any_case.insert(path.clone()), "{path} in {}", root.display());
        }
    }
}

#[test]
#[ignore = "asks the registry"]
fn the_tests_turn_on_no_feature_that_would_build_a_dependency_again() {
    let folder = Folder::new();
    let tree = |edges: &str| {
        let arguments = format!("tree --locked --prefix none --no-dedupe --format {{p}}:{{f}} --edges {edges}");
        cargo(&folder, Path::new(REPOSITORY), &arguments).lines().map(String::from).collect::<HashSet<_>>()
    };
    let (plain, tested) = (tree("normal,no-proc-macro"), tree("normal,dev,no-proc-macro"));
    assert!(plain.iter().any(|line| line.starts_with("rapier3d")));
    assert_eq!(plain.difference(&tested).collect::<Vec<_>>(), [""; 0]);
}
