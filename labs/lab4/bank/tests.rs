//! The checks of lab 4 against its bank of answers. `labs/bank/main.rs` says how this is built.

mod bounds;
mod solution;

use engine::lab::Code;
use engine::lab::proof::FailureKind::{DirectQuestion, InScene};
use engine::lab::proof::{Dispatch, Student, query_like_the_window};
use engine::level::Level;
use engine::sim::{Command, Simulation, Spot, TickRate};
use parry3d::math::{Rotation, Vec3};

use crate::{Mistake, assert_catches, assert_kind, assert_names, assert_pass, first_failure, lab, right, wrong};
use solution::*;

lab!(4, saddle: place_in_slot, groups, pass_control, spared_by_shot, spot_to_get_off);

#[test]
fn right_answers_pass_on_every_seed() {
    let by_hand = right!(saddle; "by-hand": place_in_slot, pass_control, groups, spared_by_shot, spot_to_get_off);
    assert_pass(lab(), &[solved(), by_hand], 3);
}

#[test]
fn each_wrong_solution_is_named_and_costs_only_its_own_checks() {
    assert_catches(
        lab(),
        &wrong! {
            saddle;
            "slot-not-turned": place_in_slot,
            "turned-about-origin": place_in_slot,
            "blocked-by-rider": groups,
            "one-big-group": groups,
            "blocked-by-sword": groups,
            "order-assumed": groups,
            "move-dropped": pass_control,
            "fields-crossed": pass_control,
            "whole-command": pass_control,
            "mount-silenced": pass_control,
            "shoots-own-mount": spared_by_shot,
            "riders-spared": spared_by_shot,
            "group-spared": spared_by_shot,
            "not-nearest": spot_to_get_off,
            "search-bounded": spot_to_get_off,
            "through-wall": spot_to_get_off,
            "over-cliff": spot_to_get_off,
            "forced-off": spot_to_get_off,
        },
    );
}

#[test]
fn rarer_mistakes_are_named_too() {
    let cases: [(&str, Mistake); _] = [
        ("slot-turned-backward", |it| {
            it.saddle.place_in_slot = |feet, facing, slot| place_in_slot(feet, facing.inverse(), slot)
        }),
        ("feet-forgotten", |it| it.saddle.place_in_slot = |_, facing, slot| facing * slot),
        ("slot-wrong", |it| {
            it.saddle.place_in_slot = |feet, facing, slot| place_in_slot(feet, facing, slot.with_x(0.0))
        }),
        ("reins-dropped", |it| it.saddle.pass_control = |rider, mount| pass_control(mount, rider)),
        ("mount-wilful", |it| {
            it.saddle.pass_control = |rider, mount| {
                let mut command = pass_control(rider, mount);
                command.walk += mount.walk;
                command
            }
        }),
        ("not-the-bottom", |it| {
            it.saddle.groups = |holders| groups(holders).into_iter().map(|body| holders.len() - 1 - body).collect()
        }),
        ("chain-too-long", |it| {
            it.saddle.groups =
                |holders| (0..holders.len()).map(|body| (0..9).fold(body, |at, _| holders[at].unwrap_or(at))).collect()
        }),
        ("wrong-length", |it| it.saddle.groups = |holders| holders.iter().flatten().copied().collect()),
        ("no-such-body", |it| it.saddle.groups = |holders| vec![holders.len(); holders.len()]),
        ("shoots-itself", |it| {
            it.saddle.spared_by_shot = |shooter, holders| spared_by_shot(shooter, holders).split_off(1)
        }),
        ("shoots-further-down", |it| it.saddle.spared_by_shot = Code::default().saddle.spared_by_shot),
        ("never-gets-off", |it| it.saddle.spot_to_get_off = |_, _| None),
        ("spot-invented", |it| it.saddle.spot_to_get_off = |seat, _| Some(seat + Vec3::X)),
        ("into-obstacle", |it| {
            it.saddle.spot_to_get_off = |seat, spots| spot_to_get_off(seat, &with(spots, |it| it.is_clear = true))
        }),
        ("gives-up", |it| {
            it.saddle.spot_to_get_off =
                |seat, spots| spot_to_get_off(seat, spots).filter(|_| spots.iter().all(|it| it.is_reachable))
        }),
    ];
    for (mistake, change) in cases {
        assert_names(lab(), mistake, solved_but(change));
    }
}

fn with(spots: &[Spot], change: fn(&mut Spot)) -> Vec<Spot> {
    let mut spots = spots.to_vec();
    spots.iter_mut().for_each(change);
    spots
}

#[test]
fn a_failure_is_told_in_the_terms_of_the_world() {
    let code = solved_but(|code| code.saddle.pass_control = |rider, _| rider);
    let failure = first_failure(lab(), code);
    assert_eq!(failure.to_string(), "tick 15: you fired one shot, and the horse fired another");
}

/// Two ridden horses and a sword. The homing critter holds a reference too, and is gone before the ride is over.
const TWO_HORSES: &str = "
box = [{ center = [0, -0.125, 0], size = [20, 0.25, 20] }]
character = { controller = 'rapier', riding = 'horse', spawn = [0, 0, 0], weapon = { speed = 9, radius = 0.1 } }
npc = [{ name = 'squire', controller = 'rapier', riding = 'mare', weapon = { speed = 9, radius = 0.1 } }]
item = [{ name = 'sword', mesh = 'sword.obj', held_by = 'player', size = [0.2, 0.1, 1.2], offset = [0, 0.3, -1] }]
critter = [{ name = 'wasp', position = [5, 3, 0], homing = 'player', range = 0.2 }]

[[mount]]
name = 'horse'
spawn = [0, 0, 0]
radius = 0.6
height = 2
slots = [[0, 0.75, -0.15], [0, 0.75, 0.6]]
controller = 'rapier'
weapon = { speed = 9, radius = 0.1 }

[[mount]]
name = 'mare'
spawn = [2, 0, 0]
radius = 0.6
height = 2
slots = [[0, 0.75, -0.15], [0, 0.75, 0.6]]
controller = 'rapier'
weapon = { speed = 9, radius = 0.1 }
";

#[test]
fn the_engine_survives_any_groups() {
    type Groups = fn(&[Option<usize>]) -> Vec<usize>;
    let answers: [Groups; _] = [
        |holders| vec![0; holders.len()],
        |holders| holders.iter().map(|_| holders.len() - 1).collect(),
        |holders| (0..holders.len()).rev().collect(),
        |holders| (0..holders.len()).map(|body| (body + 1) % holders.len()).collect(),
    ];
    let level = Level::from_toml("two horses", TWO_HORSES).unwrap();
    for groups in answers {
        let student = Student::new(solved_but(|code| code.saddle.groups = groups), Vec::new());
        let dispatch =
            Dispatch { student: student.clone(), student_functions: lab().functions(), placeholders: Code::default() };
        let _installed = dispatch.install();
        let mut simulation = Simulation::new(&level, TickRate::default()).unwrap();
        for tick in 1..=90 {
            let mut command = Command::walking(Vec3::NEG_Z);
            command.r#use = tick % 25 == 0;
            command.fire = tick % 7 == 0;
            command.respawn = tick == 80;
            command.put_right = true;
            simulation.step(&command);
            query_like_the_window(&simulation);
            assert!(simulation.bodies().all(|body| body.position.is_finite()));
        }
        assert_eq!((student.first_fault(), simulation.find("wasp")), (None, None));
    }
}

#[test]
fn a_wrong_answer_to_a_direct_question_is_not_offered_for_the_window() {
    let passing = |pass_control| solved_but(|code| code.saddle.pass_control = pass_control);
    let passes_respawn = passing(|rider, mount| {
        let mut command = pass_control(rider, mount);
        command.respawn = rider.respawn;
        command
    });
    assert_kind(lab(), passes_respawn, "a rider's `respawn` reaches", DirectQuestion);
    assert_kind(
        lab(),
        passing(|rider, _| pass_control(rider, Command::default())),
        "own `fire` is lost",
        DirectQuestion,
    );
    assert_kind(lab(), passing(|rider, _| rider), "the horse fired another", InScene);
}
