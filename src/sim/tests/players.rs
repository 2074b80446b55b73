use super::game::{self, begin, playground};
use super::run::*;
use super::vehicles::{bus, door};
use crate::level::{Change, Setting};
use crate::sim::record::Timeline;
use crate::sim::{Admin, BodyId, Command, EventKind, Frame, Input, PlayerId, RosterError, Simulation, UseRefusal};

const USE_KEY: Input = Input {
    walk: Vec3::ZERO,
    jump: false,
    jump_held: false,
    crouch: false,
    rise: 0.0,
    dash: false,
    drive: [0.0; 2],
    r#use: true,
    fire: false,
    aim: None,
    put_right: false,
    respawn: false,
};

fn field(tables: &str) -> Simulation {
    start(Sweep, [0.0; 3], &format!("box = [{FLOOR}]\n{tables}"))
}

fn join_at(simulation: &mut Simulation, name: &str, feet: [f32; 3]) -> PlayerId {
    let player = simulation.join(name).unwrap();
    simulation.administer(&Admin::Change(player, Change::Teleport(feet.into()))).unwrap();
    player
}

fn frame(simulation: &Simulation, player: PlayerId) -> Frame {
    simulation.frame_of(simulation.walker_of(player).unwrap()).unwrap()
}

fn events(simulation: &Simulation) -> Vec<(EventKind, String)> {
    simulation.frame().events.iter().map(|event| (event.kind, event.who.to_string())).collect()
}

#[test]
fn each_player_has_its_own_input_frame_and_probes() {
    let mut simulation = field("");
    let (red, blue) =
        (join_at(&mut simulation, "red", [5.0, 0.0, 0.0]), join_at(&mut simulation, "blue", [9.0, 0.0, 0.0]));
    let [red_walker, blue_walker] = [red, blue].map(|player| simulation.walker_of(player).unwrap());
    simulation.set_probing_of(red_walker, true);
    for _ in 0..60 {
        simulation.step_players(&[(red, Input::walking(Vec3::Z * 2.0)), (blue, Input::walking(Vec3::X * 3.0))]);
    }
    assert!(frame(&simulation, red).feet.abs_diff_eq(Vec3::new(5.0, 0.0, 2.0), 0.001));
    assert!(frame(&simulation, blue).feet.abs_diff_eq(Vec3::new(12.0, 0.0, 0.0), 0.001));
    assert!(frame(&simulation, red).bodies.iter().map(|body| &*body.name).eq(["player", "blue"]));
    assert_eq!(simulation.frame().feet, Vec3::ZERO);
    assert!(!simulation.probes_of(red_walker).is_empty());
    assert!(simulation.probes_of(blue_walker).is_empty() && simulation.probes().is_empty());
}

#[test]
fn joining_and_leaving_are_events_of_the_next_tick() {
    let mut simulation = field("");
    let red = simulation.join("red").unwrap();
    simulation.step_players(&[]);
    assert_eq!(events(&simulation), [(Joined, "red".into())]);
    simulation.leave(red).unwrap();
    simulation.step_players(&[]);
    assert_eq!(serde_json::to_string(&simulation.frame().events).unwrap(), r#"[{"kind":"quit","who":"red"}]"#);
    assert!(simulation.frame().bodies.is_empty());
}

#[test]
fn the_handle_of_one_who_left_does_not_drive_the_next_in_its_slot() {
    let mut simulation = field("");
    let red = simulation.join("red").unwrap();
    simulation.leave(red).unwrap();
    let blue = join_at(&mut simulation, "blue", [5.0, 0.0, 0.0]);
    assert_eq!((red.slot(), simulation.walker_of(red)), (blue.slot(), None));
    simulation.step_players(&[(red, Input::walking(Vec3::X))]);
    assert_eq!(frame(&simulation, blue).feet, Vec3::X * 5.0);
    assert_eq!(simulation.leave(red), Err(RosterError::NoSuchPlayer));
}

#[test]
fn a_full_game_stands_apart_on_the_ground_and_refuses_one_more() {
    let mut host = begin(&playground(Sweep)).without_first_player();
    for number in 0..PlayerId::MAX_PLAYERS {
        host.join(&format!("bot {number}")).unwrap();
    }
    assert_eq!(host.join("late"), Err(RosterError::Full));
    let bodies: Vec<_> = host.players().map(|(_, walker)| host.body(walker).unwrap()).collect();
    for (index, body) in bodies.iter().enumerate() {
        assert!(body.grounded, "{body:?}");
        assert!(bodies[..index].iter().all(|other| other.position.distance(body.position) > 0.5), "{body:?}");
    }
}

#[test]
fn a_name_must_be_tidy_and_free() {
    let mut simulation = begin(&playground(Sweep)).without_first_player();
    simulation.join("red").unwrap();
    for name in ["", " red", "two\nlines", &"x".repeat(33)] {
        assert_eq!(simulation.join(name), Err(RosterError::BadName));
    }
    for name in ["red", "player", "horse", "ball 1"] {
        assert_eq!(simulation.join(name), Err(RosterError::NameTaken(name.into())));
    }
}

#[test]
fn a_host_with_no_player_has_no_character_and_a_shorter_trace() {
    let mut host = field(&format!("character.riding = 'horse'\nmount = [{HORSE}]")).without_first_player();
    assert!(host.frame().events.is_empty());
    host.step(&Command { change: Some(Change::Teleport(Vec3::X)), respawn: true, ..Command::default() });
    let line = serde_json::to_value(host.frame()).unwrap();
    let mut keys: Vec<_> = line.as_object().unwrap().keys().collect();
    keys.sort();
    assert_eq!(keys, ["bodies", "events", "tick", "time"]);
    assert!(host.frame().events.is_empty() && host.bodies().all(|body| &*body.name == "horse"));

    let red = host.join("red").unwrap();
    assert_eq!(host.mount(host.walker_of(red).unwrap(), host.find("horse").unwrap()), Ok(0));
}

#[test]
fn one_who_has_left_is_not_solid() {
    let mut simulation = field("");
    let red = join_at(&mut simulation, "red", [1.0, 0.0, 0.0]);
    let walk = |simulation: &mut Simulation| {
        (0..60).for_each(|_| simulation.step(&Command::walking(Vec3::X * 2.0)));
        simulation.frame().feet.x
    };
    near(walk(&mut simulation), 0.4, 0.01, "stopped by red");
    simulation.leave(red).unwrap();
    near(walk(&mut simulation), 2.4, 0.01, "after red has left");
}

#[test]
fn leaving_gives_up_the_seat_and_the_item() {
    let item = "item = [{ name = 'sword', size = [0.1, 0.1, 0.8], position = [20, 0.05, -0.6] }]";
    let mut simulation = start(Sweep, [-9.0, 0.0, 0.0], &format!("box = [{FLOOR}]\n{}{item}", bus("")));
    let red = join_at(&mut simulation, "red", [20.0, 0.0, 0.0]);
    simulation.step_players(&[(red, USE_KEY)]);
    simulation.administer(&Admin::Change(red, Change::Teleport(door(0).into()))).unwrap();
    simulation.step_players(&[(red, USE_KEY)]);
    let [bus, sword] = ["bus", "sword"].map(|name| simulation.find(name).unwrap());
    assert_eq!(
        (simulation.carriers(sword).last(), simulation.steered_by(simulation.find("red").unwrap())),
        (Some(bus), Some(bus))
    );

    simulation.leave(red).unwrap();
    simulation.step_players(&[]);
    assert!(simulation.passengers(bus).unwrap().roles.iter().all(Option::is_none));
    let sword = simulation.body(sword).unwrap();
    assert!(sword.on.is_none() && (sword.position.y - 0.05).abs() < 0.001, "{sword:?}");
}

#[test]
fn of_two_who_ask_for_one_seat_the_second_is_told_why_not() {
    let mut simulation = start(Sweep, [-9.0, 0.0, 0.0], &format!("box = [{FLOOR}]\n{}", bus("")));
    let [x, y, z] = door(0);
    let players =
        [("red", -0.35), ("blue", 0.35)].map(|(name, along)| join_at(&mut simulation, name, [x, y, z + along]));
    simulation.step_players(&[(players[1], USE_KEY), (players[0], USE_KEY)]);
    assert_eq!(players.map(|player| frame(&simulation, player).seat), [Some(0), None]);
    let refused = simulation.frame().events.into_iter().find(|event| event.kind == EntryRefused).unwrap();
    assert_eq!((&*refused.who, refused.refusal), ("blue", Some(UseRefusal::RoleTaken)));
}

#[test]
fn an_npc_obeys_the_player_who_takes_it_over_and_then_its_script_again() {
    let mut simulation =
        field("npc = [{ name = 'guard', spawn = [5, 0, 0], script = [{ seconds = 1, walk = [2, 0] }] }]");
    let guard = simulation.find("guard").unwrap();
    let player = simulation.administer(&Admin::TakeOver(guard)).unwrap();
    for taken in [guard, BodyId::PLAYER] {
        assert_eq!(simulation.administer(&Admin::TakeOver(taken)), Err(RosterError::WrongBody));
    }
    (0..60).for_each(|_| simulation.step_players(&[(player, Input::walking(Vec3::Z))]));
    simulation.leave(player).unwrap();
    (0..90).for_each(|_| simulation.step_players(&[]));
    assert!(simulation.body(guard).unwrap().position.abs_diff_eq(Vec3::new(7.0, 0.0, 1.0), 0.001));
}

#[test]
fn a_players_controller_and_settings_are_its_own() {
    let mut simulation = field("");
    let [red, blue] = ["red", "blue"].map(|name| simulation.join(name).unwrap());
    simulation.administer(&Admin::Change(red, Change::Set(Setting::JumpSpeed, 8.0))).unwrap();
    simulation.set_controller(Ray);
    let jump = Input { jump: true, jump_held: true, ..Input::default() };
    simulation.step_players(&[(red, jump), (blue, jump), (PlayerId::FIRST, jump)]);
    let speeds = [red, blue, PlayerId::FIRST].map(|player| frame(&simulation, player).velocity.y.round());
    assert_eq!(speeds, [8.0, 5.0, 0.0]);
}

#[test]
fn players_who_joined_can_shoot_each_other() {
    let mut simulation = field("");
    let (red, blue) =
        (join_at(&mut simulation, "red", [5.0, 0.0, 0.0]), join_at(&mut simulation, "blue", [9.0, 0.0, 0.0]));
    simulation.step_players(&[(red, Input { fire: true, aim: Some(Vec3::X), ..Input::default() })]);
    (0..60).for_each(|_| simulation.step_players(&[]));
    assert_eq!([red, blue].map(|player| frame(&simulation, player).health), [3, 2]);
}

#[test]
fn an_input_has_no_way_to_spell_a_change() {
    assert_eq!(serde_json::from_str::<Input>(r#"{"use":true}"#).unwrap(), USE_KEY);
    assert!(serde_json::from_str::<Input>(r#"{"teleport":[0,0,0]}"#).is_err());
    let command = Command { change: Some(Change::Rate(10)), ..USE_KEY.into() };
    assert_eq!(Command::from(command.input()), Command { change: None, ..command });
}

#[test]
fn a_timeline_scrubs_across_joins_and_leaves() {
    let mut timeline = Timeline::new(begin(&playground(Sweep)));
    let mut frames = vec![timeline.simulation().frame()];
    for _ in 0..game::TICKS {
        let (admin, inputs) = (game::admin(timeline.simulation()), game::inputs(timeline.simulation()));
        assert!(timeline.record_players(&admin, &inputs).iter().all(Result::is_ok));
        assert!(inputs.iter().all(|&(player, input)| timeline.input(frames.len(), player) == Some(input)));
        frames.push(timeline.simulation().frame());
    }
    for tick in [251, 250, 0, 171, 1, 151, 150, 479, 331, 100] {
        timeline.seek(tick);
        assert_eq!(timeline.simulation().frame(), frames[tick], "tick {tick}");
    }

    // Playing on from tick 100 forgets the later joins and leaves.
    (0..200).for_each(|_| _ = timeline.record(Command::default()));
    timeline.seek(299);
    assert!(timeline.simulation().find("latecomer").is_none() && timeline.simulation().find("pillion").is_some());
}

#[test]
fn a_player_of_the_scene_has_its_own_place_and_keys_and_the_rest_of_the_characters() {
    let scene = format!(
        "character = {{ spawn = [9, 0, 9], controller = 'sweep', health = 7, height = 1.5 }}
         player = [{{ name = 'red', spawn = [4, 0, 0], health = 2 }}, {{ name = 'blue', riding = 'horse', seat = 1 }}]
         box = [{FLOOR}]\nmount = [{HORSE}]"
    );
    let level = crate::level::Level::from_toml("yard", &scene).unwrap();
    let mut simulation = begin(&level).without_first_player();
    assert_eq!(simulation.bodies().count(), 1);
    let [red, blue, green] = ["red", "blue", "green"].map(|name| {
        let walker = simulation.join(name).ok().and_then(|player| simulation.walker_of(player)).unwrap();
        assert_eq!((simulation.controller_of(walker), simulation.height_of(walker)), (Some(Sweep), 1.5));
        simulation.body(walker).unwrap()
    });
    assert_eq!((red.position, red.health), (Vec3::X * 4.0, Some(2)));
    assert_eq!((blue.on.as_deref(), blue.seat, blue.health), (Some("horse"), Some(1), Some(7)));
    near(green.position.distance(Vec3::new(9.0, 0.0, 9.0)), 0.7, 0.01, "beside the spawn");

    // Its shot is in a snapshot too.
    simulation.step_with(&[(red.id, Command { fire: true, ..Default::default() })]);
    let mut loaded = begin(&level);
    loaded.restore(&simulation.snapshot()).unwrap();
    assert_eq!(loaded.snapshot(), simulation.snapshot());
}

#[test]
fn a_player_whose_spawn_is_occupied_starts_beside_it() {
    let tables = format!("player = [{{ name = 'red', spawn = [1.5, 0, 0] }}]\nbox = [{FLOOR}]\nmount = [{HORSE}]");
    let mut simulation = start(Sweep, [9.0, 0.0, 9.0], &tables);
    simulation.join("red").unwrap();
    assert!(place(&simulation.frame(), "red").distance(Vec3::X * 1.5) > 0.9);
}
