use parry3d::math::Vec3;

use super::rig::*;
use crate::controller::{Command, Settings};

#[test]
fn a_late_jump_counts_for_the_coyote_time_and_only_once() {
    for (late, jumps) in [(0.1, 1), (0.15, 0)] {
        let mut rig = PLAIN.rig([0.0; 3], &[block([-5.0, 1.0], [-1.0, 0.0])]);
        while rig.tick(Command::walking(Vec3::X * 4.0)).grounded {}
        rig.walk(late, Vec3::X * 4.0);
        assert_eq!(rig.jump(0.02, Vec3::ZERO).count(|outcome| outcome.jumped), jumps);
        assert_eq!(rig.jump(0.02, Vec3::ZERO).count(|outcome| outcome.jumped), 0);
    }
}

#[test]
fn an_early_jump_waits_for_the_buffer_time() {
    for (early, jumps) in [(0.1, 1), (0.15, 0)] {
        let mut rig = PLAIN.rig([0.0, 9.81 / 2.0, 0.0], &[floor()]);
        rig.wait(1.0 - early);
        assert_eq!(rig.jump(3.0, Vec3::ZERO).count(|outcome| outcome.jumped), jumps);
    }
}

#[test]
fn letting_go_of_the_key_shortens_the_jump() {
    let v = Variant { hz: 1000.0, ..PLAIN };
    let mut rig = v.rig_with(Settings { jump_release: 0.5, ..Settings::default() }, [0.0; 3], &[floor()]);
    let at_release = rig.jump(0.2, Vec3::ZERO).end().y;
    let kept = 0.5 * (5.0 - 9.81 * 0.2);
    assert_near!(rig.wait(1.0).most().y, at_release + kept * kept / (2.0 * 9.81), 0.001, v);
}

#[test]
fn accelerates_on_the_ground_and_less_in_the_air() {
    let settings = Settings { acceleration: Some(8.0), air_control: 0.25, ..Settings::default() };
    let mut rig = PLAIN.rig_with(settings, [0.0; 3], &[floor()]);
    rig.walk(0.25, Vec3::X * 4.0);
    assert_near!(rig.state.velocity().x, 8.0 * 0.25, 0.001, "ground");
    rig.jump(0.01, Vec3::X * 2.0);
    rig.wait(0.5);
    assert_near!(rig.state.velocity().x, 2.0 - 8.0 * 0.25 * 0.5, 0.001, "air");
}

#[test]
fn a_wall_takes_the_speed_that_was_built_up() {
    let settings = Settings { acceleration: Some(8.0), ..Settings::default() };
    let mut rig = PLAIN.rig_with(settings, [0.0; 3], &[floor(), block([2.0, 3.0], [0.0, 3.0])]);
    let at_wall = rig.walk(2.0, Vec3::X * 4.0).end().x;
    assert!(rig.tick(Command::walking(Vec3::NEG_X)).feet.x < at_wall);
}

#[test]
fn crouches_through_a_tunnel_and_stands_up_only_beyond_it() {
    let settings = Settings { crouch_height: Some(1.0), ..Settings::default() };
    let mut rig = PLAIN.rig_with(settings, [0.0; 3], &[floor(), block([2.0, 5.0], [1.1, 3.0])]);
    assert_near!(rig.walk(1.0, Vec3::X * 4.0).end().x, 1.7, 0.001, "standing");
    rig.hold(0.5, Command { crouch: true, ..Command::walking(Vec3::X * 2.0) });
    rig.walk(0.5, Vec3::X * 2.0);
    assert_eq!(rig.controller.height(&rig.state), 1.0);
    assert_near!(rig.walk(1.0, Vec3::X * 2.0).end().x, 5.7, 0.001, "crouched");
    assert_eq!(rig.controller.height(&rig.state), 1.8);
}

#[test]
fn a_launch_flies_its_arc_and_allows_no_jump_on_top() {
    let mut rig = PLAIN.rig([0.0; 3], &[floor()]);
    rig.wait(0.1);
    rig.state.launch([3.0, 9.81, 0.0]).unwrap();
    let trace = rig.jump(3.0, Vec3::ZERO);
    assert_near!(trace.most().y, 9.81 / 2.0, 0.001, "apex");
    assert_near!(trace.end().x, 3.0 * 2.0, 0.06, "range");
}
