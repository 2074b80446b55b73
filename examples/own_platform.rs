//! A game's own kinematic body carries a sweep character, with none of surefoot's simulation.
//!
//! Run it with `cargo run --example own_platform`.

use surefoot::controller::sweep::{Cache, SweepController, World};
use surefoot::controller::{Command, InputError, Settings};
use surefoot::rapier3d::prelude::*;

const TICK: f32 = 1.0 / 60.0;

/// Where the game wants its platform: rising, and making a quarter turn a second.
fn platform_pose(time: f32) -> Pose {
    Pose::new(Vector::Y * time, Vector::Y * time * std::f32::consts::FRAC_PI_2)
}

/// The character's feet and facing after each second.
fn ride(seconds: u16) -> Result<Vec<(Vector, f32)>, InputError> {
    let mut physics = PhysicsWorld::new();
    let deck = ColliderBuilder::cuboid(3.0, 0.1, 3.0).translation(Vector::NEG_Y * 0.1);
    let (platform, _) = physics.insert(RigidBodyBuilder::kinematic_position_based(), deck);
    physics.step();

    let (controller, mut cache) = (SweepController::new(Settings::default())?, Cache::default());
    let mut state = controller.spawn(&World::new(physics.query_pipeline()), &mut cache, [2.0, 0.0, 0.0])?;
    let (mut yaw, mut log) = (0.0, Vec::new());
    for tick in 1..=60 * seconds {
        // The platform moves first, and knows nothing of who is on it.
        physics.bodies[platform].set_next_kinematic_position(platform_pose(f32::from(tick) * TICK));
        physics.step();

        let world = World::new(physics.query_pipeline());
        yaw += controller.tick(&world, &mut cache, &mut state, &Command::default(), TICK)?.turned;
        log.extend((tick % 60 == 0).then_some((state.feet(), yaw)));
    }
    Ok(log)
}

fn main() -> Result<(), InputError> {
    for (feet, yaw) in ride(4)? {
        println!("feet at {feet:.2}, facing {yaw:.0}°");
    }
    Ok(())
}

#[test]
fn the_character_rises_and_turns_with_the_platform() {
    let (feet, yaw) = ride(1).unwrap()[0];
    assert!(feet.abs_diff_eq(Vector::new(0.0, 1.0, -2.0), 0.001) && (yaw - 90.0).abs() < 0.1, "{feet} {yaw}");
}
