use parry3d::math::Vec3;
use rapier3d::prelude::*;

use super::rig::*;
use crate::controller::mover::Mover;
use crate::controller::sweep::World;
use crate::controller::{Command, InputError, Mode, Outcome};

impl Rig {
    fn tick_with(&mut self, mode: impl FnOnce(&mut Mover) -> Result<(), InputError>) -> Result<Outcome, InputError> {
        self.physics.step();
        let world = World::new(self.physics.query_pipeline());
        self.controller.tick_with(&world, &mut self.cache, &mut self.state, 1.0 / self.variant.hz, mode)
    }
}

#[test]
fn a_move_in_any_direction_slides_and_never_passes_through() {
    let sheet = profile(&[[2.0, -50.0], [2.0, 50.0]]);
    for offset in [Vec3::new(3.0, 1.0, 2.0), Vec3::new(30.0, -20.0, 0.0), Vec3::X * 90.0] {
        let mut rig = PLAIN.rig([0.0; 3], std::slice::from_ref(&sheet));
        assert!(rig.tick_with(|mover| mover.move_and_slide(offset)).unwrap().hit_wall);
        assert!(rig.feet().abs_diff_eq(offset.with_x(1.7), 0.001), "{offset}: {}", rig.feet());
        assert!(rig.state.velocity().abs_diff_eq(offset.with_x(0.0) * 60.0, 0.1), "{}", rig.state.velocity());
        assert_eq!(rig.state.mode(), Mode::Custom);
    }
}

#[test]
fn sliding_along_the_floor_keeps_the_speed_and_is_no_landing() {
    let mut rig = PLAIN.rig([0.0; 3], &[floor()]);
    for _ in 0..10 {
        assert!(!rig.tick_with(|mover| mover.move_and_slide([0.1, -0.01, 0.0])).unwrap().landed);
        assert!(rig.state.is_grounded() && rig.state.velocity().abs_diff_eq(Vec3::X * 6.0, 0.001));
    }
}

#[test]
fn the_ordinary_tick_goes_on_with_the_velocity_of_the_last_move() {
    let mut rig = PLAIN.rig([0.0; 3], &[floor()]);
    rig.tick_with(|mover| mover.move_and_slide(Vec3::new(3.0, 5.0, 0.0) / 60.0)).unwrap();
    let start = rig.feet();
    let trace = rig.jump(0.5, Vec3::ZERO);
    assert!((trace.end() - start).abs_diff_eq(Vec3::new(1.5, 2.5 - 9.81 / 8.0, 0.0), 0.001));
    assert_eq!((rig.state.mode(), trace.count(|outcome| outcome.jumped)), (Mode::Air, 0));
}

#[test]
fn a_game_can_walk_exactly_as_the_built_in_mode_does() {
    let parts = [floor(), block([1.0, 9.0], [0.0, 0.3]), block([3.0, 9.0], [0.0, 3.0])];
    let [mut own, mut built_in] = [(); 2].map(|()| PLAIN.rig([0.0; 3], &parts));
    for _ in 0..90 {
        let outcome = own.tick_with(|mover| mover.walk([3.0, 0.0, 1.0])).unwrap();
        assert_eq!(outcome, built_in.tick(Command::walking([3.0, 0.0, 1.0])).outcome);
        assert_eq!(own.state.body, built_in.state.body);
    }
}

#[test]
fn a_platform_carries_once_however_many_moves_a_tick_has() {
    let mut rig = PLAIN.rig([0.0; 3], &[]);
    let deck =
        RigidBodyBuilder::kinematic_velocity_based().translation(Vec3::NEG_Y * 0.5).linvel(Vec3::new(5.0, 3.0, 0.0));
    rig.physics.insert(deck, ColliderBuilder::cuboid(9.0, 0.5, 9.0));
    rig.place([0.0, 0.05, 0.0]);
    for _ in 0..60 {
        rig.tick_with(|mover| (0..3).try_for_each(|_| mover.walk(Vec3::Z))).unwrap();
    }
    assert!(rig.feet().abs_diff_eq(Vec3::new(5.0, 3.05, 3.0), 0.001), "{}", rig.feet());
}

#[test]
fn a_mode_can_ask_where_there_is_room_without_moving() {
    let mut rig = PLAIN.rig([0.0; 3], &[floor(), block([1.0, 20.0], [0.0, 1.5])]);
    let asked = rig.tick_with(|mover| {
        for (offset, fits) in [([0.5, 0.0], true), ([1.5, 1.0], false), ([1.5, 1.5], true), ([15.0, 0.0], false)] {
            assert_eq!(mover.fits([offset[0], offset[1], 0.0])?, fits, "{offset:?}");
        }
        mover.walk(Vec3::ZERO)
    });
    assert!(asked.is_ok() && rig.feet() == Vec3::ZERO && rig.state.is_grounded());
}

#[test]
fn a_mode_that_fails_changes_nothing() {
    let mut rig = PLAIN.rig([0.0; 3], &[floor()]);
    let before = rig.state;
    let failed = rig.tick_with(|mover| mover.walk(Vec3::X).and_then(|()| mover.move_and_slide(Vec3::NAN)));
    assert_eq!((failed.unwrap_err().name, rig.state), ("offset", before));
}
