use parry3d::math::Vec3;
use parry3d::query::PointQuery;
use rapier3d::prelude::*;

use super::rig::*;
use super::walls::tiles;
use crate::controller::mover::ContactKind;
use crate::controller::{Command, Outcome, Settings};

fn kinds(rig: &Rig) -> Vec<ContactKind> {
    rig.cache.contacts().iter().map(|contact| contact.kind).collect()
}

#[test]
fn pushing_into_a_wall_differs_from_standing_beside_it() {
    for v in variants() {
        let mut rig = v.rig([0.0; 3], &[floor(), block([2.0, 3.0], [0.0, 4.0])]);
        rig.walk(1.0, Vec3::X * 4.0);
        assert!(rig.tick(Command::walking(Vec3::X * 4.0)).outcome.hit_wall, "{v:?}");
        assert_eq!(kinds(&rig), [ContactKind::Wall, ContactKind::Ground], "{v:?}");
        assert_eq!(rig.tick(Command::default()).outcome, Outcome::default(), "{v:?}");
        assert_eq!(kinds(&rig), [ContactKind::Ground], "{v:?}");
    }
}

#[test]
fn a_contact_names_the_collider_the_triangle_the_point_and_the_normal() {
    let wall = tiles(0.5, [8, 40], |u, w| Vec3::new(2.0, u, w - 10.0));
    let mut rig = PLAIN.rig([0.0; 3], &[tiles(0.5, [40, 40], |u, w| Vec3::new(u - 10.0, 0.0, w - 10.0)), wall]);
    rig.walk(0.5, Vec3::X * 4.0);
    let mut triangles = Vec::new();
    for _ in 0..60 {
        let feet = rig.tick(Command::walking([4.0, 0.0, 3.0])).feet;
        let &[wall, ground] = rig.cache.contacts() else { panic!("{:?}", rig.cache.contacts()) };
        assert!(wall.normal.abs_diff_eq(Vec3::NEG_X, 1e-4) && ground.normal.abs_diff_eq(Vec3::Y, 1e-4));
        assert!(wall.point.with_y(0.0).abs_diff_eq(feet + Vec3::X * 0.3, 1e-3) && ground.point.abs_diff_eq(feet, 1e-4));
        assert_eq!(wall.velocity, Vec3::new(4.0, 0.0, 3.0));
        assert_ne!(wall.collider, ground.collider);
        for contact in [wall, ground] {
            let mesh = rig.physics.colliders[contact.collider].shape().as_trimesh().unwrap();
            let triangle = mesh.triangle(contact.triangle.unwrap());
            assert_near!(triangle.distance_to_local_point(contact.point, true), 0.0, 1e-4, contact);
        }
        assert_eq!(rig.state.ground().unwrap().triangle, ground.triangle);
        triangles.push(ground.triangle);
    }
    triangles.dedup();
    assert!(triangles.len() >= 6, "{triangles:?}");
}

#[test]
fn a_box_has_no_triangles_and_a_height_field_has() {
    assert_eq!(PLAIN.rig([0.0; 3], &[floor()]).state.ground().unwrap().triangle, None);
    let field = ColliderBuilder::heightfield(parry3d::utils::Array2::zeros(5, 5), Vec3::splat(8.0));
    let rig = PLAIN.rig([0.0; 3], &[]).with(field, [1.2, 0.0, 2.5]);
    let ground = rig.state.ground().unwrap();
    let field = rig.physics.colliders[ground.collider].shape().as_heightfield().unwrap();
    let triangle = field.triangle_at_id(ground.triangle.unwrap()).unwrap();
    assert_near!(triangle.distance_to_local_point(rig.feet(), true), 0.0, 1e-4, "height field");
}

#[test]
fn a_wall_that_is_passed_in_the_middle_of_a_long_tick_is_reported() {
    let post = Part::Block([[2.0, 2.2], [0.0, 3.0], [0.25, 0.5]]);
    let mut rig = Variant { hz: 1.0, ..PLAIN }.rig([0.0; 3], &[floor(), post]);
    let sample = rig.tick(Command::walking(Vec3::X * 5.0));
    assert!(sample.outcome.hit_wall && sample.feet.x > 4.5, "{sample:?}");
}

#[test]
fn a_jump_into_a_ceiling_reports_it() {
    for v in variants() {
        let trace = v.rig([0.0; 3], &[floor(), block([-9.0, 9.0], [2.3, 3.0])]).jump(1.0, Vec3::ZERO);
        assert!(trace.count(|outcome| outcome.hit_ceiling) > 0, "{v:?}");
        assert_eq!(trace.count(|outcome| outcome.hit_wall), 0, "{v:?}");
    }
}

#[test]
fn the_speed_of_a_landing_is_that_of_the_fall_at_any_tick_rate() {
    for v in variants() {
        for height in [0.5_f32, 3.0, 20.0] {
            let trace = v.rig([0.0, height, 0.0], &[floor()]).wait(2.5);
            let speed: f32 = trace.0.iter().map(|sample| sample.outcome.landing_speed).sum();
            assert_near!(speed / v.scale, (2.0 * 9.81 * height).sqrt(), v.within(0.02), (v, height));
        }
    }
}

#[test]
fn the_speed_of_a_landing_is_relative_to_the_ground() {
    let mut rig = Variant { hz: 240.0, ..PLAIN }.rig([0.0; 3], &[]);
    let lift = RigidBodyBuilder::kinematic_velocity_based().translation(Vec3::NEG_Y * 0.5).linvel(Vec3::Y * 2.0);
    rig.physics.insert(lift, ColliderBuilder::cuboid(3.0, 0.5, 3.0));
    rig.place([0.0, 3.0, 0.0]);
    let speed: f32 = rig.wait(1.0).0.iter().map(|sample| sample.outcome.landing_speed).sum();
    assert_near!(speed, (2.0_f32 * 2.0 + 2.0 * 9.81 * 3.0).sqrt(), 0.06, "lift");
}

fn total_step_up(trace: &Trace) -> f32 {
    trace.0.iter().map(|sample| sample.outcome.step_up).sum()
}

#[test]
fn the_lifts_of_a_step_add_up_to_its_height() {
    for v in variants() {
        for (height, speed) in [(0.05, 4.0), (0.2, 1.0), (0.2, 12.0), (0.35, 4.0)] {
            let trace =
                v.rig([0.0; 3], &[floor(), block([2.0, 29.0], [0.0, height])]).walk(4.0 / speed, Vec3::X * speed);
            assert_near!(total_step_up(&trace) / v.scale, height, v.within(0.002), (v, height, speed));
            assert_eq!(trace.count(|outcome| outcome.hit_wall), 0, "{v:?}");
        }
    }
}

#[test]
fn a_slope_and_its_crest_are_no_step() {
    for v in variants() {
        let hill = profile(&[[-9.0, 0.0], [1.0, 0.0], [4.0, 3.0 * gradient(35.0)], [29.0, 3.0 * gradient(35.0)]]);
        let trace = v.rig([0.0; 3], &[hill]).walk(2.0, Vec3::X * 4.0);
        assert!(trace.end().y > 2.0);
        assert_eq!(total_step_up(&trace), 0.0, "{v:?}");
    }
}

#[test]
fn a_fall_levels_off_at_the_terminal_speed() {
    for v in [10.0, 60.0, 1000.0].map(|hz| Variant { hz, ..PLAIN }) {
        let mut rig = v.rig_with(Settings { terminal_speed: Some(12.0), ..Settings::default() }, [0.0; 3], &[]);
        let accelerating = 12.0 / 9.81;
        assert_near!(rig.wait(3.0).end().y, -12.0 * (3.0 - accelerating / 2.0), 0.002, v);
        assert_eq!(rig.state.velocity().y, -12.0);
    }
}
