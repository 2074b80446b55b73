//! An upright capsule against one facet or one convex shape. Nothing here knows of worlds or characters.
//!
//! Each kind of piece answers the same three questions: how deep the capsule is in it, where a ball would rest on it,
//! and how high its steep part goes.

mod convex;
mod facet;
mod region;
mod ring;
mod sieve;

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::{Vec3A, Vec4};
use parry3d::math::Vec3;

pub use convex::{Convex, Form};
pub use facet::{Facet, unit_normal};
pub use region::Region;
use ring::{Ring, never_zero, place_of};
pub use sieve::{Boxes, LANES, Sieve};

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
        self.bottom.with_y(self.bottom.y + self.length)
    }

    pub fn shifted(&self, by: Vec3) -> Self {
        Self { bottom: self.bottom + by, ..*self }
    }

    /// The part of it that an overlap of more than `depth` reaches into.
    pub fn shrunk(&self, depth: f32) -> Self {
        Self { radius: self.radius - depth, ..*self }
    }

    /// Whether everything in `bounds` is at least `reach` from the axis.
    fn misses(&self, bounds: &Aabb, reach: f32) -> bool {
        Vec3A::from(bounds.mins - self.top()).max((self.bottom - bounds.maxs).into()).max_element() > reach
    }

    /// The point of the edges that is nearest to the axis, and the way from it to the axis.
    #[inline]
    fn nearest_on_edges(&self, corners: Ring, edges: Ring) -> (Vec3, Vec3) {
        let starts = corners - Ring::splat(self.bottom);
        let share =
            |along: Vec4, length_squared: Vec4| (along / never_zero(length_squared)).clamp(Vec4::ZERO, Vec4::ONE);
        let on_axis = |share: Vec4| (starts.y + edges.y * share).clamp(Vec4::ZERO, Vec4::splat(self.length));

        let (toward_axis, run_squared) = (-starts.level_dot(edges), edges.level_dot(edges));
        let seen_from_above = share(toward_axis, run_squared);
        let share =
            share(toward_axis + (on_axis(seen_from_above) - starts.y) * edges.y, run_squared + edges.y * edges.y);
        let points = starts + edges * share;
        let aways = Ring { x: -points.x, y: on_axis(share) - points.y, z: -points.z };

        let distances = aways.dot(aways);
        let nearest = place_of(distances.min_element(), distances);
        (points.get(nearest) + self.bottom, aways.get(nearest))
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
    pub fn shifted(&self, by: Vec3) -> Self {
        Self { from: self.from + by, lowest: self.lowest + by.y, ..*self }
    }

    /// Whether its centre passes through `height`.
    fn passes(&self, height: f32) -> bool {
        height > self.lowest && height <= self.from.y
    }

    /// All that the ball passes through.
    pub fn path(&self) -> Capsule {
        Capsule { bottom: self.from.with_y(self.lowest), length: self.from.y - self.lowest, radius: self.radius }
    }

    /// The part of that in which it can touch something that is no higher than `ceiling`.
    pub fn path_below(&self, ceiling: f32) -> Capsule {
        let path = self.path();
        Capsule { length: path.length.min((ceiling - self.lowest).max(0.0)), ..path }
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
