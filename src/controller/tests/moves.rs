//! Abilities, surfaces and volumes, at every size and rate.

use parry3d::math::Vec3;

use super::rig::*;
use crate::controller::Mode::*;
use crate::controller::sweep::{Surface, Volume};
use crate::controller::{Command, Settings};

const WIDE: [f32; 2] = [-30.0, 30.0];

fn able() -> Settings {
    Settings { dash_speed: 15.0, mantle_height: 1.2, wall_slide_speed: Some(2.0), ..Settings::default() }
}

fn rising(rise: f32) -> Command {
    Command { rise, ..Command::default() }
}

fn dashing() -> Command {
    Command { dash: true, ..Command::walking(Vec3::X * 0.001) }
}

/// A tower 4 m high from X = 2 on, with a ladder.
fn tower(v: Variant, spawn: [f32; 3]) -> Rig {
    v.rig(spawn, &[floor(), block([2.0, 30.0], [0.0, 4.0])]).with_volume(Volume::Ladder, [[1.8, 2.0], [0.0, 4.0], WIDE])
}

/// Water up to Y = -0.2, with a beach from X = 0 down to 9, and a bank at X = 16.
fn pool(v: Variant, settings: Settings, spawn: [f32; 3]) -> Rig {
    let bed = profile(&[[-30.0, 0.0], [0.0, 0.0], [9.0, -4.0], [16.0, -4.0], [16.0, 0.0], [30.0, 0.0]]);
    v.rig_with(settings, spawn, &[bed]).with_volume(Volume::Water, [[0.0, 16.0], [-4.0, -0.2], WIDE])
}

#[test]
fn a_dash_is_level_and_of_one_length_and_there_is_one_in_the_air() {
    for v in variants() {
        let mut rig = v.rig_with(Settings { dash_time: 0.25, ..able() }, [0.0, 20.0, 0.0], &[floor()]);
        assert_near!(rig.hold(0.2, dashing()).spread().y, 0.0, v.within(0.001), v);
        rig.wait(0.3);
        assert_near!(rig.hold(3.0, dashing()).end().x, 3.75, 0.02, v);
        assert_near!(rig.hold(1.0, dashing()).end().x, 7.5, 0.02, v);
    }
}

#[test]
fn a_dash_of_any_speed_stops_at_a_sheet() {
    for v in variants() {
        let sheet = profile(&[[3.0, 0.0], [3.0, 5.0]]);
        let mut rig = v.rig_with(Settings { dash_speed: 100.0, ..able() }, [0.0; 3], &[floor(), sheet]);
        assert_near!(rig.hold(0.5, dashing()).most().x, 3.0 - v.radius, v.within(0.005), v);
    }
}

#[test]
fn air_jumps_come_back_on_landing_and_a_coyote_jump_uses_none() {
    for v in variants() {
        let settings = Settings { air_jumps: 1, coyote_time: 0.25, ..Settings::default() };
        let mut rig = v.rig_with(settings, [0.0; 3], &[block([-9.0, 1.0], [-1.0, 0.0])]);
        let three_presses =
            |rig: &mut Rig| (0..3).map(|_| rig.jump(0.3, Vec3::ZERO).count(|it| it.jumped)).sum::<usize>();
        assert_eq!(three_presses(&mut rig), 2, "{v:?}");
        rig.wait(2.0);
        while rig.tick(Command::walking(Vec3::X * 4.0)).grounded {}
        assert_eq!(three_presses(&mut rig), 2, "{v:?}");
    }
}

#[test]
fn climbs_a_ladder_at_its_speed_and_steps_off_at_the_top() {
    for v in variants() {
        let mut rig = tower(v, [0.0; 3]);
        let climb = rig.walk(5.0, Vec3::X * 2.0);
        assert_eq!(climb.modes(), [Ground, Ladder, Ground], "{v:?}");
        assert_near!(climb.end().y, 4.0, v.within(0.002), v);
        assert_near!(climb.most().y, 4.0, v.within(0.02), v);
        let between = climb.0.iter().filter(|sample| (0.5..2.5).contains(&sample.feet.y)).count();
        assert_near!(between as f32 / v.hz, 1.0, 1.01 / v.hz, v);
    }
}

#[test]
fn gets_on_a_ladder_at_the_top_hangs_still_and_lets_go() {
    for v in variants() {
        let mut rig = tower(v, [2.0 + v.radius / 2.0, 4.0, 0.0]);
        assert_eq!(rig.hold(1.5, rising(-1.0)).modes(), [Ladder], "{v:?}");
        let hanging = rig.wait(1.0);
        assert!(hanging.travel() < v.within(0.001) && (0.9..3.0).contains(&hanging.end().y), "{v:?} {}", hanging.end());
        assert_eq!(rig.jump(2.0, Vec3::ZERO).modes(), [Air, Ground], "{v:?}");
    }
}

#[test]
fn wades_in_floats_dives_and_wades_out() {
    for v in variants() {
        let mut rig = pool(v, Settings::default(), [-1.0, 0.0, 0.0]);
        assert_eq!(rig.walk(6.0, Vec3::X * 2.0).modes(), [Ground, Swim], "{v:?}");
        rig.wait(3.0);
        let rest = rig.wait(1.0);
        assert!(rest.travel() < v.within(0.001), "{v:?}");
        assert_near!(-0.2 - rest.end().y, 0.65 * 1.8, v.within(0.01), v);
        assert_near!(rig.hold(3.0, rising(-1.0)).end().y, -4.0, v.within(0.01), v);
        assert_near!(rig.wait(8.0).most().y, rest.end().y, v.within(0.01), v);
        assert_eq!(rig.walk(7.0, Vec3::NEG_X * 2.0).modes(), [Swim, Ground], "{v:?}");
    }
}

#[test]
fn a_swimmer_jumps_or_mantles_out_at_a_bank() {
    for v in variants() {
        for (settings, way_out) in [(Settings { jump_release: 0.0, ..Settings::default() }, Air), (able(), Mantle)] {
            let mut rig = pool(v, settings, [16.0 - v.radius, -1.37, 0.0]);
            rig.wait(2.0);
            let out = rig.hold(3.0, Command { jump: way_out == Air, ..Command::walking(Vec3::X * 2.0) });
            assert_eq!(out.modes(), [way_out, Ground], "{v:?}");
            assert_near!(out.end().y, 0.0, v.within(0.002), v);
        }
    }
}

#[test]
fn mantles_in_half_a_second_round_the_corner_and_only_where_it_reaches_and_fits() {
    for v in variants() {
        let try_ledge = |top: f32, roof: f32| {
            let parts = [floor(), block([1.0, 30.0], [0.0, top]), block([1.0, 30.0], [roof, 20.0])];
            v.rig_with(Settings { wall_slide_speed: None, ..able() }, [0.0; 3], &parts).jump(2.5, Vec3::X * 4.0)
        };
        let trace = try_ledge(2.3, 9.0);
        assert_eq!(trace.modes(), [Air, Mantle, Ground], "{v:?}");
        let pulling = trace.0.iter().filter(|sample| sample.mode == Mantle);
        assert_near!(pulling.clone().count() as f32 / v.hz, 0.5, 0.05 + 1.0 / v.hz, v);
        for sample in pulling {
            let ball = sample.feet + Vec3::Y * v.radius;
            let gap = (ball.x - 1.0).min(0.0).hypot((ball.y - 2.3).max(0.0));
            assert!(gap > v.radius - v.within(0.003), "{v:?} {ball}");
        }
        assert_eq!(try_ledge(2.55, 9.0).modes(), [Air, Ground], "{v:?}");
        assert_eq!(try_ledge(2.3, 4.0).modes(), [Air, Ground], "{v:?}");
    }
}

#[test]
fn slides_down_a_wall_and_jumps_off_it_within_the_coyote_time() {
    for v in variants() {
        let settings = Settings { wall_jump_speed: 4.0, coyote_time: 0.25, ..able() };
        for (delay, jumps) in [(0.1, true), (0.5, false)] {
            let mut rig = v.rig_with(settings, [0.0, 20.0, 0.0], &[block([1.0, 2.0], [0.0, 30.0])]);
            let top = rig.walk(1.0, Vec3::X * 4.0).end().y;
            let slide = rig.walk(1.0, Vec3::X * 4.0);
            assert_eq!(slide.modes(), [Wall], "{v:?}");
            assert_near!(top - slide.end().y, 2.0, 0.01, v);
            let from = rig.wait(delay).end();
            let moved = rig.jump(0.5, Vec3::ZERO).end() - from;
            assert_eq!(moved.abs_diff_eq(Vec3::new(-2.0, 2.5 - 9.81 / 8.0, 0.0), 0.01), jumps, "{v:?} {moved}");
        }
    }
}

#[test]
fn a_wall_that_was_let_go_is_not_taken_again_on_the_next_tick() {
    for v in variants() {
        let mut rig = v.rig_with(able(), [0.0, 20.0, 0.0], &[block([1.0, 2.0], [0.0, 30.0])]);
        assert_eq!(rig.walk(1.0, Vec3::X * 4.0).modes().last(), Some(&Wall), "{v:?}");
        assert_eq!(rig.tick(Command::default()).mode, Air, "{v:?}");
        assert_eq!(rig.walk(0.5, Vec3::X * 4.0).modes(), [Air, Wall], "{v:?}");
    }
}

#[test]
fn a_conveyor_carries_and_a_one_way_floor_holds_only_from_above() {
    for v in variants() {
        let belt = Surface { conveyor: Vec3::X * 2.0, one_way: true, ..Surface::default() };
        let mut rig = v.rig([0.0; 3], &[floor()]).with_surface(belt, &block(WIDE, [0.9, 1.0]));
        assert_near!(rig.walk(1.0, Vec3::X).end().distance(Vec3::X), 0.0, v.within(0.002), v);
        let landed = rig.jump(1.5, Vec3::ZERO).end();
        assert_near!(landed.y, 1.0, v.within(0.002), v);
        assert_near!(rig.wait(1.0).end().x - landed.x, 2.0, 0.01, v);
    }
}

#[test]
fn stairs_are_the_same_whichever_way_is_up() {
    let climb = |up: Vec3| {
        let turn = parry3d::math::Rotation::from_rotation_arc(Vec3::Y, up);
        let mut rig = PLAIN.rig_with(Settings { up, ..Settings::default() }, [0.0; 3], &[]);
        for step in 0..6 {
            let centre =
                Vec3::new(10.0 + step as f32 * 0.5 - if step == 0 { 2.0 } else { 0.0 }, step as f32 * 0.3 - 1.0, 0.0);
            let pose = parry3d::math::Pose::from_parts(turn * centre, turn);
            rig.physics.insert_collider(rapier3d::prelude::ColliderBuilder::cuboid(9.0, 1.0, 9.0).position(pose), None);
        }
        rig.place([0.0; 3]);
        let walk = rig.walk(2.0, Vec3::X * 3.0);
        assert!(walk.stayed_grounded(), "{up}");
        turn.inverse() * rig.jump(0.4, Vec3::Z).end()
    };
    let upright = climb(Vec3::Y);
    assert_near!(upright.y, 1.5 + 2.0 - 9.81 * 0.08, 0.002, upright);
    for up in [Vec3::Z, Vec3::NEG_X, Vec3::new(0.6, -0.8, 0.0)] {
        assert_near!(climb(up).distance(upright), 0.0, 0.002, up);
    }
}

#[test]
fn a_steady_tick_in_any_mode_allocates_nothing() {
    let parts =
        [floor(), block([2.0, 4.0], [0.0, 4.0]), block([12.0, 14.0], [0.0, 2.2]), block([18.0, 19.0], [0.0, 9.0])];
    let mut rig = PLAIN
        .rig_with(able(), [0.0; 3], &parts)
        .with_volume(Volume::Ladder, [[1.8, 2.0], [0.0, 4.0], WIDE])
        .with_volume(Volume::Water, [[4.0, 12.0], [0.0, 2.0], WIDE])
        .with_volume(Volume::GravityAlong(Vec3::new(0.1, -1.0, 0.0)), [[14.0, 20.0], [-1.0, 9.0], WIDE])
        .with_surface(Surface { one_way: true, ..Surface::default() }, &block([15.0, 16.0], [0.9, 1.0]));
    let (start, mut seen) = (rig.state, [false; 5]);
    let mut lap = || {
        rig.state = start;
        for tick in 0..900 {
            let command = Command { dash: tick == 0, jump: tick == 800, ..Command::walking(Vec3::X * 3.0) };
            let mode = rig.tick(command).mode;
            seen = std::array::from_fn(|i| seen[i] || mode == [Dash, Ladder, Swim, Mantle, Wall][i]);
        }
    };
    lap();
    assert_eq!(allocation_counter::measure(&mut lap).count_total, 0);
    assert_eq!(seen, [true; 5]);
}

#[test]
fn no_fall_is_too_fast_for_a_thin_floor() {
    for v in variants() {
        for (one_way, drop) in [false, true].into_iter().flat_map(|one_way| (1..20).map(move |drop| (one_way, drop))) {
            let (surface, height) = (Surface { one_way, ..Surface::default() }, 2.3 * drop as f32);
            let mut rig = v.rig([0.0, height, 0.0], &[]).with_surface(surface, &block(WIDE, [-0.05, 0.0]));
            assert_near!(rig.wait(3.5).end().y, 0.0, v.within(0.002), (v, one_way, height));
        }
    }
}
