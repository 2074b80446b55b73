use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::lab::grading::marks::Marks;
use crate::lab::grading::platform::Upload;
use crate::lab::grading::roster::Roster;
use crate::lab::grading::sheet::Sheet;
use crate::lab::grading::submission::Submission;
use crate::lab::grading::table::Table;
use crate::lab::kit::report::Report;
use crate::lab::{LABS, Lab};

const RELEASED: &str = include_str!("../../../../tests/fixtures/kit-0.1.0/marks.csv");

/// A submission's name, which may be a platform's, and its team.
type Team<'a> = (&'a str, &'a [&'a str]);

struct Book {
    _folder: TempDir,
    path: PathBuf,
    roster: Option<Roster>,
    seed: u64,
}

impl Book {
    fn new(bytes: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("marks.csv");
        fs::write(&path, bytes).unwrap();
        Self { _folder: folder, path, roster: None, seed: 4711 }
    }

    /// Gives each team full marks or none in `labs`, and returns all that the instructor is told.
    fn grade(&self, labs: &[usize], passes: bool, teams: &[Team]) -> Vec<String> {
        let labs: Vec<&'static Lab> = labs.iter().map(|number| &LABS[number - 1]).collect();
        let submission = |(name, team): &Team| {
            let mut submission = Submission::default();
            submission.uploaders.extend(Upload::parse(name).map(|upload| upload.uploader));
            submission.name = submission.uploaders.first().map_or(name.to_string(), |uploader| uploader.label());
            submission.team.extend(team.iter().map(|member| member.to_string()));
            submission
        };
        let submissions: Vec<Submission> = teams.iter().map(submission).collect();
        let (mut table, mut told) = (Table::open(Some(&self.path), &labs, &submissions).unwrap(), Vec::new());
        for submission in submissions {
            let passed = |lab: &Lab| Report { stamp: String::new(), failures: vec![None; lab.checks.len()] };
            let results = labs.iter().map(|&lab| (lab, if passes { Ok(passed(lab)) } else { Err("no".into()) }));
            told.extend(table.add(&Marks { submission, results: results.collect(), seed: self.seed }).unwrap());
        }
        told.extend(table.finish(self.roster.as_ref()).unwrap());
        told
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap().strip_prefix('\u{feff}').expect("Excel needs the mark").to_owned()
    }

    /// The cells of each row in the named columns.
    fn rows(&self, columns: &str) -> Vec<String> {
        let sheet = Sheet::parse(&self.text(), &|row| row.contains(&"member".to_owned())).unwrap();
        let line = |row| columns.split(' ').map(|column| sheet.get(row, column)).collect::<Vec<_>>().join("|");
        (0..sheet.rows.len()).map(line).collect()
    }
}

const SIX: &[usize] = &[1, 2, 3, 4, 5, 6];

#[test]
fn a_late_student_is_added_to_a_released_table_and_nothing_else_changes() {
    let book = Book::new(RELEASED);
    assert_eq!(book.grade(SIX, true, &[("late.zip", &["Zoë"])]), [""; 0]);
    let text = book.text();
    let added = text.strip_prefix(&RELEASED.replace("\r\n", "\n")).unwrap();
    assert!(added.starts_with("Zoë,late.zip,600,600,100,") && added.ends_with(",4711,\n"), "{added}");
}

#[test]
fn a_new_table_has_the_released_columns() {
    let book = Book::new("");
    book.grade(SIX, true, &[("right", &["Team right"])]);
    assert!(book.text().lines().eq(RELEASED.lines().take(2)));
}

#[test]
fn regrading_one_lab_keeps_the_marks_and_notes_of_the_others() {
    let mut book = Book::new(RELEASED);
    book.seed = 7;
    let told = book.grade(&[1], true, &[("wrong", &["Team wrong"])]);
    assert_eq!(told, ["Team wrong had 500/600 for wrong, and now has 515/600"]);
    assert_eq!(book.rows("score lab1 lab1.drop lab2 seed"), ["600|100|10|100|4711", "515|100|10|95|4711"]);
    assert!(book.rows("note")[1].starts_with("lab 1: seed 7; lab 2: corridor: "));
}

#[test]
fn a_table_of_one_lab_takes_the_next_at_its_end_even_from_new_teams() {
    let book = Book::new("");
    book.grade(&[1], true, &[("a", &["Ann", "Bob"]), ("c", &["Cy"])]);
    let header = book.text().lines().next().unwrap().to_owned();
    assert_eq!(book.grade(&[2], false, &[("a", &["Ann"]), ("c", &["Cy", "Bob"]), ("d", &["Di"])]), [""; 0]);
    assert!(book.text().starts_with(&format!("{header},lab2,lab2.wall,")));
    let rows = book.rows("member score max_score lab1 lab2");
    assert_eq!(rows, ["Ann|100|200|100|0", "Bob|100|200|100|0", "Cy|100|200|100|0", "Di|0|100||0"]);
}

#[test]
fn a_table_that_excel_saved_keeps_its_form_and_the_instructors_columns() {
    let saved = b"Autumn;;\r\nEssay;member;submission;score;max_score;lab1;lab2;seed;note\r\n\
                  =B1;Zo\xeb;z;87,5;200;0;87,5;4711;\r\nB;7;n;0;100;0;;4711;;loose\r\n;;;\r\n";
    let book = Book::new(saved);
    book.grade(&[1], true, &[("z", &["Zoë"]), ("n", &["007"])]);
    assert!(
        book.text().starts_with("Autumn;;\nEssay;member;submission;score;max_score;lab1;lab2;seed;note;;lab1.keys")
    );
    assert!(book.text().contains("\n=B1;Zoë;z;187,5;200;100;87,5;4711;;;10;") && book.text().contains(";loose;"));
    assert_eq!(book.rows("Essay member lab1"), ["=B1|Zoë|100", "B|007|100", "||"]);
}

#[test]
fn regrading_replaces_a_submissions_rows_and_no_others() {
    let book = Book::new("");
    let rows = || book.rows("member submission score");
    book.grade(&[1], false, &[("submission.zip", &["Ann", "Bob"]), ("cy", &[])]);
    book.grade(&[1], false, &[("submission.zip", &["Di"])]);
    book.grade(&[1], true, &[("submission.zip", &["di"]), ("cy", &["Cy", "Ed"])]);
    let others = ["Cy|cy|100", "di|submission.zip (2)|100", "Ed|cy|100"];
    assert_eq!(rows(), [&["Ann|submission.zip|0", "Bob|submission.zip|0"][..], &others].concat());

    book.grade(&[1], true, &[("again.zip", &["Bob", "Ann"])]);
    let told = book.grade(&[1], true, &[("again.zip", &["Ann"])]);
    assert_eq!(told, ["Bob had 100/100, and is no longer in the team of again.zip"]);
    assert_eq!(rows(), [&["Ann|again.zip|100"][..], &others].concat());
}

#[test]
fn a_released_row_for_a_platforms_file_is_replaced() {
    let name = "ashann_11_900_walk-1.rs";
    let book =
        Book::new(format!("member,submission,score,max_score,lab1,seed,note\n{name},{name},0,100,0,1,lab 1: no"));
    book.grade(&[1], true, &[("ashann_LATE_11_950_k.zip", &["Ann Ash", "Bob"])]);
    let rows = book.rows("member submission score note student_id uploader_id");
    assert_eq!(rows, ["Ann Ash|ashann_11|100||11|11", "Bob|ashann_11|100|||11"]);
}

#[test]
fn someone_in_two_teams_is_flagged_until_that_is_mended() {
    let book = Book::new("");
    book.grade(&[1], true, &[("a", &["Ann Ash", "Zoë Yew"])]);
    let told = book.grade(&[1], true, &[("b", &["Bob", "yew, zoe"])]);
    assert_eq!(told, ["Zoë Yew: in two teams: also in b", "yew, zoe: in two teams: also in a"]);
    book.grade(&[1], true, &[("b", &["Bob"])]);
    assert_eq!(book.rows("member flags"), ["Ann Ash|", "Zoë Yew|", "Bob|"]);
}

#[test]
fn students_of_the_same_name_keep_their_own_marks() {
    let mut book = Book::new("");
    book.grade(&[1], true, &[("liwei_1_5_k.zip", &["Wei Li"])]);
    assert_eq!(book.grade(&[1], false, &[("liwei_2_6_k.zip", &["Wei Li"])]).len(), 2);
    book.roster = Roster::parse("Student,ID\n\"Li, Wei\",1\n\"Li, Wei\",2").ok();
    assert_eq!(book.grade(&[1], true, &[]), [""; 0]);
    assert_eq!(book.rows("student_id score"), ["1|100", "2|0"]);
}

#[test]
fn what_students_wrote_stays_text() {
    let book = Book::new("");
    for _ in 0..2 {
        book.grade(&[1], true, &[("=a", &["=1+1", "@x\ny"]), ("b_10000000000012345_1_k.zip", &[])]);
    }
    let text = book.text();
    assert!(
        text.contains("\n'=1+1,'=a,") && text.contains("\n'@x y,") && text.contains(",'10000000000012345"),
        "{text}"
    );
    assert_eq!(text.lines().count(), 4);
}

#[test]
fn a_canvas_gradebook_names_each_row_and_lists_who_is_missing() {
    let mut book = Book::new("");
    let gradebook = "Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)\n,,,,,Manual Posting\n    Points Possible,,,,,100\n\
                     \"Ash, Ann\",11,007,ann@x.test,A,\n\"Birch, Bob\",12,008,bob@x.test,A,\n\"Cedar, Cy\",13,009,cy,A,\n\
                     \"Elm, Di\",14,010,di,A,\n\"Fir, Ed\",15,011,ed,A,\n\"Student, Test\",99,,a1f,A,\n";
    book.roster = Roster::parse(gradebook).ok();
    let teams: &[Team] = &[
        ("ashann_11_1_k.zip", &["Ann Ash", "bob@x.test"]),
        ("cedarcy_13_2_k.zip", &[]),
        ("fired_15_3_k.zip", &["X", "Y"]),
    ];
    let mut expected = [
        "Ann Ash|100|11|007|",
        "bob@x.test|100|12|008|",
        "cedarcy|100|13|009|",
        "X|100|||not on the roster",
        "Y|100|||not on the roster",
        "Elm, Di||14|010|no submission",
        "Fir, Ed||15|011|is not named in the lab.toml of their own upload, fired_15",
    ];
    for _ in 0..2 {
        book.grade(&[1], true, teams);
        assert_eq!(book.rows("member score student_id roster_id flags"), expected);
    }
    book.roster = None;
    book.grade(&[1], true, &[("late.zip", &["Di Elm"])]);
    expected[5] = "Di Elm|100|14|010|";
    assert_eq!(book.rows("member score student_id roster_id flags"), expected);
}

#[test]
fn moodles_lists_and_plain_ones_are_rosters_too() {
    for roster in [
        "First name;Last name;ID number;Email address\nAnn;Ash;s1;ann@x.test\nZoë;Yew;s2;zoe@x.test",
        "Identifier,\"Full name\",\"Email address\"\n\"Participant 5\",Ann Ash,ann@x.test\nParticipant 6,Zoë Yew,zoe@x.test",
        "Ash, Ann\n\nZoë Yew <zoe@x.test>\n",
    ] {
        let mut book = Book::new("");
        book.roster = Roster::parse(roster).ok();
        let first: Team = ("Ann Ash_5_assignsubmission_file_", &["Annie"]);
        assert_eq!(book.grade(&[1], true, &[first]), ["Zoë Yew: no submission"], "{roster}");
        assert_eq!(book.grade(&[1], true, &[("late", &["zoe@x.test"])]), [""; 0]);
        assert_eq!(book.rows("member score"), ["Annie|100", "zoe@x.test|100"]);
    }
    for refused in ["", "PK\u{3}\u{4}\0\0", "Vorname,Nachname,Institution,Abteilung\nAnn,Ash,,"] {
        assert!(Roster::parse(refused).is_err(), "{refused}");
    }
}
