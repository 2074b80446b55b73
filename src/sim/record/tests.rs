use std::fs;
use std::path::{Path, PathBuf};

use parry3d::math::Vec3;
use tempfile::TempDir;

use super::*;
use crate::check::Wanderer;
use crate::level::{Change, ControllerKind, Level, Overrides, Setting};
use crate::sim::{Command, Frame, Simulation, TickRate, scene_commands};

const FLOOR: &str = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

fn timeline(level: &Level) -> Timeline {
    Timeline::new(Simulation::new(level, TickRate::default()).unwrap())
}

fn playground() -> Level {
    Level::playground(&Overrides::default()).unwrap()
}

/// Some seconds of play that use every key and every kind of change but that of the rate.
fn busy_commands() -> Vec<Command> {
    let mut commands: Vec<Command> = Wanderer::new(3, TickRate::default()).with_moves().take(400).collect();
    commands[20].change = Some(Change::Controller(ControllerKind::Sweep));
    commands[50].change = Some(Change::Set(Setting::JumpSpeed, 7.3));
    commands[60] = Command { jump: true, jump_held: false, ..commands[60] };
    commands[90] = Command { fire: true, aim: Some(Vec3::new(0.1, 0.2, -0.9)), r#use: true, ..commands[90] };
    commands[150].respawn = true;
    commands[200].change = Some(Change::Teleport(Vec3::new(2.1, 1.0, 3.3)));
    commands[300].change = Some(Change::Controller(ControllerKind::Rapier));
    commands
}

fn played(level: &Level, commands: impl IntoIterator<Item = Command>) -> (Timeline, Vec<Frame>) {
    let mut timeline = timeline(level);
    let mut frames = vec![timeline.simulation().frame()];
    frames.extend(commands.into_iter().map(|command| timeline.record(command)));
    (timeline, frames)
}

/// Replays a file, requires every stored position to come out again, and gives the ticks that have one.
#[track_caller]
fn replayed(path: &Path) -> Vec<u64> {
    let recording = Recording::open(path).unwrap();
    let mut simulation = Simulation::new(&recording.level, recording.rate).unwrap();
    let check = |tick: Tick| {
        if tick.number > 0 {
            simulation.step(&tick.command);
        }
        assert_eq!(tick.position?.difference(&Position::of(&simulation.frame())), None, "tick {}", tick.number);
        Some(tick.number)
    };
    recording.ticks.map(Result::unwrap).filter_map(check).collect()
}

fn saved(folder: &TempDir, level: &Level, timeline: &Timeline, first: usize) -> PathBuf {
    let path = folder.path().join("run.rec");
    std::fs::write(&path, clip(&path, level, timeline, first).unwrap()).unwrap();
    path
}

#[test]
fn every_scene_in_the_scenes_folder_replays_bit_for_bit_also_after_a_rewind() {
    let (folder, scenes) = (TempDir::new().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes"));
    let (mut unread, mut count) = (vec![scenes], 0);
    while let Some(path) = unread.pop() {
        if path.is_dir() {
            unread.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "toml") {
            let level = Level::load(&path, &Overrides::default()).unwrap();
            // A crowd is the same code many times over, so a second of it is enough.
            let most = 200_000 / (1 + timeline(&level).simulation().bodies().count());
            let commands = scene_commands(&level, TickRate::default()).chain([Command::default(); 40]);
            let (mut timeline, frames) = played(&level, commands.take(most.max(40)));
            let end = timeline.end();
            for tick in [end / 3, 0, end - 1, end / 2, end / 2 + 1, end] {
                timeline.seek(tick);
                assert!(timeline.simulation().frame() == frames[tick], "{}: tick {tick}", level.name);
            }

            let commands = timeline.commands().to_vec();
            timeline.seek(end / 4);
            for tick in end / 4..end {
                assert!(timeline.record(commands[tick]) == frames[tick + 1], "{}: on from a rewind", level.name);
            }
            assert_eq!(replayed(&saved(&folder, &level, &timeline, 0)).len(), end + 1);
            count += 1;
        }
    }
    assert!(count >= Level::built_in_names().count());
}

#[test]
fn changes_are_wound_back_and_recorded_too() {
    let (level, mut commands) = (playground(), busy_commands());
    commands[350].change = Some(Change::Rate(144));
    let (mut timeline, frames) = played(&level, commands);
    assert_eq!(replayed(&saved(&TempDir::new().unwrap(), &level, &timeline, 0)).len(), 401);

    for (tick, controller, jump_speed, hz) in
        [(400, ControllerKind::Rapier, 7.3, 144), (10, ControllerKind::Ray, 5.0, 60)]
    {
        timeline.seek(tick);
        let simulation = timeline.simulation();
        assert_eq!(simulation.frame(), frames[tick]);
        assert_eq!((simulation.controller(), simulation.setting(Setting::JumpSpeed)), (controller, jump_speed));
        assert_eq!(simulation.rate().hz(), hz);
    }
}

#[test]
fn thinning_out_the_snapshots_loses_no_tick() {
    let boxes = (0..4000).map(|index| format!("[[box]]\ncenter = [{index}, -1, 0]\nsize = [1, 2, 9]\n"));
    let level =
        Level::from_toml("road", &format!("character.spawn = [0, 0, 0]\n{}", boxes.collect::<String>())).unwrap();
    let (mut timeline, frames) = played(&level, [Command::walking(Vec3::X * 4.0); 2000]);
    assert!(timeline.snapshot_count() <= 16, "4,000 boxes count as 4 MiB of the 64");
    for tick in (0..=2000).rev().step_by(77) {
        timeline.seek(tick);
        assert_eq!(timeline.simulation().frame(), frames[tick]);
    }
}

#[test]
fn a_clip_holds_positions_only_for_its_own_ticks() {
    let level = playground();
    let (timeline, _) = played(&level, busy_commands());
    for first in [1, 2, 333] {
        let ticks = replayed(&saved(&TempDir::new().unwrap(), &level, &timeline, first));
        assert_eq!(ticks, (first as u64..=400).collect::<Vec<_>>());
    }
}

#[test]
fn a_tape_follows_a_rewind() {
    let (folder, level) = (TempDir::new().unwrap(), playground());
    let path = folder.path().join("tape.rec");
    let mut tape = Tape::new(Recorder::create(&path, &level, TickRate::default(), "").unwrap());
    let (mut timeline, _) = played(&level, busy_commands());
    tape.follow(&timeline, usize::MAX).unwrap();
    timeline.seek(100);
    timeline.record(Command::walking(Vec3::X));
    tape.follow(&timeline, 100).unwrap();
    assert_eq!(replayed(&path).len(), 102);
}

#[test]
fn a_recording_plays_up_to_wherever_it_is_cut() {
    let (folder, level) = (
        TempDir::new().unwrap(),
        Level::from_toml("slab", "box = [{ center = [0, 0, 0], size = [9, 1, 9] }]").unwrap(),
    );
    let path = saved(&folder, &level, &played(&level, [Command::walking(Vec3::X); 3]).0, 0);
    let whole = fs::read(&path).unwrap();
    for length in 0..whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        // A line that lacks only its line end is whole.
        match whole[..=length].iter().filter(|&&byte| byte == b'\n').count() {
            0 => assert!(Recording::open(&path).is_err()),
            lines => assert_eq!(replayed(&path).len(), lines - 1),
        }
    }
}

#[test]
fn a_recording_moves_with_its_mesh_and_names_one_that_changed_or_is_missing() {
    let (old, new) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    fs::write(old.path().join("floor.obj"), FLOOR).unwrap();
    let level = Level::load(old.path().join("floor.obj"), &Overrides::default()).unwrap();
    saved(&old, &level, &played(&level, [Command::walking(Vec3::X); 9]).0, 0);
    for name in ["run.rec", "floor.obj"] {
        fs::rename(old.path().join(name), new.path().join(name)).unwrap();
    }
    let (path, mesh) = (new.path().join("run.rec"), new.path().join("floor.obj"));
    assert!(Recording::open(&path).unwrap().changed_meshes.is_empty());

    fs::write(&mesh, FLOOR.replace('9', "8")).unwrap();
    assert_eq!(Recording::open(&path).unwrap().changed_meshes, ["floor.obj"]);
    fs::remove_file(&mesh).unwrap();
    assert!(Recording::open(&path).err().unwrap().to_string().contains("floor.obj"));
}

#[test]
fn a_bare_mesh_has_the_playgrounds_feel_in_a_window_and_in_its_recording() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("floor.obj"), FLOOR).unwrap();
    let overrides = Overrides { controller: Some(ControllerKind::Sweep), ..Overrides::default() };
    let plain = Level::load(folder.path().join("floor.obj"), &overrides).unwrap();
    let commands = [Command { crouch: true, ..Command::walking(Vec3::X * 3.0) }; 9];
    assert!(!played(&plain, commands).1[9].crouched);

    let level = plain.for_window();
    let (timeline, frames) = played(&level, commands);
    assert!(frames[9].crouched && frames[1].velocity.x < 3.0);
    assert_eq!(replayed(&saved(&folder, &level, &timeline, 0)).len(), frames.len());
}

#[test]
fn a_recording_finds_meshes_beside_it_with_or_without_their_folder() {
    let (old, new) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    fs::create_dir(old.path().join("art")).unwrap();
    fs::write(old.path().join("art/floor.obj"), FLOOR).unwrap();
    fs::write(old.path().join("hall.toml"), "mesh = [{ path = 'art/floor.obj' }]").unwrap();
    let level = Level::load(old.path().join("hall.toml"), &Overrides::default()).unwrap();
    let path = saved(&new, &level, &played(&level, [Command::walking(Vec3::X); 9]).0, 0);

    fs::rename(old.path().join("art"), new.path().join("art")).unwrap();
    assert_eq!(replayed(&path).len(), 10);
    fs::rename(new.path().join("art/floor.obj"), new.path().join("floor.obj")).unwrap();
    assert_eq!(replayed(&path).len(), 10);
}

#[test]
fn a_level_from_a_share_is_looked_for_only_beside_its_recording() {
    let (share, folder) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let mesh = share.path().join("floor.obj");
    fs::write(&mesh, FLOOR).unwrap();
    let level = Level::load(&mesh, &Overrides::default()).unwrap();
    let path = saved(&folder, &level, &played(&level, [Command::walking(Vec3::X); 9]).0, 0);

    // A spelling of the local file that is shaped like a share.
    let remote = format!("{}{}", if cfg!(windows) { "//?/" } else { "/" }, paths::portable(&mesh));
    let text = fs::read_to_string(&path).unwrap();
    let header: serde_json::Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
    fs::write(&path, text.replace(&header["paths"].to_string(), &format!("{:?}", [&remote; 2]))).unwrap();
    assert!(Recording::open(&path).err().unwrap().to_string().contains("beside the recording"));

    fs::rename(&mesh, folder.path().join("floor.obj")).unwrap();
    assert_eq!(replayed(&path).len(), 10);
}

#[test]
fn a_recording_saved_as_a_scene_plays_the_same_and_replaces_no_file() {
    let (folder, level) = (TempDir::new().unwrap(), playground());
    let path = folder.path().join("bug.toml");
    let rate = TickRate::default();
    assert!(save_as_scene(&path, &level, rate, &busy_commands()).unwrap().ends_with("--hz 60 --ticks 400"));
    let scene = Level::load(&path, &Overrides::default()).unwrap();
    assert_eq!(scene.warnings, level.warnings);
    let (from_scene, from_keys) =
        (played(&scene, scene_commands(&scene, rate).take(400)), played(&level, busy_commands()));
    assert!(from_scene.1 == from_keys.1);
    assert!(save_as_scene(&path, &level, rate, &[]).unwrap_err().to_string().contains("left alone"));
}

/// The file is never regenerated: it stands for every recording that a host has made in this format.
#[test]
fn a_recording_in_format_2_still_opens_whole() {
    use crate::level::ControllerKind;
    use crate::sim::EventKind::{Fired, Joined, Jumped, Quit};

    let recording =
        Recording::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-2.rec")).unwrap();
    let (mut simulation, mut events, mut controllers) = (recording.simulation().unwrap(), Vec::new(), Vec::new());
    for tick in recording.ticks {
        tick.unwrap().play(&mut simulation);
        events.extend(simulation.frame().events.into_iter().map(|event| (event.kind, event.who.to_string())));
        controllers.extend(simulation.find("bob").and_then(|bob| simulation.controller_of(bob)));
    }
    for (kind, who) in [(Joined, "ann"), (Joined, "bob"), (Jumped, "bob"), (Fired, "ann"), (Quit, "ann")] {
        assert!(events.contains(&(kind, who.into())), "{kind} of {who} was lost");
    }
    assert!(controllers.contains(&ControllerKind::Rapier) && simulation.tick() == 20);
}

#[test]
fn names_in_a_model_count_in_a_recording_of_format_3_and_not_in_one_of_format_1() {
    let folder = TempDir::new().unwrap();
    let mesh = folder.path().join("garden.obj");
    fs::write(&mesh, format!("{FLOOR}o Hedge-nocol\nv -9 0 -2\nv 9 0 -2\nv 0 9 -2\nf 5 6 7\n")).unwrap();
    for (ignores_names, format, gets_past) in [(false, 3, true), (true, 1, false)] {
        let level = Level::load(&mesh, &Overrides { spawn: Some(Vec3::ZERO), ignores_names, ..Overrides::default() });
        let level = level.unwrap();
        let (timeline, frames) = played(&level, [Command::walking(Vec3::NEG_Z * 4.0); 60]);
        assert_eq!(frames[60].feet.z < -2.0, gets_past);

        let path = saved(&folder, &level, &timeline, 0);
        assert!(fs::read_to_string(&path).unwrap().contains(&format!("\"format\":{format},")));
        assert_eq!(replayed(&path).len(), 61);
        let warnings = Recording::open(&path).unwrap().level.warnings;
        assert_eq!(warnings.iter().any(|warning| warning.contains("format 1")), ignores_names);
    }
}
