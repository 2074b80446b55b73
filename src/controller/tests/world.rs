use parry3d::math::{Pose, Vec3};
use rapier3d::prelude::*;

use super::rig::*;
use super::walls::tiles;
use crate::controller::sweep::{Cache, SweepController, World};
use crate::controller::{Command, Probe, Settings};

fn wall() -> ColliderBuilder {
    let (corners, triangles) = Cuboid::new(Vec3::new(0.5, 3.0, 9.0)).to_trimesh();
    ColliderBuilder::trimesh(corners, triangles).unwrap().translation(Vec3::X * 2.5)
}

#[test]
fn ignores_sensors_and_what_the_filter_leaves_out() {
    let ghosts = InteractionGroups::all().with_memberships(Group::GROUP_2);
    let filter = QueryFilter::new().groups(InteractionGroups::all().with_filter(Group::GROUP_1));
    for (collider, ends) in [(wall(), 1.7), (wall().sensor(true), 4.0), (wall().collision_groups(ghosts), 4.0)] {
        let mut rig = PLAIN.rig([0.0; 3], &[floor()]).with(collider, [0.0; 3]);
        let world = World::new(rig.physics.query_pipeline_with_filter(filter));
        rig.controller.tick(&world, &mut rig.cache, &mut rig.state, &Command::walking(Vec3::X * 4.0), 1.0).unwrap();
        assert_near!(rig.feet().x, ends, 0.001, "filtered");
    }
}

#[test]
fn notices_a_collider_that_is_added_moved_reshaped_disabled_or_removed() {
    let mut rig = PLAIN.rig([1.5, 0.0, 0.0], &[floor()]);
    let stops_at = |rig: &mut Rig, x: f32| {
        rig.physics.step();
        assert_near!(rig.walk(0.1, Vec3::X * 4.0).end().x, x, 0.001, "changed");
    };
    let wall = rig.physics.insert_collider(wall(), None);
    stops_at(&mut rig, 1.7);
    rig.physics.colliders[wall].set_translation(Vec3::X * 2.4);
    stops_at(&mut rig, 1.6);
    let mesh = rig.physics.colliders[wall].shape_mut().as_trimesh_mut().unwrap();
    mesh.transform_vertices(&Pose::from_translation(Vec3::X * 0.2));
    stops_at(&mut rig, 1.8);
    rig.physics.colliders[wall].set_enabled(false);
    stops_at(&mut rig, 2.2);

    let floor = rig.state.ground().unwrap().collider;
    rig.physics.remove_collider(floor);
    assert_near!(rig.wait(1.0).end().y, -9.81 / 2.0, 0.001, "no floor");
}

fn crate_of(rig: &mut Rig, mass: f32) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic().translation(Vec3::new(2.0, 0.5, 0.0));
    rig.physics.insert(body, ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(mass)).0
}

#[test]
fn pushes_a_light_crate_along_but_not_a_heavy_one() {
    for (mass, moves) in [(0.5, true), (20.0, true), (2000.0, false)] {
        let mut rig = PLAIN.rig([0.0; 3], &[floor()]);
        let body = crate_of(&mut rig, mass);
        let end = rig.walk(3.0, Vec3::X * 2.0).end();
        let ahead = rig.physics.bodies[body].translation().x - end.x;
        assert!(
            (0.79..1.0).contains(&ahead) && if moves { end.x > 5.0 } else { end.x < 1.21 },
            "{mass}: {end} {ahead}"
        );
    }
}

#[test]
fn stands_still_on_a_crate_and_rides_it_when_it_slides() {
    for mass in [0.5, 20.0] {
        let mut rig = PLAIN.rig([2.2, 1.2, 0.1], &[floor()]);
        let body = crate_of(&mut rig, mass);
        rig.wait(1.0);
        assert_near!(rig.wait(2.0).spread().length(), 0.0, 0.005, mass);
        rig.physics.bodies[body].set_linvel(Vec3::X * 3.0, true);
        assert!(rig.wait(1.0).stayed_grounded());
        assert_near!(rig.feet().x - rig.physics.bodies[body].translation().x, 0.2, 0.02, mass);
    }
}

#[test]
fn its_weight_tips_a_see_saw() {
    let mut rig = PLAIN.rig([0.0; 3], &[]);
    let hinged = RigidBodyBuilder::dynamic().lock_translations().enabled_rotations(false, false, true);
    let (plank, _) = rig.physics.insert(hinged, ColliderBuilder::cuboid(3.0, 0.1, 1.0).mass(40.0));
    rig.place([2.0, 0.1, 0.0]);
    assert!(rig.wait(0.5).stayed_grounded());
    assert!(rig.physics.bodies[plank].angvel().z < -0.3 && rig.feet().y < -0.2);
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let hills = tiles(0.5, [40, 40], |u, w| Vec3::new(u - 10.0, u.sin() * w.cos() * 0.4, w - 10.0));
    let mut rig = PLAIN
        .rig([0.0; 3], &[hills, block([-1.0, 1.0], [0.0, 0.3]), block([3.0, 4.0], [0.0, 3.0])])
        .with(ColliderBuilder::cylinder(2.0, 0.5).translation(Vec3::new(-1.0, 0.0, 3.0)), [0.0, 1.0, 0.0]);
    let start = rig.state;
    let mut lap = || {
        rig.state = start;
        for tick in 0..600 {
            rig.tick(Command { jump: tick % 170 == 0, ..Command::walking(heading(4.0, tick as f32 * 1.2)) });
        }
    };
    assert!(allocation_counter::measure(&mut lap).count_total > 0, "the first lap fills the cache");
    assert_eq!(allocation_counter::measure(&mut lap).count_total, 0);
}

#[test]
fn probes_show_the_wall_the_step_and_the_ground_and_change_nothing() {
    let parts = [floor(), block([0.35, 9.0], [0.0, 0.2]), Part::Block([[-9.0, 9.0], [0.0, 3.0], [0.3, 1.0]])];
    let [mut plain, mut probed] = [(); 2].map(|()| PLAIN.rig([0.0; 3], &parts));
    probed.cache.set_probing(true);
    for rig in [&mut plain, &mut probed] {
        rig.tick(Command::walking([6.0, 0.0, 6.0]));
    }
    assert_eq!((plain.state, plain.cache.probes()), (probed.state, &[][..]));

    let probes = probed.cache.probes();
    assert!(probes.iter().any(|probe| matches!(probe, Probe::Contact { point, .. } if (point.z - 0.3).abs() < 1e-5)));
    assert!(probes.iter().any(|probe| matches!(probe, Probe::Plane { normal, .. } if normal.z < -0.999)));
    let on_the_edge = |point: &Vec3| point.abs_diff_eq(Vec3::new(0.35, 0.2, 0.0), 1e-4);
    assert!(probes.iter().any(|probe| matches!(probe, Probe::Tread { point, accepted: true } if on_the_edge(point))));
    assert!(probes.iter().any(|probe| matches!(probe, Probe::Ground { point, .. } if on_the_edge(point))));
}

#[test]
fn absurd_numbers_are_refused_by_name_and_change_nothing() {
    let default = Settings::default();
    for (name, settings) in [
        ("radius", Settings { radius: 0.0, ..default }),
        ("height", Settings { height: 0.5, ..default }),
        ("crouch_height", Settings { crouch_height: Some(2.0), ..default }),
        ("max_slope", Settings { max_slope: f32::NAN, ..default }),
        ("gravity", Settings { gravity: f32::INFINITY, ..default }),
        ("acceleration", Settings { acceleration: Some(-1.0), ..default }),
    ] {
        assert_eq!(SweepController::new(settings).unwrap_err().name, name);
    }

    let Rig { physics, controller, mut state, .. } = PLAIN.rig([0.0; 3], &[floor()]);
    let (world, mut cache, before) = (World::new(physics.query_pipeline()), Cache::default(), state);
    for (name, speed, seconds) in
        [("walk", f32::NAN, 0.1), ("walk", 1e9, 0.1), ("seconds", 1.0, -0.1), ("seconds", 1.0, 60.0)]
    {
        let refused = controller.tick(&world, &mut cache, &mut state, &Command::walking(Vec3::X * speed), seconds);
        assert_eq!(refused.unwrap_err().name, name);
    }
    assert_eq!(controller.spawn(&world, &mut cache, Vec3::INFINITY).unwrap_err().name, "feet");
    assert_eq!(state.launch(Vec3::NAN).unwrap_err().name, "velocity");
    assert_eq!(state, before);
}

#[test]
fn one_cache_may_serve_two_characters_in_turn() {
    let rig = PLAIN.rig([0.0; 3], &[floor(), block([1.0, 2.0], [0.0, 0.3]), block([3.0, 4.0], [0.0, 3.0])]);
    let (world, mut shared) = (World::new(rig.physics.query_pipeline()), Cache::default());
    let mut characters = [4.0, -2.0].map(|speed| (speed, rig.state, rig.state, Cache::default()));
    for _ in 0..60 {
        for (speed, sharing, alone, own) in &mut characters {
            let command = Command::walking(Vec3::X * *speed);
            rig.controller.tick(&world, &mut shared, sharing, &command, 1.0 / 60.0).unwrap();
            rig.controller.tick(&world, own, alone, &command, 1.0 / 60.0).unwrap();
            assert_eq!(sharing, alone);
        }
    }
    assert_near!(characters[0].1.feet().x, 2.7, 0.001, "at the wall");
}
