use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::game::{self, begin, playground};
use super::run::*;
use super::vehicles::{bus, door};
use crate::level::{Level, Overrides};
use crate::sim::{BodyId, Command, Damage, Input, Simulation, Snapshot, SnapshotError, WalkerSnapshot};

fn bytes(simulation: &Simulation) -> Vec<u8> {
    postcard::to_allocvec(&simulation.snapshot()).unwrap()
}

/// A snapshot that has been through JSON or through postcard.
fn sent(simulation: &Simulation, as_json: bool) -> Snapshot {
    if as_json {
        serde_json::from_str(&serde_json::to_string(&simulation.snapshot()).unwrap()).unwrap()
    } else {
        postcard::from_bytes(&bytes(simulation)).unwrap()
    }
}

/// Plays `ticks`. Every so often a snapshot is restored, into a fresh simulation or a used one, which must keep in step.
///
/// `prepare` comes before the snapshot and `step` after it.
fn check_restoring(
    level: &Level,
    ticks: usize,
    every: usize,
    prepare: fn(&mut Simulation),
    mut step: impl FnMut(&mut Simulation),
) {
    let (mut original, mut copies) = (begin(level), [begin(level), begin(level)]);
    for tick in 0..ticks {
        prepare(&mut original);
        copies.iter_mut().for_each(prepare);
        if tick % every == 0 {
            let turn = tick / every;
            let copy = &mut copies[turn % 2];
            match turn % 3 {
                0 => *copy = begin(level),
                1 => *copy = begin(level).without_first_player(),
                _ => (0..20).for_each(|_| copy.step(&Command { fire: true, ..Command::walking(Vec3::X) })),
            }
            copy.restore(&sent(&original, turn % 4 < 2)).unwrap();
            assert!(copy.bodies().eq(original.bodies()), "{}: restored at tick {tick}", level.name);
        }
        step(&mut original);
        for copy in &mut copies {
            step(copy);
            let differing = copy.bodies().zip(original.bodies()).find(|(a, b)| a != b);
            assert_eq!(differing, None, "{}: tick {tick}", level.name);
            assert!(copy.frame() == original.frame() && bytes(copy) == bytes(&original), "{}: tick {tick}", level.name);
        }
    }
}

#[test]
fn a_busy_playground_plays_on_to_the_same_bits() {
    for &controller in ControllerKind::ALL {
        let mut seen = BTreeSet::new();
        check_restoring(&playground(controller), game::TICKS, 10, game::administer, |simulation| {
            game::step(simulation);
            for event in simulation.frame().events {
                seen.insert(event.kind.to_string());
                seen.insert(format!("{} {} {}", event.who, event.kind, event.other.unwrap_or_default()));
            }
        });
        let rides = ["rider attached horse", "pillion attached horse", "driver attached bus", "gunner attached bus"];
        let others =
            ["swordsman quit ", "sword detached swordsman", "sailor attached ferry", "fired", "died", "joined"];
        for wanted in rides.into_iter().chain(others) {
            assert!(seen.contains(wanted), "{controller}: no `{wanted}` in {seen:?}");
        }
    }
}

#[test]
fn a_crowd_with_players_in_it_plays_on_to_the_same_bits() {
    for (controller, count) in [(Sweep, 300), (Ray, 60), (Rapier, 60)] {
        let side = (count as f32).sqrt() * 1.2;
        let crowd = format!("crowd = [{{ name = 'fan', count = {count}, area = [{side}, {side}], speed = 3 }}]");
        let level = level(
            controller,
            [0.0, 2.0, 0.0],
            &format!("box = [{FLOOR}]\n{crowd}\n{}", deck("path = [[0, 0, 0], [3, 0, 0]], spin = 30")),
        );
        let join = |simulation: &mut Simulation| {
            if simulation.tick() % 25 == 5 {
                simulation.join(&format!("guest {}", simulation.tick())).unwrap();
            }
        };
        check_restoring(&level, 90, 13, join, game::step);
    }
}

#[test]
fn crashing_vehicles_and_a_heap_of_balls_play_on_to_the_same_bits() {
    let cart =
        "{ name = 'cart', position = [0.5, 0, -8], yaw = 70, size = [2, 1, 4], seat = [{ feet = [0, 0.6, 0] }] }, ";
    let vehicles = bus("").replacen('[', &format!("[{cart}"), 1);
    let ball = |n| format!("{{ name = 'b{n}', position = [0, 0.5, -5], radius = 0.2, bounce = 0.3, friction = 0.2 }}");
    let balls: Vec<_> = (0..40).map(ball).collect();
    let wall = block([-30.0, 30.0], [0.0, 3.0], [-15.0, -14.0]);
    let tables =
        format!("character.riding = 'bus'\nbox = [{FLOOR}, {wall}]\n{vehicles}critter = [{}]", balls.join(", "));
    let mut pushed: f32 = 0.0;
    check_restoring(
        &level(Sweep, door(0), &tables),
        240,
        7,
        |_| {},
        |simulation| {
            simulation.step(&Command { drive: [1.0, 0.0], ..Command::default() });
            pushed = pushed.max(-8.0 - place(&simulation.frame(), "cart").z);
        },
    );
    assert!(pushed > 1.0, "the bus pushed the cart {pushed} m");
}

/// The busy game, at a tick with riders, a driver, a held item and shots.
fn busy() -> Simulation {
    let mut simulation = begin(&playground(Sweep));
    for _ in 0..82 {
        game::administer(&mut simulation);
        game::step(&mut simulation);
    }
    simulation
}

#[test]
fn a_snapshot_of_another_level_is_refused() {
    let mut simulation = begin(&playground(Sweep));
    let scaled = Level::playground(&Overrides { scale: Some(2.0), controller: Some(Sweep), ..Overrides::default() });
    for other in [scaled.unwrap(), level(Sweep, [0.0; 3], "")] {
        let other = begin(&other);
        assert_eq!(simulation.restore(&other.snapshot()), Err(SnapshotError::OtherLevel));
        assert_eq!(
            simulation.restore_walker(&other.snapshot_of(BodyId::PLAYER).unwrap()),
            Err(SnapshotError::OtherLevel)
        );
    }
}

#[test]
fn damage_is_named_and_changes_nothing() {
    let mut simulation = busy();
    let (whole, before) = (serde_json::to_value(simulation.snapshot()).unwrap(), bytes(&simulation));
    let [horse, rider, bus, sword] = ["horse", "rider", "bus", "sword"].map(|name| simulation.find(name).unwrap());
    let at = |id: BodyId, path: &str| {
        format!("/bodies/{}/{path}", simulation.bodies().position(|body| body.id == id).unwrap())
    };
    let seat = |to: BodyId, seat: usize| json!({ "to": to, "hold": { "seat": seat } });
    let cases = [
        ("/header/format".into(), json!(99), SnapshotError::Format(99)),
        ("/header/clock/base_tick".into(), json!(1000), Damage::Clock.into()),
        ("/vacant".into(), json!([3]), Damage::Bodies.into()),
        ("/generations".into(), json!(vec![0; 65]), Damage::Roster.into()),
        ("/critters/absent".into(), json!([[99, 1.0]]), Damage::Critters.into()),
        (at(bus, "state"), json!("platform"), Damage::Bodies.into()),
        (at(bus, "state/vehicle/steering"), json!(1e30), Damage::Number(bus).into()),
        (at(bus, "state/vehicle/deck"), json!(sword), Damage::Reference(bus).into()),
        (at(rider, "reference"), seat(horse, 2), Damage::Reference(rider).into()),
        (at(rider, "reference"), seat(bus, 3), Damage::Reference(rider).into()),
        (at(horse, "reference"), seat(horse, 0), Damage::Reference(rider).into()),
        (at(rider, "state/walker/name"), json!("horse"), Damage::Roster.into()),
        (at(rider, "state/walker/playhead"), json!([5, 5]), Damage::Number(rider).into()),
    ];
    for (path, value, error) in cases {
        let mut damaged = whole.clone();
        *damaged.pointer_mut(&path).unwrap() = value;
        assert_eq!(simulation.restore(&serde_json::from_value(damaged).unwrap()), Err(error), "{path}");
    }
    assert_eq!(bytes(&simulation), before);
}

#[test]
fn a_mount_that_rides_itself_is_refused() {
    let mut simulation = start(Sweep, [0.0; 3], &format!("box = [{FLOOR}]\nmount = [{HORSE}]"));
    let (horse, mut saved) = (simulation.find("horse").unwrap(), serde_json::to_value(simulation.snapshot()).unwrap());
    saved["bodies"][1]["reference"] = json!({ "to": horse, "hold": { "seat": 0 } });
    assert_eq!(simulation.restore(&serde_json::from_value(saved).unwrap()), Err(Damage::Reference(horse).into()));
}

/// The JSON pointer of each number in `value`.
fn numbers(value: &Value, path: String) -> Vec<String> {
    match value {
        Value::Number(_) => vec![path],
        Value::Array(list) => {
            list.iter().enumerate().flat_map(|(key, item)| numbers(item, format!("{path}/{key}"))).collect()
        }
        Value::Object(map) => map.iter().flat_map(|(key, item)| numbers(item, format!("{path}/{key}"))).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn no_float_may_be_infinite() {
    let mut simulation = busy();
    let mut saved = serde_json::to_value(simulation.snapshot()).unwrap();
    let floats: Vec<_> =
        numbers(&saved, String::new()).into_iter().filter(|path| saved.pointer(path).unwrap().is_f64()).collect();
    assert!(floats.len() > 500);
    for path in floats {
        // As an `f32`, this is infinity.
        let old = std::mem::replace(saved.pointer_mut(&path).unwrap(), json!(1e300));
        let read: Result<Snapshot, _> = serde::Deserialize::deserialize(&saved);
        assert!(!read.is_ok_and(|snapshot| simulation.restore(&snapshot).is_ok()), "{path}");
        *saved.pointer_mut(&path).unwrap() = old;
    }
}

#[test]
fn damaged_bytes_are_refused_or_play_on_without_a_panic() {
    let (original, mut random) = (busy(), fastrand::Rng::with_seed(1));
    let group = |name| postcard::to_allocvec(&original.snapshot_of(original.find(name).unwrap()).unwrap()).unwrap();
    let (saved, mut accepted) = ([bytes(&original), group("rider"), group("driver")], 0);
    let rounds = 3000;
    for round in 0..rounds {
        let (mut damaged, mut simulation) = (saved[round % 3].clone(), original.clone());
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..damaged.len());
            damaged[at] = [random.u8(..), random.u8(..24), 0xff, damaged[at] ^ 0x40][random.usize(..4)];
        }
        let is_restored = if round % 3 == 0 {
            postcard::from_bytes::<Snapshot>(&damaged).is_ok_and(|snapshot| simulation.restore(&snapshot).is_ok())
        } else {
            postcard::from_bytes::<WalkerSnapshot>(&damaged)
                .is_ok_and(|group| simulation.restore_walker(&group).is_ok())
        };
        if is_restored {
            accepted += 1;
            let input = Input { r#use: round % 2 == 0, fire: true, drive: [1.0; 2], ..Input::walking(Vec3::X) };
            let inputs: Vec<_> = simulation.players().map(|(player, _)| (player, input)).collect();
            (0..2).for_each(|_| simulation.step_players(&inputs));
            simulation.snapshot();
        }
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&accepted), "{accepted}");
}

#[test]
fn an_item_that_a_platform_holds_is_restored() {
    let tables = format!("{}\nitem = [{{ name = 'flag', held_by = 'deck' }}]", deck("spin = 20"));
    let mut simulation = start(Sweep, [0.0, 0.1, 0.0], &tables);
    assert_eq!(simulation.restore(&simulation.snapshot()), Ok(()));
    assert_eq!(simulation.frame().body("flag").unwrap().on.as_deref(), Some("deck"));
}
