//! The teaching kit, as far as it can be tested without building one.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use zip::ZipArchive;

use crate::support::Folder;

pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// Each lab's file in the crate's `src`, and in a kit.
pub const LABS: [(&str, &str); 8] = [
    ("controller/ray/walk.rs", "src/lab1/walk.rs"),
    ("controller/slide.rs", "src/lab2/slide.rs"),
    ("controller/carry.rs", "src/lab3/carry.rs"),
    ("sim/saddle.rs", "src/lab4/saddle.rs"),
    ("sim/seating.rs", "src/lab5/seating.rs"),
    ("sim/critters/rules.rs", "src/lab6/rules.rs"),
    ("controller/custom/controller.rs", "src/lab7/controller.rs"),
    ("net/rules/netcode.rs", "src/lab8/netcode.rs"),
];

/// A line of a solution that is shorter than this could be anybody's.
const TELLING_LENGTH: usize = 40;

/// The text of every file under `root`, by its path from there.
pub fn files_in(root: &Path) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(root).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            files.extend(files_in(&entry.path()).into_iter().map(|(path, text)| (format!("{name}/{path}"), text)));
        } else {
            files.insert(name, String::from_utf8_lossy(&fs::read(entry.path()).unwrap()).into_owned());
        }
    }
    files
}

fn files_in_zip(path: &Path) -> BTreeMap<String, String> {
    let mut archive = ZipArchive::new(File::open(path).unwrap()).unwrap();
    let indices = 0..archive.len();
    let read = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().into_owned(), String::from_utf8_lossy(&bytes).into_owned())
    };
    indices.map(read).collect()
}

/// The lines of each marked region of the crate, with the file that it is in.
fn solutions() -> Vec<(String, Vec<String>)> {
    let mut regions = Vec::new();
    for (path, text) in files_in(&Path::new(REPOSITORY).join("src")) {
        let mut lines = text.lines().map(str::trim);
        while !path.ends_with("tests.rs") && lines.any(|line| line == "// <solution>") {
            let region = lines.by_ref().take_while(|&line| line != "// </solution>");
            regions.push((path.clone(), region.map(String::from).collect()));
        }
    }
    regions
}

/// Each place in `files` that holds a whole solution, or a telling line of one.
fn leaks(files: &BTreeMap<String, String>) -> Vec<String> {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let files: Vec<_> = files.iter().map(|(path, text)| (path, squeezed(text))).collect();
    let mut leaks = Vec::new();
    for (source, lines) in solutions() {
        let telling = lines.iter().filter(|line| line.len() >= TELLING_LENGTH).cloned();
        for secret in telling.chain([lines.join(" ")]) {
            let needle = squeezed(&secret);
            let holders = files.iter().filter(|(_, text)| text.contains(&needle));
            leaks.extend(holders.map(|(path, _)| format!("{path} has, from {source}: {secret}")));
        }
    }
    leaks
}

#[test]
fn no_kit_or_grader_holds_a_solution_a_test_or_the_generator() {
    let folder = Folder::new();
    folder.run("lab new kit").success();
    folder.run("lab export gradescope grader.zip").success();
    for files in [files_in(&folder.path("kit")), files_in_zip(&folder.path("grader.zip"))] {
        assert_eq!(leaks(&files), [""; 0]);
        for (path, text) in &files {
            assert!(!["/bank/", "/make/", "/cli/", "tests"].iter().any(|part| path.contains(part)), "{path}");
            assert!(!["<solution>", "#[test]", "name = \"surefoot\""].iter().any(|it| text.contains(it)), "{path}");
        }
    }
}

#[test]
fn the_labs_up_to_any_one_can_be_filled_in_and_nothing_else_is() {
    let folder = Folder::new();
    for last in 1..=LABS.len() {
        folder.run(&format!("lab new kit{last} --solved-through {last}")).success();
        let files = files_in(&folder.path(&format!("kit{last}")));
        for (index, (_, file)) in LABS.iter().enumerate() {
            assert_eq!(files[*file].contains("todo!()"), index >= last, "{file}");
        }
        let solved: BTreeSet<_> =
            LABS[..last].iter().map(|(source, file)| format!("{file} has, from {source}")).collect();
        assert_eq!(
            leaks(&files).iter().map(|leak| leak.split(':').next().unwrap().to_owned()).collect::<BTreeSet<_>>(),
            solved
        );
    }
    folder.run("lab new other --solved-through 99").assert_refused(&["no lab 99"]);
}

#[test]
fn the_zip_for_students_is_the_kit_in_one_folder() {
    let folder = Folder::new();
    folder.run("lab new made/surefoot-labs").success();
    folder.run("lab export kit kit.zip").success();
    assert!(files_in_zip(&folder.path("kit.zip")) == files_in(&folder.path("made")));
}

#[test]
fn every_link_in_a_kits_pages_leads_to_a_file_of_the_kit() {
    let folder = Folder::new();
    folder.run("lab new kit").success();
    let mut links = 0;
    for (page, text) in files_in(&folder.path("kit")).iter().filter(|(path, _)| path.ends_with(".md")) {
        for link in text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            let target = folder.path("kit").join(page).with_file_name(link);
            assert!(link.is_empty() || target.is_file(), "{page}: {link}");
            links += 1;
        }
    }
    assert!(links > 0);
}

#[test]
fn nothing_is_ever_overwritten() {
    let folder = Folder::new();
    folder.write("README.md", "mine").write("taken.zip", "mine").write("marks.csv", "mine");
    folder.run("lab new .").assert_refused(&["README.md", "nothing was written"]);
    folder.run("lab export kit taken.zip").assert_refused(&["taken.zip", "left alone"]);
    folder.run("lab export gradescope taken.zip").assert_refused(&["taken.zip", "left alone"]);
    folder.run("lab grade . --csv marks.csv").assert_refused(&["marks.csv", "left alone"]);
    assert_eq!(files_in(&folder.path("")).into_values().collect::<Vec<_>>(), ["mine"; 3]);
}

#[test]
#[cfg(windows)]
fn a_table_that_a_spreadsheet_holds_open_is_refused_before_anything_is_built() {
    use std::os::windows::fs::OpenOptionsExt;

    /// As in Excel: others may read the file, and may not write it.
    const FILE_SHARE_READ: u32 = 1;
    let folder = Folder::new();
    let mut spreadsheet = File::options();
    spreadsheet.write(true).create_new(true).share_mode(FILE_SHARE_READ);
    let _open = spreadsheet.open(folder.path("marks.csv")).unwrap();
    folder.run("lab grade . --csv marks.csv").assert_refused(&["marks.csv", "Close it"]);
}

#[test]
fn bad_requests_are_refused_before_anything_is_built() {
    let folder = Folder::new();
    folder.run("lab check").assert_refused(&["not a kit", "surefoot lab new"]);
    folder.run("lab grade nobody").assert_refused(&["nobody", "a folder or a zip"]);
    folder.run("lab grade . --lab 99").assert_refused(&["no lab 99"]);
    folder.run("lab grade . --csv nowhere/marks.csv").assert_refused(&["marks.csv", "cannot write"]);
    folder.run("lab export gradescope grader.zip --lab 0").assert_refused(&["no lab 0"]);
}
