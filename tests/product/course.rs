//! `surefoot course`, and the scorecard in its manual.

use serde_json::Value;

use crate::support::Folder;

const MANUAL: &str = include_str!("../../docs/course.md");

/// Each station's name, and its marks from left to right.
fn marks(scorecard: &str) -> Vec<String> {
    let rows = scorecard.lines().skip_while(|line| !line.starts_with("station ")).skip(1);
    let is_mark = |word: &&str| ["✓", "✗"].contains(word);
    let summary =
        |row: &str| row.split(' ').take(1).chain(row.split(' ').filter(is_mark)).collect::<Vec<_>>().join(" ");
    rows.take_while(|line| !line.starts_with("passed ")).map(summary).collect()
}

#[test]
fn the_sweep_controller_passes_every_station_and_the_manual_has_the_same_scorecard() {
    let scorecard = Folder::new().run("course").success();
    let rows = marks(&scorecard);
    let scenes = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/course")).unwrap();
    assert_eq!(rows.len(), scenes.count(), "each scene of the course is a station");
    assert!(rows.iter().all(|row| row.split(' ').nth(2) == Some("✓")), "{scorecard}");
    assert!(scorecard.lines().all(|line| line.chars().count() <= 80), "{scorecard}");

    // Some of Rapier's results turn on the last digit of a sine, which only this feature makes the same everywhere.
    let close_calls = if cfg!(feature = "deterministic") { 0 } else { 5 };
    let documented = marks(MANUAL);
    let changed: Vec<_> = rows.iter().zip(&documented).filter(|(row, written)| row != written).collect();
    let only_rapier = changed.iter().all(|(row, written)| row.split(' ').take(3).eq(written.split(' ').take(3)));
    let is_current = rows.len() == documented.len() && only_rapier && changed.len() <= close_calls;
    assert!(is_current, "docs/course.md is out of date at {changed:?}. Its scorecard should be:\n{scorecard}");
}

#[test]
fn json_has_each_measure_with_its_limit_for_the_chosen_stations() {
    let report: Value = serde_json::from_str(&Folder::new().run("course --json jump-height").success()).unwrap();
    assert_eq!(report["format"], 1);
    let [station] = report["stations"].as_array().unwrap().as_slice() else { panic!("{report}") };
    let (ray, sweep) = (&station["scores"]["ray"], &station["scores"]["sweep"]);
    assert!(ray["passed"] == false && sweep["passed"] == true, "{station}");

    // The ray controller cannot jump, so it misses by the whole height.
    let apex = &ray["measures"][0];
    assert!(apex["name"] == "apex" && apex["unit"] == "metres" && apex["limit"] == 0.03, "{apex}");
    assert!((apex["value"].as_f64().unwrap() - 5.0 * 5.0 / (2.0 * 9.81)).abs() < 1e-6);
}

#[test]
fn a_named_station_shows_its_worst_runs_and_an_unknown_one_is_refused() {
    let details = Folder::new().run("course slope-limit").success();
    assert!(details.contains("The limit is 45°") && details.contains("lane 2"), "{details}");
    Folder::new().run("course stairs").assert_refused(&["no station \"stairs\"", "stairs-up"]);
}

#[test]
fn a_station_runs_by_name_from_any_folder() {
    let summary = Folder::new().run("run risers").success();
    assert!(summary.contains("risers, on the sweep controller"), "{summary}");
}
