//! One triangle, in closed form.

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;

use super::super::slide;
use super::super::tolerance::{GRAZE, TOUCH};
use super::{Capsule, Contact, Descent, Rest};

/// A face whose normal rises less than this is upright: a ball can rest only on its edges.
const UPRIGHT: f32 = 0.000_1;

/// A triangle.
#[derive(Clone, Copy, Debug)]
pub struct Facet {
    /// Counter-clockwise, seen from the side that `normal` points to.
    corners: [Vec3; 3],
    pub normal: Vec3,
    pub bounds: Aabb,
    /// Part of the outside of a solid, which answers for what is behind it. Other triangles have two sides.
    is_skin: bool,
}

/// The normal of a triangle, or `None` if it has no area. In `f32`, that of a long sliver would be mostly rounding.
pub fn unit_normal(corners: [Vec3; 3]) -> Option<Vec3> {
    let [a, b, c] = corners.map(Vec3::as_dvec3);
    Some((b - a).cross(c - a).try_normalize()?.as_vec3())
}

impl Facet {
    pub fn new(corners: [Vec3; 3], normal: Vec3, is_skin: bool) -> Self {
        let [a, b, c] = corners;
        Self { corners, normal, bounds: Aabb::new(a.min(b).min(c), a.max(b).max(c)), is_skin }
    }

    pub fn corners(&self) -> [Vec3; 3] {
        self.corners
    }

    /// The contact with `capsule`, if it is deeper than `least_depth`.
    pub fn contact(&self, capsule: &Capsule, least_depth: f32) -> Option<Contact> {
        let reach = capsule.radius - least_depth;
        let (bottom, top) = self.heights_of(capsule);
        let reach_behind = if self.is_skin { 0.0 } else { reach };
        if bottom.min(top) >= reach || bottom.max(top) <= -reach_behind || capsule.misses(&self.bounds, reach) {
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

    /// How far the two ends of the axis are in front of the triangle's plane.
    fn heights_of(&self, capsule: &Capsule) -> (f32, f32) {
        let bottom = self.normal.dot(capsule.bottom - self.corners[0]);
        (bottom, bottom + self.normal.y * capsule.length)
    }

    fn edge_contact(&self, capsule: &Capsule, side: f32) -> Contact {
        let [first, second, third] = self.edges().map(|(from, to)| capsule.nearest_on_edge(from, to));
        let nearer = |a: (Vec3, Vec3), b: (Vec3, Vec3)| if b.1.length_squared() < a.1.length_squared() { b } else { a };
        let (point, away) = nearer(nearer(first, second), third);
        let distance = away.length();
        let normal = if distance > GRAZE { away / distance } else { self.normal * side };
        Contact { point, normal, depth: capsule.radius - distance, is_flat: false }
    }

    /// Where the ball comes to rest on this triangle, if it does.
    pub fn rest(&self, ball: &Descent) -> Option<Rest> {
        if ball.misses(&self.bounds) || (self.is_skin && self.normal.y < UPRIGHT) {
            return None;
        }
        let face = if self.normal.y < 0.0 { -self.normal } else { self.normal };
        let within_descent = |rest: &Rest| rest.height > ball.lowest && rest.height <= ball.from.y;

        if face.y >= UPRIGHT {
            // The ball cannot rest higher on an edge than on the triangle's plane.
            let height = slide::resting_height(ball.from.with_y(0.0), ball.radius, self.corners[0], face);
            let point = ball.from.with_y(height) - face * ball.radius;
            if height <= ball.lowest || self.is_under(point) {
                return Some(Rest { height, point, normal: face, face }).filter(within_descent);
            }
        }
        let on_edges = self.edges().into_iter().filter_map(|(from, to)| rest_on_edge(ball, from, to));
        let (height, point) = on_edges.filter(|edge| edge.0 <= ball.from.y).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let normal = (ball.from.with_y(height) - point) / ball.radius;
        Some(Rest { height, point, normal, face }).filter(within_descent)
    }

    /// The highest point that is reached from `start` by climbing this steep triangle, if `start` is on it.
    ///
    /// The climb goes straight uphill to an edge, and on up that edge if it rises by more than `max_gradient`.
    pub fn climb(&self, start: Vec3, max_gradient: f32) -> Option<Vec3> {
        let spot = Capsule { bottom: start, length: 0.0, radius: 0.0 };
        if spot.misses(&self.bounds, TOUCH) || self.normal.dot(start - self.corners[0]).abs() > TOUCH {
            return None;
        }
        let uphill = Vec3::Y.reject_from_normalized(self.normal).try_normalize()?;
        let mut exit = (f32::INFINITY, start, start);
        for (from, to) in self.edges() {
            let inward = self.normal.cross(to - from).normalize_or_zero();
            let (room, closing) = (inward.dot(start - from), -inward.dot(uphill));
            if room < -TOUCH {
                return None;
            }
            if closing > UPRIGHT && room.max(0.0) / closing < exit.0 {
                exit = (room.max(0.0) / closing, from, to);
            }
        }
        let (distance, from, to) = exit;
        let edge_is_steep = (to.y - from.y).abs() > (to - from).with_y(0.0).length() * max_gradient;
        let upper_end = if from.y > to.y { from } else { to };
        distance.is_finite().then(|| if edge_is_steep { upper_end } else { start + uphill * distance })
    }

    /// Whether the foot of the perpendicular from `point` is inside the triangle.
    fn is_under(&self, point: Vec3) -> bool {
        self.edges().iter().all(|&(from, to)| (to - from).cross(point - from).dot(self.normal) >= 0.0)
    }

    fn edges(&self) -> [(Vec3, Vec3); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }
}

/// The height of the ball's centre when it rests on a segment, and the point that it rests on.
fn rest_on_edge(ball: &Descent, from: Vec3, to: Vec3) -> Option<(f32, Vec3)> {
    let (start, edge) = ((from - ball.from).with_y(0.0), to - from);
    let run = edge.with_y(0.0);
    let run_squared = run.length_squared().max(GRAZE * GRAZE * GRAZE);

    // The upright plane through the edge cuts a disc out of the ball, and that disc touches uphill of its centre.
    let abreast = -start.dot(run) / run_squared;
    let disc_squared = ball.radius * ball.radius - (start + run * abreast).length_squared();
    let uphill = edge.y * (disc_squared.max(0.0) / (edge.length_squared() * run_squared)).sqrt();
    let share = (abreast + uphill).clamp(0.0, 1.0);

    // A ball that only grazes the edge passes it.
    let aside = start + run * share;
    let above_squared = ball.radius * ball.radius - aside.length_squared();
    let point = (ball.from + aside).with_y(from.y + edge.y * share);
    (above_squared > ball.radius * GRAZE).then(|| (point.y + above_squared.sqrt(), point))
}
