//! A vertical capsule against one facet or one convex shape. Nothing here knows of worlds or characters.
//!
//! Each kind of primitive answers the same three questions: how deep the capsule is in it, where a sphere would rest on it,
//! and how high its steep part goes.

mod convex;
mod cull;
mod facet;
mod quad;
mod region;
mod simd;
mod slabs;
mod vec3x4;

use parry3d::math::Vec3;

pub use convex::{Convex, ConvexShape};
use cull::Boxes;
pub use cull::{CullQuery, FacetCull, LANES};
pub use facet::{Facet, FacetKind, unit_normal};
pub use region::Region;
pub use simd::F32x4;
use simd::Mask;
pub use slabs::{BATCH, SlabGrid, SlabIndex, SlabRange};
pub use vec3x4::Vec3x4;

/// A vertical capsule.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Capsule {
    /// The centre of its lower sphere.
    pub bottom: Vec3,
    /// From there to the centre of its upper sphere.
    pub length: f32,
    pub radius: f32,
}

impl Capsule {
    pub fn top(&self) -> Vec3 {
        self.bottom.with_y(self.bottom.y + self.length)
    }

    /// The box around it.
    pub fn bounds(&self) -> Region {
        Region::new(self.bottom, self.top()).grown(Vec3::splat(self.radius))
    }

    pub fn shifted(&self, by: Vec3) -> Self {
        Self { bottom: self.bottom + by, ..*self }
    }

    /// A thinner capsule, which is touched only by what overlaps this one by more than `depth`.
    pub fn shrunk(&self, depth: f32) -> Self {
        Self { radius: self.radius - depth, ..*self }
    }

    /// Whether everything in `bounds` is at least `reach` from the axis.
    #[inline(always)]
    fn misses(&self, bounds: &Region, reach: f32) -> bool {
        let ((mins, maxs), bottom) = (bounds.corners(), F32x4::from_vec3(self.bottom, 0.0));
        let top = bottom + F32x4::new(0.0, self.length, 0.0, 0.0);
        (mins - top).max(bottom - maxs).gt(F32x4::splat(reach)).any()
    }

    /// The point of the edges that is nearest to the axis, and the vector from it to the axis.
    #[inline]
    fn nearest_on_edges(&self, corners: Vec3x4, edges: Vec3x4) -> (Vec3, Vec3) {
        let starts = corners - Vec3x4::splat(self.bottom);
        let fraction =
            |along: F32x4, length_squared: F32x4| (along / length_squared.never_zero()).clamp(F32x4::ZERO, F32x4::ONE);
        let on_axis = |fraction: F32x4| (starts.y + edges.y * fraction).clamp(F32x4::ZERO, F32x4::splat(self.length));

        let (toward_axis, run_squared) = (-starts.horizontal_dot(edges), edges.horizontal_dot(edges));
        let seen_from_above = fraction(toward_axis, run_squared);
        let fraction =
            fraction(toward_axis + (on_axis(seen_from_above) - starts.y) * edges.y, run_squared + edges.y * edges.y);
        let points = starts + edges * fraction;
        let aways = Vec3x4 { x: -points.x, y: on_axis(fraction) - points.y, z: -points.z };

        let distances = aways.dot(aways);
        let nearest = distances.lane_of(distances.min_element());
        (points.get(nearest) + self.bottom, aways.get(nearest))
    }
}

/// Where a capsule and a primitive are nearest.
#[derive(Clone, Copy, Debug)]
pub struct Penetration {
    /// On the primitive.
    pub point: Vec3,
    /// The direction in which the capsule gets clear soonest.
    pub normal: Vec3,
    /// How far they overlap; negative for a gap.
    pub depth: f32,
    /// Whether the primitive is flat there, so that the same plane holds for some distance around.
    pub is_flat: bool,
}

/// A sphere that is cast straight down.
#[derive(Clone, Copy, Debug)]
pub struct SphereCast {
    /// Where its centre starts.
    pub from: Vec3,
    /// The height at which its centre stops.
    pub lowest: f32,
    pub radius: f32,
}

impl SphereCast {
    pub fn shifted(&self, by: Vec3) -> Self {
        Self { from: self.from + by, lowest: self.lowest + by.y, ..*self }
    }

    /// Whether its centre passes through `height`.
    fn passes(&self, height: f32) -> bool {
        height > self.lowest && height <= self.from.y
    }

    /// The volume that the sphere sweeps.
    pub fn path(&self) -> Capsule {
        Capsule { bottom: self.from.with_y(self.lowest), length: self.from.y - self.lowest, radius: self.radius }
    }

    /// The part of the path in which the sphere can touch something that is no higher than `ceiling`.
    pub fn path_below(&self, ceiling: f32) -> Capsule {
        let path = self.path();
        Capsule { length: path.length.min((ceiling - self.lowest).max(0.0)), ..path }
    }
}

/// Where a [`SphereCast`] comes to rest on a primitive.
#[derive(Clone, Copy, Debug)]
pub struct SphereHit {
    /// The height of its centre.
    pub height: f32,
    /// Where it touches.
    pub point: Vec3,
    /// From that point toward its centre.
    pub normal: Vec3,
    /// The normal of the surface itself. It differs from `normal` where the sphere rests on an edge.
    pub face: Vec3,
}
