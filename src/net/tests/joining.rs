use std::time::{Duration, Instant};

use super::rig::*;
use crate::level::{AssetSource, MemoryFiles};
use crate::net::handshake::{Greeting, Packet, Verdict, read_hello};
use crate::net::protocol::{RELEASE, decode, encode};
use crate::net::{HostError, Transport};
use crate::sim::PlayerId;

/// What becomes of a client with these options.
fn answer(game: &mut Game, name: &str, password: &str) -> Option<JoinError> {
    let options = JoinOptions { password: password.into(), ..JoinOptions::named(name) };
    let mut client = game.client(game.network.port(), options);
    client.conditions = usual_line();
    let player = game.add(client, idle);
    game.run(2.0);
    game.players[player].error.clone()
}

#[test]
fn each_refusal_says_why() {
    let options = HostOptions { password: "open sesame".into(), ..HostOptions::default() };
    let mut game = Game::with(&level(&[FLOOR, HORSE]), options);
    assert_eq!(answer(&mut game, "ann", "open sesame"), None);
    for wrong in ["guess", ""] {
        assert_eq!(answer(&mut game, "eve", wrong), Some(JoinError::WrongPassword));
    }
    for taken in ["ann", "horse", "player"] {
        assert_eq!(answer(&mut game, taken, "open sesame"), Some(JoinError::NameTaken(taken.into())));
    }
    for bad in ["\x1b[2J", " ann", &"n".repeat(33), &"n".repeat(9999)] {
        assert_eq!(answer(&mut game, bad, "open sesame"), Some(JoinError::BadName));
    }
    assert_eq!([answer(&mut game, "", "open sesame"), answer(&mut game, "", "open sesame")], [None, None]);
    assert_eq!(Vec::from_iter(game.host.names()), ["ann", "guest 1", "guest 2"]);
}

#[test]
fn a_full_game_refuses_until_someone_leaves() {
    let mut game = Game::new(&level(&[FLOOR]), 0);
    for _ in 0..PlayerId::MAX_PLAYERS {
        game.join("", line(0, 0, 0.0), idle);
    }
    game.run(0.8);
    assert_eq!(game.host.simulation().players().count(), PlayerId::MAX_PLAYERS);
    // The others need only keep their places.
    game.players.iter_mut().for_each(|player| player.clock_rate = 0.0);
    assert_eq!(answer(&mut game, "late", ""), Some(JoinError::Full));
    game.players.remove(0);
    assert_eq!(answer(&mut game, "late", ""), None);
}

#[test]
fn no_host_is_an_error_within_ten_seconds() {
    let network = MemoryNetwork::default();
    let nobody = network.port();
    let mut client = Client::new(network.port(), nobody.address(), JoinOptions::default());
    let results: Vec<_> = (0..9).map(|_| client.update(Duration::from_secs(1), idle).err()).collect();
    assert_eq!((&results[4], &results[8]), (&None, &Some(JoinError::NoAnswer)));
}

#[test]
fn another_release_is_named() {
    let mut greeting = Greeting::new("", "ann", "9.9.9").unwrap();
    let Some(Verdict::Refused(refusal)) = read_hello(&greeting.hello, "") else { panic!("it was let in") };
    assert!(refusal.len() < greeting.hello.len());
    let Some(Packet::Refused { echo, release: RELEASE }) = decode(&refusal) else { panic!("no refusal") };
    let from_the_future = encode(&Packet::Refused { echo, release: "9.9.9\x07" });
    assert_eq!(greeting.read(&from_the_future), Err(JoinError::OtherRelease("9.9.9 ".into())));
    assert_eq!(greeting.read(&encode(&Packet::Refused { echo: [0; 16], release: "" })), Ok(false));
}

#[test]
fn neither_the_password_nor_the_name_is_on_the_line() {
    let network = MemoryNetwork::default();
    let mut listener = network.port();
    let options = JoinOptions { password: "open sesame".into(), ..JoinOptions::named("annabel") };
    Client::new(network.port(), listener.address(), options).update(STEP, idle).unwrap();
    let hello = String::from_utf8_lossy(&listener.receive().unwrap().1).into_owned();
    assert!(hello.contains(RELEASE) && !hello.contains("sesame") && !hello.contains("annabel"));
}

#[test]
fn tick_0_is_held_for_the_players_and_has_them() {
    let mut game = Game::new(&level(&[FLOOR]), 2);
    game.join("ann", usual_line(), idle);
    game.run(8.0);
    assert!(game.played.is_empty());
    assert_eq!(game.players[0].client.progress(), Progress::Waiting { missing: 1 });
    game.join("bob", usual_line(), idle);
    game.run(2.0);
    let first = &game.played[0].frame;
    assert_eq!((first.tick, first.subject, first.bodies.len()), (0, None, 2));
    assert!(game.players.iter().all(|player| player.frames[0].tick == 0));
}

/// A floor at this height, with `padding` bytes of comments.
fn floor_file(height: f32, padding: usize) -> Level {
    let comments = "# ...............................\n".repeat(padding / 34);
    let mesh =
        format!("{comments}v -90 {height} -90\nv -90 {height} 90\nv 90 {height} 90\nv 90 {height} -90\nf 1 2 3 4");
    let scene = "character = { controller = 'sweep' }\nmesh = [{ path = '../art/floor.obj' }]";
    let files = MemoryFiles::from_iter([("/a/b/yard.toml", scene.as_bytes()), ("/a/art/floor.obj", mesh.as_bytes())]);
    Level::load_from(&AssetSource::Memory(files), "/a/b/yard.toml", &Overrides::default()).unwrap()
}

#[test]
fn a_large_level_arrives_over_a_bad_line_with_progress() {
    let mut game = Game::new(&floor_file(3.0, 2_000_000), 0);
    game.join("ann", line(150, 20, 0.2), idle);
    let mut received = Vec::new();
    for _ in 0..100 {
        game.run(0.1);
        if let Progress::Downloading { received: bytes, .. } = game.players[0].client.progress() {
            received.push(bytes);
        }
    }
    assert!(received.len() > 5 && received.is_sorted() && received[0] < received[received.len() - 1]);
    assert!((game.players[0].frames.last().unwrap().feet.y - 3.0).abs() < 0.01);
}

/// Ann's program stands still from the update in which her level arrives.
fn stalled_on_loading() -> Game {
    let mut game = Game::new(&level(&[FLOOR]), 0);
    game.join("ann", line(0, 0, 0.0), idle);
    while game.players[0].client.round() == 0 {
        assert!(game.players[0].error.is_none());
        game.step();
    }
    game.players[0].clock_rate = 0.0;
    game.run(10.0);
    game
}

#[test]
fn a_player_who_is_slow_to_draw_a_new_level_is_waited_for() {
    let mut game = stalled_on_loading();
    game.players[0].clock_rate = 1.0;
    game.run(2.0);
    assert_eq!(game.players[0].error, None);
    assert!(game.last().body("ann").is_some());
}

#[test]
fn a_player_who_was_stopped_while_loading_gets_the_name_again() {
    assert_eq!(answer(&mut stalled_on_loading(), "ann", ""), None);
}

#[test]
fn a_level_that_is_too_large_to_send_is_refused() {
    let host = |level: &Level| Host::new(MemoryNetwork::default().port(), level, HostOptions::default()).unwrap_err();
    let crowd = host(&level(&[FLOOR, "crowd = [{ name = 'fan', count = 2000, area = [90, 90] }]"]));
    assert!(matches!(crowd, HostError::TooManyBodies(_)));

    let scene = "mesh = [{ path = 'floor.obj' }]";
    let mesh = format!("v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n#{}", " ".repeat(64 << 20));
    let files = MemoryFiles::from_iter([("yard.toml", scene.as_bytes()), ("floor.obj", mesh.as_bytes())]);
    let large = Level::load_from(&AssetSource::Memory(files), "yard.toml", &Overrides::default()).unwrap();
    assert!(host(&large).to_string().starts_with("yard.toml: its files hold more than 64 MiB"));
}

#[test]
fn a_reload_reaches_everyone_who_then_stands_where_they_stood() {
    let mut game = Game::new(&floor_file(0.0, 0), 0);
    game.join("ann", usual_line(), |tick| Input::walking(Vec3::X * if tick < 60 { 4.0 } else { 0.0 }));
    game.join("bob", usual_line(), idle);
    game.players[1].client.controller = Some(ControllerKind::Rapier);
    game.run(3.0);
    let before = game.last().body("ann").unwrap().position;
    // The second comes while the first is on its way.
    for height in [-5.0, -1.0] {
        game.host.reload(&floor_file(height, 300_000)).unwrap();
        game.run(0.2);
    }
    game.run(5.0);
    assert!(game.players.iter().all(|player| player.error.is_none() && player.client.round() == 3));
    assert!(game.players[0].frames.last().unwrap().feet.abs_diff_eq(before.with_y(-1.0), 0.01));
    let simulation = game.host.simulation();
    assert_eq!(simulation.controller_of(simulation.find("bob").unwrap()), Some(ControllerKind::Rapier));
}

#[test]
fn players_are_told_when_the_host_ends_and_find_out_when_it_dies() {
    let mut game = Game::new(&level(&[FLOOR]), 0);
    game.join("ann", line(150, 20, 0.2), zigzag);
    game.run(3.0);
    game.is_host_stalled = true;
    game.run(4.8);
    assert_eq!(game.players[0].error, None);
    game.run(0.6);
    assert_eq!(game.players[0].error, Some(JoinError::HostLost));
    assert!(game.players[0].client.picture().is_some());

    game.is_host_stalled = false;
    game.join("bob", line(150, 20, 0.2), zigzag);
    game.run(3.0);
    let Game { host, mut players, .. } = game;
    drop(host);
    let error = (0..100).find_map(|_| players[1].client.update(STEP, idle).err());
    assert_eq!(error, Some(JoinError::Ended));
}

#[test]
fn a_player_joins_and_walks_over_udp_on_loopback() {
    let (mut host, address) =
        Host::listen("127.0.0.1:0".parse().unwrap(), &level(&[FLOOR]), HostOptions::default()).unwrap();
    let again = Host::listen(address, &level(&[FLOOR]), HostOptions::default());
    assert!(matches!(again, Err(HostError::Listen { .. })));

    let mut client = Client::connect(address, JoinOptions::named("ann")).unwrap();
    let (deadline, mut speed) = (Instant::now() + Duration::from_secs(60), 0.0);
    while speed != 3.0 {
        assert!(Instant::now() < deadline, "{client:?}");
        client.update(STEP, |_| Input::walking(Vec3::X * 3.0)).unwrap();
        speed = host.update(STEP).last().and_then(|tick| tick.frame.body("ann")).map_or(0.0, |ann| ann.velocity.x);
        std::thread::sleep(Duration::from_millis(1));
    }
}
