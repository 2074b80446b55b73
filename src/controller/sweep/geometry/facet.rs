//! One triangle, or one side of a box, in closed form.

use parry3d::glamx::Vec4;
use parry3d::math::Vec3;

use super::super::slide;
use super::super::tolerance::{GRAZE, TOUCH};
use super::{Capsule, Contact, Descent, Rest, Ring, never_zero, place_of};

/// A face whose normal rises less than this is upright: a ball can rest only on its edges.
const UPRIGHT: f32 = 0.000_1;

/// A flat, convex face with three or four corners.
#[derive(Clone, Copy, Debug)]
pub struct Facet {
    /// Counter-clockwise, seen from the side that `normal` points to. A triangle's last corner is there twice.
    pub(super) corners: Ring,
    pub normal: Vec3,
    /// How far its plane is from the origin, along `normal`.
    pub(super) offset: f32,
    /// Part of the outside of a solid, which answers for what is behind it. Other facets have two sides.
    is_skin: bool,
    /// Which collider it is part of, as its owner counts them.
    pub source: usize,
}

/// The normal of a triangle, or `None` if it has no area. In `f32`, that of a long sliver would be mostly rounding.
#[inline]
pub fn unit_normal([a, b, c]: [Vec3; 3]) -> Option<Vec3> {
    let (a, b, c) = (a.as_dvec3(), b.as_dvec3(), c.as_dvec3());
    Some((b - a).cross(c - a).try_normalize()?.as_vec3())
}

impl Facet {
    #[inline]
    pub fn new(corners: [Vec3; 4], normal: Vec3, is_skin: bool, source: usize) -> Self {
        Self { corners: Ring::new(corners), normal, offset: normal.dot(corners[0]), is_skin, source }
    }

    /// The contact with `capsule`, if it is deeper than `least_depth`.
    #[inline]
    pub fn contact(&self, capsule: &Capsule, least_depth: f32) -> Option<Contact> {
        let reach = capsule.radius - least_depth;
        let (bottom, top) = self.heights_of(capsule);
        let reach_behind = if self.is_skin { 0.0 } else { reach };
        if bottom.min(top) >= reach || bottom.max(top) <= -reach_behind {
            return None;
        }
        let contact = self.nearest(capsule);
        let is_for_the_solid = contact.depth > capsule.radius || contact.normal.dot(self.normal) < 0.0;
        (contact.depth > least_depth && !(self.is_skin && is_for_the_solid)).then_some(contact)
    }

    /// Where `capsule` is nearest, however far away it is and whichever side it is on.
    pub fn nearest(&self, capsule: &Capsule) -> Contact {
        // Seen from the side that the middle of the axis is on, one end is nearer to the plane, or through it.
        let (bottom, top) = self.heights_of(capsule);
        let side = if bottom + top >= 0.0 { 1.0 } else { -1.0 };
        let (end, distance) =
            if side * bottom <= side * top { (capsule.bottom, side * bottom) } else { (capsule.top(), side * top) };
        let pierces = distance < 0.0;
        let over = if pierces { capsule.bottom + Vec3::Y * (capsule.length * bottom / (bottom - top)) } else { end };

        if self.is_under(over) {
            let normal = self.normal * side;
            Contact { point: end - normal * distance, normal, depth: capsule.radius - distance, is_flat: true }
        } else {
            self.edge_contact(capsule, side)
        }
    }

    /// How far the two ends of the axis are in front of the facet's plane.
    fn heights_of(&self, capsule: &Capsule) -> (f32, f32) {
        let bottom = self.normal.dot(capsule.bottom) - self.offset;
        (bottom, bottom + self.normal.y * capsule.length)
    }

    fn edge_contact(&self, capsule: &Capsule, side: f32) -> Contact {
        let (point, away) = capsule.nearest_on_edges(self.corners, self.corners.edges());
        let distance = away.length();
        let normal = if distance > GRAZE { away / distance } else { self.normal * side };
        Contact { point, normal, depth: capsule.radius - distance, is_flat: false }
    }

    /// Where the ball comes to rest on this facet, if it does.
    pub fn rest(&self, ball: &Descent) -> Option<Rest> {
        if self.is_skin && self.normal.y < UPRIGHT {
            return None;
        }
        if self.normal.y.abs() >= UPRIGHT {
            // The ball cannot rest higher on an edge than on the facet's plane.
            let rest = self.rest_on_plane(ball);
            if rest.height <= ball.lowest || self.is_under(rest.point) {
                return ball.passes(rest.height).then_some(rest);
            }
        }
        let (height, point) = rest_on_edges(ball, self.corners)?;
        Some(Rest { height, point, normal: (ball.from.with_y(height) - point) / ball.radius, face: self.upper_side() })
    }

    /// The same for a facet that is not upright, but only if the ball rests inside it and not on an edge.
    #[inline]
    pub fn rest_on_face(&self, ball: &Descent) -> Option<Rest> {
        let (rest, is_underside) = (self.rest_on_plane(ball), self.is_skin && self.normal.y < 0.0);
        (!is_underside && ball.passes(rest.height) && self.is_under(rest.point)).then_some(rest)
    }

    #[inline]
    fn rest_on_plane(&self, ball: &Descent) -> Rest {
        let face = self.upper_side();
        let height = slide::resting_height(ball.from.with_y(0.0), ball.radius, self.corners.get(0), face);
        Rest { height, point: ball.from.with_y(height) - face * ball.radius, normal: face, face }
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
        if self.corners.y.cmple(Vec4::splat(start.y + GRAZE)).all() {
            return None;
        }
        let edges = self.corners.edges();
        let inward = Ring::splat(self.normal).cross(edges) * never_zero(edges.dot(edges)).sqrt().recip();
        let room = inward.dot(Ring::splat(start) - self.corners);
        if (self.normal.dot(start) - self.offset).abs() > TOUCH || room.cmplt(Vec4::splat(-TOUCH)).any() {
            return None;
        }
        let uphill = Vec3::Y.reject_from_normalized(self.normal).try_normalize()?;
        let closing = -inward.dot(Ring::splat(uphill));
        let distances = room.max(Vec4::ZERO) / closing;
        let distances = Vec4::select(closing.cmpgt(Vec4::splat(UPRIGHT)), distances, Vec4::INFINITY);

        let distance = distances.min_element();
        let exit = place_of(distance, distances);
        let (from, to) = (self.corners.get(exit), self.corners.get((exit + 1) % 4));
        let edge_is_steep = (to.y - from.y).abs() > (to - from).with_y(0.0).length() * max_gradient;
        let upper_end = if from.y > to.y { from } else { to };
        distance.is_finite().then(|| if edge_is_steep { upper_end } else { start + uphill * distance })
    }

    /// Whether the foot of the perpendicular from `point` is inside the facet.
    #[inline]
    fn is_under(&self, point: Vec3) -> bool {
        let turns = self.corners.edges().cross(Ring::splat(point) - self.corners);
        turns.dot(Ring::splat(self.normal)).cmpge(Vec4::ZERO).all()
    }
}

/// The height of the ball's centre when it rests on an edge between `corners`, and the point that it rests on.
#[inline]
fn rest_on_edges(ball: &Descent, corners: Ring) -> Option<(f32, Vec3)> {
    let (starts, edges) = (corners - Ring::splat(ball.from.with_y(0.0)), corners.edges());
    let run_squared = edges.level_dot(edges).max(Vec4::splat(GRAZE * GRAZE * GRAZE));
    let above_squared = |points: Ring| ball.radius * ball.radius - points.level_dot(points);

    // The upright plane through an edge cuts a disc out of the ball, and that disc touches uphill of its centre.
    let abreast = -starts.level_dot(edges) / run_squared;
    let disc_squared = above_squared(starts + edges * abreast).max(Vec4::ZERO);
    let uphill = edges.y * (disc_squared / ((run_squared + edges.y * edges.y) * run_squared)).sqrt();
    let points = starts + edges * (abreast + uphill).clamp(Vec4::ZERO, Vec4::ONE);

    // A ball that only grazes an edge passes it.
    let above_squared = above_squared(points);
    let heights = points.y + above_squared.max(Vec4::ZERO).sqrt();
    let holds = above_squared.cmpgt(Vec4::splat(ball.radius * GRAZE)) & heights.cmple(Vec4::splat(ball.from.y));
    let heights = Vec4::select(holds, heights, Vec4::NEG_INFINITY);
    let height = heights.max_element();
    let point = || points.get(place_of(height, heights)) + ball.from.with_y(0.0);
    (height > ball.lowest).then(|| (height, point()))
}
