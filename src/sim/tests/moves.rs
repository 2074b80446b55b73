//! The other ways of moving, among bodies: on platforms, on mounts, rewound and predicted.

use super::run::*;
use crate::level::{Level, Overrides};
use crate::sim::{Frame, Input, Mode, Simulation, TickRate, WalkerSnapshot, script_commands};

const ABLE: &str = "character.dash_speed = 10\ncharacter.mantle_height = 1.2\ncharacter.wall_slide_speed = 2\n";

/// A deck with a cabin from X = 3 on, 3 m high, and one volume on the deck. Both go on a `course`.
fn ship(course: &str, volume: &str) -> String {
    format!(
        "platform = [{{ name = 'deck', size = [40, 0.2, 40], {course} }}, \
         {{ name = 'cabin', size = [6, 6.2, 6], {course} }}]\nvolume = [{{ on = 'deck', {volume} }}]\n"
    )
}

const COURSES: [&str; 2] = ["path = [[0, 0, 0], [3, 0, 4], [3, 2, -3]], speed = 3", "path = [[0, 0, 0]], spin = 4"];

fn modes(frames: &[Frame]) -> Vec<Mode> {
    frames.chunk_by(|a, b| a.mode == b.mode).map(|same| same[0].mode).collect()
}

#[test]
fn a_climber_and_a_swimmer_keep_their_places_on_a_ship() {
    let ladder = "kind = 'ladder', center = [-3.1, 1.6, 0], size = [0.2, 3, 1]";
    let tank = "kind = 'water', center = [-6, 1.6, 0], size = [6, 3, 6]";
    for (hz, course) in [10, 60, 240].into_iter().flat_map(|hz| COURSES.map(|course| (hz, course))) {
        for (volume, mode) in [(ladder, Mode::Ladder), (tank, Mode::Swim)] {
            let script = "script = [{ seconds = 1, rise = 1 }, { seconds = 9 }]";
            let run = run_at(hz, Sweep, [-3.35, 0.1, 0.0], &format!("{}{script}", ship(course, volume)));
            assert_eq!(modes(&run[1..]), [mode], "{hz} {course}");
            near(run.wander(5.0, |frame| seen_from(frame, "deck", "player")), 0.0, 0.01, (hz, course, mode));
            assert_eq!((run.count(Entered), run.count(Left)), (1, 0), "{hz} {course}");
        }
    }
}

#[test]
fn a_dash_a_wall_slide_and_a_mantle_end_in_the_same_place_on_a_ship_as_on_land() {
    let script = "script = [{ seconds = 0.5, walk = [2, 0], dash = true }, { seconds = 1, walk = [2, 0] }, \
                  { seconds = 1.5, walk = [2, 0], jump = true }, { seconds = 2, walk = [2, 0], knock = [0, 9, 0] }]";
    let play = |course: &str| {
        let ship = ship(course, "kind = 'trigger', center = [0, 4, 0], size = [1, 1, 1]");
        let run = run(Sweep, [-7.0, 0.1, 0.0], &format!("{ABLE}{ship}{script}"));
        (modes(&run[1..]), seen_from(run.end(), "deck", "player"), run.count(Entered))
    };
    let (on_land, at_sea) = (play("path = [[0, 0, 0]]"), play("path = [[0, 0, 0], [30, 10, 20]], speed = 4"));
    assert!([Mode::Dash, Mode::Wall, Mode::Mantle].iter().all(|mode| on_land.0.contains(mode)), "{on_land:?}");
    assert_eq!((&on_land.0, on_land.2), (&at_sea.0, at_sea.2));
    near(on_land.1.distance(at_sea.1), 0.0, 0.05, (&on_land, &at_sea));
}

#[test]
fn a_ridden_mount_dashes_climbs_and_dives() {
    let ride = |tables: &str, script: &str| {
        let horse = "character.riding = 'horse'\nmount = [{ name = 'horse', spawn = [0, 0, 0], dash_speed = 10 }]";
        place(run(Sweep, [0.0; 3], &format!("{horse}\nbox = [{FLOOR}]\n{tables}\nscript = [{script}]")).end(), "horse")
    };
    let volume = |kind: &str| format!("volume = [{{ kind = '{kind}', center = [0, 4, 0], size = [9, 8, 9] }}]");
    near(ride("", "{ seconds = 1, dash = true }").z, -2.0, 0.01, "dash");
    near(ride(&volume("ladder"), "{ seconds = 1, rise = 1 }").y, 2.0, 0.05, "climb");
    assert!(ride(&volume("water"), "{ seconds = 2 }").y > 0.5);
    near(ride(&volume("water"), "{ seconds = 2 }, { seconds = 3, rise = -1 }").y, 0.0, 0.01, "dive");
}

/// The scenes of the course's stations for these moves.
fn stations() -> impl Iterator<Item = (&'static str, Level)> {
    let names =
        "air-jump dash ladder ladder-down deck-ladder beach mantle wall-jump ice conveyor one-way trigger planet z-up";
    names.split(' ').map(|name| (name, Level::built_in(name, &Overrides::default()).unwrap().unwrap()))
}

#[test]
fn every_move_goes_on_the_same_from_a_saved_snapshot() {
    for (name, level) in stations() {
        let mut whole = Simulation::new(&level, TickRate::default()).unwrap();
        let mut resumed = whole.clone();
        let start = whole.snapshot();
        for command in script_commands(&level.scene.script, TickRate::default()) {
            let saved = postcard::to_allocvec(&whole.snapshot()).unwrap();
            resumed.restore(&start).unwrap();
            resumed.restore(&postcard::from_bytes(&saved).unwrap()).unwrap();
            whole.step(&command);
            resumed.step(&command);
            assert_eq!(whole.frame(), resumed.frame(), "{name}");
        }
    }
}

#[test]
fn every_move_is_predicted_to_the_bit() {
    for (name, level) in stations() {
        let mut host = Simulation::new(&level, TickRate::default()).unwrap().without_first_player();
        let mut client = host.clone();
        let player = host.join("red").unwrap();
        let walker = host.walker_of(player).unwrap();
        let commands = script_commands(&level.scene.script, TickRate::default());
        for inputs in commands.map(|command| command.input()).collect::<Vec<Input>>().chunks(7) {
            let sent = postcard::to_allocvec(&host.snapshot_of(walker).unwrap()).unwrap();
            client.restore_walker(&postcard::from_bytes::<WalkerSnapshot>(&sent).unwrap()).unwrap();
            for input in inputs {
                host.step_players(&[(player, *input)]);
                client.step_walker(walker, input);
            }
            assert_eq!(client.snapshot_of(walker), host.snapshot_of(walker), "{name}");
        }
    }
}

#[test]
fn ladders_lead_to_the_top_whatever_is_there() {
    let (deck, post) =
        ("center = [0, 3.9, -7], size = [4, 0.2, 10]", "{ center = [0, 1.9, -2.1], size = [1, 3.8, 0.2] }");
    let tower = block([-2.0, 2.0], [0.0, 4.0], [-12.0, -2.0]);
    let tops = [
        format!("{{ {deck} }}"),
        format!("{{ {deck}, one_way = true }}, {post}"),
        "{ center = [0, 3.9, -5], size = [4, 0.2, 10], one_way = true }".into(),
        format!("{tower}, {}", block([0.45, 2.0], [0.0, 9.0], [-12.0, 0.0])),
    ];
    let ladder = "volume = [{ kind = 'ladder', center = [0, 2, -1.8], size = [1, 4, 0.4] }]";
    let script = "script = [{ seconds = 3, rise = 1 }, { seconds = 1, walk = [0, -2] }]";
    for (hz, top) in [10, 30, 240].into_iter().flat_map(|hz| tops.iter().map(move |top| (hz, top))) {
        let run = run_at(hz, Sweep, [0.15, 0.0, -1.6], &format!("box = [{FLOOR}, {top}]\n{ladder}\n{script}"));
        assert_eq!(modes(&run[1..]), [Mode::Ladder, Mode::Ground], "{hz} {top}");
        near(run.end().feet.y, 4.0, 0.003, (hz, top));
    }
}

#[test]
fn a_ladder_is_not_taken_through_its_wall_nor_lost_to_a_climber_below() {
    let wall = format!("box = [{FLOOR}, {}]", block([-2.0, 2.0], [0.0, 4.0], [-2.1, -2.0]));
    let scene = format!("{wall}\nvolume = [{{ kind = 'ladder', center = [0, 2, -1.8], size = [1, 4, 0.4] }}]");
    let over = run(Sweep, [0.0; 3], &format!("{scene}\nscript = [{{ seconds = 5, walk = [0, -3] }}]"));
    assert_eq!(modes(&over), [Mode::Ground, Mode::Ladder, Mode::Ground, Mode::Air, Mode::Ground]);

    let below = "npc = [{ name = 'b', spawn = [0, 0, 0.5], script = [{ seconds = 1.5 }, { seconds = 2, walk = [0, -2] }, \
                 { seconds = 2, walk = [0, 2] }] }]";
    let hang = run(
        Sweep,
        [0.0, 0.0, -1.7],
        &format!("{scene}\n{below}\nscript = [{{ seconds = 1.2, rise = 1 }}, {{ seconds = 5 }}]"),
    );
    assert_eq!(modes(&hang[1..]), [Mode::Ladder]);
}

#[test]
fn a_mantle_ends_with_its_ledge() {
    let ledge = "platform = [{ name = 'ledge', size = [4, 2, 4], path = [[0, 1, -2.5]], blink = [0.4, 9] }]";
    let script = "script = [{ seconds = 2, walk = [0, -2], jump = true }]";
    let run = run(Sweep, [0.0; 3], &format!("character.mantle_height = 1.2\nbox = [{FLOOR}]\n{ledge}\n{script}"));
    assert_eq!((run.at(0.35).mode, run.at(0.45).mode), (Mode::Mantle, Mode::Air));
}

#[test]
fn a_rider_gets_off_a_swimming_mount_into_the_water() {
    let horse = "character.riding = 'horse'\nmount = [{ name = 'horse', spawn = [0, 6, 0] }]";
    let lake = "volume = [{ kind = 'water', center = [0, 4, 0], size = [20, 8, 20] }]";
    let run = run(Sweep, [0.0; 3], &format!("{horse}\n{lake}\nscript = [{{ seconds = 3 }}, {USE}, {{ seconds = 1 }}]"));
    assert_eq!((run.end().mode, run.count(ExitRefused)), (Mode::Swim, 0));
}

#[test]
fn a_sudden_turn_of_gravity_does_not_drop_a_walker_through_a_one_way_floor() {
    let floor = "box = [{ center = [0, -0.05, 0], size = [40, 0.1, 40], one_way = true }]";
    let tilt = "volume = [{ kind = 'gravity', down = [0.6, -1, 0], center = [6, 2, 0], size = [8, 4, 8] }]";
    let run = run(Sweep, [0.0; 3], &format!("{floor}\n{tilt}\nscript = [{{ seconds = 4, walk = [4, 0] }}]"));
    assert!(run.end().grounded && run.end().feet.x > 12.0, "{}", run.end().feet);
}
