//! Rules out four things at a time, by simple shapes around them, so that few need an exact test.
//!
//! Each `Vec4` here holds one number of all four, and each array is X, Y and Z. An answer has a bit for each of the four.

use parry3d::glamx::{BVec4A, Mat4, Vec3A, Vec4};

use super::{Capsule, Facet, Region, never_zero};

/// How many things are tested at once.
pub const LANES: usize = 4;

/// Four boxes.
#[derive(Clone, Copy, Default)]
pub struct Boxes {
    mins: [Vec4; 3],
    maxs: [Vec4; 3],
}

impl Boxes {
    #[inline]
    pub fn set(&mut self, lane: usize, region: &Region) {
        for axis in 0..3 {
            self.mins[axis].as_mut()[lane] = region.mins[axis];
            self.maxs[axis].as_mut()[lane] = region.maxs[axis];
        }
    }

    /// Which of them reach into `capsule`.
    #[inline(always)]
    pub fn near(&self, capsule: &Capsule) -> BVec4A {
        let (bottom, top) = (capsule.bottom, capsule.top());
        let gap = |axis: usize| (self.mins[axis] - top[axis]).max(bottom[axis] - self.maxs[axis]).max(Vec4::ZERO);
        let (x, y, z) = (gap(0), gap(1), gap(2));
        (x * x + y * y + z * z).cmple(Vec4::splat(capsule.radius * capsule.radius))
    }
}

/// For each of four facets, the narrow strip that holds it when it is seen from above.
///
/// Floors are often cut into fans of long slivers, which share one plane and nearly one box.
#[derive(Clone, Copy, Default)]
struct Strips {
    /// The X and Z of a unit vector across the strip.
    across: [Vec4; 2],
    /// Where the strip starts and ends along that.
    from: Vec4,
    to: Vec4,
}

impl Strips {
    /// Each array has the four corners. The strip runs along the longer of the first two edges.
    #[inline]
    fn new(xs: [Vec4; 4], zs: [Vec4; 4]) -> Self {
        let square =
            |corner: usize| (xs[corner] - xs[1]) * (xs[corner] - xs[1]) + (zs[corner] - zs[1]) * (zs[corner] - zs[1]);
        let first_is_longer = square(0).cmpgt(square(2));
        let along = |ends: [Vec4; 4]| Vec4::select(first_is_longer, ends[0], ends[2]) - ends[1];
        let scale = never_zero(square(0).max(square(2))).sqrt().recip();
        let (x, z) = (along(zs) * scale, -along(xs) * scale);
        let place = |corner: usize| x * xs[corner] + z * zs[corner];
        let places = [place(0), place(1), place(2), place(3)];
        Self { across: [x, z], from: least(places), to: most(places) }
    }

    /// How far they are from the axis of `capsule`.
    #[inline(always)]
    fn gaps(&self, capsule: &Capsule) -> Vec4 {
        let place = self.across[0] * capsule.bottom.x + self.across[1] * capsule.bottom.z;
        (self.from - place).max(place - self.to)
    }
}

/// The boxes, strips and planes of four facets.
#[derive(Clone, Copy, Default)]
pub struct Sieve {
    boxes: Boxes,
    strips: Strips,
    normal: [Vec4; 3],
    offset: Vec4,
}

impl Sieve {
    /// A sieve for one to four facets. The last one fills the lanes that are left over.
    #[inline]
    pub fn new(facets: &[Facet]) -> Self {
        let lane = |lane: usize| &facets[lane.min(facets.len() - 1)];
        let (a, b, c, d) = (lane(0), lane(1), lane(2), lane(3));
        let xs = transposed(a.corners.x, b.corners.x, c.corners.x, d.corners.x);
        let ys = transposed(a.corners.y, b.corners.y, c.corners.y, d.corners.y);
        let zs = transposed(a.corners.z, b.corners.z, c.corners.z, d.corners.z);
        let plane = |facet: &Facet| facet.normal.extend(facet.offset);
        let [x, y, z, offset] = transposed(plane(a), plane(b), plane(c), plane(d));

        let boxes = Boxes { mins: [least(xs), least(ys), least(zs)], maxs: [most(xs), most(ys), most(zs)] };
        Self { boxes, strips: Strips::new(xs, zs), normal: [x, y, z], offset }
    }

    /// The box around all four.
    #[inline]
    pub fn bounds(&self) -> Region {
        let ([low_x, low_y, low_z], [high_x, high_y, high_z]) = (self.boxes.mins, self.boxes.maxs);
        Region {
            mins: Vec3A::new(low_x.min_element(), low_y.min_element(), low_z.min_element()),
            maxs: Vec3A::new(high_x.max_element(), high_y.max_element(), high_z.max_element()),
        }
    }

    /// Which of the facets reach into `capsule` with their box, their strip and their plane.
    #[inline(always)]
    pub fn near(&self, capsule: &Capsule) -> BVec4A {
        let ([x, y, z], bottom) = (self.normal, capsule.bottom);
        let over_bottom = x * bottom.x + y * bottom.y + z * bottom.z - self.offset;
        let over_top = over_bottom + y * capsule.length;
        let from_plane = over_bottom.min(over_top).max(-over_bottom.max(over_top));
        self.boxes.near(capsule) & from_plane.max(self.strips.gaps(capsule)).cmple(Vec4::splat(capsule.radius))
    }
}

#[inline]
fn transposed(a: Vec4, b: Vec4, c: Vec4, d: Vec4) -> [Vec4; 4] {
    let rows = Mat4::from_cols(a, b, c, d).transpose();
    [rows.x_axis, rows.y_axis, rows.z_axis, rows.w_axis]
}

#[inline]
fn least([a, b, c, d]: [Vec4; 4]) -> Vec4 {
    a.min(b).min(c.min(d))
}

#[inline]
fn most([a, b, c, d]: [Vec4; 4]) -> Vec4 {
    a.max(b).max(c.max(d))
}
