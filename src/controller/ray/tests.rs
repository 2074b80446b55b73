use parry3d::math::{Pose, Vec3};
use parry3d::query::{Ray, intersection_test};
use parry3d::shape::{Cylinder, Triangle};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

use super::*;
use crate::controller::Probe;

/// One tick at 4 m/s and 60 Hz.
const STRIDE: f32 = 4.0 / 60.0;

/// A box that spans these ranges of X and Y, and is wide in Z.
fn block(x: [f32; 2], y: [f32; 2]) -> ColliderBuilder {
    let centre = Vec3::new(x[0] + x[1], y[0] + y[1], 0.0) / 2.0;
    ColliderBuilder::cuboid((x[1] - x[0]) / 2.0, (y[1] - y[0]) / 2.0, 50.0).translation(centre)
}

fn floor() -> ColliderBuilder {
    block([-50.0, 50.0], [-1.0, 0.0])
}

/// A sheet through two points of the XY plane, wide in Z.
fn sheet(from: [f32; 2], to: [f32; 2]) -> ColliderBuilder {
    let corners = [(from, -50.0), (from, 50.0), (to, 50.0), (to, -50.0)].map(|([x, y], z)| Vec3::new(x, y, z));
    ColliderBuilder::trimesh(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]]).unwrap()
}

struct Walker {
    physics: PhysicsWorld,
    settings: Settings,
    state: State,
    probes: Vec<Probe>,
}

impl Walker {
    fn new(spawn: Vec3, colliders: impl IntoIterator<Item = ColliderBuilder>) -> Self {
        let mut physics = PhysicsWorld::new();
        for collider in colliders {
            physics.insert_collider(collider, None);
        }
        physics.step();
        let settings = Settings::default();
        let state = RayController::new(&settings, &World::new(physics.query_pipeline())).unwrap().spawn(spawn).unwrap();
        Self { physics, settings, state, probes: Vec::new() }
    }

    /// Takes `step` so many times, and gives the last tick's refusal.
    fn walk(&mut self, step: Vec3, ticks: u32) -> Option<Refusal> {
        let world = World::new(self.physics.query_pipeline());
        let mut refusal = None;
        for _ in 0..ticks {
            self.probes.clear();
            refusal =
                RayController::new(&self.settings, &world).unwrap().walk(&mut self.state, step, Some(&mut self.probes));
        }
        refusal
    }

    fn walk_east_for_a_second(&mut self) -> Option<Refusal> {
        self.walk(Vec3::X * STRIDE, 60)
    }

    #[track_caller]
    fn assert_stopped_at(&self, x: f32) {
        let short = x - self.state.feet.x;
        assert!((-0.001..STRIDE + 0.001).contains(&short), "stopped at {}, not just short of {x}", self.state.feet);
    }
}

#[test]
fn keys_follow_the_camera_and_diagonals_are_no_faster() {
    let forward = Keys { forward: true, ..Keys::default() };
    assert!(walk::walk_velocity(forward, 0.0, 4.0).abs_diff_eq(Vec3::NEG_Z * 4.0, 1e-6));
    assert!(walk::walk_velocity(forward, 90_f32.to_radians(), 4.0).abs_diff_eq(Vec3::NEG_X * 4.0, 1e-6));
    let diagonal = walk::walk_velocity(Keys { right: true, ..forward }, 0.0, 4.0);
    assert!(diagonal.abs_diff_eq(Vec3::new(1.0, 0.0, -1.0) * 4.0 / 2_f32.sqrt(), 1e-6));
    assert_eq!(walk::walk_velocity(Keys { back: true, ..forward }, 1.0, 4.0), Vec3::ZERO);
}

#[test]
fn names_a_setting_or_a_place_that_it_cannot_work_with() {
    let (physics, good) = (PhysicsWorld::new(), Settings::default());
    let world = World::new(physics.query_pipeline());
    for (settings, name) in [
        (Settings { radius: -0.3, ..good }, "radius"),
        (Settings { height: f32::NAN, ..good }, "height"),
        (Settings { step_height: -1.0, ..good }, "step_height"),
        (Settings { waist_width_scale: 0.0, ..good }, "waist_width_scale"),
        (Settings { waist_height_scale: f32::INFINITY, ..good }, "waist_height_scale"),
    ] {
        assert_eq!(RayController::new(&settings, &world).err().map(|error| error.name), Some(name));
    }
    assert_eq!(RayController::new(&good, &world).unwrap().spawn(Vec3::NAN).unwrap_err().name, "feet");
}

#[test]
fn spawns_on_the_closest_floor_below_its_centre() {
    let floors = || [floor(), block([-9.0, 9.0], [2.8, 3.0]), block([-9.0, 9.0], [8.8, 9.0])];
    assert_eq!(Walker::new(Vec3::Y * 6.0, floors()).state.feet.y, 3.0);
    assert_eq!(Walker::new(Vec3::Y * 2.5, floors()).state.feet.y, 3.0);
}

#[test]
fn follows_a_ramp_of_any_steepness_that_the_waist_clears() {
    for degrees in [10_f32, 30.0, 60.0] {
        let slope = degrees.to_radians().tan();
        let mut walker = Walker::new(Vec3::ZERO, [floor(), sheet([1.0, 0.0], [9.0, 8.0 * slope])]);
        assert_eq!(walker.walk_east_for_a_second(), None);
        assert!(walker.state.feet.abs_diff_eq(Vec3::new(4.0, 3.0 * slope, 0.0), 1e-3), "{}", walker.state.feet);
    }
}

#[test]
fn takes_a_step_of_exactly_the_limit_up_and_down() {
    for base in [0.0, 1.3, 77.7] {
        let blocks = [block([-9.0, 9.0], [base - 1.0, base]), block([1.0, 2.0], [base, base + 0.35])];
        let mut walker = Walker::new(Vec3::Y * base, blocks);
        assert_eq!(walker.walk_east_for_a_second(), None);
    }
}

#[test]
fn refuses_a_larger_step_or_drop_and_gives_the_numbers() {
    let mut climber = Walker::new(Vec3::ZERO, [floor(), block([2.0, 9.0], [0.0, 0.5])]);
    assert_eq!(climber.walk_east_for_a_second().unwrap().to_string(), "step 0.50 m, limit 0.35 m");
    climber.assert_stopped_at(2.0);

    let mut faller = Walker::new(Vec3::Y, [floor(), block([-2.0, 2.0], [0.0, 0.5])]);
    assert_eq!(faller.walk_east_for_a_second().unwrap().to_string(), "drop 0.50 m, limit 0.35 m");
    assert!(faller.state.grounded);
}

#[test]
fn refuses_the_void() {
    let mut walker = Walker::new(Vec3::ZERO, [block([-2.0, 2.0], [-1.0, 0.0])]);
    assert_eq!(walker.walk_east_for_a_second(), Some(Refusal::NoGround));
    walker.assert_stopped_at(2.0);
}

#[test]
fn stays_put_when_its_ground_vanishes() {
    let mut walker = Walker::new(Vec3::Y * 3.0, [block([-2.0, 2.0], [2.0, 3.0]), floor()]);
    let deck = walker.physics.colliders.iter().next().unwrap().0;
    walker.physics.remove_collider(deck);
    walker.physics.step();
    assert_eq!(walker.walk(Vec3::ZERO, 5), None);
    assert_eq!((walker.state.feet, walker.state.grounded), (Vec3::Y * 3.0, false));
}

#[test]
fn rolls_back_one_radius_from_any_solid_shape_but_not_a_sensor() {
    let ball = ColliderBuilder::ball(1.0).translation(Vec3::new(3.0, 0.9, 0.0));
    for wall in [block([2.0, 3.0], [0.0, 3.0]), sheet([2.0, 0.0], [2.0, 3.0]), ball] {
        let mut walker = Walker::new(Vec3::ZERO, [floor(), wall.clone()]);
        assert!(matches!(walker.walk_east_for_a_second(), Some(Refusal::Wall { .. })));
        walker.assert_stopped_at(2.0 - walker.settings.radius);
        assert_eq!(Walker::new(Vec3::ZERO, [floor(), wall.sensor(true)]).walk_east_for_a_second(), None);
    }
}

#[test]
fn only_the_middle_quarter_of_the_body_meets_walls() {
    let (bottom, top) = (1.8 * 3.0 / 8.0, 1.8 * 5.0 / 8.0);
    let fence = |height| sheet([2.0, 0.0], [2.0, height]);
    let lintel = |underside| block([2.0, 2.2], [underside, 3.0]);
    let passes = |obstacle| Walker::new(Vec3::ZERO, [floor(), obstacle]).walk_east_for_a_second().is_none();
    assert!(passes(fence(bottom - 0.005)) && !passes(fence(bottom + 0.005)));
    assert!(passes(lintel(top + 0.005)) && !passes(lintel(top - 0.005)));
}

#[test]
fn cannot_outrun_a_thin_wall() {
    let mut walker = Walker::new(Vec3::ZERO, [floor(), sheet([2.0, 0.0], [2.0, 3.0])]);
    walker.walk(Vec3::X * 33.0, 3);
    assert!(walker.state.feet.x <= 1.7);
}

#[test]
fn may_walk_along_and_out_of_a_wall_that_it_starts_in_but_not_deeper() {
    for start in [1.85, 2.1] {
        let mut walker = Walker::new(Vec3::X * start, [floor(), block([2.0, 3.0], [0.0, 3.0])]);
        assert!(matches!(walker.walk(Vec3::X * STRIDE, 1), Some(Refusal::Wall { .. })));
        walker.walk(Vec3::Z * STRIDE, 60);
        walker.walk(Vec3::NEG_X * STRIDE, 60);
        assert!(walker.state.feet.abs_diff_eq(Vec3::new(start - 4.0, 0.0, 4.0), 1e-3), "{}", walker.state.feet);
    }
}

#[test]
fn walks_out_of_another_character_without_climbing_it_and_cannot_walk_back_in() {
    for start in [0.0, 0.01, 0.2, 0.5] {
        let other = ColliderBuilder::capsule_y(0.6, 0.3).translation(Vec3::Y * 0.9);
        let mut walker = Walker::new(Vec3::NEG_X * start, [floor(), other]);
        assert_eq!(walker.walk(Vec3::NEG_X * STRIDE, 15), None);
        assert!(walker.state.feet.abs_diff_eq(Vec3::NEG_X * (start + 1.0), 1e-4), "{}", walker.state.feet);
        walker.walk_east_for_a_second();
        walker.assert_stopped_at(-0.6);
    }
}

#[test]
fn finds_no_crack_along_a_diagonal_or_between_tiles() {
    let mut walker = Walker::new(Vec3::ZERO, [sheet([-50.0, 0.0], [50.0, 0.0])]);
    walker.walk(Vec3::new(STRIDE, 0.0, STRIDE), 600);
    assert!((walker.state.feet.x - 600.0 * STRIDE).abs() < 0.01);

    let tiles = (0..100).map(|i| block([i as f32 * 0.1, (i + 1) as f32 * 0.1], [-1.0, 0.0]));
    let physics = Walker::new(Vec3::ZERO, tiles).physics;
    for seam in (1..100).map(|i| i as f32 * 0.1) {
        let down = Ray::new(Vec3::new(seam, 1.0, 0.3), Vec3::NEG_Y);
        assert!(World::new(physics.query_pipeline()).ray_hits(down).iter().any(|hit| hit.point.y == 0.0));
    }
}

#[test]
fn creeps_far_from_the_origin() {
    let mut walker = Walker::new(Vec3::X * 99_000.0, [block([98_990.0, 99_010.0], [-1.0, 0.0])]);
    walker.walk(Vec3::X * 0.0002, 1000);
    assert!((walker.state.feet.x - 99_000.2).abs() < 0.01);
}

#[test]
fn each_rule_that_is_off_lets_its_fault_through() {
    let feet_without = |switch_off: fn(&mut Rules), obstacle, stride: f32| {
        let mut walker = Walker::new(Vec3::ZERO, [block([-1.0, 2.0], [-1.0, 0.0]), obstacle]);
        switch_off(&mut walker.settings.rules);
        walker.walk(Vec3::X * stride, (4.0 / stride).round() as u32);
        walker.state.feet
    };
    let wall = || block([1.0, 1.1], [0.0, 3.0]);
    assert!(feet_without(|rules| rules.need_ground = false, block([9.0, 10.0], [0.0, 1.0]), STRIDE).x > 3.9);
    assert_eq!(feet_without(|rules| rules.limit_steps = false, block([1.0, 9.0], [0.0, 0.5]), STRIDE).y, 0.5);
    assert_eq!(feet_without(|rules| rules.stand_on_hit = false, block([1.0, 9.0], [0.0, 0.3]), STRIDE).y, 0.0);
    assert!(feet_without(|rules| rules.roll_back = false, wall(), STRIDE).x > 1.5);
    assert!(feet_without(|rules| rules.cut_long_moves = false, wall(), 1.6).x > 1.5);
}

#[test]
fn reports_the_refused_place_and_the_triangle_that_it_touched() {
    let mut walker = Walker::new(Vec3::ZERO, [floor(), block([2.0, 3.0], [0.0, 3.0])]);
    walker.walk_east_for_a_second();
    let [
        Probe::Ray { origin, hit, .. },
        Probe::StepBand { .. },
        Probe::Waist(waist),
        Probe::Touched(triangle),
        Probe::Refused { feet, .. },
    ] = walker.probes[..]
    else {
        panic!("{:?}", walker.probes)
    };
    assert!((feet.x - walker.state.feet.x - STRIDE).abs() < 1e-5);
    assert_eq!((origin, hit, waist.centre), (feet.with_y(0.9), Some(feet), feet.with_y(0.9)));
    assert!(triangle.iter().all(|corner| corner.x == 2.0));
}

fn point() -> impl Strategy<Value = Vec3> {
    [-1.0_f32..1.0, -1.0_f32..1.0, -1.0_f32..1.0].prop_map(Vec3::from)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_exact_depth_agrees_with_parrys_cylinder_test(a in point(), b in point(), c in point()) {
        let depth = |margin: f32| {
            let waist = Waist { centre: Vec3::ZERO, shape: Cylinder::new(0.225 + margin, 0.3 + margin) };
            geometry::depth_in_triangle(waist, [a, b, c])
        };
        let (here, waist) = (Pose::IDENTITY, Cylinder::new(0.225, 0.3));
        if intersection_test(&here, &waist, &here, &Triangle::new(a, b, c)).unwrap().intersecting {
            prop_assert!(depth(0.005) > 0.0);
        } else {
            prop_assert!(depth(-0.005) <= 0.0);
        }
    }
}

/// One of each kind of shape, as a wall whose face is at x = 1 and that leaves the ground under it alone.
fn walls() -> Vec<(&'static str, ColliderBuilder)> {
    use parry3d::math::IVector;
    use parry3d::shape::{Cuboid, SharedShape};

    let corners = |half: f32| Cuboid::new(Vec3::splat(half)).local_aabb().vertices();
    let cells: Vec<_> = (0..64).map(|i| IVector::new(i % 4 - 2, i / 4 % 4 - 2, i / 16 - 2)).collect();
    let voxels = SharedShape::voxels(Vec3::splat(0.5), &cells);
    let flat = parry3d::utils::Array2::new(3, 3, vec![0.0; 9]);
    let (a, b, c) = (Vec3::new(-1.0, -1.0, -2.0), Vec3::new(-1.0, -1.0, 2.0), Vec3::new(-1.0, 2.0, 0.0));
    let (left, right) = (Vec3::new(-1.0, 0.0, -1.0), Vec3::new(-1.0, 0.0, 1.0));
    let solids = [
        ("ball", ColliderBuilder::ball(1.0)),
        ("round cuboid", ColliderBuilder::round_cuboid(0.9, 0.9, 0.9, 0.1)),
        ("cylinder", ColliderBuilder::cylinder(1.0, 1.0)),
        ("round cylinder", ColliderBuilder::round_cylinder(0.9, 0.9, 0.1)),
        ("cone", ColliderBuilder::cone(100.0, 2.0)),
        ("lying capsule", ColliderBuilder::capsule_z(1.0, 1.0)),
        ("hull", ColliderBuilder::convex_hull(&corners(1.0)).unwrap()),
        ("round hull", ColliderBuilder::round_convex_hull(&corners(0.9), 0.1).unwrap()),
        ("triangle", ColliderBuilder::triangle(a, b, c)),
        ("segment", ColliderBuilder::segment(left, right)),
        ("polyline", ColliderBuilder::polyline(vec![left, right, Vec3::Z], None)),
        ("voxels", ColliderBuilder::new(voxels.clone())),
        ("compound", ColliderBuilder::compound(vec![(Pose::IDENTITY, SharedShape::cuboid(1.0, 1.0, 1.0))])),
        ("compound of voxels", ColliderBuilder::compound(vec![(Pose::IDENTITY, voxels)])),
    ];
    let on_its_side = Pose::new(Vec3::X, Vec3::Z * std::f32::consts::FRAC_PI_2);
    let sheets = [
        ("height field", ColliderBuilder::heightfield(flat, Vec3::splat(8.0)).position(on_its_side)),
        ("half space", ColliderBuilder::new(SharedShape::halfspace(Vec3::Y)).position(on_its_side)),
    ];
    solids.map(|(name, solid)| (name, solid.translation(Vec3::new(2.0, 0.9, 0.0)))).into_iter().chain(sheets).collect()
}

#[test]
fn the_waist_meets_every_kind_of_shape() {
    for (name, wall) in walls() {
        let mut walker = Walker::new(Vec3::ZERO, [floor(), wall]);
        let refusal = walker.walk(Vec3::X * STRIDE, 60);
        assert!(matches!(refusal, Some(Refusal::Wall { .. })), "{name}: {refusal:?}");
        assert!((0.6..0.71).contains(&walker.state.feet.x), "{name}: {}", walker.state.feet);
    }
}

#[test]
fn a_waist_that_starts_in_voxels_walks_out() {
    let (_, voxels) = walls().into_iter().find(|(name, _)| *name == "voxels").unwrap();
    let mut walker = Walker::new(Vec3::X * 2.1, [floor(), voxels]);
    assert_eq!(walker.walk(Vec3::NEG_X * STRIDE, 40), None);
    assert!(walker.state.feet.x < 0.0, "{}", walker.state.feet);
}
