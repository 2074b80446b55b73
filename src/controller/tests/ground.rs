//! Hard ground: steep and spiral stairs, slopes under a jump, the edges of ledges, and pockets.

use parry3d::math::Vec3;

use super::rig::*;
use crate::controller::{Command, Settings};

const APEX: f32 = 5.0 * 5.0 / (2.0 * 9.81);

fn at_rates() -> [Variant; 3] {
    [30.0, 60.0, 240.0].map(|hz| Variant { hz, ..PLAIN })
}

#[test]
fn steep_stairs_are_climbed_at_full_speed() {
    for v in at_rates() {
        for (rise, going, speed) in [(0.34, 0.2, 8.0), (0.34, 0.2, 30.0), (0.3, 0.25, 8.0), (0.22, 0.2, 15.0)] {
            let plank = |i: u8| {
                let (x, top) = (1.0 + going * f32::from(i), rise * f32::from(i + 1));
                block([x, if i == 9 { 30.0 } else { x + going }], [top - 0.04, top])
            };
            let parts: Vec<_> = (0..10).map(plank).chain([floor()]).collect();
            let trace = v.rig([0.0; 3], &parts).walk(0.5, Vec3::X * speed);
            assert_near!(trace.end().x, speed / 2.0, 0.002, (v, rise, speed));
            assert!(trace.stayed_grounded(), "{v:?} {rise} {speed}");
        }
    }
}

#[test]
fn a_spiral_stair_is_walked_up_and_down_at_full_speed() {
    let at = |radius: f32, tread: u8, y: f32| heading(radius, 22.5 * f32::from(tread)).with_y(y);
    let tread = |i: u8| {
        let (low, y) = (0.19 * f32::from(i), 0.19 * f32::from(i + 1));
        let top = [at(0.1, i, y), at(1.3, i, y), at(1.3, i + 1, y), at(0.1, i + 1, y)];
        [top, [at(0.1, i, low), at(1.3, i, low), at(1.3, i, y), at(0.1, i, y)]]
    };
    let post = |i: u8| [at(0.1, i, 0.0), at(0.1, i + 1, 0.0), at(0.1, i + 1, 7.0), at(0.1, i, 7.0)];
    let parts = [floor(), Part::Quads((0..24).flat_map(tread).chain((0..16).map(post)).collect())];
    for v in at_rates() {
        for (radius, speed) in [(0.42_f32, 4.0), (0.42, 8.0), (0.7, 8.0), (1.0, 8.0)] {
            let ticks = (570_f32.to_radians() * radius / speed * v.hz).round();
            let place = |tick: f32| heading(radius, 570.0 * tick / ticks - 45.0);
            let mut rig = v.rig(place(0.0).into(), &parts);
            for (start, way, height) in [(0.0, 1.0, 24.0 * 0.19), (ticks, -1.0, 0.0)] {
                for tick in (0..ticks as u16).map(|tick| start + way * f32::from(tick)) {
                    let sample = rig.tick(Command::walking((place(tick + way) - place(tick)) * v.hz));
                    let miss = sample.feet.with_y(0.0).distance(place(tick + way));
                    assert_near!(miss, 0.0, 0.002, (v, radius, speed, way, tick));
                }
                assert_near!(rig.feet().y, height, 0.02, (v, radius, speed));
            }
        }
    }
}

#[test]
fn a_jump_leaves_a_slope_at_half_its_speed_or_more() {
    for v in at_rates() {
        for (degrees, speed) in [(20.0, 4.0), (20.0, 8.0), (44.0, 4.0), (44.0, 20.0), (-30.0, 8.0)] {
            let gradient = gradient(degrees);
            let mut rig = v.rig([0.0, 0.2, 0.0], &[profile(&[[-9.0, -9.0 * gradient], [90.0, 90.0 * gradient]])]);
            rig.wait(0.5);
            rig.walk(0.5, Vec3::X * speed);
            let gap = |feet: Vec3| feet.y - feet.x * gradient;
            let resting = gap(rig.feet());
            let trace = rig.jump(1.5, Vec3::X * speed);
            let clearance = trace.0.iter().fold(0.0, |most, sample| (gap(sample.feet) - resting).max(most));
            let off_slope = (5.0 - speed * gradient).max(2.5);
            assert_near!(clearance, off_slope * off_slope / (2.0 * 9.81), 0.01, (v, degrees, speed));
        }
    }
}

#[test]
fn a_pebble_or_a_wall_on_a_slope_adds_nothing_to_a_jump() {
    let v = Variant { hz: 240.0, ..PLAIN };
    let mut rig = v.rig([0.0; 3], &[floor(), profile(&[[1.0, 0.0], [1.08, 0.07], [1.16, 0.0]])]);
    while rig.feet().y < 0.03 {
        rig.tick(Command::walking(Vec3::X * 6.0));
    }
    let start = rig.feet().y;
    assert!(rig.jump(1.0, Vec3::X * 6.0).most().y - start < APEX + 0.04);

    let mut rig = v.rig([0.0, 0.2, 0.0], &[profile(&[[-9.0, -8.0], [9.0, 8.0]]), block([2.0, 3.0], [0.0, 30.0])]);
    let start = rig.walk(1.0, Vec3::X * 12.0).end().y;
    assert_near!(rig.jump(1.0, Vec3::X * 12.0).most().y - start, APEX, 0.002, v);
}

#[test]
fn the_edge_of_a_ledge_lifts_a_jump_no_more_than_the_round_bottom_allows() {
    let highest = APEX + 0.3 * (1.0 - 45_f32.to_radians().cos());
    for v in at_rates() {
        for (height, distance) in [1.0, 1.3, 1.45].into_iter().flat_map(|h| (2..14).map(move |d| (h, d as f32 / 4.0))) {
            let settings = Settings { air_control: 0.0, ..Settings::default() };
            let mut rig =
                v.rig_with(settings, [-distance - 2.0, 0.0, 0.0], &[floor(), block([0.0, 30.0], [0.0, height])]);
            rig.walk(0.5, Vec3::X * 4.0);
            let apex = rig.jump(2.0, Vec3::X * 4.0).most().y;
            assert!(apex < highest + 0.01, "{apex} at a ledge of {height} from {distance} in {v:?}");
        }
    }
}

#[test]
fn rolls_from_an_edge_onto_another_that_is_more_than_a_step_lower() {
    let settings = Settings { step_height: 0.02, max_slope: 60.0, ..Settings::default() };
    let parts = [block([-9.0, 0.0], [-1.0, 0.0]), block([0.5, 9.0], [-1.0, -0.15])];
    for v in at_rates().map(|v| Variant { radius: 0.6, ..v }) {
        let trace = v.rig_with(settings, [-1.0, 0.0, 0.0], &parts).walk(2.0, Vec3::X);
        assert_near!(trace.end().x, 1.0, 0.002, v);
    }
}

#[test]
fn standing_up_does_not_let_it_into_a_wall() {
    let settings = Settings { crouch_height: Some(1.0), ..Settings::default() };
    let mut rig = PLAIN.rig_with(settings, [0.65, 0.0, 0.0], &[floor(), block([1.0, 9.0], [0.0, 9.0])]);
    rig.hold(0.1, Command { crouch: true, ..Command::default() });
    assert_near!(rig.tick(Command::walking(Vec3::X * 8.0)).feet.x, 0.7, 0.001, PLAIN);
    assert!(!rig.state.is_crouched());
}
