use parry3d::math::Vec3;

use super::rig::*;
use super::walls::tiles;

const APEX: f32 = 5.0 * 5.0 / (2.0 * 9.81);

#[test]
fn a_jump_is_the_same_at_any_rate() {
    for v in variants() {
        let trace = v.rig([0.0; 3], &[floor()]).jump(1.5, Vec3::ZERO);
        assert_near!(trace.most().y, APEX, 0.002, v);
        assert!(trace.0.iter().all(|sample| !sample.grounded || sample.feet.y < v.within(0.001)), "{v:?}");
        assert_eq!((trace.count(|outcome| outcome.jumped), trace.count(|outcome| outcome.landed)), (1, 1), "{v:?}");
    }
}

#[test]
fn a_ceiling_ends_the_rise() {
    for v in variants().into_iter().filter(|v| v.hz >= 60.0) {
        let trace = v.rig([0.0; 3], &[floor(), block([-9.0, 9.0], [2.0, 3.0])]).jump(1.0, Vec3::X * 4.0);
        let airborne = trace.0.iter().filter(|sample| !sample.grounded).count() as f32 / v.hz;
        assert_near!(airborne, 0.2 / 5.0 + (2.0 * 0.2_f32 / 9.81).sqrt(), 0.03, v);
        assert_near!(trace.end().x, 4.0, 0.001, v);
    }
}

#[test]
fn slides_down_what_is_too_steep_and_cannot_jump_up_it() {
    for v in variants() {
        for angle in [46.0, 55.0, 80.0] {
            let slope = tiles(0.25, [16, 12], |u, w| Vec3::new(u / gradient(angle), u, w - 1.5));
            let mut rig = v.rig([1.5 / gradient(angle) - v.radius, 2.0, 0.1], &[floor(), slope]);
            assert_near!(rig.wait(2.0).end().y, 0.0, v.within(0.001), (v, angle));
            let highest = (0..4).map(|_| rig.jump(0.9, Vec3::X * 4.0).most().y).fold(0.0, f32::max);
            assert_near!(highest, APEX, 0.005, (v, angle));
        }
    }
}

#[test]
fn rests_wedged_in_a_steep_pit_and_jumps_out() {
    for v in variants() {
        for [left, right] in [[60.0, 60.0], [50.0, 85.0]] {
            let pit = profile(&[[-5.0 / gradient(left), 5.0], [0.0, 0.0], [5.0 / gradient(right), 5.0]]);
            let mut rig = v.rig([-0.8, 3.5, 0.0], &[pit]);
            rig.wait(2.0);
            let (still, pressing) = (rig.wait(0.5), rig.walk(0.5, Vec3::X * 4.0));
            assert_near!(still.travel() + pressing.travel(), 0.0, v.within(0.0005), (v, left));
            assert!(still.stayed_grounded() && pressing.stayed_grounded(), "{v:?} {left}");
            assert_near!(rig.jump(1.0, Vec3::ZERO).most().y - still.end().y, APEX, 0.005, (v, left));
        }
    }
}

#[test]
fn lands_on_a_slope_or_an_edge_without_slipping() {
    for v in variants() {
        let edge = block([-9.0, -v.radius / 2.0], [-1.0, 0.0]);
        for ground in [profile(&[[-9.0, -8.0], [9.0, 8.0]]), edge] {
            let mut rig = v.rig([0.0, 9.0, 0.0], &[ground]);
            let start = rig.feet().x;
            let trace = rig.wait(2.0);
            assert_near!(trace.end().x, start, v.within(0.0005), v);
            assert_eq!(trace.count(|outcome| outcome.landed), 1, "{v:?}");
        }
    }
}

#[test]
fn jumps_onto_a_ledge_while_pressing_against_it() {
    for v in variants() {
        let mut rig = v.rig([0.0; 3], &[floor(), block([1.0, 9.0], [0.0, 1.1])]);
        rig.walk(0.5, Vec3::X * 4.0);
        assert_near!(rig.jump(1.5, Vec3::X * 4.0).end().y, 1.1, v.within(0.001), v);
    }
}

#[test]
fn gets_out_of_whatever_it_spawns_in() {
    for v in variants().into_iter().filter(|v| !v.hollow) {
        let clear = 2.0 - v.radius;
        // Partly in a wall, with its axis in it, and across the seam of two.
        let wall = [[-9.0, 0.0], [0.0, 9.0]].map(|z| Part::Block([[2.0, 4.0], [0.0, 4.0], z]));
        for (x, z) in [(1.95, 3.0), (2.4, 3.0), (2.4, 0.0)] {
            let feet = v.rig([x, 0.0, z], &[&wall[..], &[floor()]].concat()).wait(1.0).end();
            assert_near!(feet.x, clear, if z == 0.0 { 0.5 } else { v.within(0.001) }, (v, x, z));
            assert!(feet.x < clear + v.within(0.001) && feet.y.abs() < v.within(0.001), "{feet} in {v:?}");
        }
        // Buried, where the shortest way out of the slab is into the floor.
        let slab = block([-9.0, 9.0], [0.0, 3.0]);
        assert_near!(v.rig([0.0; 3], &[floor(), slab]).wait(1.0).end().y, 3.0, v.within(0.001), v);
        // Half through a sheet.
        let sheet = profile(&[[-9.0, 0.0], [9.0, 0.0]]);
        assert_near!(v.rig([0.0, -0.6, 0.0], &[sheet]).feet().y, 0.0, v.within(0.001), v);
    }
}
