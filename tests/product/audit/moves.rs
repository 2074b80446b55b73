//! The audit uses every way of moving: to reach ground, and to get out of a pit.

use super::{audit, block, floor, pierced_floor, pit, shore, walls};

fn volume(kind: &str, low: [f64; 3], high: [f64; 3]) -> String {
    block(low, high).replace("[[box]]", &format!("[[volume]]\nkind = '{kind}'"))
}

fn wide_pit(depth: f64) -> String {
    pierced_floor(3.0, depth) + &block([-1.0, -depth - 0.5, -2.0], [3.0, -depth, 2.0])
}

#[test]
fn a_pit_is_no_trap_if_any_way_of_moving_leads_out() {
    let pits = [
        (pit(2.5), "", volume("ladder", [1.6, -2.5, -0.4], [1.75, 0.0, 0.4])),
        // A rope, whose end is out of reach from the floor.
        (wide_pit(4.0), "", volume("ladder", [0.0, -2.0, -0.05], [0.1, 1.0, 0.05])),
        (pit(2.2), "character.air_jumps = 1\n", String::new()),
        (pit(2.2), "character.mantle_height = 1.2\n", String::new()),
        (pit(6.0), "character.wall_jump_speed = 5\n", String::new()),
        (wide_pit(6.0), "character.wall_jump_speed = 6\ncharacter.acceleration = 40\n", String::new()),
        (wide_pit(3.0), "", volume("water", [-0.5, -3.0, -1.5], [2.5, -0.2, 1.5])),
        (pit(2.2), "", block([0.25, -1.2, -0.75], [0.9, -1.1, 0.75]) + "one_way = true\n"),
        (wide_pit(4.0), "", volume("gravity", [1.5, -4.0, -1.5], [2.6, 0.5, 1.5]) + "down = [1, 0, 0]\n"),
    ];
    for (pit, abilities, way_out) in pits {
        assert_eq!(audit(&pit, "").kinds(), ["trap"], "{pit}");
        assert_eq!(audit(&format!("{abilities}{pit}{way_out}"), "").kinds(), [""; 0], "{abilities}{way_out}");
    }
}

#[test]
fn a_way_of_moving_that_falls_short_leaves_a_trap() {
    let short_ladder = volume("ladder", [1.6, -6.0, -0.4], [1.75, -3.0, 0.4]);
    audit(&(pit(6.0) + &short_ladder), "").says("trap", &["6.00 m deep"]);
    audit(&format!("character.air_jumps = 1\n{}", pit(4.0)), "").says("trap", &["4.00 m deep", "at most 2.55 m deep"]);

    let low_water = volume("water", [-0.5, -4.0, -1.5], [2.5, -1.5, 1.5]);
    audit(&(wide_pit(4.0) + &low_water), "")
        .says("trap", &["a pool of about 3.0 m by 3.0 m", "1.50 m above the water"]);
    // Rapier's controller does not climb.
    let ladder = volume("ladder", [1.6, -2.5, -0.4], [1.75, 0.0, 0.4]);
    assert!(audit(&(pit(2.5) + &ladder), "--controller rapier").kinds().contains(&"trap"));
}

#[test]
fn ground_that_only_a_way_of_moving_reaches_is_walked() {
    let cliff = |height: f64| shore() + &block([0.0, -0.5, -2.0], [3.0, height, 2.0]);
    let one_way = block([-3.0, 1.0, -2.0], [0.0, 1.1, 2.0]) + "one_way = true\n";
    let levels = [
        (cliff(5.0), "", volume("ladder", [-0.15, 0.0, -0.4], [0.0, 5.0, 0.4])),
        (cliff(2.2), "character.air_jumps = 1\n", String::new()),
        (cliff(2.2), "character.mantle_height = 1.2\n", String::new()),
        (cliff(2.2), "", one_way),
        (shore() + &block([6.5, -0.5, -2.0], [9.5, 0.0, 2.0]), "character.dash_speed = 15\n", String::new()),
    ];
    for (level, abilities, way_up) in levels {
        assert!(audit(&level, "").share() < 0.55, "{level}");
        let audited = audit(&format!("{abilities}{level}{way_up}"), "");
        assert!(audited.share() > 0.9, "{abilities}{way_up}{}", audited.report);
    }
}

#[test]
fn a_wall_that_ends_at_an_edge_is_jumped_round() {
    let level = floor() + &block([0.0, 0.0, -2.2], [0.3, 4.0, 2.2]);
    for seed in 1..=3 {
        assert!(audit(&level, &format!("--seed {seed}")).share() > 0.9, "{seed}");
    }
}

#[test]
fn a_swimmer_dives_under_a_wall() {
    let pool = |wall_bottom: f64| {
        let shores = block([-3.0, -5.0, -2.0], [-1.0, 0.0, 2.0]) + &block([5.0, -5.0, -2.0], [7.0, 0.0, 2.0]);
        let sides = block([-3.0, -5.0, -2.2], [7.0, 4.0, -2.0]) + &block([-3.0, -5.0, 2.0], [7.0, 4.0, 2.2]);
        let wall = block([1.7, wall_bottom, -2.0], [2.3, 4.0, 2.0]);
        let water = volume("water", [-1.0, -5.0, -2.0], [5.0, -0.2, 2.0]);
        audit(&(shores + &sides + &block([-1.0, -5.5, -2.0], [5.0, -5.0, 2.0]) + &wall + &water), "").share()
    };
    assert!(pool(-2.5) > 1.8 * pool(-5.0));
}

#[test]
fn a_conveyor_that_is_faster_than_a_sprint_makes_a_trap_of_a_dead_end() {
    let dead_end = |speed: f64| {
        let belt = block([-1.0, -0.5, -2.0], [3.0, 0.0, 2.0]) + &format!("conveyor = [{speed}, 0]\n");
        let sides = block([-1.0, 0.0, -2.2], [3.2, 3.0, -2.0]) + &block([-1.0, 0.0, 2.0], [3.2, 3.0, 2.2]);
        let end_and_roof = block([3.0, 0.0, -2.0], [3.2, 3.0, 2.0]) + &block([-1.0, 1.9, -2.0], [3.0, 3.0, 2.0]);
        audit(&(block([-9.0, -0.5, -2.0], [-1.0, 0.0, 2.0]) + &belt + &sides + &end_and_roof), "")
    };
    dead_end(10.0).says("trap", &["a conveyor of 10.0 m/s"]);
    assert_eq!(dead_end(2.0).kinds(), [""; 0]);
}

#[test]
fn ice_is_walked_all_over() {
    let room = |grip: f64| audit(&format!("character.acceleration = 40\n{}grip = {grip}\n{}", floor(), walls(3.0)), "");
    let (ice, stone) = (room(0.1), room(1.0));
    assert!(ice.kinds().is_empty() && (ice.share() - stone.share()).abs() < 0.01, "{}", ice.report);
}
