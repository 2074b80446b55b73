use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::{Measure, Player, Station};
use crate::level::ControllerKind;
use crate::sim::Frame;

#[test]
fn a_character_that_never_moves_passes_no_station() {
    let statue: Player = |level, rate, commands| {
        let (feet, seconds) = (level.spawn.unwrap(), f64::from(rate.seconds_per_tick()));
        let frame = |tick| Frame { tick, time: tick as f64 * seconds, feet, grounded: true, ..Frame::default() };
        Ok((0..=commands.len() as u64).map(frame).collect())
    };
    for station in Station::all() {
        assert!(!station.score_with(ControllerKind::Sweep, statue).unwrap().passed, "{}", station.name);
    }
}

#[test]
fn every_scene_of_the_course_is_one_station_with_a_sign_and_no_warning() {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes/course")).unwrap();
    let mut scenes: BTreeSet<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    for station in Station::all() {
        assert!(scenes.remove(&format!("{}.toml", station.name)), "{}", station.name);
        let level = station.level().unwrap();
        assert!(!level.scene.signs[0].text.is_empty(), "{}", station.name);
        assert!(level.warnings.is_empty(), "{:?}", level.warnings);
    }
    assert!(scenes.iter().all(|name| !name.ends_with(".toml")), "{scenes:?} have no rule");
}

#[test]
fn the_referee_finds_no_fault_of_any_kind_in_the_sweep_controller() {
    let faults = Station::all().map(|station| (station.name, station.score(ControllerKind::Sweep).unwrap().faults));
    assert_eq!(faults.filter(|&(_, faults)| faults > 0).collect::<Vec<_>>(), []);
}

#[test]
fn a_measure_prints_in_a_unit_that_suits_it_and_fails_if_it_is_not_a_number() {
    assert_eq!(Measure::length("bob", -0.00024, 0.001).to_string(), "bob 0.2/1 mm");
    assert_eq!(Measure::length("height", 2.16, 0.03).to_string(), "height 2.2/0.03 m");
    assert_eq!(Measure::fraction("pace", 3.0, 4.0, 0.02).to_string(), "pace 25/2 %");
    let unknown = Measure::length("gap", f64::NAN, 1.0);
    assert!(!unknown.passed() && unknown.is_worse_than(&Measure::length("gap", 0.5, 1.0)));
}
