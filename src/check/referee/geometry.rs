//! Points, segments and triangles in `f64`. Nothing here is shared with a controller.

use nalgebra::{Quaternion, Rotation3, UnitQuaternion};
use parry3d::math::{Rotation, Vec3};

use crate::level::Surface;

pub type Vector = nalgebra::Vector3<f64>;

pub type Turn = Rotation3<f64>;

pub const UP: Vector = Vector::new(0.0, 1.0, 0.0);

/// A surface whose normal has less Y than this is vertical: it holds nothing up, and turns no fall into a slide.
pub const UPRIGHT: f64 = 0.000_1;

pub fn to_f64(vector: Vec3) -> Vector {
    Vector::new(vector.x.into(), vector.y.into(), vector.z.into())
}

pub fn to_turn(rotation: Rotation) -> Turn {
    let [x, y, z, w] = rotation.to_array().map(f64::from);
    UnitQuaternion::from_quaternion(Quaternion::new(w, x, y, z)).to_rotation_matrix()
}

pub fn to_f32(vector: Vector) -> Vec3 {
    Vec3::new(vector.x as f32, vector.y as f32, vector.z as f32)
}

/// `vector` with its Y set to zero.
pub fn horizontal(vector: Vector) -> Vector {
    Vector::new(vector.x, 0.0, vector.z)
}

/// The point of the segment from `start` to `end` that is nearest to `point`.
pub fn nearest_on_segment(start: Vector, end: Vector, point: Vector) -> Vector {
    let direction = end - start;
    let fraction = (point - start).dot(&direction) / direction.dot(&direction).max(f64::MIN_POSITIVE);
    start + direction * fraction.clamp(0.0, 1.0)
}

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

impl Bounds {
    pub fn around(a: Vector, b: Vector, margin: f64) -> Self {
        Self {
            min: [a.x.min(b.x) - margin, a.y.min(b.y) - margin, a.z.min(b.z) - margin],
            max: [a.x.max(b.x) + margin, a.y.max(b.y) + margin, a.z.max(b.z) + margin],
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        for axis in 0..3 {
            self.min[axis] = self.min[axis].min(other.min[axis]);
            self.max[axis] = self.max[axis].max(other.max[axis]);
        }
        self
    }

    pub fn loosened(self, margin: f64) -> Self {
        Self { min: self.min.map(|low| low - margin), max: self.max.map(|high| high + margin) }
    }

    /// The box around this one after a `turn` about the origin.
    pub fn turned(&self, turn: &Turn) -> Self {
        let (min, max) = (Vector::from(self.min), Vector::from(self.max));
        let (middle, half) = (turn * (min + max) / 2.0, turn.matrix().abs() * (max - min) / 2.0);
        Self::around(middle - half, middle + half, 0.0)
    }

    pub fn intersects(&self, other: &Self) -> bool {
        let overlaps = |axis: usize| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis];
        overlaps(0) && overlaps(1) && overlaps(2)
    }
}

/// A triangle with two sides.
#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    corners: [Vector; 3],
    /// The unit normal of the side that faces upward.
    pub normal: Vector,
    pub bounds: Bounds,
    pub surface: Surface,
}

impl Triangle {
    /// `None` if it has no area.
    pub fn new([a, b, c]: [Vector; 3], surface: Surface) -> Option<Self> {
        let normal = (b - a).cross(&(c - a)).try_normalize(0.0)?;
        let (corners, normal) = if normal.y < 0.0 { ([a, c, b], -normal) } else { ([a, b, c], normal) };
        Some(Self { corners, normal, bounds: Bounds::around(a, b, 0.0).merged(Bounds::around(c, c, 0.0)), surface })
    }

    pub fn turned(&self, turn: &Turn) -> Option<Self> {
        Self::new(self.corners.map(|corner| turn * corner), self.surface)
    }

    /// How far `point` is from the triangle's plane, on the side of the normal.
    pub fn height_of(&self, point: Vector) -> f64 {
        (point - self.corners[0]).dot(&self.normal)
    }

    /// Where the segment from `start` to `end` goes through the triangle.
    pub fn crossing(&self, start: Vector, end: Vector) -> Option<Vector> {
        let (before, after) = (self.height_of(start), self.height_of(end));
        let changes_side = (before < 0.0) != (after < 0.0);
        changes_side.then(|| start + (end - start) * (before / (before - after))).filter(|&point| self.covers(point))
    }

    /// Whether `point` is more than `distance` outside one of the edges, as seen from above.
    pub fn is_beside(&self, point: Vector, distance: f64) -> bool {
        let ([a, b, c], [x, _, z]) = (self.corners.map(|corner| corner.data.0[0]), point.data.0[0]);
        let is_outside = |start: [f64; 3], end: [f64; 3]| {
            let (along_x, along_z) = (end[0] - start[0], end[2] - start[2]);
            let outside = along_x * (z - start[2]) - along_z * (x - start[0]);
            outside > 0.0 && outside * outside > distance * distance * (along_x * along_x + along_z * along_z)
        };
        is_outside(a, b) || is_outside(b, c) || is_outside(c, a)
    }

    pub fn nearest_to_point(&self, point: Vector) -> Vector {
        self.nearest_to_vertical_segment(point, 0.0).1
    }

    /// The nearest pair of points: one on the segment that rises by `length` from `bottom`, and one on the triangle.
    pub fn nearest_to_vertical_segment(&self, bottom: Vector, length: f64) -> (Vector, Vector) {
        let on_axis = |y: f64| Vector::new(bottom.x, y.clamp(bottom.y, bottom.y + length), bottom.z);
        // If the point of the segment that is nearest to the plane projects into the triangle, it is the answer.
        let to_plane = -self.height_of(bottom) / self.normal.y.max(f64::MIN_POSITIVE);
        let closest = on_axis(bottom.y + to_plane);
        if self.covers(closest) {
            return (closest, closest - self.normal * self.height_of(closest));
        }

        let mut best = (f64::INFINITY, bottom, bottom);
        for (start, end) in self.edges() {
            // Find the edge's nearest point as seen from above, project it onto the segment, and project that back onto
            // the edge.
            let (direction, flat) = (end - start, horizontal(end - start));
            let fraction = (bottom - start).dot(&flat) / flat.dot(&flat).max(f64::MIN_POSITIVE);
            let on_edge = nearest_on_segment(start, end, on_axis(start.y + direction.y * fraction.clamp(0.0, 1.0)));
            let apart = on_axis(on_edge.y) - on_edge;
            if apart.dot(&apart) < best.0 {
                best = (apart.dot(&apart), on_axis(on_edge.y), on_edge);
            }
        }
        (best.1, best.2)
    }

    /// Whether `point` is over the triangle, as seen along its normal. Edges count, so nothing slips through a seam.
    pub fn covers(&self, point: Vector) -> bool {
        /// A point this far outside an edge is on it, in metres: `f64` rounding at 100 km, many times over.
        const ON_EDGE: f64 = 1e-9;
        self.edges().into_iter().all(|(start, end)| {
            let inside = (end - start).cross(&(point - start)).dot(&self.normal);
            inside >= 0.0 || -inside <= ON_EDGE * (end - start).norm()
        })
    }

    pub fn edges(&self) -> [(Vector, Vector); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_triangle_is_beside_only_a_segment_that_is_out_of_reach() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut rejected = 0;
        for trial in 0..4000 {
            let [a, b, mut c, bottom] = [(); 4].map(|()| Vector::from([(); 3].map(|()| 4.0 * rng.f64())));
            if trial % 2 == 0 {
                c = a + UP;
            }
            let triangle = Triangle::new([a, b, c], Surface::default()).unwrap();
            if triangle.is_beside(bottom, 0.5) {
                let (on_axis, point) = triangle.nearest_to_vertical_segment(bottom, 1.0);
                assert!((on_axis - point).norm() > 0.5, "{triangle:?} {bottom}");
                rejected += 1;
            }
        }
        assert!(rejected > 1000, "{rejected}");
    }
}
