//! Real traffic, damaged inside its encryption: an error at worst, never a panic or a hang.
//!
//! `FUZZ_SECONDS` makes each test go on, and `FUZZ_SEED` gives it other damage.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::proxy::Proxy;
use super::rig::*;

/// The games that an ordinary test run plays, and the steps of each.
const GAMES: u64 = 12;
const STEPS: usize = 500;

fn setting(name: &str) -> u64 {
    std::env::var(name).map_or(0, |value| value.parse().expect("a whole number"))
}

/// Most damage keeps the length, so that it gets past the framing and into the messages.
fn damage(bytes: &mut Vec<u8>, rng: &mut Rng) {
    const NUMBERS: [f32; 8] = [f32::NAN, f32::INFINITY, f32::MAX, -1e9, 9e4, 1e-40, -0.0, 1.0];
    let at = rng.usize(..bytes.len().max(1));
    let new = match rng.u8(..12) {
        0 => return bytes.truncate(at),
        1 => return bytes.insert(at, rng.u8(..)),
        2 | 3 => rng.choice(NUMBERS).unwrap().to_le_bytes().to_vec(),
        4 => vec![rng.choice([0, 0x7f, 0x80, 0xff]).unwrap(); rng.usize(1..10)],
        5..8 => vec![rng.u8(..8)],
        8..11 => vec![bytes.get(at).unwrap_or(&0) ^ (1 << rng.u8(..8))],
        _ => vec![rng.u8(..)],
    };
    bytes.iter_mut().skip(at).zip(new).for_each(|(byte, new)| *byte = new);
}

/// Eve plays through a proxy that damages her packets to the host or, if not `is_for_host`, those from it.
fn fuzz(is_for_host: bool) {
    let things =
        "item = [{ name = 'sword', position = [0, 0.05, 5] }]\ncritter = [{ name = 'ball', position = [5, 2, 5] }]";
    let (horse, players) = (HORSE.replace("[1.5, 0, 0]", "[-3, 0, 4]"), places([("bob", door(1))]));
    let level = level(&[FERRY, &horse, &bus(), things, &players]);
    let (end, first) = (Instant::now() + Duration::from_secs(setting("FUZZ_SECONDS")), setting("FUZZ_SEED") << 32);
    let (mut damaged, mut games, mut ended) = (0, 0, 0);
    while games < GAMES || Instant::now() < end {
        let (mut game, mut rng) = (Game::new(&level, 0), Rng::with_seed(first + games));
        games += 1;
        let keys = |tick: u64| Input {
            drive: [1.0, 0.2],
            r#use: tick == 9,
            fire: tick % 9 == 3,
            ..zigzag(tick.saturating_sub(9))
        };
        game.join("bob", line(0, 0, 0.0), keys);
        let (mut proxy, mut client) = Proxy::new(&game, "eve");
        client.controller = rng.choice(ControllerKind::ALL).copied();
        game.add(client, keys);
        let feet = rng.choice([door(0), door(2), Vec3::new(-4.4, 0.0, 4.0), Vec3::new(0.0, 0.0, 6.0)]).unwrap();
        let (calm, odds) = (rng.usize(..STEPS / 2), rng.u8(1..6));
        for step in 0..STEPS {
            game.host.place("eve", feet);
            game.step();
            let mut tamper = |bytes: &mut Vec<u8>| {
                if step >= calm && rng.u8(..odds) == 0 {
                    damage(bytes, &mut rng);
                    damaged += 1;
                }
            };
            if is_for_host {
                proxy.relay(&mut tamper, |_| {})
            } else {
                proxy.relay(|_| {}, &mut tamper)
            }
            if game.players[1].error.is_some() {
                ended += 1;
                break;
            }
        }
        assert_eq!(game.players[0].error, None, "game {games}");
        assert!(game.last().bodies.iter().all(|body| body.position.is_finite()), "game {games}");
    }
    // Some damage is noticed, and some gets in.
    assert!(ended > 0 && damaged > ended, "{damaged} packets, {ended} of {games} games");
    println!("{damaged} damaged packets in {games} games, of which {ended} ended with an error");
}

#[test]
fn damage_on_the_way_to_the_host_harms_only_its_sender() {
    fuzz(true);
}

#[test]
fn damage_on_the_way_to_a_client_is_at_worst_an_error() {
    fuzz(false);
}
