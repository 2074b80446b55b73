//! The fast paths, the repeat of a blocked move and the change tracker must change nothing but the time.

use fastrand::Rng;
use parry3d::math::{Pose, Vec3};
use rapier3d::prelude::*;

use super::rig::*;
use super::walls::tiles;
use crate::controller::mover::{ContactKind, Mover};
use crate::controller::sweep::{Cache, ChangeTracker, State, Surface, SweepController, World};
use crate::controller::{Command, Settings};

const TICK: f32 = 1.0 / 60.0;

/// Runs each command from the same state with and without the fast paths. Returns how many ticks hit a wall on the
/// ground, and how many in the air.
fn compare_with_the_whole_tick(build: impl Fn() -> Rig, commands: impl Iterator<Item = Command>) -> [usize; 2] {
    let (mut quick, mut thorough, mut hits) = (build(), build(), [0; 2]);
    // No fast path is taken near anything that moves, even out of reach.
    let spinning = RigidBodyBuilder::kinematic_velocity_based().angvel(Vec3::Y * 0.001).translation(Vec3::Y * 1.5);
    let cage = [-8.0, 8.0].map(|y| (Pose::translation(0.0, y, 0.0), SharedShape::cuboid(20.0, 0.01, 20.0)));
    thorough.physics.insert(spinning, ColliderBuilder::compound(cage.into()));
    for (tick, command) in commands.enumerate() {
        thorough.state = quick.state;
        let (a, b, case) = (quick.tick(command), thorough.tick(command), (quick.variant, tick));
        assert_near!(a.feet.distance(b.feet), 0.0, 0.000_1, case);
        assert_near!(quick.state.velocity().distance(thorough.state.velocity()), 0.0, 0.01, case);
        assert_eq!(a.grounded, b.grounded, "{case:?}");
        assert_contacts_are_on_their_triangles(&quick);
        assert_contacts_are_on_their_triangles(&thorough);
        let wall = |rig: &Rig| rig.cache.contacts().iter().rev().find(|it| it.kind == ContactKind::Wall).copied();
        // Near a moving body, phase 1 also reports what is left of an earlier graze of something round.
        let is_round =
            wall(&thorough).is_some_and(|it| thorough.physics.colliders[it.collider].shape().as_capsule().is_some());
        assert!(a.outcome.hit_wall == b.outcome.hit_wall || is_round, "{case:?}");
        if let Some((of_quick, of_thorough)) = wall(&quick).zip(wall(&thorough)) {
            assert!(of_quick.collider == of_thorough.collider && of_quick.normal.dot(of_thorough.normal) > 0.999);
            hits[usize::from(!a.grounded)] += 1;
        }
    }
    hits
}

fn assert_contacts_are_on_their_triangles(rig: &Rig) {
    for contact in rig.cache.contacts() {
        let collider = &rig.physics.colliders[contact.collider];
        if let Some(mesh) = collider.shape().as_trimesh() {
            let triangle = mesh.triangle(contact.triangle.unwrap());
            assert_near!(triangle.distance_to_point(collider.position(), contact.point, true), 0.0, 0.001, contact);
        }
    }
}

#[test]
fn the_fast_paths_end_where_the_whole_tick_does_on_hills() {
    let hills = || tiles(0.5, [40, 40], |u, w| Vec3::new(u - 10.0, u.sin() * w.cos() * 0.1, w - 10.0));
    let build = || PLAIN.rig([0.0; 3], &[hills(), block([-1.0, 1.0], [0.0, 0.3]), block([3.0, 4.0], [0.0, 3.0])]);
    let circling = |tick| Command { jump: tick % 170 == 9, ..Command::walking(heading(4.0, tick as f32 * 1.2)) };
    compare_with_the_whole_tick(build, (0..600).map(circling));
}

#[test]
fn the_fast_paths_end_where_the_whole_tick_does_along_walls() {
    for variant in [PLAIN, Variant { hollow: true, yaw: 33.0, ..PLAIN }] {
        let room = [
            floor(),
            block([2.0, 3.0], [0.0, 4.0]),
            // A wall of tiles, one that is too low for a fast path, and a step that must not be taken for a wall.
            tiles(0.7, [12, 6], |u, v| Vec3::new(u - 4.0, v, 2.0)),
            block([-3.0, -2.0], [0.0, 0.6]),
            Part::Block([[-9.0, 9.0], [0.0, 0.34], [-3.0, -2.0]]),
            Part::Block([[-9.0, 9.0], [0.0, 4.0], [-4.0, -3.0]]),
        ];
        let pillar = || ColliderBuilder::capsule_y(2.0, 0.4).translation(Vec3::new(0.8, 2.0, 0.3));
        let (mut rng, mut degrees) = (Rng::with_seed(3), 0.0);
        let wandering = (0..6000).map(|tick| {
            if tick % 45 == 0 {
                degrees = rng.f32() * 360.0;
            }
            // It jumps only where it cannot get over the low wall.
            let jump = tick % 45 == 5 && heading(1.0, degrees).x > 0.5;
            Command { jump, ..Command::walking(heading(4.0, degrees)) }
        });
        let hits = compare_with_the_whole_tick(|| variant.rig([0.0; 3], &room).with(pillar(), [0.0; 3]), wandering);
        assert!(hits.iter().all(|&count| count > 100), "{hits:?}");
    }
}

#[test]
fn a_fall_along_a_quad_touches_the_right_half() {
    let wall = || tiles(8.0, [1, 1], |u, v| Vec3::new(1.0, v, u - 4.0));
    for drop in 0..10 {
        let build = || PLAIN.rig([0.7, 6.0 + 0.03 * drop as f32, -1.0], &[wall()]);
        let [_, in_the_air] = compare_with_the_whole_tick(build, (0..62).map(|_| Command::walking([2.0, 0.0, 1.0])));
        assert!(in_the_air > 50, "{in_the_air}");
    }
}

/// A character that presses into a corner, and its two walls.
fn cornered() -> (Rig, [ColliderHandle; 2]) {
    let mut rig = PLAIN.rig([0.0; 3], &[floor()]);
    let body = rig.physics.insert_body(RigidBodyBuilder::kinematic_velocity_based());
    let wall = |centre: Vec3, half: Vec3| ColliderBuilder::cuboid(half.x, half.y, half.z).translation(centre);
    let walls = [
        rig.physics.insert_collider(wall(Vec3::new(1.0, 2.0, 0.0), Vec3::new(0.5, 0.9, 5.0)), None),
        rig.physics.insert_collider(wall(Vec3::new(0.0, 1.0, 1.0), Vec3::new(5.0, 1.0, 0.5)), Some(body)),
    ];
    rig.walk(0.5, INTO_THE_CORNER);
    assert!(rig.cache.was_blocked && rig.feet().abs_diff_eq(Vec3::new(0.2, 0.0, 0.2), 0.001));
    (rig, walls)
}

const INTO_THE_CORNER: Vec3 = Vec3::new(3.0, 0.0, 2.0);

/// Ticks with the rig's cache and with a new one, which must agree. Returns whether the character moved.
fn moves(rig: &mut Rig, adapt: impl for<'a> Fn(World<'a>) -> World<'a>, command: Command, seconds: f32) -> bool {
    let (world, start) = (adapt(World::new(rig.physics.query_pipeline())), rig.state.feet());
    for _ in 0..3 {
        let (mut cold, mut cache) = (rig.state, Cache::default());
        let from_cold = rig.controller.tick(&world, &mut cache, &mut cold, &command, seconds);
        let from_warm = rig.controller.tick(&world, &mut rig.cache, &mut rig.state, &command, seconds);
        let all = |state: &State, outcome, cache: &Cache| format!("{state:?} {outcome:?} {:?}", cache.contacts());
        assert_eq!(all(&cold, from_cold, &cache), all(&rig.state, from_warm, &rig.cache));
    }
    rig.state.feet().distance(start) > 0.01
}

#[test]
fn a_blocked_move_is_repeated_with_all_its_contacts() {
    let (mut rig, _) = cornered();
    assert!(!moves(&mut rig, |world| world, Command::walking(INTO_THE_CORNER), TICK));
    assert!(rig.cache.was_blocked && rig.cache.contacts().len() == 3);
    assert!(!moves(&mut rig, |world| world, Command::walking(INTO_THE_CORNER * 1.5), TICK));
    assert!(!moves(&mut rig, |world| world, Command::walking(INTO_THE_CORNER * 1.5), TICK / 2.0));
}

#[test]
fn a_blocked_move_is_not_repeated_once_anything_has_changed() {
    type Change = fn(&mut Rig, [ColliderHandle; 2]);
    let changes: [(&str, Change); 8] = [
        ("removed", |rig, [wall, _]| drop(rig.physics.remove_collider(wall))),
        ("disabled", |rig, [wall, _]| rig.physics.colliders[wall].set_enabled(false)),
        ("made a sensor", |rig, [wall, _]| rig.physics.colliders[wall].set_sensor(true)),
        ("nudged", |rig, [wall, _]| rig.physics.colliders[wall].set_translation(Vec3::new(1.02, 2.0, 0.0))),
        ("reshaped", |rig, [wall, _]| rig.physics.colliders[wall].set_shape(SharedShape::cuboid(0.48, 0.9, 5.0))),
        ("set moving", |rig, [_, wall]| {
            let body = rig.physics.colliders[wall].parent().unwrap();
            rig.physics.bodies[body].set_linvel(Vec3::NEG_Z, true);
            rig.physics.step();
        }),
        ("added", |rig, _| {
            rig.physics.insert_collider(ColliderBuilder::cuboid(3.0, 0.05, 3.0), None);
            rig.physics.step();
        }),
        ("thinner", |rig, _| {
            rig.controller = SweepController::new(Settings { radius: 0.2, ..Settings::default() }).unwrap()
        }),
    ];
    for (name, change) in changes {
        let (mut rig, walls) = cornered();
        change(&mut rig, walls);
        assert!(moves(&mut rig, |world| world, Command::walking(INTO_THE_CORNER), TICK), "{name}");
    }

    let one_way = &|_, _: &Collider| Surface { one_way: true, ..Surface::default() };
    assert!(moves(&mut cornered().0, |world| world.with_surfaces(one_way), Command::walking(INTO_THE_CORNER), TICK));
    let (mut rig, _) = cornered();
    rig.controller = SweepController::new(Settings { crouch_height: Some(1.0), ..Settings::default() }).unwrap();
    assert!(!moves(&mut rig, |world| world, Command::walking(INTO_THE_CORNER), TICK));
    assert!(moves(&mut rig, |world| world, Command { crouch: true, ..Command::walking(INTO_THE_CORNER) }, TICK));
}

#[test]
fn a_character_that_hangs_still_does_not_land_on_what_another_left_in_the_cache() {
    let Rig { mut physics, controller, mut state, mut cache, .. } = PLAIN.rig([0.0; 3], &[floor()]);
    let rope = physics.insert_collider(ColliderBuilder::cuboid(0.3, 9.0, 0.3).sensor(true), None);
    physics.step();
    let only_the_rope = &|handle, _: &Collider| handle == rope;
    let ghostly = World::new(physics.query_pipeline_with_filter(QueryFilter::new().predicate(only_the_rope)));
    let hang = |mover: &mut Mover| mover.move_relative(Vec3::ZERO).map(|()| mover.hold(rope));
    for tick in 0..10 {
        controller.tick_with(&ghostly, &mut cache, &mut state, TICK, hang).unwrap();
        assert!(!state.is_grounded(), "tick {tick}");
        controller.spawn(&World::new(physics.query_pipeline()), &mut cache, Vec3::ZERO).unwrap();
    }
}

fn crate_at(rng: &mut Rng, around: Vec3) -> ColliderBuilder {
    let place = around.with_y(0.0) + heading(0.9 + 3.0 * rng.f32(), 360.0 * rng.f32());
    ColliderBuilder::cuboid(0.3, 0.1 + rng.f32(), 0.3).translation(place)
}

#[test]
fn tracking_changes_gives_the_same_bits_whatever_happens_to_the_world() {
    let Rig { mut physics, controller, mut state, .. } = PLAIN.rig([0.0; 3], &[floor()]);
    let (mut rng, mut tracker, mut crates) =
        (Rng::with_seed(5), ChangeTracker::default(), Vec::<ColliderHandle>::new());
    let (mut tracked_cache, mut plain_cache, mut walls_hit) = (Cache::default(), Cache::default(), 0);
    let ram = RigidBodyBuilder::kinematic_velocity_based().translation(Vec3::new(-5.0, 1.0, 0.0));
    let (ram, _) = physics.insert(ram, ColliderBuilder::cuboid(0.2, 1.0, 0.5));
    for tick in 0..3000 {
        // Some updates go by with no tick, and some have more changes than are listed.
        for _ in 0..rng.choice([1, 1, 1, 2]).unwrap() {
            for _ in 0..if tick % 500 == 499 { 80 } else { usize::from(rng.u8(..6) == 0) } {
                let (old, new) = (rng.choice(crates.iter().copied()), crate_at(&mut rng, state.feet()));
                match (rng.u8(..4), old) {
                    (0, Some(old)) => physics.colliders[old].set_position(new.position),
                    (1, Some(old)) => physics.colliders[old].set_enabled(rng.bool()),
                    (2, Some(old)) => {
                        physics.remove_collider(old);
                        crates.retain(|&other| other != old);
                    }
                    _ => crates.push(physics.insert_collider(new, None)),
                }
            }
            let chase = (state.feet() - physics.bodies[ram].translation()).with_y(0.0).normalize_or_zero();
            physics.bodies[ram].set_linvel(chase * if tick % 300 < 40 { 6.0 } else { 0.0 }, true);
            physics.step();
            tracker.update(&physics.broad_phase);
        }
        let (world, mut plain) = (World::new(physics.query_pipeline()), state);
        let command = Command::walking(heading(4.0, tick as f32 * 0.9));
        let outcome = controller.tick(&world, &mut plain_cache, &mut plain, &command, TICK).unwrap();
        let tracked = world.with_changes(tracker.update(&physics.broad_phase));
        let tracked_outcome = controller.tick(&tracked, &mut tracked_cache, &mut state, &command, TICK).unwrap();
        assert_eq!((state, tracked_outcome), (plain, outcome), "tick {tick}");
        walls_hit += usize::from(outcome.hit_wall);
    }
    assert!(walls_hit > 200, "{walls_hit}");
}

#[test]
fn tracking_changes_gives_the_same_bits_for_a_collider_that_was_moved_since_the_last_step() {
    let Rig { controller, state, .. } = PLAIN.rig([0.0; 3], &[floor()]);
    let mut blocked = 0;
    for start in 0..200 {
        let mut physics = PLAIN.rig([0.0; 3], &[floor()]).physics;
        let [(body, collider), _] = [-2.6, -3.6].map(|x| {
            let place = Vec3::new(x + 0.005 * start as f32, 1.0, 0.0);
            let body = RigidBodyBuilder::kinematic_velocity_based().translation(place).linvel(Vec3::X * 6.0);
            physics.insert(body, ColliderBuilder::cuboid(0.2, 0.2, 0.2))
        });
        (0..10).for_each(|_| physics.step());
        physics.bodies[body].set_linvel(Vec3::ZERO, true);
        physics.colliders[collider].set_translation(Vec3::new(-0.4, 1.0, 0.0));

        let (world, mut tracker) = (World::new(physics.query_pipeline()), ChangeTracker::default());
        let [plain, tracked] = [world, world.with_changes(tracker.update(&physics.broad_phase))].map(|world| {
            let (mut state, command) = (state, Command::walking([-1.0, 0.0, 0.3]));
            controller.tick(&world, &mut Cache::default(), &mut state, &command, TICK).unwrap();
            state
        });
        assert_eq!(plain, tracked, "start {start}");
        blocked += usize::from(plain.feet().x > 0.0);
    }
    assert!((20..180).contains(&blocked), "{blocked}");
}

#[test]
fn a_cache_may_go_between_tracked_worlds_and_the_changes_of_another_world_are_ignored() {
    let open = PLAIN.rig([0.0; 3], &[floor()]);
    let Rig { physics: walled, controller, state, mut cache, .. } =
        PLAIN.rig([0.0; 3], &[floor(), block([0.31, 1.0], [0.0, 3.0])]);
    let [mut of_open, mut of_walled] = [(); 2].map(|()| ChangeTracker::default());
    let (of_open, of_walled) = (of_open.update(&open.physics.broad_phase), of_walled.update(&walled.broad_phase));
    for (physics, changes, hits_wall) in [
        (&open.physics, of_open, false),
        (&walled, of_open, true),
        (&open.physics, of_open, false),
        (&walled, of_walled, true),
    ] {
        let world = World::new(physics.query_pipeline()).with_changes(changes);
        let outcome = controller.tick(&world, &mut cache, &mut { state }, &Command::walking(Vec3::X * 3.0), TICK);
        assert_eq!(outcome.unwrap().hit_wall, hits_wall);
    }
}
