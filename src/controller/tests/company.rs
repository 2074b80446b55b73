//! Characters that are solid to each other, in a game's own world.

use parry3d::math::Vec3;
use rapier3d::prelude::*;

use super::rig::*;
use crate::controller::sweep::{State, World, carry_characters};
use crate::controller::{Command, Settings};

struct Company {
    rig: Rig,
    characters: Vec<(State, ColliderHandle)>,
    crushes: usize,
}

impl Company {
    fn new(hz: f32, spawns: &[Vec3]) -> Self {
        let settings = Settings { crouch_height: Some(1.0), ..Settings::default() };
        let mut rig = Variant { hz, ..PLAIN }.rig_with(settings, [0.0; 3], &[floor()]);
        let join = |feet: &Vec3| {
            rig.place(feet.to_array());
            (rig.state, rig.controller.insert_collider(&rig.state, &mut rig.physics.bodies, &mut rig.physics.colliders))
        };
        let characters = spawns.iter().map(join).collect();
        Self { rig, characters, crushes: 0 }
    }

    /// Adds a kinematic box with these half extents.
    fn add_platform(&mut self, centre: Vec3, half: Vec3, velocity: Vec3) -> RigidBodyHandle {
        let body = RigidBodyBuilder::kinematic_velocity_based().translation(centre).linvel(velocity);
        self.rig.physics.insert(body, ColliderBuilder::cuboid(half.x, half.y, half.z)).0
    }

    /// Runs one tick, and returns everybody's feet.
    fn tick(&mut self, command: impl Fn(usize, &State) -> Command) -> Vec<Vec3> {
        let Rig { physics, controller, cache, variant, .. } = &mut self.rig;
        physics.step();
        let all = self.characters.iter_mut().map(|(state, collider)| (&*controller, state, *collider));
        carry_characters(&World::new(physics.query_pipeline()), cache, all, 1.0 / variant.hz).unwrap();
        for (state, collider) in &self.characters {
            controller.sync_collider(state, *collider, &mut physics.bodies, &mut physics.colliders);
        }
        for (index, (state, collider)) in self.characters.iter_mut().enumerate() {
            let world = World::new(physics.query_pipeline_with_filter(QueryFilter::new().exclude_collider(*collider)));
            let outcome = controller.tick(&world, cache, state, &command(index, state), 1.0 / variant.hz).unwrap();
            self.crushes += usize::from(outcome.crushed);
            controller.sync_collider(state, *collider, &mut physics.bodies, &mut physics.colliders);
        }
        self.characters.iter().map(|(state, _)| state.feet()).collect()
    }
}

#[test]
fn pairs_that_walk_head_on_stop_at_each_other_and_do_not_shake() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..40 {
        let hz = [30.0, 60.0, 144.0, 240.0][case % 4];
        let speeds = [(); 2].map(|()| 1.0 + 11.0 * random.f32());
        let mut pair = Company::new(hz, &[Vec3::NEG_X * (1.0 + random.f32()), Vec3::X]);
        let mut walk = |_| pair.tick(|index, _| Command::walking(Vec3::X * [speeds[0], -speeds[1]][index]));
        let feet: Vec<_> = (0..(2.5 * hz) as usize).map(&mut walk).collect();
        assert!(feet.iter().all(|feet| feet[1].x - feet[0].x > 0.599), "case {case} overlaps");
        let met = &feet[(1.5 * hz) as usize..];
        assert_near!(met[0][1].x - met[0][0].x, 0.6, 0.001, case);
        assert!(met.iter().all(|feet| feet == &met[0]), "case {case} shakes");
        assert_eq!(pair.crushes, 0);
    }
}

#[test]
fn a_crowd_that_runs_at_one_point_never_overlaps() {
    let spawns: Vec<Vec3> = (0..12).map(|index| heading(3.0 + 0.1 * index as f32, 30.0 * index as f32)).collect();
    let mut crowd = Company::new(60.0, &spawns);
    for tick in 0..180 {
        let feet = crowd.tick(|_, state| Command::walking(-state.feet().normalize_or_zero() * 8.0));
        for (index, one) in feet.iter().enumerate() {
            assert!(feet[..index].iter().all(|other| other.distance(*one) > 0.599), "tick {tick}: {feet:?}");
        }
        assert!(tick < 179 || feet.iter().all(|feet| feet.length() < 2.0));
    }
}

#[test]
fn the_collider_crouches_with_its_character() {
    let mut pair = Company::new(60.0, &[Vec3::ZERO, Vec3::Y * 3.0]);
    let ticks = (0..120).map(|_| pair.tick(|index, _| Command { crouch: index == 0, ..Command::default() }));
    assert_near!(ticks.collect::<Vec<_>>()[119][1].y, 1.0, 0.003, "on the other's head");
}

#[test]
fn neighbours_and_a_stack_keep_their_places_on_a_fast_deck() {
    let spawns = [Vec3::Y * 5.0, Vec3::new(0.6, 5.0, 0.0), Vec3::new(-0.6, 5.0, 0.0), Vec3::Y * 6.8];
    for hz in [10.0, 60.0] {
        let mut company = Company::new(hz, &spawns);
        let deck = company.add_platform(Vec3::Y * 4.5, Vec3::new(3.0, 0.5, 3.0), Vec3::ZERO);
        (0..hz as usize).for_each(|_| _ = company.tick(|_, _| Command::default()));
        let velocity = Vec3::new(15.0, 4.0, 0.0);
        company.rig.physics.bodies[deck].set_linvel(velocity, true);
        let mut feet = Vec::new();
        for tick in 0..2 * hz as usize {
            feet = company.tick(|index, _| Command { jump: index == 1 && tick == 3, ..Command::default() });
        }
        for (spawn, feet) in spawns.iter().zip(feet) {
            assert_near!(feet.distance(spawn + velocity * 2.0), 0.0, 0.003, (hz, spawn));
        }
        assert_eq!(company.crushes, 0);
    }
}

#[test]
fn a_push_is_passed_on_until_there_is_no_room() {
    let mut row = Company::new(60.0, &[Vec3::X * 2.0, Vec3::ZERO, Vec3::X]);
    row.add_platform(Vec3::new(-2.0, 1.5, 0.0), Vec3::new(1.0, 1.5, 3.0), Vec3::X * 3.0);
    row.add_platform(Vec3::new(6.0, 1.5, 0.0), Vec3::new(1.0, 1.5, 3.0), Vec3::ZERO);
    let feet = (0..100).map(|_| row.tick(|_, _| Command::default())).collect::<Vec<_>>().remove(99);
    for (feet, x) in feet.into_iter().zip([4.7, 3.5, 4.1]) {
        assert_near!(feet.x, x, 0.002, "in the row");
    }
    assert_eq!(row.crushes, 3);
}
