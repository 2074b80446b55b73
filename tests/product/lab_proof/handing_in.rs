//! From a student's kit, through a platform's download, to the table of marks.

use std::fs::{self, File};
use std::io::Write;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::student::unwrapped;
use super::{Kit, WALK, in_shared_build_folder, solution, starting_with};
use crate::support::{Folder, Outcome};

#[test]
#[ignore = "builds a kit and a grader"]
fn what_submit_writes_gets_the_same_marks_in_a_download_from_canvas() {
    let kit = Kit::solved_through(1);
    let through_surefoot = |arguments| Outcome::of(&mut in_shared_build_folder(kit.0.command(arguments)));
    assert!(through_surefoot("lab reset 1").success().contains("kept as src/lab1/walk.rs.old-1"));
    assert!(kit.0.read(WALK).contains("todo!()") && !kit.0.read(&format!("{WALK}.old-1")).contains("todo!()"));

    // Work that is half done is no failure, and wrong work is one.
    kit.save(&starting_with(&solution(), "waist_cylinder", "todo!()"));
    assert!(kit.cargo("lab summary").success().contains("| Lab 1: Walk | started | 80 of 100 |"));
    kit.save(&starting_with(&solution(), "step_is_allowed", "if to < from { return true }"));
    let summary = kit.cargo("lab summary");
    assert!(summary.status == Some(1) && summary.out.contains("you stepped down"), "{summary:?}");

    let said = unwrapped(&kit.cargo("lab submit"));
    for words in ["85 of 100 points", "The team is empty", "not answered in answers/lab1.md.", "submission.zip"] {
        assert!(said.contains(words), "{words}: {said}");
    }
    kit.0.write("lab.toml", &kit.0.read("lab.toml").replace("team = []", r#"team = ["Zoë Yew"]"#));
    kit.0.write("answers/lab1.md", &(kit.0.read("answers/lab1.md") + "It needs the normal."));
    let said = through_surefoot("lab submit 1").success();
    assert!(said.contains("submission-2.zip") && !said.contains("Warning"), "{said}");
    kit.cargo("lab submit --out submission.zip").assert_refused(&["submission.zip", "left alone"]);

    let windows_1252 = [b"// caf\xe9\n", solution().as_bytes()].concat();
    fs::write(kit.0.path(WALK), &windows_1252).unwrap();
    let check = kit.cargo("lab check 1");
    assert!(check.status == Some(1) && check.err.contains("walk.rs:1: this line is not in UTF-8"), "{check:?}");

    let class = Folder::new();
    let mut download = ZipWriter::new(File::create(class.path("submissions.zip")).unwrap());
    let submitted = fs::read(kit.0.path("submission-2.zip")).unwrap();
    for (name, bytes) in [("ashann_11_7_walk-1.rs", windows_1252), ("yewzoë_12_8_submission-2.zip", submitted)] {
        download.start_file(name, SimpleFileOptions::default()).unwrap();
        download.write_all(&bytes).unwrap();
    }
    download.finish().unwrap();
    class.write("class.csv", "Student,ID\n\"Ash, Ann\",11\n\"Yew, Zoë\",12\n\"Fir, Ed\",13\n");
    let grade = "lab grade submissions.zip --lab 1 --csv marks.csv --roster class.csv --answers answers.txt --json";
    let graded = Outcome::of(&mut in_shared_build_folder(class.command(grade)));
    assert!(graded.err.contains("Fir, Ed: no submission") && graded.out.contains("It needs the normal."), "{graded:?}");
    let marks = class.read("marks.csv");
    assert!(marks.contains("\nashann,ashann_11,100,100,") && marks.contains("\nZoë Yew,yewzoë_12,85,100,"), "{marks}");
    assert!(class.read("answers.txt").contains("(Zoë Yew)\n\n    It needs the normal."));
}
