//! The shapes of bodies, and the gap between any two of them.

use nalgebra::Matrix3;
use parry3d::math::{Rotation, Vec3};

use crate::check::referee::geometry::{
    Bounds, Triangle, Turn, UP, Vector, horizontal, nearest_on_segment, to_f64, to_turn,
};
use crate::check::referee::terrain::{Capsule, Terrain};

/// Finds the nearest point of a segment to a millionth of its length.
const BISECTIONS: u32 = 20;

/// Two edges whose cross product is shorter than this are parallel, and give no separating axis.
const PARALLEL: f64 = 1e-6;

/// A position and a rotation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vector,
    /// Its columns are the body's own axes.
    pub axes: Matrix3<f64>,
}

impl Pose {
    pub fn new(position: Vec3, rotation: Rotation) -> Self {
        Self { position: to_f64(position), axes: to_turn(rotation).into_inner() }
    }

    pub fn at(position: Vector) -> Self {
        Self { position, axes: Matrix3::identity() }
    }

    pub fn to_world(self, local: Vector) -> Vector {
        self.position + self.axes * local
    }

    pub fn to_local(self, world: Vector) -> Vector {
        self.axes.tr_mul(&(world - self.position))
    }
}

/// A shape, in the world.
#[derive(Clone)]
pub enum Shape {
    /// A ball has `start` and `end` at one point.
    Capsule {
        start: Vector,
        end: Vector,
        radius: f64,
    },
    Cuboid {
        pose: Pose,
        half: Vector,
    },
    /// A mesh turns only about Y.
    Mesh {
        pose: Pose,
        triangles: Terrain,
    },
}

/// Where two shapes are nearest to each other.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// Negative where they overlap. Between two boxes that are apart, it may be less than their distance.
    pub gap: f64,
    /// The direction in which the first shape gets away from the second.
    pub normal: Vector,
}

impl Shape {
    pub fn ball(centre: Vector, radius: f64) -> Self {
        Self::Capsule { start: centre, end: centre, radius }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Capsule { start, end, radius } => Bounds::around(*start, *end, *radius),
            Self::Cuboid { pose, half } => box_bounds(pose, half),
            Self::Mesh { pose, triangles } => box_bounds(pose, &triangles.half_extents()),
        }
    }

    /// The point that is followed to see whether the shape passes through something, and how deep inside it that is.
    pub fn core(&self) -> (Vector, f64) {
        match self {
            Self::Capsule { start, radius, .. } => (*start, *radius),
            Self::Cuboid { pose, half } => (pose.position, half.min()),
            Self::Mesh { pose, .. } => (pose.position, 0.0),
        }
    }

    /// How far the shapes overlap, or a negative number if they are apart.
    pub fn depth_in(&self, other: &Self) -> f64 {
        self.touches(other, 0.0).iter().fold(f64::NEG_INFINITY, |depth, touch| depth.max(-touch.gap))
    }

    /// A touch for each convex part of `other` that is within `reach`.
    pub fn touches(&self, other: &Self, reach: f64) -> Vec<Touch> {
        let mut touches = Vec::new();
        let mut add = |touch: Touch| touches.extend((touch.gap <= reach).then_some(touch));
        match (self, other) {
            (&Self::Capsule { start, end, radius }, Self::Mesh { pose, triangles }) => {
                // The triangles are turned, so that the capsule is upright among them.
                let axis = pose.axes.tr_mul(&(end - start));
                let is_upright = horizontal(axis).norm() < PARALLEL && axis.y >= 0.0;
                let tilt =
                    || Turn::rotation_between(&UP, &axis).unwrap_or(Turn::new(Vector::x() * std::f64::consts::PI));
                let tilt = if is_upright { Turn::identity() } else { tilt() };
                let bottom = tilt.inverse_transform_vector(&pose.to_local(start));
                for contact in
                    triangles.clone().turned(tilt).contacts(Capsule { bottom, length: axis.norm(), radius }, reach)
                {
                    add(Touch { gap: contact.gap, normal: pose.axes * (tilt * contact.normal) });
                }
            }
            (Self::Cuboid { pose, half }, Self::Mesh { pose: frame, triangles }) => {
                let local = Pose { position: frame.to_local(pose.position), axes: frame.axes.tr_mul(&pose.axes) };
                triangles.search(&box_bounds(&local, &half.add_scalar(reach)), &mut |triangle| {
                    let touch = box_and_triangle(&local, half, triangle, reach);
                    add(Touch { normal: frame.axes * touch.normal, ..touch });
                });
            }
            (Self::Cuboid { pose, half }, Self::Cuboid { pose: other, half: other_half }) => {
                add(box_and_box(pose, half, other, other_half, reach));
            }
            (&Self::Capsule { start, end, radius }, _) => {
                let touch = other.nearest_to_segment(start, end);
                add(Touch { gap: touch.gap - radius, ..touch });
            }
            (Self::Mesh { .. }, Self::Mesh { .. }) => {}
            _ => other.touches(self, reach).into_iter().for_each(|touch| add(Touch { normal: -touch.normal, ..touch })),
        }
        touches
    }

    /// A point where the segment from `start` to `end` is in the shape, or goes through one of its triangles.
    pub fn crossing(&self, start: Vector, end: Vector) -> Option<Vector> {
        if let Self::Mesh { pose, triangles } = self {
            return triangles.crossing(pose.to_local(start), pose.to_local(end)).map(|point| pose.to_world(point));
        }
        let point = self.nearest_point_of(start, end);
        (self.distance_to(point).gap < 0.0).then_some(point)
    }

    fn nearest_to_segment(&self, start: Vector, end: Vector) -> Touch {
        self.distance_to(self.nearest_point_of(start, end))
    }

    /// The point of a segment that is nearest to a convex shape, or deepest in it. That distance has one minimum.
    fn nearest_point_of(&self, mut start: Vector, mut end: Vector) -> Vector {
        let direction = end - start;
        if self.distance_to(start).normal.dot(&direction) >= 0.0 {
            return start;
        }
        for _ in 0..BISECTIONS {
            let middle = (start + end) / 2.0;
            if self.distance_to(middle).normal.dot(&direction) < 0.0 {
                start = middle;
            } else {
                end = middle;
            }
        }
        end
    }

    /// The signed distance from a convex shape to `point`.
    fn distance_to(&self, point: Vector) -> Touch {
        match self {
            Self::Capsule { start, end, radius } => {
                let apart = point - nearest_on_segment(*start, *end, point);
                Touch { gap: apart.norm() - radius, normal: apart.try_normalize(0.0).unwrap_or(UP) }
            }
            Self::Cuboid { pose, half } => {
                let local = pose.to_local(point);
                let beyond = local.abs() - half;
                let outside = beyond.map(|length| length.max(0.0));
                let (gap, normal) = match outside.try_normalize(0.0) {
                    Some(normal) => (outside.norm(), normal),
                    None => (beyond.max(), Vector::ith(beyond.imax(), 1.0)),
                };
                Touch { gap, normal: pose.axes * normal.zip_map(&local, f64::copysign) }
            }
            Self::Mesh { .. } => unreachable!("a mesh is not convex"),
        }
    }
}

fn box_bounds(pose: &Pose, half: &Vector) -> Bounds {
    let reach = pose.axes.abs() * half;
    Bounds::around(pose.position - reach, pose.position + reach, 0.0)
}

fn box_and_box(pose: &Pose, half: &Vector, other: &Pose, other_half: &Vector, reach: f64) -> Touch {
    let edges = [0, 1, 2].map(|axis| other.axes.column(axis).into_owned());
    separate(pose, half, &edges, &edges, reach, |axis| {
        let (middle, radius) = (other.position.dot(axis), other.axes.tr_mul(axis).abs().dot(other_half));
        (middle - radius, middle + radius)
    })
}

fn box_and_triangle(pose: &Pose, half: &Vector, triangle: &Triangle, reach: f64) -> Touch {
    let edges = triangle.edges().map(|(start, end)| end - start);
    separate(pose, half, &[triangle.normal], &edges, reach, |axis| {
        let [a, b, c] = triangle.edges().map(|(corner, _)| corner.dot(axis));
        (a.min(b).min(c), a.max(b).max(c))
    })
}

/// The separating axis test, between a box and a convex shape that has these `faces` and `edges`, and covers the
/// interval `extent` along an axis. It stops at a gap over `reach`.
fn separate(
    pose: &Pose,
    half: &Vector,
    faces: &[Vector],
    edges: &[Vector],
    reach: f64,
    extent: impl Fn(&Vector) -> (f64, f64),
) -> Touch {
    let own = [0, 1, 2].map(|axis| pose.axes.column(axis).into_owned());
    let across = own.iter().flat_map(|a| edges.iter().filter_map(move |b| a.cross(b).try_normalize(PARALLEL)));
    let mut widest = Touch { gap: f64::NEG_INFINITY, normal: UP };
    for axis in faces.iter().copied().chain(own).chain(across) {
        let (middle, radius) = (pose.position.dot(&axis), pose.axes.tr_mul(&axis).abs().dot(half));
        let (low, high) = extent(&axis);
        for (gap, normal) in [(middle - radius - high, axis), (low - middle - radius, -axis)] {
            if gap > widest.gap {
                widest = Touch { gap, normal };
            }
        }
        if widest.gap > reach {
            break;
        }
    }
    widest
}
