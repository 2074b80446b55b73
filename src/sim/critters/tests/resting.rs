//! Gravity: bouncing for ever, rolling, and coming to rest.

use parry3d::glamx::DVec3;
use rapier3d::prelude::*;

use super::rig::{GRAVITY, RADIUS, Rig, assert_near, lattice, scatter};

#[test]
fn a_perfect_ball_keeps_its_energy_under_gravity_at_any_rate() {
    for (hz, height) in [(10, 5.0), (60, 5.0), (60, 0.26), (240, 1.0)] {
        let mut rig = Rig::on_floor().at_rate(hz);
        rig.drop([0.0, height, 0.0], [1.0, 0.0, 0.0], 1.0);
        let energy = rig.energy();
        rig.watch(20.0, |rig| assert!((rig.energy() / energy - 1.0).abs() < 1e-5, "{} at {hz} Hz", rig.energy()));
    }
}

#[test]
fn a_room_of_falling_balls_keeps_its_energy() {
    let mut rig = Rig::in_room(3.0, 6.0);
    for (number, centre) in lattice([4, 5, 4], 0.6).enumerate() {
        rig.drop(centre, scatter(number), 1.0).inverse_mass = 1.0 + scatter(number).x / 2.0;
    }
    let energy = rig.energy();
    rig.watch(5.0, |rig| assert!(rig.deepest_overlap().max(rig.beyond_room(3.0, 6.0)) < 1e-3));
    assert!((rig.energy() / energy - 1.0).abs() < 1e-4, "{} became {}", energy, rig.energy());
}

#[test]
fn a_ball_rolls_over_the_seams_of_a_floor_without_a_bump() {
    let mut rig = Rig::empty();
    let tiles = (0..400).map(|tile| ((tile % 20) as f32 / 2.0, (tile / 20) as f32 / 2.0));
    rig.quads(tiles.map(|(x, z)| [[x, 0.0, z], [x + 0.5, 0.0, z], [x + 0.5, 0.0, z + 0.5], [x, 0.0, z + 0.5]]));
    rig.drop([0.5, RADIUS, 0.5], [8.0, 0.0, 3.0], 1.0);
    rig.watch(1.0, |rig| assert_near(rig.velocity(0), [8.0, 0.0, 3.0], 1e-6));
}

#[test]
fn a_ball_slides_down_a_slope_as_fast_as_it_should() {
    let (mut rig, (sine, cosine)) = (Rig::empty(), (0.6, 0.8));
    rig.quads([[[-4.0, 3.0, -9.0], [-4.0, 3.0, 9.0], [40.0, -30.0, 9.0], [40.0, -30.0, -9.0]]]);
    rig.drop(DVec3::new(sine, cosine, 0.0) * RADIUS, DVec3::ZERO, 1.0);
    rig.run(2.0);
    assert_near(rig.velocity(0), DVec3::new(cosine, -sine, 0.0) * GRAVITY * sine * 2.0, 1e-4);
}

#[test]
fn a_bounce_gives_back_its_share_of_the_height() {
    let (mut rig, mut peak) = (Rig::on_floor(), 0.0_f64);
    rig.drop([0.0, 4.0 + RADIUS, 0.0], DVec3::ZERO, 0.5);
    rig.run(1.0);
    rig.watch(1.0, |rig| peak = peak.max(rig.position(0).y - RADIUS));
    assert!((peak - 4.0 * 0.5 * 0.5).abs() < 1e-3, "{peak}");
}

#[test]
fn a_ball_that_loses_energy_comes_to_a_dead_stop() {
    for (hz, bounce) in [(10, 0.5), (60, 0.0), (60, 0.5), (60, 0.9), (1000, 0.5)] {
        let mut rig = Rig::on_floor().at_rate(hz);
        rig.drop([0.0, 1.0, 0.0], [1.0, 0.0, 0.5], bounce);
        rig.run(10.0);
        let resting = rig.position(0);
        assert!((resting.y - RADIUS).abs() < 3e-4, "{resting}");
        rig.watch(1.0, |rig| assert_eq!((rig.position(0), rig.velocity(0)), (resting, DVec3::ZERO)));
    }
}

#[test]
fn a_ball_comes_to_rest_in_a_groove() {
    let mut rig = Rig::empty();
    rig.quads([-2.0, 1.0].map(|x| [[0.0, 0.0, -9.0], [0.0, 0.0, 9.0], [x, 3.0, 9.0], [x, 3.0, -9.0]]));
    rig.drop([-0.5, 2.0, 0.0], DVec3::ZERO, 0.6);
    rig.run(6.0);
    let resting = rig.position(0);
    rig.watch(1.0, |rig| assert_eq!(rig.position(0), resting));
}

#[test]
fn a_platform_carries_a_ball_that_rests_on_it() {
    let mut rig = Rig::empty();
    let lift = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::new(0.5, 1.0, 0.0));
    rig.body(lift, ColliderBuilder::cuboid(3.0, 0.1, 3.0));
    rig.drop([0.0, 1.0, 0.0], DVec3::ZERO, 0.3);
    rig.run(3.0);
    rig.watch(1.0, |rig| assert_near(rig.velocity(0), [0.5, 1.0, 0.0], 1e-4));
    assert!((rig.position(0).y - (4.1 + RADIUS)).abs() < 1e-3, "{}", rig.position(0));
}

#[test]
fn a_stack_of_perfect_balls_stands_still() {
    let mut rig = Rig::on_floor();
    lattice([1, 5, 1], 2.0 * RADIUS).for_each(|centre| _ = rig.drop(centre, DVec3::ZERO, 1.0));
    rig.run(3.0);
    assert_near(rig.position(4), [0.0, 9.0 * RADIUS, 0.0], 1e-3);
    assert_near(rig.velocity(4), DVec3::ZERO, 0.02);
}

#[test]
fn a_deep_pile_settles_without_overlap_or_jitter() {
    for bounce in [0.0, 0.5, 0.8] {
        let mut rig = Rig::in_room(2.6, 9.0);
        lattice([4, 10, 4], 0.6).enumerate().for_each(|(number, centre)| _ = rig.drop(centre, scatter(number), bounce));
        let mut worst = 0.0_f64;
        rig.watch(8.0, |rig| worst = worst.max(rig.deepest_overlap().max(rig.beyond_room(2.6, 9.0))));
        let settled = rig.positions();
        rig.run(1.0);
        let drift = rig.positions().iter().zip(settled).map(|(now, then)| now.distance(then)).fold(0.0, f64::max);
        println!("bounce {bounce}: worst {worst} drift {drift} overlap {}", rig.deepest_overlap());
        assert!(worst < 0.01, "an overlap of {worst} m on the way");
        assert!(drift < 1e-4 && rig.deepest_overlap() < 1e-3, "{drift} m of drift with a bounce of {bounce}");
    }
}
