//! Mutation testing of the checks: each small change to a solution must lose marks, or be listed as harmless.

mod edits;
mod mutant;
mod program;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::{Kit, OWN_CONTROLLER, file_of, solution_to};
use crate::lab::{LABS, REPOSITORY};
use program::LabMutants;

/// A lab's `bank/survivors.toml`: for each function, its mutants that keep full marks.
type Survivors = BTreeMap<String, Vec<Group>>;

/// Mutants that survive for one reason.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    kind: Kind,
    why: String,
    changes: Vec<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// It gives the same answers, but for rounding, for all arguments that the stub's comment describes.
    Equivalent,
    /// It gives other answers, which the stub's comment allows.
    Allowed,
    /// It is wrong only for arguments that no check could ask about without failing right answers too.
    Unasked,
}

fn mutants_of(number: usize) -> LabMutants {
    let module = Path::new(file_of(number)).file_stem().unwrap().to_string_lossy().into_owned();
    let solution = solution_to(number);
    LabMutants { number, module, mutants: mutant::of(&solution), solution }
}

/// The survivors that are listed for a lab, as "function: change".
fn listed(lab: usize) -> BTreeMap<String, Kind> {
    let path = Path::new(REPOSITORY).join(format!("labs/lab{lab}/bank/survivors.toml"));
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let mut listed = BTreeMap::new();
    for (function, groups) in toml::from_str::<Survivors>(&text).unwrap() {
        for Group { kind, why, changes } in groups {
            assert!(!why.is_empty(), "lab {lab}, {function}: {changes:?}");
            listed.extend(changes.iter().map(|change| (format!("{function}: {change}"), kind)));
        }
    }
    listed
}

#[test]
#[ignore = "builds a kit"]
fn every_mutant_of_a_solution_loses_marks_or_is_accounted_for() {
    let kit = Kit::new();
    let cargo = |arguments: &str| kit.command(arguments);
    let mut labs: Vec<_> = (1..=LABS.len()).filter(|&lab| lab != OWN_CONTROLLER).map(mutants_of).collect();
    let main = fs::read_to_string(Path::new(REPOSITORY).join("labs/bank/mutants.rs")).unwrap();
    program::build(&kit.0.path(""), &main, cargo, &mut labs);

    let (mut verdicts, mut faults) = (program::run(cargo).into_iter(), Vec::new());
    for LabMutants { number, mutants, solution, .. } in &labs {
        let (mut listed, mut kinds, mut losers) = (listed(*number), BTreeMap::new(), BTreeSet::new());
        for mutant in mutants {
            let name = format!("{}: {}", mutant.function, mutant.change);
            match (verdicts.next().expect("each mutant has a verdict").as_str(), listed.remove(&name)) {
                ("killed", None) => _ = losers.insert(&mutant.function),
                ("survived", Some(kind)) => *kinds.entry(kind).or_insert(0) += 1,
                (verdict, None) => faults.push(format!("lab {number}, {verdict}: {name}")),
                (verdict, Some(_)) => faults.push(format!("lab {number}, listed and yet {verdict}: {name}")),
            }
        }
        faults.extend(listed.keys().map(|name| format!("lab {number}, listed and yet no mutant: {name}")));
        let functions = solution.lines().filter(|line| line.starts_with("pub fn ")).count();
        assert_eq!(losers.len(), functions, "each function of lab {number} has mutants that are killed");
        println!("lab {number}: {} mutants compile, and these survive: {kinds:?}", mutants.len());
    }
    assert!(faults.is_empty(), "mend the check, or the lab's bank/survivors.toml:\n{}", faults.join("\n"));
}
