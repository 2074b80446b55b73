use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::lab::grading::scan::{Amount, LIMITS, Limits};
use crate::lab::grading::{Reader, Stubs, Submission, answer_page};
use crate::lab::{LABS, Lab};

type Files<'a> = &'a [(&'a str, &'a [u8])];

const STUB: &[u8] = b"/// Any words { at all }, and fn too.\npub fn walk() -> f32 {\r\n    todo!()\r\n}\n";
const ANN: &[u8] = b"team = ['Ann Ash']";
const BOB: &[u8] = b"team = ['Bob Birch']";
const BOTH: &[u8] = b"team = ['Ann Ash', 'Bob Birch']";

fn zip(files: Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn kit(config: &[u8], work: &str) -> Vec<u8> {
    zip(&[("kit/lab.toml", config), ("kit/src/lab1/walk.rs", work.as_bytes()), ("kit/engine/walk.rs", b"engine")])
}

fn folder(files: Files) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = root.path().join("in").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    root
}

fn reader(limits: Limits) -> Reader {
    Reader { release: "0.1.0".to_owned(), stubs: Stubs::default(), limits }
}

/// The name, the members and the file of lab 1, or why there is none.
fn line(submission: &Submission) -> String {
    let work = submission.source(&LABS[0]).map_or_else(|reason| reason, String::from);
    format!("{}: {}: {work}", submission.name, submission.members().join(" & "))
}

/// What is found in `files`, which must be the same in a folder and in a zip.
fn read(files: Files) -> Vec<Submission> {
    let root = folder(files);
    fs::write(root.path().join("in.zip"), zip(files)).unwrap();
    let [in_folder, in_zip] = ["in", "in.zip"].map(|name| reader(LIMITS).class(&[root.path().join(name)]));
    let lines = |all: &[Submission]| all.iter().map(|it| line(it).replace("in.zip", "in")).collect::<Vec<_>>();
    assert_eq!(lines(&in_folder), lines(&in_zip));
    in_folder
}

fn found(files: Files) -> Vec<String> {
    read(files).iter().map(line).collect()
}

/// What is found when each thing in the folder is named, as by `in/*`.
fn found_by_star(files: Files) -> Vec<String> {
    let root = folder(files);
    let mut paths: Vec<PathBuf> = fs::read_dir(root.path().join("in")).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    reader(LIMITS).class(&paths).iter().map(line).collect()
}

#[test]
fn a_download_from_canvas_is_grouped_by_student() {
    let files: Files = &[
        ("ashann_11_900_lab-1.toml", ANN),
        ("ashann_11_901_walk-1.rs", b"first"),
        ("ashann_11_902_walk-2.rs", b"second"),
        ("birchbob_LATE_12_903_my_kit-3.zip", &kit(BOB, "zipped")),
        ("cedar_cy_13_904_Walk.RS", b"alone"),
        ("elm_14_905_report.pdf", b""),
        ("fir_15_text.html", b""),
        ("LATE_anon_a1B2c_906_walk.rs", b"anonymous"),
    ];
    let expected = [
        "anon_a1B2c: anon_a1B2c: anonymous",
        "ashann_11: Ann Ash: second",
        "birchbob_12: Bob Birch: zipped",
        "cedar_cy_13: cedar_cy: alone",
        "elm_14: elm: there is no src/lab1/walk.rs in it",
        "fir_15: fir: there is no src/lab1/walk.rs in it",
    ];
    assert_eq!(found(files), expected);
    assert_eq!(found_by_star(files), expected);
    assert_eq!(found(&[("downloads/submissions.zip", &zip(files))]), expected);
    let class = read(files);
    assert_eq!(class[1].notes, ["ashann_11_902_walk-2.rs was taken, and not ashann_11_901_walk-1.rs"]);
    assert_eq!(class[2].notes, ["Canvas marks it as late"]);
}

#[test]
fn a_download_from_moodle_is_grouped_with_and_without_folders() {
    let files: Files = &[
        ("Ann Ash_11_assignsubmission_file_/Walk (1).rs", b"later"),
        ("Ann Ash_11_assignsubmission_file_/walk.rs", b"earlier"),
        ("Ann Ash_11_assignsubmission_onlinetext_/onlinetext.html", b""),
        ("Bob Birch_12_assignsubmission_file/submission-2.zip", &kit(BOB, "later")),
        ("Bob Birch_12_assignsubmission_file/submission.zip", &kit(BOB, "earlier")),
        ("Team 3_7_assignsubmission_file_lab.toml", b"team = ['Cy', 'Di']"),
        ("Team 3_7_assignsubmission_file_walk.rs", b"flat"),
        ("Zoë_13_assignsubmission_file_/__MACOSX/walk.rs", b"litter"),
        ("Zoë_13_assignsubmission_file_/kit.rar", b""),
    ];
    let expected = [
        "Ann Ash_11: Ann Ash: later",
        "Bob Birch_12: Bob Birch: later",
        "Team 3_7: Cy & Di: flat",
        "Zoë_13: Zoë: Zoë_13_assignsubmission_file_/kit.rar cannot be read: it is not a zip. Unpack it first",
    ];
    assert_eq!(found(files), expected);
    assert_eq!(found_by_star(files), expected);
}

#[test]
fn the_same_work_from_each_member_is_one_submission_with_all_their_numbers() {
    let names = ["G1-Ann Ash_11", "G1-Bob Birch_12", "G2-Cy_13"].map(|it| format!("{it}_assignsubmission_file_/k.zip"));
    let work = kit(BOTH, "ours");
    let class = read(&names.each_ref().map(|name| (name.as_str(), &work[..])));
    assert_eq!(Vec::from_iter(class.iter().map(|it| &it.name)), ["G1-Ann Ash_11", "G2-Cy_13"]);
    assert_eq!(["Ann Ash", "Bob Birch"].map(|member| class[0].student_id(member)), [Some("11"), Some("12")]);
    assert_eq!(class[1].student_id("Ann Ash"), None);
}

#[test]
fn one_teams_work_is_found_however_it_is_packed() {
    let no_team = kit(b"team = []", "work");
    let deep = zip(&[("b.zip", &zip(&[("c.ZIP", &kit(ANN, "work"))]))]);
    for files in [
        &[("lab.toml", ANN), ("kit.zip", &no_team)][..],
        &[("a.zip", &deep[..])],
        &[("lab (1).toml", ANN), ("Walk - Copy (2).rs.txt", b"work")],
        &[("lab.toml", ANN), ("src/lab1/walk.rs", b"work"), ("a/lab.toml", b"team = []"), ("a/src/lab1/walk.rs", STUB)],
        &[("lab.toml", b"team = []"), ("src/lab1/walk.rs", STUB), ("a/lab.toml", ANN), ("a/src/lab1/walk.rs", b"work")],
        &[("lab.toml", ANN), ("src/lab1/walk.rs", STUB), ("walk.rs", b"work")],
        &[("lab.toml", ANN), ("src/lab1/walk.rs", b"work"), ("submission.zip", &kit(ANN, "older"))],
        &[("lab.toml", ANN), ("src/lab1/walk.rs", b"work"), ("src/lab1/walk (1).rs", b"x"), ("old/walk.rs", b"x")],
        &[("lab.toml", ANN), ("walk.rs", b"work"), ("walk copy.rs", b"x"), ("img_2026_10_a.png", b""), ("x.zip", b"")],
        &[("lab.toml", ANN), ("lab1/walk.rs", b"work"), ("lab2/slide.rs", b"x"), ("lab3/carry.rs", b"x")],
    ] {
        assert_eq!(found(files), ["in: Ann Ash: work"], "{:?}", Vec::from_iter(files.iter().map(|(name, _)| name)));
    }
    assert_eq!(found_by_star(&[("lab.toml", ANN), ("walk.rs", b"work")]), ["in: Ann Ash: work"]);
}

#[test]
fn the_file_that_reset_keeps_is_never_taken_for_the_work() {
    let class = read(&[("src/lab1/walk.rs", STUB), ("src/lab1/walk.rs.old-1", b"old")]);
    assert!(class[0].source(&LABS[0]).unwrap().contains("todo!()"));
}

#[test]
fn two_edited_files_with_nothing_to_order_them_are_refused() {
    for files in [
        &[("a/walk.rs", &b"one"[..]), ("b/walk.rs", b"two")][..],
        &[("team-1.zip", &kit(b"", "one")), ("team-2.zip", &kit(b"", "two"))],
        &[("a.zip", &kit(ANN, "one")), ("b.zip", &kit(BOTH, "two")), ("c.zip", &kit(ANN, "three"))],
    ] {
        let found = found(files);
        assert!(found.len() == 1 && found[0].contains("it holds both"), "{found:?}");
    }
    assert_eq!(found(&[("a/walk.rs", b"same\n"), ("b/walk.rs", b"same\r\n")]), ["in: in: same\n"]);
}

#[test]
fn many_teams_kits_in_one_folder_or_zip_are_a_class() {
    let (ann, bob) = (kit(ANN, "one"), kit(BOB, "two"));
    let class = found(&[("class/a.zip", &ann), ("class/b/kit.zip", &bob), ("class/c/x.pdf", b""), ("notes.txt", b"")]);
    assert_eq!(class, ["a.zip: Ann Ash: one", "b: Bob Birch: two", "c: c: there is no src/lab1/walk.rs in it"]);
    assert_eq!(
        found(&[("a/walk.rs", b"x"), ("b/walk.rs", b"x"), ("c/walk.rs", b"y")]),
        ["a: a: x", "b: b: x", "c: c: y"]
    );

    let [cy, di] = ["Cy", "Di"].map(|name| kit(format!("team = ['{name}']").as_bytes(), "x"));
    let sections = found(&[("am/1.zip", &ann), ("am/2.zip", &bob), ("pm/1.zip", &cy), ("pm/3.zip", &di)]);
    assert_eq!(sections, ["am/1.zip: Ann Ash: one", "2.zip: Bob Birch: two", "pm/1.zip: Cy: x", "3.zip: Di: x"]);

    let like_canvas = found_by_star(&[("lab_1_1001_ann.zip", &ann), ("lab_1_1002_bob.zip", &bob)]);
    assert_eq!(like_canvas, ["lab_1_1001_ann.zip: Ann Ash: one", "lab_1_1002_bob.zip: Bob Birch: two"]);
}

#[test]
fn code_is_read_however_an_editor_saves_it() {
    let utf8 = "\u{feff}// café";
    let utf16: Vec<u8> = utf8.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf8.as_bytes(), &utf16, b"// caf\xe9"] {
        assert_eq!(found(&[("walk.rs", bytes)]), ["in: in: // café"]);
    }
}

#[test]
fn a_zip_that_is_too_large_too_deep_or_damaged_costs_only_its_own_row() {
    let limits = Limits { zip: Amount { entries: 20, zip_bytes: 1 << 20, text_bytes: 1 << 20 }, ..LIMITS };
    let names: Vec<String> = (0..21).map(|number| number.to_string()).collect();
    let many = zip(&names.iter().map(|name| (name.as_str(), &b""[..])).collect::<Vec<_>>());
    let deep = (0..5).fold(kit(ANN, "deep"), |inner, _| zip(&[("z.zip", &inner)]));
    let class = zip(&[
        ("a_1_1_k.zip", &zip(&[("bomb.zip", &vec![0; 2 << 20])])),
        ("b_2_2_k.zip", &many),
        ("c_3_3_k.zip", &deep),
        ("d_4_4_k.zip", b"not a zip"),
        ("e_5_5_walk.rs", &vec![b' '; 2 << 20]),
        ("f_6_6_k.zip", &kit(BOB, "fine")),
    ]);
    let root = folder(&[("submissions.zip", &class)]);
    let path = [root.path().join("in/submissions.zip")];
    let lines: Vec<String> = reader(limits).class(&path).iter().map(line).collect();
    let reasons = ["more than 1 MiB", "more than 20 files", "5 deep", "cannot be read", "larger than 1 MiB", "fine"];
    assert!(lines.len() == 6 && lines.iter().zip(reasons).all(|(line, it)| line.contains(it)), "{lines:#?}");

    let lines: Vec<String> = reader(Limits { whole: limits.zip, ..LIMITS }).class(&path).iter().map(line).collect();
    assert_eq!(lines, ["submissions.zip: submissions.zip: it cannot be read: it unpacks to more than 1 MiB"]);
}

#[test]
fn a_kit_of_six_labs_is_graded_on_six() {
    let labs = |files: Files| {
        let submission = read(files).remove(0);
        assert_eq!(submission.notes, [""; 0]);
        submission.labs_in_kit
    };
    let (old, last) = (&b"format = 1\nrelease = '0.1.0'"[..], LABS.last().map(Lab::file).unwrap());
    assert_eq!(labs(&[("lab.toml", old), ("walk.rs", b"x")]), 6);
    assert_eq!(labs(&[("walk.rs", b"x")]), 6);
    assert_eq!(labs(&[("lab.toml", b"format = 2"), ("walk.rs", b"x")]), LABS.len());
    assert_eq!(labs(&[(&last, b"x")]), LABS.len());
    assert_eq!(labs(&[("lab.toml", old), (&last, b"x")]), LABS.len());
}

#[test]
#[cfg(feature = "cli")]
fn every_stub_of_a_new_kit_is_untouched_until_its_code_changes() {
    let root = tempfile::tempdir().unwrap();
    crate::lab::kit::make::new_kit(root.path(), 1).unwrap();
    let stubs = Stubs::of(&crate::lab::kit::Kit::at(root.path()));
    for lab in LABS {
        let source = fs::read_to_string(root.path().join(lab.file())).unwrap();
        assert_eq!(stubs.is_untouched(lab, &source.replace("/// ", "/// Other ")), lab.number > 1);
        assert!(!stubs.is_untouched(lab, &source.replacen("  todo!()", "  loop {}", 1)));
    }
}

#[test]
fn the_page_of_answers_grows_and_keeps_what_the_instructor_wrote() {
    let class = read(&[
        ("ann_1_1_walk.rs", b"x"),
        ("ann_1_2_lab1-1.md", b"> Why?\n\n## Your answer\n\nBecause.\n## So there"),
        ("bob_2_3_k.zip", &zip(&[("walk.rs", b"x"), ("handouts/lab1.md", b"Steps"), ("answers/lab1.md", b"> Why?")])),
    ]);
    let root = tempfile::tempdir().unwrap();
    let (path, labs) = (root.path().join("answers.txt"), [&LABS[0], &LABS[1]]);
    answer_page::write(&path, &labs, &class[..1]).unwrap();
    fs::write(&path, fs::read_to_string(&path).unwrap() + "Good.\n").unwrap();
    answer_page::write(&path, &labs, &class).unwrap();
    let page = "# Answers to the closing questions\n\n## Lab 1: ann_1\n\n    Because.\n    ## So there\nGood.\n\n\
                ## Lab 1: bob_2\n\n    (no answer)\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), page);

    fs::write(&path, "mine").unwrap();
    assert!(answer_page::write(&path, &labs, &class).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
}
