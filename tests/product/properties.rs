//! Random piles of boxes and triangles, random characters and random commands, on the sweep controller.
//!
//! Every case follows from its number. `SUREFOOT_CASES=100..5000` runs others than the usual few.

use std::ops::Range;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use surefoot::check::{Referee, Wanderer};
use surefoot::controller::sweep::{Cache, SweepController, World};
use surefoot::controller::{Command, Settings};
use surefoot::level::{Level, Overrides};
use surefoot::parry3d::math::Vec3;
use surefoot::rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};
use surefoot::sim::{Simulation, TickRate};

const TICKS: usize = 1500;

/// A pile lies within this distance of the origin, and walls keep the character near it.
const PILE: f32 = 3.0;

fn cases() -> Range<u64> {
    let Ok(text) = std::env::var("SUREFOOT_CASES") else { return 0..60 };
    let (from, to) = text.split_once("..").expect("SUREFOOT_CASES is a range such as 100..5000");
    from.parse().unwrap()..to.parse().unwrap()
}

fn draw<T>(case: u64, strategy: impl Strategy<Value = T>) -> T {
    let mut runner = TestRunner::new(ProptestConfig { rng_seed: RngSeed::Fixed(case), ..ProptestConfig::default() });
    strategy.new_tree(&mut runner).unwrap().current()
}

fn place() -> impl Strategy<Value = [f32; 3]> {
    [-PILE..PILE, -0.3_f32..1.2, -PILE..PILE]
}

fn box_table() -> impl Strategy<Value = String> {
    let tilt = || prop_oneof![Just(0.0), -90.0_f32..90.0];
    (place(), [0.02_f32..2.5, 0.02..1.0, 0.02..2.5], tilt(), 0.0_f32..180.0, tilt()).prop_map(
        |(centre, size, x, y, z)| {
            format!("[[box]]\ncenter = {centre:?}\nsize = {size:?}\nrotation = {:?}\n", [x, y, z])
        },
    )
}

fn triangle_lines() -> impl Strategy<Value = String> {
    let corner = || [-1.5_f32..1.5, -0.8..0.8, -1.5..1.5];
    (place(), [corner(), corner(), corner()]).prop_map(|(centre, corners)| {
        let corners = corners.map(|corner| Vec3::from(centre) + Vec3::from(corner));
        corners.map(|corner| format!("v {} {} {}\n", corner.x, corner.y, corner.z)).concat() + "f -3 -2 -1\n"
    })
}

fn character_table() -> impl Strategy<Value = String> {
    let feel = prop_oneof![Just(""), Just("acceleration = 30\nair_control = 0.5\njump_release = 0.5\n")];
    (0.08_f32..0.7, 0.0_f32..1.6, 0.0_f32..0.6, 20.0_f32..70.0, feel).prop_map(|(radius, trunk, step, slope, feel)| {
        let (height, crouched) = (2.0 * radius + trunk, 2.0 * radius + trunk / 2.0);
        format!(
            "[character]\ncontroller = 'sweep'\nspawn = [0, 3, 0]\nradius = {radius}\nheight = {height}\n\
             crouch_height = {crouched}\nstep_height = {step}\nmax_slope = {slope}\n{feel}"
        )
    })
}

fn pile(case: u64) -> (Level, TickRate) {
    let (boxes, triangles) =
        (prop::collection::vec(box_table(), 0..25), prop::collection::vec(triangle_lines(), 1..25));
    let rates = prop::sample::select(&[10, 30, 60, 60, 144, 1000]);
    let (character, boxes, triangles, hz) = draw(case, (character_table(), boxes, triangles, rates));

    let pen = [[0, -10, 0], [-14, 9, 0], [14, 9, 0], [0, 9, -14], [0, 9, 14]];
    let pen = pen.map(|centre| format!("[[box]]\ncenter = {centre:?}\nsize = [20, 20, 20]\n"));
    let folder = tempfile::tempdir().unwrap();
    let scene = folder.path().join("pile.toml");
    std::fs::write(folder.path().join("pile.obj"), triangles.concat()).unwrap();
    std::fs::write(&scene, character + "[[mesh]]\npath = 'pile.obj'\n" + &pen.concat() + &boxes.concat()).unwrap();
    (Level::load(&scene, &Overrides::default()).unwrap(), TickRate::new(hz).unwrap())
}

/// However short the ticks are, the character changes its mind every few dozen of them.
fn commands(case: u64) -> impl Iterator<Item = surefoot::sim::Command> {
    Wanderer::new(case, TickRate::default()).take(TICKS)
}

#[test]
fn the_referee_finds_no_fault_in_a_pile() {
    let first_fault = |case| {
        let (level, rate) = pile(case);
        let mut simulation = Simulation::new(&level, rate).unwrap();
        while !simulation.frame().grounded && simulation.frame().time < 2.0 {
            simulation.step(&Default::default());
        }
        let mut referee = Referee::new(&level, &simulation.frame());
        commands(case).find_map(|command| {
            simulation.step(&command);
            let fault = referee.judge(&command, &simulation.frame()).pop()?;
            Some(format!("case {case}, {rate} Hz: {fault}"))
        })
    };
    let faults: Vec<String> = cases().filter_map(first_fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_cold_cache_gives_the_same_bits_as_a_warm_one() {
    for case in cases().step_by(4) {
        let (level, rate) = pile(case);
        let mut physics = PhysicsWorld::new();
        physics.integration_parameters.dt = rate.seconds_per_tick();
        // The triangles turn slowly, so that they push, carry and crush.
        let turning = physics.insert_body(RigidBodyBuilder::kinematic_velocity_based().angvel(Vec3::Y * 0.3));
        for solid in &level.solids {
            let body = solid.shape.as_trimesh().filter(|_| case % 8 == 0).map(|_| turning);
            physics.insert_collider(ColliderBuilder::new(solid.shape.clone()).position(solid.pose), body);
        }
        physics.step();

        let mut settings = Settings::default();
        (settings.radius, settings.height) = (level.character().radius, level.character().height);
        let (controller, mut cache) = (SweepController::new(settings).unwrap(), Cache::default());
        let mut warm = controller.spawn(&World::new(physics.query_pipeline()), &mut cache, Vec3::Y * 3.0).unwrap();
        for (tick, order) in commands(case).enumerate() {
            physics.step();
            let (world, seconds) = (World::new(physics.query_pipeline()), rate.seconds_per_tick());
            let (mut cold, mut command) = (warm, Command::walking(order.walk));
            command.jump = order.jump;
            let from_cold = controller.tick(&world, &mut Cache::default(), &mut cold, &command, seconds);
            let from_warm = controller.tick(&world, &mut cache, &mut warm, &command, seconds);
            assert_eq!((cold, from_cold), (warm, from_warm), "case {case}, tick {tick}");
        }
    }
}
