//! What holds for any crowd of critters.

use parry3d::glamx::DVec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::rig::{Rig, lattice};
use super::scene::{PLAYER, Play, critter, firing};

/// A velocity, a mass and a radius for each of 27 balls.
fn crowd(speed: f64) -> impl Strategy<Value = Vec<([f64; 3], f64, f64)>> {
    prop::collection::vec((prop::array::uniform3(-speed..speed), 0.1..10.0, 0.1..0.45), 27)
}

/// A scene's tables for a crowd of every kind, closing in on the player.
fn tables(crowd: &[([f64; 3], f64, f64)]) -> Vec<String> {
    let kinds = [
        "",
        "bounce = 0.5",
        "",
        "kind = 'bullet';targets = ['c0', 'c4', 'player'];homing = 'c0'",
        "",
        "kind = 'basket'",
    ];
    let table = |(index, (centre, &(velocity, mass, radius))): (usize, (DVec3, _))| {
        let more = format!("mass = {mass};radius = {radius};respawn = 0.3;{}", kinds[index % kinds.len()]);
        let velocity = (DVec3::from(velocity) - centre).as_vec3();
        let table = critter(&format!("c{index}"), centre.as_vec3().into(), velocity.into(), &more);
        if index % 2 == 1 { table.replace("falls = false", "") } else { table }
    };
    lattice([3; 3], 1.0).zip(crowd).enumerate().map(table).collect()
}

fn play(tables: &[String]) -> Play {
    Play::new(&[PLAYER, "character.mass = 50\ncharacter.sensitive = true", &tables.join("\n")])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn balls_keep_their_momentum_and_energy_and_never_overlap(crowd in crowd(2.0), pace in 1.0..200.0, hz in 10..200_u32) {
        let mut rig = Rig::empty().at_rate(hz);
        for (centre, &(velocity, mass, radius)) in lattice([3; 3], 1.0).zip(&crowd) {
            let ball = rig.ball(centre, (DVec3::from(velocity) - centre * 2.0) * pace);
            (ball.inverse_mass, ball.radius) = (1.0 / mass, radius);
        }
        let (momentum, energy, first) = (rig.momentum(), rig.energy(), rig.set.critters.clone());
        rig.watch(0.5, |rig| assert!(rig.deepest_overlap() < 1e-5));
        prop_assert!(first.iter().enumerate().any(|(index, ball)| ball.path.velocity != rig.velocity(index)));
        prop_assert!(rig.momentum().distance(momentum) < 1e-9 * pace);
        prop_assert!((rig.energy() / energy - 1.0).abs() < 1e-5);
    }

    #[test]
    fn the_order_of_the_listing_changes_no_bit(
        (listed, shuffled) in crowd(2.0).prop_flat_map(|crowd| (Just(tables(&crowd)), Just(tables(&crowd)).prop_shuffle()))
    ) {
        let (mut listed, mut shuffled) = (play(&listed), play(&shuffled));
        prop_assert_eq!(listed.wait(1.0).simulation.frame(), shuffled.wait(1.0).simulation.frame());
        prop_assert_eq!(listed.events, shuffled.events);
    }

    #[test]
    fn a_clone_plays_the_same_bits(crowd in crowd(2.0)) {
        let mut original = play(&tables(&crowd));
        let mut clone = Play::of(original.run(0.4, firing()).simulation.clone());
        prop_assert_eq!(original.wait(0.6).simulation.frame(), clone.wait(0.6).simulation.frame());
    }
}
