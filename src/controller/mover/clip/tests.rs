use parry3d::math::Vec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

#[test]
fn clip_stops_in_a_corner_follows_a_crease_and_knows_a_crush() {
    let [wall, other_wall, floor] = [Vec3::NEG_X, Vec3::NEG_Z, Vec3::Y].map(|normal| Plane { normal, offset: -1.0 });
    let wish = Vec3::new(3.0, -4.0, 5.0);
    assert_eq!(clip(wish, &[]), Some(wish));
    assert_eq!(clip(wish, &[wall, wall, floor]), Some(Vec3::new(1.0, -1.0, 5.0)));
    assert_eq!(clip(wish, &[wall, other_wall, floor]), Some(Vec3::new(1.0, -1.0, 1.0)));
    assert_eq!(clip(wish, &[floor, Plane::through(Vec3::Y * -2.0, Vec3::NEG_Y)]), None);
}

#[test]
fn the_wall_along_a_crease_holds_the_crease() {
    let (crease, ramp) = (Vec3::new(2.0, 1.0, 0.0), Vec3::new(-1.0, 2.0, 0.0).normalize());
    let wall = wall_along(Plane::through(crease, Vec3::NEG_Y), Plane::through(crease, ramp)).unwrap();
    assert!(wall.normal.abs_diff_eq(Vec3::NEG_X, 1e-6) && wall.depth(crease).abs() < 1e-6);
    assert_eq!(wall_along(Plane::through(crease, ramp), Plane::through(Vec3::ZERO, ramp)), None);
}

fn point() -> impl Strategy<Value = Vec3> {
    [-1.0_f32..1.0, -1.0_f32..1.0, -1.0_f32..1.0].prop_map(Vec3::from)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_allowed_point_is_nearer_than_the_clipped_one(
        wish in point(),
        faces in prop::collection::vec((point(), -0.5_f32..0.0), 0..16),
        others in prop::collection::vec(point(), 32),
    ) {
        let planes: Vec<_> = faces.iter().map(|&(way, offset)| Plane { normal: way.normalize(), offset }).collect();
        let clipped = clip(wish, &planes).unwrap();
        prop_assert!(planes.iter().all(|plane| plane.depth(clipped) < 1e-5));
        for other in others.into_iter().map(|way| clipped + way * 0.05) {
            let is_allowed = planes.iter().all(|plane| plane.depth(other) <= 0.0);
            prop_assert!(!is_allowed || other.distance(wish) > clipped.distance(wish) - 1e-5);
        }
    }
}
