//! Models that are made from shapes. Those for bodies that have none are white, and reach 1 m from their centres.

use std::f32::consts::{FRAC_PI_2, PI};

use parry3d::math::{Pose, Rot3, Vec3};
use parry3d::shape::{Ball, Cuboid, Cylinder, SharedShape};

use crate::level::{Material, Mesh, Part};

/// The linear colour of what is collided with.
const SOLID: [f32; 3] = [0.4, 0.55, 0.75];

/// Triangle meshes and boxes, as they are collided with.
pub fn of_solids<'a>(solids: impl Iterator<Item = (Pose, &'a SharedShape)>) -> Mesh {
    let parts = solids.filter_map(|(pose, shape)| {
        let of_mesh = shape.as_trimesh().map(|mesh| (mesh.vertices().to_vec(), mesh.indices().to_vec()));
        let (points, triangles) = of_mesh.or_else(|| Some(shape.as_cuboid()?.to_trimesh()))?;
        let mut solid = part((points.into_iter().map(|point| pose * point).collect(), triangles), Rot3::IDENTITY);
        solid.material.colour = Some(SOLID);
        Some(solid)
    });
    Mesh { parts: parts.collect() }
}

pub fn ball(sides: u32) -> Mesh {
    Mesh { parts: vec![part(Ball::new(1.0).to_trimesh(sides, sides / 2), Rot3::IDENTITY)] }
}

/// Unlike the others, it is 1 m across.
pub fn unit_cube() -> Mesh {
    Mesh { parts: vec![part(Cuboid::new(Vec3::splat(0.5)).to_trimesh(), Rot3::IDENTITY)] }
}

/// A wheel whose axle is the X axis.
pub fn wheel() -> Mesh {
    Mesh { parts: vec![part(Cylinder::new(0.35, 1.0).to_trimesh(12), Rot3::from_rotation_z(FRAC_PI_2))] }
}

/// A ball that one can see into: hoops, with nothing between them.
pub fn cage() -> Mesh {
    const SIDES: u32 = 20;
    let hoop = || {
        let (positions, mut triangles) = Cylinder::new(0.035, 1.0).to_trimesh(SIDES);
        triangles.retain(|triangle| {
            triangle.iter().any(|&corner| positions[corner as usize].y != positions[triangle[0] as usize].y)
        });
        (positions, triangles)
    };
    let upright = (0..4).map(|index| Rot3::from_rotation_y(index as f32 * PI / 4.0) * Rot3::from_rotation_x(FRAC_PI_2));
    Mesh { parts: upright.chain([Rot3::IDENTITY]).map(|turn| part(hoop(), turn)).collect() }
}

/// A walker in the distance: four triangles.
pub fn placeholder() -> Mesh {
    let positions = vec![Vec3::NEG_Y, Vec3::new(0.0, 0.8, -1.0), Vec3::new(0.87, 1.0, 0.5), Vec3::new(-0.87, 1.0, 0.5)];
    Mesh { parts: vec![part((positions, vec![[0, 1, 2], [0, 2, 3], [0, 3, 1], [1, 3, 2]]), Rot3::IDENTITY)] }
}

fn part((positions, triangles): (Vec<Vec3>, Vec<[u32; 3]>), turn: Rot3) -> Part {
    let positions = positions.into_iter().map(|position| turn * position).collect();
    Part {
        positions,
        triangles,
        material: Material { colour: Some([1.0; 3]), ..Material::default() },
        ..Part::default()
    }
}
