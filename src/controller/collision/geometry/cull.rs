//! Culls four facets at a time by their bounding shapes, so that few need an exact test.
//!
//! Each `F32x4` here holds one number of all four, and each array is X, Y and Z. An answer has a bit for each of the four.

use parry3d::math::Vec3;

use super::{Capsule, F32x4, Facet, Mask};

/// How many facets or boxes are tested at once.
pub const LANES: usize = 4;

/// Four boxes.
#[derive(Clone, Copy, Default)]
pub struct Boxes {
    mins: [F32x4; 3],
    maxs: [F32x4; 3],
}

impl Boxes {
    #[inline]
    pub fn set(&mut self, lane: usize, (mins, maxs): (Vec3, Vec3)) {
        for axis in 0..3 {
            self.mins[axis].set(lane, mins[axis]);
            self.maxs[axis].set(lane, maxs[axis]);
        }
    }

    /// Which of them reach into `capsule`.
    #[inline(always)]
    pub fn near(&self, capsule: &Capsule) -> Mask {
        let (bottom, top) = (capsule.bottom, capsule.top());
        let gap = |axis: usize| (self.mins[axis] - top[axis]).max(bottom[axis] - self.maxs[axis]).max(F32x4::ZERO);
        let (x, y, z) = (gap(0), gap(1), gap(2));
        (x * x + y * y + z * z).le(F32x4::splat(capsule.radius * capsule.radius))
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

    /// How far they are from the axis of `capsule`.
    #[inline(always)]
    fn gaps(&self, capsule: &Capsule) -> F32x4 {
        let place = self.across[0] * capsule.bottom.x + self.across[1] * capsule.bottom.z;
        (self.from - place).max(place - self.to)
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

    /// The lowest and the highest corner of the box around all four.
    #[inline]
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let ([low_x, low_y, low_z], [high_x, high_y, high_z]) = (self.boxes.mins, self.boxes.maxs);
        (
            Vec3::new(low_x.min_element(), low_y.min_element(), low_z.min_element()),
            Vec3::new(high_x.max_element(), high_y.max_element(), high_z.max_element()),
        )
    }

    /// Which of the facets reach into `capsule` with their box, their strip and their plane.
    #[inline(always)]
    pub fn near(&self, capsule: &Capsule) -> Mask {
        let ([x, y, z], bottom) = (self.normal, capsule.bottom);
        let over_bottom = x * bottom.x + y * bottom.y + z * bottom.z - self.offset;
        let over_top = over_bottom + y * capsule.length;
        let from_plane = over_bottom.min(over_top).max(-over_bottom.max(over_top));
        self.boxes.near(capsule) & from_plane.max(self.strips.gaps(capsule)).le(F32x4::splat(capsule.radius))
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
