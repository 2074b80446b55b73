//! Each finding is true, stands once, and gives the size of what is there.

use super::{audit, block, floor, pierced_floor, pit, ramp, shore, walls};

/// A room, with a doorway of this `width` in a wall across it.
fn door(width: f64) -> String {
    let posts = block([0.0, 0.0, -2.0], [0.2, 3.0, -width / 2.0]) + &block([0.0, 0.0, width / 2.0], [0.2, 3.0, 2.0]);
    floor() + &walls(3.0) + &posts
}

fn stairs(riser: f64) -> String {
    let step = |step: i32| block([0.4 * f64::from(step), -0.5, -2.0], [3.0, riser * f64::from(step + 1), 2.0]);
    shore() + &(0..6).map(step).collect::<String>()
}

#[test]
fn a_hole_and_a_pit_are_measured() {
    audit(&pierced_floor(0.8, 0.5), "").says("hole", &["0.8 m by 0.8 m", "close the floor"]);
    audit(&pit(2.5), "").says("trap", &["1.5 m by 1.5 m", "2.50 m deep", "a ladder", "at most 1.27 m deep"]);
}

#[test]
fn a_hole_under_a_high_bridge_is_one_hole() {
    let bridge = block([0.7, 3.0, -2.0], [1.3, 3.2, 2.0]);
    audit(&(pierced_floor(3.0, 0.5) + &bridge), "").says("hole", &["3.0 m by 3.0 m"]);
}

#[test]
fn an_arena_with_ledges_on_the_way_down_is_one_trap() {
    let (plateau, arena) = (block([-20.0, -8.0, -4.0], [0.0, 0.0, 4.0]), block([0.0, -8.5, -4.0], [8.0, -8.0, 4.0]));
    let sides = block([0.0, -8.0, -4.2], [8.0, 3.0, -4.0]) + &block([0.0, -8.0, 4.0], [8.0, 3.0, 4.2]);
    let ledges = block([0.0, -8.0, -4.0], [1.5, -4.0, -2.5]) + &block([0.0, -8.0, 2.5], [1.5, -4.0, 4.0]);
    let level = plateau + &arena + &sides + &block([8.0, -8.0, -4.0], [8.2, 3.0, 4.0]) + &ledges;
    for seed in 1..=3 {
        audit(&level, &format!("--seed {seed}")).says("trap", &["8.0 m by 8.0 m", "4.00 m deep"]);
    }
}

#[test]
fn a_door_that_is_a_little_too_narrow_is_measured() {
    audit(&door(0.58), "").says("snag", &["0.58 m wide", "0.02 m too narrow", "widen it to 0.70 m"]);
    audit(&door(0.52), "").says("snag", &["0.52 m wide", "0.08 m too narrow"]);
    for width in [0.4, 0.62] {
        assert_eq!(audit(&door(width), "").kinds(), [""; 0], "{width}");
    }
}

#[test]
fn headroom_is_measured_on_the_flat_and_on_a_ramp() {
    let lintel = |x: f64, height: f64| block([x, height, -2.0], [x + 0.1, 6.0, 2.0]);
    audit(&(floor() + &lintel(0.0, 1.78)), "").says("snag", &["1.78 m of headroom", "raise it to 1.90 m"]);
    // At x = 1.1, a ramp of 30° is 0.635 m high, and a ball on it or under an edge takes 0.046 m more than on the flat.
    let over_a_ramp = shore() + &ramp(30.0) + &lintel(1.0, 0.635 + 2.0 * 0.046 + 1.78);
    audit(&over_a_ramp, "").says("snag", &["1.78 m of headroom"]);
}

#[test]
fn a_plainly_narrow_gap_with_a_way_round_is_no_fault() {
    let post = |z: f64| block([0.0, 0.0, z], [0.3, 3.0, z + 0.3]);
    assert_eq!(audit(&(floor() + &post(0.26) + &post(-0.56)), "").kinds(), [""; 0]);
}

#[test]
fn stairs_that_are_a_little_too_high_are_one_finding() {
    audit(&stairs(0.4), "").says("snag", &["these stairs is 0.40 m high", "0.05 m too high", "at most 0.35 m"]);
    for riser in [0.35, 0.8] {
        assert_eq!(audit(&stairs(riser), "").kinds(), [""; 0], "{riser}");
    }
    audit(&(floor() + &block([0.0, 0.0, -2.0], [3.0, 0.37, 2.0])), "").says("snag", &["a step is 0.37 m high"]);
}

#[test]
fn a_flight_with_long_treads_and_open_sides_is_one_finding() {
    let step = |step: i32| block([1.3 * f64::from(step), 0.0, -1.5], [6.0, 0.4 * f64::from(step + 1), 1.5]);
    let level = block([-3.0, -0.5, -3.0], [6.0, 0.0, 3.0]) + &(0..4).map(step).collect::<String>();
    for seed in 1..=3 {
        audit(&level, &format!("--seed {seed}")).says("snag", &["these stairs is 0.40 m high"]);
    }
}

#[test]
fn a_bench_a_steep_slope_and_the_side_of_a_ramp_are_no_faults() {
    let bench = block([0.0, 0.0, -1.0], [0.5, 0.45, 1.0]) + &block([0.44, 0.45, -1.0], [0.5, 0.9, 1.0]);
    let wide_floor = block([-3.0, -0.5, -4.0], [5.0, 0.0, 4.0]);
    for level in [floor() + &bench, shore() + &ramp(46.0), shore() + &ramp(48.0), wide_floor + &ramp(20.0)] {
        assert_eq!(audit(&level, "").kinds(), [""; 0], "{level}");
    }
}
