//! Random scenes in which platforms, walkers, riders, items, vehicles, balls and shots meet, under the scene referee.
//!
//! Every case follows from its number. `SUREFOOT_CASES=100..2100` runs others than the usual few.

mod generate;
mod shrink;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use surefoot::check::{SceneFault, SceneReferee};
use surefoot::level::Level;
use surefoot::sim::{EventKind, Frame, Simulation, TickRate, scene_commands};
use toml::Table;

use crate::properties::cases;
use crate::support::Folder;

/// How many cases are run unless `SUREFOOT_CASES` says otherwise.
const USUAL_CASES: u64 = 60;

/// Scenes that need a rule which few others do.
const HARD_SCENES: [u64; 28] = [
    226, 2209, // A squeezed walker that a platform reaches later in the tick.
    2867, // A walker in the air passes a push on.
    419,  // The deck itself is no step over a wall.
    3966, // No way out through the seam of two walls.
    138, 408, 725, 2094, 3384, // A ray walker's waist, among bodies.
    2456, // Its head grazes a ceiling.
    2179, 350, // Its legs push nobody, but its deck still carries it.
    1045, 1091, 1391, // A rapier walker hovers.
    1915, 2186, // An item lies on another, on a deck.
    739,  // A ball pushes a crushed one.
    7912, // An item that is put down on a ball does not hide the floor from it.
    1316, // A car is put right beside a wall.
    // For the referee: ground at the rim of a deck, climbing an edge, resting on a rider, a ray walker that settles,
    // neighbours on a deck that tilts, a head through a ceiling, and a ball that hops in time.
    1404, 2556, 2620, 2221, 2404, 737, 3082,
];

/// Plays a scene, and shows each frame to `watch`. Returns the first fault, or an error if the scene is not valid.
fn play(scene: &Table, rate: TickRate, mut watch: impl FnMut(&Frame)) -> Result<Option<SceneFault>, String> {
    let level = Level::from_toml("mixed", &scene.to_string()).map_err(|error| error.to_string())?;
    let mut simulation = Simulation::new(&level, rate).map_err(|error| error.to_string())?;
    let mut referee = SceneReferee::new(&level, &simulation.frame());
    Ok(scene_commands(&level, rate).find_map(|command| {
        simulation.step(&command);
        let frame = simulation.frame();
        watch(&frame);
        referee.judge(&command, &frame).into_iter().next()
    }))
}

/// What faults of one family share: their kind, and the kinds and controllers of their bodies.
fn family(scene: &Table, fault: &SceneFault) -> String {
    let describe = |name: &str| {
        let others = ["npc", "mount"].into_iter().filter_map(|key| scene.get(key)?.as_array()).flatten();
        let mut named = others.filter(|walker| walker["name"].as_str() == Some(name));
        match if name == "player" { scene.get("character") } else { named.next() } {
            Some(walker) => format!("{} walker", walker["controller"].as_str().unwrap()),
            // Any other body is named for its kind.
            None => name.rsplit('/').next().unwrap().trim_end_matches(|c: char| !c.is_alphabetic()).to_owned(),
        }
    };
    let other = fault.other.as_deref().map_or(String::new(), |other| format!(", {}", describe(other)));
    format!("{}: {}{other}", describe(&fault.body), fault.kind.name())
}

/// Shrinks a case that fails, and writes it to a file.
fn write_shrunk(case: u64, fault: &SceneFault) -> PathBuf {
    let (scene, rate) = generate::scene(case);
    let wanted = family(&scene, fault);
    let same_fault =
        |scene: &Table| play(scene, rate, |_| {}).ok().flatten().filter(|found| family(scene, found) == wanted);
    let scene = shrink::shrink(scene, |scene| same_fault(scene).is_some());
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mixed-{case}.toml"));
    let header = format!("# {}\n# surefoot run mixed-{case}.toml --hz {rate} --trace -\n", same_fault(&scene).unwrap());
    std::fs::write(&path, header + &shrink::to_text(&scene)).unwrap();
    path
}

#[test]
fn the_referee_finds_no_fault_in_a_mixed_scene() {
    let mut families = BTreeMap::<String, Vec<(u64, SceneFault)>>::new();
    for case in cases(USUAL_CASES).chain(HARD_SCENES) {
        let (scene, rate) = generate::scene(case);
        if let Some(fault) = play(&scene, rate, |_| {}).unwrap_or_else(|error| panic!("case {case}: {error}")) {
            families.entry(family(&scene, &fault)).or_default().push((case, fault));
        }
    }
    let mut report = String::new();
    for (family, failures) in &families {
        let numbers: Vec<u64> = failures.iter().map(|(case, _)| *case).take(10).collect();
        let (case, fault) = failures.iter().min_by_key(|(_, fault)| fault.tick).unwrap();
        let (rate, path) = (generate::scene(*case).1, write_shrunk(*case, fault));
        report += &format!("{family}: {} cases, such as {numbers:?}\n  case {case}: {fault}\n", failures.len());
        report += &format!("  surefoot run {} --hz {rate}\n", path.display());
    }
    assert!(families.is_empty(), "{} scenes have a fault:\n{report}", families.values().map(Vec::len).sum::<usize>());
}

#[test]
fn the_usual_scenes_have_every_kind_of_meeting() {
    let mut seen = Vec::new();
    for case in 0..USUAL_CASES / 2 {
        let (scene, rate) = generate::scene(case);
        play(&scene, rate, |frame| seen.extend(frame.events.iter().map(|event| (event.kind, event.who.clone()))))
            .unwrap();
    }
    let crushed = ["walker", "item", "ball"].map(|who| (EventKind::Crushed, who));
    let others = [(EventKind::Attached, "car"), (EventKind::Detached, "rider"), (EventKind::Hit, "walker")];
    for (kind, who) in crushed.into_iter().chain(others) {
        assert!(seen.iter().any(|(event, name)| *event == kind && name.starts_with(who)), "no {who} was {kind}");
    }
}

#[test]
fn a_scene_shrinks_to_what_its_fault_needs_and_still_runs() {
    let count = |scene: &Table, key: &str| scene.get(key).and_then(toml::Value::as_array).map_or(0, Vec::len);
    let (scene, rate) = (0..).map(generate::scene).find(|(scene, _)| count(scene, "critter") > 1).unwrap();
    let has_a_ball = |scene: &Table| {
        let mut has_one = false;
        play(scene, rate, |frame| has_one |= frame.bodies.iter().any(|body| body.name.starts_with("ball"))).is_ok()
            && has_one
    };
    let small = shrink::shrink(scene, has_a_ball);
    assert_eq!(["critter", "platform", "box", "item", "vehicle"].map(|key| count(&small, key)), [1, 0, 0, 0, 0]);
    Folder::new().write("small.toml", &shrink::to_text(&small)).run(&format!("run small.toml --hz {rate}")).success();
}
