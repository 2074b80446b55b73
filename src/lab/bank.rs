//! What the tests of every lab prove of its checks, with its bank of right and wrong solutions.

use std::collections::BTreeSet;
use std::{env, fs};

use super::report::{Failure, TO_DO};
use super::{Check, Code, LABS, Lab, hints};

/// A wrong solution, which is named after its mistake.
pub struct Wrong {
    pub mistake: &'static str,
    pub function: &'static str,
    pub code: Code,
}

/// The files of a lab's `bank/wrong`, each with the function that it replaces. They see the names of the calling module.
macro_rules! wrong {
    ($folder:literal, $module:ident; $($mistake:literal: $function:ident,)*) => {
        [$({
            #[allow(unused, clippy::all, reason = "written as a student would")]
            mod wrong {
                use super::*;
                include!(concat!(env!("CARGO_MANIFEST_DIR"), "/labs/", $folder, "/bank/wrong/", $mistake, ".rs"));
            }
            let code = crate::lab::bank::solved_but(|code| code.$module.$function = wrong::$function);
            crate::lab::bank::Wrong { mistake: $mistake, function: stringify!($function), code }
        }),*]
    };
}
pub(super) use wrong;

/// The code in one file of a lab's `bank/right`.
macro_rules! right {
    ($folder:literal, $module:ident; $file:literal: $($function:ident),*) => {{
        #[allow(unused, clippy::all, reason = "written as a student would")]
        mod right {
            use super::*;
            include!(concat!(env!("CARGO_MANIFEST_DIR"), "/labs/", $folder, "/bank/right/", $file, ".rs"));
        }
        crate::lab::bank::solved_but(|code| { $(code.$module.$function = right::$function;)* })
    }};
}
pub(super) use right;

pub fn solved_but(change: impl FnOnce(&mut Code)) -> Code {
    let mut code = Code::SOLVED;
    change(&mut code);
    code
}

impl Lab {
    pub fn failures(&self, code: Code, seed: u64) -> impl Iterator<Item = (&'static Check, Failure)> {
        self.checks.iter().filter_map(move |check| Some((check, self.first_failure(check, code, seed)?)))
    }

    /// Each of `answers`, and the solution, passes every check on the first `seeds`, or as many as `SUREFOOT_SEEDS` says.
    pub fn assert_passed_by(&self, answers: &[Code], seeds: u64) {
        for seed in
            0..env::var("SUREFOOT_SEEDS").map_or(seeds, |count| count.parse().expect("SUREFOOT_SEEDS is a number"))
        {
            for (answer, &code) in [Code::SOLVED].iter().chain(answers).enumerate() {
                let failure = self.failures(code, seed).next().map(|(check, failure)| (check.id, failure));
                assert_eq!(failure, None, "answer {answer}, seed {seed}");
            }
        }
    }

    /// `bank` is the whole of the lab's folder. Each in it is named, can be shown, and costs only its own checks.
    pub fn assert_catches(&self, bank: &[Wrong]) {
        for &Wrong { mistake, function, code } in bank {
            self.assert_names(mistake, code);
            let failures: Vec<_> = self.failures(code, 2).collect();
            assert_eq!(failures.first().map(|(_, it)| it.mistake.as_str()), Some(mistake), "{failures:?}");
            assert!(failures.iter().all(|(check, _)| check.function.is_none_or(|it| it == function)), "{mistake}");
        }
        let folder = fs::read_dir(format!("{}/labs/{}/bank/wrong", env!("CARGO_MANIFEST_DIR"), self.name())).unwrap();
        let files: BTreeSet<_> = folder.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        assert_eq!(files, bank.iter().map(|wrong| format!("{}.rs", wrong.mistake)).collect());
        assert!(bank.len() >= 3);
    }

    /// The first failure of `code` is `mistake`, which has its three hints and a film for the window.
    pub fn assert_names(&self, mistake: &str, code: Code) {
        let (check, failure) = self.failures(code, 1).next().unwrap_or_else(|| panic!("{mistake} passes"));
        assert_eq!(failure.mistake, mistake, "{}", failure.text);
        assert_eq!(self.hints_for(mistake).len(), 3, "{mistake}");
        assert!(self.try_variation(check, code, 1, failure.variation).0.is_some(), "{mistake} cannot be shown");
    }
}

impl std::fmt::Debug for Check {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.id)
    }
}

#[test]
fn every_lab_is_worth_100_points_and_has_three_hints_for_everything() {
    for lab in LABS {
        assert!(lab.points() == 100 && (3..=5).contains(&lab.functions().len()), "{}", lab.title);
        assert!(hints::parse(lab.hints).values().all(|hints| hints.len() == 3), "{}", lab.title);
        for function in lab.functions() {
            assert!(!lab.hints_for(&format!("{TO_DO}{function}")).is_empty(), "{function}");
        }
    }
}

#[test]
fn no_makeshift_is_a_right_answer() {
    for lab in LABS {
        let mut unwritten = Code::MAKESHIFT;
        (lab.unwritten)(&mut unwritten);
        for code in [Code::MAKESHIFT, unwritten] {
            let caught: Vec<_> = lab.failures(code, 1).filter_map(|(check, _)| check.function).collect();
            assert!(lab.functions().iter().all(|function| caught.contains(function)), "{}: {caught:?}", lab.title);
        }
    }
}
