//! What holds for every lab of the course, in a real kit.

use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

use super::student::unwrapped;
use super::{Kit, OWN_CONTROLLER, file_of, solution_to};
use crate::lab::{LABS, REPOSITORY, files_in};

/// Each file of a lab's bank by its name, as the solution with that file's functions in place of its own.
fn bank(lab: usize, kind: &str) -> Vec<(String, String)> {
    let set_aside = |source: String, name: &str| {
        source.replace(&format!("pub fn {name}("), &format!("#[cfg(any())] pub fn {name}("))
    };
    let pasted = |text: &str| {
        let names = text.lines().filter_map(|line| line.strip_prefix("pub fn ")?.split('(').next());
        names.fold(solution_to(lab), set_aside) + text
    };
    let files = files_in(&Path::new(REPOSITORY).join(format!("labs/lab{lab}/bank/{kind}")));
    files.iter().map(|(name, text)| (name.replace(".rs", ""), pasted(text))).collect()
}

/// The line of `cargo lab list` for each lab, with single spaces.
fn listed(kit: &Kit) -> Vec<String> {
    let list = kit.cargo("lab list").success();
    let rows = list.lines().filter(|line| line.starts_with("  Lab "));
    rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
#[ignore = "builds a kit"]
fn every_lab_starts_with_all_to_do_and_no_warning() {
    let kit = Kit::new();
    for lab in 1..=LABS.len() {
        let outcome = kit.cargo(&format!("lab check {lab}"));
        let verdicts: Vec<_> = outcome.out.lines().filter(|line| line.starts_with("  ")).collect();
        assert!(verdicts.len() >= 4 && verdicts.iter().all(|line| line.starts_with("  to do  ")), "{outcome:?}");
        assert!(outcome.status == Some(1) && outcome.out.contains(file_of(lab)), "{outcome:?}");
        assert!(!outcome.err.contains("warning") && !outcome.err.contains("panicked"), "{outcome:?}");
    }
}

#[test]
#[ignore = "builds a kit"]
fn right_answers_pass_and_a_wrong_one_gets_its_own_hint_while_no_other_lab_compiles() {
    let kit = Kit::new();
    for lab in (1..=LABS.len()).filter(|&lab| lab != OWN_CONTROLLER) {
        (1..=LABS.len()).for_each(|other| _ = kit.0.write(file_of(other), "fn"));
        let (right, mut wrong) = (bank(lab, "right"), bank(lab, "wrong"));
        assert!(!right.is_empty() && wrong.len() >= 3);
        for (_, source) in right {
            kit.0.write(file_of(lab), &source.replace('\n', "\r\n"));
            assert!(kit.cargo(&format!("lab check {lab}")).success().contains("100 of 100 points"));
        }

        let hints =
            ["kit".to_owned(), format!("lab{lab}")].map(|it| kit.0.read(&format!("engine/labs/{it}/hints.toml")));
        let hints: toml::Table = hints.iter().flat_map(|text| text.parse::<toml::Table>().unwrap()).collect();
        // `labs/bank` names every mistake. One is enough to show that the name finds its way to the student.
        let (mistake, source) = wrong.swap_remove(0);
        kit.0.write(file_of(lab), &source);
        // Cargo by itself would take a file with an old date to be built already.
        let file = File::options().write(true).open(kit.0.path(file_of(lab))).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        let said = unwrapped(&kit.cargo(&format!("lab hint {lab}")));
        assert!(said.contains("Fails:") && said.contains(hints[&mistake][0].as_str().unwrap()), "{mistake}: {said}");
    }
}

#[test]
#[ignore = "builds a kit"]
fn commands_go_to_the_first_lab_that_is_not_finished() {
    let kit = Kit::solved_through(2);
    assert!(kit.cargo("lab check").out.contains("Lab 3: Platforms"));

    // Finishing a lab is shown, and only the next command moves on.
    kit.0.write(file_of(3), &solution_to(3));
    assert!(kit.cargo("lab check").success().contains("Lab 3 is done"));
    assert!(kit.cargo("lab check").out.contains("Lab 4: Mounts"));

    kit.0.write(file_of(1), &bank(1, "wrong").into_iter().find(|(name, _)| name == "step-one-way").unwrap().1);
    kit.0.write(file_of(5), "fn");
    fs::remove_file(kit.0.path(file_of(6))).unwrap();
    let states = [
        "started 85 of",
        "done 100 of",
        "done 100 of",
        "to do 0 of",
        "does not compile 0 of",
        "is missing 0 of",
        "to do 0 of",
        "to do 0 of",
    ];
    let rows = listed(&kit);
    assert!(rows.len() == states.len() && rows.iter().zip(states).all(|(row, state)| row.contains(state)), "{rows:?}");
    assert!(kit.cargo("lab check").out.contains("Lab 1: Walk"));
}

#[test]
#[ignore = "builds a kit"]
fn a_kit_that_is_solved_to_the_end_passes_with_no_warning() {
    let kit = Kit::solved_through(LABS.len());
    let build = kit.cargo("build --locked --no-default-features");
    assert!(build.status == Some(0) && !build.err.contains("warning"), "{build:?}");
    let rows = listed(&kit);
    assert!(rows.len() == LABS.len() && rows.iter().all(|row| row.contains("done 100 of 100")), "{rows:?}");
}

#[test]
#[ignore = "builds a kit"]
fn a_controller_of_ones_own_gets_part_marks_and_with_full_marks_the_stations_beyond() {
    let kit = Kit::new();
    let own = fs::read_to_string(Path::new(REPOSITORY).join("labs/lab7/bank/right/push-out.rs")).unwrap();
    kit.0.write(file_of(OWN_CONTROLLER), &own.replace("settings.coyote_time", "0.0"));
    let said = unwrapped(&kit.cargo("lab check 7"));
    assert!(
        said.contains("97 of 100 points") && said.contains("Fails: A jump just after") && !said.contains("Beyond"),
        "{said}"
    );
    assert!(kit.cargo("lab hint 7").success().contains("Jump is pressed 0.1 s after"));
    assert!(kit.cargo("lab hint 7 --check corners").success().contains("`corners` passes"));
    kit.cargo("lab hint 7 --check corner").assert_refused(&["no check `corner`", "corners, in-wall"]);

    kit.0.write(file_of(OWN_CONTROLLER), &own);
    let said = unwrapped(&kit.cargo("lab check 7"));
    assert!(said.contains("100 of 100 points") && said.contains("of 24 pass, for the leaderboard"), "{said}");
    assert!(kit.cargo("lab hint 7 --check cliff").success().contains("you were still grounded"));
}
