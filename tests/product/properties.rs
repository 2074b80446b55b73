//! Random piles of boxes and triangles, random characters and random commands, on the sweep controller.
//!
//! Every case follows from its number. `SUREFOOT_CASES=100..5000` runs others than the usual few.

use std::ops::Range;

use surefoot::check::Referee;
use surefoot::controller::sweep::{Cache, SweepController, World};
use surefoot::controller::{Command, Settings};
use surefoot::level::Level;
use surefoot::parry3d::math::Vec3;
use surefoot::rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};
use surefoot::sim::{Mode, Simulation, TickRate};

use crate::piles::{commands, commands_with_moves, pile, pile_with_moves};

/// Piles that need a rule which few others do. About one in a thousand is like these.
const HARD_PILES: [u64; 23] = [
    419, 4547, // Leaving a perch horizontally.
    1645, 4713, // Following a slope down under a ceiling.
    2723, 11960, // A shorter substep, and a fall that crosses walkable ground in one tick.
    8390, 10276, // Not slipping twice in one place.
    3938,  // Not going to and fro on a perch.
    3525, 13012, // Rolling onto a lower edge, and along a ridge.
    6138,  // Resolving an overlap that has crept up to the limit.
    2585, 13108, // A fall that slides along a groove, toward walkable ground.
    2180, 8309, 12735, 14042, // Dropping a tiny move that the next would undo.
    6736,  // A step out of a wedge, measured from the ground that it touches.
    145, 2173, 969,
    1890, // For the referee: an inner edge, a box's underside, a short capsule, and a step beside a wall.
];

const HARD_PILES_WITH_MOVES: [u64; 4] = [
    1503, 2828, // Sliding along a wall at 10 Hz, with a slope that is touched as closely.
    10270, 19479, // A long fall in one tick, onto a one-way floor.
];

/// The first `usual` cases, unless `SUREFOOT_CASES` names others.
pub fn cases(usual: u64) -> Range<u64> {
    let Ok(text) = std::env::var("SUREFOOT_CASES") else { return 0..usual };
    let (from, to) = text.split_once("..").expect("SUREFOOT_CASES is a range such as 100..5000");
    from.parse().unwrap()..to.parse().unwrap()
}

/// Plays `commands` once the character has landed. Returns the first fault, and the modes up to there.
fn judge(
    case: u64,
    (level, rate): (Level, TickRate),
    mut commands: impl Iterator<Item = surefoot::sim::Command>,
) -> (Option<String>, Vec<Mode>) {
    let mut simulation = Simulation::new(&level, rate).unwrap();
    while !simulation.frame().grounded && simulation.frame().time < 2.0 {
        simulation.step(&Default::default());
    }
    let (mut referee, mut modes) = (Referee::new(&level, &simulation.frame()), Vec::new());
    let fault = commands.find_map(|command| {
        simulation.step(&command);
        let frame = simulation.frame();
        modes.push(frame.mode);
        let fault = referee.judge(&command, &frame).pop()?;
        Some(format!("case {case}, {rate} Hz: {fault}"))
    });
    (fault, modes)
}

#[test]
fn the_referee_finds_no_fault_in_a_pile() {
    let first_fault = |case| judge(case, pile(case), commands(case)).0;
    let faults: Vec<String> = cases(60).chain(HARD_PILES).filter_map(first_fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_referee_finds_no_fault_in_a_pile_with_every_way_of_moving() {
    let play = |case| judge(case, pile_with_moves(case), commands_with_moves(case));
    let (faults, modes): (Vec<_>, Vec<_>) = cases(60).chain(HARD_PILES_WITH_MOVES).map(play).unzip();
    let faults: Vec<String> = faults.into_iter().flatten().collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    for mode in [Mode::Ladder, Mode::Swim, Mode::Mantle, Mode::Dash, Mode::Wall] {
        assert!(modes.iter().any(|modes| modes.contains(&mode)), "no case was ever in {mode:?}");
    }
}

#[test]
fn a_cold_cache_gives_the_same_bits_as_a_warm_one() {
    for case in cases(60).step_by(4) {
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
