use parry3d::math::{IVector, Pose, Vec3};
use parry3d::utils::Array2;
use rapier3d::prelude::*;

use super::rig::*;

impl Rig {
    pub fn with(mut self, collider: ColliderBuilder, spawn: [f32; 3]) -> Self {
        self.physics.insert_collider(collider, None);
        self.place(spawn);
        self
    }
}

/// One of each solid shape, each filling the width 2 and the height `height` from y = 0 up, about x = 0.
fn solids(height: f32) -> Vec<(&'static str, ColliderBuilder)> {
    let (half, round) = (height / 2.0, 0.1);
    let corners = |less: f32| Cuboid::new(Vec3::new(1.0, half, 1.0) - less).local_aabb().vertices();
    let (vertices, triangles) = Cuboid::new(Vec3::new(1.0, half, 1.0)).to_trimesh();
    let cells: Vec<_> = (0..64).map(|i| IVector::new(i % 4 - 2, i / 4 % 4 - 2, i / 16 - 2)).collect();
    let part = |x: f32| (Pose::from_translation(Vec3::X * x), SharedShape::cuboid(0.5, half, 1.0));
    [
        ("cuboid", ColliderBuilder::cuboid(1.0, half, 1.0)),
        ("round cuboid", ColliderBuilder::round_cuboid(1.0 - round, half - round, 1.0 - round, round)),
        ("cylinder", ColliderBuilder::cylinder(half, 1.0)),
        ("round cylinder", ColliderBuilder::round_cylinder(half - round, 1.0 - round, round)),
        ("hull", ColliderBuilder::convex_hull(&corners(0.0)).unwrap()),
        ("round hull", ColliderBuilder::round_convex_hull(&corners(round), round).unwrap()),
        ("mesh", ColliderBuilder::trimesh(vertices, triangles).unwrap()),
        ("voxels", ColliderBuilder::voxels(Vec3::new(0.5, height / 4.0, 0.5), &cells)),
        ("compound", ColliderBuilder::compound(vec![part(-0.5), part(0.5)])),
    ]
    .map(|(name, collider)| (name, collider.translation(Vec3::Y * half)))
    .to_vec()
}

#[test]
fn every_solid_is_a_wall_when_tall_and_ground_from_above() {
    for (name, solid) in solids(3.0) {
        let mut rig = PLAIN.rig([0.0; 3], &[floor()]).with(solid, [-3.0, 0.0, 0.0]);
        rig.walk(0.5, Vec3::X * 4.0);
        let pressing = rig.walk(0.2, Vec3::X * 4.0);
        assert_near!(pressing.end().distance(Vec3::NEG_X * 1.3) + pressing.travel(), 0.0, 0.002, name);
        rig.place([0.2, 5.0, 0.1]);
        assert_near!(rig.wait(1.0).end().distance(Vec3::new(0.2, 3.0, 0.1)), 0.0, 0.001, name);
    }
}

#[test]
fn every_solid_is_a_step_up_to_the_limit() {
    for (height, ends) in [(0.34, 3.0), (0.4, -1.3)] {
        for (name, solid) in solids(height) {
            let trace = PLAIN.rig([0.0; 3], &[floor()]).with(solid, [-3.0, 0.0, 0.0]).walk(1.5, Vec3::X * 4.0);
            assert_near!(trace.end().x, ends, 0.002, (name, height));
            assert!(trace.stayed_grounded(), "{name}");
        }
    }
}

#[test]
fn every_solid_pushes_out_a_character_that_starts_inside() {
    for (name, solid) in solids(3.0).into_iter().filter(|(name, _)| *name != "mesh") {
        let feet = PLAIN.rig([0.0; 3], &[floor()]).with(solid, [-0.8, 0.0, 0.1]).wait(1.0).end();
        assert!((-1.6..-1.28).contains(&feet.x) && feet.y.abs() < 0.001, "{name} left it at {feet}");
    }
}

#[test]
fn thin_and_round_shapes_stop_it_where_they_are() {
    let at = |x: f32, y: f32, z: f32| Vec3::new(x, y, z);
    let corners = [at(0.0, -1.0, -9.0), at(0.0, -1.0, 9.0), at(0.0, 9.0, 0.0)];
    let rail = [at(0.0, 1.0, -9.0), at(0.0, 1.0, 9.0)];
    for (name, collider, thickness) in [
        ("ball", ColliderBuilder::ball(1.0).translation(Vec3::Y), 1.0),
        ("capsule", ColliderBuilder::capsule_y(0.6, 0.3).translation(Vec3::Y * 0.9), 0.3),
        ("triangle", ColliderBuilder::triangle(corners[0], corners[1], corners[2]), 0.0),
        ("round triangle", ColliderBuilder::round_triangle(corners[0], corners[1], corners[2], 0.2), 0.2),
        ("segment", ColliderBuilder::segment(rail[0], rail[1]), 0.0),
        ("polyline", ColliderBuilder::polyline(rail.to_vec(), None), 0.0),
        ("half-space", ColliderBuilder::new(SharedShape::halfspace(Vec3::NEG_X)), 0.0),
    ] {
        let end = PLAIN.rig([0.0; 3], &[floor()]).with(collider, [-3.0, 0.0, 0.0]).walk(1.0, Vec3::X * 4.0).end();
        assert_near!(end.distance(Vec3::NEG_X * (0.3 + thickness)), 0.0, 0.002, name);
    }
}

#[test]
fn walks_up_a_gentle_cone_but_not_a_steep_one() {
    for (height, highest) in [(1.5, 1.5), (2.5, 0.0)] {
        let cone = ColliderBuilder::cone(height / 2.0, 2.0).translation(Vec3::Y * height / 2.0);
        let trace = PLAIN.rig([0.0; 3], &[floor()]).with(cone, [-3.0, 0.0, 0.0]).walk(1.5, Vec3::X * 4.0);
        assert_near!(trace.most().y, highest, 0.005, height);
        assert!(trace.stayed_grounded(), "{height}");
    }
}

#[test]
fn walks_on_a_half_space_and_a_height_field() {
    let normal = Vec3::new(-0.5, 1.0, 0.0).normalize();
    let heights = Array2::from_fn(9, 9, |_, column| (column as f32 - 4.0) * 1.25);
    let field = ColliderBuilder::heightfield(heights, Vec3::new(20.0, 1.0, 20.0));
    for (name, ground) in [("half-space", ColliderBuilder::new(SharedShape::halfspace(normal))), ("field", field)] {
        let trace = PLAIN.rig([0.0; 3], &[]).with(ground, [0.0; 3]).walk(2.0, Vec3::new(4.0, 0.0, 1.0));
        assert_near!(trace.end().distance(Vec3::new(8.0, 4.0 + 0.3 / normal.y - 0.3, 2.0)), 0.0, 0.001, name);
        assert!(trace.stayed_grounded(), "{name}");
    }
}

#[test]
fn slides_round_another_walker_and_parts_from_one_in_the_same_place() {
    let walker = || ColliderBuilder::capsule_y(0.6, 0.3).translation(Vec3::Y * 0.9);
    let trace = PLAIN.rig([0.0; 3], &[floor()]).with(walker(), [-2.0, 0.0, 0.2]).walk(1.5, Vec3::X * 4.0);
    assert!(trace.0.iter().all(|sample| sample.feet.length() > 0.599 && sample.feet.y.abs() < 0.001));
    assert!(trace.end().x > 3.0);
    assert_near!(PLAIN.rig([0.0; 3], &[floor()]).with(walker(), [0.0; 3]).feet().length(), 0.6, 0.001, "parted");
}
