//! One convex piece of a wall, which may be moving, and its nearest point to a critter.

use parry3d::glamx::{DQuat, DVec3};
use parry3d::math::Pose;
use parry3d::shape::Shape;
use rapier3d::prelude::ColliderHandle;

use super::path::{Gap, Path};

#[derive(Clone, Copy)]
pub enum FacetShape<'a> {
    Triangle([DVec3; 3]),
    /// With its half extents.
    Cuboid(DVec3),
    /// Left to parry, in `f32`.
    Other(&'a dyn Shape),
}

/// How a wall moved to where it is at the end of the tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    pub pivot: DVec3,
    pub velocity: DVec3,
    /// In radians a second.
    pub spin: DVec3,
}

impl Motion {
    pub fn is_still(&self) -> bool {
        self.velocity == DVec3::ZERO && self.spin == DVec3::ZERO
    }
}

#[derive(Clone, Copy)]
pub struct Facet<'a> {
    pub collider: ColliderHandle,
    pub form: FacetShape<'a>,
    /// At the end of the tick.
    pub pose: Pose,
    pub motion: Motion,
    /// Whether it is part of the level, and not of a body.
    pub is_fixed: bool,
}

/// The point of a facet that is nearest to a critter.
#[derive(Clone, Copy, Debug)]
pub struct WallContact {
    pub collider: ColliderHandle,
    pub point: DVec3,
    /// Out of the wall, toward the critter.
    pub normal: DVec3,
    /// From the wall to the critter's surface; negative in an overlap.
    pub gap: f64,
    /// The wall's, at the point.
    pub velocity: DVec3,
    pub is_moving: bool,
    pub is_fixed: bool,
}

impl Facet<'_> {
    pub fn touch(&self, centre: DVec3, radius: f64, time: f64) -> WallContact {
        let Motion { pivot, velocity, spin } = self.motion;
        let (mut origin, mut rotation) = (self.pose.translation.as_dvec3(), self.pose.rotation.as_dquat().normalize());
        if spin != DVec3::ZERO {
            let turn = DQuat::from_scaled_axis(spin * time);
            (origin, rotation) = (pivot + turn * (origin - pivot), turn * rotation);
        }
        let (distance, normal) = self.form.distance(rotation.conjugate() * (centre - origin - velocity * time));
        let normal = rotation * normal;
        let point = centre - normal * distance;
        let velocity = velocity + spin.cross(point - pivot - velocity * time);
        let (collider, is_moving, is_fixed) = (self.collider, !self.motion.is_still(), self.is_fixed);
        WallContact { collider, point, normal, gap: distance - radius, velocity, is_moving, is_fixed }
    }

    pub fn gap(&self, path: &Path, radius: f64, time: f64) -> Gap {
        let (now, Motion { pivot, velocity, spin }) = (path.at(time), self.motion);
        let touch = self.touch(now.position, radius, time);
        let mut bend = path.acceleration.dot(touch.normal);
        if spin != DVec3::ZERO {
            // The plane turns with the wall, and so may swing toward the critter.
            let (left, pull) = (path.until - time, path.acceleration.length());
            let speed = (now.velocity - velocity).length() + pull * left;
            let arm = now.position.distance(pivot + velocity * time) + speed * left;
            bend -= spin.cross(touch.normal).length() * (2.0 * speed + spin.length() * arm + pull * left);
        }
        Gap { width: touch.gap, rate: (now.velocity - touch.velocity).dot(touch.normal), bend }
    }
}

impl FacetShape<'_> {
    /// How far `point` is from the surface, negative inside, and the direction in which that grows.
    fn distance(&self, point: DVec3) -> (f64, DVec3) {
        let outside =
            |nearest: DVec3, otherwise| ((point - nearest).length(), (point - nearest).normalize_or(otherwise));
        match *self {
            Self::Triangle(corners) => {
                let face = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero();
                let upward = if face.y < 0.0 { -face } else { face.normalize_or(DVec3::Y) };
                outside(nearest_of_triangle(corners, face, point), upward)
            }
            Self::Cuboid(half) => {
                let beyond = point.abs() - half;
                if beyond.max_element() > 0.0 {
                    return outside(point.clamp(-half, half), DVec3::Y);
                }
                let axis = beyond.max_position();
                (beyond[axis], DVec3::AXES[axis] * point[axis].signum())
            }
            Self::Other(shape) => {
                let projection = shape.project_local_point(point.as_vec3(), false);
                let (distance, normal) = outside(projection.point.as_dvec3(), DVec3::Y);
                if projection.is_inside { (-distance, -normal) } else { (distance, normal) }
            }
        }
    }
}

fn nearest_of_triangle([a, b, c]: [DVec3; 3], face: DVec3, point: DVec3) -> DVec3 {
    let mut nearest = (f64::INFINITY, point - face * (point - a).dot(face));
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let (edge, offset) = (to - from, point - from);
        if edge.cross(offset).dot(face) <= 0.0 {
            let on_edge = from + edge * (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
            let distance = on_edge.distance_squared(point);
            if distance < nearest.0 {
                nearest = (distance, on_edge);
            }
        }
    }
    nearest.1
}
