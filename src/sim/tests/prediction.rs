use super::game::{self, begin, playground};
use super::run::*;
use super::vehicles::{bus, door};
use crate::check::Wanderer;
use crate::level::{Change, Level};
use crate::sim::{Admin, BodyId, Input, Simulation, TickRate, WalkerSnapshot};

/// How many ticks the client runs ahead of the last state that it has from the host.
const LEAD: usize = 12;

fn sent(simulation: &Simulation, walker: BodyId) -> Vec<u8> {
    postcard::to_allocvec(&simulation.snapshot_of(walker).unwrap()).unwrap()
}

/// A player joins at `feet`, presses use, and wanders at `speed`. A client that has seen nothing else of the game
/// rewinds and replays, and must get the host's bits. Returns the names of all that carried the player.
fn predict(level: &Level, feet: [f32; 3], speed: f32) -> Vec<String> {
    let mut host = begin(level).without_first_player();
    let mut client = host.clone();
    let player = host.join("red").unwrap();
    let walker = host.walker_of(player).unwrap();
    host.administer(&Admin::Change(player, Change::Teleport(feet.into()))).unwrap();
    host.step_players(&[(player, Input { r#use: true, ..Input::default() })]);

    let inputs = Wanderer::new(3, TickRate::default()).take(300).enumerate().map(|(tick, command)| {
        let walk = command.walk.clamp_length_max(speed);
        Input { walk, drive: [1.0, walk.x.signum()], respawn: tick == 280, ..command.input() }
    });
    let inputs: Vec<Input> = inputs.collect();
    let (mut states, mut carriers) = (vec![sent(&host, walker)], Vec::new());
    for &input in &inputs {
        host.step_players(&[(player, input)]);
        states.push(sent(&host, walker));
        carriers.extend(host.carriers(walker).map(|id| host.body(id).unwrap().name.to_string()));
    }
    for from in (0..inputs.len() - LEAD).step_by(5) {
        client.restore_walker(&postcard::from_bytes::<WalkerSnapshot>(&states[from]).unwrap()).unwrap();
        for tick in from..from + LEAD {
            client.step_walker(walker, &inputs[tick]);
            let wanted: WalkerSnapshot = postcard::from_bytes(&states[tick + 1]).unwrap();
            assert_eq!(client.snapshot_of(walker).unwrap(), wanted, "from {from} at {feet:?}");
            assert!(sent(&client, walker) == states[tick + 1], "from {from} at {feet:?}: the sign of a zero differs");
        }
    }
    carriers
}

#[test]
fn a_walker_alone_is_predicted_to_the_bit_on_the_ground_and_on_a_lift() {
    for &controller in ControllerKind::ALL {
        let level = playground(controller);
        assert!(predict(&level, [0.0; 3], 6.0).is_empty());
        assert!(predict(&level, [-12.05, 0.3, -41.0], 0.3).contains(&"lift".into()), "{controller}");
    }
}

#[test]
fn a_mount_and_a_vehicle_are_predicted_to_the_bit_on_the_ground_and_on_a_platform() {
    let barge = "platform = [{ name = 'barge', size = [60, 0.2, 60], path = [[0, -0.1, 0], [9, 2, 0]], spin = 10 }]";
    let walker = "npc = [{ name = 'far', spawn = [0, 0, 28], script = [{ seconds = 9, walk = [1, 0] }] }]";
    for &controller in ControllerKind::ALL {
        for (ground, is_barge) in [(format!("box = [{FLOOR}]"), false), (barge.into(), true)] {
            let rides =
                [("horse", format!("mount = [{HORSE}]"), [0.5, 0.0, 0.0]), ("bus", bus("top_speed = 5"), door(0))];
            for (name, table, feet) in rides {
                let carriers =
                    predict(&level(controller, [-20.0, 0.0, 0.0], &format!("{ground}\n{walker}\n{table}")), feet, 3.0);
                assert!(carriers.contains(&name.into()), "{controller} {name}");
                assert_eq!(carriers.contains(&"barge".into()), is_barge, "{controller} {name}");
            }
        }
    }
}

#[test]
fn predicting_moves_only_the_group_the_platforms_and_what_stands_on_those() {
    let mut simulation = begin(&playground(Sweep));
    for _ in 0..82 {
        game::administer(&mut simulation);
        game::step(&mut simulation);
    }
    let (rider, before): (_, Vec<_>) = (simulation.find("rider").unwrap(), simulation.bodies().collect());
    simulation.restore_walker(&simulation.snapshot_of(rider).unwrap()).unwrap();
    (0..10).for_each(|_| simulation.step_walker(rider, &Input { r#use: true, fire: true, ..Input::walking(Vec3::X) }));
    assert_eq!(simulation.bodies().count(), before.len());
    let changed: Vec<_> = simulation
        .bodies()
        .zip(before)
        .filter(|(now, then)| now != then)
        .map(|(now, _)| now.name.to_string())
        .collect();
    let (on_decks, platforms) =
        (["ferryman", "dancer", "sailor", "spinner"], ["lift", "ferry", "mast", "turntable", "crusher"]);
    assert_eq!(changed, [&on_decks[..2], &["horse"], &platforms, &["rider", "pillion"], &on_decks[2..]].concat());
}

#[test]
fn restoring_a_walker_replaces_those_who_had_its_seat_its_slot_or_its_name() {
    let level = level(Sweep, [0.0; 3], &format!("box = [{FLOOR}]\nmount = [{HORSE}]"));
    let (mut host, mut client) = (begin(&level), begin(&level));
    let horse = host.find("horse").unwrap();
    let red = host.join("red").ok().and_then(|red| host.walker_of(red)).unwrap();
    host.mount(red, horse).unwrap();
    client.mount(BodyId::PLAYER, horse).unwrap();
    for name in ["blue", "red"] {
        client.join(name).unwrap();
    }

    client.restore_walker(&host.snapshot_of(red).unwrap()).unwrap();
    assert!(client.players().eq(host.players()));
    assert_eq!((client.body(red), client.reference(BodyId::PLAYER)), (host.body(red), None));
}
