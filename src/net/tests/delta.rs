use fastrand::Rng;

use super::rig::*;
use crate::net::delta::{BodiesDelta, BytesDelta, RoundedBody};
use crate::net::protocol::{decode, encode, limit_input};
use crate::sim::{Command, Simulation, scene_commands};

#[test]
fn any_bytes_come_back_from_their_delta_and_the_same_bytes_cost_three() {
    let mut rng = Rng::with_seed(1);
    let mut bytes = || Vec::from_iter((0..rng.usize(..40)).map(|_| rng.u8(..2) * rng.u8(..2)));
    for _ in 0..2000 {
        let (baseline, new) = (bytes(), bytes());
        let sent: BytesDelta = decode(&encode(&BytesDelta::between(&baseline, &new))).unwrap();
        assert_eq!(sent.apply(&baseline), Some(new));
    }
    assert_eq!(encode(&BytesDelta::between(&[7; 300], &[7; 300])).len(), 3);
}

#[test]
fn the_bodies_of_a_tour_come_back_from_their_deltas_to_a_millimetre() {
    let level = Level::playground(&Overrides::default()).unwrap();
    let mut simulation = Simulation::new(&level, TickRate::default()).unwrap();
    let mut baseline: Vec<RoundedBody> = Vec::new();
    for (tick, command) in scene_commands(&level, simulation.rate()).take(600).enumerate() {
        simulation.step(&Command { fire: tick % 50 == 0, ..command });
        let replicas: Vec<_> = simulation.replicas(&[]).collect();
        let rounded: Vec<_> = replicas.iter().map(RoundedBody::of).collect();
        let sent: BodiesDelta = decode(&encode(&BodiesDelta::between(&baseline, &rounded))).unwrap();
        baseline = sent.apply(&baseline).unwrap();
        assert_eq!(baseline, rounded);
        for (exact, back) in replicas.iter().zip(baseline.iter().map(RoundedBody::replica)) {
            assert!(exact.pose.translation.distance(back.pose.translation) < 0.001 && exact.status == back.status);
            assert!(exact.pose.rotation.abs_diff_eq(back.pose.rotation, 0.0002));
        }
    }
    assert_eq!(encode(&BodiesDelta::between(&baseline, &baseline)).len(), 2);
}

#[test]
fn an_input_that_is_limited_twice_keeps_its_bits() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let once = limit_input(Input::walking(Vec3::X.rotate_y(rng.f32() * 7.0) * rng.f32() * 30.0), 12.0);
        assert!(once.walk.length() < 12.0001 && encode(&limit_input(once, 12.0)) == encode(&once));
    }
}
