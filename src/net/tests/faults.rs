use std::path::Path;

use fastrand::Rng;

use super::proxy::Proxy;
use super::rig::*;
use crate::check::{SceneReferee, Wanderer};
use crate::net::Transport;
use crate::net::connection::{Connection, RELIABLE_WINDOW, Side};
use crate::net::handshake::{Greeting, Verdict, read_hello};
use crate::net::protocol::{RELEASE, encode};
use crate::sim::record::{HostRecorder, Position, Recording, Timeline};
use crate::sim::{Admin, Command};

/// Ann, who is alone in her part of the level, and whose every tick must be predicted whatever the others do.
fn with_a_witness() -> Game {
    let mut game = Game::new(&level(&[FLOOR, &places([("ann", Vec3::X * 150.0), ("eve", Vec3::ZERO)])]), 1);
    game.join("ann", line(150, 20, 0.0), zigzag);
    game.run(1.0);
    game
}

#[track_caller]
fn assert_undisturbed(game: &Game) {
    assert_eq!((&game.players[0].error, game.players[0].client.statistics().corrections), (&None, 0));
    assert_eq!(exact_share(&game.misses(0, "ann")), 1.0);
}

#[test]
fn a_client_that_forges_its_speed_its_clock_and_its_rate_of_fire_gains_nothing() {
    let mut game = with_a_witness();
    let forged = |_| Input { fire: true, aim: Some(Vec3::Y), ..Input::walking(Vec3::NEG_X * 500.0) };
    let eve = game.join("eve", line(0, 0, 0.0), forged);
    game.players[eve].clock_rate = 3.0;
    game.run(4.0);
    let path: Vec<f32> = game.played.iter().filter_map(|tick| Some(tick.frame.body("eve")?.position.x)).collect();
    assert!(path.windows(2).all(|pair| pair[0] - pair[1] <= 12.0 / 60.0 + 1e-4) && path[path.len() - 1] < -30.0);
    let shots = game.count(EventKind::Fired, "eve");
    assert!((path.len() / 8..=path.len() / 6 + 1).contains(&shots), "{shots} shots in {} ticks", path.len());
    assert_undisturbed(&game);
}

#[test]
fn numbers_that_are_no_numbers_move_nobody() {
    let mut game = with_a_witness();
    game.join("eve", line(0, 0, 0.0), |tick| {
        let number = [f32::NAN, f32::INFINITY, f32::MAX][tick as usize % 3];
        Input { drive: [number; 2], fire: true, aim: Some(Vec3::splat(number)), ..Input::walking([number; 3]) }
    });
    game.run(2.0);
    assert!(game.last().body("eve").unwrap().position.abs_diff_eq(Vec3::ZERO, 0.01));
    assert!(game.last().bodies.iter().all(|body| body.position.is_finite()));
    assert_undisturbed(&game);
}

#[test]
fn noise_floods_and_replays_disturb_nobody() {
    let (mut game, mut rng) = (with_a_witness(), Rng::with_seed(1));
    let (mut proxy, client) = Proxy::new(&game, "eve");
    game.add(client, |tick| Input { fire: tick == 30, ..idle(tick) });
    proxy.run(&mut game, 400);
    assert_eq!(game.count(EventKind::Fired, "eve"), 1);

    let (overheard, mut stranger) = (proxy.to_host.sent.clone(), game.network.port());
    for round in 0..400 {
        for _ in 0..20 {
            let noise: Vec<u8> = (0..rng.usize(..3000)).map(|_| rng.u8(..)).collect();
            let replay = rng.choice(&overheard).unwrap();
            stranger.send(game.address, &noise);
            game.network.port().send(game.address, replay);
            proxy.to_host.port.send(game.address, replay);
            // A packet with nothing in it.
            proxy.to_host.say(&[0]);
        }
        let password = if round % 2 == 0 { "guess" } else { "" };
        game.network.port().send(game.address, &Greeting::new(password, "half", RELEASE).unwrap().hello);
        proxy.run(&mut game, 1);
    }
    assert_eq!(Vec::from_iter(game.host.names()), ["ann", "eve"]);
    assert_eq!((game.count(EventKind::Fired, "eve"), game.count(EventKind::Joined, "eve")), (1, 1));
    assert_undisturbed(&game);
}

#[test]
fn handshakes_that_are_never_finished_cost_the_host_bounded_memory() {
    let mut game = Game::new(&level(&[FLOOR]), 1);
    let mut knock = |count: usize| {
        let hellos = |_| {
            game.network.port().send(game.address, &Greeting::new("", "half", RELEASE).unwrap().hello);
            game.host.update(3 * STEP);
        };
        allocation_counter::measure(|| (0..count).for_each(hellos)).bytes_current
    };
    let (first, later) = (knock(200), knock(400));
    assert!((10_000..1_000_000).contains(&first) && later.abs() < 1000, "{first} and {later} bytes");
}

#[test]
fn a_client_that_acknowledges_nothing_is_sent_no_more_than_the_window() {
    let greeting = Greeting::new("", "eve", RELEASE).unwrap();
    let Some(Verdict::Request(request)) = read_hello(&greeting.hello, "") else { panic!("it was refused") };
    let mut connection = Connection::new(Side::Host, request.accept().unwrap().1);
    let accepted = (0..1000).filter(|_| connection.send_reliably(&vec![0_u8; 1022])).count();
    assert_eq!((accepted, connection.is_garbled()), (RELIABLE_WINDOW / 1024, false));
}

#[test]
fn a_fragment_that_is_out_of_range_ends_only_its_own_connection() {
    // Of the unreliable and the reliable kind: its packet's number, its channel, its message, and then number 9 of 2.
    for (kind, channel, is_for_host) in [(3, 0, true), (2, 1, true), (3, 0, false), (2, 1, false)] {
        let mut game = with_a_witness();
        let (mut proxy, client) = Proxy::new(&game, "eve");
        game.add(client, idle);
        proxy.run(&mut game, 200);
        let fragment = [&[kind, 63, channel, 63, 9, 2, 0x44, 0xb0][..], &[0; 1200]].concat();
        if is_for_host { &mut proxy.to_host } else { &mut proxy.to_client }.say(&encode(&vec![fragment]));
        proxy.run(&mut game, 50);
        assert_eq!(game.players[1].error, Some(JoinError::Garbled));
        assert_eq!(Vec::from_iter(game.host.names()), ["ann"]);
        assert_undisturbed(&game);
    }
}

#[test]
fn a_player_who_stalls_stops_walking_and_then_carries_on() {
    let mut game = with_a_witness();
    game.join("eve", usual_line(), |_| Input::walking(Vec3::NEG_X * 4.0));
    game.run(2.0);
    game.stall(1, 4.0);
    assert_eq!(game.last().body("eve").unwrap().velocity, Vec3::ZERO);
    game.run(3.0);
    let misses = game.misses(1, "eve");
    assert_eq!((exact_share(&misses[misses.len() - 60..]), &game.players[1].error), (1.0, &None));
    assert_undisturbed(&game);
}

#[test]
fn the_player_in_the_hosts_own_window_keeps_its_place_through_any_stall() {
    let options = HostOptions { own_name: Some("ann".into()), ..HostOptions::default() };
    let mut game = Game::with(&level(&[FLOOR]), options);
    game.join("ann", line(0, 0, 0.0), zigzag);
    game.run(2.0);
    game.stall(0, 20.0);
    game.run(3.0);
    let misses = game.misses(0, "ann");
    assert_eq!((exact_share(&misses[misses.len() - 60..]), &game.players[0].error), (1.0, &None));
}

#[test]
fn players_ride_out_a_host_that_stalls() {
    let mut game = with_a_witness();
    game.is_host_stalled = true;
    game.run(3.0);
    game.is_host_stalled = false;
    game.run(8.0);
    let (misses, statistics) = (game.misses(0, "ann"), game.players[0].client.statistics());
    assert_eq!(exact_share(&misses[misses.len() - 120..]), 1.0);
    assert!(statistics.ticks_ahead < 20, "{statistics:?}");
}

/// Players join, wander, use what they find, and leave or fall silent, all at random and on bad lines.
fn random_game(seed: u64) -> (Level, Game) {
    let yard = "platform = [{ name = 'ferry', size = [6, 0.2, 6], path = [[-9, 0.1, 3], [9, 0.1, 9]], speed = 2 }]
                item = [{ name = 'sword', position = [-7, 0.05, 11] }]
                critter = [{ name = 'ball', position = [-6, 0.3, 13], bounce = 0.7, respawn = 1 }]";
    let level = level(&[FLOOR, &HORSE.replace("[1.5, 0, 0]", "[-11, 0, 10]"), &bus(), yard]);
    let (mut game, mut rng) = (Game::new(&level, 0), Rng::with_seed(seed));
    for number in 0..24 {
        match (rng.u8(..4), game.players.len()) {
            (0, count @ 3..) => drop(game.players.remove(rng.usize(..count))),
            (1, count @ 3..) => game.players[rng.usize(..count)].clock_rate = 0.0,
            _ => {
                let (mut wanderer, mut keys) = (Wanderer::new(rng.u64(..), TickRate::default()), rng.fork());
                let conditions = line(rng.u64(..=400), rng.u64(..=60), rng.f32() * 0.2);
                let player = game.join(&format!("p{number}"), conditions, move |_| {
                    let input = wanderer.next().unwrap().input();
                    Input { walk: input.walk / 3.0, r#use: keys.u8(..40) == 0, fire: keys.u8(..90) == 0, ..input }
                });
                game.players[player].clock_rate = 0.99 + 0.02 * rng.f64();
            }
        }
        game.run(0.5);
    }
    (level, game)
}

#[test]
fn the_referee_finds_no_fault_as_players_come_and_go_and_no_client_loses_its_game() {
    let mut rides = 0;
    for seed in 0..4 {
        let (level, game) = random_game(seed);
        let mut referee = SceneReferee::new(&level, &game.played[0].frame);
        for tick in &game.played[1..] {
            assert_eq!(referee.judge(&Command::default(), &tick.frame), [], "seed {seed}");
            rides += tick.frame.bodies.iter().filter(|body| body.seat.is_some()).count();
        }
        assert!(game.played.iter().flat_map(|tick| &tick.admin).any(|admin| matches!(admin, Admin::Leave(_))));
        assert!(game.players.iter().all(|player| player.error.is_none()), "seed {seed}");
    }
    assert!(rides > 0);
}

fn replays(path: &Path, game: &Game) {
    let recording = Recording::open(path).unwrap();
    let (start, mut simulation) = (recording.simulation().unwrap(), recording.simulation().unwrap());
    let ticks: Vec<_> = recording.ticks.map(Result::unwrap).collect();
    assert_eq!(ticks.len(), game.played.len());
    for (tick, played) in ticks.iter().zip(&game.played) {
        tick.play(&mut simulation);
        assert_eq!(simulation.frame(), played.frame);
        assert_eq!(tick.position, Some(Position::of(&played.frame)));
    }
    let mut timeline = Timeline::of_players(start, ticks.into_iter().map(|tick| tick.players).collect());
    for tick in [game.played.len() - 1, 100] {
        timeline.seek(tick);
        assert_eq!(timeline.simulation().frame().bodies, game.played[tick].frame.bodies);
    }
}

#[test]
fn a_hosts_recording_holds_every_player_and_replays_to_the_bit() {
    let (folder, (level, mut game)) = (tempfile::TempDir::new().unwrap(), random_game(9));
    game.players.iter_mut().for_each(|player| player.client.controller = Some(ControllerKind::Rapier));
    game.run(1.0);
    let path = folder.path().join("game.rec");
    let mut recorder = HostRecorder::create(&path, &level, TickRate::default()).unwrap();
    game.played.iter().for_each(|tick| recorder.write(&tick.admin, &tick.inputs, &tick.frame).unwrap());
    recorder.flush().unwrap();
    replays(&path, &game);
}
