use parry3d::math::{Pose, Vec3};
use rapier3d::prelude::{Collider, ColliderBuilder, PhysicsWorld};

use super::{Settings, World};

/// Asks `question` of two floor tiles that meet at x = 0, a step of 0.1 m from x = 2 on, and a ball at x = -3.
fn ask<T>(question: impl FnOnce(&World) -> T) -> T {
    let mut physics = PhysicsWorld::new();
    for centre in [Vec3::new(-5.0, -0.5, 0.0), Vec3::new(5.0, -0.5, 0.0), Vec3::new(7.0, -0.4, 0.0)] {
        physics.insert_collider(ColliderBuilder::cuboid(5.0, 0.5, 5.0).translation(centre), None);
    }
    physics.insert_collider(ColliderBuilder::ball(0.5).translation(Vec3::new(-3.0, 1.0, 0.0)), None);
    physics.step();
    let a_metre_lower = |collider: &Collider| Pose::translation(0.0, -1.0, 0.0) * *collider.position();
    question(&World::new(physics.query_pipeline(), &a_metre_lower, &Settings::default()))
}

#[test]
fn a_cast_stops_where_the_capsule_touches_however_long_or_short_it_is() {
    for [height, reach] in [[1.0, 4.0], [1000.0, 2000.0], [0.0, 0.000_001]] {
        let hit = ask(|world| world.cast(Vec3::new(1.0, height, 0.0), Vec3::NEG_Y * reach)).unwrap();
        assert!(hit.feet.abs_diff_eq(Vec3::X, 0.001) && (hit.fraction - height / reach).abs() < 1e-4, "{hit:?}");
        assert_eq!([hit.normal, hit.surface], [Vec3::Y; 2]);
    }
    let ball = ask(|world| world.cast(Vec3::ZERO, Vec3::NEG_X * 9.0)).unwrap();
    assert!((ball.feet.x + 2.2).abs() < 1e-4 && ball.normal.abs_diff_eq(Vec3::X, 1e-3), "{ball:?}");
}

#[test]
fn a_cast_along_a_floor_misses_it_and_its_seam_even_from_slightly_inside() {
    for height in [0.0, -0.000_1] {
        assert_eq!(ask(|world| world.cast(Vec3::new(-1.0, height, 0.0), Vec3::X * 2.0)), None);
    }
    assert_eq!(ask(|world| world.cast(Vec3::new(1.0, -0.1, 0.0), Vec3::Y)), None);
}

#[test]
fn a_slanting_cast_at_a_floor_is_not_turned_by_the_seam_just_ahead() {
    let hit = ask(|world| world.cast(Vec3::NEG_X * 0.01, Vec3::new(1.0, -1.0, 0.0))).unwrap();
    assert_eq!(hit.normal, Vec3::Y);
}

#[test]
fn at_an_edge_the_surface_is_the_face_that_meets_the_cast() {
    let forward = ask(|world| world.cast(Vec3::X, Vec3::X * 2.0)).unwrap();
    assert!((forward.feet.x - (2.0 - (0.3_f32.powi(2) - 0.2_f32.powi(2)).sqrt())).abs() < 1e-4, "{forward:?}");
    let down = ask(|world| world.cast(Vec3::new(1.8, 1.0, 0.0), Vec3::NEG_Y * 2.0)).unwrap();
    assert_eq!([forward.surface, down.surface], [Vec3::NEG_X, Vec3::Y]);
    assert!(down.point.abs_diff_eq(Vec3::new(2.0, 0.1, 0.0), 1e-4) && (down.normal.x + 0.2 / 0.3).abs() < 1e-3);
}

#[test]
fn a_cast_down_at_the_foot_of_an_obstacle_finds_the_floor() {
    let against_the_step = ask(|world| world.cast(Vec3::X, Vec3::X * 2.0)).unwrap().feet + Vec3::Y * 0.0001;
    let hit = ask(|world| world.cast(against_the_step + Vec3::X * 0.0002, Vec3::NEG_Y)).unwrap();
    assert_eq!(hit.normal, Vec3::Y);
}

#[test]
fn an_overlap_gives_the_shortest_way_out_and_a_touch_is_none() {
    assert_eq!(ask(|world| world.overlap(Vec3::X)), None);
    for depth in [0.01, 0.6] {
        let overlap = ask(|world| world.overlap(Vec3::new(-1.0, -depth, 0.0))).unwrap();
        assert!(overlap.normal == Vec3::Y && (overlap.depth - depth).abs() < 1e-5, "{overlap:?}");
    }
}

#[test]
fn the_motion_of_what_was_hit_starts_where_that_was() {
    let motion = ask(|world| world.motion_of(world.cast(Vec3::X, Vec3::NEG_Y).unwrap().solid));
    assert_eq!([motion.centre, motion.shift], [Vec3::new(5.0, -1.5, 0.0), Vec3::Y]);
}

#[test]
#[should_panic(expected = "`cast` was given")]
fn a_cast_by_what_is_not_a_number_is_refused() {
    ask(|world| world.cast(Vec3::X, Vec3::NAN));
}
