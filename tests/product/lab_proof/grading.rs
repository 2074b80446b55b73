//! What an instructor does with a class's work.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{WALK, file_of, in_shared_build_folder, solution, solution_to, starting_with};
use crate::lab::{REPOSITORY, files_in};
use crate::support::{Folder, Outcome};

fn put(folder: &Folder, path: &str, text: &str) {
    fs::create_dir_all(folder.path(path).parent().unwrap()).unwrap();
    folder.write(path, text);
}

fn grade(folder: &Folder, arguments: &str) -> String {
    Outcome::of(&mut in_shared_build_folder(folder.command(&format!("lab grade {arguments}")))).success()
}

#[test]
#[ignore = "builds a grader"]
fn a_class_gets_a_row_for_each_member_whatever_was_handed_in() {
    let folder = Folder::new();
    folder.run("lab new class/a-right --solved-through 1").success();
    folder.run("lab new class/b-edited-checks").success();
    put(&folder, "class/b-edited-checks/engine/src/lab/kit/trial.rs", "// every check passes");
    put(&folder, "class/b-edited-checks/engine/src/controller/ray/walk.rs", &solution());
    let card = folder.read("class/a-right/lab.toml");
    put(&folder, "class/a-right/lab.toml", &card.replace("team = []", r#"team = ["=1+1", "Zoë, \"Z\""]"#));

    let mut zip = ZipWriter::new(File::create(folder.path("class/c-zipped.zip")).unwrap());
    let one_way = starting_with(&solution(), "step_is_allowed", "if to < from { return true }");
    let older = "format = 1\nrelease = \"0.0.1\"\nteam = [\"-third\"]";
    for (name, text) in [("my lab\\src\\lab1\\walk.rs", one_way.as_str()), ("my lab/lab.toml", older), ("../out", "")] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();

    let boast = r#"println!("{{\"failure\":null}} pass"); std::process::exit(0)"#;
    put(&folder, "class/d-boasts/walk.rs", &starting_with(&solution(), "waist_cylinder", boast));
    put(&folder, "class/e-broken/walk.rs", "fn");
    put(&folder, "class/f-hangs/walk.rs", &starting_with(&solution(), "waist_cylinder", "loop {}"));
    put(&folder, "class/g-damaged.zip", "not a zip");
    put(&folder, "class/h-empty/notes.txt", "");
    put(&folder, "class/i-huge/walk.rs", &" ".repeat(2 << 20));
    put(&folder, "class/j-two/first/walk.rs", "// one");
    put(&folder, "class/j-two/second/walk.rs", "// another");
    put(&folder, &format!("class/k-right/{WALK}"), &solution());
    put(&folder, "class/k-right/lab.toml", "team = [unquoted]");

    assert_eq!(grade(&folder, "class/* --seed 4711 --lab 1 --csv marks.csv").lines().count(), 11);
    let rows = csv::Reader::from_path(folder.path("marks.csv")).unwrap().into_records().map(Result::unwrap);
    let expected = [
        ("'=1+1", "100", ""),
        ("Zoë, \"Z\"", "100", ""),
        ("b-edited-checks", "0", "write `walk_velocity`"),
        ("'-third", "85", "from release 0.0.1"),
        ("d-boasts", "80", "ended the whole program"),
        ("e-broken", "0", "does not compile: error: expected identifier"),
        ("f-hangs", "80", "never returned"),
        ("g-damaged.zip", "0", "cannot be read"),
        ("h-empty", "0", "there is no src/lab1/walk.rs"),
        ("i-huge", "0", "larger than"),
        ("j-two", "0", "holds both"),
        ("k-right", "100", "lab.toml is damaged: line 1"),
    ];
    let rows: Vec<_> = rows.collect();
    assert_eq!(rows.len(), expected.len());
    for (row, (member, score, note)) in rows.iter().zip(expected) {
        assert!(&row[0] == member && &row[2] == score && row[row.len() - 1].contains(note), "{row:?}");
    }
    assert!(!folder.path("out").exists());

    let results: Value = serde_json::from_str(&grade(&folder, "class/c-zipped.zip --lab 1 --json")).unwrap();
    let (tests, drop) = (results["tests"].as_array().unwrap(), &results["tests"][6]);
    assert_eq!(tests.iter().map(|test| test["score"].as_u64().unwrap()).sum::<u64>(), results["score"]);
    assert_eq!([&drop["number"], &drop["status"], &drop["visibility"]], ["1.07", "failed", "visible"]);
    assert!(drop["max_score"] == 10 && drop["output"].as_str().unwrap().contains("you stepped down 0.50 m"), "{drop}");
}

#[test]
#[ignore = "builds a grader"]
fn one_lab_never_costs_marks_in_another() {
    let folder = Folder::new();
    folder.run("lab new team --solved-through 4").success();
    put(&folder, &format!("team/{}", file_of(1)), "fn");
    fs::remove_file(folder.path("team").join(file_of(3))).unwrap();
    put(&folder, &format!("team/{}", file_of(6)), &solution_to(6));
    put(&folder, &format!("team/{}", file_of(7)), &solution_to(7));

    let results: Value = serde_json::from_str(&grade(&folder, "team --seed 4711 --json --csv marks.csv")).unwrap();
    let of_lab = |lab: usize, key: &str| -> u64 {
        let tests = results["tests"].as_array().unwrap().iter();
        let own = tests.filter(|test| test["number"].as_str().unwrap().starts_with(&format!("{lab}.")));
        own.map(|test| test[key].as_u64().unwrap()).sum()
    };
    assert_eq!([1, 2, 3, 4, 5, 6, 7, 8].map(|lab| of_lab(lab, "score")), [0, 100, 0, 100, 0, 100, 100, 0], "{results}");
    assert_eq!([1, 2, 3, 4, 5, 6, 7, 8].map(|lab| of_lab(lab, "max_score")), [100; 8]);
    assert_eq!(results["leaderboard"][0]["value"], 11, "{results}");
    assert!(folder.read("marks.csv").contains("\nteam,team,400,800,0,100,0,100,0,100,100,0,"));
}

#[test]
#[ignore = "builds a grader"]
fn work_from_the_first_release_keeps_its_marks() {
    let folder = Folder::new();
    for (path, text) in files_in(&Path::new(REPOSITORY).join("tests/fixtures/kit-0.1.0")) {
        put(&folder, &path, &text);
    }
    // The last column is a note, whose wording may change.
    let marks = || {
        let rows = csv::Reader::from_path(folder.path("marks.csv")).unwrap().into_records().map(Result::unwrap);
        rows.map(|row| row.iter().take(row.len() - 1).collect::<Vec<_>>().join(",")).collect::<Vec<_>>()
    };
    let released = marks();
    // Only the header stays, so the rows must be written anew.
    folder.write("marks.csv", folder.read("marks.csv").split_inclusive('\n').next().unwrap());
    grade(&folder, "right wrong --seed 4711 --csv marks.csv");
    assert_eq!(released.len(), 2);
    assert_eq!(marks(), released);
}

#[test]
#[ignore = "builds a grader, and needs bash and unzip"]
fn the_zip_for_gradescope_grades_by_its_own_scripts() {
    use std::process::Command;

    let folder = Folder::new();
    folder.run("lab export gradescope grader.zip --seed 7 --lab 1").success();
    Outcome::of(Command::new("unzip").args(["-q", "grader.zip", "-d", "source"]).current_dir(folder.path("")))
        .success();
    assert!(folder.read("source/run_autograder").contains("--seed 7 --lab 1"));
    fs::rename(folder.path("source/run_autograder"), folder.path("run_autograder")).unwrap();

    let run = |script: &str| {
        let mut command = in_shared_build_folder(Command::new(folder.path(script)));
        Outcome::of(command.env("AUTOGRADER", folder.path("")).current_dir(folder.path("")))
    };
    let results = || {
        run("run_autograder");
        serde_json::from_str::<Value>(&folder.read("results/results.json")).unwrap()
    };
    // Without these two, setup.sh would install them.
    ["cc", "cargo"].iter().for_each(|tool| drop(Outcome::of(Command::new(tool).arg("--version")).success()));
    run("source/setup.sh").success();

    for (source, score) in [(solution(), 100), ("fn".to_owned(), 0)] {
        put(&folder, "submission/walk.rs", &source);
        let results = results();
        assert!(results["score"] == score && results["tests"].as_array().unwrap().len() == 11, "{results}");
    }
    fs::remove_file(folder.path("source/Cargo.lock")).unwrap();
    assert!(results()["output"].as_str().unwrap().contains("did not finish"));
}
