//! Runs each mutant of the solutions through its own function's checks, and prints one verdict a line.
//!
//! This is not part of the crate. `tests/product/lab_proof/mutants` copies it into a kit, and writes `table.rs`.

// A mutant is nonsense, and some lints would refuse it.
#![allow(warnings, unconditional_panic, arithmetic_overflow, unused_must_use)]

use std::cell::Cell;
use std::env;

use engine::lab::{Code, Lab};

/// The name of a function, and a change that puts a mutant in its place.
type Mutant = (&'static str, fn(&mut Code));

include!("table.rs");

/// How many rounds of loops and calls of closures one call of a mutant may make: several times what any check needs.
const FUEL: u32 = 5_000_000;

thread_local! {
    static LEFT: Cell<u32> = const { Cell::new(0) };
}

fn refuel() {
    LEFT.set(FUEL);
}

/// Turns a hang into a panic, which fails the check as the hang would.
fn burn() {
    LEFT.set(LEFT.get().checked_sub(1).expect("the mutant hangs"));
}

/// With no seed but the kit's, the checks end at the first that fails. With more, the marks must all be the same.
fn verdict(lab: &Lab, (function, change): Mutant, seeds: u64) -> String {
    let mut code = Code::default();
    change(&mut code);
    let failed = |seed| {
        let checks = lab.checks.iter().filter(move |check| check.function == Some(function));
        checks.filter(move |check| lab.first_failure(check, code, seed).is_some()).map(|check| check.id)
    };
    if seeds > 1 {
        let mark: Vec<_> = failed(1).collect();
        if let Some(seed) = (2..=seeds).find(|&seed| !failed(seed).eq(mark.iter().copied())) {
            return format!("fails {mark:?} on seed 1 and {:?} on seed {seed}", failed(seed).collect::<Vec<_>>());
        }
    }
    if failed(1).next().is_some() { "killed" } else { "survived" }.to_owned()
}

fn main() {
    let seeds = env::var("SUREFOOT_SEEDS").map_or(1, |count| count.parse().expect("SUREFOOT_SEEDS is a number"));
    for &(number, mutants) in LABS {
        for &mutant in mutants {
            println!("{}", verdict(Lab::numbered(number).unwrap(), mutant, seeds));
        }
    }
}
