//! Hashes of whole traces, so that a change to any bit of the simulation is noticed.
//! They are the same on every machine, so they need the `deterministic` feature.
//!
//! After a change that is meant to move things, `SUREFOOT_REPIN=1 cargo test --test product pins::` writes them again.

use std::fs;
use std::path::{Path, PathBuf};

use crate::traces;

#[test]
fn every_scene_keeps_its_bits() {
    compare("scenes", &scene_files(&root().join("scenes")).iter().map(|path| traces::scene(path)).collect::<String>());
}

#[test]
fn riding_driving_and_firing_keep_their_bits() {
    compare("rides", &traces::rides());
}

#[test]
fn random_piles_keep_their_bits() {
    compare("piles", &traces::piles());
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn scene_files(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let mut entries: Vec<_> = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries.iter().flat_map(|entry| scene_files(entry)).collect()
}

#[track_caller]
fn compare(name: &str, pins: &str) {
    let path = root().join(format!("tests/fixtures/pins/{name}.txt"));
    if std::env::var_os("SUREFOOT_REPIN").is_some() {
        fs::write(&path, pins).unwrap();
    }
    let pinned = fs::read_to_string(&path).unwrap();
    let changed: Vec<_> = pins.lines().filter(|pin| !pinned.lines().any(|line| line == *pin)).collect();
    assert!(changed.is_empty(), "these traces differ from {}:\n{}", path.display(), changed.join("\n"));
    assert_eq!(pins.lines().count(), pinned.lines().count(), "{} pins traces that were not run", path.display());
}
