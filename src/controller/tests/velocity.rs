use parry3d::math::Vec3;
use rapier3d::prelude::*;

use super::rig::*;
use crate::controller::sweep::World;
use crate::controller::{Command, Mode, Outcome, Settings};

fn with_acceleration() -> Settings {
    Settings { acceleration: Some(30.0), crouch_height: Some(1.0), ..Settings::default() }
}

#[test]
fn a_knock_slides_along_the_ground_until_steering_has_stopped_it() {
    for v in [30.0, 60.0, 1000.0].map(|hz| Variant { hz, ..PLAIN }) {
        let mut rig = v.rig_with(with_acceleration(), [0.0; 3], &[floor()]);
        rig.state.add_velocity([10.0, 0.0, 0.0]).unwrap();
        let trace = rig.wait(1.0);
        assert!(trace.stayed_grounded());
        // Steering comes before the move, which takes half a tick's distance off the continuous answer.
        assert_near!(trace.end().x, 10.0 * 10.0 / (2.0 * 30.0) - 10.0 / v.hz / 2.0, 0.01, v);
    }
}

#[test]
fn an_upward_velocity_leaves_the_ground_and_a_downward_one_does_not() {
    let mut rig = PLAIN.rig([0.0; 3], &[floor()]);
    rig.state.add_velocity([0.0, -5.0, 0.0]).unwrap();
    assert_eq!((rig.state.mode(), rig.state.velocity()), (Mode::Ground, Vec3::ZERO));
    rig.state.add_velocity([0.0, 6.0, 0.0]).unwrap();
    assert_eq!(rig.state.mode(), Mode::Air);
    let trace = rig.jump(2.0, Vec3::ZERO);
    assert_near!(trace.most().y, 6.0 * 6.0 / (2.0 * 9.81), 0.002, "bounce");
    assert_eq!(trace.count(|outcome| outcome.jumped), 0);
}

#[test]
fn setting_the_velocity_replaces_all_of_a_flight() {
    let mut rig = PLAIN.rig_with(with_acceleration(), [0.0; 3], &[floor()]);
    rig.state.launch([3.0, 8.0, 0.0]).unwrap();
    rig.walk(0.2, Vec3::Z * 4.0);
    rig.state.set_velocity([1.0, -2.0, 0.5]).unwrap();
    assert_eq!(rig.state.velocity(), Vec3::new(1.0, -2.0, 0.5));

    let before = rig.state;
    assert_eq!(rig.state.set_velocity(Vec3::NAN).unwrap_err().name, "velocity");
    assert_eq!(rig.state.add_velocity(Vec3::X * 1e9).unwrap_err().name, "velocity");
    assert_eq!(rig.state, before);
}

#[test]
fn on_a_platform_the_velocity_that_is_set_is_relative_to_it() {
    let mut rig = PLAIN.rig_with(with_acceleration(), [0.0; 3], &[]);
    let deck = RigidBodyBuilder::kinematic_velocity_based().translation(Vec3::NEG_Y * 0.5).linvel(Vec3::X * 5.0);
    rig.physics.insert(deck, ColliderBuilder::cuboid(9.0, 0.5, 9.0));
    rig.place([0.0; 3]);
    let start = rig.walk(0.5, Vec3::Z * 4.0).end();
    rig.state.set_velocity(Vec3::ZERO).unwrap();
    assert!((rig.wait(1.0).end() - start).abs_diff_eq(Vec3::X * 5.0, 0.001));
}

#[test]
fn a_teleport_keeps_the_velocity_and_the_crouch() {
    let mut rig = PLAIN.rig_with(with_acceleration(), [0.0; 3], &[floor(), block([10.0, 20.0], [1.2, 3.0])]);
    rig.hold(0.5, Command { crouch: true, ..Command::walking(Vec3::X * 2.0) });
    let world = World::new(rig.physics.query_pipeline());
    rig.controller.set_feet(&world, &mut rig.cache, &mut rig.state, [15.0, 0.0, 0.0]).unwrap();
    assert_eq!((rig.feet(), rig.state.velocity()), (Vec3::X * 15.0, Vec3::X * 2.0));
    assert!(rig.state.is_crouched() && rig.state.mode() == Mode::Ground);
    assert_eq!(rig.controller.set_feet(&world, &mut rig.cache, &mut rig.state, Vec3::NAN).unwrap_err().name, "feet");
    assert_eq!(rig.wait(0.5).count(|outcome| outcome.landed), 0);
}

#[test]
fn a_tick_of_zero_seconds_does_nothing() {
    let mut rig = PLAIN.rig([0.0; 3], &[floor()]);
    rig.jump(0.1, Vec3::X);
    let (world, before) = (World::new(rig.physics.query_pipeline()), rig.state);
    let command = Command { jump: true, ..Command::walking(Vec3::Z) };
    assert_eq!(rig.controller.tick(&world, &mut rig.cache, &mut rig.state, &command, 0.0), Ok(Outcome::default()));
    let paused = rig.controller.tick_with(&world, &mut rig.cache, &mut rig.state, 0.0, |mover| mover.walk(Vec3::X));
    assert_eq!((paused, rig.state), (Ok(Outcome::default()), before));

    let rapier = crate::controller::rapier::RapierController::new(Settings::default()).unwrap();
    let before = rapier.spawn(rig.physics.query_pipeline(), Vec3::Y).unwrap();
    let mut state = before;
    assert_eq!(rapier.tick(rig.physics.query_pipeline(), &mut state, &command, 0.0), Ok(Outcome::default()));
    assert_eq!(state, before);
}
