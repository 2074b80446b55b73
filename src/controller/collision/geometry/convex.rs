//! One convex shape, through parry's projection of a point onto it.

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Mat3;
use parry3d::math::{Pose, Rotation, Vec3};
use parry3d::query::{self, Ray};
use parry3d::shape::{self, Cuboid, Segment, Shape, SharedShape, TypedShape};

use super::{Capsule, Penetration, Region, SphereCast, SphereHit, Vec3x4};
use crate::controller::collision::tolerance::{OVERLAP, ROUNDING};
use crate::controller::slide;

/// The most iterations of a search.
const ITERATIONS: usize = 16;

/// The face under a point is the one that is nearest from this far above it, in metres.
const FACE_PROBE: f32 = 0.01;

/// A convex shape, held without allocating.
#[derive(Clone)]
pub enum ConvexShape {
    Cuboid(Cuboid),
    Segment(Segment),
    Shared(SharedShape),
}

/// A convex shape, grown in every direction by `rounding`.
#[derive(Clone)]
pub struct Convex {
    pub shape: ConvexShape,
    pub pose: Pose,
    pub rounding: f32,
    pub bounds: Region,
    /// Whether facets handle its surface. The shape itself then gives a contact only when the capsule's axis is inside it.
    pub has_facets: bool,
    /// The index of its collider among the nearby ones.
    pub collider: u32,
}

impl Convex {
    /// How far `shape` is from `capsule`. It is negative if they overlap, but no less than if the axis just touched it.
    pub fn gap(shape: &SharedShape, pose: Pose, capsule: &Capsule) -> f32 {
        let (rounding, shape) = (Self::split_rounding(shape).1, ConvexShape::Shared(shape.clone()));
        let convex = Self { shape, pose, rounding, bounds: Region::default(), has_facets: false, collider: 0 };
        convex.nearest_to_axis(capsule).1.length() - rounding - capsule.radius
    }

    /// Turns it about the origin by `turn`, which `matrix` is the exact form of.
    pub fn turn(&mut self, turn: Rotation, matrix: &Mat3) {
        self.pose = Pose::from_parts(*matrix * self.pose.translation, turn * self.pose.rotation);
        let bounds = self.bounds.aabb();
        self.bounds = Aabb::from_half_extents(*matrix * bounds.center(), matrix.abs() * bounds.half_extents()).into();
    }

    /// Whether its bounding box is near enough to `capsule` for a contact.
    #[inline(always)]
    fn is_near(&self, capsule: &Capsule) -> bool {
        !capsule.misses(&self.bounds, if self.has_facets { 0.0 } else { capsule.radius })
    }

    /// The contact with `capsule`, if it is deeper than `min_depth`.
    #[inline(always)]
    pub fn penetration(&self, capsule: &Capsule, min_depth: f32) -> Option<Penetration> {
        if self.is_near(&capsule.shrunk(min_depth)) { self.exact_penetration(capsule, min_depth) } else { None }
    }

    fn exact_penetration(&self, capsule: &Capsule, min_depth: f32) -> Option<Penetration> {
        if self.has_facets {
            let axis = Ray::new(capsule.bottom, Vec3::Y);
            return self.core().intersects_ray(&self.pose, &axis, capsule.length).then(|| self.depenetration(capsule));
        }
        let (point, away) = self.nearest_to_axis(capsule);
        let distance = away.length();
        let contact = if distance > ROUNDING {
            let normal = away / distance;
            Penetration {
                point: point + normal * self.rounding,
                normal,
                depth: capsule.radius + self.rounding - distance,
                is_flat: false,
            }
        } else {
            self.depenetration(capsule)
        };
        (contact.depth > min_depth).then_some(contact)
    }

    /// Where the sphere comes to rest on this shape, if it does.
    #[inline]
    pub fn cast(&self, sphere: &SphereCast) -> Option<SphereHit> {
        if !self.has_facets && self.is_near(&sphere.path()) { self.exact_cast(sphere) } else { None }
    }

    fn exact_cast(&self, sphere: &SphereCast) -> Option<SphereHit> {
        // Lower the sphere onto the plane that faces it, again and again. A convex shape is wholly behind that plane.
        let mut centre = sphere.from;
        for round in 1..=ITERATIONS {
            let (point, normal) = self.surface_facing(centre)?;
            let gap = (centre - point).dot(normal) - sphere.radius;
            if normal.y <= 0.0 || gap < -OVERLAP {
                return None;
            }
            centre.y = slide::resting_height(centre, sphere.radius, point, normal);
            if centre.y <= sphere.lowest || centre.y > sphere.from.y {
                return None;
            }
            if gap < ROUNDING / 4.0 || round == ITERATIONS {
                let face = self.surface_facing(point + Vec3::Y * FACE_PROBE).map_or(normal, |(_, face)| face);
                return Some(SphereHit { height: centre.y, point, normal, face });
            }
        }
        None
    }

    /// The first point uphill of `start` whose normal `is_flat_enough`, if there is one no higher than `limit`.
    pub fn climb(&self, start: Vec3, limit: f32, is_flat_enough: impl Fn(Vec3) -> bool) -> Option<Vec3> {
        let mut reached = start;
        for _ in 0..ITERATIONS {
            let (point, normal) = self.surface_facing(reached.with_y(limit))?;
            if is_flat_enough(normal) {
                return Some(point);
            }
            reached = point;
        }
        None
    }

    /// The nearest point of the surface, and the normal there; `None` from deep inside.
    fn surface_facing(&self, from: Vec3) -> Option<(Vec3, Vec3)> {
        let (point, away) = self.nearest_to(from);
        let normal = (away.length_squared() > ROUNDING * ROUNDING).then(|| away.normalize())?;
        Some((point + normal * self.rounding, normal))
    }

    /// The point of the core that is nearest to `from`, and the vector from it to `from`.
    fn nearest_to(&self, from: Vec3) -> (Vec3, Vec3) {
        let local = self.pose.inverse_transform_point(from);
        let projection = self.core().project_local_point(local, true);
        let away = if projection.is_inside { Vec3::ZERO } else { self.pose.rotation * (local - projection.point) };
        (from - away, away)
    }

    #[inline(always)]
    fn nearest_to_axis(&self, capsule: &Capsule) -> (Vec3, Vec3) {
        if let ConvexShape::Segment(segment) = &self.shape {
            // Most capsules are other characters, and upright.
            if self.pose.rotation == Rotation::IDENTITY && segment.a.with_y(segment.b.y) == segment.b {
                let (a, b) = (self.pose.translation + segment.a, self.pose.translation + segment.b);
                let point = a.with_y(capsule.bottom.y.max(a.y.min(b.y)).min(a.y.max(b.y)));
                let on_axis = capsule.bottom.with_y(point.y.max(capsule.bottom.y).min(capsule.top().y));
                return (point, on_axis - point);
            }
            let (from, to) = (self.pose * segment.a, self.pose * segment.b);
            return capsule.nearest_on_edges(Vec3x4::splat(from), Vec3x4::splat(to - from));
        }
        let bottom = self.nearest_to(capsule.bottom);
        if bottom.1.y >= 0.0 {
            return bottom;
        }
        let mut nearest = self.nearest_to(capsule.top());
        if nearest.1.y <= 0.0 {
            return nearest;
        }
        // The shape is beside the axis. Bisect for the height at which it is neither above nor below.
        let (mut low, mut high) = (capsule.bottom, capsule.top());
        for _ in 0..ITERATIONS {
            let middle = low.midpoint(high);
            nearest = self.nearest_to(middle);
            *(if nearest.1.y < 0.0 { &mut low } else { &mut high }) = middle;
        }
        (nearest.0, nearest.1.with_y(0.0))
    }

    /// The shortest move that frees a capsule whose axis is in the core.
    fn depenetration(&self, capsule: &Capsule) -> Penetration {
        let radius = capsule.radius + self.rounding;
        let (normal, depth) = match &self.shape {
            ConvexShape::Cuboid(cuboid) => self.depenetration_from_box(cuboid, capsule),
            ConvexShape::Segment(_) => (Vec3::X, 0.0),
            ConvexShape::Shared(_) => {
                let body = shape::Capsule::new(capsule.bottom, capsule.top(), radius);
                match query::contact(&self.pose, self.core(), &Pose::IDENTITY, &body, 0.0) {
                    Ok(Some(found)) if found.normal1.is_normalized() => {
                        (found.normal1, (-found.dist - radius).max(0.0))
                    }
                    _ => (Vec3::Y, 0.0),
                }
            }
        };
        Penetration { point: capsule.bottom + normal * depth, normal, depth: depth + radius, is_flat: false }
    }

    fn depenetration_from_box(&self, cuboid: &Cuboid, capsule: &Capsule) -> (Vec3, f32) {
        let through = |face: Vec3| {
            let normal = self.pose.rotation * face;
            let deeper_end = if normal.y < 0.0 { capsule.top() } else { capsule.bottom };
            (normal, cuboid.half_extents.dot(face.abs()) - normal.dot(deeper_end - self.pose.translation))
        };
        let others = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::NEG_Y].map(through);
        others.into_iter().fold(through(Vec3::Y), |best, other| if other.1 < best.1 { other } else { best })
    }

    fn core(&self) -> &dyn Shape {
        match &self.shape {
            ConvexShape::Cuboid(cuboid) => cuboid,
            ConvexShape::Segment(segment) => segment,
            ConvexShape::Shared(shape) => Self::split_rounding(shape).0,
        }
    }

    /// A round shape's core and border. Parry projects onto most cores exactly, but only estimates for the whole.
    pub fn split_rounding(shape: &SharedShape) -> (&dyn Shape, f32) {
        match shape.as_typed_shape() {
            TypedShape::RoundCuboid(round) => (&round.inner_shape, round.border_radius),
            TypedShape::RoundTriangle(round) => (&round.inner_shape, round.border_radius),
            TypedShape::RoundCylinder(round) => (&round.inner_shape, round.border_radius),
            TypedShape::RoundCone(round) => (&round.inner_shape, round.border_radius),
            TypedShape::RoundConvexPolyhedron(round) => (&round.inner_shape, round.border_radius),
            _ => (&**shape, 0.0),
        }
    }
}
