//! The examples are the proof that programs written against a release keep working.

use std::fs;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use crate::lab::REPOSITORY;

/// The hash of each example as it was released. `cargo test` compiles them all and runs the first three, and `.ci/run`
/// runs the last.
const RELEASED: [(&str, u64); 4] = [
    ("new_critter", 0x5cbb_5f1a_d589_f8a3),
    ("own_platform", 0x5da1_0019_25a9_564f),
    ("own_world", 0x4137_8e7e_59b1_705f),
    ("soak", 0xbb0e_ee9b_2566_d888),
];

fn text_of(example: &str) -> String {
    fs::read_to_string(Path::new(REPOSITORY).join(format!("examples/{example}.rs"))).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_released_examples_are_unchanged() {
    for (example, hash) in RELEASED {
        assert_eq!(xxh3_64(text_of(example).as_bytes()), hash, "{example}: write a new example beside it instead");
    }
}

#[test]
fn a_way_of_moving_takes_under_80_lines() {
    assert!(text_of("grappling_hook").lines().count() < 80);
}
