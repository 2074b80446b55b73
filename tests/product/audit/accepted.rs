//! The file of accepted findings.

use serde_json::Value;

use super::{block, floor, pierced_floor};
use crate::support::Folder;

const AUDIT: &str = "audit level.toml --spawn -2,0,0 --accepted ok.toml";

fn lintel(x: f64) -> String {
    block([x, 1.78, -2.0], [x + 0.3, 4.0, 2.0])
}

/// A folder with a level that has a hole and a snag, both accepted.
fn accepted() -> Folder {
    let folder = Folder::new();
    folder.write("level.toml", &(pierced_floor(1.0, 0.5) + &lintel(-1.0)));
    assert!(folder.run(&format!("{AUDIT} --accept-new")).success().contains("Added 2 to ok.toml"));
    folder
}

#[test]
fn accepted_findings_stay_accepted_on_any_seed_and_after_a_small_edit() {
    let folder = accepted();
    let file = folder.read("ok.toml");
    folder.write("level.toml", &(pierced_floor(1.3, 0.5) + &lintel(-1.4)));
    for seed in 2..=5 {
        let report = folder.run(&format!("{AUDIT} --seed {seed}")).success();
        assert!(report.contains("No new findings, and 2 accepted") && !report.contains("gone"), "{report}");
    }
    folder.run(&format!("{AUDIT} --accept-new")).success();
    assert_eq!(folder.read("ok.toml"), file);
}

#[test]
fn a_new_finding_fails_even_beside_an_accepted_one() {
    let folder = Folder::new();
    let between = |from: f64, to: f64| block([from, -0.5, -2.0], [to, 0.0, 2.0]);
    let rims = block([-3.0, -0.5, -2.0], [4.0, 0.0, -0.5]) + &block([-3.0, -0.5, 0.5], [4.0, 0.0, 2.0]);
    let one_hole = rims + &between(-3.0, 0.0) + &between(1.0, 1.4) + &between(2.4, 4.0);
    folder.write("level.toml", &(one_hole.clone() + &between(1.4, 2.4)));
    folder.run(&format!("{AUDIT} --accept-new")).success();

    let outcome = folder.write("level.toml", &one_hole).run(&format!("{AUDIT} --json"));
    assert_eq!(outcome.status, Some(1), "{outcome:?}");
    let report: Value = serde_json::from_str(&outcome.out).unwrap();
    assert_eq!(report["findings"].as_array().unwrap().len(), 2);
    for finding in report["findings"].as_array().unwrap() {
        assert_eq!(finding["accepted"], finding["position"][0].as_f64().unwrap() < 1.2, "{report}");
    }
}

#[test]
fn a_finding_that_has_gone_is_named_and_fails_nothing() {
    let folder = accepted();
    let report = folder.write("level.toml", &(floor() + &lintel(-1.0))).run(AUDIT).success();
    let line = folder.read("ok.toml").lines().position(|line| line == "[[finding]]").unwrap() + 1;
    assert!(report.contains(&format!("ok.toml, line {line}: the accepted hole at")), "{report}");
    assert_eq!(report.matches("has gone").count(), 1, "{report}");
}

#[test]
fn accepting_keeps_every_byte_of_the_file() {
    let folder = Folder::new();
    let mine = "\u{feff}# Ours\r\n[[finding]]\r\nkind = 'hole' # the well\r\nposition = [1, 0, 0]";
    folder.write("level.toml", &(pierced_floor(1.0, 0.5) + &lintel(-1.0))).write("ok.toml", mine);
    assert_eq!(folder.run(AUDIT).status, Some(1));
    assert!(folder.run(&format!("{AUDIT} --accept-new")).success().contains("Added 1"));
    let file = folder.read("ok.toml");
    assert!(file.starts_with(mine) && !file.replace("\r\n", "").contains('\n'), "{file:?}");
    folder.run(AUDIT).success();
}

#[test]
fn a_file_that_is_missing_or_wrong_is_refused_and_left_alone() {
    let folder = Folder::new();
    folder.write("level.toml", &floor()).run(AUDIT).assert_refused(&["ok.toml", "--accept-new"]);
    for (text, words) in [
        ("[[finding]]\nkind = 'hloe'\nposition = [1, 0, 0]", "line 2"),
        ("[[finding]]\nkind = 'hole'", "position"),
        ("[[finding]]\nkind = 'hole'\nposition = [nan, 0, 0]", "finite"),
        ("format = 2", "format 2"),
        ("finding = []", "cannot be added"),
        (&floor(), "box"),
    ] {
        folder.write("ok.toml", text).run(&format!("{AUDIT} --accept-new")).assert_refused(&["ok.toml", words]);
        assert_eq!(folder.read("ok.toml"), text);
    }
}
