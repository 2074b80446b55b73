use parry3d::math::Vec3;

use super::rig::*;

/// Faces of `size` that fill a grid, each placed by `place(u, v)`.
pub fn tiles(size: f32, counts: [u16; 2], place: impl Fn(f32, f32) -> Vec3) -> Part {
    let cells = (0..counts[0]).flat_map(|i| (0..counts[1]).map(move |j| (f32::from(i), f32::from(j))));
    let corners = [(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 0.0)];
    Part::Quads(cells.map(|(i, j)| corners.map(|(u, v)| place((i + u) * size, (j + v) * size))).collect())
}

#[test]
fn seams_in_the_floor_are_not_felt() {
    let cell = |n: u8| [f32::from(n) - 1.0, f32::from(n)];
    let floor: Vec<_> =
        (0..6).flat_map(|i| (0..4).map(move |j| Part::Block([cell(i), [-1.0, 0.0], cell(j)]))).collect();
    for v in variants() {
        let trace = v.rig([0.0; 3], &floor).walk(1.0, heading(4.0, 15.0));
        assert_near!(trace.spread().y, 0.0, v.within(0.0001), v);
        assert_near!(trace.end().length(), 4.0, 0.001, v);
        assert!(trace.stayed_grounded(), "{v:?}");
    }
}

#[test]
fn slides_along_a_tiled_wall_at_any_angle_and_leaves_it_at_once() {
    let parts = [floor(), tiles(0.5, [20, 6], |u, v| Vec3::new(u - 1.0, v, 1.0))];
    for v in variants() {
        for angle in [1.0, 45.0, 85.0] {
            let (mut rig, wish) = (v.rig([0.0, 0.0, 1.0 - v.radius], &parts), heading(4.0, angle));
            let start = rig.walk(0.1, Vec3::Z).end();
            let trace = rig.walk(2.0, wish);
            assert_near!(trace.end().x - start.x, 2.0 * wish.x, 0.005, (v, angle));
            assert_near!(trace.spread().z, 0.0, v.within(0.0005), (v, angle));
            assert_near!(trace.end().z - rig.walk(0.2, Vec3::NEG_Z).end().z, 0.2, 0.005, (v, angle));
        }
    }
}

#[test]
fn rests_in_a_corner_of_any_angle() {
    for v in variants() {
        for angle in [20_f32, 60.0, 90.0, 135.0] {
            let (tip, up) = (Vec3::X * 7.0, Vec3::Y * 3.0);
            let wall = |end: Vec3| [tip, tip - end, tip - end + up, tip + up];
            let walls = Part::Quads([angle, -angle].map(|side| wall(heading(9.0, side / 2.0))).to_vec());
            let mut rig = v.rig([0.0, 0.0, 0.1], &[floor(), walls]);
            rig.walk(3.0, Vec3::X * 4.0);
            let trace = rig.walk(1.0, Vec3::X * 4.0);
            assert_near!(trace.travel(), 0.0, v.within(0.0002), (v, angle));
            assert_near!(trace.end().x, 7.0 - v.radius / (angle / 2.0).to_radians().sin(), v.within(0.003), (v, angle));
        }
    }
}

#[test]
fn walks_a_corridor_exactly_as_wide_and_as_high_as_itself() {
    for v in variants() {
        let r = v.radius;
        let parts =
            [floor(), block([-9.0, -r], [0.0, 3.0]), block([r, 9.0], [0.0, 3.0]), block([-9.0, 9.0], [1.8, 3.0])];
        let mut rig = v.rig([0.0; 3], &parts);
        let wish = heading(4.0, 80.0);
        assert_near!(rig.walk(2.0, wish).end().z, 2.0 * wish.z, 0.01, v);
        assert_near!(rig.jump(1.0, wish).end().z, 3.0 * wish.z, 0.02, v);
    }
}

#[test]
fn rounds_a_corner_without_gaining_speed() {
    for v in variants() {
        let pillar = Part::Block([[2.0, 3.0], [0.0, 3.0], [v.radius / 2.0, 3.0]]);
        let trace = v.rig([0.0; 3], &[floor(), pillar]).walk(2.0, Vec3::X * 4.0);
        let fastest = trace.0.windows(2).map(|pair| pair[0].feet.distance(pair[1].feet)).fold(0.0, f32::max);
        assert_near!(fastest * v.hz, 4.0, 0.02, v);
        assert!(trace.end().x > 7.0, "{v:?}");
    }
}

#[test]
fn slides_off_the_far_end_of_a_thin_slanted_wall_at_any_speed() {
    let wall = Part::Block([[-4.0, 4.0], [0.0, 3.0], [-0.05, 0.05]]);
    for speed in (0..40).map(|n| 5.0 * 1.15_f32.powi(n)) {
        let end = PLAIN
            .rig([-2.6, 0.0, -1.5], &[floor(), wall.clone()])
            .walk(12.0 / speed + 0.02, heading(speed, 30.0))
            .end();
        assert!(end.x > 6.0, "stuck at {end} at {speed} m/s");
    }
}

#[test]
fn stops_under_a_ceiling_that_slopes_down() {
    for v in variants() {
        let mut rig = v.rig([0.0; 3], &[floor(), profile(&[[0.0, 2.5], [10.0, 1.5]])]);
        rig.walk(2.5, heading(4.0, 10.0));
        let trace = rig.walk(1.0, heading(4.0, 10.0));
        assert_near!(trace.end().x, (0.7 + v.radius - v.radius * 1.01_f32.sqrt()) * 10.0, v.within(0.005), v);
        assert_near!(trace.spread().x + trace.spread().y, 0.0, v.within(0.001), v);
        assert_near!(trace.end().z, 3.5 * heading(4.0, 10.0).z, 0.005, v);
    }
}

#[test]
fn never_passes_through_a_sheet() {
    for v in variants().into_iter().filter(|v| v.scale <= 1.0) {
        let parts = [floor(), profile(&[[2.0, 0.0], [2.0, 3.0]])];
        for (start, speed) in [(0.0, 2000.0), (4.0, -2000.0)] {
            let end = v.rig([start, 0.0, 0.0], &parts).walk(0.1, Vec3::X * speed).end();
            assert_near!(end.x, 2.0 - v.radius * speed.signum(), v.within(0.001), (v, speed));
        }
        let mut rig = v.rig([0.0, 50.0, 0.0], &[profile(&[[-9.0, 0.0], [9.0, 0.0]])]);
        rig.state.launch(Vec3::NEG_Y * 1000.0).unwrap();
        assert_near!(rig.wait(0.2).end().y, 0.0, v.within(0.001), v);
    }
}

#[test]
fn max_slope_means_what_it_says_on_one_face_or_on_tiles() {
    for v in variants() {
        for limit in [20.0, 45.0, 60.0] {
            let settings = crate::controller::Settings { max_slope: limit, ..Default::default() };
            let one_face = |angle| profile(&[[1.0, 0.0], [9.0, 8.0 * gradient(angle)]]);
            let tiled = |angle| tiles(0.25, [20, 28], |u, w| Vec3::new(1.0 + u, u * gradient(angle), w - 2.0));
            let wish = heading(4.0, 40.0);
            for slope in [&one_face as &dyn Fn(f32) -> Part, &tiled] {
                let up = v.rig_with(settings, [0.0; 3], &[floor(), slope(limit)]).walk(1.0, wish);
                assert_near!(up.end().x, wish.x, 0.01, (v, limit));
                assert!(up.stayed_grounded(), "{v:?} {limit}");

                let along = v.rig_with(settings, [0.0; 3], &[floor(), slope(limit + 1.0)]).walk(1.0, wish);
                assert_near!(along.most().y, 0.0, v.within(0.001), (v, limit));
                assert_near!(along.end().z, wish.z, 0.01, (v, limit));
            }
        }
    }
}

#[test]
fn stands_still_on_a_slope_and_runs_down_it_without_hopping() {
    for v in variants() {
        for angle in [10.0, 44.0] {
            let mut rig =
                v.rig([0.0, 1.0, 0.0], &[profile(&[[-9.0, 9.0 * gradient(angle)], [20.0, -20.0 * gradient(angle)]])]);
            let start = rig.feet();
            rig.wait(1.0);
            assert_near!(rig.wait(1.0).travel(), 0.0, 0.0, (v, angle));
            let trace = rig.walk(1.0, Vec3::X * 12.0);
            assert_near!(trace.end().x - start.x, 12.0, 0.001, (v, angle));
            assert!(trace.stayed_grounded(), "{v:?}");
        }
    }
}

#[test]
fn creeps_at_a_fifth_of_a_millimetre_a_tick_far_from_the_origin() {
    let v = Variant { origin: Vec3::X * 99_000.0, hz: 1000.0, ..PLAIN };
    assert_near!(v.rig([0.0; 3], &[floor()]).walk(1.0, Vec3::X * 0.2).end().x, 0.2, 0.0001, v);
}
