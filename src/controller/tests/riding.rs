use parry3d::math::Vec3;
use rapier3d::prelude::*;

use super::rig::*;
use crate::controller::sweep::World;
use crate::controller::{Command, Settings};

const DECK: [f32; 3] = [6.0, 0.2, 6.0];

fn rates() -> impl Iterator<Item = Variant> {
    [(10.0, false), (60.0, false), (60.0, true), (500.0, false)]
        .map(|(hz, hollow)| Variant { hz, hollow, ..PLAIN })
        .into_iter()
}

impl Rig {
    /// Adds a kinematic box, and spawns the character again where it is.
    fn with_platform(mut self, size: [f32; 3], centre: [f32; 3], velocity: Vec3) -> (Self, RigidBodyHandle) {
        let cuboid = Cuboid::new(Vec3::from(size) / 2.0);
        let (corners, triangles) = cuboid.to_trimesh();
        let shape = if self.variant.hollow {
            SharedShape::trimesh(corners, triangles).unwrap()
        } else {
            SharedShape::new(cuboid)
        };
        let body = RigidBodyBuilder::kinematic_velocity_based().translation(centre.into());
        let (handle, _) = self.physics.insert(body, ColliderBuilder::new(shape));
        self.place(self.feet().into());
        self.physics.bodies[handle].set_linvel(velocity, true);
        (self, handle)
    }

    fn offset_from(&self, body: RigidBodyHandle) -> Vec3 {
        self.feet() - self.physics.bodies[body].translation()
    }
}

fn on_deck(v: Variant, velocity: Vec3, parts: &[Part]) -> (Rig, RigidBodyHandle) {
    v.rig([2.0, 0.0, 0.0], parts).with_platform(DECK, [0.0, -0.1, 0.0], velocity)
}

#[test]
fn rides_through_every_reversal_without_lag() {
    for v in rates() {
        for velocity in [Vec3::Y * 3.0, Vec3::NEG_Y * 12.0, Vec3::new(30.0, 5.0, -10.0)] {
            let (mut rig, deck) = on_deck(v, velocity, &[]);
            for sign in [1.0, -1.0, 0.0, 1.0] {
                rig.physics.bodies[deck].set_linvel(velocity * sign, true);
                assert!(rig.wait(0.3).stayed_grounded(), "{v:?} {velocity}");
                assert_near!(rig.offset_from(deck).distance(Vec3::new(2.0, 0.1, 0.0)), 0.0, 0.0003, (v, velocity));
            }
        }
    }
}

#[test]
fn turns_with_a_turntable_and_keeps_its_place_on_it() {
    for v in rates() {
        let (mut rig, deck) = on_deck(v, Vec3::ZERO, &[]);
        rig.physics.bodies[deck].set_angvel(Vec3::Y * 90_f32.to_radians(), true);
        let turned: f32 = rig.wait(9.0).0.iter().map(|sample| sample.outcome.turned).sum();
        let on_the_deck = rig.physics.bodies[deck].position().inverse_transform_point(rig.feet());
        assert_near!(on_the_deck.distance(Vec3::new(2.0, 0.1, 0.0)), 0.0, 0.002, v);
        assert_near!(turned, 810.0, 1.0, v);
    }
}

#[test]
fn keeps_the_decks_velocity_on_jumping_or_walking_off() {
    for v in rates() {
        let (mut rig, deck) = on_deck(v, Vec3::new(0.0, 2.0, 7.0), &[]);
        assert_eq!(rig.jump(1.5, Vec3::ZERO).count(|outcome| outcome.landed), 1, "{v:?}");
        assert_near!(rig.offset_from(deck).z, 0.0, 0.003, v);
        assert!(!rig.walk(1.0, Vec3::X * 4.0).stayed_grounded());
        assert_near!(rig.offset_from(deck).z, 0.0, 0.01, v);
    }
}

#[test]
fn is_carried_only_if_both_sides_agree() {
    for (offers, accepts) in [(true, true), (false, true), (true, false)] {
        let rig = PLAIN.rig_with(Settings { accepts_reference: accepts, ..Settings::default() }, [0.0; 3], &[]);
        let (mut rig, _) = rig.with_platform(DECK, [0.0, -0.1, 0.0], Vec3::new(1.0, 2.0, 0.0));
        let say = |_: ColliderHandle, _: &Collider| offers;
        for _ in 0..60 {
            rig.physics.step();
            let world = World::new(rig.physics.query_pipeline()).carrying_only(&say);
            rig.controller.tick(&world, &mut rig.cache, &mut rig.state, &Command::default(), 1.0 / 60.0).unwrap();
        }
        let wanted = Vec3::new(f32::from(offers && accepts), 2.0, 0.0);
        assert_near!(rig.feet().distance(wanted), 0.0, 0.001, (offers, accepts));
    }
}

#[test]
fn changes_ground_once_at_each_side_of_a_flush_deck() {
    for parts in [vec![floor()], vec![block([-9.0, -3.0], [-1.0, 0.0]), block([3.0, 9.0], [-1.0, 0.0])]] {
        let (mut rig, _) = PLAIN.rig([-5.0, 0.0, 0.0], &parts).with_platform(DECK, [0.0, -0.1, 0.0], Vec3::Z * 0.5);
        let mut grounds = Vec::new();
        for _ in 0..150 {
            rig.tick(Command::walking(Vec3::X * 4.0));
            grounds.push(rig.state.ground().unwrap().collider);
        }
        grounds.dedup();
        assert_eq!(grounds.len(), 3);
        assert_near!(rig.feet().z, 0.5 * 6.0 / 4.0, 0.02, "carried");
    }
}

#[test]
fn is_pushed_by_a_moving_wall_however_thin_fast_or_low() {
    for v in rates() {
        for (size, speed) in
            [([0.4, 3.0, 6.0], 2.0), ([0.01, 3.0, 6.0], 20.0), ([0.4, 3.0, 6.0], 0.05), ([0.4, 0.34, 6.0], 2.0)]
        {
            let centre = [-0.32 - size[0] / 2.0, size[1] / 2.0, 0.0];
            let (mut rig, wall) = v.rig([0.0; 3], &[floor()]).with_platform(size, centre, Vec3::X * speed);
            assert!(rig.wait(1.0).stayed_grounded(), "{v:?} {size:?}");
            assert_near!(rig.offset_from(wall).x, 0.3 + size[0] / 2.0, 0.001, (v, size, speed));
            assert_near!(rig.feet().y, 0.0, 0.001, (v, size, speed));
        }
    }
}

#[test]
fn is_pushed_up_a_kerb_and_a_ramp() {
    for v in rates() {
        for ground in [block([1.0, 9.0], [0.0, 0.3]), profile(&[[1.0, 0.0], [1.5, 0.3], [9.0, 0.3]])] {
            let rig = v.rig([0.0; 3], &[floor(), ground]);
            let trace = rig.with_platform([0.4, 3.0, 6.0], [-1.0, 2.0, 0.0], Vec3::X * 2.0).0.wait(2.0);
            assert_near!(trace.end().distance(Vec3::new(3.5, 0.3, 0.0)), 0.0, 0.002, v);
            assert_eq!(trace.count(|outcome| outcome.crushed), 0, "{v:?}");
        }
    }
}

#[test]
fn is_crushed_once_stays_put_and_is_freed_when_there_is_room() {
    for v in rates() {
        let from_above = (DECK, [0.0, 3.0, 0.0], Vec3::NEG_Y);
        let from_the_side = ([0.2, 3.0, 6.0], [-1.5, 1.5, 0.0], Vec3::X);
        for (size, centre, velocity) in [from_above, from_the_side] {
            let rig = v.rig([0.0; 3], &[floor(), profile(&[[0.3, 0.0], [0.3, 3.0]])]);
            let (mut rig, crusher) = rig.with_platform(size, centre, velocity);
            assert_eq!(rig.wait(1.0).count(|outcome| outcome.crushed), 0, "{v:?}");
            let closing = rig.wait(0.6);
            rig.physics.bodies[crusher].set_linvel(-velocity, true);
            let opening = rig.wait(1.0);
            assert_eq!([&closing, &opening].map(|trace| trace.count(|outcome| outcome.crushed)), [1, 0], "{v:?}");
            assert_near!(closing.travel() + opening.travel(), 0.0, 0.002, (v, velocity));
            assert_near!(rig.walk(0.2, Vec3::Z).end().z, 0.2, 0.005, (v, velocity));
        }
    }
}

#[test]
fn a_lift_does_not_carry_it_through_a_ceiling_nor_a_deck_through_a_wall() {
    for v in rates() {
        let lifted = on_deck(v, Vec3::Y * 2.0, &[profile(&[[-9.0, 2.5], [9.0, 2.5]])]).0.wait(1.0);
        assert!(lifted.count(|outcome| outcome.crushed) == 1 && lifted.most().y < 0.701, "{v:?}");
        let scraped = on_deck(v, Vec3::X * 2.0, &[profile(&[[3.0, 0.1], [3.0, 3.0]])]).0.wait(1.0);
        assert_near!(scraped.end().x, 2.7, 0.001, v);
        assert!(scraped.stayed_grounded(), "{v:?}");
    }
}

#[test]
fn is_left_on_the_floor_by_a_lift_that_sinks_through_it_and_taken_up_again() {
    for v in rates() {
        let (mut rig, lift) =
            v.rig([0.0, 1.1, 0.0], &[floor()]).with_platform(DECK, [0.0, 1.0, 0.0], Vec3::NEG_Y * 3.0);
        assert_near!(rig.wait(1.0).least().y, 0.0, 0.001, v);
        rig.physics.bodies[lift].set_linvel(Vec3::Y * 3.0, true);
        assert!(rig.wait(1.0).stayed_grounded(), "{v:?}");
        assert_near!(rig.feet().y, 1.1, 0.001, v);
    }
}

#[test]
fn steps_onto_a_moving_platform_with_a_leaning_riser() {
    let (mut rig, platform) = PLAIN.rig([-2.0, 0.0, 0.0], &[floor()]).with_platform(DECK, [0.0, -9.0, 0.0], Vec3::Z);
    let frustum =
        [(0.0, 0.0), (0.15, 0.3), (6.0, 0.3), (6.0, 0.0)].map(|(x, y)| [-9.0, 9.0].map(|z| Vec3::new(x, y + 9.0, z)));
    rig.physics.insert_collider(ColliderBuilder::convex_hull(frustum.as_flattened()).unwrap(), Some(platform));
    let trace = rig.walk(1.0, Vec3::X * 4.0);
    assert_near!(trace.end().with_z(0.0).distance(Vec3::new(2.0, 0.3, 0.0)), 0.0, 0.001, "on top");
    assert!(trace.end().z > 0.4 && trace.stayed_grounded());
}
