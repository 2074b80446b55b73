//! Culls four facets at a time by their bounding shapes, so that few need an exact test.
//!
//! Each `F32x4` here holds one number of all four, and each array is X, Y and Z. An answer has a bit for each of the four.

use super::{Capsule, F32x4, Facet, Mask};

/// How many facets or boxes are tested at once.
pub const LANES: usize = 4;

/// Four boxes.
#[derive(Clone, Copy, Default)]
pub struct Boxes {
    pub(super) mins: [F32x4; 3],
    pub(super) maxs: [F32x4; 3],
}

/// A capsule, with each of its numbers in all four lanes.
#[derive(Clone, Copy)]
pub struct CullQuery {
    bottom: [F32x4; 3],
    length: F32x4,
    radius: F32x4,
}

impl CullQuery {
    #[inline(always)]
    pub fn new(&Capsule { bottom, length, radius }: &Capsule) -> Self {
        let bottom = [F32x4::splat(bottom.x), F32x4::splat(bottom.y), F32x4::splat(bottom.z)];
        Self { bottom, length: F32x4::splat(length), radius: F32x4::splat(radius) }
    }
}

/// For each of four facets, the narrow strip that holds it when it is seen from above.
///
/// Floors are often cut into fans of long slivers, which share one plane and nearly one box.
#[derive(Clone, Copy, Default)]
struct Strips {
    /// The X and Z of a unit vector across the strip.
    across: [F32x4; 2],
    /// Where the strip starts and ends along that.
    from: F32x4,
    to: F32x4,
}

impl Strips {
    /// Each array has the four corners. The strip runs along the longer of the first two edges.
    #[inline]
    fn new(xs: [F32x4; 4], zs: [F32x4; 4]) -> Self {
        let square =
            |corner: usize| (xs[corner] - xs[1]) * (xs[corner] - xs[1]) + (zs[corner] - zs[1]) * (zs[corner] - zs[1]);
        let first_is_longer = square(0).gt(square(2));
        let along = |ends: [F32x4; 4]| first_is_longer.select(ends[0], ends[2]) - ends[1];
        let scale = square(0).max(square(2)).never_zero().sqrt().recip();
        let (x, z) = (along(zs) * scale, -along(xs) * scale);
        let place = |corner: usize| x * xs[corner] + z * zs[corner];
        let places = [place(0), place(1), place(2), place(3)];
        Self { across: [x, z], from: min_of(places), to: max_of(places) }
    }
}

/// The boxes, strips and planes of four facets.
#[derive(Clone, Copy, Default)]
pub struct FacetCull {
    boxes: Boxes,
    strips: Strips,
    normal: [F32x4; 3],
    offset: F32x4,
}

impl FacetCull {
    /// The culling data of one to four facets. The last one fills the lanes that are left over.
    #[inline]
    pub fn new(facets: &[Facet]) -> Self {
        let lane = |lane: usize| &facets[lane.min(facets.len() - 1)];
        let (a, b, c, d) = (lane(0), lane(1), lane(2), lane(3));
        let xs = transposed(a.corners.x, b.corners.x, c.corners.x, d.corners.x);
        let ys = transposed(a.corners.y, b.corners.y, c.corners.y, d.corners.y);
        let zs = transposed(a.corners.z, b.corners.z, c.corners.z, d.corners.z);
        let plane = |facet: &Facet| F32x4::from_vec3(facet.normal, facet.offset);
        let [x, y, z, offset] = transposed(plane(a), plane(b), plane(c), plane(d));

        let boxes = Boxes { mins: [min_of(xs), min_of(ys), min_of(zs)], maxs: [max_of(xs), max_of(ys), max_of(zs)] };
        Self { boxes, strips: Strips::new(xs, zs), normal: [x, y, z], offset }
    }

    pub fn boxes(&self) -> &Boxes {
        &self.boxes
    }

    /// Which of the facets reach into a capsule with their box, their strip and their plane.
    #[inline(always)]
    pub fn near(&self, &CullQuery { bottom: [x, y, z], length, radius }: &CullQuery) -> Mask {
        let (Boxes { mins, maxs }, Strips { across, from, to }) = (&self.boxes, &self.strips);
        let gap = |low: F32x4, high: F32x4, from: F32x4, to: F32x4| (from - high).max(low - to).max(F32x4::ZERO);
        let (gap_x, gap_z) = (gap(x, x, mins[0], maxs[0]), gap(z, z, mins[2], maxs[2]));
        let place = across[0] * x + across[1] * z;
        let (gap_across, gap_y) = (gap(place, place, *from, *to), gap(y, y + length, mins[1], maxs[1]));
        let gap_squared = (gap_x * gap_x + gap_z * gap_z).max(gap_across * gap_across) + gap_y * gap_y;

        let over_bottom = self.normal[0] * x + self.normal[1] * y + self.normal[2] * z - self.offset;
        let over_top = over_bottom + self.normal[1] * length;
        let from_plane = over_bottom.min(over_top).max(-over_bottom.max(over_top));
        gap_squared.le(radius * radius) & from_plane.le(radius)
    }
}

#[inline]
fn transposed(a: F32x4, b: F32x4, c: F32x4, d: F32x4) -> [F32x4; 4] {
    F32x4::transpose([a, b, c, d])
}

#[inline]
fn min_of([a, b, c, d]: [F32x4; 4]) -> F32x4 {
    a.min(b).min(c.min(d))
}

#[inline]
fn max_of([a, b, c, d]: [F32x4; 4]) -> F32x4 {
    a.max(b).max(c.max(d))
}
