//! One convex shape, through parry's projection of a point onto it.

use parry3d::bounding_volume::Aabb;
use parry3d::math::{Pose, Vec3};
use parry3d::query::{self, Ray};
use parry3d::shape::{self, Cuboid, Segment, Shape, SharedShape, TypedShape};

use super::super::slide;
use super::super::tolerance::{GRAZE, OVERLAP};
use super::{Capsule, Contact, Descent, Rest, Ring};

/// How often a search narrows down its answer.
const REFINEMENTS: usize = 16;

/// The face under a point is the one that is nearest from this far above it, in metres.
const FACE_PROBE: f32 = 0.01;

/// A shape that needs no allocation to hold.
#[derive(Clone)]
pub enum Form {
    Cuboid(Cuboid),
    Segment(Segment),
    Shared(SharedShape),
}

/// A convex shape, grown in every direction by `rounding`.
#[derive(Clone)]
pub struct Convex {
    pub form: Form,
    pub pose: Pose,
    pub rounding: f32,
    pub bounds: Aabb,
    /// Facets answer for its outside, so it speaks only when the capsule's axis is inside it.
    pub has_skin: bool,
    /// Which collider it is part of, as its owner counts them.
    pub source: usize,
}

impl Convex {
    /// Whether its box reaches into `capsule`, as far as it answers for it.
    #[inline]
    fn is_near(&self, capsule: &Capsule) -> bool {
        !capsule.misses(&self.bounds, if self.has_skin { 0.0 } else { capsule.radius })
    }

    /// The contact with `capsule`, if it is deeper than `least_depth`.
    #[inline]
    pub fn contact(&self, capsule: &Capsule, least_depth: f32) -> Option<Contact> {
        if self.is_near(&capsule.shrunk(least_depth)) { self.exact_contact(capsule, least_depth) } else { None }
    }

    fn exact_contact(&self, capsule: &Capsule, least_depth: f32) -> Option<Contact> {
        if self.has_skin {
            let axis = Ray::new(capsule.bottom, Vec3::Y);
            return self.core().intersects_ray(&self.pose, &axis, capsule.length).then(|| self.way_out(capsule));
        }
        let (point, away) = self.nearest_to_axis(capsule);
        let distance = away.length();
        let contact = if distance > GRAZE {
            let normal = away / distance;
            Contact {
                point: point + normal * self.rounding,
                normal,
                depth: capsule.radius + self.rounding - distance,
                is_flat: false,
            }
        } else {
            self.way_out(capsule)
        };
        (contact.depth > least_depth).then_some(contact)
    }

    /// Where the ball comes to rest on this shape, if it does.
    #[inline]
    pub fn rest(&self, ball: &Descent) -> Option<Rest> {
        if !self.has_skin && self.is_near(&ball.path()) { self.exact_rest(ball) } else { None }
    }

    fn exact_rest(&self, ball: &Descent) -> Option<Rest> {
        // Lower the ball onto the plane that faces it, again and again. A convex shape is wholly behind that plane.
        let mut centre = ball.from;
        for round in 1..=REFINEMENTS {
            let (point, normal) = self.surface_facing(centre)?;
            let gap = (centre - point).dot(normal) - ball.radius;
            if normal.y <= 0.0 || gap < -OVERLAP {
                return None;
            }
            centre.y = slide::resting_height(centre, ball.radius, point, normal);
            if centre.y <= ball.lowest || centre.y > ball.from.y {
                return None;
            }
            if gap < GRAZE / 4.0 || round == REFINEMENTS {
                let face = self.surface_facing(point + Vec3::Y * FACE_PROBE).map_or(normal, |(_, face)| face);
                return Some(Rest { height: centre.y, point, normal, face });
            }
        }
        None
    }

    /// The first point on the way up from `start` whose normal `is_level`, if there is one no higher than `limit`.
    pub fn climb(&self, start: Vec3, limit: f32, is_level: impl Fn(Vec3) -> bool) -> Option<Vec3> {
        let mut reached = start;
        for _ in 0..REFINEMENTS {
            let (point, normal) = self.surface_facing(reached.with_y(limit))?;
            if is_level(normal) {
                return Some(point);
            }
            reached = point;
        }
        None
    }

    /// The nearest point of the surface, and the normal there; `None` from deep inside.
    fn surface_facing(&self, from: Vec3) -> Option<(Vec3, Vec3)> {
        let (point, away) = self.nearest_to(from);
        let normal = (away.length_squared() > GRAZE * GRAZE).then(|| away.normalize())?;
        Some((point + normal * self.rounding, normal))
    }

    /// The point of the core that is nearest to `from`, and the way from it to `from`.
    fn nearest_to(&self, from: Vec3) -> (Vec3, Vec3) {
        let local = self.pose.inverse_transform_point(from);
        let projection = self.core().project_local_point(local, true);
        let away = if projection.is_inside { Vec3::ZERO } else { self.pose.rotation * (local - projection.point) };
        (from - away, away)
    }

    fn nearest_to_axis(&self, capsule: &Capsule) -> (Vec3, Vec3) {
        if let Form::Segment(segment) = &self.form {
            let (from, to) = (self.pose * segment.a, self.pose * segment.b);
            return capsule.nearest_on_edges(Ring::splat(from), Ring::splat(to - from));
        }
        let bottom = self.nearest_to(capsule.bottom);
        if bottom.1.y >= 0.0 {
            return bottom;
        }
        let mut nearest = self.nearest_to(capsule.top());
        if nearest.1.y <= 0.0 {
            return nearest;
        }
        // The shape is abreast of the axis: halve the way to the height at which it is neither above nor below.
        let (mut low, mut high) = (capsule.bottom, capsule.top());
        for _ in 0..REFINEMENTS {
            let middle = low.midpoint(high);
            nearest = self.nearest_to(middle);
            *(if nearest.1.y < 0.0 { &mut low } else { &mut high }) = middle;
        }
        (nearest.0, nearest.1.with_y(0.0))
    }

    /// The shortest way out for a capsule whose axis is in the core.
    fn way_out(&self, capsule: &Capsule) -> Contact {
        let radius = capsule.radius + self.rounding;
        let (normal, depth) = match &self.form {
            Form::Cuboid(cuboid) => self.way_out_of_box(cuboid, capsule),
            Form::Segment(_) => (Vec3::X, 0.0),
            Form::Shared(_) => {
                let body = shape::Capsule::new(capsule.bottom, capsule.top(), radius);
                match query::contact(&self.pose, self.core(), &Pose::IDENTITY, &body, 0.0) {
                    Ok(Some(found)) if found.normal1.is_normalized() => {
                        (found.normal1, (-found.dist - radius).max(0.0))
                    }
                    _ => (Vec3::Y, 0.0),
                }
            }
        };
        Contact { point: capsule.bottom + normal * depth, normal, depth: depth + radius, is_flat: false }
    }

    fn way_out_of_box(&self, cuboid: &Cuboid, capsule: &Capsule) -> (Vec3, f32) {
        let through = |face: Vec3| {
            let normal = self.pose.rotation * face;
            let deeper_end = if normal.y < 0.0 { capsule.top() } else { capsule.bottom };
            (normal, cuboid.half_extents.dot(face.abs()) - normal.dot(deeper_end - self.pose.translation))
        };
        let others = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::NEG_Y].map(through);
        others.into_iter().fold(through(Vec3::Y), |best, other| if other.1 < best.1 { other } else { best })
    }

    fn core(&self) -> &dyn Shape {
        match &self.form {
            Form::Cuboid(cuboid) => cuboid,
            Form::Segment(segment) => segment,
            Form::Shared(shape) => Self::peel(shape).0,
        }
    }

    /// A round shape's core and border. Parry projects onto most cores exactly, but only estimates for the whole.
    pub fn peel(shape: &SharedShape) -> (&dyn Shape, f32) {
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
