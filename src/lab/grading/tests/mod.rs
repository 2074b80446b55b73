//! Finding submissions and keeping tables, with no kit built.

mod finding;
mod tables;

use std::fs;

use super::*;

#[test]
fn a_star_that_the_shell_left_stands_for_the_names_that_fit_and_are_not_hidden() {
    let folder = tempfile::tempdir().unwrap();
    for name in [".DS_Store", "ann.zip", "bob.ZIP", "team-1"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let names = |pattern| {
        let paths = expand(&folder.path().join(pattern)).ok()?;
        Some(Vec::from_iter(paths.iter().map(|path| path.file_name().unwrap().to_str().unwrap())).join(" "))
    };
    assert_eq!(names("*").unwrap(), "ann.zip bob.ZIP team-1");
    assert_eq!(names("*.zip").unwrap(), "ann.zip bob.ZIP");
    assert_eq!(names("team-*").unwrap(), "team-1");
    assert_eq!([names("*.tar"), names("eve.zip")], [None, None]);
}

#[test]
fn labs_are_chosen_by_numbers_lists_and_ranges() {
    let chosen = |flags: &str| {
        let arguments = Arguments::try_parse_from(format!("grade x {flags}").split_whitespace()).ok()?;
        Some(Vec::from_iter(arguments.labs.chosen().ok()?.iter().map(|lab| lab.number)))
    };
    assert_eq!(chosen("--lab 2").unwrap(), [2]);
    assert_eq!(chosen("--lab 6 --lab 1-3,2").unwrap(), [1, 2, 3, 6]);
    assert_eq!(["--lab 3-1", "--lab 1-99", "--lab one"].map(chosen), [None, None, None]);
}
