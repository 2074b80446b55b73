//! Each rule, on frames that are made by hand.

use parry3d::math::{Rotation, Vec3};

use super::{SceneFault, SceneReferee};
use crate::check::FaultKind;
use crate::level::Level;
use crate::sim::{Body, BodyKind, Command, Event, EventKind, Frame, Mode, Simulation, TickRate};

const FLOOR: &str = "{ center = [0, -0.5, 0], size = [100, 1, 100] }";
/// A thin wall across X = 2.
const WALL: &str = "{ center = [2, 5, 0], size = [0.02, 10, 100] }";
/// Its face is at X = -0.3, against the player.
const RAM: &str = "platform = [{ name = 'ram', size = [1, 2, 4], path = [[-0.8, 1, 0]] }]";
/// A wall on the other side of the player.
const ANVIL: &str = "{ center = [0.8, 1, 0], size = [1, 2, 4] }";
/// Its top is at the player's feet.
const DECK: &str = "platform = [{ name = 'deck', size = [8, 0.2, 8], path = [[0, -0.1, 0]] }]";
const OTHER: &str = "npc = [{ name = 'other', controller = 'sweep', spawn = [0.6, 0, 0] }]";

/// The first frame of a scene, which a test then changes one tick at a time. The player starts at the origin.
struct Film {
    referee: SceneReferee,
    frame: Frame,
    command: Command,
}

impl Film {
    fn new(boxes: &[&str], bodies: &[&str]) -> Self {
        Self::with("controller = 'sweep'\nspawn = [0, 0, 0]", boxes, bodies)
    }

    fn with(character: &str, boxes: &[&str], bodies: &[&str]) -> Self {
        let text = format!("box = [{}]\n{}\n[character]\n{character}", boxes.join(", "), bodies.join("\n"));
        let level = Level::from_toml("test", &text).unwrap();
        let frame = Simulation::new(&level, TickRate::default()).unwrap().frame();
        Self { referee: SceneReferee::new(&level, &frame), frame, command: Command::default() }
    }

    fn faults(&mut self, change: impl FnOnce(&mut Frame)) -> Vec<SceneFault> {
        self.frame.tick += 1;
        self.frame.time = self.frame.tick as f64 / 60.0;
        self.frame.events.clear();
        change(&mut self.frame);
        self.referee.judge(&self.command, &self.frame)
    }

    /// Makes the next frame, whose faults must be these. Each is written as `body: kind` or `body: kind, other`.
    #[track_caller]
    fn next(&mut self, expected: &[&str], change: impl FnOnce(&mut Frame)) -> &mut Self {
        let brief = |fault: &SceneFault| {
            let other = fault.other.as_ref().map_or(String::new(), |other| format!(", {other}"));
            format!("{}: {}{other}", fault.body, fault.kind.name())
        };
        assert_eq!(self.faults(change).iter().map(brief).collect::<Vec<_>>(), expected);
        self
    }

    /// The names of the faults in a second in which nothing moves.
    fn wait(&mut self) -> Vec<&'static str> {
        let mut names: Vec<_> = (0..60).flat_map(|_| self.faults(|_| {})).map(|fault| fault.kind.name()).collect();
        names.dedup();
        names
    }
}

fn body<'a>(frame: &'a mut Frame, name: &str) -> &'a mut Body {
    frame.bodies.iter_mut().find(|body| *body.name == *name).unwrap()
}

fn shift(name: &'static str, by: Vec3) -> impl FnOnce(&mut Frame) {
    move |frame| body(frame, name).position += by
}

fn announce(frame: &mut Frame, kind: EventKind, who: &str, other: Option<&str>) {
    frame.events.push(Event { kind, who: who.into(), other: other.map(Into::into), detail: None, refusal: None });
}

/// The ram goes 2 cm into the player, who is crushed.
fn crush(frame: &mut Frame) {
    body(frame, "ram").position.x += 0.02;
    frame.mode = Mode::Crushed;
    announce(frame, EventKind::Crushed, "player", None);
}

#[test]
fn catches_every_kind_of_body_in_the_floor_and_says_how_deep() {
    let bodies = [
        OTHER,
        "item = [{ name = 'crate', position = [4, 0.5, 0], size = [1, 1, 1], yaw = 30 }]",
        "vehicle = [{ name = 'car', position = [-5, 0, 0] }]",
        "critter = [{ name = 'ball', position = [0, 0.25, 4] }]",
    ];
    for (name, clearance) in [("other", 0.0), ("crate", 0.0), ("car", 0.4), ("ball", 0.0)] {
        let faults = Film::new(&[FLOOR], &bodies).faults(shift(name, Vec3::NEG_Y * (clearance + 0.1)));
        let [SceneFault { body, other: None, kind: FaultKind::Sank { depth }, .. }] = &faults[..] else {
            panic!("{faults:?}")
        };
        assert!(**body == *name && (depth - 0.1).abs() < 1e-3, "{faults:?}");
    }
}

#[test]
fn catches_a_rider_in_a_ceiling_but_not_a_passenger() {
    let beam = "{ center = [5, 2.4, 0], size = [2, 0.4, 9] }";
    let ride = |frame: &mut Frame| {
        frame.feet.x += 4.0;
        body(frame, "ride").position.x += 4.0;
    };
    let rider = "controller = 'sweep'\nriding = 'ride'";
    Film::with(rider, &[FLOOR, beam], &["mount = [{ name = 'ride', spawn = [0, 0, 0] }]"])
        .next(&["player: sank"], ride);
    Film::with(rider, &[FLOOR, beam], &["vehicle = [{ name = 'ride', seat = [{ feet = [0, 1, 0] }] }]"])
        .next(&[], ride);
}

#[test]
fn judges_the_ray_controller_by_its_waist() {
    let shelf = "platform = [{ name = 'shelf', size = [1, 0.1, 1], path = [[-1, 1.6, 0]] }]";
    Film::new(&[FLOOR], &[shelf]).next(&["player: sank, shelf"], shift("shelf", Vec3::X * 0.3));
    Film::with("spawn = [0, 0, 0]", &[FLOOR], &[shelf])
        .next(&[], shift("shelf", Vec3::X * 0.4))
        .next(&["player: sank, shelf"], shift("shelf", Vec3::NEG_Y * 0.7));
}

#[test]
fn catches_sinking_into_another_body() {
    let things = [
        "item = [{ name = 'crate', position = [0, 0.5, -4], size = [1, 1, 1] }]",
        "vehicle = [{ name = 'car', position = [-1.5, 0, -4] }]",
    ];
    Film::new(&[FLOOR], &[RAM]).next(&["player: sank, ram"], shift("ram", Vec3::X * 0.01));
    Film::new(&[FLOOR], &[RAM])
        .next(&["player: sank, ram"], |frame| body(frame, "ram").rotation = Rotation::from_rotation_y(0.3));
    Film::new(&[FLOOR], &[OTHER]).next(&["other: sank, player"], |frame| frame.feet.x += 0.01);
    Film::new(&[FLOOR], &things).next(&["crate: sank, car"], shift("car", Vec3::X * 0.01));
}

#[test]
fn excuses_an_overlap_that_a_body_spawned_in_until_it_has_ended() {
    let bodies = ["item = [{ name = 'a', position = [4, 0.05, 0] }, { name = 'b', position = [4.05, 0.05, 0] }]"];
    Film::new(&[FLOOR], &bodies)
        .next(&[], |_| {})
        .next(&[], shift("b", Vec3::X * 0.05))
        .next(&["b: sank, a"], shift("b", Vec3::X * -0.02));
}

#[test]
fn catches_passing_through_a_wall_or_a_platform_but_not_round_a_corner() {
    let ball = "critter = [{ name = 'ball', position = [1.5, 1, 0], falls = false }]";
    let post = "{ center = [2, 1, 0], size = [0.02, 2, 0.1] }";
    let pane = "platform = [{ name = 'pane', size = [0.02, 20, 20], path = [[2, 1, 0]] }]";
    Film::new(&[FLOOR, WALL], &[ball]).next(&["ball: passed through"], shift("ball", Vec3::X));
    Film::new(&[FLOOR, post], &[ball]).next(&[], shift("ball", Vec3::X));
    Film::new(&[FLOOR], &[ball, pane]).next(&["ball: passed through, pane"], shift("pane", Vec3::NEG_X));
}

#[test]
fn passes_a_crush_that_has_one_event_and_ends_with_the_squeeze() {
    Film::new(&[FLOOR, ANVIL], &[RAM]).next(&[], crush).next(&[], shift("ram", Vec3::X * 0.02)).next(&[], |frame| {
        body(frame, "ram").position.x -= 0.1;
        frame.mode = Mode::Ground;
    });
}

#[test]
fn catches_a_crush_that_moves_repeats_is_silent_or_outlasts_the_squeeze() {
    let film = || Film::new(&[FLOOR, ANVIL], &[RAM]);
    film().next(&[], crush).next(&["player: moved while crushed, ram"], |frame| frame.feet.z += 0.01);
    film().next(&[], crush).next(&["player: crush miscounted, ram"], crush);
    film().next(&["player: crush miscounted"], |frame| {
        crush(frame);
        frame.events.clear();
    });
    film().next(&[], crush).next(&[], shift("ram", Vec3::NEG_X)).next(&["player: not freed"], |_| {});
}

#[test]
fn catches_a_crush_on_open_ground_also_behind_another_walker() {
    let far_anvil = "{ center = [1.4, 1, 0], size = [1, 2, 4] }";
    Film::new(&[FLOOR], &[RAM]).next(&["player: falsely crushed"], crush);
    Film::new(&[FLOOR], &[RAM, OTHER]).next(&["player: falsely crushed"], crush);
    Film::new(&[FLOOR, far_anvil], &[RAM, OTHER]).next(&[], crush);
}

#[test]
fn a_crushed_ball_may_be_in_the_press_but_not_in_the_floor() {
    let bodies = [
        "critter = [{ name = 'ball', position = [5, 0.25, 0] }]",
        "platform = [{ name = 'press', size = [3, 1, 3], path = [[5, 1, 0]] }]",
    ];
    let press = || shift("press", Vec3::NEG_Y * 0.02);
    Film::new(&[FLOOR], &bodies).next(&["ball: sank, press"], press());
    Film::new(&[FLOOR], &bodies)
        .next(&[], |frame| {
            press()(frame);
            announce(frame, EventKind::Crushed, "ball", None);
        })
        .next(&[], press())
        .next(&["ball: moved while crushed, press"], shift("ball", Vec3::X * 0.02))
        .next(&["ball: sank"], shift("ball", Vec3::NEG_Y * 0.02));
}

#[test]
fn catches_a_rider_a_passenger_and_a_held_item_out_of_place() {
    let sword = "item = [{ name = 'sword', held_by = 'player' }]";
    Film::new(&[FLOOR], &[sword]).next(&["sword: unseated, player"], |frame| frame.yaw = 5.0);
    for ride in ["mount = [{ name = 'ride', spawn = [0, 0, 0] }]", "vehicle = [{ name = 'ride', seat = [{}] }]"] {
        Film::with("riding = 'ride'", &[FLOOR], &[ride])
            .next(&["player: unseated, ride"], shift("ride", Vec3::X * 0.01));
    }
}

#[test]
fn catches_slipping_on_a_deck_unless_the_body_walks_or_is_pushed() {
    let sail = || shift("deck", Vec3::X * 0.05);
    let walking = "npc = [{ name = 'other', spawn = [3, 0, 0], script = [{ seconds = 0.02, walk = [-3, 0] }] }]";
    Film::new(&[], &[DECK]).next(&["player: slipped, deck"], sail());
    Film::new(&[ANVIL], &[DECK]).next(&[], sail());
    let mut film = Film::new(&[], &[DECK, walking]);
    film.command = Command::walking([-3.0, 0.0, 0.0]);
    film.next(&[], sail()).next(&["other: slipped, deck"], sail());
}

#[test]
fn catches_standing_on_a_deck_that_has_gone() {
    Film::new(&[], &[DECK])
        .next(&[], |frame| body(frame, "deck").visible = false)
        .next(&["player: falsely grounded"], |frame| frame.on = None);
}

#[test]
fn catches_hanging_on_an_edge_after_the_ground_below_has_left() {
    let sill = "{ center = [1.28, -1, 0], size = [2, 2.4, 2] }";
    let mut film = Film::new(&[sill], &[DECK]);
    let on_the_edge = |frame: &mut Frame| {
        frame.feet = Vec3::new(0.0, 0.2 + (0.3_f32.powi(2) - 0.28_f32.powi(2)).sqrt() - 0.3, 0.0);
        frame.grounded = true;
        frame.on = None;
    };
    assert_eq!(film.next(&[], on_the_edge).wait(), [""; 0]);
    assert_eq!(film.next(&[], shift("deck", Vec3::NEG_Y)).wait(), ["falsely grounded"]);
}

#[test]
fn passes_climbing_an_edge_over_a_gap_but_not_stopping_there_or_going_down() {
    let sill = "{ center = [1.28, -1, 0], size = [2, 2.4, 2] }";
    let at = |x: f32| {
        move |frame: &mut Frame| {
            frame.feet = Vec3::new(x, 0.2 + (0.3_f32.powi(2) - (0.28 - x).powi(2)).sqrt() - 0.3, 0.0);
            frame.grounded = true;
        }
    };
    for last in [0.01, 0.02] {
        let mut film = Film::new(&[sill], &[]);
        film.next(&[], at(0.0)).next(&[], at(0.01)).next(&[], at(0.02)).next(&["player: falsely grounded"], at(last));
    }
}

#[test]
fn catches_a_ball_or_an_item_that_hangs_but_not_an_item_that_the_scene_left_in_the_air() {
    assert_eq!(Film::new(&[FLOOR], &["critter = [{ name = 'ball', position = [3, 2, 0] }]"]).wait(), ["hung"]);
    let mut film = Film::new(&[FLOOR], &["item = [{ name = 'key', position = [3, 2, 0] }]"]);
    assert_eq!(film.wait(), [""; 0]);
    assert_eq!(film.next(&[], shift("key", Vec3::NEG_Y)).wait(), ["hung"]);
}

#[test]
fn catches_a_shot_that_hits_through_a_wall() {
    let bodies = ["npc = [{ name = 'other', controller = 'sweep', spawn = [2.32, 0, 0] }]"];
    let fire = |frame: &mut Frame| {
        let mut shot = frame.bodies[0].clone();
        shot.name = "player/shot#1".into();
        shot.kind = BodyKind::Critter;
        shot.position = Vec3::new(1.7, 1.5, 0.0);
        frame.bodies.push(shot);
    };
    let hit = |frame: &mut Frame| {
        frame.bodies.pop();
        announce(frame, EventKind::Hit, "other", Some("player/shot#1"));
    };
    let character = "controller = 'sweep'\nspawn = [1.68, 0, 0]\nweapon.radius = 0.5";
    Film::with(character, &[FLOOR, WALL], &bodies)
        .next(&[], fire)
        .next(&["other: hit through a wall, player/shot#1"], hit);
    Film::with(character, &[FLOOR], &bodies).next(&[], fire).next(&[], hit);
}

#[test]
fn catches_a_position_that_is_not_a_number() {
    Film::new(&[FLOOR], &[OTHER]).next(&["other: not finite"], shift("other", Vec3::NAN));
}
