use parry3d::math::Vec3;

use super::rig::*;
use crate::controller::Settings;

fn stairs(rise: f32, run: f32) -> Vec<Part> {
    let step = |i: u8| block([1.0 + run * f32::from(i), 30.0], [rise * f32::from(i), rise * f32::from(i + 1)]);
    (0..8).map(step).chain([floor()]).collect()
}

#[test]
fn takes_stairs_up_and_down_at_full_speed() {
    for v in variants() {
        for (rise, run, angle) in [(0.18, 0.28, 0.0), (0.18, 0.28, 75.0), (0.3, 0.45, 30.0)] {
            let mut rig = v.rig([0.0, 0.0, -10.0], &stairs(rise, run));
            let (start, wish) = (rig.feet(), heading(4.0, angle));
            let seconds = (6.0 / wish.x).ceil();
            let (up, down) = (rig.walk(seconds, wish), rig.walk(seconds, -wish));
            let case = (v, rise, angle);
            assert_near!(up.end().distance(start + (wish * seconds).with_y(8.0 * rise)), 0.0, v.within(0.003), case);
            assert_near!(down.end().distance(start), 0.0, v.within(0.003), case);
            assert!(up.stayed_grounded() && down.stayed_grounded(), "{case:?}");
        }
    }
}

#[test]
fn stairs_do_not_mind_a_low_slope_limit_or_a_wall_beside_them() {
    let parts = [stairs(0.18, 0.28), vec![Part::Block([[-9.0, 30.0], [0.0, 9.0], [1.0, 2.0]])]].concat();
    for v in variants() {
        let mut rig = v.rig_with(Settings { max_slope: 30.0, ..Settings::default() }, [0.0; 3], &parts);
        let (up, down) = (rig.walk(2.0, Vec3::new(3.0, 0.0, 2.0)), rig.walk(2.0, Vec3::new(-3.0, 0.0, 2.0)));
        assert_near!(up.end().x, 6.0, 0.01, v);
        assert_near!(down.end().x, 0.0, 0.02, v);
        assert!(up.stayed_grounded() && down.stayed_grounded(), "{v:?}");
    }
}

#[test]
fn step_height_means_what_it_says_at_any_speed() {
    for v in variants() {
        for (limit, speed) in [(0.35, 0.3), (0.35, 4.0), (0.35, 30.0), (0.1, 4.0), (0.8, 4.0)] {
            let settings = Settings { step_height: limit, ..Settings::default() };
            for (height, ends) in [(limit, limit), (limit + v.within(0.003), 0.0)] {
                let start = [0.9 - v.radius, 0.0, 0.0];
                let mut rig = v.rig_with(settings, start, &[floor(), block([1.0, 30.0], [0.0, height])]);
                let trace = rig.walk((v.radius + 0.3) / speed + 0.1, Vec3::X * speed);
                assert_near!(trace.end().y, ends, v.within(0.001), (v, height, speed));
            }
        }
    }
}

#[test]
fn a_step_at_the_top_of_a_ramp_is_judged_by_its_own_height() {
    for v in variants() {
        let ground = profile(&[[-5.0, 0.0], [1.0, 0.0], [4.0, 1.5], [4.0, 1.84], [30.0, 1.84]]);
        assert_near!(v.rig([0.0; 3], &[ground]).walk(2.0, Vec3::X * 4.0).end().x, 8.0, 0.01, v);
    }
}

#[test]
fn with_no_step_height_it_still_follows_the_ground() {
    for v in variants() {
        let hill = profile(&[[-5.0, 0.0], [1.0, 0.0], [3.0, 1.6], [5.0, 0.0], [30.0, 0.0]]);
        let mut rig = v.rig_with(Settings { step_height: 0.0, ..Settings::default() }, [0.0; 3], &[hill]);
        let trace = rig.walk(2.0, Vec3::X * 4.0);
        assert_near!(trace.end().x, 8.0, 0.01, v);
        assert!(trace.stayed_grounded(), "{v:?}");
    }
}

#[test]
fn crosses_bevelled_and_leaning_risers_both_ways() {
    let risers: [&[[f32; 2]]; 4] = [
        &[[1.1, 0.3]],
        &[[1.0, 0.25], [1.03, 0.3]],
        &[[1.28, 0.33]],
        &[[1.0, 0.2], [0.95, 0.2], [0.95, 0.25]], // A nosing.
    ];
    for v in variants() {
        for (riser, speed) in risers.iter().flat_map(|riser| [(riser, 1.0), (riser, 6.0)]) {
            let top = [30.0, riser[riser.len() - 1][1]];
            let mut rig = v.rig([0.0; 3], &[profile(&[&[[-5.0, 0.0], [1.0, 0.0]], *riser, &[top]].concat())]);
            let (up, down) = (rig.walk(3.0 / speed, Vec3::X * speed), rig.walk(3.0 / speed, Vec3::NEG_X * speed));
            assert_near!(up.end().x, 3.0, 0.01, (v, riser, speed));
            assert!(up.stayed_grounded() && down.stayed_grounded(), "{v:?} {riser:?} {speed}");
        }
    }
}

#[test]
fn steps_over_a_low_sheet_or_ridge_with_no_top_but_not_a_high_one() {
    for v in variants() {
        for half_width in [0.0, 0.1] {
            let crossing = |height| {
                let ridge = profile(&[[2.0 - half_width, 0.0], [2.0, height], [2.0 + half_width, 0.0]]);
                v.rig([0.0; 3], &[floor(), ridge]).walk(1.0, heading(4.0, 20.0))
            };
            let (low, high) = (crossing(0.33), crossing(0.38));
            assert_near!(low.end().length(), 4.0, 0.01, (v, half_width));
            assert!(low.stayed_grounded() && high.end().x < 2.0, "{v:?} {half_width}");
        }
    }
}

#[test]
fn slides_along_a_step_with_no_headroom() {
    for v in variants() {
        for (step, ceiling) in [(0.3, 2.0), (0.34, 1.82), (0.1, 1.85)] {
            let parts = [floor(), block([1.5, 9.0], [0.0, step]), block([-9.0, 9.0], [ceiling, 3.0])];
            let mut rig = v.rig([0.0; 3], &parts);
            rig.walk(1.0, heading(4.0, 30.0));
            let trace = rig.walk(1.0, heading(4.0, 30.0));
            assert_near!(trace.spread().x + trace.spread().y, 0.0, v.within(0.001), (v, step));
            assert_near!(trace.end().z, 4.0, 0.02, (v, step));
        }
    }
}

#[test]
fn passes_a_door_with_a_sill_even_off_centre() {
    for v in variants() {
        let (x, side) = ([2.0, 2.2], 1.5 * v.radius);
        let jambs = [[-9.0, -side], [side, 9.0]].map(|z| Part::Block([x, [0.0, 3.0], z]));
        let parts = [&jambs[..], &[floor(), block(x, [2.0, 3.0]), block(x, [0.0, 0.1])]].concat();
        assert_near!(v.rig([0.0; 3], &parts).walk(1.0, Vec3::X * 4.0).end().x, 4.0, 0.01, v);
        assert!(v.rig([0.0, 0.0, v.radius], &parts).walk(1.0, Vec3::X * 4.0).end().x > 3.5, "{v:?}");
    }
}

#[test]
fn does_not_hang_off_a_cliff() {
    for v in variants() {
        let trace = v.rig([0.5, 0.0, 0.0], &[block([-5.0, 1.0], [-1.0, 0.0])]).walk(2.0, Vec3::X);
        let lowest = trace.0.iter().filter(|sample| sample.grounded).fold(0.0, |low, sample| sample.feet.y.min(low));
        assert!(lowest > -v.radius * (1.0 - 45_f32.to_radians().cos()) - v.within(0.003), "{lowest} in {v:?}");
        assert!(trace.end().y < -1.0, "{v:?}");
    }
}

#[test]
fn a_drop_of_more_than_a_step_is_a_fall() {
    for v in variants().into_iter().filter(|v| v.radius <= 0.3) {
        let trace = v.rig([0.0, 0.5, 0.0], &[floor(), block([-5.0, 1.0], [0.0, 0.5])]).walk(1.0, Vec3::X * 4.0);
        assert_eq!(trace.count(|outcome| outcome.landed), 1, "{v:?}");
    }
}

#[test]
fn walks_over_a_crack_and_along_a_steep_groove_that_climbs() {
    for v in variants() {
        let banks = [block([-5.0, 1.0], [-1.0, 0.0]), block([1.0 + 1.3 * v.radius, 9.0], [-1.0, 0.0])];
        assert!(v.rig([0.0; 3], &banks).walk(1.0, Vec3::X * 3.0).stayed_grounded(), "{v:?}");

        let side = |z: f32| {
            [(-9.0, 0.0), (9.0, 0.0), (9.0, z), (-9.0, z)].map(|(x, z)| Vec3::new(x, 0.3 * x + 2.0 * z.abs(), z))
        };
        let mut rig = v.rig([0.0, 2.0, 0.0], &[Part::Quads(vec![side(3.0), side(-3.0)])]);
        rig.wait(1.0);
        let start = rig.feet().x;
        let (up, down) = (rig.walk(1.0, Vec3::new(3.0, 0.0, 1.0)), rig.walk(1.0, Vec3::NEG_X * 3.0));
        assert_near!(up.end().x - start, 3.0, 0.01, v);
        assert!(up.stayed_grounded() && down.stayed_grounded(), "{v:?}");
    }
}
