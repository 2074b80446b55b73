//! Faces, edges and corners, fixed and moving.

use parry3d::glamx::DVec3;
use rapier3d::prelude::*;

use super::rig::{RADIUS, Rig, assert_near};

#[test]
fn a_face_reflects_at_any_speed_and_rate() {
    for (speed, hz) in [(3.0, 60), (1000.0, 60), (2000.0, 10), (3.0, 1000)] {
        let mut rig = Rig::empty().at_rate(hz);
        rig.quads([[[2.0, -9.0, -9.0], [2.0, 9.0, -9.0], [2.0, 9.0, 9.0], [2.0, -9.0, 9.0]]]);
        rig.ball([0.0, 0.0, 0.0], [speed, 1.0, 0.0]);
        rig.run(1.0);
        assert_near(rig.velocity(0), [-speed, 1.0, 0.0], 1e-4);
        assert_near(rig.position(0), [2.0 * (2.0 - RADIUS) - speed, 1.0, 0.0], 1e-3);
    }
}

#[test]
fn an_edge_and_a_corner_reflect_about_the_line_to_the_centre() {
    for aside in [DVec3::new(0.0, 0.1, -0.5), DVec3::new(0.0, 0.1, 0.15)] {
        for is_mesh in [false, true] {
            let mut rig = Rig::empty();
            if is_mesh {
                rig.quads([[[0.0, 0.0, 0.0], [0.0, -1.0, 0.0], [0.0, -1.0, -1.0], [0.0, 0.0, -1.0]]]);
            } else {
                rig.block([0.0, -1.0, -1.0], [1.0, 0.0, 0.0]);
            }
            rig.ball(aside - DVec3::X, [5.0, 0.0, 0.0]);
            rig.run(0.5);
            let beside = aside.max(DVec3::ZERO);
            let normal = beside.with_x(-(RADIUS * RADIUS - beside.length_squared()).sqrt()) / RADIUS;
            assert_near(rig.velocity(0), (DVec3::X * 5.0).reflect(normal), 1e-4);
        }
    }
}

#[test]
fn the_corner_of_a_room_sends_a_ball_straight_back() {
    let mut rig = Rig::in_room(6.0, 6.0);
    rig.ball([0.0, 3.0, 0.0], [4.0, 4.0, 4.0]);
    rig.run(1.0);
    assert_near(rig.velocity(0), [-4.0; 3], 1e-5);
}

#[test]
fn a_seam_between_two_boxes_is_a_face() {
    let mut rig = Rig::empty();
    rig.block([-1.0, -1.0, -1.0], [0.0, 0.0, 1.0]);
    rig.block([0.0, -1.0, -1.0], [1.0, 0.0, 1.0]);
    rig.ball([-1.0, 1.0 + RADIUS, 0.0], [2.0, -2.0, 0.0]);
    rig.run(1.0);
    assert_near(rig.velocity(0), [2.0, 2.0, 0.0], 1e-5);
}

#[test]
fn a_moving_wall_adds_twice_its_speed_and_skips_nothing() {
    for speed in [2.0, 500.0] {
        let mut rig = Rig::empty();
        let wall = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * speed);
        rig.body(wall, ColliderBuilder::cuboid(0.01, 2.0, 2.0));
        rig.physics.integration_parameters.normalized_max_linear_velocity = f32::MAX;
        rig.ball([1.0, 0.0, 0.0], DVec3::ZERO);
        rig.run(1.0);
        assert_near(rig.velocity(0), [2.0 * f64::from(speed), 0.0, 0.0], 1e-3);
    }
}

#[test]
fn a_spinning_paddle_bats_with_the_speed_of_the_point_that_hits() {
    let (mut rig, spin, arm) = (Rig::empty(), 3.0, 2.0);
    let paddle = RigidBodyBuilder::kinematic_velocity_based().angvel(Vector::Y * spin as f32);
    rig.body(paddle, ColliderBuilder::cuboid(3.0, 1.0, 0.05));
    rig.ball([0.0, 0.0, -arm], DVec3::ZERO);
    rig.run(1.0);
    let along = (arm * arm - (RADIUS + 0.05).powi(2)).sqrt();
    assert!((rig.velocity(0).length() - 2.0 * spin * along).abs() < 1e-3, "{}", rig.velocity(0));
}

#[test]
fn a_dynamic_body_of_any_shape_is_a_wall() {
    let part = (Pose::IDENTITY, SharedShape::cuboid(0.5, 0.5, 0.5));
    for shape in
        [ColliderBuilder::ball(0.5), ColliderBuilder::capsule_y(1.0, 0.5), ColliderBuilder::compound(vec![part])]
    {
        let mut rig = Rig::empty();
        rig.body(RigidBodyBuilder::dynamic().gravity_scale(0.0).linvel(Vector::X), shape);
        rig.ball([3.0, 0.0, 0.0], [-4.0, 0.0, 0.0]);
        rig.run(1.0);
        assert_near(rig.velocity(0), [6.0, 0.0, 0.0], 1e-4);
    }
}

#[test]
fn a_slow_ball_moves_and_bounces_far_from_the_origin() {
    let mut rig = Rig::empty();
    rig.block([90_001.0, -1.0, -1.0], [90_002.0, 1.0, 1.0]);
    rig.ball([90_000.5, 0.0, 0.0], [0.1, 0.0, 0.0]);
    rig.run(5.0);
    assert_near(rig.position(0), [90_000.5, 0.0, 0.0], 1e-5);
}

#[test]
fn a_ball_that_starts_in_a_wall_is_put_out_of_it() {
    for depth in [0.1, RADIUS, 0.6] {
        let mut rig = Rig::on_floor();
        rig.ball([0.0, RADIUS - depth, 0.0], DVec3::ZERO);
        rig.run(1.0 / 60.0);
        assert_near(rig.position(0), [0.0, RADIUS, 0.0], 1e-3);
        assert_eq!(rig.velocity(0), DVec3::ZERO);
    }
}
