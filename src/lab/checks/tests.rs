//! The checks, on the engine that ships. `labs/bank` tests them on a kit's engine, which calls students' functions.

use std::env;

use super::{LABS, lab1_walk};
use crate::controller::ray::Method;
use crate::lab::Code;
use crate::lab::kit::guard::Student;
use crate::lab::kit::hints;
use crate::lab::kit::report::Failure;

fn with_step_rule(step_is_allowed: fn(f32, f32, f32) -> bool) -> Code {
    let mut code = Code::SOLVED;
    code.walk.step_is_allowed = step_is_allowed;
    code
}

/// The ghosts are recorded on this engine, where the real functions run in place of every placeholder.
#[test]
fn the_real_functions_pass_every_check() {
    let seeds = env::var("SUREFOOT_SEEDS").map_or(3, |count| count.parse().expect("SUREFOOT_SEEDS is a number"));
    for lab in LABS {
        for seed in 0..seeds {
            let failure = lab.failures(Code::SOLVED, seed).next().map(|(check, failure)| (check.id, failure));
            assert_eq!(failure, None, "lab {}, seed {seed}", lab.number);
        }
    }
}

#[test]
fn every_lab_is_worth_100_points_and_has_three_hints_for_everything() {
    for lab in LABS {
        assert!(lab.points() == 100 && (1..=5).contains(&lab.functions().len()), "{}", lab.title);
        assert!(hints::parse(lab.hints).values().all(|hints| hints.len() == 3), "{}", lab.title);
        for function in lab.functions() {
            assert!(!lab.hints_for(&Failure::to_do(function, String::new()).mistake).is_empty(), "{function}");
        }
    }
}

#[test]
fn a_failure_is_told_in_the_terms_of_the_world() {
    let (_, failure) = lab1_walk::LAB.failures(with_step_rule(|_, _, _| true), 1).next().unwrap();
    assert_eq!(failure.to_string(), "tick 49: you stepped up 0.50 m, from y = 0.45 to y = 0.95; the limit is 0.35");
}

#[test]
fn an_unwritten_function_is_to_do_and_leaves_its_rule_off() {
    let code = with_step_rule(|_, _, _| todo!());
    let failures = lab1_walk::LAB.failures(code, 1);
    let failed: Vec<_> = failures.map(|(check, failure)| (check.id, failure.is_to_do(), failure.tick)).collect();
    assert_eq!(failed, [("step-up", true, None), ("drop", true, None), ("course", true, None)]);
    assert!(Student::new(code, Vec::new()).step_is_allowed(0.0, 9.0, 0.35));
}

#[test]
fn a_function_that_is_switched_off_is_not_called() {
    let code = with_step_rule(|_, _, _| false);
    assert!(Student::new(code, vec!["step_is_allowed"]).step_is_allowed(0.0, 0.0, 0.35));
}
