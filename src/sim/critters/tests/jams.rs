//! Many contacts at once, and too little room.

use parry3d::glamx::DVec3;
use rapier3d::prelude::*;

use super::rig::{RADIUS, Rig, assert_near, lattice, scatter};
use crate::sim::EventKind;

#[test]
fn a_cradle_passes_on_as_many_balls_as_hit_it() {
    for (falls, gap, swung) in [(false, 0.0, 1), (false, 0.001, 1), (true, 0.0, 1), (false, 0.0, 2), (true, 0.0, 2)] {
        let mut rig = Rig::on_floor();
        for index in 0..30 {
            let (x, speed) = (index as f64 * (2.0 * RADIUS + gap), if index < swung { 3.0 } else { 0.0 });
            rig.ball([x - speed / 3.0, RADIUS, 0.0], [speed, 0.0, 0.0]).falls = falls;
        }
        rig.run(1.0);
        for index in 0..30 {
            assert_near(rig.velocity(index), [if index < 30 - swung { 0.0 } else { 3.0 }, 0.0, 0.0], 1e-4);
        }
    }
}

#[test]
fn a_light_ball_between_a_heavy_one_and_a_wall_turns_it_round() {
    let mut rig = Rig::in_room(20.0, 4.0);
    rig.ball([9.0, 2.0, 0.0], DVec3::ZERO);
    rig.ball([8.0, 2.0, 0.0], [1.0, 0.0, 0.0]).inverse_mass = 1e-6;
    let energy = rig.energy();
    rig.watch(3.0, |rig| assert!(rig.deepest_overlap().max(rig.beyond_room(20.0, 4.0)) < 1e-3));
    assert_near(rig.velocity(1), [-1.0, 0.0, 0.0], 1e-3);
    assert!((rig.energy() / energy - 1.0).abs() < 1e-3);
}

#[test]
fn balls_with_no_room_to_move_keep_their_energy_and_their_places() {
    let mut rig = Rig::in_room(2.0, 2.0);
    lattice([4; 3], 2.0 * RADIUS).enumerate().for_each(|(number, centre)| _ = rig.ball(centre, scatter(number) * 5.0));
    let energy = rig.energy();
    rig.watch(0.5, |rig| assert!(rig.deepest_overlap().max(rig.beyond_room(2.0, 2.0)) < 1e-3));
    assert!((rig.energy() / energy - 1.0).abs() < 1e-4, "{energy} became {}", rig.energy());
}

#[test]
fn fast_balls_stay_in_their_room() {
    let mut rig = Rig::in_room(4.0, 4.0);
    lattice([3; 3], 1.0).enumerate().for_each(|(number, centre)| _ = rig.ball(centre, scatter(number) * 1000.0));
    let energy = rig.energy();
    rig.watch(1.0, |rig| assert!(rig.deepest_overlap().max(rig.beyond_room(4.0, 4.0)) < 1e-3));
    assert!((rig.energy() / energy - 1.0).abs() < 1e-4);
}

#[test]
fn balls_at_the_very_same_point_part_without_gaining_speed() {
    for (count, seconds) in [(2, 1.0 / 60.0), (60, 1.0)] {
        let mut rig = Rig::empty();
        (0..count).for_each(|_| _ = rig.ball([1.0, 2.0, 3.0], DVec3::ZERO));
        rig.run(seconds);
        assert!(rig.deepest_overlap() < 1e-3, "{} with {count}", rig.deepest_overlap());
        assert_eq!(rig.energy(), 0.0);
    }
}

#[test]
fn more_balls_than_fit_stay_in_their_room() {
    let mut rig = Rig::in_room(1.5, 1.5);
    lattice([4; 3], 0.3)
        .enumerate()
        .for_each(|(number, centre)| _ = rig.drop(centre + DVec3::Y * 0.1, scatter(number), 0.5));
    rig.watch(1.0, |rig| assert!(rig.beyond_room(1.5, 1.5) < 0.01));
}

#[test]
fn a_ball_under_a_press_is_crushed_once_and_never_pushed_through_the_floor() {
    for bounce in [1.0, 0.5] {
        let mut rig = Rig::empty();
        rig.quads([[[-9.0, 0.0, -9.0], [-9.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, -9.0]]]);
        let press = RigidBodyBuilder::kinematic_velocity_based().translation(Vector::Y * 2.0).linvel(Vector::NEG_Y);
        let press = rig.body(press, ColliderBuilder::cuboid(3.0, 0.5, 3.0));
        rig.drop([0.0, 1.0, 0.0], DVec3::ZERO, bounce);
        rig.watch(1.4, |rig| assert!(rig.position(0).y > RADIUS - 1e-3));
        rig.physics.bodies[press].set_linvel(Vector::Y, true);
        rig.run(2.0);
        assert_eq!(rig.count(EventKind::Crushed), 1);
        assert!(
            rig.position(0).y > RADIUS - 1e-3 && rig.energy() < 10.0,
            "{} with {} J",
            rig.position(0),
            rig.energy()
        );
        assert!(!rig.set.critters[0].crushed);
    }
}
