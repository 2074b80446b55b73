//! Tests every lab's checks against its bank of right and wrong answers, on the engine of a real kit.
//!
//! This is not part of the crate. `tests/product/lab_proof/bank.rs` copies it into a kit with each `labs/labN/bank`,
//! whose `tests.rs` becomes the module `labN`. The crate's own file for that lab becomes `labN::solution`.

mod lab1;
mod lab2;
mod lab3;
mod lab4;
mod lab5;
mod lab6;
mod lab7;
mod lab8;

use std::collections::BTreeSet;
use std::ops::Range;
use std::{env, fs};

use engine::lab::proof::{Failure, FailureKind, LABS};
use engine::lab::{Check, Code, Lab};

/// On how many seeds an answer's mark is compared, unless `SUREFOOT_SEEDS` says otherwise.
const SEEDS: u64 = 3;

/// A wrong answer, which is named after its mistake.
struct Wrong {
    mistake: &'static str,
    function: &'static str,
    code: Code,
}

/// One file of a lab's bank as the module `answer`. The file sees the names of the calling module.
macro_rules! answer {
    ($($path:literal),*) => {
        #[allow(unused, reason = "written as a student would")]
        mod answer {
            use super::*;
            include!(concat!($($path),*, ".rs"));
        }
    };
}
use answer;

/// The files of a lab's `wrong` folder, each with the function that it replaces.
macro_rules! wrong {
    ($module:ident; $($mistake:literal: $function:ident,)*) => {
        [$({
            crate::answer!("wrong/", $mistake);
            let code = solved_but(|code| code.$module.$function = answer::$function);
            crate::Wrong { mistake: $mistake, function: stringify!($function), code }
        }),*]
    };
}
use wrong;

/// The code in one file of a lab's `right` folder.
macro_rules! right {
    ($module:ident; $file:literal: $($function:ident),*) => {{
        crate::answer!("right/", $file);
        solved_but(|code| { $(code.$module.$function = answer::$function;)* })
    }};
}
use right;

/// Declares `lab()`, and `solved_but()`, which gives the lab's solution with one change.
macro_rules! lab {
    ($number:literal, $module:ident: $($function:ident),*) => {
        fn lab() -> &'static engine::lab::Lab {
            engine::lab::Lab::numbered($number).unwrap()
        }

        fn solved_but(change: impl FnOnce(&mut engine::lab::Code)) -> engine::lab::Code {
            let mut code = engine::lab::Code::default();
            $(code.$module.$function = solution::$function;)*
            change(&mut code);
            code
        }

        fn solved() -> engine::lab::Code {
            solved_but(|_| {})
        }
    };
}
use lab;

/// A change that makes a lab's solution wrong.
type Mistake = fn(&mut Code);

/// The first failure of `code` under the seed that students see.
fn first_failure(lab: &Lab, code: Code) -> Failure {
    lab.failures(code, 1).next().expect("a check fails").1
}

/// The seeds to try: the first `usual`, or as many as `SUREFOOT_SEEDS` says.
fn seeds(usual: u64) -> Range<u64> {
    0..env::var("SUREFOOT_SEEDS").map_or(usual, |count| count.parse().expect("SUREFOOT_SEEDS is a number"))
}

/// Each of `answers` passes every check on the first `count` seeds.
fn assert_pass(lab: &Lab, answers: &[Code], count: u64) {
    for seed in seeds(count) {
        for (answer, &code) in answers.iter().enumerate() {
            let failure = lab.failures(code, seed).next().map(|(check, failure)| (check.id, failure));
            assert_eq!(failure, None, "answer {answer}, seed {seed}");
        }
    }
}

/// Each of `answers` is right, and differs from the solution only in `function`. It passes on every seed.
fn assert_right(lab: &Lab, function: &str, answers: &[Code]) {
    for seed in seeds(SEEDS) {
        for (answer, &code) in answers.iter().enumerate() {
            for check in checks_of(lab, Some(function)) {
                assert_eq!(lab.first_failure(check, code, seed), None, "{function}, answer {answer}, seed {seed}");
            }
        }
    }
}

/// The checks of `function`. The check of all functions is slow, and is among them only under `SUREFOOT_SEEDS`.
fn checks_of(lab: &Lab, function: Option<&str>) -> impl Iterator<Item = &'static Check> {
    let is_thorough = env::var_os("SUREFOOT_SEEDS").is_some();
    lab.checks.iter().filter(move |check| check.function == function || (is_thorough && check.function.is_none()))
}

/// `bank` is the whole of the lab's `wrong` folder. Each answer is named on two seeds, and costs only its own checks.
fn assert_catches(lab: &Lab, bank: &[Wrong]) {
    for &Wrong { mistake, function, code } in bank {
        assert_names(lab, mistake, code);
        let failures: Vec<_> = lab.failures(code, 2).map(|(check, failure)| (check.function, failure)).collect();
        assert_eq!(failures.first().map(|(_, it)| it.mistake.as_str()), Some(mistake), "{failures:?}");
        assert!(failures.iter().all(|(failed, _)| failed.is_none_or(|it| it == function)), "{mistake}");
    }
    let folder = fs::read_dir(format!("src/bank/{}/wrong", lab.name())).unwrap();
    let files: BTreeSet<_> = folder.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(files, bank.iter().map(|wrong| format!("{}.rs", wrong.mistake)).collect());
    assert!(bank.len() >= 3);
}

/// The first failure of `code` is `mistake`, which has its three hints and a replay for the window.
///
/// `code` has one wrong function, and fails the same checks on every seed.
fn assert_names(lab: &Lab, mistake: &str, code: Code) {
    let (check, failure) = lab.failures(code, 1).next().unwrap_or_else(|| panic!("{mistake} passes"));
    assert_eq!(failure.mistake, mistake, "{failure}");
    assert_eq!(lab.hints_for(mistake).len(), 3, "{mistake}");
    assert!(lab.has_replay(check, code, 1, failure.variation), "{mistake} cannot be shown");
    if failure.text.contains("went well") {
        assert_eq!(failure.kind, FailureKind::DirectQuestion, "{failure}");
    }

    let failed = |seed| -> Vec<&str> {
        let checks = checks_of(lab, check.function);
        checks.filter(|check| lab.first_failure(check, code, seed).is_some()).map(|check| check.id).collect()
    };
    let on_kit_seed = failed(1);
    for seed in seeds(SEEDS).filter(|&seed| seed != 1) {
        assert_eq!(failed(seed), on_kit_seed, "the checks that {mistake} fails on seed {seed}, and on seed 1");
    }
}

/// The first failure of `code` has these words and is of this kind.
#[track_caller]
fn assert_kind(lab: &Lab, code: Code, words: &str, kind: FailureKind) {
    let failure = first_failure(lab, code);
    assert!(failure.text.contains(words) && failure.kind == kind, "{failure:?}");
}

#[test]
fn no_placeholder_is_a_right_answer() {
    for lab in LABS {
        for code in [Code::default(), lab.window_placeholders()] {
            let caught: Vec<_> = lab.failures(code, 1).filter_map(|(check, _)| check.function).collect();
            assert!(lab.functions().iter().all(|function| caught.contains(function)), "{}: {caught:?}", lab.title);
        }
    }
}
