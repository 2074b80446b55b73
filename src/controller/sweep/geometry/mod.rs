//! An upright capsule against one triangle or one convex shape. Nothing here knows of worlds or characters.
//!
//! Each kind of piece answers the same three questions: how deep the capsule is in it, where a ball would rest on it,
//! and how high its steep part goes.

mod convex;
mod facet;

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;

pub use convex::{Convex, Form};
pub use facet::{Facet, unit_normal};

/// An upright capsule.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    /// The centre of its lower ball.
    pub bottom: Vec3,
    /// From there to the centre of its upper ball.
    pub length: f32,
    pub radius: f32,
}

impl Capsule {
    pub fn top(&self) -> Vec3 {
        self.bottom + Vec3::Y * self.length
    }

    /// Whether everything in `bounds` is at least `reach` from the axis.
    fn misses(&self, bounds: &Aabb, reach: f32) -> bool {
        (bounds.mins - self.top()).max(self.bottom - bounds.maxs).max_element() > reach
    }

    /// The point of the segment from `from` to `to` that is nearest to the axis, and the way from it to the axis.
    fn nearest_on_edge(&self, from: Vec3, to: Vec3) -> (Vec3, Vec3) {
        let (start, edge) = (from - self.bottom, to - from);
        let share_nearest = |point: Vec3, along: Vec3| {
            ((point - start).dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
        };
        let on_axis = |share: f32| Vec3::Y * (start.y + edge.y * share).clamp(0.0, self.length);

        let seen_from_above = share_nearest(Vec3::ZERO, edge.with_y(0.0));
        let share = share_nearest(on_axis(seen_from_above), edge);
        let point = start + edge * share;
        (point + self.bottom, on_axis(share) - point)
    }
}

/// Where a capsule and a piece are nearest.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// On the piece.
    pub point: Vec3,
    /// The direction in which the capsule gets clear soonest.
    pub normal: Vec3,
    /// How far they overlap; negative for a gap.
    pub depth: f32,
    /// Whether the piece is flat there, so that the same plane holds for some way around.
    pub is_flat: bool,
}

/// A ball that is lowered straight down, with its centre between two heights.
#[derive(Clone, Copy, Debug)]
pub struct Descent {
    /// Where its centre starts.
    pub from: Vec3,
    /// The height at which its centre stops.
    pub lowest: f32,
    pub radius: f32,
}

impl Descent {
    fn misses(&self, bounds: &Aabb) -> bool {
        let path = Capsule { bottom: self.from.with_y(self.lowest), length: self.from.y - self.lowest, radius: 0.0 };
        path.misses(bounds, self.radius)
    }
}

/// Where a lowered ball comes to rest on a piece.
#[derive(Clone, Copy, Debug)]
pub struct Rest {
    /// The height of its centre.
    pub height: f32,
    /// Where it touches.
    pub point: Vec3,
    /// From that point toward its centre.
    pub normal: Vec3,
    /// The normal of the surface itself. It differs from `normal` where the ball rests on an edge.
    pub face: Vec3,
}
