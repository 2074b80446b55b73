use parry3d::math::{Pose, Rotation, Vec3};

use super::netcode::*;
use super::{Between, Sample, SeatRequest, TickInput};
use crate::level::Level;
use crate::sim::{BodyId, Command, Input, Simulation, TickRate};

fn inputs(ticks: std::ops::RangeInclusive<u64>) -> Vec<TickInput> {
    ticks.map(|tick| TickInput { tick, input: Input::walking(Vec3::X * tick as f32) }).collect()
}

#[test]
fn only_what_the_host_has_not_acknowledged_is_sent() {
    let all = inputs(5..=9);
    assert_eq!([0, 7, 9].map(|tick| inputs_to_send(&all, tick)), [all.clone(), inputs(8..=9), vec![]]);
}

#[test]
fn only_a_wrong_or_missing_prediction_is_replayed_and_from_the_tick_after() {
    let level = Level::from_toml("void", "character.spawn = [0, 0, 0]").unwrap();
    let mut simulation = Simulation::new(&level, TickRate::default()).unwrap();
    let [right, wrong] = [(); 2].map(|()| {
        simulation.step(&Command::default());
        simulation.snapshot_of(BodyId::PLAYER).unwrap()
    });
    let replays = [Some(&right), Some(&wrong), None].map(|it| inputs_to_replay(&inputs(5..=9), 7, it, &right));
    assert_eq!(replays, [None, Some(inputs(8..=9)), Some(inputs(8..=9))]);
}

#[test]
fn a_moment_lies_between_two_states_or_holds_at_an_end() {
    let found = [2.0, 7.5, 12.0, f64::INFINITY].map(|moment| states_around(&[3, 6, 6, 12], moment));
    let expected = [(0, 0, 0.0), (2, 3, 0.25), (3, 3, 0.0), (3, 3, 0.0)];
    assert_eq!(found, expected.map(|(from, to, fraction)| Between { from, to, fraction }));
}

#[test]
fn a_body_is_blended_on_its_deck_and_turns_with_it() {
    let deck = Pose::from_parts(Vec3::Y * 10.0, Rotation::from_rotation_y(90_f32.to_radians()));
    let [from, to] = [1.0, 3.0].map(|x| Sample { local: Pose::translation(x, 0.0, 0.0), reference: deck });
    let pose = interpolate(from, to, 0.25);
    assert!(pose.translation.abs_diff_eq(Vec3::new(0.0, 10.0, -1.5), 1e-6), "{pose:?}");
    assert!(pose.rotation.abs_diff_eq(deck.rotation, 1e-6));
}

#[test]
fn a_seat_goes_to_the_earliest_press_and_then_to_the_nearest() {
    let settle = |requests: &[(u64, f32)]| {
        settle_seat(&Vec::from_iter(
            requests.iter().map(|&(pressed_on, distance)| SeatRequest { pressed_on, distance }),
        ))
    };
    assert_eq!(settle(&[(8, 1.0), (7, 2.0)]), Some(1));
    assert_eq!(settle(&[(8, 2.0), (8, 1.0), (8, 1.0)]), Some(1));
    assert_eq!(settle(&[]), None);
}
