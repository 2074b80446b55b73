//! The checks against the bank of solutions, on many seeds. The tests of a real kit repeat this on one.

use parry3d::math::{Rotation, Vec3};

use super::paddock::{SLOTS, SWORD, horse, npc, paddock};
use super::{Functions, LAB};
use crate::lab::Code;
use crate::lab::bank::{right, solved_but, wrong};
use crate::lab::cast::Cast;
use crate::lab::guard::Student;
use crate::level::Level;
use crate::sim::saddle::solution::*;
use crate::sim::{BodyId, Command, Simulation, Spot, TickRate};

#[test]
fn right_answers_pass_on_every_seed() {
    let by_hand =
        right!("lab4", saddle; "by-hand": place_in_slot, pass_control, groups, spared_by_shot, spot_to_get_off);
    LAB.assert_passed_by(&[by_hand], 4);
}

#[test]
fn each_wrong_solution_is_named_and_costs_only_its_own_checks() {
    LAB.assert_catches(&wrong! {
        "lab4", saddle;
        "slot-not-turned": place_in_slot,
        "turned-about-origin": place_in_slot,
        "blocked-by-rider": groups,
        "one-big-group": groups,
        "blocked-by-sword": groups,
        "order-assumed": groups,
        "move-dropped": pass_control,
        "whole-command": pass_control,
        "mount-silenced": pass_control,
        "shoots-own-mount": spared_by_shot,
        "riders-spared": spared_by_shot,
        "group-spared": spared_by_shot,
        "not-nearest": spot_to_get_off,
        "through-wall": spot_to_get_off,
        "over-cliff": spot_to_get_off,
        "forced-off": spot_to_get_off,
    });
}

#[test]
fn rarer_mistakes_are_named_too() {
    type Mistake = fn(&mut Functions);
    let cases: [(&str, Mistake); _] = [
        ("slot-turned-backward", |it| {
            it.place_in_slot = |feet, facing, slot| place_in_slot(feet, facing.inverse(), slot)
        }),
        ("feet-forgotten", |it| it.place_in_slot = |_, facing, slot| facing * slot),
        ("slot-wrong", |it| it.place_in_slot = |feet, facing, slot| place_in_slot(feet, facing, slot.with_x(0.0))),
        ("reins-dropped", |it| it.pass_control = |rider, mount| pass_control(mount, rider)),
        ("mount-wilful", |it| {
            it.pass_control = |rider, mount| Command { walk: rider.walk + mount.walk, ..pass_control(rider, mount) }
        }),
        ("not-the-bottom", |it| {
            it.groups = |holders| groups(holders).into_iter().map(|body| holders.len() - 1 - body).collect()
        }),
        ("chain-too-long", |it| {
            it.groups =
                |holders| (0..holders.len()).map(|body| (0..9).fold(body, |at, _| holders[at].unwrap_or(at))).collect()
        }),
        ("wrong-length", |it| it.groups = |holders| holders.iter().flatten().copied().collect()),
        ("no-such-body", |it| it.groups = |holders| vec![holders.len(); holders.len()]),
        ("shoots-itself", |it| it.spared_by_shot = |shooter, holders| spared_by_shot(shooter, holders).split_off(1)),
        ("shoots-further-down", |it| it.spared_by_shot = Functions::MAKESHIFT.spared_by_shot),
        ("never-gets-off", |it| it.spot_to_get_off = |_, _| None),
        ("spot-invented", |it| it.spot_to_get_off = |seat, _| Some(seat + Vec3::X)),
        ("into-obstacle", |it| {
            it.spot_to_get_off = |seat, spots| spot_to_get_off(seat, &with(spots, |it| it.is_clear = true))
        }),
        ("gives-up", |it| {
            it.spot_to_get_off =
                |seat, spots| spot_to_get_off(seat, spots).filter(|_| spots.iter().all(|it| it.is_reachable))
        }),
    ];
    for (mistake, change) in cases {
        LAB.assert_names(mistake, solved_but(|code| change(&mut code.saddle)));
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
    let (_, failure) = LAB.failures(code, 1).next().unwrap();
    assert_eq!(failure.text, "tick 15: you fired one shot, and the horse fired another");
}

#[test]
fn the_engine_survives_any_groups() {
    type Groups = fn(&[Option<usize>]) -> Vec<usize>;
    let answers: [Groups; _] = [
        |holders| vec![0; holders.len()],
        |holders| holders.iter().map(|_| holders.len() - 1).collect(),
        |holders| (0..holders.len()).rev().collect(),
        |holders| (0..holders.len()).map(|body| (body + 1) % holders.len()).collect(),
    ];
    // A homing critter holds a reference, and is gone before the ride is over.
    let wasp = "[[critter]]\nname = 'wasp'\nposition = [5, 3, 0]\nhoming = 'player'\nrange = 0.2\n";
    let others = horse("mare", Vec3::X * 2.0, SLOTS, "") + &npc("squire", "riding = 'mare'") + SWORD + wasp;
    let level = Level::from_toml("melee", &(paddock(Vec3::ZERO) + &others)).unwrap();
    for groups in answers {
        let student = Student::new(solved_but(|code| code.saddle.groups = groups), Vec::new());
        let _on_stage =
            Cast { student: student.clone(), own: LAB.functions(), makeshifts: Code::MAKESHIFT }.take_stage();
        let mut simulation = Simulation::new(&level, TickRate::default()).unwrap();
        for tick in 1..=90 {
            let (r#use, fire, respawn) = (tick % 25 == 0, tick % 7 == 0, tick == 80);
            simulation.step(&Command { r#use, fire, respawn, put_right: true, ..Command::walking(Vec3::NEG_Z) });
            // What the window asks on every frame.
            let _ = (simulation.scenery(), simulation.prompt(BodyId::PLAYER));
            assert!(simulation.bodies().all(|body| body.position.is_finite()));
        }
        assert_eq!((student.first_fault(), simulation.find("wasp")), (None, None));
    }
}
