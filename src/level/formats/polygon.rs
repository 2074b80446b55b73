//! Splits a face into triangles without filling in its notches.

use earcut::Earcut;
use parry3d::glamx::DVec3;
use parry3d::math::Vec3;

use crate::level::error::ReadError;

/// The corners of one concave face. Splitting a tangled one takes at least the square of this in time.
const MOST_CONCAVE_CORNERS: usize = 10_000;

/// Keeps its buffers from one face to the next.
#[derive(Default)]
pub struct Triangulator {
    earcut: Earcut<f64>,
    indices: Vec<u32>,
}

impl Triangulator {
    /// Triangles that cover the face and are wound as it is, as indices into `corners`, of which there are 3 or more.
    pub fn split(&mut self, corners: &[Vec3]) -> Result<&[[u32; 3]], ReadError> {
        if corners.len() == 3 {
            return Ok(&[[0, 1, 2]]);
        }
        let corner = |index: u32| corners[index as usize].as_dvec3() - corners[0].as_dvec3();
        let normal_of = |[a, b, c]: [u32; 3]| (corner(b) - corner(a)).cross(corner(c) - corner(a));
        let fan = (2..corners.len() as u32).map(|last| [0, last - 1, last]);
        let normal: DVec3 = fan.clone().map(normal_of).sum();

        self.indices.clear();
        // A fan covers the face exactly unless one of its triangles is turned over.
        if fan.clone().all(|triangle| normal_of(triangle).dot(normal) >= 0.0) {
            self.indices.extend(fan.flatten());
            return Ok(self.indices.as_chunks().0);
        }
        if corners.len() > MOST_CONCAVE_CORNERS {
            let cause =
                format!("a concave face has {} corners, and the limit is {MOST_CONCAVE_CORNERS}", corners.len());
            return Err(ReadError::new(cause, "Triangulate the faces when exporting."));
        }
        // Seen along the nearest axis, corners that are in line stay exactly in line.
        let along = normal.abs().max_position();
        let flat = (0..corners.len() as u32).map(corner).map(|point| [point[(along + 1) % 3], point[(along + 2) % 3]]);
        self.earcut.earcut(flat, &[], &mut self.indices);
        let (triangles, _) = self.indices.as_chunks_mut();
        for triangle in triangles.iter_mut().filter(|triangle| normal_of(**triangle)[along] * normal[along] < 0.0) {
            triangle.swap(1, 2);
        }
        Ok(triangles)
    }
}
