//! The parts of the browser shell that need no browser. `web/tests` has the rest.

use super::address;
use super::files::{self, MAX_BYTES, Opened, Upload, UploadError};
use crate::level::{ControllerKind, Level, MemoryFiles, Overrides, Pack};
use crate::sim::record::Position;
use crate::sim::{Command, Simulation, TickRate, scene_commands};
use crate::view::app::Config;
use crate::view::game::Game;
use crate::view::shell::Save;

const FLOOR: &[u8] = b"mtllib floor.mtl\nusemtl a\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4";
const SCENE: &[u8] = b"mesh = [{ path = 'meshes/floor.obj' }]";
const YARD: [(&str, &[u8]); 3] =
    [("yard/yard.toml", SCENE), ("yard/meshes/floor.obj", FLOOR), ("yard/meshes/floor.mtl", b"newmtl a")];

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    files::pack(&files.iter().copied().collect()).unwrap()
}

/// Gives `new` to a page that holds `held`. Returns what can be opened.
fn upload(held: &mut MemoryFiles, new: &[(&str, &[u8])]) -> Vec<String> {
    let mut upload = Upload::with_room(MAX_BYTES);
    new.iter().for_each(|(path, bytes)| upload.add(path, bytes).unwrap());
    upload.finish(held)
}

fn open(held: &mut MemoryFiles, new: &[(&str, &[u8])]) -> Result<Opened, UploadError> {
    let first = upload(held, new).remove(0);
    files::open(held, &first, &Overrides::default())
}

fn level(opened: Result<Opened, UploadError>) -> Level {
    let Opened::Level(level) = opened.unwrap() else { panic!("a recording was opened") };
    level
}

fn walked(level: Level) -> Game {
    let mut game = Game::new(level, TickRate::default(), &Config::default().method).unwrap();
    (0..40).for_each(|_| _ = game.timeline.record(Command::walking([1.0, 0.0, -2.0])));
    game
}

#[test]
fn every_scene_and_every_sign_has_an_address_of_its_own() {
    assert_eq!(address::scenes()[0], address::DEFAULT_SCENE);
    for name in address::scenes().into_iter().filter(|name| name != "crowd") {
        let level = address::scene(&name.to_uppercase(), &Overrides::default()).unwrap();
        assert_eq!(level.name, name);
        for (index, sign) in level.scene.signs.iter().enumerate() {
            assert_eq!(address::sign(&address::slug(&sign.title), &level).unwrap(), index, "{name}: {}", sign.title);
        }
    }
}

#[test]
fn a_wrong_name_in_an_address_is_quoted() {
    let playground = address::scene("playground", &Overrides::default()).unwrap();
    assert!(address::scene("../moon", &Overrides::default()).unwrap_err().to_string().contains("`../moon`"));
    assert!(address::sign("moon", &playground).unwrap_err().to_string().contains("`moon`"));
    assert!(address::controller("moon").unwrap_err().to_string().contains("\"sweep\""));
    assert_eq!(address::controller("Sweep").unwrap(), ControllerKind::Sweep);
}

#[test]
fn a_scene_opens_from_a_folder_from_a_zip_and_from_files_that_have_lost_their_folders() {
    let packed = zip(&[&YARD[..], &[("__MACOSX/._a.toml", b"\0\x05")]].concat());
    let flat = YARD.map(|(path, bytes)| (path.rsplit('/').next().unwrap(), bytes));
    for files in [&YARD[..], &[("Yard.ZIP", &packed)], &flat] {
        let level = level(open(&mut MemoryFiles::default(), files));
        assert_eq!(Pack::of(&level).unwrap().load().unwrap().summary.triangles, 2);
        assert_eq!((level.name.as_str(), level.summary.triangles, level.warnings), ("yard.toml", 2, vec![]));
    }
}

#[test]
fn a_file_that_was_forgotten_can_follow_and_another_level_replaces_all() {
    let mut held = MemoryFiles::default();
    assert_eq!(level(open(&mut held, &YARD[..2])).warnings.len(), 1);
    assert_eq!(level(open(&mut held, &[("more/floor.mtl", b"newmtl a"), ("more/Thumbs.db", b"")])).warnings, [""; 0]);
    let error = open(&mut held, &[("castle.fbx", b"Kaydara FBX Binary")]).err().unwrap().to_string();
    assert!(error.starts_with("castle.fbx"), "{error}");
    assert_eq!(
        upload(&mut held, &[("b.stl", b"b"), ("a.stl", b""), ("deep/c.glb", b"ccc")]),
        ["b.stl", "a.stl", "deep/c.glb"]
    );
}

#[test]
fn a_damaged_zip_and_one_that_unpacks_to_too_much_are_refused_by_name() {
    let packed = zip(&[("a.obj", &[b' '; 600]), ("b.obj", &[b' '; 600])]);
    let error = |bytes: &[u8]| Upload::with_room(1000).add("big.zip", bytes).unwrap_err().to_string();
    assert!(error(&packed).starts_with("big.zip: with this, the files hold more than"));
    for length in 0..packed.len() {
        assert!(error(&packed[..length]).starts_with("big.zip: it cannot be unpacked"), "{length}");
    }
}

#[test]
fn what_is_downloaded_opens_again_and_ends_in_the_same_place() {
    let mut held = MemoryFiles::default();
    for source in [Level::playground(&Overrides::default()).unwrap(), level(open(&mut held, &YARD))] {
        let game = walked(source);
        let end = game.simulation().frame();

        let (name, bytes, _) = files::download(&game, Save::Recording).unwrap();
        let opened = open(&mut held.clone(), &[(name.to_str().unwrap(), &bytes)]);
        let Opened::Recording(mut recording) = opened.unwrap() else { panic!("a level was opened") };
        let mut simulation = recording.simulation().unwrap();
        recording.ticks.by_ref().for_each(|tick| tick.unwrap().play(&mut simulation));
        assert_eq!(Position::of(&end).difference(&Position::of(&simulation.frame())), None);
        assert_eq!(recording.changed_meshes, [""; 0]);

        let (name, bytes, _) = files::download(&game, Save::Scene).unwrap();
        let scene = level(open(&mut MemoryFiles::default(), &[(name.to_str().unwrap(), &bytes)]));
        let mut simulation = Simulation::new(&scene, TickRate::default()).unwrap();
        scene_commands(&scene, TickRate::default()).take(40).for_each(|command| simulation.step(&command));
        assert_eq!((simulation.frame().feet, scene.warnings), (end.feet, vec![]));
    }
}

#[test]
fn a_recording_without_its_meshes_names_the_one_that_is_missing() {
    let (_, bytes, _) =
        files::download(&walked(level(open(&mut MemoryFiles::default(), &YARD))), Save::Recording).unwrap();
    let error = open(&mut MemoryFiles::default(), &[("bug.rec", &bytes)]).err().unwrap().to_string();
    assert!(error.starts_with("bug.rec") && error.contains("floor.obj"), "{error}");
}

#[test]
fn an_uploaded_character_is_not_opened_as_a_level() {
    let files = MemoryFiles::from_iter([("hero.gltf", &include_bytes!("../../../meshes/hiker.gltf")[..])]);
    let opened = super::files::open(&files, "hero.gltf", &Overrides::default());
    assert!(matches!(opened.unwrap(), Opened::Character(character) if character.name == "hero.gltf"));
}
