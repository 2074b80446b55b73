//! The sweep controller in a rapier world of your own: it walks up a step, pushes a crate and jumps.

use surefoot::controller::sweep::{Cache, SweepController, World};
use surefoot::controller::{Command, InputError, Settings};
use surefoot::rapier3d::prelude::*;

fn main() -> Result<(), InputError> {
    let mut physics = PhysicsWorld::new();
    physics.insert_collider(ColliderBuilder::cuboid(50.0, 0.5, 50.0).translation(Vector::new(0.0, -0.5, 0.0)), None);
    physics.insert_collider(ColliderBuilder::cuboid(1.0, 0.15, 2.0).translation(Vector::new(3.0, 0.15, 0.0)), None);
    let (the_crate, _) = physics.insert(
        RigidBodyBuilder::dynamic().translation(Vector::new(7.0, 0.5, 0.0)),
        ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(20.0),
    );
    // Rapier's queries see new colliders only after a step.
    physics.step();

    // One controller serves every character of a kind. Each character has a state and a cache.
    let mut settings = Settings::default();
    settings.acceleration = Some(30.0);
    let controller = SweepController::new(settings)?;
    let mut cache = Cache::default();
    let mut state = controller.spawn(&World::new(physics.query_pipeline()), &mut cache, Vector::ZERO)?;

    for tick in 1..=240 {
        let mut command = Command::walking([3.0, 0.0, 0.0]);
        command.jump = tick == 200;

        physics.step();
        let world = World::new(physics.query_pipeline());
        let outcome = controller.tick(&world, &mut cache, &mut state, &command, physics.integration_parameters.dt)?;
        outcome.push_bodies(&mut physics.bodies);

        if tick % 30 == 0 {
            let (feet, crate_x) = (state.feet(), physics.bodies[the_crate].translation().x);
            println!("tick {tick:3}: feet {feet:.2}, grounded {}, the crate at x = {crate_x:.2}", state.is_grounded());
        }
    }
    Ok(())
}
