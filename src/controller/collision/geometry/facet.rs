//! A triangle, a quad or one side of a box, in closed form.

use parry3d::glamx::Mat3;
use parry3d::math::Vec3;

use super::{Capsule, F32x4, Penetration, SphereCast, SphereHit, Vec3x4};
use crate::controller::collision::tolerance::{ROUNDING, TOUCH};
use crate::controller::slide;

/// A face whose normal has a smaller Y than this is vertical: a sphere can rest only on its edges.
const VERTICAL: f32 = 0.000_1;

/// A flat, convex face with three or four corners.
#[derive(Clone, Copy, Debug)]
pub struct Facet {
    /// Counter-clockwise, seen from the side that `normal` points to. A triangle's last corner is there twice.
    pub(super) corners: Vec3x4,
    pub normal: Vec3,
    /// How far its plane is from the origin, along `normal`.
    pub(super) offset: f32,
    pub kind: FacetKind,
    /// The index of its collider among the nearby ones.
    pub collider: u32,
}

/// What a facet is part of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FacetKind {
    /// The triangle with this index in a mesh or a height field. It has two sides.
    MeshTriangle(u32),
    /// Two such triangles in one plane. The first has the corners 0, 1 and 2, and the second 2, 3 and 0.
    MeshQuad([u32; 2]),
    /// A triangle on its own. It has two sides.
    Triangle,
    /// A face of a box or a convex hull. It has one side: the solid's [`Convex`](super::Convex) handles what is behind it.
    SolidFace,
}

/// The normal of a triangle, or `None` if it has no area. In `f32`, that of a long sliver would be mostly rounding.
#[inline]
pub fn unit_normal([a, b, c]: [Vec3; 3]) -> Option<Vec3> {
    let (a, b, c) = (a.as_dvec3(), b.as_dvec3(), c.as_dvec3());
    Some((b - a).cross(c - a).try_normalize()?.as_vec3())
}

impl Facet {
    #[inline]
    pub fn new(corners: Vec3x4, normal: Vec3, kind: FacetKind, collider: u32) -> Self {
        Self { corners, normal, offset: normal.dot(corners.get(0)), kind, collider }
    }

    /// Turns it about the origin.
    pub fn turn(&mut self, matrix: &Mat3) {
        let corners = [0, 1, 2, 3].map(|corner| *matrix * self.corners.get(corner));
        *self = Self::new(Vec3x4::new(corners), *matrix * self.normal, self.kind, self.collider);
    }

    #[inline]
    fn is_one_sided(&self) -> bool {
        matches!(self.kind, FacetKind::SolidFace)
    }

    /// Whether the facet's plane reaches into `capsule`.
    #[inline(always)]
    pub fn plane_is_near(&self, capsule: &Capsule) -> bool {
        let (bottom, top) = self.plane_distances(capsule);
        (bottom + top).abs() <= (top - bottom).abs() + 2.0 * capsule.radius
    }

    /// Whether no part of the facet is in front of the plane that touches at `contact`.
    #[inline(always)]
    pub fn is_behind(&self, contact: &Penetration) -> bool {
        let heights = (self.corners - Vec3x4::splat(contact.point)).dot(Vec3x4::splat(contact.normal));
        heights.le(F32x4::splat(ROUNDING)).all()
    }

    /// Whether `normal` is that of the facet's plane, as it is inside the facet and on a seam with the next.
    #[inline]
    pub fn is_parallel(&self, normal: Vec3) -> bool {
        self.normal.cross(normal).length_squared() < ROUNDING * ROUNDING
    }

    /// The contact with `capsule`, if it is deeper than `min_depth`.
    #[inline(always)]
    pub fn penetration(&self, capsule: &Capsule, min_depth: f32) -> Option<Penetration> {
        let reach = capsule.radius - min_depth;
        let (bottom, top) = self.plane_distances(capsule);
        let reach_behind = if self.is_one_sided() { 0.0 } else { reach };
        if bottom.min(top) >= reach || bottom.max(top) <= -reach_behind {
            return None;
        }
        let contact = self.nearest(capsule);
        let is_behind = contact.depth > capsule.radius || contact.normal.dot(self.normal) < 0.0;
        (contact.depth > min_depth && !(self.is_one_sided() && is_behind)).then_some(contact)
    }

    /// Where `capsule` is nearest, however far away it is and whichever side it is on.
    pub fn nearest(&self, capsule: &Capsule) -> Penetration {
        // Seen from the side that the middle of the axis is on, one end is nearer to the plane, or through it.
        let (bottom, top) = self.plane_distances(capsule);
        let side = if bottom + top >= 0.0 { 1.0 } else { -1.0 };
        let (end, distance) =
            if side * bottom <= side * top { (capsule.bottom, side * bottom) } else { (capsule.top(), side * top) };
        let pierces = distance < 0.0;
        let over = if pierces { capsule.bottom + Vec3::Y * (capsule.length * bottom / (bottom - top)) } else { end };

        if self.contains_projection(over) {
            let normal = self.normal * side;
            Penetration { point: end - normal * distance, normal, depth: capsule.radius - distance, is_flat: true }
        } else {
            self.edge_penetration(capsule, side)
        }
    }

    /// How far the two ends of the axis are in front of the facet's plane.
    fn plane_distances(&self, capsule: &Capsule) -> (f32, f32) {
        let bottom = self.normal.dot(capsule.bottom) - self.offset;
        (bottom, bottom + self.normal.y * capsule.length)
    }

    fn edge_penetration(&self, capsule: &Capsule, side: f32) -> Penetration {
        let (point, away) = capsule.nearest_on_edges(self.corners, self.corners.edges());
        let distance = away.length();
        let normal = if distance > ROUNDING { away / distance } else { self.normal * side };
        Penetration { point, normal, depth: capsule.radius - distance, is_flat: false }
    }

    /// Where the sphere comes to rest on this facet, if it does.
    pub fn cast(&self, sphere: &SphereCast) -> Option<SphereHit> {
        if self.is_one_sided() && self.normal.y < VERTICAL {
            return None;
        }
        if self.normal.y.abs() >= VERTICAL {
            // The sphere cannot rest higher on an edge than on the facet's plane.
            let hit = self.cast_on_plane(sphere);
            if hit.height <= sphere.lowest || self.contains_projection(hit.point) {
                return sphere.passes(hit.height).then_some(hit);
            }
        }
        let (height, point) = cast_on_edges(sphere, self.corners)?;
        Some(SphereHit {
            height,
            point,
            normal: (sphere.from.with_y(height) - point) / sphere.radius,
            face: self.upper_side(),
        })
    }

    /// The same for a facet that is not vertical, but only if the sphere rests inside it and not on an edge.
    #[inline(always)]
    pub fn cast_on_face(&self, sphere: &SphereCast) -> Option<SphereHit> {
        // Seen from above, the point that it would touch does not depend on its height.
        let (touch, edges) =
            (Vec3x4::splat(sphere.from - self.upper_side() * sphere.radius) - self.corners, self.corners.edges());
        let is_inside = ((edges.z * touch.x - edges.x * touch.z) * self.normal.y).ge(F32x4::ZERO).all();
        if !is_inside || (self.is_one_sided() && self.normal.y < 0.0) {
            return None;
        }
        Some(self.cast_on_plane(sphere)).filter(|hit| sphere.passes(hit.height))
    }

    #[inline(always)]
    fn cast_on_plane(&self, sphere: &SphereCast) -> SphereHit {
        let face = self.upper_side();
        let height = slide::resting_height(sphere.from.with_y(0.0), sphere.radius, self.corners.get(0), face);
        SphereHit { height, point: sphere.from.with_y(height) - face * sphere.radius, normal: face, face }
    }

    #[inline]
    fn upper_side(&self) -> Vec3 {
        if self.normal.y < 0.0 { -self.normal } else { self.normal }
    }

    /// The highest point that is reached from `start` by climbing this steep facet, if `start` is on it and not at its top.
    ///
    /// `start` is near the facet's box. The climb goes straight uphill to an edge, and on up that edge if it rises by
    /// more than `max_gradient`.
    #[inline]
    pub fn climb(&self, start: Vec3, max_gradient: f32) -> Option<Vec3> {
        if self.corners.y.le(F32x4::splat(start.y + ROUNDING)).all() {
            return None;
        }
        let edges = self.corners.edges();
        let inward = Vec3x4::splat(self.normal).cross(edges) * edges.dot(edges).never_zero().sqrt().recip();
        let room = inward.dot(Vec3x4::splat(start) - self.corners);
        if (self.normal.dot(start) - self.offset).abs() > TOUCH || room.lt(F32x4::splat(-TOUCH)).any() {
            return None;
        }
        let uphill = Vec3::Y.reject_from_normalized(self.normal).try_normalize()?;
        let closing = -inward.dot(Vec3x4::splat(uphill));
        let distances = room.max(F32x4::ZERO) / closing;
        let distances = closing.gt(F32x4::splat(VERTICAL)).select(distances, F32x4::INFINITY);

        let distance = distances.min_element();
        let exit = distances.lane_of(distance);
        let (from, to) = (self.corners.get(exit), self.corners.get((exit + 1) % 4));
        let edge_is_steep = (to.y - from.y).abs() > (to - from).with_y(0.0).length() * max_gradient;
        let upper_end = if from.y > to.y { from } else { to };
        distance.is_finite().then(|| if edge_is_steep { upper_end } else { start + uphill * distance })
    }

    /// Whether the projection of `point` onto the facet's plane is inside the facet.
    #[inline(always)]
    fn contains_projection(&self, point: Vec3) -> bool {
        let turns = self.corners.edges().cross(Vec3x4::splat(point) - self.corners);
        turns.dot(Vec3x4::splat(self.normal)).ge(F32x4::ZERO).all()
    }
}

/// The height of the sphere's centre when it rests on an edge between `corners`, and the point that it rests on.
#[inline]
fn cast_on_edges(sphere: &SphereCast, corners: Vec3x4) -> Option<(f32, Vec3)> {
    let (starts, edges) = (corners - Vec3x4::splat(sphere.from.with_y(0.0)), corners.edges());
    let run_squared = edges.horizontal_dot(edges).max(F32x4::splat(ROUNDING * ROUNDING * ROUNDING));
    let above_squared = |points: Vec3x4| sphere.radius * sphere.radius - points.horizontal_dot(points);

    // The vertical plane through an edge cuts a disc out of the sphere, and that disc touches uphill of its centre.
    let nearest = -starts.horizontal_dot(edges) / run_squared;
    let disc_squared = above_squared(starts + edges * nearest).max(F32x4::ZERO);
    let uphill = edges.y * (disc_squared / ((run_squared + edges.y * edges.y) * run_squared)).sqrt();
    let points = starts + edges * (nearest + uphill).clamp(F32x4::ZERO, F32x4::ONE);

    // A sphere that only grazes an edge passes it.
    let above_squared = above_squared(points);
    let heights = points.y + above_squared.max(F32x4::ZERO).sqrt();
    let holds = above_squared.gt(F32x4::splat(sphere.radius * ROUNDING)) & heights.le(F32x4::splat(sphere.from.y));
    let heights = holds.select(heights, F32x4::NEG_INFINITY);
    let height = heights.max_element();
    let point = || points.get(heights.lane_of(height)) + sphere.from.with_y(0.0);
    (height > sphere.lowest).then(|| (height, point()))
}
